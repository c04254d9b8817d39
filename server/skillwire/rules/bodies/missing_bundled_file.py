"""A body names a script, a workflow or a reference file that the plugin does not ship.

The model's command or Read fails when it gets there. A path counts as bundled if it begins with
`${CLAUDE_PLUGIN_ROOT}` or `${CLAUDE_SKILL_DIR}`, or with one of the skill's own folders such as `references/`. It is
an error as a workflow's `scriptPath` or in a shell injection, which Claude Code itself runs. Examples, and files that
the text creates or calls optional, stay quiet. A bare path that may belong elsewhere draws a note: one among commands
that build or test the user's project, or in a subfolder that a project's skill does not have. So does data that a
script may keep there. The fix is a guess, so it is unsafe.

Flagged:
    === scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 "${CLAUDE_PLUGIN_ROOT}/scripts/taly.py"`.

Accepted:
    === scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 "${CLAUDE_PLUGIN_ROOT}/scripts/tally.py"` on the project's `src/main.py`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.bodies._paths import BrokenPath, broken_paths, path_finding
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.patterns import rx

_INJECTED = rx(r"(?:^|\s)!`[\w \"]*$")
_KEPT_DATA = rx(r"(?:[_-]data/[^/]+|(?:state|history|cache))\.(?:jsonl?|db)$|\.(?:jsonl|db|sqlite3?)$")
_PROJECT_COMMAND = rx(r"pytest (?:\./)?tests?/|(?:npm|pnpm|yarn) (?:run|test)\b")


@rule("missing-bundled-file", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for broken in broken_paths(project, file.component, "named"):
        span, written, _ = broken.reference
        before = sentence_around(file.source, span).before
        if "scriptPath" in before[-20:]:
            outcome, certain = "the workflow cannot start", True
        elif file.component.kind != "agent" and _INJECTED.search(before):
            outcome, certain = f"the injected command fails as the {file.component.kind} loads", True
        else:
            outcome, certain = "the model cannot read or run it", False
        severity: Severity | None = None if certain and written.startswith("$") else "warning"
        if not certain and _may_be_absent(project, file, broken):
            severity = "info"
        yield path_finding(broken, f"`{written}` does not exist, so {outcome}", severity)


def _may_be_absent(project: Project, file: ComponentFile, broken: BrokenPath) -> bool:
    (component, source), (span, written, _) = file, broken.reference
    if broken.suggestion:
        return False
    if written.startswith("$"):
        return _KEPT_DATA.search(written) is not None
    if fence := outline(source).fence_at(span.start):
        nearby = source.text[max(fence.content_start, span.start - 300) : min(fence.content_end, span.end + 300)]
        if _PROJECT_COMMAND.search(nearby):
            return True
    folder = paths.parent(paths.join(component.folder, written))
    return component.plugin.kind == "project" and not project.is_folder(folder) and written.count("/") > 1
