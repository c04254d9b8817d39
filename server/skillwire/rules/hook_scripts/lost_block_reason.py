r"""A hook blocks, and its reason does not reach Claude.

With exit 2 the reason is taken from stderr, and with a JSON deny from `permissionDecisionReason`. Text on stdout is
dropped and `systemMessage` goes only to the user, so the model is stopped without learning why, and tends to try again.
Where the reason is for the user, as on UserPromptSubmit, it is the user who is not told. Text that is also printed
where the hook passes is not taken for the reason if the same exit can give one, and nor is computed text. A reply whose
reason is empty only on some ways through the script is a note, as is one with `additionalContext`. In a script of more
than 200 lines, so is any block that has a `reason` key or can print on stderr.

Sending the text to stderr is a safe fix, unless it is also printed where the hook does not block.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed")
        sys.exit(2)

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(2)
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import is_opaque, outcome, run_outcome
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.hook_scripts._hooks import Script, first_line, is_short, script_of
from skillwire.rules.hook_scripts._replies import is_blank, leaves, replies
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Output, Run
from skillwire.text.spans import Span


@rule("lost-block-reason", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, found = script_of(project, hook), dict[Span, Finding]()
    if script.facts.get("reason_to") == "nobody" or script.facts.get("prints_path"):
        return
    for run in script.summary.runs:
        result = run_outcome(project, hook, run)
        if result and result.outcome in ("block", "feedback") and not result.reason:
            for finding in _findings(project, script, run):
                found.setdefault(finding.span, finding)
    yield from found.values()


def _can_give_reason(script: Script, run: Run) -> bool:
    """Whether another way to the same exit prints words of its own on stderr."""
    return any(each.stream == "stderr" for other in script.ending_like(run) for each in script.last_words(other))


def _has_reason_elsewhere(project: Project, script: Script, output: Output) -> bool:
    """Whether the same object, printed by the same statement, can also block with a reason."""
    variants = (each for each in script.summary.outputs if each.span == output.span)
    results = (outcome(project, script.hook, 0, [each]) for each in variants if each.datum.span == output.datum.span)
    return any(result.outcome in ("block", "feedback") and result.reason for result in results)


def _findings(project: Project, script: Script, run: Run) -> Iterator[Finding]:
    printed = [output for output in run.on("stdout") if not output.incidental or run.after_error]
    is_merged = str(script.hook.handler.text("command")).endswith("2>&1")
    is_for_user = script.facts.get("reason_to") == "user"
    reader = "The user" if is_for_user else "Claude"
    if objects := [output for output in printed if output.form in ("json", "repr")]:
        is_reported = any(
            reply.output == objects[0] and any(fault.kind != "unknown-key" or fault.right_key for fault in reply.faults)
            for reply in replies(project, script.hook)
        )
        decision = next((field for field in leaves(objects[0].datum) if field.name.endswith("ecision")), None)
        if decision and decision.value.value in ("allow", "approve", "ask"):
            return  # no block was meant, and the exit that makes one has its own finding
        if decision and not is_reported and not is_opaque(objects[0]) and len(printed) == 1:
            key = "reason" if decision.name == "decision" else "permissionDecisionReason"
            has_remark = objects[0].datum.field("systemMessage")
            if has_remark and is_for_user:
                return
            why = "`systemMessage` goes only to the user" if has_remark else "it gives none"
            message = f"{reader} gets no reason for this block, since {why}; add `{key}`"
            if is_partial := _has_reason_elsewhere(project, script, objects[0]):
                message = f"{reader} gets no reason for this block where `{key}` is empty; give it a default"
            place = decision.span or objects[0].span
            fields = {field.name: field for field in leaves(objects[0].datum)}
            has_key, context = key in fields, fields.get("additionalContext")
            has_context = context is not None and not (is_blank(context) or is_for_user)
            is_unsure = is_partial or has_context or (has_key and not is_short(project, script))
            yield Finding(place, message, related=script.related, severity="info" if is_unsure else None)
    elif any(output.form != "foreign" for output in printed) and script.summary.complete and not is_merged:
        if script.hook.rewakes:
            return  # it passes stdout on, if stderr is empty
        own = [output for output in printed if all(each.exit.code == 2 for each in script.runs_with(output))]
        if all(each.form != "text" for each in own) and _can_give_reason(script, run):
            return
        make, own = (Fix.safe, own) if own else (Fix.unsafe, printed[-1:])
        edits = [edit for output in own for edit in output.statement.to_stderr]
        is_unsure = not is_short(project, script) and any(other.on("stderr") for other in script.ending_like(run))
        yield Finding(
            first_line(project, own[0].span),
            "With exit 2 the user is shown only stderr, and Claude nothing; print this to stderr"
            if is_for_user
            else "With exit 2 Claude is shown only stderr, so it gets no reason; print this to stderr",
            (make("Print it to stderr", *dict.fromkeys(edits)),) if edits else (),
            (Related(run.exit.span, "the exit"), *script.related),
            "info" if is_unsure else None,
        )
