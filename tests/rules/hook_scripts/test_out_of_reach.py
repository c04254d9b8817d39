"""Arguments that never come, context under another name, and replies for the tools of another host."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

SH = 'echo "Blocked: keys" >&2; exit 2'
PY = '    print("Blocked: keys", file=sys.stderr); sys.exit(2)'
JS = '{ console.error("Blocked: keys"); process.exit(2); }'
REFUSAL = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
DENY = 'print(json.dumps({"decision": "deny", "reason": "No"}))'


def severities(rule, fixture):
    return [each.severity for each in diagnose(memory_tree(fixture), rule)]


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("sh", f'it="$1"\nif [[ "$it" == *.pem ]]; then {SH}; fi'),
        ("sh", f'case "$1" in *.pem|*.key) {SH};; esac'),
        ("sh", f'if echo "$1" | grep -q "id_rsa"; then {SH}; fi'),
        ("sh", f'target=${{1:-}}\n[ -z "$target" ] && exit 0\nif grep -q TOKEN "$target"; then {SH}; fi'),
        ("sh", f'if [[ "$*" =~ sudo ]]; then {SH}; fi'),
        ("sh", f'for each in "$@"; do if [[ $each == *.pem ]]; then {SH}; fi; done'),
        ("sh", f"""if [[ "$1" == *.pem ]]; then echo '{json.dumps(REFUSAL)}'; fi"""),
        ("py", f'import sys\nit = sys.argv[1] if len(sys.argv) > 1 else ""\nif ".pem" in it:\n{PY}'),
        ("py", f'import sys\nif sys.argv[1].endswith(".pem"):\n{PY}'),
        ("py", f'import sys\nif len(sys.argv) < 2:\n    sys.exit(0)\nif "sudo" in sys.argv[1]:\n{PY}'),
        ("py", f'import re, sys\nif re.search("sudo", " ".join(sys.argv[1:])):\n{PY}'),
        ("js", f'const it = process.argv[2] || "";\nif (it.includes(".pem")) {JS}'),
        ("ts", f"const [it] = process.argv.slice(2);\nif (/sudo/.test(it)) {JS}"),
    ],
)
def test_a_guard_of_an_argument_needs_one(language, body):
    rule = "event-read-from-arguments"
    assert severities(rule, plugin(language, body, prelude=False)) == ["warning"]
    assert severities(rule, plugin(language, body, prelude=False, after=' "$(jq -r .tool_input.command)"')) == []


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("sh", f'if [ "$1" = --strict ]; then {SH}; fi'),
        ("sh", f'level=${{1:-off}}\nif [ "$level" = hard ]; then echo "$1"; {SH}; fi'),
        ("sh", f'check() {{\n  if [ -f "$1" ]; then {SH}; fi\n}}\ncheck .frozen'),
        ("sh", 'stop() {\n  echo "$1" >&2; exit 2\n}\nstop "Blocked: read only"'),
        ("sh", 'case "$1" in "") make index;; *) echo "Unknown option" >&2; exit 2;; esac'),
        ("sh", f'it=$1\n[ -z "$it" ] && it=$(jq -r .tool_input.command)\nif [[ $it == *.pem ]]; then {SH}; fi'),
        ("py", f'import sys\nit = sys.argv[1] if len(sys.argv) > 1 else "."\nif ".pem" in it:\n{PY}'),
        ("py", f'import os, sys\nif "--all" in sys.argv[1:] or os.path.exists(".frozen"):\n{PY}'),
    ],
)
def test_an_optional_argument_is_not_the_event(language, body):
    assert severities("event-read-from-arguments", plugin(language, body, prelude=False)) == []


def context(event, fields, **beside):
    reply = {"hookSpecificOutput": {"hookEventName": event, **fields}, **beside}
    return severities("unknown-output-field", plugin("sh", f"echo '{json.dumps(reply)}'", event, "*"))


@pytest.mark.parametrize("event", ["SessionStart", "UserPromptSubmit", "PostToolUse"])
@pytest.mark.parametrize("key", ["context", "extraContext", "systemPrompt", "instructions", "message"])
def test_context_under_another_name_is_lost(event, key):
    assert context(event, {key: "Use tabs"}) == ["warning"]
    assert context(event, {key: "Use tabs", "additionalContext": "Use tabs"}) == []


@pytest.mark.parametrize(
    ("fields", "beside"),
    [
        ({"context": ""}, {}),
        ({"context": {"branch": "main"}}, {}),
        ({"message": "Ready"}, {"systemMessage": "Ready"}),
        ({"message": "Ready", "elapsed": 3}, {}),
    ],
)
def test_a_record_of_the_hooks_work_is_not_context(fields, beside):
    assert context("SessionStart", fields, **beside) == []


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ('event["tool_name"] in ("shell", "run_shell_command")', "info"),
        ('event["tool_name"] in ("Bash", "run_shell_command")', "error"),
        ('event["tool_name"] != "run_shell_command"', "error"),
        ('event["tool_name"] == "mcp__db__drop"', "error"),
        ('event["tool_name"].lower() in ("bash", "run_shell_command")', "error"),
        ('any(each["name"] == "write_file" for each in event.get("calls") or [{"name": event["tool_name"]}])', "info"),
    ],
)
def test_a_reply_for_the_tools_of_another_host_is_no_error(test, expected):
    assert severities("invalid-output-value", plugin("py", f"if {test}:\n    {DENY}", matcher="*")) == [expected]


def test_a_script_may_answer_each_host_in_its_own_words():
    body = f'if event["tool_name"] == "shell":\n    {DENY}\nelse:\n    print(json.dumps({REFUSAL}))'
    assert severities("invalid-output-value", plugin("py", body, matcher="*")) == []
