"""A marketplace entry's `source` leads to no plugin.

A local source starts with `./`, is counted from the folder that holds `.claude-plugin/`, and stays inside it. A bare
name needs `metadata.pluginRoot`. A remote source is an object whose `source` key names its kind. The marketplace can
still be added, and installing this plugin fails. A missing folder that is git-ignored or lies in a submodule draws
a note, as it does where the README has users add another catalogue in place of this one. One that only a
case-sensitive disk misses draws a warning. A source that names `.claude-plugin` itself installs only what lies in
there or in the entry.

Adding `./` to a folder that exists and matching the letter case are safe fixes.

Flagged:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "ship", "source": "plugins/ship"}]}
    === plugins/ship/.claude-plugin/plugin.json
    {"name": "ship"}

Accepted:
    === .claude-plugin/marketplace.json
    {"name": "shelf", "owner": {"name": "Example"}, "plugins": [{"name": "ship", "source": "./plugins/ship"}]}
    === plugins/ship/.claude-plugin/plugin.json
    {"name": "ship"}
"""

from collections.abc import Iterator
from typing import Any

from skillwire.project.absences import may_appear
from skillwire.project.copies import shelf_of
from skillwire.project.database import Project, query
from skillwire.project.manifests import own_declarations
from skillwire.project.marketplaces import local_source
from skillwire.project.model import Plugin
from skillwire.project.resolve_paths import locate
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.json_fields import FieldFault, field_faults, rename_key, unknown_choice
from skillwire.rules.layout._places import PARTS
from skillwire.rules.manifests._subjects import change_to, from_root
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_marketplace
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import quoted
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_REPOSITORY = rx(r"(?!(?:plugins|packages|skills|src)/)[\w-]++/[\w.-]++")
_LOST = "so this plugin cannot be installed"
_FOLDER_PAGE = rx(r"/(?:tree|blob)/[^/]++/.")


@rule("invalid-plugin-source", "error", on=each_marketplace)
def check(project: Project, marketplace: Plugin) -> Iterator[Finding]:
    for entry, _ in own_declarations(project, marketplace):
        source = entry.child("source")
        if isinstance(source.data, str):
            yield from filter(None, [_local(project, marketplace.root, source)])
        elif isinstance(source.data, dict):
            yield from _remote(project.data("marketplace")["sources"], source)


def _remote(kinds: dict[str, Any], source: JsonValue) -> Iterator[Finding]:
    kind = source.data.get("source")
    severity: Severity | None = None
    meant = _kind_by_fields(source.data)
    is_known = isinstance(kind, str) and kind in kinds
    if not is_known and not meant and isinstance(source.data.get("path"), str):
        what, remedy = "no kind of source takes only a `path`", "write the `./` path as a string in place of the object"
        faults = [FieldFault(source.span, what, remedy)]
        severity = "warning" if isinstance(kind, str) else None  # it may be newer than our list
    elif not isinstance(kind, str):
        pair = source.child("type").pair
        faults = [
            FieldFault(
                pair.key.span if pair else source.span,
                "this source does not name its kind",
                f'write `"source": "{meant}"`' if meant else 'write `"source": "github"` and a `repo`, or another kind',
                rename_key(source.child("type"), "source"),
            )
        ]
    elif kind in kinds:
        faults = list(field_faults(source, source.data, kinds[kind]))
    else:
        faults = [unknown_choice(source.child("source"), list(kinds), meant if kind == "git" else None)]
        severity = None if faults[0].fixes else "warning"  # it may be newer than our list
    for fault in faults:
        yield Finding(fault.span, f"{fault.what}, {_LOST}; {fault.remedy}", fault.fixes, severity=severity)


def _kind_by_fields(data: dict[str, Any]) -> str | None:
    if "url" in data:
        return "git-subdir" if "path" in data else "url"
    return "github" if "repo" in data else "npm" if "package" in data else None


def _local(project: Project, root: str, source: JsonValue) -> Finding | None:
    text, catalogue = source.data, json_data(source.source)
    if ":" in text:
        right = f'{{"source": "url", "url": {quoted(text)}}}'
        fixes: tuple[Fix, ...] = (
            (Fix.unsafe("Make it a git source", Edit(source.node.span, right)),) if "://" in text else ()
        )
        remedy = "write an object with `source` and `url`" if fixes else "write a `./` path, or an object for a remote"
        if fixes and _FOLDER_PAGE.search(text):
            fixes, remedy = (), "write a `git-subdir` object, with the repository's `url` and the folder's `path`"
        return Finding(source.span, f"a string `source` is a local path, {_LOST}; {remedy}", fixes)
    folder = local_source(root, catalogue, source.parent.data)
    if folder is None or not paths.is_within(folder, root):
        inside = "./" + text.removeprefix("../")
        fixes = (
            change_to(source, inside, "safe") if text.startswith("../") and _is_folder_in(project, root, inside) else ()
        )
        remedy = f"write `{inside}`" if fixes else "keep the plugin below its root, and write a `./` path from there"
        return Finding(source.span, f"`{text}` is not inside the marketplace, {_LOST}; {remedy}", fixes)
    status, path, _ = locate(project, root, paths.relative(folder, root))
    base = JsonValue(source.source, ("metadata", "pluginRoot")).data
    well_formed = text == "." or text.startswith("./") or ("/" not in text and isinstance(base, str))
    if status == "missing" or not path:
        twins = _roots_by_name(project, root).get(paths.name(folder), [])
        right = from_root(twins[0], root) if len(twins) == 1 else ""
        remedy = f"write `{right}`" if right else "correct the path or remove the entry"
        if not (right or well_formed) and _REPOSITORY.fullmatch(text) and not project.kind(paths.parent(folder)):
            remedy += f', or for a repository write `{{"source": "github", "repo": "{text}"}}`'
        if not right and text == "github":
            remedy = 'for a repository write `{"source": "github", "repo": "owner/name"}` as the value'
        skips_base = isinstance(base, str) and "/" in text and _is_folder_in(project, root, f"{base}/{text}")
        why = " (`pluginRoot` applies only to a bare name)" if skips_base else ""
        return Finding(
            source.span,
            f"`{text}` does not exist{why}, {_LOST}; {remedy}",
            change_to(source, right, "unsafe") if right else (),
            severity="info" if may_appear(project, folder) else None,
        )
    right = from_root(path, root)
    if not well_formed or not {".", ".."}.isdisjoint(text.split("/")[1:]):
        what = "has a `.` or `..` after its start" if well_formed else "does not start with `./`"
        return Finding(source.span, f"`{text}` {what}, {_LOST}; write `{right}`", change_to(source, right, "safe"))
    if status == "miscased":
        message = f"`{text}` is not found on a case-sensitive disk; write `{right}`"
        return Finding(source.span, message, change_to(source, right, "safe"), severity="warning")
    if project.is_file(path):
        effect = _LOST
    elif paths.name(path) == ".claude-plugin" and _leaves_parts_out(project, path, source.parent.data):
        effect = "so nothing beside it is installed"
    else:
        return None
    return Finding(source.span, f"`{text}` is not a plugin's own folder, {effect}; name the one that holds its parts")


def _leaves_parts_out(project: Project, folder: str, entry: dict[str, Any]) -> bool:
    """Whether there is something to load above the folder, or nothing in it or written out in the entry."""
    if not PARTS.isdisjoint(project.listing(folder)):
        return False
    is_inline = any(isinstance(entry.get(key), dict) for key in PARTS)
    above = project.listing(paths.parent(folder)).keys() - {"bin"}  # any project may have one
    return not is_inline or not PARTS.isdisjoint(above)


@query
def _roots_by_name(project: Project, root: str) -> dict[str, list[str]]:
    """The plugins below a folder, by their name and by that of their own folder. Backups and the like are left out."""
    found: dict[str, list[str]] = {}
    for plugin in project.plugins:
        if (
            plugin.kind == "plugin"
            and paths.is_within(plugin.root, root)
            and not shelf_of(project, plugin, plugin.root)
        ):
            for name in {plugin.name, paths.name(plugin.root)}:
                found.setdefault(name, []).append(plugin.root)
    return found


def _is_folder_in(project: Project, root: str, relative: str) -> bool:
    path = paths.join(root, relative)
    return paths.is_within(path, root) and project.is_folder(path)
