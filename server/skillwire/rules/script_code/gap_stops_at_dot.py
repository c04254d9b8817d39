r"""A pattern bridges a gap with `[^.]`, which no file name gets across.

It is meant to stay within a sentence, or to take a name up to its extension. But it also stops at the dot in
`report.json` or `app.test.ts`, so the match fails just where a file is named. It can be deliberate, so this is a
note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"write[^.]*without asking", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, re, sys
    if re.search(r"write[^\n]*without asking", json.load(sys.stdin)["tool_input"]["command"]):
        print("Blocked", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.script_code._scripts import patterns_in
from skillwire.rules.script_code._subjects import Subject, each_script
from skillwire.text.patterns import rx

_SUSPECT = rx(r"\[\^(?:\\n)?\\?\.(?:\\n)?\](?:[*+]|\{\d*,\d*\})\??(?:\\b|\\s[*+]?|\\\.|[( ]|\?:)*[A-Za-z]{2}")


@rule("gap-stops-at-dot", "info", on=each_script)
def check(project: Project, subject: Subject) -> Iterator[Finding]:
    for pattern in patterns_in(project, subject, _SUSPECT.search):
        found = _SUSPECT.search(text := pattern.source.text)
        if (
            found
            and found.start()
            and (span := pattern.source.span(found.start(), end := text.index("]", found.start()) + 1))
        ):
            yield Finding(
                span,
                f"`{text[found.start() : end]}` stops at the dot in a file name, "
                "so the match fails across `report.json`; "
                "allow a dot that a letter follows",
            )
