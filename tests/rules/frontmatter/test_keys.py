"""Keys that are misspelt or not read.

Rules: ignored-key, misspelt-key, nonstandard-skill-field.
"""

import pytest

from tests.assertions import assert_error_then_warning, assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import (
    DEMO,
    agent,
    bare_agent,
    faults,
    findings,
    judge_agent,
    plugin_agent,
    plugin_command,
    severities,
    ship_skill,
    tagging_agent,
    tidy_skill,
    verdict,
)
from tests.fixtures import check


def hooked_agent(event, matcher):
    handler = "{type: command, command: ./guard}"
    return tagging_agent(f"tools: Read, Bash\nhooks:\n  {event}:\n    - matcher: '{matcher}'\n      hooks: [{handler}]")


def test_slips_are_renamed_and_keys_of_ones_own_are_left():
    check("misspelt-key", """
        === skills/a/SKILL.md
        ---
        descripton: Ships
        ^^^^^^^^^^ warning: `descripton` is not a key of a skill and is ignored
        mode: agent
        tools: [cursor, codex]
        agents: [a, b]
        tags: [x]
        disallowedTools: Write
        ---
    """, fixed={"skills/a/SKILL.md": "description: Ships"})


def test_keys_without_effect():
    check("ignored-key", """
        === agents/a.md
        ---
        description: Reviews
        permissionMode: default
        context: fork
        ^^^^^^^ info: `context` is a key of skills
        hooks: {Stop: [{hooks: [{type: command, command: "true"}]}]}
        ^^^^^ error: a plugin ignores an agent's `hooks`
        ---
        === skills/b/SKILL.md
        ---
        description: Explores
        agent: Explore
        ^^^^^ counts only with `context: fork`
        color: red
        ---
    """, fixed={"skills/b/SKILL.md": "context: fork\n---"})


def test_permission_rules_on_an_agent_may_be_meant_to_approve():
    check("misspelt-key", """
        === agents/a.md
        ---
        allowed-tools: Bash(ls *)
        ^^^^^^^^^^^^^ warning: `allowed-tools` is not a key of an agent and is ignored, so it neither approves
        ---
        === agents/b.md
        ---
        allowed-tools: Read
        ^^^^^^^^^^^^^ every tool that is not denied
        disallowedTools: Write
        ---
    """)


def test_ignored_keys_that_would_do_nothing_anywhere():
    check("ignored-key", """
        === agents/a.md
        ---
        tools: Read
        permissionMode: acceptEdits
        ^^^^^^^^^^^^^^ info: a plugin ignores
        hooks: {Stop: [{command: done}]}
        ^^^^^ warning: a plugin ignores
        ---
        === agents/b.md
        ---
        tools: Read, Edit
        permissionMode: acceptEdits
        ^^^^^^^^^^^^^^ warning: a plugin ignores
        hooks: {Stop: [{hooks: [{type: command, command: done}]}]}
        ^^^^^ write `SubagentStop` for `Stop`
        ---
    """)


def test_an_agent_key_among_the_authors_own_keys_may_be_a_label():
    check("ignored-key", """
        === skills/a/SKILL.md
        ---
        agent: scout
        ^^^^^ info: `agent` counts only
        team: maps
        ---
        === agents/scout.md
        Scout.
        === skills/b/SKILL.md
        ---
        agent: Explore
        ^^^^^ warning: `agent` counts only
        team: maps
        ---
    """)


def test_triggers_are_lost_only_where_the_model_may_start_the_skill():
    check("misspelt-key", """
        === skills/a/SKILL.md
        ---
        when-to-use: Before a release
        ^^^^^^^^^^^ info: `when-to-use` is not
        disable-model-invocation: true
        ---
        === skills/b/SKILL.md
        ---
        when-to-use: Before a release
        ^^^^^^^^^^^ warning: `when-to-use` is not
        ---
    """)


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("misspelt-key", judge_agent("permission_mode: plan"), "warning"),
    ("misspelt-key", judge_agent("mcp_servers: [parts]"), "info"),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


@pytest.mark.parametrize(("mode", "advice"), [("plan", "remove it, and if it is to be read-only"), ("acceptEdits", "remove it, or move")])
def test_the_advice_for_an_ignored_mode_fits_the_mode(mode, advice):
    check("ignored-key", f"""
        === agents/a.md
        ---
        description: Fixes
        permissionMode: {mode}
        ^^^^^^^^^^^^^^ warning: a plugin ignores an agent's `permissionMode`, so the agent runs in the session's mode; {advice}
        ---
    """)


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("misspelt-key", ship_skill("«disable_model_invocation: true¦user_invocable: false»")),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert_error_then_warning(rule, fixture)


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [("ignored-key", agent("permissionMode: acceptEdits"))],
)
def test_what_only_a_plugin_loses_needs_a_manifest(rule, fixture):
    assert severities(rule, DEMO + fixture) == ["warning"]
    assert severities(rule, fixture, bare=True) in ([], ["info"])


@pytest.mark.parametrize(
    ("fixture", "severity"),
    [
        (hooked_agent("PreToolUse", "Write|Edit"), "info"),
        (hooked_agent("PreToolUse", "Write|Bash"), "error"),
        (hooked_agent("PreToolUse", "*"), "error"),
        (hooked_agent("PreToolUse", ""), "error"),
        (hooked_agent("Stop", "Write"), "error"),
        (hooked_agent("Stop", "") + "=== README.md\n    cp agents/*.md ~/.claude/agents/\n", "warning"),
        (hooked_agent("Stop", "") + "=== README.md\nYour own agents go in `.claude/agents/`.\n", "error"),
    ],
)
def test_an_agents_hooks_are_an_error_only_where_they_are_certainly_missed(fixture, severity):
    assert verdict("ignored-key", fixture)[0] == severity


@pytest.mark.parametrize(("prompt", "advice"), [("/demo:ship", "Skill tool"), ("Read the log", "put it in the body")])
def test_a_slash_command_cannot_move_to_the_body(prompt, advice):
    assert advice in verdict("ignored-key", tagging_agent(f"initialPrompt: {prompt}"))[1]


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "misspelt-key": [
        (plugin_agent("allowed-tools: Read"), "error", "write `tools`"),
        (plugin_agent("allowed-tools: read, bash"), "error", "with Claude Code's names"),
        (plugin_agent("allowed-tools: [open_file, run_shell]"), "warning", "with Claude Code's names"),
        (plugin_agent("allowed-tools: []"), "warning", "write `tools`"),
        (plugin_agent("allowed-tools:"), "info", ""),
        (plugin_agent("allowed-tools: inherit"), "info", ""),
        (plugin_agent("disallowed-tools: Write"), "error", "write `disallowedTools`"),
        (plugin_agent("disallowed-tools: Bash(rm *)"), "error", "denies the whole tool"),
        (plugin_agent("disallowed-tools: []"), "info", ""),
        (plugin_agent("disallowed-tools: AskUserQuestion, MultiEdit"), "info", ""),
    ],
    "ignored-key": [(plugin_agent("hooks:\n  Stop:\n    - hooks: []"), "warning", "")],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# Sound plugins that resemble faulty ones.
QUIET = {
    "a slip that restates the default": ("misspelt-key", """
        === skills/ship/SKILL.md
        ---
        description: Ships
        user_invocable: true
        ---
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("misspelt-key", tidy_skill(header="«disable-auto-invocation¦disable-model-invocation»: true")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# Twins, as `«faulty¦sound»`, in a folder without a manifest.
BARE_TWINS = [
    ("misspelt-key", bare_agent("description: Helps\n«allowed-tools¦tools»: Read")),
]


@pytest.mark.parametrize(("rule", "fixture"), BARE_TWINS)
def test_twins_without_a_manifest(rule, fixture):
    assert_twins(rule, fixture, bare=True)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "ignored-key": [
        agent("permissionMode: plan\ntools: Read«, Edit¦»"),
        agent("mcpServers:\n  - db«: {command: x}¦»"),
        agent("hooks:\n  Stop:\n    - hooks: [{type: command, command: bin/«own¦both».sh}]")
        + '=== hooks/hooks.json\n{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bin/both.sh"}]}]}}\n',
        ship_skill("agent: «Explore¦build»"),
        ship_skill("agent: helper", "«Tag it.¦Dispatch helper.»") + agent(""),
    ],
    "misspelt-key": [
        ship_skill("tools: Read, «Bash¦Grep»"),
        agent("«¦tools: Read, Grep\n»allowed-tools: Read"),
        agent("tools: Read«, Write¦»\ndisallowed-tools: Write"),
        agent("allowed-tools: '«Read¦*»'"),
        agent("«skils¦skill»: ship"),
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("value", "right"), [("query", "`arguments`"), ("query (words to seek)", "`argument-hint`")])
def test_a_slip_for_arguments_that_holds_prose_is_a_hint(value, right):
    assert_outcome("misspelt-key", plugin_command(f"description: Ships\nargument: {value}"), "warning", f"write {right}")


def test_a_misspelt_key_that_holds_nothing_is_a_note():
    assert_loud_only_where_lost("misspelt-key", plugin_command('description: Ships\nargument: "«query¦»"'))


def test_a_slip_is_not_renamed_where_its_value_would_hide_the_skill():
    (found,) = findings("misspelt-key", ship_skill("userInvocable: ship"))
    assert (found.severity, found.finding.fixes) == ("info", ())


@pytest.mark.parametrize(("value", "body", "right"), [
    ("tag - which release to ship", "Ship $ARGUMENTS.", "`argument-hint`"),
    ("tag channel", "Ship $tag to $channel.", "`arguments`"),
])
def test_several_words_name_arguments_only_if_the_text_uses_one(value, body, right):
    assert_outcome("misspelt-key", ship_skill(f"argument: {value}", body), "warning", f"write {right}")


@pytest.mark.parametrize(("header", "severity", "advice"), [
    ("user_invocable: false\ndisable-model-invocation: true", "warning", "nobody could start the skill"),
    ("user-invocable: false\ndisable_model_invocation: true", "error", "nobody could start the skill"),
    ("user_invocable: false\ndisable-model-invocation: false", "warning", "write `user-invocable`"),
])
def test_no_spelling_is_advised_that_closes_a_skill_to_everyone(header, severity, advice):
    assert_outcome("misspelt-key", ship_skill(header), severity, advice)


def test_two_misspelt_keys_are_not_both_corrected_if_that_closes_the_skill():
    found = findings("misspelt-key", ship_skill("user_invocable: false\ndisable_model_invocation: true"))
    assert [bool(each.finding.fixes) for each in found] == [False, True]
