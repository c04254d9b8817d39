"""An `@` import of a bundled file is written as a relative path.

Claude Code counts the path from the user's project, not from the skill or the plugin, so nothing is attached. For a
file beside a skill this is a note, since the model is told the skill's folder and can read the file itself. So it is
for one that the skill names again or the README has the user fill in, and in a plugin whose repository is also worked
in as a project. The fix adds the variable; it is unsafe because the whole file is then loaded each time.

Flagged:
    === templates/report.md
    === commands/report.md
    Fill in @templates/report.md

Accepted:
    === templates/report.md
    === commands/report.md
    Fill in @${CLAUDE_PLUGIN_ROOT}/templates/report.md
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.resolve_paths import component_paths
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.rules.bodies._layout import is_also_a_project
from skillwire.rules.bodies._paths import is_users_file
from skillwire.rules.bodies._subjects import names_a_path
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_ADAPTS = rx(r"(?i)\b(?:customi[sz]e|fill (?:in|out)|copy)\b")


@rule("unanchored-import", "warning", on=each_component, when=names_a_path)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component, plugin = file.component, file.component.plugin
    for (span, written, syntax), (status, path, base) in component_paths(project, component):
        if syntax != "import" or status != "found" or not path or written.startswith("$") or component.kind == "agent":
            continue
        if not paths.is_within(path, plugin.base):
            continue
        if component.kind == "skill" and base == component.folder:
            right = f"${{{SKILL_DIR}}}/{paths.relative(path, component.folder)}"
        elif plugin.kind == "plugin" and "/" in written and not written.startswith(("docs/", ".claude")):
            right = f"${{{PLUGIN_ROOT}}}/{paths.relative(path, plugin.root)}"
        else:
            continue
        if not is_users_file(written) and not sentence_around(file.source, span).in_code_span:
            is_beside = base == component.folder and component.kind == "skill"
            is_read_anyway = component.kind == "skill" and file.source.text.count(paths.name(path)) > 1
            may_work = is_beside or is_read_anyway or is_also_a_project(project, component)
            yield Finding(
                span,
                f"`@{written}` is sought in the user's project, so the bundled file is not attached; write `@{right}`",
                (Fix.unsafe(f"Change to `@{right}`", Edit(span, right)),),
                severity="info" if may_work or _is_the_users_to_fill(project, plugin, written) else None,
            )


def _is_the_users_to_fill(project: Project, plugin: Plugin, written: str) -> bool:
    """Whether the README has the user adapt the file or its folder, so that the project's copy is the one meant."""
    readme = project.peek(plugin.path("README.md"))
    folder = written.removeprefix("./").partition("/")[0] + "/"
    return readme is not None and folder in _lines_on_adapting(readme)


@per_file
def _lines_on_adapting(readme: Source) -> str:
    return "\n".join(filter(_ADAPTS.search, readme.text.splitlines()))
