"""Paths that work on some systems only.

Rules: backslash-in-path, miscased-path.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_twins, assert_warning_only_when_sure
from tests.builders import SHIP_WITH_FILES, TIDY_SCRIPTS, tidy_skill
from tests.fixtures import check


def test_wrong_case_is_fixed_and_the_fragment_kept():
    check("miscased-path", """
        === skills/ship/refs/steps.md
        === skills/ship/forms.md
        === skills/ship/readme.md
        === skills/ship/SKILL.md
        See [it](./Refs/Steps.md#Undo) and FORMS.md, then update README.md. Avoid `[it](Forms.md)`.
                 ^^^^^^^^^^^^^^^ write `./refs/steps.md`
                                           ^^^^^^^^ write `forms.md`
    """, fixed={"skills/ship/SKILL.md": "(./refs/steps.md#Undo) and forms.md"})


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "miscased-path": [
        ("=== logs/TIDES.md\n=== commands/count.md\n<> `logs/tides.md`.", "Read", "Old projects have"),
        (SHIP_WITH_FILES + "Read PLAN.md.<>\n=== skills/ship/plan.md", "", " It was filled in from `plan.md`."),
        (SHIP_WITH_FILES + "<> PLAN.md.\n=== skills/ship/plan.md", "Follow", "Tick off"),
    ],
    "backslash-in-path": [
        (SHIP_WITH_FILES + "```<>\npython scripts\\pack.py\n```", "bash", "cmd"),
        (SHIP_WITH_FILES + "| <> | `python scripts\\pack.py` |", "Pack", "`python3 scripts/pack.py`"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("backslash-in-path", TIDY_SCRIPTS + tidy_skill("Run `python3 scripts«\\¦/»own.py`.")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


def test_the_users_instructions_are_not_miscased():
    assert_loud_only_where_lost("miscased-path", "=== «NOTES¦CLAUDE».md\n=== commands/ship.md\nFollow @«notes¦claude».md\n")


@pytest.mark.parametrize("files", [
    "=== scripts/pack.sh\n=== skills/ship/SKILL.md\n«To pack¦If the project has its own copy», use `Scripts/pack.sh`.\n",
    "=== «TIDES¦SECURITY».md\n=== agents/guide.md\nSee [more](./«tides¦security».md).\n",
])
def test_a_file_of_the_users_project_is_not_miscased(files):
    assert_loud_only_where_lost("miscased-path", files)


@pytest.mark.parametrize("files", [
    "=== commands/tides.md\n=== commands/count.md\nRead «[this](./Tides.md)¦`./Tides.md`».",
    "=== «skills/ship¦commands»/tides.md\n=== «skills/ship/SKILL¦commands/count».md\nRead `./Tides.md`.",
])
def test_a_command_does_not_name_the_command_beside_it_by_a_path(files):
    assert_loud_only_where_lost("miscased-path", files)
