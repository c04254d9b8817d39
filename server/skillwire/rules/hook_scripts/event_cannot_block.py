r"""A hook exits 2 on an event where that blocks nothing.

On SessionStart, Notification and their like the code is at most shown to the user as a failure, and the model is not
told. On PermissionRequest only a JSON decision counts. Reporting a missing tool or a wrong usage in this way is fine,
and it is a note where the hook may only mean to tell the user something: it says nothing of blocking, and either gives
advice or usually exits otherwise.

Flagged:
    === hooks/hooks.json
    {"hooks": {"SessionStart": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import sys
    print("Work on a branch, not on main", file=sys.stderr)
    sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"SessionStart": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    print("Work on a branch, not on main")
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.hook_scripts._hooks import BLOCKING, BROKEN_SETUP, first_line, script_of, sharing, takes_effect
from skillwire.rules.hook_scripts._replies import how_to_show
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx

_ADVICE = rx(r"(?im)(?:^|[.;:] |please )(?:disable|enable|uninstall|restart|upgrade|turn o(?:n|ff))\b")


@rule("event-cannot-block", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if script.facts["exit_2"] in ("block", "model") or hook.background:
        return
    for run in script.summary.runs:
        if run.exit.code != 2 or run.after_error or takes_effect(project, script, run):
            continue
        if (
            any(other.facts["exit_2"] in ("block", "model") for other in sharing(project, hook, run.exit.span.path))
            and not script.facts["blocks"]
        ):
            continue
        said = " ".join(each.text for each in script.last_words(run))
        if not script.facts["blocks"] and BROKEN_SETUP.search(said):
            continue
        remedy = "print a JSON decision" if script.facts["blocks"] else "block on another event"
        remedy += ", or print to stdout and exit 0" if script.facts.get("plain_text") else ""
        if said and not (script.facts["blocks"] or script.facts.get("plain_text") or BLOCKING.search(said)):
            remedy += f". If this is only a message, exit 0: {how_to_show(project, script)}"
        message = f"Exit 2 blocks nothing on {hook.event}, and Claude is not told; {remedy}"
        is_notice = _ADVICE.search(said) or any(other.exit.code == 0 for other in script.summary.runs)
        is_for_user = script.facts["exit_2"] == "user" and is_notice and not BLOCKING.search(said)
        severity: Severity | None = "info" if is_for_user else None
        yield Finding(first_line(project, run.exit.span), message, related=script.related, severity=severity)
