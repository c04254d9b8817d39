r"""A hook tries to block with an exit code other than 2.

Exit 1, `sys.exit("text")` and an uncaught exception count as a broken hook: the user sees a notice, and the action goes
ahead. Reporting a missing tool or unreadable input in this way is fine, and so is any code under `"onFailure": "block"`
or beside a valid JSON decision.

It is an error only where the script says that it refuses and has no block that works. It is a note where the exit may
be an honest failure: the hook complains of its input or its own files, gives up before its work starts, or fails at a
job such as formatting. In a script of more than 200 lines, an exception or a failure beside a working block is a note
too. So is an exit that says nothing of blocking, where a comment says that the script only warns or its header tells
exit 1 from exit 2. Without a word of blocking, a warning takes a short hook that gives up in its own words, or a test
of the event.

The fix is unsafe, since the hook begins to block.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "--force" in event["tool_input"]["command"]:
        print("Blocked: force pushes are not allowed", file=sys.stderr)
        sys.exit(1)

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
from skillwire.project.hook_commands import hook_sources
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import event_variables, run_outcome
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hook_scripts._arguments import missing_argument
from skillwire.rules.hook_scripts._edits import replacing
from skillwire.rules.hook_scripts._hooks import (
    BLOCKING,
    BROKEN_SETUP,
    Script,
    entry_sources,
    first_line,
    is_in_handler,
    is_short,
    lead_up,
    script_of,
    takes_effect,
)
from skillwire.rules.hook_scripts._replies import leaves
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.located import shown
from skillwire.scripts.summary import Run
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

_OWN_TROUBLE = rx(
    r"(?i)\b(?:input|stdin|payload|temp(?:orary)? (?:file|dir\w*)|lock ?file|log (?:file|dir\w*)"
    r"|no (?:\w+[ _])?(?:path|id|provided|given)|health ?check)\b"
)
_DEMAND = rx(
    r"(?i)\b(?:fix|resolve)\b[^\n]{0,60} before (?:you )?(?:stop|finish|commit|push|continu|proceed)"
    r"|\b(?:do not|don't) (?:stop|finish) until\b"
)
_NOTHING_FOUND = rx(r"(?i)\bno (?:[\w.*-]+ ){0,2}(?:changes|matches|results|detected|found)\b|\bnothing (?:to|found)\b")
_FAILED_ASSIGNMENT = rx(r"=\"?\$\(.*\)\"? *\|\| *exit")
_HEADER = rx(r'''(?s)(?:\s*+(?:(?:#|//)[^\n]*+|/\*.*?\*/|""".*?"""))++''')
_COMMENT = rx(r"(?m)(?:^|\s)(?:#|//) (.*)")
_MEANS_NO_BLOCK = rx(
    r"(?i)\bexit(?:s| code)?[ (]1\b[^\n.;,]{0,30}(?:warn|advisory|non-?blocking|not block)|\bwarn\w* \(exit 1\)"
    r"|\bnever (?:blocks|exits? 2)\b(?! (?:on|if|when|for|unless|because of)\b)"
    r"|\b(?:warn(?:ings?|s)?|advisory)[ -]only\b|\bonly warns\b"
)
_LOG_LINE = rx(r"\[[^\]\n]{0,60}\][\s:]*+…")
"""A program's own name before a computed message."""
_HANDS_OVER = rx(r'(?m)^[ \t]*+exec [^\n]{0,200}"\$@"')
_HEADER_REACH = 3000
_COMMENT_REACH = 10


@rule("exit-code-does-not-block", "error", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script, found = script_of(project, hook), dict[Span, Finding]()
    if script.facts["exit_2"] not in ("block", "model") or hook.background:
        return
    runs = script.summary.runs
    has_block = any(takes_effect(project, script, run) for run in runs)
    for run in runs:
        result = run_outcome(project, hook, _without_checks(run)) if run.exit.code not in (0, 2) else None
        if result and result.outcome == "none" and (severity := _severity(project, script, run, has_block)):
            is_unsure = (has_block or run.exit.kind == "raise") and not is_short(project, script)
            is_note = is_unsure or missing_argument(project, script) or _only_warns(project, script, run)
            finding = _finding(project, script, run, "info" if is_note else severity)
            found.setdefault(finding.span, finding)
    yield from found.values()


def _only_warns(project: Project, script: Script, run: Run) -> bool:
    """Whether the script's header, or a comment close above the exit, says that no block is meant."""
    if BLOCKING.search(" ".join(each.text for each in script.last_words(run))):
        return False
    sources = hook_sources(project, script.hook)
    headers = [found[0] for source in sources if (found := _HEADER.match(source.text[:_HEADER_REACH]))]
    remarks = _COMMENT.findall(lead_up(project, run.exit.span, _COMMENT_REACH))
    tells_apart = any("exit 1" in text and "exit 2" in text for text in map(str.lower, headers))
    return tells_apart or any(_MEANS_NO_BLOCK.search(text) for text in (*headers, *remarks))


def _without_checks(run: Run) -> Run:
    """A script that orders a repair in words of its own leaves no decision to the test or linter that it ran."""
    if not any(_DEMAND.search(each.text) for each in run.outputs):
        return run
    return run._replace(outputs=tuple(each for each in run.outputs if each.form != "foreign"))


def _severity(project: Project, script: Script, run: Run, has_block: bool) -> Severity | None:
    """None where the exit may well report a failure of the hook itself."""
    ending = run.exit
    own = script.last_words(run)
    source = project.peek(ending.span.path)
    words = [each.text for each in own] + [str(field.value.value) for each in own for field in leaves(each.datum)]
    if source and ending.kind != "end" and source.path != script.hook.source.path:
        words.append(source.text[ending.span.start : source.line_span(ending.span.end).end][:300])
    said = " ".join(words)
    if paths.suffix(ending.span.path):
        said = said.replace(paths.name(ending.span.path), "")  # a guard's name may hold "block"
    if ending.kind == "end" and not ending.literal:
        return None
    if any(takes_effect(project, script, other) for other in script.ending_like(run)):
        return None
    if BLOCKING.search(said) and not (has_block and BROKEN_SETUP.search(said)):
        is_sure = script.facts["blocks"] and not run.after_error and not BROKEN_SETUP.search(said)
        is_sure = is_sure and not script.summary.launched
        is_blind = event_variables(script.summary) and not script.summary.reads
        return "error" if is_sure and ending.kind != "raise" and not (has_block or is_blind) else "warning"
    if not has_block and _DEMAND.search(said) and not BROKEN_SETUP.search(said):
        return "warning"
    if (
        has_block
        or run.after_error
        or is_in_handler(project, ending.span)
        or ending.kind == "raise"
        or BROKEN_SETUP.search(said)
        or not script.summary.complete
    ):
        return None
    is_spoken = any(each.form != "foreign" and not each.incidental for each in own)
    line = source.text[source.line_span(ending.span.start).start : ending.span.end][-300:] if source else ""
    if not is_spoken and _FAILED_ASSIGNMENT.search(line):
        return None
    is_errand = script.summary.acts and (not script.facts["blocks"] or script.facts.get("reason_to"))
    is_aside = all(each.stream == "stdout" for each in own) or _fails_later(script, run)
    is_query = not script.summary.reads and not run.judges_input and is_aside
    if is_spoken and is_query and _NOTHING_FOUND.search(said):
        return "info"
    if is_spoken and (is_errand or run.lacks_input or _is_preliminary(script, run) or _OWN_TROUBLE.search(said)):
        return "info"
    if run.judges_input and script.facts["blocks"] and any(read.tested for read in script.summary.reads):
        return "warning" if is_spoken or is_short(project, script) else "info"
    if not is_spoken:
        return None
    return "warning" if _is_own_exit(project, script, run) else "info"


def _is_own_exit(project: Project, script: Script, run: Run) -> bool:
    """Whether a short hook gives up in words of its own. Helpers and launchers exit 1 for their own reasons."""
    said = shown(" ".join(each.text for each in script.last_words(run))).strip()
    is_own = any(each.path == run.exit.span.path or said in each.text for each in entry_sources(project, script))
    source = project.peek(run.exit.span.path)
    is_launcher = source is not None and _HANDS_OVER.search(source.text, run.exit.span.end) is not None
    return is_own and is_short(project, script) and not (is_launcher or _LOG_LINE.fullmatch(said))


def _fails_later(script: Script, run: Run) -> bool:
    at = run.exit.span
    return any(each.code and each.span.path == at.path and each.span.start > at.start for each in script.summary.exits)


def _is_preliminary(script: Script, run: Run) -> bool:
    """Whether a script gives up before it has looked at the event, or before it has started any of its programs."""
    reads, at = script.summary.reads, run.exit.span
    is_first = all(each.span.path == at.path and each.span.start > at.start for each in reads)
    programs = {each for each in script.summary.outputs if each.form == "foreign"}
    is_unstarted = programs and all(programs.isdisjoint(other.outputs) for other in script.ending_like(run))
    return bool((reads and is_first) or is_unstarted) and not run.judges_input


def _finding(project: Project, script: Script, run: Run, severity: Severity) -> Finding:
    ending = run.exit
    what = {"message": "Exiting with a message is exit 1, which", "raise": "An uncaught exception is exit 1, which"}
    edits = ending.to_block or replacing(project, ending.literal, str(ending.code), "2")
    is_inside = ending.literal and ending.span.path == ending.literal.path and ending.span.covers(ending.literal.start)
    return Finding(
        first_line(project, ending.literal if ending.literal and not is_inside else ending.span),
        f"{what.get(ending.kind, f'Exit {ending.code}')} does not block, so {script.goes_ahead}; "
        "exit 2 with the reason on stderr",
        (Fix.unsafe("Exit 2", *edits),) if edits else (),
        script.related,
        severity,
    )
