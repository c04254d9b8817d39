"""Handoffs to a skill that only the user may start."""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_loud_only_with_evidence
from tests.builders import (
    DEMO,
    HIDDEN_SKILL,
    SHIP,
    bare_messages,
    body_severities,
    faults,
    one_finding,
    pointer_severities,
)
from tests.fixtures import check, diagnose, memory_tree

USER_ONLY = """
        === skills/deploy/SKILL.md
        ---
        description: Deploys
        disable-model-invocation: true
        ---"""
MANUAL = "=== skills/set-sail/SKILL.md\n---\ndescription: Sails\ndisable-model-invocation: true\n---\n"
GATED = "=== skills/deploy/SKILL.md\n---\ndisable-model-invocation: true\n---\n=== skills/build/SKILL.md\n"


def test_orders_to_call_a_user_only_skill():
    check("user-only-handoff", USER_ONLY + """
        === agents/shipper.md
        ---
        skills: [deploy]
                 ^^^^^^ error: only the user may invoke `deploy`, so it is not preloaded
        ---
        1. Use the Skill tool to invoke `demo:deploy`.
                                         ^^^^^^^^^^^ error
        2. Then run the `deploy` skill.
                         ^^^^^^ warning
    """, fixed={"skills/deploy/SKILL.md": "description: Deploys\n---"})


def test_leaving_a_user_only_skill_to_the_user_is_fine():
    check("user-only-handoff", USER_ONLY + """
        === skills/release/SKILL.md
        Tell the user to run `demo:deploy`. Do not invoke `deploy` yourself. Next: run `/demo:deploy`.

        The `deploy` skill reads this file.
    """)


@pytest.mark.parametrize("text", [
    "`deploy` is closed to the Skill tool.",
    "Invoke `deploy`. As it has `disable-model-invocation`, read its file and follow it.",
])
def test_a_text_that_allows_for_a_user_only_skill_is_fine(text):
    assert not diagnose(memory_tree(f"=== skills/deploy/SKILL.md\n---\ndisable-model-invocation: true\n---\n=== commands/go.md\n{text}"), "user-only-handoff")


def test_an_alternative_is_no_handoff():
    assert pointer_severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill.") == {"info"}
    assert pointer_severities("user-only-handoff", "Use the `wipe-all` skill to clear the desk.") == {"warning"}
    assert pointer_severities("user-only-handoff", "2. Use `demo:wipe-all`.") == {"warning"}
    assert pointer_severities("user-only-handoff", "For a clean slate, invoke the `wipe-all` skill instead.") == {"warning"}
    assert not pointer_severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill instead.")


def test_a_program_may_share_a_skills_name():
    assert not pointer_severities("user-only-handoff", "Run `wipe-all` and print its output.")
    assert pointer_severities("user-only-handoff", "Run `demo:wipe-all` and print its output.") == {"warning"}


def test_the_model_gets_the_skill_behind_a_user_only_command():
    fixture = DEMO + "=== commands/moor.md\n---\ndisable-model-invocation: true\n---\n=== commands/go.md\nInvoke `demo:moor`.\n"
    assert bare_messages("user-only-handoff", fixture + "=== skills/sail/SKILL.md\n")
    assert not bare_messages("user-only-handoff", fixture + "=== skills/moor/SKILL.md\n")


def test_the_user_is_not_asked_to_run_what_they_cannot():
    hidden = "=== skills/moor/SKILL.md\n---\ndisable-model-invocation: true\nuser-invocable: false\n---\n"
    [message] = bare_messages("user-only-handoff", DEMO + hidden + "=== commands/go.md\nInvoke `demo:moor`.\n")
    assert "user" not in message


@pytest.mark.parametrize(("top", "order", "severity"), [
    ("", "Invoke the `moor` skill.", "info"),
    ("", "Use the Skill tool to invoke `moor`.", "error"),
    (DEMO, "Invoke the `moor` skill.", "warning"),
])
def test_a_bare_skill_may_be_run_by_its_path(top, order, severity):
    fixture = (
        f"{top}=== skills/moor/SKILL.md\n---\ndescription: Moors\ndisable-model-invocation: true\n---\n"
        f"=== skills/sail/SKILL.md\n---\ndescription: Sails\n---\n{order}\n"
    )
    assert one_finding(fixture, "user-only-handoff", bare=True).severity == severity


@pytest.mark.parametrize(("lead", "expected"), [("Mind this:", ["warning"]), ("Stop with this message:", [])])
def test_an_announced_block_quote_is_said_and_not_obeyed(lead, expected):
    hidden = "=== skills/wipe-all/SKILL.md\n---\ndescription: Wipes\ndisable-model-invocation: true\n---\n"
    assert body_severities("user-only-handoff", f"{lead}\n\n> It is dirty. Run `demo:wipe-all` first.", hidden) == expected


# Sound plugins that resemble faulty ones.
QUIET = {
    "a command that hides a user-only skill": ("user-only-handoff", """
        === skills/ship/SKILL.md
        ---
        description: Ships
        disable-model-invocation: true
        ---
        === commands/ship.md
        === commands/release.md
        Invoke `demo:ship` with the Skill tool.
    """),
    "a subcommand with the name of a user-only skill": ("user-only-handoff", """
        === skills/fast/SKILL.md
        ---
        description: Hurries
        disable-model-invocation: true
        ---
        === skills/tips/SKILL.md
        Use `fast` for small changes.
    """),
    "an order in words for the user": ("user-only-handoff", """
        === skills/check-text/SKILL.md
        ---
        description: Checks
        disable-model-invocation: true
        ---
        === skills/mend/SKILL.md
        Otherwise stop with "Nothing found. Invoke the check-text skill first."
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "user-only-handoff",
        MANUAL + "=== agents/mate.md\nSay:\n<>The chart is missing.\nInvoke /set-sail instead.<>\nThen stop.",
        "",
        '"',
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# One fault as several authors would write it.
FAULTS = {
    "user-only-handoff": [
        GATED + "Without asking the user, run `/demo:deploy` yourself.",
        GATED + "When the build passes, automatically run `/demo:deploy`.",
        GATED + "Immediately invoke `demo:deploy`.",
        GATED + "**REQUIRED SUB-SKILL:** Use demo:deploy",
        GATED + "You **must** use `demo:deploy`.",
        GATED + "**Last step:** Invoke `demo:deploy`.",
        GATED + "Once the tag exists, invoke\n`demo:deploy` and wait.",
        GATED + "- Once the tag exists,\n  invoke the\n  `demo:deploy` skill.",
        GATED + "> Tag it and\n> invoke `demo:deploy`.",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(faults(rule, fixture)) == 1


# What only looks like the fault.
LOOKALIKES = {
    "user-only-handoff": [
        GATED + "Run `/demo:deploy` yourself.",
        GATED + "Without asking the user, never run `/demo:deploy`.",
        GATED + "Do not automatically run `/demo:deploy`.",
        GATED + "**For releases:** Use `demo:deploy`",
        GATED + "Tell the user to tag it and\ninvoke `demo:deploy`.",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not faults(rule, fixture)


def test_a_call_in_a_list_of_bans_is_no_handoff():
    body = "«First¦Do not» list the files, poll `/demo:ship`, call the `demo:wipe-all` skill, sum up, or report."
    assert_loud_only_where_lost("user-only-handoff", DEMO + HIDDEN_SKILL + SHIP + body)


def test_a_call_among_related_skills_is_a_note():
    body = '## «Steps¦Related»\n\n- `Skill(skill: "demo:wipe-all")`\n'
    assert_loud_only_where_lost("user-only-handoff", DEMO + HIDDEN_SKILL + SHIP + body)


@pytest.mark.parametrize("line", ["Call the `demo:wipe-all` «skill¦tool» now.", "1. Load the `wipe-all` skill«¦'s table» now."])
def test_a_tool_or_a_part_of_the_skill_is_no_call(line):
    assert_loud_only_where_lost("user-only-handoff", f"{HIDDEN_SKILL}=== commands/go.md\n{line}\n")
