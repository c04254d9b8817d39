"""A body names a script, a workflow or a reference file that the plugin does not ship.

The model's command or Read fails when it gets there. A path counts as bundled if it begins with
`${CLAUDE_PLUGIN_ROOT}` or `${CLAUDE_SKILL_DIR}`, or with one of the skill's own folders such as `references/`. It is
an error as a workflow's `scriptPath` or in a shell injection, which Claude Code itself runs. Examples, and files that
the text creates or calls optional, stay quiet. The fix is a guess, so it is unsafe.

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
from skillwire.rules.bodies._paths import broken_paths, path_finding
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text.patterns import rx

_INJECTED = rx(r"(?:^|\s)!`[\w \"]*$")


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
        certain = certain and written.startswith("$")
        yield path_finding(broken, f"`{written}` does not exist, so {outcome}", None if certain else "warning")
