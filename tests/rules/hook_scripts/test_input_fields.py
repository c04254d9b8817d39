"""Fields and tools that the event never holds.

Rules: dead-tool-test, unknown-input-field.
"""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_quiet_once_replaced,
    assert_twins,
    assert_underlined_and_fixed,
)
from tests.builders import (
    FILLER,
    JS_BLOCK,
    ON_POST,
    ON_WRITE,
    PY_BLOCK,
    REFUSE,
    SH_BLOCK,
    findings,
    loud,
    node_guard,
    one_finding,
    python_guard,
    python_hook,
    script_findings,
    script_hook,
    script_severities,
    serious,
    severities,
    shell_guard,
)
from tests.fixtures import check, memory_tree, settle
from tests.hook_scripts import plugin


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


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        ('event.get("reason", "normal")', ["info"]),
        ('event.get("reason", "")', ["warning"]),
        ('event.get("event_type") or event.get("hook_event_name")', []),
        ('event.get("event_type", "none")', ["warning"]),
    ],
)
def test_a_field_that_the_script_can_do_without(read, expected):
    assert script_severities("unknown-input-field", "py", f'open("tide", "w").write({read})', "Stop", "") == expected


@pytest.mark.parametrize(
    ("events", "expected"), [("UserPromptSubmit PostToolUse", "info"), ("UserPromptSubmit", "warning")]
)
def test_a_field_beside_that_of_another_event(events, expected):
    body = 'if event.get("content") or event.get("tool_name"):\n    open("tide", "w").write("x")'
    assert script_severities("unknown-input-field", "py", body, events, "")[0] == expected


def test_the_transcript_is_not_its_path():
    (only,) = script_findings("unknown-input-field", "py", 'print("tide" in event["transcript"])', "Stop", "")
    assert "read the file" in only.finding.message
    assert not only.finding.fixes


@pytest.mark.parametrize(("language", "body", "expected"), [
    ("py", 'if "tide" in (event.get("user_prompt") or json.dumps(event)): print("Low")', "info"),
    ("py", 'if "tide" in str(event.get("user_prompt", event)): print("Low")', "info"),
    ("py", 'if "tide" in (event.get("user_prompt") or os.environ["TIDE"]): print("Low")', "info"),
    ("py", 'if "tide" in (event.get("user_prompt") or event.get("text") or "none"): print("Low")', "warning"),
    ("sh", 'p=$(jq -r .user_prompt <<<"$input")\n[ -z "$p" ] && p=$input\n[[ $p = *tide* ]] && echo Low', "info"),
    ("sh", 'p=$(jq -r .user_prompt <<<"$input")\n[ -n "$p" ] && p=$(tide "$p")\n[[ $p = *a* ]] && echo Low', "warning"),
    ("py", 'if event.get("harbour"): sys.exit(0)\nprint("Low")', "info"),
    ("py", 'if not event.get("harbour"): sys.exit(0)\nprint("Low")', "warning"),
])
def test_a_field_whose_absence_is_provided_for(language, body, expected):
    assert script_severities("unknown-input-field", language, body, "UserPromptSubmit", "") == [expected]


@pytest.mark.parametrize(("field", "remedy"), [("worktree_name", "write `name`"), ("berth", "it has `name`")])
def test_the_advice_names_the_fields_of_the_event_itself(field, remedy):
    (only,) = findings("unknown-input-field", plugin("py", f'print(event.get("{field}"))', "WorktreeCreate"))
    assert only.finding.message.endswith(remedy)


@pytest.mark.parametrize(
    ("rule", "event", "body", "when_long"),
    [
        ("unknown-input-field", "Stop", 'if event.get("verdict") == "bad":\n    sys.exit(2)', "info"),
        ("unknown-input-field", "UserPromptSubmit", 'if "x" in event.get("user_prompt"):\n    print("Hi")', "warning"),
    ],
)
def test_a_long_script_needs_plainer_evidence(rule, event, body, when_long):
    assert severities(rule, plugin("py", body, event)) == ["warning"]
    assert severities(rule, plugin("py", FILLER + body, event)) == [when_long]


@pytest.mark.parametrize(
    ("inner", "advice"), [("exit_code", "fires PostToolUseFailure"), ("stdout", "`tool_response`")]
)
def test_a_rename_is_not_promised_to_give_an_exit_code(inner, advice):
    body = f'if event.get("tool_result", {{}}).get("{inner}"):\n    sys.exit(2)'
    (only,) = findings("unknown-input-field", plugin("py", body, "PostToolUse"))
    assert only.finding.message.endswith(advice)


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ('if "tired" in event.get("source", ""):\n    sys.exit(2)', "warning"),
        ('open("log", "a").write(event.get("source", ""))', "info"),
    ],
)
def test_another_events_field_matters_in_a_long_script_where_a_block_hangs_on_it(use, expected):
    assert severities("unknown-input-field", plugin("py", FILLER + use, "Stop")) == [expected]


def test_a_spare_source_for_a_sound_field_is_left_alone():
    body = """berth=$(echo "$input" | jq -r '.tool_input.berth // .tool_output.berth')\necho "$berth" > berth.txt"""
    assert loud("unknown-input-field", plugin("sh", body, "PostToolUse", "mcp__port__moor")) == []


@pytest.mark.parametrize(("said", "expected"), [('"seen"', "info"), ("outcome", "warning")])
def test_an_unused_field_is_a_note(said, expected):
    body = f'outcome = event.get("tool_result")\nif "make" in event["tool_input"]["command"]:\n    print({said})'
    assert severities("unknown-input-field", plugin("py", body, "PostToolUse")) == [expected]


@pytest.mark.parametrize(("events", "expected"), [("PreToolUse PostToolUse Stop", "info"), ("PostToolUse", "warning")])
def test_a_recorder_of_many_events_may_ask_for_the_field_of_another(events, expected):
    body = 'if event.get("error"):\n    open("/tmp/tide", "a").write(event["error"])'
    assert severities("unknown-input-field", plugin("py", body, events)) == [expected]


def test_the_advice_names_an_input_that_the_matched_tool_has():
    (only,) = findings("unknown-input-field", plugin("py", f'if "push" in event.get("prompt", ""):\n    {REFUSE}'))
    assert only.finding.message.endswith("Bash gives `tool_input.command`")


def test_a_field_is_renamed_in_its_test_and_in_its_read():
    tree = memory_tree("""
        === hooks/hooks.json
        {"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "node ${CLAUDE_PLUGIN_ROOT}/run.js"}]}]}}
        === run.js
        const event = JSON.parse(require("fs").readFileSync(0, "utf8"));
        if (event.tool_output && event.tool_output.failed) process.exit(2);
    """)
    settle(tree, "unknown-input-field")
    assert "event.tool_response && event.tool_response.failed" in tree.read("/demo/run.js").text


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "unknown-input-field": [
        ("py", f'if event["tool_input"].get("«cmd»"): {PY_BLOCK}', ('.get("cmd")', '.get("command", event["tool_input"].get("cmd"))'), {}),
        ("py", f'if "key" in event["tool_input"].get("«content»", ""): {PY_BLOCK}', ('if "key"', 'if event["tool_name"] == "Write" and "key"'), {"matcher": "Write|Edit"}),
        ("sh", f"""field() {{ jq -r "$1 // empty" <<< "$input"; }}\n[ -n "$(field .tool_input.«path»)" ] && {SH_BLOCK}""", (".path", ".file_path"), ON_WRITE),
        ("js", f"const {{ «toolName» }} = event;\nif (toolName) {JS_BLOCK}", ("{ toolName }", "{ tool_name: toolName }"), {}),
        ("ts", f"if (event.«tool_result»?.stdout) {JS_BLOCK}", ("event.tool_result", "(event.tool_response ?? event.tool_result)"), ON_POST),
    ],
}
SCRIPT_CASES = [pytest.param(rule, *row, id=f"{rule}-{row[0]}-{index}") for rule, rows in SCRIPT_ROWS.items() for index, row in enumerate(rows)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_fault_is_underlined_and_its_fix_clears_it(rule, language, script, sound, options, newline):
    assert_underlined_and_fixed(rule, language, script, options, newline)


@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_sound_script_stays_quiet(rule, language, script, sound, options):
    assert_quiet_once_replaced(rule, language, script, sound, options)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("dead-tool-test", plugin("py", 'if event["tool_name"] == "Task":\n    sys.exit(2)', matcher="<>"), "*", "^Bash$"),
    ("unknown-input-field", plugin("py", 'print(event.get("<>", "."))', "UserPromptSubmit"), "user_prompt", "project_dir"),
    ("unknown-input-field", plugin("py", 'if event["tool_response"].get("exit_code"):\n    sys.exit(2)\n<>', "PostToolUse"), "", 'if event["tool_response"].get("exitCode"):\n    sys.exit(2)'),
    ("unknown-input-field", plugin("py", 'open("log", "a").write(str([event.get("tool_name")<>]))', "Stop", "*"), "", ', event.get("notification_type")'),
    (
        "unknown-input-field",
        python_hook("UserPromptSubmit", 'print(event["prompt"])\n<>'),
        'if event.get("tool_name") == "Bash":\n    print("Careful")',
        'texts = [\n    event.get("prompt"),\n    event.get("tool_name"),\n]',
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("dead-tool-test", python_guard('event["tool_name"] in ("Task",«¦ "Agent"»)', matcher="Task")),
    ("dead-tool-test", shell_guard("tool=$(jq -r .tool_name)", '"$tool" = "«write¦Write»"')),
    ("dead-tool-test", node_guard('event.tool_name«¦.toLowerCase()» === "write"')),
    ("unknown-input-field", node_guard("!event.«stopHookActive¦stop_hook_active»", event="Stop", matcher="")),
    ("unknown-input-field", node_guard("event.tool_response.«exit_code¦stderr»", event="PostToolUse", matcher="Bash")),
    ("unknown-input-field", node_guard("event.«modell¦model»")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


@pytest.mark.parametrize(("event", "field"), [("Stop", "`transcript_path`"), ("SubagentStop", "`agent_transcript_path`")])
def test_the_transcript_is_that_of_whoever_stops(event, field):
    assert_outcome("unknown-input-field", python_hook(event, 'if "done" in event["transcript"]:\n    sys.exit(2)'), "warning", field)


def test_the_working_folder_stands_in_for_a_missing_one():
    body = 'if (load(event.directory« || ""¦ || process.cwd()»)) console.log("Ready");'
    assert_loud_only_where_lost("unknown-input-field", plugin("js", body, "UserPromptSubmit"))


def test_a_value_that_is_assigned_twice_and_never_used_is_a_note():
    body = 'try:\n    who = event.get("sessionId")\nexcept KeyError:\n    who = ""\nprint("Tides"«, who¦»)'
    assert_loud_only_where_lost("unknown-input-field", plugin("py", body, "SessionStart", ""))


@pytest.mark.parametrize(("body", "events", "advice"), [
    ('print(event["mode"])', "UserPromptSubmit", "write `permission_mode`"),
    ('print(event["agent_name"])', "TeammateIdle", "write `teammate_name`"),
    ('# For Stop\nif event.get("reason"):\n    sys.exit(2)', "PreToolUse Stop", "Stop has `stop_hook_active`"),
])
def test_the_advice_is_for_the_event_that_is_meant(body, events, advice):
    assert_outcome("unknown-input-field", plugin("py", body, events, ""), "warning", advice)


def test_a_value_that_is_assigned_to_itself_is_used():
    body = """out=$(echo "$input" | jq -r .tool_output)\nout=$(echo «"$out"¦done» | tee -a log)\necho Logged"""
    assert_loud_only_where_lost("unknown-input-field", plugin("sh", body, "PostToolUse"))


def test_a_logger_may_pass_over_edits():
    body = 'if event["tool_input"].get("content"):\n    «sys.exit(2)¦open("log", "a").write("written")»'
    assert_loud_only_where_lost("unknown-input-field", plugin("py", body, matcher="Write|Edit"))


@pytest.mark.parametrize("test", ['== "«Stop¦PostToolUse»"', '«!¦=»= "PostToolUse"'])
def test_a_read_that_is_kept_for_another_event_is_a_note(test):
    code = f'if event["hook_event_name"] {test}:\n    if event.get("tool_name"):\n        sys.exit(2)'
    assert_loud_only_where_lost("unknown-input-field", python_hook("Stop", code))


def test_a_field_that_is_returned_only_if_a_sound_one_is_absent():
    code = """const event = JSON.parse(require("fs").readFileSync(0, "utf8"));
function asked() {
  if (typeof event.«session_id¦prompt» === "string") «console.error("no id")¦return event.prompt»;
  if (typeof event.message === "string") return event.message;
}
if (/rm/.test(asked())) { console.error("No"); process.exit(2); }"""
    assert_loud_only_where_lost("unknown-input-field", script_hook("js", code, event="UserPromptSubmit", matcher=""))


def test_a_path_sought_in_a_misnamed_result_is_sent_to_the_input():
    files = python_guard('event.get("tool_result", {}).get("file_path") == ".env"', matcher="Write").replace("PreToolUse", "PostToolUse")
    assert_outcome("unknown-input-field", files, "warning", "`tool_input.file_path`")


@pytest.mark.parametrize(("matcher", "field", "right"), [
    ("Agent", "subagent_type", "`tool_input.subagent_type`"),
    ("Bash", "subagent_type", "`agent_type`"),
    ("Skill", "name", "`tool_input.skill`"),
    ("Bash", "name", "`tool_name`"),
])
def test_advice_prefers_the_input_of_the_matched_tool(matcher, field, right):
    found = one_finding(python_guard(f'event.get("{field}") == "x"', matcher=matcher), "unknown-input-field")
    assert found.finding.message.endswith(right)


def test_a_here_document_is_named_as_what_took_stdin():
    script = "event=$(cat)\necho \"$event\" | python3 - <<'PY'\nimport json, sys\nprint(json.load(sys.stdin)['cwd'])\nPY"
    assert "a here-document takes its place" in one_finding(script_hook("sh", script), "stdin-read-twice").finding.message


def test_a_script_that_is_also_a_server_may_read_a_requests_fields():
    assert_loud_only_where_lost("unknown-input-field", python_guard('event.get("params") == "jsonrpc"«¦ and event.get("method")»'))


@pytest.mark.parametrize(("event", "script"), [
    ("PreToolUse", 'print(event.get("hookEventName") or "«Unknown¦PreToolUse»")'),
    ("Stop", 'if event.get("transcript"):\n    print("Saved")\nprint(event.get("«cwd¦last_assistant_message»"))'),
])
def test_a_missing_field_whose_value_is_known_anyway_is_a_note(event, script):
    assert_loud_only_where_lost("unknown-input-field", plugin("py", script, event))
