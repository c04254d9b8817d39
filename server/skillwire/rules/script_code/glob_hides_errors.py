r"""A guard or a gate passes when `Path.glob` finds nothing.

`Path.glob` swallows permission errors and yields nothing, so a folder that cannot be read looks like one with nothing
to enforce. `os.listdir` and `Path.iterdir` raise instead.

It is a warning in a hook that guards tool calls, and a note in any other. In a script that a component runs it is a
note, and only where the empty result is tested for.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import sys
    from pathlib import Path
    if list(Path(".release/holds").glob("*.md")):
        print("Blocked: the release is on hold", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import sys
    from pathlib import Path
    if [each for each in Path(".release/holds").iterdir() if each.suffix == ".md"]:
        print("Blocked: the release is on hold", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import summaries
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.text.patterns import rx

_EMPTY_PASSES = rx(
    r"glob\([^\n]{0,200}\n(?:[^\n]{0,200}\n){0,2}?\s*if not \w+:\s*\n(?:[^\n]{0,200}\n){0,2}?\s*(?:return 0"
    r"|sys\.exit\(0\))"
)


def _is_guard(project: Project, subject: Subject) -> bool:
    facts = event_facts(project.data, subject.event) if isinstance(subject, Hook) else None
    return bool(facts and facts.get("guards"))


@rule("glob-hides-errors", "warning", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for summary in summaries(project, subject, _EMPTY_PASSES.search):
        for use, span in summary.decision.globs:
            if use == "test" or isinstance(subject, Hook):
                yield Finding(
                    span,
                    "`Path.glob` yields nothing for a folder that it cannot read, "
                    "which passes here as nothing to enforce; "
                    "list it with `iterdir`, which raises",
                    severity=None if _is_guard(project, subject) else "info",
                )
