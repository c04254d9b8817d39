"""Findings that depend on how a script is registered and started."""

import pytest

from tests.fixtures import ROOT, check, diagnose, memory_tree, settle
from tests.hook_scripts import plugin, registration

NAMELESS = 'print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "no"}}))'
BLOCKS = {"py": 'print("No", file=sys.stderr); sys.exit(2)', "sh": "echo No >&2; exit 2", "js": 'console.error("No"); process.exit(2)'}


def serious(fixture):
    return [(each.rule, each.severity) for each in diagnose(memory_tree(fixture)) if each.severity in ("error", "warning") and "matcher" not in each.rule]


def test_the_event_name_is_inserted_on_a_line_of_its_own_and_the_fix_is_safe():
    (found,) = check("missing-hook-event-name", plugin("py", """
        print(json.dumps({
            'hookSpecificOutput': {
             ^^^^^^^^^^^^^^^^^^ error: `hookSpecificOutput` has no `hookEventName`
                'additionalContext': 'Tide is high',
            },
        }))
    """, "PostToolUse"), fixed={"hooks/guard.py": "{\n        'hookEventName': 'PostToolUse',\n        'additionalContext'"})
    assert found.finding.fixes[0].safety == "safe"
    assert found.finding.related[0].span.path == f"{ROOT}/hooks/hooks.json"


def test_with_two_events_the_author_chooses():
    (found,) = diagnose(memory_tree(plugin("py", NAMELESS, "PreToolUse PostToolUse")), "missing-hook-event-name")
    assert [fix.safety for fix in found.finding.fixes] == ["choice", "choice"]


def test_an_inline_command_is_fixed_through_both_layers_of_quoting():
    tree = memory_tree(registration(r'''echo "{\"hookSpecificOutput\": {\"additionalContext\": \"é\"}}"'''))
    settle(tree, "missing-hook-event-name")
    assert r'{\\\"hookEventName\\\": \\\"PreToolUse\\\", \\\"additionalContext' in tree.read(f"{ROOT}/hooks/hooks.json").text


@pytest.mark.parametrize("ending", ["; sys.exit(2)", ""])
def test_a_block_that_survives_is_only_a_warning(ending):
    fields = {} if ending else {"onFailure": "block"}
    assert serious(plugin("py", NAMELESS + ending, **fields)) == [("missing-hook-event-name", "warning")]


def test_on_failure_makes_exit_1_block():
    assert not serious(plugin("sh", "echo Blocked >&2; exit 1", onFailure="block"))


@pytest.mark.parametrize("language", BLOCKS)
@pytest.mark.parametrize("after", [" || true", " | tee log", "; echo", " &"])
def test_what_follows_the_command_can_discard_its_exit(language, after):
    assert ("discarded-exit-code", "error") in serious(plugin(language, BLOCKS[language], after=after))


@pytest.mark.parametrize("after", [" || exit $?", " && true", "; exit $?"])
def test_an_exit_that_is_passed_on_is_fine(after):
    assert not serious(plugin("py", BLOCKS["py"], after=after))


def test_or_true_is_fine_after_a_json_deny_or_a_formatter():
    assert not serious(plugin("py", 'print(json.dumps({"decision": "block", "reason": "no"})); sys.exit(2)', after=" || true"))
    assert not serious(registration("npx prettier --write . || true", ["PostToolUse"]))


@pytest.mark.parametrize("language", BLOCKS)
def test_async_cannot_block_but_may_log(language):
    assert serious(plugin(language, BLOCKS[language], **{"async": True})) == [("async-hook-cannot-block", "error")]
    assert not serious(plugin(language, "", **{"async": True}))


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


def test_a_wrapper_and_an_import_are_followed():
    check("exit-code-does-not-block", plugin("sh", """
        here="$(cd "$(dirname "$0")" && pwd)"
        exec "${PYTHON:-python3}" "$here/$1.py"
        === hooks/push.py
        from lib.reply import Reply
        Reply("Blocked").send()
        === lib/reply.py
        import sys
        class Reply:
            def __init__(self, why):
                self.why = why
            def send(self):
                print(self.why, file=sys.stderr)
                sys.exit(1)
                ^^^^^^^^^^^ error: Exit 1 does not block, so the tool call goes ahead
    """, after=" push", prelude=False), fixed={"lib/reply.py": "sys.exit(2)"})


def test_a_typescript_import_and_stdin_events_are_followed():
    check("unknown-input-field", plugin("ts", """
        import { readEvent } from "./io.js";
        const event = await readEvent();
        if (event.userPrompt) console.log("Hello");
                  ^^^^^^^^^^ write `prompt`
        === hooks/io.ts
        export function readEvent(): Promise<any> {
          return new Promise((resolve) => {
            let text = "";
            process.stdin.on("data", (chunk) => (text += chunk));
            process.stdin.on("end", () => resolve(JSON.parse(text)));
          });
        }
    """, "UserPromptSubmit", prelude=False))


def test_mcp_inputs_are_not_judged():
    assert not serious(plugin("py", 'if event["tool_input"]["sql"]: print(1, file=sys.stderr); sys.exit(2)', matcher="mcp__db__query|Bash"))


@pytest.mark.parametrize(("name", "script", "rule"), [
    ("check.py", 'import re\nre.search(r"\\b--force", input())', "misplaced-word-boundary"),
    ("check.py", 'import re\nre.compile(r"(a|b")', "invalid-pattern"),
    ("check.py", 'print("%d% done" % 5)', "literal-percent-in-format"),
    pytest.param("check.py", 'print("""100%, %d' + "\n." * 1000 + '""" % 5)', "literal-percent-in-format", id="long-format"),
    ("check.sh", "grep -E 'a[^\\n]*b' \"$1\"", "backslash-in-bracket"),
    ("check.js", 'new RegExp("(?i)a").test(process.argv[2]);', "inline-flag-in-javascript"),
    ("check.py", 'import sys, pathlib\nfiles = sorted(pathlib.Path("a").glob("*"))\nif not files:\n    sys.exit(0)\nsys.exit(1)', "glob-hides-errors"),
])
def test_a_script_is_read_only_if_a_component_runs_it(name, script, rule):
    files = f"=== scripts/{name}\n{script}\n=== skills/ship/SKILL.md\n---\ndescription: Ships\n---\n"
    launcher = {"py": "python3", "sh": "bash", "js": "node"}[name[-2:]]
    assert len(diagnose(memory_tree(files + f"Run `{launcher} ${{CLAUDE_PLUGIN_ROOT}}/scripts/{name}`."), rule)) == 1
    assert not diagnose(memory_tree(files), rule)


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


@pytest.mark.parametrize(("fixture", "rule"), [
    (registration('black "$file_path"', ["PostToolUse"]), "event-read-from-environment"),
    (plugin("py", "import sys\nsys.exit(2 * ('rm' in sys.argv[1]))", after=' "$TOOL_INPUT"', prelude=False), "event-read-from-environment"),
    (plugin("py", 'print(json.dumps({"reason": "Fix the lint errors"}))', "PostToolUse"), "unseen-message"),
    (plugin("py", 'print(json.dumps({"systemMessage": ["a"]}))'), "invalid-output-value"),
    (plugin("sh", 'cat <<EOF\n{"decision": "block", "reason": "$why",}\nEOF'), "output-not-json"),
    (plugin("js", 'spawnSync("node", process.argv.slice(2), {stdio: "inherit"});\n=== hooks/real.js\nconsole.log({decision: "block"})', after=' "${CLAUDE_PLUGIN_ROOT}/hooks/real.js"'), "output-not-json"),
])
def test_other_spellings_of_a_fault(fixture, rule):
    assert [name for name, _ in serious(fixture)] == [rule]
