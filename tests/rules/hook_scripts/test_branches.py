"""Replies that a script picks by the event or by an argument."""

import json

import pytest

from tests.assertions import assert_loud_only_where_lost
from tests.builders import CONTEXT, FILLER, TWIN, hook_group, hooks_file, loud, specific_output
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

FOREIGN = """echo '{"decision": "deny"}'"""
SOUND = """echo '{"decision": "block", "reason": "Not now"}'"""
DENIAL = """echo '{"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny"}}}'"""


def warned(script, arguments="", events=("PreToolUse",)):
    handler = {"type": "command", "command": f'bash "${{CLAUDE_PLUGIN_ROOT}}/reply.sh" {arguments}'.strip()}
    table = json.dumps({"hooks": {event: [{"hooks": [handler]}] for event in events}})
    found = diagnose(memory_tree(f"=== hooks/hooks.json\n{table}\n=== reply.sh\n{script}\n"))
    return {each.rule for each in found if each.severity in ("error", "warning")}


@pytest.mark.parametrize(
    ("loop", "option"),
    [
        ('while [[ $# -gt 0 ]]; do case "$1" in --for) M="${2:-}"; shift 2;; *) shift;; esac; done', "--for "),
        ('while [ -n "$1" ]; do if [ "$1" != --for ]; then shift; continue; fi; M=$2; break; done', "-v --for "),
        ('for each in "$@"; do case "$each" in --for=*) M="${each#*=}";; esac; done', "-v --for="),
    ],
)
def test_a_loop_over_known_arguments_is_resolved(loop, option):
    script = f'M=none\n{loop}\nif [ "$M" = other ]; then {FOREIGN}; else {SOUND}; fi'
    assert not warned(script, f"{option}own")
    assert warned(script, f"{option}other") == {"invalid-output-value"}


def test_an_undecided_test_of_an_argument_draws_no_warning():
    script = f'while getopts m: flag; do :; done\nif [ "$flag" = other ]; then {FOREIGN}; else {SOUND}; fi'
    assert not warned(script, "-m own")
    assert warned(f"if [ -f .frozen ]; then {FOREIGN}; else {SOUND}; fi", "-m own") == {"invalid-output-value"}


def test_an_undecided_test_of_the_event_draws_no_warning():
    events = ("PermissionRequest", "Stop")
    assert not warned(f'if [ "$(event-name)" = PermissionRequest ]; then {DENIAL}; fi', events=events)
    assert not warned(f'if [ "$(event-name)" != Stop ]; then {DENIAL}; fi', events=events)
    assert "wrong-hook-event-name" in warned(DENIAL, events=events)


def test_a_test_for_the_only_event_excuses_nothing():
    assert warned(f'if [ "$(event-name)" = PreToolUse ]; then {FOREIGN}; fi') == {"invalid-output-value"}


def test_the_arguments_of_another_command_excuse_nothing():
    script = f'if [ "$(cat .frozen)" = 0 ]; then {FOREIGN}; else {SOUND}; fi'
    assert warned(script, "; exit 0") == {"invalid-output-value"}


def test_a_long_script_that_was_not_all_followed_is_trusted_to_pick_the_right_reply():
    run = [hook_group(command='python3 "${CLAUDE_PLUGIN_ROOT}/run.py"')]
    reply = json.dumps(specific_output("SessionStart", **CONTEXT))
    code = f'import json, sys\nevent = json.load(sys.stdin)\nexec(load(event["hook_event_name"]))\n«¦{FILLER}»print(json.dumps({reply}))\n'
    assert_loud_only_where_lost("wrong-hook-event-name", f"{hooks_file(SessionStart=run, PreToolUse=run)}=== run.py\n{code}")


def test_a_branch_that_a_wrappers_argument_picks_is_not_judged():
    code = """
        const say = (name) => console.log(JSON.stringify({hookSpecificOutput: {hookEventName: name, additionalContext: "Tides"}}));
        const step = process.argv.slice(2).find((each) => each.startsWith("--step=")).replace("--step=", "");
        switch (step) {
          case "begin": say("«Stop¦SessionStart»"); break;
          «¦case "end": say("SessionEnd"); break;»
        }
    """
    wrapper = '# Runs bridge.js at the end\nnode "${CLAUDE_PLUGIN_ROOT}/hooks/bridge.js" --step=begin\n=== hooks/bridge.js'
    files = plugin("sh", wrapper + code.replace("\n        ", "\n"), "SessionStart", "", prelude=False)
    assert_loud_only_where_lost("wrong-hook-event-name", files)


@pytest.mark.parametrize("test", ['[[ "${BASH_SOURCE[0]}" «!¦=»= "${0}" ]]', '[ "$0" «!¦»= "$BASH_SOURCE" ]'])
def test_what_a_sourced_file_does_only_when_run_is_not_judged(test):
    library = f'=== hooks/lib.sh\nif {test}; then\n  echo "Blocked: usage"\n  exit 2\nfi'
    assert_loud_only_where_lost("lost-block-reason", plugin("sh", f'. "${{CLAUDE_PLUGIN_ROOT}}/hooks/lib.sh"\n{library}'))


@pytest.mark.parametrize(("language", "script"), [
    ("js", 'const isCursor = event.cwd === "/";\nif («!isCursor¦isCursor») {\n' + "  tidy();\n" * 9 + '  console.log(JSON.stringify({additionalContext: "Tides"}));\n}'),
    ("py", 'if «tool¦host» == "codex":\n    print(json.dumps({"additionalContext": "Tides"}))'),
    ("py", 'if host == "codex"« or host == "claude"¦»:\n    print(json.dumps({"additionalContext": "Tides"}))'),
    ("sh", 'if [ "$HARNESS" «!=¦=» "copilot" ]; then\n  echo \'{"additionalContext": "Tides"}\'\nfi'),
    ("sh", 'if [ "$HARNESS" = "copilot" ]; then\n  true\n«else\n¦»  echo \'{"additionalContext": "Tides"}\'\nfi'),
])
def test_a_reply_in_another_hosts_branch_is_left_alone(language, script):
    assert_loud_only_where_lost("misplaced-output-field", plugin(language, script, "UserPromptSubmit"))


def second_read(condition, after, *declared):
    """The severities for a script that declares these options, and reads stdin again where the condition holds."""
    lines = ["import argparse", "parser = argparse.ArgumentParser()", *declared, f"if {condition}:"]
    return loud("stdin-read-twice", plugin("py", "\n".join([*lines, "    json.load(sys.stdin)"]), after=after))


@pytest.mark.parametrize(
    ("declared", "after"),
    [
        ('parser.add_argument("-s", "--step")', " --step «end¦begin»"),
        ('parser.add_argument("--phase", dest="step")', " --phase=«end¦begin»"),
        (
            'parser.add_argument("--root"); steps = parser.add_subparsers(dest="step"); steps.add_parser("begin"); steps.add_parser("end")',
            " --root end «end¦begin»",
        ),
    ],
)
def test_argparse_picks_the_branch(declared, after):
    for side, expected in ((r"\1", ["warning"]), (r"\2", [])):
        line = TWIN.sub(side, after)
        assert second_read('parser.parse_args().step == "end"', line, declared, "sys.stdin.read()") == expected


def test_an_option_that_argparse_converts_may_be_anything():
    declared = 'parser.add_argument("--step", type=str.lower)'
    assert second_read('parser.parse_args().step == "end"', " --step END", declared) == ["warning"]


@pytest.mark.parametrize(
    ("declared", "after"),
    [
        ('parser.add_argument("--strict", action="store_const", dest="mode", const="block")', " --mode warn --strict"),
        ('parser.add_argument("--level", type=str.lower, dest="mode")', " --mode warn --level BLOCK"),
        ('parser.add_mutually_exclusive_group().add_argument("--level", dest="mode")', " --mode warn --level block"),
        (
            'parser.add_subparsers(dest="step").add_parser("check").add_argument("--mode")',
            " --mode warn check --mode block",
        ),
    ],
)
def test_an_option_that_a_later_one_may_replace_may_be_anything(declared, after):
    options = 'parser.add_argument("--mode")', declared
    assert second_read('parser.parse_args().mode == "block"', after, *options) == ["warning"]


def test_an_option_that_is_set_on_one_path_keeps_its_value_on_the_other():
    code = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--mode")
        parser.add_argument("--block", action="store_true")
        args = parser.parse_args()
        if event.get("permission_mode") == "plan":
            args.block = False
        if args.block:
            json.load(sys.stdin)
    """
    assert loud("stdin-read-twice", plugin("py", code, after=" --mode strict --block")) == ["warning"]


@pytest.mark.parametrize("rule", ["invalid-output-value", "unknown-input-field"])
@pytest.mark.parametrize(("otherwise", "is_loud"), [('print("Tides")', False), ("pass", True)])
def test_a_consent_for_another_hosts_payload_is_left_alone_if_the_hook_works_without_it(rule, otherwise, is_loud):
    code = f"""
        if event.get("event") == "opened":
            print("Tides", file=sys.stderr)
            print('{{"decision": "allow"}}')
        else:
            {otherwise}
    """
    assert bool(loud(rule, plugin("py", code, "SessionStart", ""))) == is_loud


@pytest.mark.parametrize(
    ("name", "beside", "expected"),
    [("opened", "envelope", []), ("opened", "source", ["warning"]), ("SessionStart", "envelope", ["warning"])],
)
def test_a_test_for_another_envelope_is_a_note_where_the_rest_was_not_read(name, beside, expected):
    code = f'if event.get("event") == "{name}" and event.get("{beside}"):\n    print("Tides")\nelse:\n    exec(rest)'
    assert loud("unknown-input-field", plugin("py", code, "SessionStart", "")) == expected


@pytest.mark.parametrize(("reason", "is_loud"), [('$(quoted "$input") || exit 0', False), ('""', True)])
def test_a_costly_helper_that_succeeds_is_not_taken_to_print_nothing(reason, is_loud):
    tests = "".join(
        f"  if [ -f a{each} ] && [ -f b{each} ]; then [ -f c{each} ] || return 1; fi\n" for each in range(30)
    )
    reply = """printf '{"decision": "block", "reason": %s}' "$reason\""""
    script = f"quoted() {{\n{tests}  printf %s \"$1\" | python3 -c 'import json; print(json.dumps(input()))'\n}}\nreason={reason}\n{reply}"
    assert bool(loud("output-not-json", plugin("sh", script))) == is_loud
