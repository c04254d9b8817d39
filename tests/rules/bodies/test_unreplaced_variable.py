"""Variables that nothing replaces in a body."""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_twins, assert_warning_only_when_sure
from tests.builders import COUNT_COMMAND, TIDY_SCRIPTS, bash_fence, tidy_skill
from tests.fixtures import check

UNBRACED = COUNT_COMMAND + "Run `python3 $CLAUDE_PLUGIN_ROOT/scripts/tally.py`.\n"


def test_variables_that_are_not_replaced():
    check("unreplaced-variable", """
        === scripts/go.sh
        === commands/go.md
        Run `"$CLAUDE_PLUGIN_ROOT"/scripts/go.sh` or ${CLAUDE_SKILL_DIR}/scripts/go.sh. It is $CLAUDE_PLUGIN_ROOT.
              ^^^^^^^^^^^^^^^^^^^ without braces
                                                     ^^^^^^^^^^^^^^^^^^^ outside a skill
    """, fixed={"commands/go.md": '"${CLAUDE_PLUGIN_ROOT}"/scripts/go.sh` or ${CLAUDE_PLUGIN_ROOT}/scripts'})


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "unreplaced-variable": [
        (COUNT_COMMAND + "```bash\nAT=<>$CLAUDE_PLUGIN_ROOT/scripts/tally.py\n```", "", "${CLAUDE_PLUGIN_ROOT:+"),
        (COUNT_COMMAND + "Run `python3 $CLAUDE_PLUGIN_ROOT/scripts/tally.py`.<>", "", " If that is not set, search."),
        (COUNT_COMMAND + "```bash\n<>python3 $CLAUDE_PLUGIN_ROOT/scripts/tally.py\n```", "", "# "),
        (COUNT_COMMAND + "```bash\n<>\nls $CLAUDE_PLUGIN_ROOT/scripts/tally.py\n```", "pwd", "ls ~/.claude/plugins/cache/*/scripts/tally.py"),
        (UNBRACED + "<>", "", "Put the plugin's folder for `$CLAUDE_PLUGIN_ROOT`."),
        (UNBRACED + "=== hooks/start.sh\n<>", "", 'echo "export CLAUDE_PLUGIN_ROOT=$PWD" >> "$CLAUDE_ENV_FILE"'),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("unreplaced-variable", TIDY_SCRIPTS + tidy_skill("Run `python3 ${CLAUDE_PLUGIN_«DIR¦ROOT»}/scripts/top.py`.")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_an_escaped_variable_is_only_printed():
    code = bash_fence('echo "Try «¦\\»$CLAUDE_PLUGIN_ROOT/scripts/tally.py"')
    assert_loud_only_where_lost("unreplaced-variable", COUNT_COMMAND + code)


def test_a_list_that_only_describes_scripts_is_a_note():
    files = "=== lib/io.py\n=== commands/go.md\n- «Run ¦»`$CLAUDE_PLUGIN_ROOT/lib/io.py` - reads the event"
    assert_loud_only_where_lost("unreplaced-variable", files)
