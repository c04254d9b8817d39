"""Markdown links."""

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.loading import open_project
from tests.assertions import (
    assert_fault_and_lookalike,
    assert_guess_is_a_note,
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_warning_only_when_sure,
)
from tests.builders import (
    DEMO,
    PLAN_AND_SURVEY,
    SHIP,
    SHIP_WITH_FILES,
    SHIP_WITH_INTRO,
    TWO_PLUGINS,
    faults,
    markdown,
    ship_skill,
)
from tests.fixtures import check, diagnose, memory_tree, write


def test_a_link_is_reported_once_and_every_mention_is_fixed():
    check(
        "broken-link",
        """
        === skills/ship/references/steps.md
        === skills/ship/SKILL.md
        See [steps.md](steps.md#undo) and [more](gone.md "title").
                       ^^^^^^^^ did you mean `references/steps.md`
                                                 ^^^^^^^ add the file

        [ref]: references/stesp.md
               ^^^^^^^^^^^^^^^^^^^ did you mean `references/steps.md`
    """,
        fixed={"skills/ship/SKILL.md": "[references/steps.md](references/steps.md#undo)"},
    )


def test_a_skill_link_is_not_counted_from_the_plugin_root():
    check(
        "broken-link",
        """
        === common/terms.md
        === skills/ship/SKILL.md
        See [terms](common/terms.md).
                    ^^^^^^^^^^^^^^^ did you mean `../../common/terms.md`
    """,
    )


def test_links_that_are_shown_or_are_the_users_stay_quiet():
    check(
        "broken-link",
        """
        === skills/ship/a b.md
        === skills/ship/SKILL.md
        `[x](gone.md)` [a](https://example.com/a.md) [b](#top) [c](path/to/it.md) [d](README.md) [e]({{ page }}.md)
        [f](a%20b.md) [g](<a b.md>) [h](url) [i](/docs/x.md)

        ```markdown
        [x](gone.md)
        ```
        === agents/writer.md
        End the page with [Install](docs/install.md).
    """,
    )


@pytest.mark.parametrize(("name", "count"), [("moor", 1), ("ship", 0)])
def test_another_hosts_copy_of_a_listed_skill_draws_notes(name, count):
    fixture = (
        '=== .claude-plugin/marketplace.json\n{"name": "port", "plugins": [{"name": "boat", "source": "./boat"}]}\n'
        '=== boat/.claude-plugin/plugin.json\n{"name": "boat"}\n=== boat/skills/ship/SKILL.md\nSail.\n'
        f"=== gemini/boat/skills/{name}/SKILL.md\nSee [the tides](references/tides.md).\n"
    )
    found = diagnose(memory_tree(fixture, True), "broken-link")
    assert sum(each.severity != "info" for each in found) == count


# The advice has to work once the plugin is installed.
ADVICE = [
    (
        "broken-link",
        TWO_PLUGINS + "=== b/tides.md\n=== a/skills/ship/SKILL.md\nRead [this](../b/tides.md).",
        "is not installed with the plugin, so copy it in",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "advice"), ADVICE)
def test_the_advice_works_once_installed(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "broken-link": [
        (SHIP_WITH_FILES + "<> [tour.md](tour.md).", "Siehe", "Create"),
        (SHIP_WITH_FILES + "Dazu [tour.<>](tour.<>).", "md", "sh"),
        (SHIP_WITH_FILES + "<> [the tour](tour.md).", "Read", "The page ends with"),
        (SHIP_WITH_FILES + "- [Tour](tour.md)\n- [Map](map.md)\n=== skills/ship/<>.md", "map", "unrelated"),
        (SHIP_WITH_FILES + "See [the other](../plan/<>).", "guide.md", ""),
        ("=== docs/intro.md\n=== agents/writer.md\nLink to [Install](<>docs/install.md).", "../", ""),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# A guess, then its twin with firm evidence.
DOUBTS = {
    "broken-link": (
        "=== agents/README.md\nSee [the plan](../docs/plan.md).\n=== docs/other.md\n",
        "=== agents/planner.md\nSee [the plan](../docs/plan.md).\n=== docs/other.md\n",
    ),
}


@pytest.mark.parametrize("rule", DOUBTS)
def test_a_guess_is_a_note(rule):
    assert_guess_is_a_note(rule, *DOUBTS[rule])


# Sound plugins that resemble faulty ones.
QUIET = {
    "a link after a fence nested in an example": (
        "broken-link",
        """
        === skills/document/SKILL.md
        ```markdown
        # Title
        ```bash
        make
        ```
        See [the tour](pages/tour.md).
        ```
    """,
    ),
    "a link in words to be written": (
        "broken-link",
        """
        === skills/guide/SKILL.md
        End each page with "See the [index](../../INDEX.md) for more".
    """,
    ),
    "a link in a template element": (
        "broken-link",
        """
        === skills/report/SKILL.md
        <summary_template>

        See [the causes](causes.md).

        </summary_template>
    """,
    ),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is the fault, and the second its lookalike.
PLAIN_FAULTS = {
    "broken-link": [
        (SHIP + "<> [the tour](tour.md)", "Details:", "The page ends with"),
        (PLAN_AND_SURVEY + "See [the plan](../<>/SKILL.md).", "planning", "other-skill"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PLAIN_FAULTS for each in PLAIN_FAULTS[rule]]
)
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert_fault_and_lookalike(rule, fixture, fault, lookalike)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("broken-link", SHIP_WITH_INTRO + "Edit [db/tables.<>](db/tables.<>).", "md", "ts"),
    ("broken-link", "=== .git/HEAD\n" + SHIP_WITH_INTRO + "See [the log](<>notes/log.md).", "../../", "../../../"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


@pytest.mark.parametrize(
    ("inner", "advice"), [(', {"name": "one", "source": "./one"}', "copy it in"), ("", "did you mean")]
)
def test_advice_holds_for_every_plugin_that_ships_the_file(inner, advice):
    fixture = f"""
        === .claude-plugin/marketplace.json
        {{"name": "sea", "plugins": [{{"name": "all", "source": "./", "agents": ["./one/agents/pilot.md"]}}{inner}]}}
        === docs/charts.md
        === one/agents/pilot.md
        Follow [the charts](../docs/charts.md).
        """
    found = diagnose(memory_tree(fixture), "broken-link")
    assert found
    assert all(advice in each.finding.message for each in found)


@pytest.mark.parametrize("body", [
    "For «details¦human readers»:\n\n- [Recipes](references/recipes.md)",
    "«Details¦Referenced by»: [plan.md](plan.md)",
    "| Step | File |\n|---|---|\n| «Read¦Second» | [the guide](guide.md) |",
    "| Risk | Decision |\n|---|---|\n| Slow under load | «See ¦»[the second](second.md) |",
])
def test_a_link_that_the_model_is_not_sent_to_is_a_note(body):
    assert_loud_only_where_lost("broken-link", SHIP_WITH_INTRO + body)


def test_another_projects_memory_file_is_not_taken_for_the_plugins():
    (found,) = diagnose(memory_tree(f"=== CLAUDE.md\n{SHIP}See [its notes](../../radar/CLAUDE.md)."), "broken-link")
    assert not found.finding.fixes


def test_a_link_out_of_a_linked_folder_counts_from_where_it_really_lies(tmp_path):
    write(tmp_path, DEMO + ship_skill(body="Read [the form](../../forms/port.md).") + "=== forms/port.md\n")
    (tmp_path / ".claude").mkdir()
    (tmp_path / ".claude/skills").symlink_to("../skills")

    def reported():
        project, _ = open_project(DiskTree(), [str(tmp_path)])
        found = (each for plugin in project.plugins for each in check_plugin(project, plugin).diagnostics)
        return [each for each in found if each.rule == "broken-link"]

    assert not reported()
    (tmp_path / "forms/port.md").unlink()
    assert reported()


def test_a_commands_link_may_be_counted_from_the_skill_that_it_calls():
    command = markdown("commands/go.md", body="«¦Use the `demo:ship` skill. »Read [the steps](references/steps.md).")
    assert_loud_only_where_lost("broken-link", DEMO + command + ship_skill() + "=== skills/ship/references/steps.md\n")


def test_a_link_to_a_file_that_may_not_be_written_yet():
    assert_loud_only_where_lost("broken-link", "=== skills/ship/SKILL.md\nDetails: [tides](references/tides.md)«¦ (if created)»\n")


def test_a_link_may_lead_into_a_clone_that_the_skill_enters():
    body = "```sh\ngit clone https://example.com/team/atlas.git\ncd «harbour¦atlas»\n```\n\nStudy [maps/north.md](./maps/north.md)."
    assert_loud_only_where_lost("broken-link", ship_skill(body=body))


def test_a_link_may_be_counted_from_where_the_text_says():
    body = "«¦Paths are relative to plugin repo root.»\n\nRead [the guide](shared/guide.md)."
    assert_loud_only_where_lost("broken-link", "=== shared/guide.md\n" + ship_skill(body=body))


def test_a_link_that_is_labelled_with_a_projects_path_may_be_the_users():
    body = "Read [«the board¦docs/tasks/board.md»](../../docs/tasks/board.md)."
    assert_loud_only_where_lost("broken-link", ship_skill(body=body))


@pytest.mark.parametrize(("folder", "advice"), [("b", "so name it without a link, or copy it in"), ("a/b", "did you mean `../../b`?")])
def test_a_folder_is_suggested_only_within_the_plugin(folder, advice):
    files = TWO_PLUGINS + f"=== {folder}/tides.md\n=== a/skills/ship/SKILL.md\nSee [tides](../{folder}/)."
    (found,) = diagnose(memory_tree(files), "broken-link")
    assert found.finding.message.endswith(advice)
