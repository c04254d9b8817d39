"""Lines whose loss costs little, and advice that must fit the event."""

import pytest

from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin


def found(rule, fixture):
    return diagnose(memory_tree(fixture), rule)


def loud(rule, fixture):
    return [each.severity for each in found(rule, fixture) if each.severity != "info"]


@pytest.mark.parametrize(("event", "has_prompt"), [("PreToolUse", True), ("Stop", False)])
def test_the_advice_to_approve_says_that_it_skips_the_prompt(event, has_prompt):
    (only,) = found("invalid-output-value", plugin("sh", """echo '{"decision": "allow"}'""", event))
    assert ("permission prompt" in only.finding.message) == has_prompt


@pytest.mark.parametrize(("matcher", "expected"), [("Bash(make:*)", []), ("Bash", ["warning"])])
def test_a_hook_that_never_fires_loses_no_message(matcher, expected):
    assert loud("unseen-message", plugin("sh", 'echo "Remember the tide table"', "PostToolUse", matcher)) == expected


@pytest.mark.parametrize(("said", "expected"), [("Tide table passed", []), ("High water is at noon", ["warning"])])
def test_the_all_clear_of_a_check_that_fails_aloud_is_a_note(said, expected):
    body = f"""
        main() {{
          if [ -f tides.csv ]; then echo "{said}"; return 0; else echo "Check failed" >&2; return 1; fi
        }}
        main
    """
    assert loud("unseen-message", plugin("sh", body)) == expected


@pytest.mark.parametrize(("remark", "expected"), [("Cowork cannot block", "warning"), ("A mere hint", "error")])
def test_a_reply_for_another_app_is_no_certain_loss(remark, expected):
    body = f"""
        if os.path.exists("tides.lock"):
            print(json.dumps({{"decision": "block", "reason": "Locked"}}))
        else:
            # {remark}
            print(json.dumps({{"hookSpecificOutput": {{"additionalContext": "Locked"}}}}))
    """
    assert loud("missing-hook-event-name", plugin("py", body)) == [expected]


@pytest.mark.parametrize(("others", "expected"), [('"--force", "--hard"', []), ('"--force"', ["warning"])])
def test_a_boundary_is_a_note_where_other_patterns_cover_its_cases(others, expected):
    body = rf"""
        for pattern in [r"\b--(force|hard)", {others}]:
            if re.search(pattern, event["tool_input"]["command"]):
                sys.exit(2)
    """
    assert loud("misplaced-word-boundary", plugin("py", body)) == expected


@pytest.mark.parametrize(("field", "remedy"), [("worktree_name", "write `name`"), ("berth", "it has `name`")])
def test_the_advice_names_the_fields_of_the_event_itself(field, remedy):
    (only,) = found("unknown-input-field", plugin("py", f'print(event.get("{field}"))', "WorktreeCreate"))
    assert only.finding.message.endswith(remedy)


def test_only_a_choice_in_the_editor_turns_consent_into_approval():
    (only,) = found("invalid-output-value", plugin("sh", """echo '{"decision": "allow"}'"""))
    offered = [(fix.title, fix.safety) for fix in only.finding.fixes]
    assert offered == [("Remove `decision`", "unsafe"), ("Change to `approve`", "choice")]


@pytest.mark.parametrize(("word", "expected"), [("ask", "warning"), ("passthrough", "warning"), ("block", "error")])
def test_a_discarded_abstention_changes_no_outcome(word, expected):
    reply = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": word}}}
    assert loud("invalid-output-value", plugin("py", f"print(json.dumps({reply}))", "PermissionRequest")) == [expected]


@pytest.mark.parametrize(("older", "expected"), [("block", []), ("approve", ["warning"])])
def test_a_decision_that_is_repeated_where_it_works_is_a_note(older, expected):
    body = f'print(json.dumps({{"decision": "{older}", "permissionDecision": "deny"}}))'
    assert loud("misplaced-output-field", plugin("py", body)) == expected


def test_finding_nothing_to_check_is_no_verdict():
    body = """
        [ -d tides ] || { echo "No tide.csv files found" >&2; exit 1; }
        grep -q noon tides/today.csv || { echo "The table lacks noon" >&2; exit 1; }
    """
    assert loud("exit-code-does-not-block", plugin("sh", body, "PostToolUse", prelude=False)) == ["warning"]


@pytest.mark.parametrize(("key", "expected"), [("$schema", "warning"), ("description", "warning"), ("run", "error")])
def test_a_hooks_file_of_remarks_loses_no_hook(key, expected):
    assert loud("malformed-hook", f'=== hooks/hooks.json\n{{"{key}": "tides"}}\n') == [expected]


@pytest.mark.parametrize(("name", "expected"), [("tides", []), ("archive", ["warning"])])
def test_a_folder_called_archive_is_one_unless_that_is_the_name_of_the_plugin(name, expected):
    manifest = f'=== archive/.claude-plugin/plugin.json\n{{"name": "{name}"}}\n'
    assert loud("malformed-hook", manifest + "=== archive/hooks/hooks.json\n{}\n") == expected
