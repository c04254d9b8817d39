"""A body has a bundled script run in a way that cannot start it.

Commands run in the user's project. The model is told a skill's own folder, but not the plugin's, and a shell
injection runs as it is written. So a script elsewhere in the plugin, and any script in an injection, needs a variable
in front. One that is run without an interpreter needs its run bit. It is a note where the relative path may
work or be the user's: it begins with `.claude/` or has no folder, a step copies the script there, or the plugin's
repository is also worked in as a project. Examples stay quiet, as does a command below a comment such as `# WRONG`.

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

from skillwire.facts.teaching import in_shown_markdown, is_a_counterexample, is_denied, is_example, teaches_authoring
from skillwire.project.database import Project
from skillwire.project.installers import is_copied_in
from skillwire.project.resolve_paths import ResolvedPath, component_paths
from skillwire.project.variables import PLUGIN_ROOT, SKILL_DIR
from skillwire.rules.bodies._layout import is_also_a_project
from skillwire.rules.bodies._subjects import names_a_path
from skillwire.rules.bodies._wording import has_other_owner
from skillwire.rules.findings import Finding, Fix, merged
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit, MakeExecutable
from skillwire.text.file_types import SCRIPTS
from skillwire.text.patterns import rx

_STARTS = rx(r"(?:(\s!`)|[Rr]un:? `|`(?=\w)|\n[ \t]*+)((?:python3?|node|bash|sh|uv run|bun) )?\"?$")
_EXPLAINS_BASE = rx(r"(?i)\bcd |plugin(?:'s)?[ _-](?:root|dir|folder)|relative to|repo\S* root|this repo")
_MAX_MENTIONS = 20


@rule("unreachable-script", "warning", on=each_component, when=names_a_path)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    found: dict[str, list[Finding]] = {}
    for each in component_paths(project, file.component):
        if each.resolution.status == "found" and each.reference.written.endswith(SCRIPTS):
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
    plugin = component.plugin
    is_in_project = plugin.kind == "project" and project.is_file(paths.join(plugin.base, written))
    if written.startswith("${"):
        if start[2] or project.is_executable(path) is not False or not (is_injected or "un" in start[0]):
            return
        is_command = written.endswith(".sh") or not source.text.startswith("`", span.end)
        is_sure = is_injected or (is_command and "chmod" not in source.text)
        message = f"`{paths.name(path)}` is not executable, so the command fails; set its run bit"
        if (script := project.peek(path)) and not script.text.startswith("#!") and not path.endswith(".sh"):
            message += " and give it a `#!` line, or name its interpreter here"
        fix = Fix.safe("Make it executable", MakeExecutable(path))
    elif written.startswith("$") or not (is_own or plugin.kind == "plugin") or is_in_project:
        return
    elif not paths.is_within(path, plugin.base):
        return  # it is not bundled
    elif is_injected or (start[2] and not is_own and not _EXPLAINS_BASE.search(source.text)):
        is_sure = is_injected if is_own else _is_the_plugins(project, file, written, path, is_injected)
        variable, folder = (SKILL_DIR, component.folder) if is_own else (PLUGIN_ROOT, plugin.root)
        right = f"${{{variable}}}/{paths.relative(path, folder)}"
        message = f"`{written}` is sought in the user's project, so the bundled script is not found; write `{right}`"
        fix = Fix.unsafe(f"Change to `{right}`", Edit(span, right))
    else:
        return
    sentence = sentence_around(source, span)
    is_shown = is_example(sentence) or in_shown_markdown(source, span.start) or teaches_authoring(source)
    if not (is_shown or is_denied(sentence) or is_a_counterexample(source, span.start)):
        yield Finding(span, message, (fix,), severity=None if is_sure and not has_other_owner(sentence) else "info")


def _is_the_plugins(project: Project, file: ComponentFile, written: str, path: str, is_injected: bool) -> bool:
    """Whether a relative path can only mean the plugin's script, and the model has no way to find it."""
    component, written = file.component, written.removeprefix("./")
    if written.startswith(".claude/") or is_also_a_project(project, component):
        return False
    if is_copied_in(project, component.plugin, written):
        return False
    can_be_guessed = component.kind == "skill" and paths.is_within(path, component.folder)
    return is_injected or ("/" in written and not can_be_guessed)
