"""Scripts that are not found from where a command runs."""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_twins, assert_warning_only_when_sure
from tests.builders import COUNT_COMMAND, DEMO, TIDY_SCRIPTS, findings, ship_skill, tidy_skill
from tests.fixtures import ROOT

# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "unreachable-script": [
        ("=== <>/tally.py\n=== commands/count.md\nRun `python3 <>/tally.py`.", "scripts", ".claude/scripts"),
        (COUNT_COMMAND + "Run `python3 scripts/tally.py`.\n=== .git/HEAD\n=== <>.md", "README", "CLAUDE"),
        (COUNT_COMMAND + "<> `python3 scripts/tally.py`.", "Run", "In your project, run"),
        ("=== .claude/skills/a/scripts/go.py\n=== .claude/skills/a/SKILL.md\nNow: !`python3 scripts/go.py`\n=== scripts/<>.py", "other", "go"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("unreachable-script", TIDY_SCRIPTS + tidy_skill("Now: !`python3 «¦${CLAUDE_SKILL_DIR}/»scripts/own.py`")),
    ("unreachable-script", TIDY_SCRIPTS + tidy_skill("Now: !`«¦sh »${CLAUDE_SKILL_DIR}/scripts/go.sh`")),
    ("unreachable-script", TIDY_SCRIPTS + tidy_skill("Run `python3 scripts/«top¦own».py`, then `python3 scripts/«top¦own».py -v`.")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_a_relative_script_is_a_note_where_claude_is_started_in_the_plugin():
    files = f"=== CLAUDE.md\n=== README.md\ncd «your-app¦~/src/{ROOT.rpartition('/')[2]}» && claude\n{COUNT_COMMAND}Run `python3 scripts/tally.py`."
    assert_loud_only_where_lost("unreachable-script", DEMO + files)


@pytest.mark.parametrize(("first", "is_told"), [("import sys", True), ("#!/usr/bin/env python3", False)])
def test_a_script_with_no_first_line_needs_more_than_the_run_bit(first, is_told):
    files = ship_skill(body="Run `${CLAUDE_SKILL_DIR}/tag.py --all`.") + f"=== skills/ship/tag.py\n{first}\n"
    [found] = findings("unreachable-script", files)
    assert ("`#!` line" in found.finding.message) == is_told


def test_a_script_that_a_step_copies_into_the_project_is_a_note():
    step = '=== commands/connect.md\n```\ncp "${CLAUDE_PLUGIN_ROOT}/scripts/tally.py" «backup¦scripts»/\n```\n'
    assert_loud_only_where_lost("unreachable-script", f"{step}{COUNT_COMMAND}Run `python3 scripts/tally.py`.\n")


def test_a_script_that_a_sentence_copies_into_the_project_is_a_note():
    step = "=== commands/connect.md\n«Never¦If it is missing,» copy it to `scripts/tally.py` in the user's project.\n"
    assert_loud_only_where_lost("unreachable-script", f"{step}{COUNT_COMMAND}Run `python3 scripts/tally.py`.\n")


def test_a_script_outside_the_plugin_is_not_called_bundled():
    files = "=== kit/.claude-plugin/plugin.json\n{}\n=== «kit/¦»scripts/lint.py\n=== kit/commands/go.md\nRun `python3 «¦../»scripts/lint.py`.\n"
    assert_loud_only_where_lost("unreachable-script", files)


def test_a_command_that_is_marked_as_wrong_is_not_run():
    assert_loud_only_where_lost("unreachable-script", f"{COUNT_COMMAND}```bash\n# «First¦WRONG»: call it\npython3 scripts/tally.py\n```\n")
