"""A path in an MCP or language server's command works only on the author's machine, or nowhere.

A server starts in the user's project, without a shell, and `cwd` is ignored. So a path to a bundled file must begin
with `${CLAUDE_PLUGIN_ROOT}`, braces included; `~` is not expanded; and an install copies nothing from outside the
plugin's folder. A project's .mcp.json has no plugin root.

Missing braces in `env` are only a warning, since the server starts, and so is a program that only Windows can run. It
is a note where the path may work after all: a build may make the file, the plugin may be loaded in place, or a relative
path may be meant for the user's project or be resolved by the plugin's own script. So is a server that is marked as a
stub or switched off, and a home folder in a project's own .mcp.json or in a marketplace that calls itself personal.

Adding the braces or the root, matching the letter case and setting the run bit are safe fixes.

Flagged:
    === .mcp.json
    {"mcpServers": {"terms": {"command": "node", "args": ["./server/terms.mjs"]}}}
    === server/terms.mjs

Accepted:
    === .mcp.json
    {"mcpServers": {"terms": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/server/terms.mjs"]}}}
    === server/terms.mjs
"""

from collections.abc import Iterator

from skillwire.facts.home_paths import personal_home
from skillwire.project.absences import may_appear
from skillwire.project.database import Project
from skillwire.project.files import PRUNED
from skillwire.project.model import Plugin
from skillwire.project.readmes import is_personal
from skillwire.project.resolve_paths import locate
from skillwire.project.servers import ServerTable, server_tables
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.manifests._subjects import change_to, servers_in_force
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.text import paths
from skillwire.text.edits import MakeExecutable
from skillwire.text.patterns import rx
from skillwire.text.remarks import REMARK_KEYS, REMARK_MARKS

_ROOT = "${CLAUDE_PLUGIN_ROOT}"
_UNBRACED = rx(r"\$CLAUDE_PLUGIN_ROOT\b")
_SCRIPT = rx(r"[^\s$*]+\.(?:[cm]?[jt]s|py|sh|rb|jar|php)")
_SHELLS = frozenset({"sh", "bash", "zsh", "dash", "cmd", "powershell", "pwsh"})
_CODE_OPTION = rx(r"(?i)-[eilux]{0,4}c|/c|-command")
_ELSEWHERE = frozenset({"docker", "podman", "ssh", "kubectl", "wsl"})
_UNWRITTEN = rx(r"(?i)^\W*+(?:stub|placeholder|todo|planned)\b|\bnot (?:yet )?(?:implemented|built|written)\b")
_FOLDER_OPTIONS = ("--directory", "--cwd", "--prefix", "--dir", "-C")


@rule("broken-server-path", "error", on=each_unit, when=server_tables)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for table in server_tables(project, plugin):
        for server in servers_in_force(project, plugin, table):
            if isinstance(server.child("command").data, str):
                yield from _check_server(project, plugin, table, server)


def _check_server(project: Project, plugin: Plugin, table: ServerTable, server: JsonValue) -> Iterator[Finding]:
    command = server.child("command")
    words = [word for word in (command, *server.child("args").children()) if isinstance(word.data, str)]
    program = paths.name(command.data)
    has_shell = any(paths.name(word.data).removesuffix(".exe") in _SHELLS for word in words)
    inline_code = has_shell and any(_CODE_OPTION.fullmatch(word.data) for word in words)
    moved = inline_code or program in _ELSEWHERE
    option = next((at for at, word in enumerate(words) if word.data.partition("=")[0] in _FOLDER_OPTIONS), None)
    for at, word in enumerate(words):
        finding = _anywhere(project, plugin, table, word, inline_code, program in _ELSEWHERE)
        if not finding and table.root and word.data.startswith(_ROOT + "/"):
            finding = _bundled(project, plugin, table.root, word, server)
        elif not finding and table.root and not moved and (option is None or at in (0, option + 1)):
            finding = _relative(project, table.root, word, word is command, option is not None)
            if finding and any(map(_is_launcher, words[:at])):
                finding = _as_argument(finding, word)
        yield from filter(None, [finding])
    for variable in server.child("env").children():
        if isinstance(variable.data, str):
            yield from filter(None, [_anywhere(project, plugin, table, variable, False, program in _ELSEWHERE)])


def _is_launcher(word: JsonValue) -> bool:
    """One of the plugin's own scripts, and no interpreter that it bundles."""
    return word.data.startswith(_ROOT + "/") and _SCRIPT.fullmatch(paths.name(word.data)) is not None


def _as_argument(finding: Finding, word: JsonValue) -> Finding:
    message = f"the server starts in the user's project; unless its script counts `{word.data}` from the plugin,"
    return Finding(finding.span, f"{message} start the path with `{_ROOT}`", severity="info")


def _anywhere(
    project: Project, plugin: Plugin, table: ServerTable, word: JsonValue, has_shell: bool, is_remote: bool
) -> Finding | None:
    text = word.data
    if table.origin == "project" and _ROOT in text:
        message = f"`{_ROOT}` is set only for plugins, so this path leads nowhere; count it from the project's root"
        return Finding(word.span, message, severity="warning")
    if table.origin != "project" and not has_shell and _UNBRACED.search(text):
        message = f"`$CLAUDE_PLUGIN_ROOT` is passed on as typed, since no shell runs here; write `{_ROOT}`"
        fixes = change_to(word, _UNBRACED.sub(_ROOT, text), "safe")
        return Finding(word.span, message, fixes, severity="warning" if word.keys[-2:-1] == ("env",) else None)
    if (
        text.startswith("~/")
        and (word.name == "command" or _SCRIPT.fullmatch(text))
        and not has_shell
        and not is_remote
    ):
        message = "`~` is passed on as typed, since no shell runs here; write `${HOME}`"
        return Finding(word.span, message, change_to(word, "${HOME}" + text[1:], "unsafe"), severity="warning")
    if (home := next(filter(None, map(personal_home, text.split("="))), None)) and not is_remote:
        inside = text.partition(f"/{paths.name(table.root)}/")[2] if table.root and text.startswith(home) else ""
        remedy = "`${HOME}`" if table.origin == "project" else f"`{_ROOT}` or `${{HOME}}`"
        is_run = word.name == "command" or (word.name == "args" and _SCRIPT.fullmatch(text))
        effect = "the server fails" if is_run else "this path is wrong"
        message = f"`{home}` exists only on one machine, so {effect} for everyone else; start from {remedy}"
        fixes = change_to(word, f"{_ROOT}/{inside}", "unsafe") if inside else ()
        is_meant = table.origin == "project" or is_personal(project, plugin)
        return Finding(word.span, message, fixes, severity="info" if is_meant else "warning")
    return None


def _bundled(project: Project, plugin: Plugin, root: str, word: JsonValue, server: JsonValue) -> Finding | None:
    relative, is_command = word.data[len(_ROOT) + 1 :], word.name == "command"
    if not paths.is_within(target := paths.join(root, relative), root):
        message = f"`{relative}` lies outside the plugin and " + (
            "is not copied on install; move it into the plugin"
            if project.kind(target)
            else "is not found there; ship it in the plugin, or correct the path"
        )
        return Finding(word.span, message, severity=_outside(project, plugin, target, is_command))
    if "$" in relative or not PRUNED.isdisjoint(relative.split("/")):
        return None
    status, path, _ = locate(project, root, relative)
    if status == "miscased" and path:
        right = f"{_ROOT}/{paths.relative(path, root)}"
        message = f"`{relative}` is not found on a case-sensitive disk; write `{right}`"
        return Finding(word.span, message, change_to(word, right, "safe"), severity="warning")
    if status == "missing" and (is_command or _SCRIPT.fullmatch(relative)):
        message = (
            f"`{relative}` is not in the plugin, so the server cannot start unless something builds it; ship the file"
        )
        is_expected = _is_stub(server) or may_appear(project, paths.join(root, relative))
        return Finding(word.span, message, severity="info" if is_expected else "warning")
    if is_command and path and project.is_file(path) and project.is_executable(path) is False:
        if path.lower().endswith((".bat", ".cmd", ".exe")):
            message = f"`{relative}` runs only on Windows, so elsewhere the server cannot start; use a portable command"
            return Finding(word.span, message, severity="warning")
        message = f"`{relative}` is not executable, so the server cannot start; set its run bit"
        return Finding(word.span, message, (Fix.safe("Make it executable", MakeExecutable(path)),))
    return None


def _outside(project: Project, plugin: Plugin, path: str, is_command: bool) -> Severity:
    """Only a path that resolves in the repository is shown to be written for it, and not for the place of install."""
    if plugin.kind != "marketplace" and not plugin.listings:
        return "info" if project.kind(path) else "warning"
    if not project.kind(path):
        return "info" if "/marketplaces/" in path else "warning"
    return "error" if is_command or _SCRIPT.fullmatch(paths.name(path)) else "warning"


def _is_stub(server: JsonValue) -> bool:
    if server.data.get("disabled") is True:
        return True
    keys = (key for key in server.data if key in REMARK_KEYS or key == "status" or key.startswith(REMARK_MARKS))
    return any(isinstance(text := server.data[key], str) and _UNWRITTEN.search(text) for key in keys)


def _relative(project: Project, root: str, word: JsonValue, is_command: bool, is_home: bool) -> Finding | None:
    """`is_home`: the word names the folder that the server is run from."""
    text = word.data
    is_path = text.startswith("./") or ("/" in text if is_command else _SCRIPT.fullmatch(text))
    if not is_path or text.startswith(("/", "$", "-", "@")) or ":" in text or " " in text:
        return None
    path = paths.join(root, text)
    is_script = is_command or bool(_SCRIPT.fullmatch(text))
    if not paths.is_within(path, root) or path == root or not PRUNED.isdisjoint(text.split("/")):
        return None
    bundled = project.kind(path) is not None
    if not bundled and not (is_script and text.startswith("./")):
        return None
    right = f"{_ROOT}/{paths.relative(path, root)}"
    certain = bundled and is_script
    fixes = change_to(word, right, "safe" if certain else "unsafe") if bundled else ()
    is_needed = is_script or is_home
    effect = ", so the server fails" if bundled and is_needed else ""
    remedy = "write" if bundled and is_needed else "for the plugin's own, write" if bundled else "ship it and write"
    message = f"`{text}` is looked for in the user's project, not in the plugin{effect}; {remedy} `{right}`"
    return Finding(word.span, message, fixes, severity=None if certain else "warning" if is_needed else "info")
