"""A command or agent lies in the default folder, and the manifest's own list leaves it out.

A `commands` or `agents` key in plugin.json replaces the scan of that folder. A file added later does not load until it
is listed as well. One that another component reads by its path draws a note, as does one in a folder for another host,
one that is set aside under a name such as `_old` or `templates/`, or a command whose name a skill has.

The fix adds it to the list. It is unsafe, since it may have been left out on purpose.

Flagged:
    === .claude-plugin/plugin.json
    {"name": "demo", "commands": ["./commands/ship.md"]}
    === commands/ship.md
    === commands/undo.md

Accepted:
    === .claude-plugin/plugin.json
    {"name": "demo", "commands": ["./commands/"]}
    === commands/ship.md
    === commands/undo.md
"""

from collections.abc import Iterator

from skillwire.project.components import is_document
from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.manifests import manifest_file
from skillwire.project.model import SKILL_FILE, Plugin
from skillwire.project.named_files import is_read_by_path
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.layout._places import loaded_paths, looks_like_component, top_of
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import quoted
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.hosts import names_another_host
from skillwire.text.patterns import rx

_SET_ASIDE = rx(r"(?i)/_|/(?:templates|examples|drafts|archived|deprecated|disabled)/")


@rule("unlisted-component", "warning", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    manifest = manifest_file(project, plugin)
    for key in ("commands", "agents") if manifest else ():
        listed = manifest.child(key) if manifest else None
        if listed is None or not isinstance(listed.data, str | list):
            continue
        if not all(
            isinstance(item.data, str) and project.kind(plugin.path(item.data)) for item in listed.one_or_many()
        ):
            continue  # a broken path is the cause, and is reported as such
        for path in files_under(project, plugin.path(key)):
            left_out = path.endswith(".md") and not is_document(path) and path not in loaded_paths(project)
            is_plain_command = key == "commands" and paths.parent(path) == plugin.path(key)
            left_out = left_out and (is_plain_command or looks_like_component(project, path))
            if left_out and not project.is_file(paths.child(paths.parent(path), SKILL_FILE)):
                yield _finding(project, plugin, listed, path)


def _finding(project: Project, plugin: Plugin, listed: JsonValue, path: str) -> Finding:
    entry, node = "./" + paths.relative(path, plugin.root), listed.node
    has_skill = listed.name == "commands" and project.is_file(
        plugin.path(f"skills/{paths.name(path)[:-3]}/{SKILL_FILE}")
    )
    is_set_aside = names_another_host(paths.parent(entry)) or _SET_ASIDE.search(entry)
    fixes: tuple[Fix, ...] = ()
    if node.items:
        last = node.items[-1].span
        lead = listed.source.text[listed.source.line_span(last.start).start : last.start]
        gap = " " if lead.strip() else "\n" + lead
        fixes = (Fix.unsafe("Add it to plugin.json", Edit(last._replace(start=last.end), f",{gap}{quoted(entry)}")),)
    return Finding(
        listed.span,
        f"`{listed.name}` replaces the scan of `{listed.name}/` and leaves out `{entry}`, which never loads; add it",
        fixes,
        (Related(top_of(project, path), "this file is not loaded"),),
        "info" if is_read_by_path(project, plugin, path) or is_set_aside or has_skill else None,
    )
