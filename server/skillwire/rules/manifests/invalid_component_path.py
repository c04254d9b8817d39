"""A path in plugin.json or in a marketplace entry is one that Claude Code refuses or cannot follow.

A path must start with `./` and stay inside the plugin. `agents` takes `.md` files and no folders; `skills` takes
folders and no files; wildcards and variables are not expanded. A path of the wrong form stops the whole plugin, and one
that leads nowhere loses what it was to load. That is a warning if the path names something that loads anyway from its
usual place, restates a default, or differs in letter case. It is a note if the path is a default folder, such as
`./commands/`, in a plugin that loads other components, or if it is git-ignored or lies in a submodule. So is a folder
under `skills` whose files load as commands or agents, and a missing `mcpServers` file whose namesake loads. An entry's
paths are counted from the plugin's folder, not the marketplace's.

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
from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.manifests import Declaration, own_declarations
from skillwire.project.model import SKILL_FILE, Plugin
from skillwire.project.resolve_paths import locate
from skillwire.project.servers import DEFAULT_FILES
from skillwire.project.variables import PLUGIN_ROOT, leading_variable
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.manifests._refusal import SUFFIXES, has_suffix, path_values, starts_at_root
from skillwire.rules.manifests._subjects import change_to, from_root, when_refused
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_unit
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import quoted
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.spelling import nearest

_DEFAULT_FILES = dict[str, str](DEFAULT_FILES.items(), hooks="hooks/hooks.json")
_DEFAULT_FOLDERS = {"outputStyles": "output-styles"}
_LOST = "so nothing loads from it"
_REPORTED = "so Claude Code shows its users a load error"
_NOT_IN_AN_ENTRY = "(and move `hooks` to plugin.json, since an entry's may not be a path)"
_GIVE_A_FOLDER = f"make it the `{SKILL_FILE}` of a folder, and name that"


@rule("invalid-component-path", "error", on=each_unit)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    for declaration in own_declarations(project, plugin):
        data = declaration.value.data
        for key in SUFFIXES if isinstance(data, dict) else ():
            for finding in _check_key(project, plugin, declaration, key) if key in data else ():
                is_in_vain = (plugin.kind, key) == ("marketplace", "hooks")
                yield finding._replace(message=f"{finding.message} {_NOT_IN_AN_ENTRY}") if is_in_vain else finding


def _check_key(project: Project, plugin: Plugin, declaration: Declaration, key: str) -> Iterator[Finding]:
    values = path_values(declaration.value, key)
    root = declaration.root
    listed = {paths.join(root, each.data) for each in values} if root else set()
    for value in values:
        if finding := _wrong_form(project, declaration, value):
            yield finding
        elif root:
            yield from filter(None, [_leads_nowhere(project, plugin, root, value, listed)])


def _wrong_form(project: Project, declaration: Declaration, value: JsonValue) -> Finding | None:
    text, key, root, refused = value.data, value.name, declaration.root, when_refused(declaration)
    if not text:
        return Finding(value.span, f"this path is empty, so {refused}; remove it")
    if not starts_at_root(key, text):
        variable = leading_variable(text)
        right = (
            "." + (variable[1] or "/")
            if variable and variable[0] == PLUGIN_ROOT
            else "./" + text.replace("\\", "/").removeprefix("./").lstrip("/")
        )
        if text.startswith("../") and not _inside(project, root, text) and (root or "../" in text[3:]):
            remedy = _for_outside(project, root, key, text)
            return Finding(value.span, f"`{text}` lies outside the plugin, so {refused}; {remedy}")
        right = "./" + text[3:] if text.startswith("../") else "./" if text == "." else right
        if root and not project.kind(paths.join(root, right)) and project.kind(paths.join(root, f"{key}/{text}")):
            right = f"./{key}/{text}"
        message = f"`{text}` does not start with `./`, so {refused}"
        exists = root and project.kind(paths.join(root, right))
        if text.startswith(("/", "~", "$")) and not exists:
            return Finding(value.span, f"{message}; write a path from the plugin's root")
        remedy = f"write `{right}`"
        if not has_suffix(key, right):
            remedy = _for_folder(project, root, key, right, f"name each `{SUFFIXES[key][0]}` file, from `./`")
            if root and not exists:
                return Finding(value.span, f"{message}; {remedy}")
        if root and key == "skills" and project.is_file(paths.join(root, right)):
            if paths.name(right) != SKILL_FILE:
                return Finding(value.span, f"{message}; {_GIVE_A_FOLDER}, from `./`")
            right = _folder_of(right)
            remedy = f"write `{right}`"
        elif root and not exists and has_suffix(key, right):
            remedy = f"`{right}` does not exist either, so correct or remove the path"
        return Finding(value.span, f"{message}; {remedy}", change_to(value, right, "safe" if exists else "unsafe"))
    if has_suffix(key, text):
        return None
    kinds = " or ".join(f"`{suffix}`" for suffix in SUFFIXES[key])
    message = f"`{key}` takes only {kinds} files and `{text}` is not one, so {refused}"
    if root and project.is_file(paths.join(root, right := text + SUFFIXES[key][0])):
        return Finding(value.span, f"{message}; write `{right}`", change_to(value, right, "unsafe"))
    message += f"; {_for_folder(project, root, key, text, 'name each file')}"
    return Finding(value.span, message, _list_files(project, root, value, text) if root and key == "agents" else ())


def _inside(project: Project, root: str | None, text: str) -> str | None:
    """What a path that climbs out of the plugin leads to, if it is counted from `.claude-plugin/`."""
    path = paths.join(root, f".claude-plugin/{text}") if root else ""
    return path if root and paths.is_within(path, root) and project.kind(path) else None


def _for_outside(project: Project, root: str | None, key: str, text: str) -> str:
    """The advice for a path that leaves the plugin, whether it is counted from there or from `.claude-plugin/`."""
    if root and not any(project.kind(paths.join(root, start + text)) for start in ("", ".claude-plugin/")):
        return "nothing is there, so correct or remove the path"
    if not has_suffix(key, text):
        return f"move it in and name each `{SUFFIXES[key][0]}` file, from `./`"
    return "move it into the plugin" if text.startswith("./") else "move it in and start with `./`"


def _for_folder(project: Project, root: str | None, key: str, text: str, each: str) -> str:
    """The advice where the key takes only files and the path names none: `each`, if there are files to name."""
    path, suffix = paths.join(root, text) if root else None, SUFFIXES[key][0]
    if path and project.is_file(path + suffix):
        return f"write `{text}{suffix}`"
    default = paths.join(root, _DEFAULT_FILES[key]) if root and key in _DEFAULT_FILES else None
    if default and paths.parent(default) == path and project.is_file(default):
        return f"remove it, since `{_DEFAULT_FILES[key]}` loads without it"
    if root and path and paths.is_within(path, root) and not _holds(project, path, suffix):
        return f"it leads to no `{suffix}` file, so correct or remove the path"
    return each


def _holds(project: Project, folder: str, suffix: str) -> bool:
    return any(file.endswith(suffix) for file in files_under(project, folder))


def _folder_of(file: str) -> str:
    folder = file.rpartition("/")[0]
    return "./" if folder == "." else folder


def _list_files(project: Project, root: str, value: JsonValue, folder: str) -> tuple[Fix, ...]:
    path = paths.join(root, folder)
    found = files_under(project, path) if paths.is_within(path, root) else ()
    files = ", ".join(
        quoted("./" + paths.relative(file, root)) for file in found if file.endswith(".md") and not is_document(file)
    )
    text = files if isinstance(value.keys[-1], int) else f"[{files}]"
    return (Fix.safe("List the files", Edit(value.node.span, text)),) if files else ()


def _leads_nowhere(project: Project, plugin: Plugin, root: str, value: JsonValue, listed: set[str]) -> Finding | None:
    text = value.data
    if not paths.is_within(paths.join(root, text), root):
        if meant := _inside(project, root, text):
            right = from_root(meant, root)
            message = f"`{text}` is counted from the plugin's root and leads outside it, {_LOST}; write `{right}`"
            severity = _severity(project, root, value.name, meant)
            return Finding(value.span, message, change_to(value, right, "unsafe"), severity=severity)
        remedy = _for_outside(project, root, value.name, text)
        return Finding(value.span, f"`{text}` lies outside the plugin, {_LOST}; {remedy}")
    if "\\" in text:
        right = text.replace("\\", "/")
        message = f"`{text}` has a backslash, {_LOST}; write `{right}`"
        severity = _severity(project, root, value.name, paths.join(root, right))
        return Finding(value.span, message, change_to(value, right, "safe"), severity=severity)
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
        message = f"wildcards are not expanded in `{text}`, {_LOST}; name the paths"
        is_default = paths.join(root, folder) == paths.child(root, "skills") and "**" not in text
        severity = _severity(project, root, value.name, paths.join(root, folder)) if is_default else "error"
        return Finding(value.span, message, fixes, severity=severity)
    if status == "missing" and path:
        return _from_marketplace_root(project, plugin, root, value) or _missing(project, root, value, path, listed)
    if value.name == "skills" and path and project.is_file(path):
        fixes = change_to(value, _folder_of(text), "safe") if paths.name(path) == SKILL_FILE else ()
        loads_anyway = _loads_anyway(project, root, value.name, path)
        effect = _REPORTED if loads_anyway else _LOST
        remedy = "name the skill's folder" if fixes else _GIVE_A_FOLDER
        message = f"`{text}` is a file and `skills` takes folders, {effect}; {remedy}"
        return Finding(value.span, message, fixes, severity="warning" if loads_anyway else None)
    if value.name == "skills" and path and not _holds_a_skill(project, path):
        files = {file for file in files_under(project, path) if file.endswith(".md") and not is_document(file)}
        if files and files <= _loaded_places(project, root):
            message = f"`{text}` holds no `{SKILL_FILE}`, and its files load without this path; remove it"
            return Finding(value.span, message, severity="info")
        is_placeholder = set(project.listing(path)) in ({".gitkeep"}, {".keep"}) or any(
            is_not_checked_out(project, paths.child(path, name)) for name in (SKILL_FILE, *project.listing(path))
        )
        message = f"`{text}` holds no `{SKILL_FILE}`, {_LOST}; name a folder of skills"
        if any(name.endswith(".md") and not is_document(name) for name in project.listing(path)):
            message += f", or move each file there to `<name>/{SKILL_FILE}`"
        return Finding(value.span, message, severity="info" if is_placeholder else "warning")
    return None


def _from_marketplace_root(project: Project, plugin: Plugin, root: str, value: JsonValue) -> Finding | None:
    """An entry's path that repeats its `source`."""
    meant = paths.join(plugin.root, value.data)
    if plugin.kind != "marketplace" or not paths.is_within(meant, root) or not project.kind(meant):
        return None
    if value.name == "skills" and paths.name(meant) == SKILL_FILE:
        meant = paths.parent(meant)
    right = from_root(meant, root)
    loads_anyway = _loads_anyway(project, root, value.name, meant)
    is_silent = loads_anyway and value.name == "mcpServers"
    effect = _REPORTED if loads_anyway and not is_silent else _LOST
    return Finding(
        value.span,
        f"`{value.data}` is counted from the plugin's own folder and is not found there, {effect}; write `{right}`",
        change_to(value, right, "unsafe"),
        severity="info" if is_silent else "warning" if loads_anyway else None,
    )


def _missing(project: Project, root: str, value: JsonValue, path: str, listed: set[str]) -> Finding:
    text, key, folder = value.data, value.name, paths.parent(path)
    if heir := _heir(project, root, key, path):
        is_silent = key == "mcpServers"
        effect = "so `claude plugin validate` fails" if is_silent else _REPORTED
        message = f"`{text}` does not exist, {effect}; remove the path, since `{heir}` loads without it"
        return Finding(value.span, message, severity="info" if is_silent else "warning")
    taken = listed | {paths.join(root, default) for other, default in _DEFAULT_FILES.items() if other != key}
    free = [name for name in project.listing(folder) if paths.child(folder, name) not in taken]
    file = f"{paths.name(path)}.md"
    close = file if key != "skills" and file in free else nearest(paths.name(path), free)
    right = "./" + paths.relative(paths.child(folder, close or ""), root)
    remedy = f"write `{right}`" if close else "correct or remove the path"
    is_default = not close and paths.relative(path, root) in (_DEFAULT_FOLDERS.get(key, key), *_DEFAULT_FILES.values())
    is_unused = is_default and key not in _DEFAULT_FILES and bool(_loaded_places(project, root))
    severity: Severity = "info" if is_unused or may_appear(project, path) else "warning" if is_default else "error"
    if close and severity == "error":
        severity = _severity(project, root, key, paths.child(folder, close))
    fixes = change_to(value, right, "unsafe") if close else ()
    return Finding(value.span, f"`{text}` does not exist, {_LOST}; {remedy}", fixes, severity=severity)


def _heir(project: Project, root: str, key: str, missing: str) -> str | None:
    """The namesake of a missing path that loads from its usual place."""
    name = paths.name(missing.removesuffix(f"/{SKILL_FILE}"))
    if key == name == "skills":
        heir = key
    elif key == "skills" or (key == "commands" and name.endswith(".md")):
        heir = f"skills/{name.removesuffix('.md')}/{SKILL_FILE}"
    elif key in _DEFAULT_FILES and name.lstrip(".") == paths.name(_DEFAULT_FILES[key]).lstrip("."):
        heir = _DEFAULT_FILES[key]
    else:
        return None
    return heir if _loads_anyway(project, root, key, paths.join(root, heir)) else None


def _severity(project: Project, root: str, key: str, meant: str) -> Severity:
    return "warning" if _loads_anyway(project, root, key, meant) else "error"


def _loads_anyway(project: Project, root: str, key: str, path: str) -> bool:
    if key in _DEFAULT_FILES:
        return path == paths.join(root, _DEFAULT_FILES[key]) and project.is_file(path)
    return path in _loaded_places(project, root)


@query
def _loaded_places(project: Project, root: str) -> frozenset[str]:
    """Each component's file, and the folders above it."""
    files = [each.path for plugin in project.plugins if plugin.root == root for each in components(project, plugin)]
    return frozenset((*files, *(folder for file in files for folder in paths.ancestors(file))))


def _holds_a_skill(project: Project, folder: str) -> bool:
    """One that is misnamed or lies too deep counts, since it has a finding of its own."""
    homes = (folder, *(paths.child(folder, name) for name in project.listing(folder)))
    return any(SKILL_FILE in project.listing(home) for home in homes) or any(
        paths.name(path).lower() == "skill.md" for path in files_under(project, folder)
    )
