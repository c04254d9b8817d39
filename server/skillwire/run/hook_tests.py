"""Runs a plugin's hooks on sample events, on malformed input and on the author's cases."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence

from skillwire.benchmark.hook_tests import CaseKind, CaseResult, HookRun, PluginResults
from skillwire.project.database import Project
from skillwire.project.hook_commands import hook_runs
from skillwire.project.hook_matchers import is_tool_event
from skillwire.project.hook_shapes import read_table
from skillwire.project.hook_tables import hook_tables
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.project.variables import PLUGIN_ROOT
from skillwire.project.verdicts import TOO_LATE, Verdict, async_verdict, verdict
from skillwire.rules.hooks import dead_hook_condition, dead_matcher
from skillwire.run.hook_cases import Case
from skillwire.run.hook_events import MALFORMED, event_for, fires, samples
from skillwire.run.hook_scratch import Scratch, scratch_for, stage, temporary_folder
from skillwire.run.process import Finished, run_limited
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

MAX_OUTPUT_BYTES = 1024 * 1024

_PLACEHOLDER = rx(r"\$\{(CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR))\}|\$\{user_config\.(\w+)\}")
_NO_SCRIPT = rx(r"(?:can't open file|cannot open) [^\n]*No such file")
_NOT_STARTED = rx(r"not found|No such file|Permission denied|can't open file|cannot open|Cannot find module")
_MEANT_TO_ACT = rx(r'"(?:deny|block|ask|additionalContext)"')
_OBSTACLES = {
    "missing": "does not exist",
    "relative": "is a relative path, and hooks run in the user's project",
    "unexpanded": "holds a variable that is not expanded",
    "unset": "holds a variable that is not set here",
    "quoted": "has quotes that no shell removes",
    "not-executable": "is not executable",
    "crlf": "has CRLF line ends",
    "no-shebang": "has no `#!` line",
}
_NOT_LOADED = "Claude Code does not load this; `skillwire audit` says why"
_STRENGTH = ("none", "allow", "ask", "defer", "feedback", "block")


def run_hook_tests(project: Project, plugin: Plugin, cases: Sequence[Case], seconds: float) -> PluginResults:
    """Starts the plugin's programs. `seconds` limits each run, unless the hook's own timeout is shorter."""
    results = [
        CaseResult(paths.relative(table.source.path, plugin.root), "sample", "", "fail", _NOT_LOADED)
        for table in hook_tables(project, plugin)
        if not table.parses or read_table(project, table).malformed
    ]
    if hooks(project, plugin) or cases:
        with temporary_folder() as top:
            tester = _Tester(project, plugin, paths.child(top, "plugin"), seconds)
            stage(project, plugin, tester.staged)
            results += [result for hook in hooks(project, plugin) for result in tester.generated(hook)]
            results += map(tester.authored, cases)
    return PluginResults(plugin, tuple(results))


class _Tester(NamedTuple):
    project: Project
    plugin: Plugin
    staged: str
    seconds: float

    def generated(self, hook: Hook) -> Iterator[CaseResult]:
        if not hook.loads:
            yield CaseResult("loading", "sample", hook.event, "fail", _NOT_LOADED, hook)
            return
        if hook.type != "command":
            yield CaseResult("running", "sample", hook.event, "skipped", f"`{hook.type}` hooks are not run", hook)
            return
        cases = samples(self.project, hook)
        if not cases or (hook.condition and not is_tool_event(self.project, hook.event)):
            dead = next(
                (each for rule in (dead_matcher, dead_hook_condition) for each in rule.check(self.project, hook)), None
            )
            cause = dead.message if dead else "no sample fits its matcher; write a case for it"
            yield CaseResult("matching", "sample", hook.event, "fail" if dead else "skipped", cause, hook)
            return
        inputs: list[tuple[Case, bytes | None]] = [(case, None) for case in cases]
        inputs += [(Case(name, hook.event, {}, {}, {}), text) for name, text in MALFORMED.items()]
        for case, text in inputs:
            with scratch_for(self.project, self.plugin, self.staged, case) as scratch:
                run = self.run(hook, scratch, self.stdin(case, scratch) if text is None else text)
            kind: CaseKind = "sample" if text is None else "malformed"
            cause = run.breakdown or (_fault(run) if kind == "sample" else None)
            yield CaseResult(case.name, kind, hook.event, "fail" if cause else "pass", cause, hook, run.verdict, (run,))
            if run.breakdown:
                return

    def authored(self, case: Case) -> CaseResult:
        with scratch_for(self.project, self.plugin, self.staged, case) as scratch:
            event = event_for(self.project, case, scratch.folder, scratch.transcript)
            firing = [
                hook for hook in hooks(self.project, self.plugin) if hook.loads and fires(self.project, hook, event)
            ]
            runs = tuple(
                self.run(hook, scratch, self.stdin(case, scratch)) for hook in firing if hook.type == "command"
            )
        result = _combined([run.verdict for run in runs])
        broken = next(
            filter(None, (run.breakdown or (None if run.verdict.blocks else _fault(run)) for run in runs)), None
        )
        unmet = _unmet(case, result)
        if len(runs) < len(firing) and not broken and not result.blocks:
            cause = "the answer depends on a hook that is not a command"
            return CaseResult(case.name, "case", case.event, "skipped", cause, None, result, runs)
        reasons = [unmet, "no hook fires" if unmet and not runs else None, broken]
        cause = "; ".join(filter(None, reasons))
        return CaseResult(case.name, "case", case.event, "fail" if cause else "pass", cause or None, None, result, runs)

    def stdin(self, case: Case, scratch: Scratch) -> bytes:
        event = event_for(self.project, case, scratch.folder, scratch.transcript)
        return json.dumps(event, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"

    def run(self, hook: Hook, scratch: Scratch, stdin: bytes) -> HookRun:
        env, timeout = scratch.env_for(hook), hook.handler.get("timeout")
        seconds = min(self.seconds, timeout.plain()) if timeout and not hook.is_read_loosely else self.seconds
        if refusal := _refusal(hook, env):
            done = Finished(None, problem="start", detail=refusal)
        else:
            argv = _argv(hook, env)
            done = run_limited(
                argv, cwd=scratch.folder, env=env, stdin=stdin, seconds=seconds, max_bytes=MAX_OUTPUT_BYTES
            )
        stdout, stderr = (
            text.replace(self.staged, self.plugin.root).replace(paths.parent(scratch.folder), "<scratch>")
            for text in (done.stdout, done.stderr)
        )
        is_forgiven = done.exit_code == 2 and hook.forgives_missing_script and _NO_SCRIPT.search(stderr)
        code = 1 if done.problem == "start" or is_forgiven else done.exit_code
        answer = (self.project.data, hook.event, code, stdout, stderr)
        if hook.is_read_loosely:
            result = async_verdict(*answer)
        else:
            result = verdict(*answer, background=hook.background, on_failure=hook.on_failure)
        return HookRun(hook, done.exit_code, stdout, stderr, result, self.breakdown(hook, done._replace(stderr=stderr)))

    def breakdown(self, hook: Hook, done: Finished) -> str | None:
        blocked = next((run for run in hook_runs(self.project, hook) if run.obstacle), None)
        if blocked and (done.problem == "start" or (done.exit_code and _NOT_STARTED.search(done.stderr))):
            return f"it cannot start: `{blocked.launch.target.text}` {_OBSTACLES[str(blocked.obstacle)]}"
        if done.problem:
            return f"it cannot start: {done.detail}" if done.problem == "start" else done.detail
        last_line = done.stderr.strip().rpartition("\n")[2]
        is_shell_error = last_line.startswith("/bin/sh: ") or "can't open file" in last_line
        if done.exit_code and (is_shell_error or (done.exit_code in (126, 127) and _NOT_STARTED.search(last_line))):
            return f"it cannot start: {last_line}"
        return None


def _refusal(hook: Hook, env: dict[str, str]) -> str | None:
    """Why Claude Code would not even try."""
    command = hook.handler.text("command") or ""
    if f"${{{PLUGIN_ROOT}}}" in command and PLUGIN_ROOT not in env:
        return f"`${{{PLUGIN_ROOT}}}` is not set outside plugins and skills"
    if hook.is_shell_form and "${user_config." in command:
        return "`${user_config.…}` is refused in a shell command"
    return None if command else "its command is empty"


def _argv(hook: Hook, env: dict[str, str]) -> list[str]:
    command, arguments = hook.handler.text("command") or "", hook.handler.get("args")
    if arguments:
        return [
            _PLACEHOLDER.sub(lambda found: env.get(found[1] or f"CLAUDE_PLUGIN_OPTION_{found[2].upper()}", ""), text)
            for text in (command, *arguments.plain())
        ]
    if hook.is_shell_form:
        return [shutil.which("bash") or "bash" if os.name == "nt" else "/bin/sh", "-c", command]
    return [shutil.which("pwsh") or "powershell", "-NoProfile", "-NonInteractive", "-Command", command]


def _fault(run: HookRun) -> str | None:
    """What is wrong with a hook's answer to a well-formed event."""
    result = run.verdict
    if result.failed:
        last_line = run.stderr.strip().rpartition("\n")[2]
        return (
            result.lost[0]
            if result.lost
            else f"it exits with code {run.exit_code}" + f": {last_line}" * bool(last_line)
        )
    if run.hook.is_read_loosely and TOO_LATE in result.lost:
        return TOO_LATE
    meant_to_act = run.exit_code == 2 or _MEANT_TO_ACT.search(run.stdout + run.stderr)
    return result.lost[0] if result.lost and meant_to_act and result.outcome == "none" and not result.context else None


def _combined(verdicts: list[Verdict]) -> Verdict:
    """Of several hooks the strictest decides, and all add their context."""
    strictest = max(verdicts, key=lambda each: _STRENGTH.index(each.outcome), default=Verdict())
    return strictest._replace(
        context="\n".join(each.context for each in verdicts if each.context) or None,
        ends_turn=any(each.ends_turn for each in verdicts),
        failed=any(each.failed for each in verdicts),
        lost=tuple(text for each in verdicts for text in each.lost),
    )


def _unmet(case: Case, result: Verdict) -> str | None:
    got = {"block": "deny", "feedback": "context", "ask": "ask", "defer": "ask"}.get(result.outcome, "allow")
    got = "context" if case.expect == "context" and result.context else got
    if got != case.expect:
        return f"expected {case.expect}, got {got}"
    said = f"{result.reason or ''}\n{result.context or ''}"
    return None if case.contains in said else f"`{case.contains}` is in neither the reason nor the context"
