r"""A hook prints a message that neither the user nor the model sees.

With exit 0, stderr goes only to the debug log, and so does plain text on stdout on most events. SessionStart and
UserPromptSubmit give that text to the model, unless the hook is `async`. The model reads
`hookSpecificOutput.additionalContext`, and the user reads `systemMessage`.

In a script of up to 200 lines, it is a warning where the message is all that the hook does, or where it cautions and
nothing else is ever shown. Otherwise it may be a log line, and is a note. So is an all-clear, a complaint about the
hook's own set-up, a progress line from an `async` hook on those two events, and text that the same script does deliver
on another event.

The fix is unsafe, since the message begins to be shown.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    print("Run the tests before you commit")

Accepted:
    === hooks/hooks.json
    {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PostToolUse",
        "additionalContext": "Run the tests before you commit",
    }}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop, is_opaque
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hook_scripts._edits import combined
from skillwire.rules.hook_scripts._hooks import (
    BROKEN_SETUP,
    CAUTION,
    Script,
    excerpt,
    first_line,
    is_short,
    script_of,
    sharing,
    takes_effect,
    written,
)
from skillwire.rules.hook_scripts._replies import how_to_show, leaves
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.located import HOLE
from skillwire.scripts.summary import Field, Output, Run
from skillwire.text.patterns import rx

_LOG = rx(r"(?i)debug|trace|called|invoked|\blog|skip|not ?(?:found|installed|available)")
_RECORD = rx(r"\b\w++=\S*+ \w++=")
_FAILURE = rx(r"(?i)error|fail")
_NAMES = rx(r"^\s*+\[[^\]\s]*?[-_:][^\]\s]*+\]|\b[a-z]++(?:[A-Z]|[_./][a-z])[\w./]*+")
_ALL_CLEAR = rx(r"(?i)[✅✓✔]|\b(?:passed|ok|valid|no (?:issues|problems|errors))\b")
_PROGRESS = rx(r"(?i)^\W*+(?:[\w-]++[\]:] )?(?:\w+ing|\w+ed|done|\w+ complete)(?:\W*+$| [^\n]{0,60}(?:\.\.\.|…)$)")
_ALARM = rx(r"(?i)\W*+(?:warning|error|important)\b(?!\W+could not)")
_REST_OF_A_LIST = rx(r"(?i)^\W*+(?:and )?[^a-z]*+(?:more|others?)\b")
_TERMINAL_SEQUENCE = rx(r"(?:\x1b|\\?(?:0?33|x1[bB]|e|u001[bB]))\]\d++;|(?:\x07|\\(?:a|007|x07))\s*+$")
_MAX_NOTES = 3


@rule("unseen-message", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    if script.facts.get("prints_path") or script.summary.swallowed:
        return
    yield from _reasons_without_decision(project, script)
    seen = {output for run in script.summary.runs for output in run.outputs if _may_be_seen(script, run, output)}
    lost = [each for each in script.summary.outputs if each not in seen and each.form == "text" and not each.incidental]
    lost = [each for each in lost if any(map(str.isalpha, each.text)) and (_cautions(each) or not _is_log(each))]
    cautions = [each for each in lost if _cautions(each)]
    is_mute = script.summary.complete and all(each.form == "foreign" or each.incidental for each in seen)
    is_all_it_does = not seen and not script.summary.acts
    can_show = "systemMessage" not in script.facts.get("ignores", ())
    advice = [each for each in cautions if not _is_log(each) and not _is_own_trouble(script, each)]
    news = [each for each in lost if not _is_own_trouble(script, each) and not _is_all_clear(script, each)]
    news.sort(key=lambda each: bool(_ALL_CLEAR.search(each.text)))
    missed = [each for each in advice or (news if is_all_it_does else []) if not _is_progress(script, each)]
    is_clear = is_mute and can_show and is_short(project, script)
    if missed and is_clear and not _is_kept(project, missed[0]):
        yield _finding(project, script, missed[0], "warning")
    else:
        firsts = {
            script.runs_with(each)[0]: each
            for each in reversed(cautions or [each for each in lost if each.stream == "stdout" or is_mute][:1])
        }
        yield from (_finding(project, script, each, "info") for each in list(firsts.values())[-_MAX_NOTES:])


def _cautions(output: Output) -> bool:
    """The hook's name in a leading `[…]` does not count, nor that of a function, a variable or a file."""
    return bool(CAUTION.search(_NAMES.sub("", output.text)))


def _is_own_trouble(script: Script, output: Output) -> bool:
    """Whether it tells stderr of something amiss in the hook's set-up, whatever the event holds."""
    is_trouble = output.stream == "stderr" and BROKEN_SETUP.search(output.text.lower().replace("warn", ""))
    return bool(is_trouble) and not any(run.judges_input for run in script.runs_with(output))


def _is_progress(script: Script, output: Output) -> bool:
    """Whether it is one line from a job that does other work as a session or a turn begins."""
    is_job = script.hook.is_read_loosely and script.facts.get("plain_text")
    does_work = _PROGRESS.search(output.text) or (script.summary.acts and not _ALARM.match(output.text))
    return bool(is_job and does_work and "\n" not in output.text.strip())


def _is_all_clear(script: Script, output: Output) -> bool:
    """Whether it reports success, in a script whose failure is shown."""
    return bool(_ALL_CLEAR.search(output.text)) and any(
        run.exit.code and not run.after_error and run.on("stderr") and output not in run.outputs
        for run in script.summary.runs
    )


def _is_kept(project: Project, output: Output) -> bool:
    """Whether it is copied to a file as well."""
    return written(project, output.span).startswith("tee ")


def _is_log(output: Output) -> bool:
    is_tagged = output.stream == "stderr" and output.text.startswith("[") and not _cautions(output)
    is_record = output.stream == "stderr" and _RECORD.search(output.text)
    return bool(
        is_tagged
        or is_record
        or _LOG.search(output.text)
        or (output.stream == "stderr" and _FAILURE.search(output.text))
    )


def _reasons_without_decision(project: Project, script: Script) -> Iterator[Finding]:
    for output in script.summary.outputs:
        fields = list(leaves(output.datum)) if output.stream == "stdout" and output.form == "json" else []
        reason = next((each for each in fields if each.name in ("reason", "permissionDecisionReason")), None)
        is_alone = all(each is reason or _is_idle(each) for each in fields) and not is_opaque(output)
        if reason and is_alone and all(run.exit.code == 0 for run in script.runs_with(output)):
            can_decide = script.facts["decision"] or "decision" in script.facts["output"]
            remedy = "add one, or " * bool(can_decide) + how_to_show(project, script)
            message = f"Nobody sees a `{reason.name}` that has no decision beside it; {remedy}"
            is_consent = any(each.name == "continue" for each in fields) and not _means_to_go_on(project, script)
            yield Finding(
                reason.span or output.span, message, related=script.related, severity="info" if is_consent else None
            )


def _means_to_go_on(project: Project, script: Script) -> bool:
    """Whether `continue` is a stop hook's only way to keep the model at work, and it has no other job."""
    summary = script.summary
    if not can_loop(project, script.hook) or any(takes_effect(project, script, run) for run in summary.runs):
        return False
    return summary.complete and (not summary.acts or any(read.path == ("stop_hook_active",) for read in summary.reads))


def _is_idle(field: Field) -> bool:
    return field.name == EVENT_NAME or (field.name == "continue" and field.value.value is True)


def _takes_plain_text(script: Script) -> bool:
    return bool(script.facts.get("plain_text")) and not script.hook.is_read_loosely


def _may_be_seen(script: Script, run: Run, output: Output) -> bool:
    """Also true where another rule reports the loss."""
    if run.exit.code != 0 and (run.exit.kind != "end" or run.exit.code != 1):
        return True
    if output.stream == "stderr":
        return output.form in ("json", "foreign") or any(
            each.form == "json" and each.datum.fields for each in run.on("stdout")
        )
    return (
        bool(_takes_plain_text(script) or script.facts.get("shows_stdout"))
        or any(each.form in ("json", "repr", "unknown") for each in run.on("stdout"))
        or output.form == "foreign"
    )


def _is_seen_elsewhere(project: Project, script: Script, output: Output) -> bool:
    return any(
        each.span == output.span and run.exit.code == 0 and _may_be_seen(other, run, each)
        for other in sharing(project, script.hook, output.span.path)
        if other.hook.event != script.hook.event
        for run in other.summary.runs
        for each in run.outputs
    )


def _opening(script: Script, output: Output) -> Output:
    """For a closing "… and 3 more", the line that its message begins with. Any other line stands for itself."""
    if not _REST_OF_A_LIST.match(output.text):
        return output
    printed = (each for run in script.runs_with(output) for each in run.on(output.stream))
    return next((each for each in printed if each.form == "text" and not (each.incidental or _is_log(each))), output)


def _finding(project: Project, script: Script, output: Output, severity: Severity) -> Finding:
    for_model = "additionalContext" in script.facts["output"] and not can_loop(project, script.hook)
    is_sequence = _TERMINAL_SEQUENCE.match(output.text)
    cause = f"with exit 0, {output.stream} goes only to the debug log"
    if is_sequence:
        remedy = "print JSON with `terminalSequence` to reach the terminal"
    elif _takes_plain_text(script):
        remedy = "print it to stdout for the model, or as `systemMessage` for the user"
    elif script.facts.get("plain_text") and output.stream == "stdout":
        cause = "plain text from an `async` hook is lost"
        remedy = f"turn `async` off, or print JSON with `{SPECIFIC}.additionalContext` for the model"
    else:
        remedy = how_to_show(project, script)
    where = ""
    if _is_seen_elsewhere(project, script, output):
        where, severity = f" on {script.hook.event}", "info"
    opening = _opening(script, output)
    variants = (each.text for each in script.summary.outputs if each.span == opening.span and each.form == "text")
    text = max((opening.text, *variants), key=lambda each: each.count(HOLE))  # a default may not be what it prints
    return Finding(
        first_line(project, opening.span),
        f"Nobody sees `{excerpt(text)}`{where}: {cause}; {remedy}",
        _fixes(script, output, for_model) if severity == "warning" and not is_sequence else (),
        script.related,
        severity,
    )


def _fixes(script: Script, output: Output, for_model: bool) -> tuple[Fix, ...]:
    statement, is_inline = output.statement, output.span.path == script.hook.source.path
    if any(each.form == "json" for run in script.runs_with(output) for each in run.on("stdout")):
        return ()
    if script.hook.is_read_loosely and not for_model:
        return ()
    if _takes_plain_text(script):
        return (Fix.unsafe("Print it to stdout", *statement.to_stdout),) if statement.to_stdout else ()
    if not statement.to_json or is_inline or any(len(run.outputs) > 1 for run in script.runs_with(output)):
        return ()
    opening, closing, *imports = statement.to_json
    key = (
        f'"{SPECIFIC}": {{"{EVENT_NAME}": "{script.hook.event}", "additionalContext"'
        if for_model
        else '"systemMessage"'
    )
    edits = (
        opening._replace(text=f"{opening.text}{{{key}: "),
        closing._replace(text="}" * (1 + for_model) + closing.text),
    )
    return (
        Fix.unsafe(
            f"Show it to the {'model' if for_model else 'user'}", *combined(*imports, *edits, *statement.to_stdout)
        ),
    )
