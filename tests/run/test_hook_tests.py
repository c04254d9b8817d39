import json
import os
import sys
from pathlib import Path

import pytest

from skillwire.cli.main import main
from tests.fixtures import write

PROBES = json.loads((Path(__file__).parent / "hook_output_probes.json").read_text())
"""Hooks that were run in Claude Code 2.1.358, each with what was observed."""

GUARD = """
=== hooks/guard.py
import json, os, sys
event = json.load(sys.stdin)
if os.path.isdir(".frozen") and not os.environ.get("THAW") and event["tool_input"]["file_path"].endswith(".lock"):
    print("lock files are frozen", file=sys.stderr)
    sys.exit(2)
"""


@pytest.fixture(autouse=True)
def this_python(monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, more="", *options, event="PreToolUse", matcher="Write", path="hooks/hooks.json", **handler):
        group = {"matcher": matcher, "hooks": [{"type": "command", "command": command, **handler}]}
        write(tmp_path, f"=== {path}\n{json.dumps({'hooks': {event: [group]}})}\n{more}")
        status = main(["test-hooks", str(tmp_path), "--format", "json", *options])
        out, err = capsys.readouterr()
        return status, json.loads(out)["plugins"][0]["cases"] if out else err

    return run


@pytest.mark.parametrize("probe", PROBES, ids=lambda probe: probe["id"])
def test_verdict_agrees_with_claude_code(probe, run, monkeypatch):
    monkeypatch.setattr("skillwire.run.hook_tests.MALFORMED", {})
    files = "".join(f"=== {path}{' (executable)' * (path in probe['executable'])}\n{text}" for path, text in probe["files"].items())
    (handler,) = probe["group"]["hooks"]
    _, (case,) = run(more=files, event=probe["event"], matcher=probe["group"].get("matcher", ""), **handler)
    verdict, observed = case["verdict"], probe["observed"]
    stopped = verdict["outcome"] in ("block", "ask") or (probe["event"] == "Stop" and verdict["context"] is not None)
    assert stopped == (not observed.startswith(("Write runs", "model is sent back to work 0")))
    heard = f"{verdict['reason']} {verdict['context']}" if "never reaches" not in observed else ""
    markers = ("JSON-REASON", "STDERR-REASON", "CONTEXT-TEXT")
    assert [each for each in markers if each in heard] == [each for each in markers if each in observed]
    assert (verdict["failed"] and not stopped) == ("hook_non_blocking_error" in observed)
    assert verdict["ends_turn"] == ("hook_stopped_continuation" in observed)
    assert bool(verdict["user_message"]) >= ("hook_system_message" in observed)


@pytest.mark.parametrize(("event", "outcome"), [("Stop", "none"), ("PreToolUse", "block")])
def test_a_missing_script_does_not_block_a_stop(run, event, outcome):
    status, cases = run('python3 "${CLAUDE_PLUGIN_ROOT}/gone.py"', event=event)
    assert (status, cases[0]["verdict"]["outcome"]) == (1, outcome)


def test_a_block_under_another_events_name_works_and_is_still_a_failure(run):
    reply = {"decision": "block", "reason": "No", "hookSpecificOutput": {"hookEventName": "Stop"}}
    status, cases = run(f"echo '{json.dumps(reply)}'")
    assert (status, cases[0]["verdict"]["outcome"]) == (1, "block")
    assert "all but the block" in cases[0]["cause"]


def test_each_matched_tool_and_malformed_input_is_sent(run):
    status, cases = run("cat >&2; exit 2", matcher="Write|Bash|mcp__db__.*")
    assert status == 0
    events = [json.loads(case["runs"][0]["stderr"]) for case in cases if case["kind"] == "sample"]
    assert {event["tool_name"] for event in events} >= {"Write", "Bash", "mcp__db__sample"}
    assert {"file_path": "<scratch>/project/sample.txt", "content": "Sample text.\n"} in [event["tool_input"] for event in events]
    assert [case["kind"] for case in cases[-3:]] == ["malformed"] * 3


def test_own_cases_set_files_and_environment(run):
    status, cases = run('python3 "${CLAUDE_PLUGIN_ROOT}/hooks/guard.py"', GUARD + """=== hooks/cases.yaml
version: 1
cases:
  - {name: a, event: PreToolUse, tool: Write, tool_input: {file_path: a.lock}, files: {.frozen/: }, expect: deny, contains: frozen}
  - {name: b, event: PreToolUse, tool: Write, tool_input: {file_path: a.lock}, expect: allow}
  - {name: c, event: PreToolUse, tool: Write, tool_input: {file_path: a.lock}, files: {.frozen/: }, env: {THAW: 1}, expect: deny}
  - {name: d, event: PreToolUse, tool: Bash, expect: deny}
""")
    assert status == 1
    assert [case["cause"] for case in cases if case["kind"] == "case"] == [
        None, None, "expected deny, got allow", "expected deny, got allow; no hook fires",
    ]


@pytest.mark.parametrize(("rule", "tool", "given", "expect"), [
    ("Bash(git push *)", "Bash", "command: npm test && A=1 git push", "deny"),
    ("Bash(git push *)", "Bash", "command: git pull", "allow"),
    ("Write(*.py)", "Write", "file_path: src/a.py", "deny"),
    ("Write(src/**)", "Write", "file_path: lib/src/a.py", "allow"),
])
def test_own_cases_honour_the_if_rule(run, rule, tool, given, expect):
    cases = f"=== hooks/cases.yaml\nversion: 1\ncases: [{{name: a, event: PreToolUse, tool: {tool}, tool_input: {{{given}}}, expect: {expect}}}]"
    assert run("exit 2", cases, matcher=tool, **{"if": rule})[0] == 0


@pytest.mark.parametrize(("case", "cause"), [
    ("{name: a, event: Stop, expect: denny}", "cases.yaml:2: `expect` is `denny`; write `deny`"),
    ("{name: a, event: PreToolUse, expect: deny}", "needs a `tool`"),
    ("{name: a, event: Stop, expect: deny, files: {../x: y}}", "not a path inside the scratch project"),
    ("{name: a, event: Stop, expect: deny, files: {x: [y]}}", "`x` is a list"),
    ("", "an empty list"),
])
def test_bad_case_file_is_bad_input(run, case, cause):
    status, error = run("true", f"=== hooks/cases.yaml\nversion: 1\ncases: [{case}]")
    assert status == 2
    assert cause in error


@pytest.mark.parametrize(("command", "handler", "cause"), [
    ('python3 "${CLAUDE_PLUGIN_ROOT}/gone.py"', {}, "gone.py` does not exist"),
    ("no-such-program", {}, "cannot start"),
    ("no-such-program", {"args": []}, "No such file"),
    ("sleep 60", {"timeout": 0.2}, "did not finish in 0.2 s"),
    ("yes", {}, "printed more than"),
    ("echo oops >&2; exit 1", {}, "exits with code 1: oops"),
    ("""echo '{"permissionDecision": "deny"}'""", {}, "read only inside `hookSpecificOutput`"),
    ("true", {"matcher": "write"}, "the hook never runs"),
    ("true", {"timeout": "5"}, "does not load"),
])
def test_failure_has_its_cause(run, command, handler, cause):
    status, cases = run(command, **handler)
    assert (status, cases[0]["status"]) == (1, "fail")
    assert cause in cases[0]["cause"]


def test_an_async_hook_outlives_its_timeout(run):
    status, cases = run("sleep 0.3", timeout=0.05, **{"async": True})
    assert (status, cases[0]["status"]) == (0, "pass")


def test_running_nothing_is_not_a_pass(run):
    status, cases = run("", type="prompt", prompt="Is it safe?")
    assert (status, [case["status"] for case in cases]) == (1, ["skipped"])


def test_hooks_see_neither_our_environment_nor_the_real_plugin(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PRIVATE", "value")
    _, cases = run('touch "$CLAUDE_PLUGIN_ROOT/left" left "$HOME/left"; echo "[$PRIVATE]"', event="SessionStart", matcher="")
    assert cases[0]["verdict"]["context"] == "[]"
    assert not list(tmp_path.rglob("left"))


def test_project_hooks_find_their_scripts(run):
    script = "=== tools/stop.sh\necho not yet >&2; exit 2"
    _, cases = run('sh "$CLAUDE_PROJECT_DIR/tools/stop.sh"', script, event="Stop", path=".claude/settings.json")
    assert cases[0]["effect"] == 'blocks the end of the turn: "not yet"'


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt a detached process")
def test_no_process_is_left_behind(run):
    _, cases = run("sleep 60 & echo $!; setsid sleep 60 & echo $!; sleep 0.1", event="SessionStart", matcher="")
    pids = cases[0]["runs"][0]["stdout"].split()
    assert len(pids) == 2
    assert not any(os.path.exists(f"/proc/{pid}") for pid in pids)


def test_text_says_what_would_happen(run, tmp_path, capsys):
    run("printf 'no\\033[2J' >&2; exit 2")
    assert main(["test-hooks", str(tmp_path)]) == 0
    out = capsys.readouterr().out
    assert 'Write: blocks the tool call: "no␛[2J"' in out
    assert out.endswith("4 cases run: 4 passed, 0 failed, 0 skipped.\n")


LOOSE_REPLY = """echo log; echo '{"hookSpecificOutput": {"additionalContext": "Hi"}}'"""


@pytest.mark.parametrize(("flag", "event", "command", "heard", "cause"), [
    ("async", "PreToolUse", LOOSE_REPLY, "Hi", None),
    ("asyncRewake", "PreToolUse", LOOSE_REPLY, None, "text around its JSON"),
    ("async", "SessionStart", "echo Indexing", None, None),
    ("async", "PostToolUse", "echo Hi >&2; exit 2", "Hi", None),
    ("async", "PreToolUse", "echo Hi >&2; exit 2", "Hi", "after the decision"),
    ("async", "PreToolUse", """echo '{"decision": "block", "systemMessage": "Hi"}'""", "Hi", "after the decision"),
    ("async", "PostToolUse", """echo '{"decision": "block", "reason": "Hi"}'""", None, "decides nothing"),
    ("async", "PostToolUse", """echo '{"additionalContext": "Hi"}'""", None, "only inside"),
    ("async", "PostToolUse", """echo '{"hookSpecificOutput": {"additionalContext": ""}}'""", None, None),
    ("async", "PostToolUse", "echo '{systemMessage: Hi}'", None, "is lost unless"),
    ("async", "PostToolUse", "echo Indexing; exit 1", None, "exits with code 1"),
])
def test_an_async_hook_is_read_loosely(run, flag, event, command, heard, cause):
    status, (case, *_) = run(command, event=event, matcher="", **{flag: True})
    assert (status, case["verdict"]["outcome"], case["verdict"]["context"]) == (bool(cause), "none", heard)
    assert (cause or "") in (case["cause"] or "")
