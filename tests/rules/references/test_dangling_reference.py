"""Names of components that do not exist."""

import pytest

from tests.assertions import (
    assert_fault_and_lookalike,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_twins,
)
from tests.builders import (
    CHECKER_AND_SHIP,
    DEMO,
    PLAN,
    PLAN_AND_SURVEY,
    PREFIXED_SKILLS,
    SHIP,
    SHIP_TEMPLATE,
    SHIP_WITH_INTRO,
    SURVEY,
    TWIN,
    bare_messages,
    body_severities,
    faults,
    loud,
    loud_findings,
    markdown,
    pointer_severities,
    severities,
    ship_skill,
    tidy_skill,
)
from tests.fixtures import check, diagnose, memory_tree

CHECKER = "=== agents/tide-checker.md\n"
MISSPELT_CALL = '```\nsubagent_type: "demo:tide-checkr"\n```\n'
MENU = "=== skills/plan/SKILL.md\nPlan.\n=== skills/menu/SKILL.md\n"
MENU_TABLE = MENU + "| When | Go to |\n|---|---|\n| No plan | `demo:plan` |\n"


def named_plugin(name):
    return f'=== {name}/.claude-plugin/plugin.json\n{{"name": "{name}"}}\n'


def test_a_dangling_qualified_name_has_a_guess():
    check(
        "dangling-reference",
        """
        === skills/plan-upgrades/SKILL.md
        === skills/audit/SKILL.md
        Run the `demo:upgrade-planner` skill next.
                 ^^^^^^^^^^^^^^^^^^^^ warning: `demo:upgrade-planner` names no skill of `demo`
        Then /demo:publish and Skill(skill="demo:Plan-Upgrades").
              ^^^^^^^^^^^^ correct the name
                                            ^^^^^^^^^^^^^^^^^^ did you mean `demo:plan-upgrades`
    """,
        fixed={"skills/audit/SKILL.md": "Run the `demo:plan-upgrades` skill"},
    )


def test_slips_in_bare_names_and_prefixes_are_warnings():
    check(
        "dangling-reference",
        """
        === skills/plan-upgrades/SKILL.md
        === skills/audit/SKILL.md
        Use the `plan-upgrade` skill, or `dmeo:plan-upgrades`.
                 ^^^^^^^^^^^^ warning: there is no skill `plan-upgrade`
                                          ^^^^^^^^^^^^^^^^^^ warning: this plugin is `demo`
    """,
    )


def test_an_agent_is_not_dispatched_by_its_file_name_nor_a_skill_as_an_agent():
    check(
        "dangling-reference",
        """
        === agents/checker.md
        ---
        name: claim-checker
        ---
        === skills/audit/SKILL.md
        subagent_type: "demo:checker"
                        ^^^^^^^^^^^^ did you mean `demo:claim-checker`

        subagent_type: "demo:audit"
                        ^^^^^^^^^^ is not an agent

        subagent_type: "demo:Claim_Checker"
    """,
    )


def test_a_workflow_script_is_checked_and_its_name_is_known():
    check(
        "dangling-reference",
        """
        === agents/scout.md
        === workflows/sweep.js
        export const meta = {name: 'full-sweep'}
        // agentType: 'demo:retired'
        await agent('look', {agentType: 'demo:scuot'})
                                         ^^^^^^^^^^ did you mean `demo:scout`
        await agent('look', {agentType: 'demo:' + kind})
        === skills/audit/SKILL.md
        Run /demo:full-sweep.
    """,
    )


def test_examples_other_namespaces_and_outside_names_stay_quiet():
    check(
        "dangling-reference",
        """
        === skills/step-1/SKILL.md
        === skills/audit/SKILL.md
        Run `npm run demo:build`. Use the label `demo:needs-review`. Call `/demo:<name>` or `demo:audit-*`.

        Invoke a skill, for example `demo:tidy-up`. Run `/demo:my-skill`.

        Use the `code-review` skill, the `step-2` skill, `other:thing` and subagent_type: "house-reviewer".

        Never call the `demo:old-audit` skill.
    """,
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Activate the `demo:tide-table` skill.", ["warning"]),
        ("Invoke `/demo:tide-table`.", ["warning"]),
        ('Task(subagent_type="demo:tide-table")', ["error"]),
        ("If it is stale, tell the user to run `/demo:tide-table`.", ["warning"]),
        ("Hand off to `demo:tide-table`.", ["warning"]),
        ("Then run `demo:tide-table`.", ["warning"]),
        ("Use `demo:plan` first. Later on, use `demo:tide-table`.", ["warning"]),
        ("Afterwards: `/demo:tide-table --week`", ["warning"]),
        ("- `/demo:plan` - plans\n- `/demo:tide-table` - lists", ["warning"]),
        ('```\nTask(subagent_type="demo:tide-table")\n```', ["warning"]),
        ("This is called by:\n\n- `/demo:tide-table` - for lists", ["info"]),
        ("The `demo:tide-table` skill made this file.", ["info"]),
        ("---\ndescription: Use after the demo:tide-table skill\n---", ["info"]),
        ('```json\n{"input": {"subagent_type": "demo:tide-table"}}\n```', ["info"]),
        ('```\nTask(subagent_type="demo:tide-table")  <- this fails\n```', ["info"]),
        ("Invoke `/demo:tide-table`. It comes with `/plugin install demo@harbour`.", ["info"]),
        ("Invoke `/demo:tide-table`.\n=== templates/demo/tide-table.md", ["info"]),
        ("Invoke `/demo:tide-table`.\n=== skills/tide-table/skill.md", ["info"]),
        ("Invoke `/demo:tide-table`.\n=== .gitignore\nskills/tide-table/", ["info"]),
        ("Use `demo:page-load` to start again after navigation.", ["info"]),
        ("<example>\nInvoke `/demo:tide-table`.\n</example>", ["info"]),
        ("<example>\nHi.\n</example>\n\nInvoke `/demo:tide-table`.", ["warning"]),
        ("## Examples\n\nInvoke `/demo:tide-table`.", ["info"]),
        ("The calling skill (`/demo:tide-table`) checks this.", ["info"]),
        ("Finish by calling `/demo:tide-table`.", ["warning"]),
        ('Write `Skill(skill="demo:callee-name")`.', []),
        ("Try `/demo:up`, then `/demo:down`, then `/demo:reset`.", ["info"] * 3),
        ("Try `/demo:plan`, then `/demo:down`, then `/demo:reset`.", ["warning"] * 2),
        ("The page fires `demo:page-load`.", []),
        ("Run `demo:tide-table` next.", ["warning"]),
        ("| Planner | `demo:plans` |", ["warning"]),
        ("This file was made with the `demo:plans` skill.", ["info"]),
        ("Dispatch the `plan-works` agent as `harbour:review` says.\n=== agents/plan-work.md", ["info"]),
        ("The `plan-works` agent is slow.\n=== agents/plan-work.md", ["info"]),
    ],
)
def test_a_dangling_name_is_as_grave_as_what_the_text_does_with_it(text, expected):
    assert (
        severities("dangling-reference", f"=== skills/plan/SKILL.md\n=== skills/audit/SKILL.md\n{text}\n") == expected
    )


def test_a_notation_of_the_authors_own_is_a_note():
    order = "Spawn two `demo:role:surveyor` agents.\n"
    assert pointer_severities("dangling-reference", order) == {"warning"}
    assert pointer_severities("dangling-reference", order + "\n```\ndemo:role:surveyor(area)\n```") == {"info"}


def test_a_skill_that_moved_to_another_plugin_is_suggested():
    fixture = (
        named_plugin("port")
        + "=== port/skills/moorings-list/SKILL.md\n"
        + named_plugin("ship")
        + "=== ship/skills/moor/SKILL.md\n"
    )
    [message] = bare_messages("dangling-reference", fixture + "=== ship/commands/go.md\nRun `/port:moor`.")
    assert message.endswith("did you mean `ship:moor`?")


def test_a_prefix_in_a_skills_name_works_and_one_in_a_path_does_not():
    caller = named_plugin("ship") + "=== ship/commands/go.md\nRun `/port:moor`.\n" + named_plugin("port")
    assert not bare_messages(
        "dangling-reference", caller + "=== port/skills/tie-up/SKILL.md\n---\nname: port:moor\n---\n"
    )
    [message] = bare_messages("dangling-reference", caller + "=== port/commands/port/moor.md\n")
    assert message.endswith("take `port` out of its path, or write `port:port:moor`")


def test_a_name_like_no_other_must_be_the_verbs_object():
    assert pointer_severities("dangling-reference", "When it is empty, run `/demo:seed`.") == {"warning"}
    assert pointer_severities("dangling-reference", "Start over with `/demo:seed --all`.") == {"warning"}
    assert pointer_severities("dangling-reference", "Start sowing with: `/demo:seed`") == {"warning"}
    assert pointer_severities("dangling-reference", "Load /demo:seed, /demo:water at once.") == {"warning"}
    assert pointer_severities("dangling-reference", "Seeding via `/demo:seed` is a topic of its own.") == {"info"}
    assert pointer_severities("dangling-reference", "Clearing via `/demo:wipe-al` is quick.") == {"warning"}


def test_a_name_that_repeats_its_plugins_is_suggested():
    fixture = named_plugin("ship") + "=== ship/skills/ship-moor/SKILL.md\n=== ship/skills/ship-moor-fast/SKILL.md\n"
    [message] = bare_messages("dangling-reference", fixture + "=== ship/commands/go.md\nRun `/ship:moor`.")
    assert message.endswith("did you mean `ship:ship-moor`?")


def test_the_new_name_in_a_table_of_renames_is_checked():
    check("dangling-reference", """
        === skills/ship/SKILL.md
        | Old | New |
        |---|---|
        | `/demo:push-out` | `/demo:send-out` |
                               ^^^^^^^^^^^^^ info
    """)  # fmt: skip


@pytest.mark.parametrize("name", ["demo-[task]", "demo-…", "demo:sweep_[room]", "demo:sweep-..."])
def test_the_start_of_a_name_is_no_name(name):
    assert body_severities("dangling-reference", "Use `/demo-polish` to go on.") == ["warning"]
    assert not body_severities("dangling-reference", f"Use `/{name}` to go on.")


def test_a_name_without_its_first_word_is_guessed_before_a_slip():
    fixture = "=== skills/re-formatter/SKILL.md\n=== skills/house-deformatter/SKILL.md\n=== skills/tidy/SKILL.md\n"
    (found,) = diagnose(memory_tree(fixture + "Invoke the `demo:deformatter` skill."), "dangling-reference")
    assert "did you mean `demo:house-deformatter`" in found.finding.message


@pytest.mark.parametrize(("label", "expected"), [("See also", ["warning"]), ("Replaces", []), ("Retired commands", [])])
def test_a_list_of_names_that_are_gone_is_history(label, expected):
    body = f"- `/demo:demo-dust` - Dusts\n\n**{label}:**\n- `/demo:polish` - Shines"
    assert body_severities("dangling-reference", body) == expected


@pytest.mark.parametrize(("then", "severity"), [("", "error"), ("Fall back to asking.", "warning")])
def test_a_call_with_a_fallback_is_no_error(then, severity):
    [found] = loud_findings(
        "dangling-reference", f"{CHECKER}{SHIP_WITH_INTRO}Use `subagent_type: demo:tide-checkr`.\n{then}"
    )
    assert found.severity == severity


def test_a_name_that_holds_its_prefix_is_given_as_the_cause():
    [found] = loud_findings(
        "dangling-reference",
        '=== tides/.claude-plugin/plugin.json\n{"name": "tides"}\n'
        "=== tides/agents/checker.md\n---\nname: tides:checker\n---\n"
        f"{SHIP_WITH_INTRO}Use `subagent_type: tides:checker`.",
    )
    assert "take `tides:` out of that `name`" in found.finding.message


# A guess, then its twin with firm evidence.
DOUBTS = {
    "dangling-reference": (
        SHIP_TEMPLATE.format("", "| Command | Purpose |\n|---|---|\n| `/demo:polish` | Tidies |"),
        SHIP_TEMPLATE.format("", "Then run `/demo:polish`."),
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "a command called by its name key": (
        "dangling-reference",
        """
        === commands/tag.md
        ---
        name: tag-release
        ---
        === skills/ship/SKILL.md
        Then run /demo:tag-release.
    """,
    ),
    "a column of old names": (
        "dangling-reference",
        """
        === skills/ship/SKILL.md
        | Old command | New command |
        |---|---|
        | `/demo:push-out` | `/demo:ship` |
    """,
    ),
    "a particle after a name": (
        "dangling-reference",
        """
        === skills/ship-it/SKILL.md
        === skills/plan/SKILL.md
        다음에 /ship-it을 실행하세요.
    """,
    ),
    "an adjective before the word agent": (
        "dangling-reference",
        """
        === agents/demo-host.md
        === agents/demo-guest.md
        I brief each demo-enabled agent:
    """,
    ),
    "names that are known to be absent": (
        "dangling-reference",
        """
        === skills/ship/SKILL.md
        Use `demo:fast-ship` if available.

        Run /demo:roll-back (future skill) to undo it.
    """,
    ),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "dangling-reference": [
        (PLAN_AND_SURVEY + "<> the `demo:publish` skill.", "Pass the result to", "This is like"),
        (PLAN_AND_SURVEY + "<> the `demo:tester` agent check it.", "Have", "Some saw"),
        (PLAN_AND_SURVEY + "The `demo:publish` skill <>.", "takes it from here", "is similar"),
        (PLAN_AND_SURVEY + "## <>\n\n`demo:publish`", "Next step", "Labels"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]]
)
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "dangling-reference",
        CHECKER_AND_SHIP + "Then invoke the harbour-keeper agent.\n\n<>",
        "",
        'Agent(subagent_type: "general-purpose")',
    ),
    ("dangling-reference", SHIP_WITH_INTRO + "Run `/demo:inspect`<>.", "", " (once available)"),
    ("dangling-reference", CHECKER + "<>" + MISSPELT_CALL, SHIP_WITH_INTRO, ""),
    ("dangling-reference", CHECKER + "=== agents/<>.md\n" + MISSPELT_CALL, "mate", "README"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    (
        "dangling-reference",
        tidy_skill("Next, run the `make-roadmap` skill«¦ if it is installed».") + tidy_skill(name="plan"),
    ),
    ("dangling-reference", tidy_skill("Hand off to `plan-work«s¦»`.") + tidy_skill(name="plan-work")),
    ("dangling-reference", tidy_skill("Use the `publ«¦i»sh` skill.") + tidy_skill(name="publish")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# One fault as several authors would write it.
FAULTS = {
    "dangling-reference": [
        MENU_TABLE + "| Approved | `demo:announce` |\n",
        MENU_TABLE + "| Approved | `/demo:announce` |\n",
        MENU + "| Skill | Purpose |\n|---|---|\n| **demo:announce** | Tells the team |\n",
        MENU + "## Related skills\n\n- `demo:rollback` - for a bad release\n",
        MENU + "Related agents:\n\n- demo:checker (reads the diff)\n",
        MENU + "1. `demo:plan`: first\n2. `demo:announce`: last\n",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(faults(rule, fixture)) == 1


# What only looks like the fault.
LOOKALIKES = {
    "dangling-reference": [
        MENU_TABLE + "| `demo:approved` | `demo:plan` |\n",
        MENU_TABLE + "| Approved | `demo:announce` (TODO) |\n",
        MENU + "## Labels\n\n- `demo:blocked` - waits for a person\n",
        MENU + "## Planned skills\n\n- `demo:rollback`\n",
        MENU + "- `demo:plan`\n\nStates:\n\n- `demo:blocked`\n",
        MENU + "| Old name | Skill |\n|---|---|\n| `demo:sketch` | `demo:plan` |\n",
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not faults(rule, fixture)


@pytest.mark.parametrize(
    ("sentence", "is_label"),
    [
        ("Give the issue the `demo:reviewed` label.", True),
        ("Run `gh issue edit 1 --add-label demo:reviewed`.", True),
        ("Give the issue the `demo:reviewed-twice` label.", False),
    ],
)
def test_a_name_that_another_file_calls_a_label_is_one(sentence, is_label):
    fixture = f"""
        === skills/review/SKILL.md
        {sentence}
        === skills/ship/SKILL.md
        Wait for this, then run `demo:reviewed`.
        """
    assert bool(diagnose(memory_tree(fixture), "dangling-reference")) != is_label


@pytest.mark.parametrize(("own", "meant"), [("sketch-screen", "demo:sketch-screen"), ("paint", "art:sketch")])
def test_a_name_cut_short_is_preferred_to_another_plugins(own, meant):
    fixture = f"""
        === .claude-plugin/marketplace.json
        {{"name": "studio", "plugins": [{{"name": "demo", "source": "./demo"}}, {{"name": "art", "source": "./art"}}]}}
        === art/skills/sketch/SKILL.md
        === demo/skills/{own}/SKILL.md
        === demo/skills/ship/SKILL.md
        Run `/demo:sketch` first. It needs the art plugin.
        """
    (found,) = diagnose(memory_tree(fixture), "dangling-reference")
    assert f"did you mean `{meant}`?" in found.finding.message


def test_the_next_step_may_be_a_document_of_the_same_skill():
    files = f"{DEMO}{PLAN}=== skills/survey/steps/«other¦sort-ports».md\n{SURVEY}List them. Hand off to `sort-ports`.\n"
    assert_loud_only_where_lost("dangling-reference", files)


@pytest.mark.parametrize("body", [
    "Invoke `demo:«sweeper¦skillname»` with the Skill tool.",
    "If «no tests¦the tide tools» are available, spawn the `demo-tides` agent.",
    "«Run¦Use this to make» a demo-tides skill.",
])
def test_a_name_that_need_not_exist_is_no_fault(body):
    assert_loud_only_where_lost("dangling-reference", f"{DEMO}{PREFIXED_SKILLS}{SURVEY}{body}\n")


def test_a_skill_without_a_folder_is_named_as_the_cause():
    files = f"{DEMO}=== skills/tides.md\n=== commands/ship.md\nRun the `demo:tides` skill.\n"
    assert_outcome("dangling-reference", files, "warning", "move it to `skills/tides/SKILL.md`")


@pytest.mark.parametrize("body", [
    "Use `subagent_type: demo:tide-checkr`.«¦ Fall back to `Explore`.»",
    "Use `subagent_type: demo:tide-checkr`. «Never fall¦Fall» back to `general-purpose`.",
    "Dispatch the tide-checkr subagent (`demo:«ship¦tide-checker»`).",
    "Dispatch the `demo:tide-checkr` agent«¦, with `general-purpose` as a fallback».",
    "Run `/demo:plan«¦+approve»`.\n=== skills/plan+approve/SKILL.md\n",
    "«Run¦Called by:» `/demo:shipp --now`",
    "Run `/demo:tides`.\n=== README.md\nIt needs `/demo:«moor¦tides»` from `.claude/commands/demo/`.",
    "=== skills/demo-sail/SKILL.md\n=== commands/go.md\nRun the `demo-notes` skill.\n=== «docs¦skills/ship/parts»/demo-notes.md\n",
    "«Run¦User:» `/demo:shipp --now`",
    "Dispatch the tide-checkr subagent«¦ (`demo:tide-checker`)».",
    "Count them. Hand off to the note-«writer¦writing» skill.",
])
def test_a_name_that_nobody_depends_on_is_at_most_a_note(body):
    assert_loud_only_where_lost("dangling-reference", DEMO + CHECKER_AND_SHIP + body)


def test_a_call_to_a_nested_skill_says_why_it_does_not_load():
    files = f'{DEMO}=== skills/code/rust/SKILL.md\n=== commands/go.md\nCall `Skill(skill: "demo:code:rust")`.'
    assert_outcome("dangling-reference", files, "error", "`skills/code/rust/SKILL.md` is not loaded as a skill")


@pytest.mark.parametrize(("body", "rest"), [
    ("«Run¦Follow the rules of» the `demo-notes` skill.", ""),
    ("Call `demo:tide_view` for the port.", '=== skills/tide-view/SKILL.md\n=== .mcp.json\n{"«maps¦demo»": {"command": "x"}}\n'),
    ("Run `demo:tide-veiw` first.«¦ Log the `demo:tide-veiw` token.»", "=== skills/tide-view/SKILL.md\n"),
])
def test_a_name_that_may_be_no_component_is_at_most_a_note(body, rest):
    assert_loud_only_where_lost("dangling-reference", DEMO + "=== skills/demo-sail/SKILL.md\n" + ship_skill(body=body) + rest)


def test_a_bare_name_of_a_loose_file_is_told_to_move_it():
    files = DEMO + "=== skills/demo-sail/SKILL.md\n=== skills/demo-notes.md\n" + ship_skill(body="Run the `demo-notes` skill.")
    assert_outcome("dangling-reference", files, "warning", "move it to `skills/demo-notes/SKILL.md`")


def test_a_name_among_a_servers_tools_is_one_too():
    body = "Call `demo:«list¦list_ports»`. Then invoke `demo:tide-impact`."
    files = DEMO + ship_skill(body=body) + '=== .mcp.json\n{"demo": {"command": "x"}}\n'
    assert faults("dangling-reference", TWIN.sub(r"\1", files))
    assert not faults("dangling-reference", TWIN.sub(r"\2", files))


@pytest.mark.parametrize("body", [
    "## «Related¦Known consumers»\n\n- `demo:sweep` -- clears up\n- `demo:polish` -- shines\n",
    "| «Step¦Excuse» | Why |\n|---|---|\n| Run /demo:polish | It shines |\n",
])
def test_a_name_that_is_listed_and_not_offered(body):
    assert_loud_only_where_lost("dangling-reference", f"=== skills/sweep/SKILL.md\n=== skills/tidy/SKILL.md\n{body}")


@pytest.mark.parametrize(("header", "right"), [("name: deploy-app", "`deploy-app`"), ("description: Deploys", "`demo:deploy-app`")])
def test_a_bare_name_is_offered_only_where_the_header_gives_it(header, right):
    files = f'{markdown("commands/deploy-app.md", header)}=== skills/ship/SKILL.md\nCall `Skill(skill="deploy-apps")`.\n'
    assert_outcome("dangling-reference", files, "warning", f"did you mean {right}")


def test_a_skill_answers_with_a_hyphen_for_the_dot_in_its_folder_and_a_command_does_not():
    files = '=== «commands/dev.git.md¦skills/dev.git/SKILL.md»\n=== skills/ship/SKILL.md\nCall `Skill(skill="demo:dev-git")`.\n'
    assert_loud_only_where_lost("dangling-reference", files)


@pytest.mark.parametrize("body", [
    "Then invoke the `dust-shelves` skill.«¦ Its full name is `chores:dust-shelves`, so call Skill(chores:dust-shelves).»",
    "Then invoke the `dust-shelves` skill. Users type `/«demo¦chores»:dust-shelves`.",
])
def test_a_name_that_the_text_places_in_another_plugin(body):
    lost, kept = (loud("dangling-reference", PREFIXED_SKILLS + SHIP + TWIN.sub(side, body)) for side in (r"\1", r"\2"))
    assert (lost, kept) == (["warning"], [])


def test_a_name_that_is_cut_short_is_given_the_callers_own_ending():
    skills = "=== skills/tide-query-py/SKILL.md\n=== skills/tide-query-java/SKILL.md\n=== skills/tide-feed-java/SKILL.md\n"
    assert_outcome("dangling-reference", f"{skills}Then use the `tide-query` skill.", "warning", "tide-query-java`?")


def test_a_name_that_a_template_has_may_be_made_in_the_project():
    template = "=== templates/skills/table.md\n---\nname: «ports¦demo-tides»\n---\n"
    files = f"=== skills/demo-ship/SKILL.md\nInvoke the `demo-tides` skill.\n{template}"
    assert_loud_only_where_lost("dangling-reference", '=== .claude-plugin/plugin.json\n{"name": "demo"}\n' + files)


@pytest.mark.parametrize(("prefix", "words", "needs", "advice"), [
    ("demo", "", "", "correct the name or add it"),
    ("demo", "Start with a chart.", "", "correct the name or add it"),
    ("demo", "Then run `/art:frame`.", "", "did you mean `art:sketch`?"),
    ("demo", "", '"art"', "did you mean `art:sketch`?"),
    ("port", "", "", "did you mean `art:sketch`?"),
])
def test_an_own_name_is_not_traded_for_an_unrelated_plugins(prefix, words, needs, advice):
    listed = ", ".join(f'{{"name": "{name}", "source": "./{name}"}}' for name in ("demo", "art", "port"))
    files = (
        f'=== .claude-plugin/marketplace.json\n{{"name": "studio", "plugins": [{listed}]}}\n'
        "=== art/skills/sketch/SKILL.md\n=== art/skills/frame/SKILL.md\n=== port/skills/moor/SKILL.md\n"
        f'=== demo/.claude-plugin/plugin.json\n{{"name": "demo", "dependencies": [{needs}]}}\n'
        f"=== demo/skills/ship/SKILL.md\nRun `/{prefix}:sketch` first. {words}\n"
    )
    assert_outcome("dangling-reference", files, "warning", advice)
