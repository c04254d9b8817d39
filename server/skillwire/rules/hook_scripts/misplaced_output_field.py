r"""A field of a hook's output stands at a level where Claude Code does not read it.

`permissionDecision` and `additionalContext` belong inside `hookSpecificOutput`; `decision` and `systemMessage` belong
at the top. Anywhere else they are ignored, and nobody is told. A copy for another host beside the right one is fine.
An ignored `allow` in a guard that also refuses is a note, and so is a decision that exit 2 or a working `decision`
repeats, and a `reason` with no decision. It is an error only where a block, context or changed input is lost.

The fix is unsafe, since the hook begins to take effect.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "The release is frozen"}))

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

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC, Fault, Key
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import nesting, renaming, replacing, unnesting
from skillwire.rules.hook_scripts._hooks import Script, script_of
from skillwire.rules.hook_scripts._replies import Reply, consents, leaves, refuses, replies
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_DECIDES = rx(r"(?i)decision|block|deny|denied|allow|approve|continue|action")
_OLDER_WORDS = {"allow": "approve", "deny": "block"}
_NEWER_WORDS: dict[object, str] = {older: newer for newer, older in _OLDER_WORDS.items()}


@rule("misplaced-output-field", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for reply in replies(project, hook):
        faults = [
            fault for fault in reply.of_kind("wrong-level") if fault.right_key and not reply.field(fault.right_key)
        ]
        if not faults or (faults[-1].key == (EVENT_NAME,) and len(faults) == 1):
            continue
        fault = min(faults, key=lambda each: (not each.key[-1].endswith("ecision"), each.key[-1] == EVENT_NAME))
        name, right = fault.key[-1], fault.right_key or ()
        others = (reply._replace(output=each) for each in script.summary.outputs if each.stream == "stdout")
        has_twin = [other for other in others if other.field(right)]
        if has_twin and (reply.output.incidental or has_twin[0].output.incidental):
            continue
        remedy = f"write `{right[-1]}`" if len(right) == len(fault.key) else "move it there"
        if right[-1] == "permissionDecision" != name and (word := _NEWER_WORDS.get(_value_of(reply, fault.key))):
            remedy = f'write `"permissionDecision": "{word}"`, with the reason in `permissionDecisionReason`'
        elif right == ("systemMessage",) and hook.is_read_loosely:
            remedy += " for the model, as an async hook shows the user nothing"
        elif right == ("systemMessage",) and "additionalContext" in script.facts["output"]:
            remedy += " for the user, or call it `additionalContext` for the model"
        is_minor = has_twin or name == "continue"
        is_default = consents(reply.output.datum) and (script.summary.decision.denials or _also_refuses(script, reply))
        severity = "warning" if is_minor else reply.severity_of(script, faults)
        is_spare = _is_repeated(script, reply, faults) or _blocks_anyway(script, reply, faults)
        is_label = all(each.key[-1] == "reason" for each in faults) and not _may_decide(script, reply)
        edits = _moving(project, hook, reply, faults)
        if right == (name,) and _is_unread_at_top(script, name):
            remedy, edits = f"{hook.event} does not act on it there either, so remove it or use another event", ()
        yield Finding(
            reply.place(fault.key),
            f"{fault.why}, so it is ignored here; {remedy}",
            (Fix.unsafe(f"Put `{name}` where it is read", *edits),) if edits else (),
            script.related,
            "info" if is_default or is_spare or is_label else severity,
        )


def _may_decide(script: Script, reply: Reply) -> bool:
    is_meant_to = any(_DECIDES.search(field.name) for field in leaves(reply.output.datum))
    return is_meant_to or any(run.exit.code for run in script.runs_with(reply.output))


def _value_of(reply: Reply, key: Key) -> object:
    field = reply.field(key)
    return field.value.value if field else None


def _blocks_anyway(script: Script, reply: Reply, faults: list[Fault]) -> bool:
    """Whether only a refusal is ignored, and exit 2 with a reason always follows it."""
    fields = (reply.field(fault.key) for fault in faults)
    is_followed = all(run.exit.code == 2 and run.on("stderr") for run in script.runs_with(reply.output))
    return is_followed and script.facts["exit_2"] == "block" and all(field and refuses(field) for field in fields)


def _also_refuses(script: Script, reply: Reply) -> bool:
    """Whether another of its replies is meant to refuse, even if it fails to."""
    others = (output for output in script.summary.outputs if output != reply.output)
    return any(refuses(field) for output in others for field in leaves(output.datum))


def _is_unread_at_top(script: Script, name: str) -> bool:
    return name in script.facts.get("ignores", ()) or (name == "decision" and not script.facts["decision"])


def _is_repeated(script: Script, reply: Reply, faults: list[Fault]) -> bool:
    """Whether the top-level `decision` and `reason` already say all that is ignored."""
    datum = reply.output.datum
    older = _OLDER_WORDS.get(datum.constant("permissionDecision"))
    if not (older and script.facts["decision"] and datum.constant("decision") == older):
        return False
    covered = {"permissionDecision", EVENT_NAME}
    if older == "approve" or datum.field("reason"):
        covered.add("permissionDecisionReason")
    return all(fault.key[-1] in covered for fault in faults)


def _moving(project: Project, hook: Hook, reply: Reply, faults: list[Fault]) -> tuple[Edit, ...]:
    datum, specific = reply.output.datum, reply.field((SPECIFIC,))
    moves = [(field, fault.key, fault.right_key or ()) for fault in faults if (field := reply.field(fault.key))]
    if all(len(key) < len(right) for _, key, right in moves):
        return nesting(project, datum, [field for field, _, _ in moves], hook.event)
    if all(len(key) == len(right) for _, key, right in moves):
        edits = [edit for field, _, right in moves for edit in renaming(project, field, right[-1])]
        for field, _, _ in moves:
            if field.name == "decision" and (word := _NEWER_WORDS.get(field.value.value)):
                edits += replacing(project, field.value.span, field.value.value, word)
        return tuple(edits)
    is_all = specific and len(moves) == len([field for field in specific.value.fields if field.name != EVENT_NAME])
    return unnesting(project, datum) if is_all and all(len(right) == 1 for _, _, right in moves) else ()
