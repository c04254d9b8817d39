"""A path in plugin.json or in a marketplace entry is one that Claude Code refuses or cannot follow.

A path must start with `./` and stay inside the plugin. `agents` takes `.md` files and no folders; `skills` takes
folders and no files; wildcards and variables are not expanded. A path of the wrong form stops the whole plugin, and
one that leads nowhere loses what it was to load. That is a warning if the path only restates an unused default, such as
`./commands/`, names a file that has become a skill which loads anyway, or differs in letter case. It is a note if the
path is git-ignored or lies in a submodule.

Adding `./`, matching the letter case and listing a folder's agents are safe fixes.

Flagged:
    === .claude-plugin/plugin.json
    {"name": "demo", "agents": ["team/reviewer.md"]}
    === team/reviewer.md
    ---
    description: Reviews code
    ---

Accepted:
    === .claude-plugin/plugin.json
    {"name": "demo", "agents": ["./team/reviewer.md"]}
    === team/reviewer.md
    ---
    description: Reviews code
    ---
"""

from collections.abc import Iterator

from skillwire.project.absences import is_not_checked_out, may_appear
from skillwire.project.components import components, is_document
from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.manifests import Declaration, own_declarations
from skillwire.project.model import SKILL_FILE, Plugin
from skillwire.project.resolve_paths import locate
from skillwire.project.servers import DEFAULT_FILES
from skillwire.project.variables import PLUGIN_ROOT, leading_variable
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.manifests._subjects import change_to, when_refused
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import quoted
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.spelling import nearest

_SUFFIXES = {
    "skills": (),
    "commands": (),
    "workflows": (),
    "outputStyles": (),
    "agents": (".md",),
    "hooks": (".json",),
    "lspServers": (".json",),
    "mcpServers": (".json", ".mcpb", ".dxt"),
}
_DEFAULT_FILES = ("hooks/hooks.json", *DEFAULT_FILES.values())


@rule("invalid-component-path", "error", on=each_unit)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for declaration in own_declarations(project, plugin):
        data = declaration.value.data
        for key in _SUFFIXES if isinstance(data, dict) else ():
            for value in declaration.value.child(key).one_or_many() if key in data else ():
                text = value.data
                if isinstance(text, str) and not (key == "mcpServers" and "://" in text):
                    finding = _wrong_form(project, declaration, value) or _leads_nowhere(
                        project, plugin, declaration, value
                    )
                    yield from filter(None, [finding])


def _wrong_form(project: Project, declaration: Declaration, value: JsonValue) -> Finding | None:
    text, key, root, refused = value.data, value.name, declaration.root, when_refused(declaration)
    if not text.startswith("./") and (key, text) != ("skills", "."):
        variable = leading_variable(text)
        right = (
            "." + (variable[1] or "/")
            if variable and variable[0] == PLUGIN_ROOT
            else "./" + text.replace("\\", "/").removeprefix("./").lstrip("/")
        )
        if text.startswith("../") and root and not project.kind(paths.join(root, text[3:])):
            return Finding(
                value.span, f"`{text}` lies outside the plugin, so {refused}; move it in and start with `./`"
            )
        right = "./" + text[3:] if text.startswith("../") else right
        if root and not project.kind(paths.join(root, right)) and project.kind(paths.join(root, f"{key}/{text}")):
            right = f"./{key}/{text}"
        message = f"`{text}` does not start with `./`, so {refused}"
        exists = root and project.kind(paths.join(root, right))
        if text.startswith(("/", "~", "$")) and not exists:
            return Finding(value.span, f"{message}; write a path from the plugin's root")
        return Finding(
            value.span, f"{message}; write `{right}`", change_to(value, right, "safe" if exists else "unsafe")
        )
    if not _SUFFIXES[key] or text.endswith(_SUFFIXES[key]):
        return None
    message = f"`{key}` takes only `{_SUFFIXES[key][0]}` files and `{text}` is not one, so {refused}; name each file"
    return Finding(value.span, message, _list_files(project, root, value, text) if root and key == "agents" else ())


def _list_files(project: Project, root: str, value: JsonValue, folder: str) -> tuple[Fix, ...]:
    path = paths.join(root, folder)
    found = files_under(project, path) if paths.is_within(path, root) else ()
    files = ", ".join(
        quoted("./" + paths.relative(file, root)) for file in found if file.endswith(".md") and not is_document(file)
    )
    text = files if isinstance(value.keys[-1], int) else f"[{files}]"
    return (Fix.safe("List the files", Edit(value.node.span, text)),) if files else ()


def _leads_nowhere(project: Project, plugin: Plugin, declaration: Declaration, value: JsonValue) -> Finding | None:
    text, root = value.data, declaration.root
    if root is None:
        return None
    lost = "so nothing loads from it"
    if not paths.is_within(paths.join(root, text), root):
        return Finding(value.span, f"`{text}` lies outside the plugin, {lost}; move it into the plugin")
    if "\\" in text:
        right = text.replace("\\", "/")
        return Finding(
            value.span, f"`{text}` has a backslash, {lost}; write `{right}`", change_to(value, right, "safe")
        )
    status, path, _ = locate(project, root, text)
    if status == "miscased" and path:
        right = "./" + paths.relative(path, root)
        message = f"`{text}` is not found on a case-sensitive disk; write `{right}`"
        return Finding(value.span, message, change_to(value, right, "safe"), severity="warning")
    if status == "missing" and "*" in text:
        folder = text.partition("*")[0]
        fixes = (
            _list_files(project, root, value, folder) if value.name == "agents" else change_to(value, folder, "unsafe")
        )
        return Finding(value.span, f"wildcards are not expanded in `{text}`, {lost}; name the paths", fixes)
    if status == "missing" and path:
        if value.name in ("skills", "commands") and (heir := _heir(project, root, path)):
            message = f"`{text}` does not exist, and `{heir}` loads without it; remove the path"
            return Finding(value.span, message, severity="warning")
        close = nearest(paths.name(path), project.listing(paths.parent(path)))
        right = "./" + paths.relative(paths.child(paths.parent(path), close or ""), root)
        remedy = f"write `{right}`" if close else "correct or remove the path"
        is_default = not close and paths.relative(path, root) in (value.name, *_DEFAULT_FILES)
        severity: Severity = "info" if may_appear(project, path) else "warning" if is_default else "error"
        fixes = change_to(value, right, "unsafe") if close else ()
        return Finding(value.span, f"`{text}` does not exist, {lost}; {remedy}", fixes, severity=severity)
    if value.name == "skills" and path and project.is_file(path):
        folder = text.rpartition("/")[0]
        fixes = change_to(value, "./" if folder == "." else folder, "safe") if paths.name(path) == SKILL_FILE else ()
        loads_anyway = any(path == each.path for each in components(project, plugin))
        effect = "so Claude Code reports a load error" if loads_anyway else lost
        message = f"`{text}` is a file and `skills` takes folders, {effect}; name the skill's folder"
        return Finding(value.span, message, fixes, severity="warning" if loads_anyway else None)
    if value.name == "skills" and path and not _holds_a_skill(project, path):
        is_placeholder = set(project.listing(path)) in ({".gitkeep"}, {".keep"}) or any(
            is_not_checked_out(project, paths.child(path, name)) for name in (SKILL_FILE, *project.listing(path))
        )
        message = f"`{text}` holds no `{SKILL_FILE}`, {lost}; name a folder of skills"
        return Finding(value.span, message, severity="info" if is_placeholder else "warning")
    return None


def _heir(project: Project, root: str, missing: str) -> str | None:
    """The skill in `skills/` that has taken the place of a single file of its name."""
    heir = f"skills/{paths.name(missing).removesuffix('.md')}/{SKILL_FILE}"
    loaded = (each.path for plugin in project.plugins if plugin.root == root for each in components(project, plugin))
    return heir if missing.endswith(".md") and paths.join(root, heir) in loaded else None


def _holds_a_skill(project: Project, folder: str) -> bool:
    """One that is misnamed or lies too deep counts, since it has a finding of its own."""
    homes = (folder, *(paths.child(folder, name) for name in project.listing(folder)))
    return any(SKILL_FILE in project.listing(home) for home in homes) or any(
        paths.name(path).lower() == "skill.md" for path in files_under(project, folder)
    )
