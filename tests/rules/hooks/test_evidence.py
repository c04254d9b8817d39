"""Each pair differs in the one thing that shows whether the author loses anything."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin, registration

ROOT = '"${CLAUDE_PLUGIN_ROOT}'
GUARD = f'bash {ROOT}/guard.sh"'
SCRIPT = "=== guard.sh\n#!/bin/sh\n"
CODEX = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n=== .<>/plugin.json\n{}\n'
DENY = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}'


def group(matcher=None, command=GUARD, **fields):
    return {"hooks": [{"type": "command", "command": command, **fields}], **({"matcher": matcher} if matcher else {})}


def table(path="hooks/hooks.json", **events):
    return f"=== {path}\n{json.dumps({'hooks': events})}\n{SCRIPT}"


def post(fields):
    return plugin("py", f'print(json.dumps({{{fields}}}))', "PostToolUse")


def header(path, hooks):
    return f"=== {path}\n---\ndescription: Tides\nhooks: {hooks}\n---\n"


PAIRS = [
    ("hook-script-not-executable", registration(f'{ROOT}/run.<>"') + "=== run.<>\n# Runs a hook\n", "cmd", "ps1"),
    ("misanchored-hook-path", registration(f'{ROOT}\\a.<>"') + "=== a.<>\n", "sh", "ps1"),
    ("unquoted-hook-path", registration("<> ${CLAUDE_PLUGIN_ROOT:=.}"), "lint", ":"),
    ("malformed-hook", table(Stop=[{"matcher": "a", "<>": "lint"}]), "command", "comment"),
    ("ignored-hook-field", table(PreToolUse=[{**group("Write|Edit"), "if": "Write || <>"}]), "Edit(*.py)", "Edit"),
    ("hook-script-not-executable", registration(f'{ROOT}/run.cmd"') + "=== run.cmd\n<>\n", ": << 'BATCH'", "@echo off"),
    ("hook-script-not-executable", table(".claude/settings.json", Stop=[group(command='"$CLAUDE_PROJECT_DIR"/guard.sh')]) + "=== README.md\nchmod +x <>\n", "build.sh", "guard.sh"),
    ("relative-hook-path", table(".claude/settings.json", Stop=[group(command='(<>sh guard.sh)')]), "", 'cd \\"$CLAUDE_PROJECT_DIR\\"; '),
    ("relative-hook-path", registration("sh tools/guard.sh") + "=== tools/guard.sh\n=== commands/setup.md\nRun `cp ${CLAUDE_PLUGIN_ROOT}/tools/guard.sh <>/`\n", "backup", "tools"),
    ("malformed-hook", header("skills/a/SKILL.md", "[<>]"), "{event: Stop, command: lint}", "Stop, tide-check"),
    ("malformed-hook", header("skills/a/SKILL.md", "[<>.sh]") + table(Stop=[group()]), "other", "guard"),
    ("misplaced-hooks-file", header("commands/a.md", "<>"), "{before: make lint}", "[Stop]"),
    ("misplaced-hooks-file", header("commands/a.md", "{<>}"), "Stop: [{hooks: [{type: command, command: lint}]}]", ""),
    ("dead-matcher", table(PreToolUse=[group("MultiEdit"), group("<>")]), "Read", "Edit"),
    ("dead-matcher", table(PreToolUse=[group("apply_patch"), group("Edit", "<>")]), "lint", GUARD.replace('"', '\\"')),
    ("dead-matcher", table(PreToolUse=[group("apply_patch")]) + CODEX, "notes", "codex-plugin"),
    ("dead-hook-condition", table(PreToolUse=[group(**{"if": "MultiEdit(*.py)"}), group(**{"if": "<>(*.py)"})]), "Read", "Edit"),
    ("unknown-hook-event", table(BeforeTool=[group(command="sh <>/guard.sh")]), "${CLAUDE_PLUGIN_ROOT}", "${extensionPath}"),
    ("unknown-hook-event", table(preToolUse=[group(command="lint")], PreToolUse=[group(command="<>")]), "test", "lint"),
    ("misplaced-hooks-file", table("hooks.json", Stop=[group()]) + CODEX, "notes", "codex-plugin"),
    ("misplaced-hooks-file", table("settings.json", Stop=[group(command="sh <>/guard.sh")]), "${CLAUDE_PLUGIN_ROOT}", "~/.claude"),
    ("ignored-matcher", table(Stop=[group("<>")]), "deploy", "^.+$"),
    ("ignored-hook-field", table(SessionStart=[group("<>", once=True)]), "compact", "startup"),
    ("ignored-hook-field", table(Stop=[group(timeout_ms=5000, **{"<>": 5})]), "rank", "timeout"),
    ("duplicate-hook-key", '=== hooks/hooks.json\n{"hooks": {"Stop": [{"<>": "a", "<>": "b", "hooks": [{"type": "command", "command": "lint"}]}]}}\n', "matcher", "note"),
    ("unscoped-hook-name", table(SubagentStop=[group("pilot"), group("demo:<>")]) + "=== agents/pilot.md\n", "cook", "pilot"),
    ("hard-coded-hook-path", registration("[ -x <> ] && /Users/ana/bin/lint"), ".git", "/Users/ana/bin/lint"),
    ("missing-hook-script", registration(f'node {ROOT}/out/guard.js"') + "=== .gitignore\n<>\n", "logs/", "out/"),
    ("missing-hook-script", registration(f'bash {ROOT}/fast.sh" <> {GUARD}') + SCRIPT, "&&", "||"),
    ("missing-hook-script", registration(f'[ -d {ROOT}<>" ] && bash {ROOT}/extra/a.sh"'), "/other", "/extra"),
    ("missing-hook-script", table(Stop=[group(command=f'{ROOT}/bin/tide"')], SessionStart=[group(command="make <>")]), "docs", "bin/tide"),
    ("hook-script-not-executable", table(Stop=[group(command=f'{ROOT}/guard.sh"')], SessionStart=[group(command=f'<> {ROOT}"/*.sh')]), "ls", "chmod +x"),
    ("relative-hook-path", registration("<>sh ./guard.sh") + SCRIPT, "", GUARD.replace('"', '\\"') + " || "),
    ("unexpanded-hook-variable", registration('[ -n "$<>" ] && sh "$PLUGIN_ROOT/guard.sh"') + SCRIPT, "CI", "PLUGIN_ROOT"),
    ("stop-hook-loop", plugin("sh", "<>{ echo 'Go on' >&2; exit 2; }", "Stop"), "", "npm test >&2 || "),
    ("stop-hook-loop", plugin("sh", "[ -f notes.md ] <> { echo 'Go on' >&2; exit 2; }\nexit 0", "Stop"), "&&", "||"),
    ("stop-hook-loop", plugin("sh", "command -v jq >/dev/null || exit 0\n<>{ echo 'Go on' >&2; exit 2; }", "Stop"), "", "make >&2 || "),
    ("event-cannot-block", plugin("sh", "[ -f .env ] && exit 0\necho '<>' >&2\nexit 2", "SessionStart", "*"), "Blocked: no settings", "Copy the settings first"),
    ("exit-code-does-not-block", plugin("sh", "prettier -w . >/dev/null || { echo '<>' >&2; exit 1; }", "PostToolUse"), "Rejected", "Prettier choked"),
    ("exit-code-does-not-block", plugin("py", 'try:\n    if not event["cwd"]:\n        raise ValueError("empty")\nexcept Exception as e:\n    print(f"<>: {e}", file=sys.stderr)\n    sys.exit(1)'), "Blocked", "Error"),
    ("discarded-exit-code", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', after=" || true"), "The release is frozen", "usage: guard FILE"),
    ("async-hook-cannot-block", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', **{"async": True}), "The release is frozen", "usage: guard FILE"),
    ("redirected-hook-output", plugin("sh", '[ -f .a ] && { echo "<>" >&2; exit 2; }\nexit 0', after=" 2>/dev/null"), "The release is frozen", "usage: guard FILE"),
    ("dead-tool-test", plugin("py", 'if event["tool_name"] == "Task":\n    sys.exit(2)', matcher="<>"), "*", "^Bash$"),
    ("event-read-from-arguments", plugin("sh", 'FILE="${1:-}"\nwc "$FILE"', "<>", "*", prelude=False), "PostToolUse", "SessionStart"),
    ("invalid-output-value", plugin("py", f'if <> in event:\n    print(json.dumps({{"decision": "deny"}}))\nelse:\n    print(json.dumps({DENY}))'), '"cwd"', '"gemini_version"'),
    ("invalid-output-value", plugin("py", '<>\nprint(json.dumps({"systemMessage": note()}))\n=== hooks/notes.py\ndef note():\n    return "Due" if open("a").read() else None'), 'def note():\n    return "Due" if open("a").read() else None', "from notes import note"),
    ("misplaced-output-field", post('"additionalContext": "<>"'), "Run the tests", ""),
    ("misplaced-output-field", plugin("py", 'if "rm" in event["tool_input"]["command"]:\n    sys.exit(<>)\nprint(json.dumps({"permissionDecision": "allow"}))'), "0", "2"),
    ("output-for-another-event", post('"hookSpecificOutput": {"hookEventName": "PostToolUse", "permissionDecision": "<>", "additionalContext": "Hi"}'), "deny", "allow"),
    ("output-for-another-event", post('<>"hookSpecificOutput": {"hookEventName": "PostToolUse", "permissionDecision": "deny"}'), "", '"decision": "block", "reason": "no", '),
    ("output-for-another-event", plugin("py", 'print(json.dumps({"systemMessage": "Saved"}))', "<>", "*"), "SessionEnd", "PreCompact"),
    ("unknown-output-field", plugin("py", 'print(json.dumps({"block": True}))\nsys.exit(<>)'), "0", "2"),
    ("missing-hook-event-name", plugin("sh", "# Answers with hookSpecificOutput.\n<>"), "echo '{\"hookEventNme\": 1}' > reply", "HOOK_EVENT_NAME=Stop"),
    ("text-around-json", plugin("py", f'<>print("Checking")\nprint(json.dumps({DENY}))'), "", 'if os.environ.get("DEBUG"): '),
    ("text-around-json", plugin("js", f'<>console.log("Checking");\nprocess.stdout.write(JSON.stringify({DENY}));'), "", "console.log = console.error;\n"),
    ("unknown-input-field", plugin("py", 'print(event.get("<>", "."))', "UserPromptSubmit"), "user_prompt", "project_dir"),
    ("unknown-input-field", plugin("py", 'if event["tool_response"].get("exit_code"):\n    sys.exit(2)\n<>', "PostToolUse"), "", 'if event["tool_response"].get("exitCode"):\n    sys.exit(2)'),
    ("unseen-message", plugin("sh", '<>echo "The modes are in order"', "PostToolUse"), "", "chmod 644 notes.md\n"),
    ("unseen-message", plugin("sh", '[ -n "$TIDE" ] || echo "Warning: <>" >&2', "PostToolUse"), "the tide is out", "TIDE is not set"),
    ("unseen-message", plugin("sh", 'echo "<> empty" >&2', "PostToolUse"), "[tides] Reminder:", "[tides:reminder]"),
    ("unseen-message", plugin("sh", 'echo "Warning: the tide is out"<>', "PostToolUse"), "", " | tee -a tides.log"),
    ("unseen-message", post('<>"reason": "Nothing to do"'), "", '"continue": True, '),
    ("unknown-output-field", post('"message": "<>"') + 'open("log", "a").write("x")\n', "Warning: a key is exposed", "Saved"),
    ("unknown-output-field", post('"blocked": <>'), "True", "[]"),
    ("unknown-input-field", plugin("py", 'open("log", "a").write(str([event.get("tool_name")<>]))', "Stop", "*"), "", ', event.get("notification_type")'),
    ("event-read-from-environment", plugin("sh", 'echo "${CLAUDE_TOOL_INPUT:-<>}" >> log', prelude=False), "none", "$(cat)"),
    ("event-read-from-environment", registration(f"env <>=Bash python3 {ROOT}/a.py\"") + '=== a.py\nimport os\nopen("log", "a").write(os.environ["TOOL_NAME"])\n', "KIND", "TOOL_NAME"),
    ("exit-code-does-not-block", plugin("sh", '[ -f .a ] && { echo "Too old" >&2; exit 1; }\n<>\nexit 0'), "", 'echo "$input" | jq -r .cwd >> log'),
    ("discarded-exit-code", plugin("py", 'try:\n    open("a").read()\nexcept OSError:\n    print("<>", file=sys.stderr)\n    sys.exit(2)', after=" || true"), "Blocked for now", "Gave up"),
    ("misanchored-hook-path", registration("%CLAUDE_PLUGIN_ROOT%/a.<>") + "=== a.<>\n", "sh", "cmd"),
]


@pytest.mark.parametrize(("rule", "fixture", "lost", "harmless"), PAIRS, ids=[pair[0] for pair in PAIRS])
def test_only_a_loss_is_more_than_a_note(rule, fixture, lost, harmless):
    def warns(text):
        return any(each.severity != "info" for each in diagnose(memory_tree(fixture.replace("<>", text)), rule))

    assert warns(lost)
    assert not warns(harmless)


def test_a_script_of_a_plugin_that_another_takes_in_is_not_certainly_missing():
    header = f"---\ndescription: Guards\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: {GUARD}\n---\n"
    fixture = (
        '=== .claude-plugin/marketplace.json\n{"name": "m", "owner": {"name": "o"}, "plugins": ['
        '{"name": "all", "source": "./", "strict": false, "skills": ["./core/skills/a"]}, {"name": "core", "source": "./core"}]}\n'
        f'=== core/.claude-plugin/plugin.json\n{{"name": "core"}}\n=== core/guard.sh\n=== core/skills/a/SKILL.md\n{header}'
    )
    assert [each.severity for each in diagnose(memory_tree(fixture), "missing-hook-script")] == ["warning"]


def test_uv_blocks_when_it_cannot_find_its_script():
    (found,) = diagnose(memory_tree(registration(f'uv run {ROOT}/gone.py"')), "missing-hook-script")
    assert "blocks the tool call" in found.finding.message


def test_an_event_that_holds_a_plain_object_is_one_fault():
    (found,) = diagnose(memory_tree(table(Stop={"do": "save"})), "malformed-hook")
    assert "is not a list" in found.finding.message


def test_what_a_compaction_hook_prints_is_seen():
    assert not diagnose(memory_tree(plugin("py", 'print("Keep the plan")', "PreCompact", "*")), "unseen-message")


def severities(fixture, rule):
    return [each.severity for each in diagnose(memory_tree(fixture), rule)]


@pytest.mark.parametrize(("path", "severity"), [("bin/tide", "warning"), ("bin/tide.sh", "error"), ("hooks/tide", "error")])
def test_a_program_in_bin_may_be_built(path, severity):
    assert severities(registration(f'{ROOT}/{path}"'), "missing-hook-script") == [severity]


@pytest.mark.parametrize(("matcher", "severity"), [("SlashCommand", "warning"), ("skill", "error")])
def test_a_retired_tool_makes_no_call_that_a_hook_could_miss(matcher, severity):
    assert severities(registration("lint", matcher=matcher), "dead-matcher") == [severity]


def test_text_that_another_event_delivers_is_a_note_that_names_the_event():
    assert severities(plugin("sh", 'echo "Mind the tide"', "CwdChanged", "*"), "unseen-message") == ["warning"]
    (found,) = diagnose(memory_tree(plugin("sh", 'echo "Mind the tide"', "SessionStart CwdChanged", "*")), "unseen-message")
    assert found.severity == "info"
    assert "on CwdChanged" in found.finding.message


@pytest.mark.parametrize(("job", "severity"), [("", "warning"), ('open("log", "a").write("x")', "info")])
def test_continue_with_a_reason_is_consent_from_a_stop_hook_that_has_another_job(job, severity):
    code = f'{job}\nprint(json.dumps({{"continue": True, "reason": "Tides"}}))'
    assert severities(plugin("py", code, "Stop", "*"), "unseen-message") == [severity]


@pytest.mark.parametrize(("after", "severity"), [("echo $input >> log", "warning"), ("order=$?\necho $order >> log", "info")])
def test_an_exit_code_that_the_script_keeps_is_a_value(after, severity):
    code = f"python3 -c 'import sys; sys.exit(2)'\n{after}"
    assert severities(plugin("sh", code), "discarded-exit-code") == [severity]


@pytest.mark.parametrize(("handler", "severity"), [({"type": "prompt", "prompt": "Safe?"}, "warning"), ({"type": "command", "command": GUARD}, "info")])
def test_a_field_on_a_group_is_lost_only_if_a_handler_would_read_it(handler, severity):
    assert severities(table(PostToolUse=[{"continueOnBlock": True, "hooks": [handler]}]), "ignored-hook-field") == [severity]


@pytest.mark.parametrize(("words", "severity"), [("The tree is dirty", "warning"), ("No tides detected", "info")])
def test_a_search_that_comes_up_empty_does_not_mean_to_block(words, severity):
    code = f'if [ -f tides ]; then exit 0; fi\necho "{words}"\nexit 1'
    assert severities(plugin("sh", code, prelude=False), "exit-code-does-not-block") == [severity]


def test_text_for_one_event_is_not_delivered_by_another():
    code = 'if event["hook_event_name"] == "PostToolUse":\n    print("Mind the tide")'
    assert severities(plugin("py", code, "SessionStart PostToolUse", "*"), "unseen-message") == ["warning"]
