"""What holds across the rules of this folder: sound scripts and branches that never run stay quiet."""

import pytest

from tests.builders import serious
from tests.hook_scripts import plugin


def test_a_script_for_several_events_is_read_once_for_each():
    assert not serious(plugin("py", """
        name = event["hook_event_name"]
        if name == "Stop":
            if not event["stop_hook_active"]:
                print(json.dumps({"decision": "block", "reason": "Go on"}))
        elif "rm" in event["tool_input"]["command"]:
            print(json.dumps({"hookSpecificOutput": {"hookEventName": name, "permissionDecision": "ask"}}))
    """, "PreToolUse Stop"))


def test_a_branch_for_another_host_is_not_taken():
    assert not serious(plugin("sh", """
        if [ -n "${CURSOR_PLUGIN_ROOT:-}" ] || [ -z "$CLAUDE_PLUGIN_ROOT" ]; then
          echo '{"additionalContext": "x"}'
        fi
    """, "SessionStart"))


@pytest.mark.parametrize(("language", "script"), [
    ("sh", 'command -v jq >/dev/null || { echo "needs jq" >&2; exit 1; }'),
    ("py", 'import shutil\nif not shutil.which("ruff"): sys.exit("no ruff")'),
    ("py", 'n = len(event["cwd"])\nif n > 3: print(json.dumps({"systemMessage": "a"}))\nif n <= 3: print("{}")'),
    ("sh", """if [[ $input == *a* ]]; then echo '{"systemMessage": "a"}'; fi\nif [[ $input != *a* ]]; then echo '{}'; fi"""),
    ("js", 'process.stdin.on("error", () => console.log("{}"));\nconsole.log(JSON.stringify({systemMessage: "a"}));'),
    ("py", 'ok, why = True, None\nfor word in "ab":\n    if word in event["cwd"]: ok, why = False, word\nif not ok: print(json.dumps({"decision": "block", "reason": why}))'),
])
def test_paths_that_cannot_happen_or_only_report_a_missing_tool_stay_quiet(language, script):
    assert not serious(plugin(language, script))
