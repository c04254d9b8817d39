"""The results of `test-hooks`, as text and as JSON."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from skillwire.benchmark.hook_tests import CaseResult, HookRun, PluginResults, totals
from skillwire.project.database import Project
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.project.verdicts import Verdict
from skillwire.report.terminal import paint, printable
from skillwire.text import paths
from skillwire.text.wording import brief, counted

_SHOWN_OUTPUT = 10_000
_MARKS = {"pass": ("ok  ", "green"), "fail": ("FAIL", "red"), "skipped": ("skip", "yellow")}


def _quote(text: str) -> str:
    return f'"{brief(text)}"'


def effect(project: Project, event: str, result: Verdict) -> str:
    """What Claude Code would do, in words."""
    blocked = (event_facts(project.data, event) or {}).get("blocks")
    first = {
        "block": f"blocks {blocked}",
        "feedback": "tells the model, too late to stop the call",
        "ask": "asks the user",
        "defer": "defers the call",
        "allow": "approves the call without asking",
        "none": f"does not block {blocked}" if blocked else "no effect",
    }[result.outcome]
    parts = [first + (f": {_quote(result.reason)}" if result.reason else "")] if result.outcome != "none" else []
    parts += [f"adds context: {_quote(result.context)}"] if result.context else []
    parts += [f"shows the user {_quote(result.user_message)}"] if result.user_message else []
    parts += ["ends the turn"] * result.ends_turn
    if result.failed and not result.blocks:
        parts.append("shows a hook error and carries on")
    return "; ".join(parts) or first


def hook_tests_json(project: Project, results: list[PluginResults], cwd: str) -> dict[str, Any]:
    total = totals(results)
    plugins = [
        {
            "name": plugin.name,
            "path": paths.relative(plugin.root, cwd),
            "cases": [_case_json(project, case, cwd) for case in cases],
        }
        for plugin, cases in results
    ]
    return {"version": 1, "ok": total.ok, **total._asdict(), "plugins": plugins}


def _place(hook: Hook, cwd: str) -> dict[str, Any]:
    line = hook.source.line_number(hook.span.start)
    return {"path": paths.relative(hook.source.path, cwd), "line": line, "matcher": hook.matcher}


def _case_json(project: Project, case: CaseResult, cwd: str) -> dict[str, Any]:
    result = case.verdict
    return {
        "name": case.name,
        "kind": case.kind,
        "event": case.event,
        "status": case.status,
        "cause": case.cause,
        "hook": _place(case.hook, cwd) if case.hook else None,
        "effect": effect(project, case.event, result) if result else None,
        "verdict": result._asdict() if result else None,
        "runs": [_run_json(run, cwd) for run in case.runs],
    }


def _run_json(run: HookRun, cwd: str) -> dict[str, Any]:
    streams = {"stdout": run.stdout[:_SHOWN_OUTPUT], "stderr": run.stderr[:_SHOWN_OUTPUT]}
    return {**_place(run.hook, cwd), "exit_code": run.exit_code, **streams}


def hook_tests_text(project: Project, results: list[PluginResults], cwd: str, colour: bool) -> str:
    lines = []
    for plugin, cases in results:
        if cases:
            lines.append(paint(printable(f"{plugin.name} ({paths.relative(plugin.root, cwd)})"), "bold", colour))
            for (hook, authored), group in groupby(cases, lambda case: (case.hook, case.kind == "case")):
                lines.append("  " + printable(_heading(hook, cwd) if hook else "Your cases" if authored else "Files"))
                lines += [line for case in group for line in _case_lines(project, case, colour)]
            lines.append("")
    total = totals(results)
    summary = (
        f"{counted(total.ran, 'case')} run: {total.passed} passed, {total.failed} failed, {total.skipped} skipped."
    )
    return "\n".join([*lines, summary + ("" if total.ran else " No hook was run, so this is not a pass.")])


def _heading(hook: Hook, cwd: str) -> str:
    place = _place(hook, cwd)
    return " ".join(filter(None, (hook.event, hook.matcher, f"({place['path']}:{place['line']})")))


def _case_lines(project: Project, case: CaseResult, colour: bool) -> Iterator[str]:
    outcome = effect(project, case.event, case.verdict) if case.verdict else case.cause
    yield f"    {paint(*_MARKS[case.status], colour)}  " + printable(f"{case.name}: {outcome}")
    if case.verdict:
        lost = [text for text in case.verdict.lost if text not in (case.cause or "") and case.kind != "malformed"]
        yield from (" " * 10 + printable(text[:400]) for text in filter(None, (case.cause, *lost)))
