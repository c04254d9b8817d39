"""Keys that a header gives twice."""

import pytest

from tests.assertions import assert_outcome
from tests.builders import plugin_agent, plugin_command
from tests.fixtures import check


def test_the_lost_value_is_marked():
    check("duplicate-key", """
        === agents/scout.md
        ---
        tools: Read
        ^^^^^ error: `tools` is written twice
        tools: Grep
        ---
    """)


def test_a_value_that_would_change_nothing_draws_a_note():
    check("duplicate-key", """
        === agents/scout.md
        ---
        color: red
        ^^^^^ info: `color` is written twice, so this value is lost
        model: opus
        ^^^^^ info: `model` is written twice, which strict
        tools:
        ^^^^^ info: `tools` is written twice, which strict
        color: blue
        model: opus
        tools: Grep
        ---
    """)


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "duplicate-key": [
        (plugin_agent("tools: Read, Grep\ntools: Read"), "error", "is lost"),
        (plugin_agent("tools: Read\ntools: [Grep, Read]"), "info", "strict YAML"),
        (plugin_agent("description: Judges plans"), "info", "strict YAML"),
        (plugin_agent("model: opus\nmodel: sonnet"), "warning", "is lost"),
        (plugin_command("argument-hint: old\nargument-hint: new"), "info", "is lost"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)
