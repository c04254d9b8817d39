r"""A field of a hook's output has a value that Claude Code does not accept.

One such value, be it `null`, `"Deny"` or a `decision` of `"deny"`, makes Claude Code discard the whole object, with
any valid decision beside it. A value that is only sometimes `null` is a note if it comes from another file, or the
script has more than 200 lines. A word that only declines to decide, such as `ask` on PermissionRequest, is a warning,
since the usual course follows anyway. A value in a reply that only the tool names of another host lead to is a note.
So is a consent that is given only after a failure or for want of input, or deep in a long script's library.
A changed input or output of the wrong type is a note if the same statement may also print one of an unknown type.

The fix writes the word that means the same, or removes a `null`. It is safe where only letter case or a `null`
changes. Before a tool call `approve` also skips the permission prompt, so a hook that only has no objection should
leave `decision` out, which is then the fix.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "block",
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

from skillwire.project.database import Project
from skillwire.project.hook_output import Fault
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import emptying, removing, replacing
from skillwire.rules.hook_scripts._hooks import Script, is_short, lies_deep, script_of
from skillwire.rules.hook_scripts._replies import Reply, abstains, consents, replies
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Output


@rule("invalid-output-value", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    for reply in replies(project, hook):
        variants = [each for each in script.summary.outputs if each.statement == reply.output.statement]
        for fault in reply.of_kind("wrong-value", "null", "wrong-type", "missing-field"):
            is_null = fault.kind == "null"
            remedy = f"; write `{fault.right_value}`" if fault.right_value else ""
            if fault.kind == "wrong-type" and fault.key == ("decision",) and "decision" in script.facts["output"]:
                remedy = "; an object belongs inside `hookSpecificOutput`"
            if _would_skip_prompt(script, fault):
                remedy = "; leave it out to raise no objection, or write `approve` to skip the permission prompt"
            elif fault.right_value == "approve" and reply.field(("reason",)):
                remedy = "; write `approve`, and put the reason in `systemMessage` if the user is to see it"
            if fault.kind == "wrong-value" and abstains(hook.event, reply.output.datum):
                remedy = " and reports a failed hook; print no decision to leave it to the usual course"
            severity = reply.severity
            if is_null and len(variants) > 1:  # a library's null may be one that its caller has ruled out
                is_local = reply.place(fault.key, value=True).path == reply.place(fault.key).path
                severity = "warning" if is_local and is_short(project, script) else "info"
            if fault.kind == "wrong-type" and _may_have_any_type(reply, variants, fault):
                severity = "info"
            if fault.right_value in ("allow", "approve") and _is_rare(project, script, reply):
                severity = "info"  # the action goes ahead, as was meant
            yield Finding(
                reply.place(fault.key, value=not is_null),
                f"{' '.join(fault.why.split())}, so Claude Code discards the whole output{remedy}",
                _fixes(project, script, reply, fault),
                script.related,
                "info" if reply.for_other_tools else severity,
            )


def _may_have_any_type(reply: Reply, variants: list[Output], fault: Fault) -> bool:
    """Whether a changed input may also be of an unknown type, as from a helper that keeps its argument's."""
    own = reply.field(fault.key)
    others = (reply._replace(output=each).field(fault.key) for each in variants)
    is_computed = fault.key[-1].startswith("updated") and own is not None and own.value.span is None
    return is_computed and any(each and each.value.kind == "unknown" for each in others)


def _is_rare(project: Project, script: Script, reply: Reply) -> bool:
    """Whether it is printed only after a failure or for want of input, or by a library whose caller may keep it."""
    runs = script.runs_with(reply.output)
    is_marginal = all(run.lacks_input for run in runs) or lies_deep(project, script, reply.statement)
    return all(run.after_error for run in runs) or (is_marginal and consents(reply.output.datum))


def _would_skip_prompt(script: Script, fault: Fault) -> bool:
    return bool(fault.right_value == "approve" and script.facts.get("guards") and script.facts["decision"])


def _fixes(project: Project, script: Script, reply: Reply, fault: Fault) -> tuple[Fix, ...]:
    field, outer = reply.field(fault.key), reply.field(fault.key[:-1])
    if field is None:
        return ()
    if fault.kind == "null":
        key, value = field.span, field.value.span
        is_literal = key and value and key.path == value.path and 0 < value.start - key.end < 8
        edits = removing(project, outer.value if outer else reply.output.datum, field) if is_literal else ()
        return (Fix.safe(f"Remove `{field.name}`", *edits),) if edits else ()
    edits = replacing(project, field.value.span, field.value.value, fault.right_value)
    is_same_word = str(field.value.value).lower() == fault.right_value
    make, removal = Fix.safe if is_same_word else Fix.unsafe, tuple[Fix, ...]()
    if _would_skip_prompt(script, fault) and not is_same_word:
        cut = removing(project, reply.output.datum, field) or emptying(project, reply.output.datum)
        make = Fix.choice
        if cut and not reply.field(("reason",)):  # which would be left with no decision beside it
            removal = (Fix.unsafe(f"Remove `{field.name}`", *cut),)
    return (*removal, make(f"Change to `{fault.right_value}`", *edits)) if edits else ()
