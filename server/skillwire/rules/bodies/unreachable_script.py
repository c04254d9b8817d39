"""A body has a bundled script run in a way that cannot start it.

Commands run in the user's project. The model is told a skill's own folder, but not the plugin's, and a shell
injection runs as it is written. So a script elsewhere in the plugin, and any script in an injection, needs a variable
in front. One that is run without an interpreter needs its run bit.

Adding the variable is unsafe, since the script is recognised by its relative path. Setting the run bit is safe.

Flagged:
    === scripts/tally.py
    === commands/count.md
    Run `python3 scripts/tally.py`.

Accepted:
    === scripts/tally.py
    === commands/count.md
    Run `python3 "${CLAUDE_PLUGIN_ROOT}/scripts/tally.py"`.
"""

from collections.abc import Iterator

from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, teaches_authoring
from skillwire.project.database import Project
from skillwire.project.resolve_paths import ResolvedPath, component_paths
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.rules.bodies._paths import merged
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit, MakeExecutable
from skillwire.text.patterns import rx

_SCRIPTS = (".py", ".sh", ".js", ".mjs", ".cjs", ".ts")
_STARTS = rx(r"(?:(\s!`)|[Rr]un:? `|`(?=\w)|\n[ \t]*+)((?:python3?|node|bash|sh|uv run|bun) )?\"?$")
_EXPLAINS_BASE = rx(r"(?i)\bcd |plugin(?:'s)?[ _-](?:root|dir|folder)|relative to|repo\S* root|this repo")
_MAX_MENTIONS = 20


@rule("unreachable-script", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    found: dict[str, list[Finding]] = {}
    for each in component_paths(project, file.component):
        if each.resolution.status == "found" and each.reference.written.endswith(_SCRIPTS):
            earlier = found.setdefault(each.reference.written, [])
            earlier += _judge(project, file, each) if len(earlier) < _MAX_MENTIONS else ()
    for first, *others in filter(None, found.values()):
        yield merged(first, others)


def _judge(project: Project, file: ComponentFile, resolved: ResolvedPath) -> Iterator[Finding]:
    (component, source), ((span, written, _), (_, path, base)) = file, resolved
    start = _STARTS.search(source.text, max(span.start - 24, 0), span.start)
    if start is None or path is None:
        return
    is_injected, in_skill = bool(start[1]) and component.kind != "agent", component.kind == "skill"
    is_own = in_skill and base == component.folder
    if written.startswith("${"):
        if start[2] or project.is_executable(path) is not False or not (is_injected or "un" in start[0]):
            return
        message = f"`{paths.name(path)}` is not executable, so the command fails; set its run bit"
        fix = Fix.safe("Make it executable", MakeExecutable(path))
    elif written.startswith("$") or not (is_own or component.plugin.kind == "plugin"):
        return
    elif is_injected or (start[2] and not is_own and not _EXPLAINS_BASE.search(source.text)):
        variable, folder = (SKILL_DIR, component.folder) if is_own else (PLUGIN_ROOT, component.plugin.root)
        right = f"${{{variable}}}/{paths.relative(path, folder)}"
        message = f"`{written}` is sought in the user's project, so the bundled script is not found; write `{right}`"
        fix = Fix.unsafe(f"Change to `{right}`", Edit(span, right))
    else:
        return
    sentence = sentence_around(source, span)
    is_shown = is_example(sentence) or in_shown_markdown(source, span.start) or teaches_authoring(source)
    if not (is_shown or is_denied(sentence)):
        can_be_guessed = in_skill and not is_injected and written[0] != "$" and paths.is_within(path, component.folder)
        yield Finding(span, message, (fix,), severity="info" if can_be_guessed else None)
