r"""A hook prints `hookSpecificOutput` without `hookEventName`.

Claude Code discards the whole object, so a deny lets the call through and added context never reaches the model. It
is only a warning where the script still blocks by exiting 2, and a note on stderr, where no JSON is read anyway.

The fix inserts the event that the script is registered for, or corrects a misspelt key. It is safe when there is one
such event. There is none where the event reads nothing in the object.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "The release is frozen",
    }}))
"""

from collections.abc import Iterator
from re import Match

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hook_scripts._edits import adding_event_name
from skillwire.rules.hook_scripts._hooks import Script, mentions, script_of, sharing, written
from skillwire.rules.hook_scripts._replies import replies, unread_payload
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Datum, Field
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest, squash

_KEY = rx(r"""(?i)(?<![\w.])(\w{0,6}(?:ev\w{0,4}na|ook\w{0,2}ev)\w{0,8})\\*["']?\s*[:=](?!=)""")
_RIGHT_KEY = rx(EVENT_NAME)
_REACH = 240


def _is_meant(name: str) -> bool:
    return name != EVENT_NAME and (
        squash(name) in ("eventname", "hookevent", "event", "hookname") or bool(nearest(name, [EVENT_NAME]))
    )


@rule("missing-hook-event-name", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, found = script_of(project, hook), dict[Span, Finding]()
    for specific, place, severity, unread in _nameless(project, script):
        finding = _finding(project, script, specific, place, unread)
        found.setdefault(finding.span, finding._replace(severity=severity))
    for path in script.summary.files:
        source = project.peek(path)
        for span in _misspelt_keys(source) if source else ():
            found.setdefault(span, _misspelt(project, script, span)._replace(severity="warning"))
    yield from found.values()


def _nameless(project: Project, script: Script) -> Iterator[tuple[Field, Span, Severity, str | None]]:
    for reply in replies(project, script.hook):
        if reply.of_kind("missing-event-name") and (specific := reply.field((SPECIFIC,))):
            is_empty = not specific.value.fields and len(reply.output.datum.fields) == 1
            severity = "warning" if is_empty else reply.severity
            yield specific, reply.place((SPECIFIC,)), severity, unread_payload(script, reply)
    for output in script.summary.outputs:
        specific = output.datum.field(SPECIFIC)
        if output.stream == "stderr" and specific and _lacks_name(specific.value):
            yield specific, specific.span or output.span, "info", None
    for datum in () if script.summary.complete else script.summary.objects:
        if (
            (specific := datum.field(SPECIFIC))
            and specific.span
            and specific.value.fields
            and _lacks_name(specific.value)
            and not mentions(project, script, _RIGHT_KEY)
        ):
            yield specific, specific.span, "warning", None


def _lacks_name(datum: Datum) -> bool:
    return datum.kind == "object" and not datum.open and not datum.field(EVENT_NAME)


def _finding(project: Project, script: Script, specific: Field, place: Span, unread: str | None) -> Finding:
    for field in specific.value.fields:
        if field.span and _is_meant(field.name):
            return _misspelt(project, script, field.span)
    users = [
        each
        for each in sharing(project, script.hook, place.path)
        if each.hook == script.hook or _builds(each, specific)
    ]
    events = sorted({each.hook.event for each in users})
    if unread and len(events) == 1:
        return Finding(place, f"`{SPECIFIC}` has no `{EVENT_NAME}`, and {unread}", related=script.related)
    edits = {event: adding_event_name(project, specific, event) for event in events}
    make = Fix.safe if len(events) == 1 else Fix.choice
    fixes = tuple(make(f'Add `{EVENT_NAME}: "{event}"`', *edits[event]) for event in events if edits[event])
    if len(events) == 1:
        remedy = f'add `"{EVENT_NAME}": "{events[0]}"`{_what_else(project, script, specific.value)}'
    else:
        remedy = "add it with the input's `hook_event_name`"
    message = f"`{SPECIFIC}` has no `{EVENT_NAME}`, so Claude Code discards the whole output; {remedy}"
    return Finding(place, message, fixes, tuple(related for each in users for related in each.related))


def _what_else(project: Project, script: Script, specific: Datum) -> str:
    """Further advice, where the name alone would leave the object unread."""
    names, read = {field.name for field in specific.fields}, script.facts["output"]
    if "message" in names and "additionalContext" in read and "additionalContext" not in names:
        right = "a top-level `systemMessage`" if can_loop(project, script.hook) else "`additionalContext`"
        return f", and write {right} for `message`"
    if names and names.isdisjoint(read) and not specific.open:
        return f", and use fields that {script.hook.event} reads"
    return ""


def _builds(script: Script, specific: Field) -> bool:
    data = (*script.summary.objects, *(output.datum for output in script.summary.outputs))
    return any((field := datum.field(SPECIFIC)) and field.span == specific.span for datum in data)


def _misspelt(project: Project, script: Script, span: Span) -> Finding:
    message = f"`{written(project, span)}` is not `{EVENT_NAME}`, so Claude Code discards the whole output; rename it"
    return Finding(span, message, (Fix.safe(f"Change to `{EVENT_NAME}`", Edit(span, EVENT_NAME)),), script.related)


def _is_variable(text: str, key: Match[str]) -> bool:
    """Whether the name is assigned to, and is not a keyword argument."""
    return key[0].endswith("=") and not text[max(key.start() - 80, 0) : key.start()].rstrip().endswith(("(", ","))


@per_file
def _misspelt_keys(source: Source) -> tuple[Span, ...]:
    """Found in the text, which covers code that could not be followed."""
    text, found, at = source.text, [], 0
    while (at := text.find(SPECIFIC, at) + 1) > 0:
        keys = list(_KEY.finditer(text, max(at - _REACH, 0), at + _REACH))
        if all(key[1] != EVENT_NAME for key in keys):
            is_input = (key[1] == "hook_event_name" and not 0 < key.start() - at < 60 for key in keys)
            found += [
                source.span(*key.span(1))
                for key, skip in zip(keys, is_input, strict=True)
                if not (skip or _is_variable(text, key)) and nearest(key[1], [EVENT_NAME])
            ]
    return tuple(found)
