r"""A hook prints something else on stdout beside its JSON.

Claude Code reads stdout as one JSON object or not at all. With a log line before or after it, or a second object, the
decision is lost. Where each of the two is also printed without the other, they may never meet, so that is a note. So is
text that only a debugging switch turns on, text beside a reply that changes nothing, and text beside a mere remark on
an event that shows stdout as it is. A script that replaces its stdout is left alone, as is text beside one line of
context from an `async` hook.

The fix sends the text to stderr. It is safe, except on events where plain text becomes context.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    print("Checking the command")
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    print("Checking the command", file=sys.stderr)
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.hook_scripts._hooks import Script, excerpt, first_line, mentions, script_of, takes_effect, written
from skillwire.rules.hook_scripts._replies import consents, has_main_effect, has_reply_fields, leaves, only_tells
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Output, Run
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_MAY_BREAK_LINES = rx(r"indent|null, ?\d|\bjq (?!-\w*c)")
_REPLACES_STDOUT = rx(
    r"(?:console\.log|stdout\.write|sys\.stdout) ?=(?!=| ?(?:io\.TextIOWrapper|codecs\.))|redirect_stdout"
)


@rule("text-around-json", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, found = script_of(project, hook), dict[Span, Finding]()
    for run in script.summary.runs:
        printed = run.on("stdout")
        if printed and any(field.name == "async" for field in printed[0].datum.fields):
            del printed[0]  # this line sends the hook to the background, and the reply comes later
        objects = [each for each in printed if each.form == "json" and each.datum.kind == "object"]
        reply = next((each for each in objects if has_reply_fields(each.datum)), None)
        if reply is None or run.after_error:
            continue
        if hook.is_read_loosely and only_tells(reply.datum) and _is_one_line(project, reply):
            printed = [each for each in printed if each in objects]  # an object on one line is found among others
        for other in printed:
            if other is not reply and (other.form == "text" or other in objects) and other.span not in found:
                found[other.span] = _finding(project, script, run, reply, other)
    if found and not mentions(project, script, _REPLACES_STDOUT):
        yield from found.values()


def _is_one_line(project: Project, reply: Output) -> bool:
    statement = written(project, reply.span)
    return not (statement.startswith("cat") or "\n" in reply.text.strip() or _MAY_BREAK_LINES.search(statement))


def _is_idle(script: Script, reply: Output) -> bool:
    """Whether it only lets things take the course that they take without it."""
    has_remark = any(field.name == "systemMessage" for field in leaves(reply.datum))
    return consents(reply.datum) and not has_remark and not script.facts.get("guards")


def _says_nothing(project: Project, script: Script, reply: Output) -> bool:
    """Whether it has no field that would be read, were it printed alone."""
    specific = reply.datum.field(SPECIFIC)
    if specific is None or all(field.name == EVENT_NAME for field in specific.value.fields):
        return False
    read = {*project.data("events")["common_output"], *script.facts["output"], "permissionDecision"} - {SPECIFIC}
    return read.isdisjoint(field.name for field in (*reply.datum.fields, *specific.value.fields))


def _finding(project: Project, script: Script, run: Run, reply: Output, other: Output) -> Finding:
    is_always = all(other in each.outputs for each in script.runs_with(reply)) or all(
        reply in each.outputs for each in script.runs_with(other)
    )
    survives = takes_effect(project, script, run) or consents(reply.datum) or script.facts.get("plain_text")
    survives = survives or not has_main_effect(script, *reply.datum.fields, *other.datum.fields)
    is_text = other.form == "text"
    severity: Severity = "error" if script.summary.complete and not survives and not other.incidental else "warning"
    if not is_always or (other.incidental and not reply.incidental) or not (is_text or script.summary.complete):
        severity = "info"
    is_only_shown = script.facts.get("shows_stdout") and not has_main_effect(script, *reply.datum.fields)
    if (is_text and (_is_idle(script, reply) or _says_nothing(project, script, reply))) or is_only_shown:
        severity = "info"
    edits = other.statement.to_stderr if is_text and other.statement != reply.statement else ()
    make = Fix.unsafe if script.facts.get("plain_text") else Fix.safe
    what, remedy = (
        (f"`{excerpt(other.text)}`", "print it to stderr") if is_text else ("A second object", "print just one")
    )
    if is_text and script.facts.get("plain_text"):
        remedy = "put it in `additionalContext` if it is for the model, or else print it to stderr"
    return Finding(
        first_line(project, other.span),
        f"{what} shares stdout with the JSON, so Claude Code does not read the JSON; {remedy}",
        (make("Print it to stderr", *edits),) if edits else (),
        (Related(first_line(project, reply.span), "the JSON is printed here"), *script.related),
        severity,
    )
