"""Names, models and other values of a header.

Rules: invalid-agent-name, invalid-field-value, nonstandard-skill-name, uninvocable-skill, unknown-model.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import agent, manifest, markdown, one_finding, plugin_agent, severities, ship_skill
from tests.fixtures import check

NAMELESS_AGENT = "=== .claude/agents/judge.md\n---\ndescription: Judges\n---\n"


def test_values():
    check("invalid-field-value", """
        === skills/a/SKILL.md
        ---
        context: Fork
                 ^^^^ write `fork`
        effort: extreme
                ^^^^^^^ write one of `low`
        user-invocable: "No"
        ---
        === agents/b.md
        ---
        maxTurns: many
                  ^^^^ a whole number
        effort: High
        tools: {read: true}
               ^^^^^^^^^^^^ the agent gets no tools
        ---
    """, fixed={"skills/a/SKILL.md": "context: fork"})


def test_models():
    check("unknown-model", """
        === agents/a.md
        ---
        model: sonnet-4.5
               ^^^^^^^^^^ write `sonnet`
        ---
        === agents/b.md
        ---
        model: us.anthropic.claude-opus-4-1-20250805-v1:0
        ---
        === agents/c.md
        ---
        model: Opus[1m]
        ---
        === agents/d.md
        ---
        model: claude-3-5-haiku-latest
        ---
    """)


def test_specification_limits():
    check("nonstandard-skill-field", f"""
        === skills/a/SKILL.md
        ---
        name: a
        description: {"x" * 1025}
        ^^^^^^^^^^^ 1,025 characters
        model: haiku
        ^^^^^ not a field of the Agent Skills specification
        metadata:
          version: 1.0
          ^^^^^^^ warning
        ---
    """, fixed={"skills/a/SKILL.md": 'version: "1.0"'})
    check("nonstandard-skill-name", """
        === skills/a/SKILL.md
        ---
        name: b
              ^ differs from its folder's name
        ---
        === skills/a--b/SKILL.md
        ---
        name: a--b
              ^^^^ twice in a row
        ---
    """)


def test_a_swallowed_comment_counts_by_what_it_changes():
    check("invalid-field-value", """
        === skills/a/SKILL.md
        ---
        description: Use when: asked
        disable-model-invocation: false # both
                                  ^^^^^^^^^^^^ info: this header needs repair
        user-invocable: true # both
                        ^^^^^^^^^^^ error: this header needs repair
        ---
        === agents/b.md
        ---
        description: Use when: asked
        tools: Read # no Write
               ^^^^^^^^^^^^^^^ warning: this header needs repair
        disallowedTools: Edit # never
                         ^^^^^^^^^^^^ info: this header needs repair
        ---
    """)


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "invalid-agent-name": [
        (NAMELESS_AGENT, "error", ""),
        (manifest(agents=["./.claude/agents/judge.md"]) + NAMELESS_AGENT, "info", ""),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "invalid-agent-name": [markdown(".claude/agents/«helper¦_shared».md")],
    "invalid-field-value": [ship_skill("context: «Fork¦main»"), ship_skill("context: «isolated¦Runs before a release»")],
    "unknown-model": [
        markdown("«¦.claude/»agents/helper.md", "name: helper\ndescription: Helps\nmodel: local-7b"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_a_foreign_model_that_the_description_names_is_meant():
    assert_loud_only_where_lost("unknown-model", plugin_agent("model: kelp-3").replace("Judges", "Judges «code¦with Kelp-3»"))


def test_an_everyday_word_in_the_description_names_no_model():
    assert severities("unknown-model", plugin_agent("model: fast").replace("Judges", "Judges fast")) == ["warning"]


def test_a_context_that_asks_for_none_of_its_own_is_a_note():
    assert_loud_only_where_lost("invalid-field-value", ship_skill("context: «isolated¦workspace»"))
    assert_loud_only_where_lost("invalid-field-value", ship_skill("context: workspace«\nagent: Explore¦»"))


@pytest.mark.parametrize("name", ["", '""', "7", "[judge]"])
def test_a_project_agent_needs_text_for_a_name(name):
    header = f"=== .claude/agents/judge.md\n---\nname: «{name}¦judge»\ndescription: Judges\n---\n"
    assert_twins("invalid-agent-name", header, bare=True)


def test_a_retired_reader_in_a_deny_list_is_not_replaced():
    found = one_finding(agent("disallowedTools: NotebookRead"), "unknown-tool")
    assert (found.severity, found.finding.fixes) == ("info", ())
    assert one_finding(agent("disallowedTools: MultiEdit"), "unknown-tool").severity == "warning"


def test_an_agents_flat_hooks_need_groups_wherever_they_go():
    found = one_finding(agent("hooks: {Stop: [{command: lint}]}"), "ignored-key")
    assert "`SubagentStop`" in found.finding.message
    assert found.finding.message.endswith("a `hooks` list of typed handlers")
