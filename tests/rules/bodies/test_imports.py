"""`@path` imports.

Rules: broken-import, unanchored-import.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_outcome, assert_warning_only_when_sure
from tests.builders import DEMO, PLUGIN_ROOT, SHIP, severity_set
from tests.fixtures import check, diagnose, memory_tree


def test_imports():
    check("broken-import", """
        === docs/style.md
        === .claude/commands/edit.md
        Follow @docs/stlye.md and @package.json; mail a@b.md, install @types/node.js, or write `see @docs/gone.md`.
                ^^^^^^^^^^^^^ warning: `@docs/stlye.md` names no file
    """, fixed={".claude/commands/edit.md": "@docs/style.md"})


def test_a_relative_import_is_a_note_in_a_skill():
    check("unanchored-import", """
        === skills/ship/steps.md
        === README.md
        === skills/ship/SKILL.md
        Follow @steps.md for @README.md.
                ^^^^^^^^ info
    """, fixed={"skills/ship/SKILL.md": "@${CLAUDE_SKILL_DIR}/steps.md"})


def test_an_import_is_an_error_only_in_a_skill_or_a_command():
    assert severity_set("broken-import", f"=== commands/do.md\nFollow @{PLUGIN_ROOT}/steps.md") == {"error"}
    assert severity_set("broken-import", f"=== agents/doer.md\nFollow @{PLUGIN_ROOT}/steps.md") == {"warning"}


# The advice has to work once the plugin is installed.
ADVICE = [
    ("broken-import", "=== skills/ship/references/tides.md\n" + SHIP + "Read @references/tide.md", "`${CLAUDE_SKILL_DIR}/references/tides.md`?"),
    ("broken-import", "=== skills/ship/references/map.md\n" + SHIP + "Read @references/tides.md", "begin it with `${CLAUDE_SKILL_DIR}/`"),
]


@pytest.mark.parametrize(("rule", "fixture", "advice"), ADVICE)
def test_the_advice_works_once_installed(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "broken-import": [
        (f"=== agents/doer.md\n<!-- Later <>@{PLUGIN_ROOT}/steps.md -->", "--> ", ""),
        ("=== docs/a.md\n=== .claude/commands/do.md\nDo @docs/plan.md\n=== .claude/commands/plan.md\n<>", "", "Write `docs/plan.md`."),
    ],
    "unanchored-import": [
        ("=== forms/a.md\n=== commands/fill.md\nFill in @forms/a.md\n=== .git/HEAD\n=== <>.md", "README", "CLAUDE"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


def test_a_skill_may_read_what_its_import_misses():
    files = f"=== templates/report.md\n{SHIP}Fill in @templates/report.md\n«¦Read `${{CLAUDE_PLUGIN_ROOT}}/templates/report.md`.»\n"
    assert_loud_only_where_lost("unanchored-import", DEMO + files)


def test_the_import_that_is_suggested_begins_with_the_variable():
    files = "=== skills/plan/rules/tides.md\n=== commands/ship.md\nFollow @../rules/tides.md\n"
    assert_outcome("broken-import", DEMO + files, "warning", "`${CLAUDE_PLUGIN_ROOT}/skills/plan/rules/tides.md`?")


def test_a_file_that_the_user_is_to_fill_in_may_be_the_projects():
    files = "=== README.md\n«See¦Customise» `context/`.\n=== context/voice.md\n=== commands/write.md\nFollow @context/voice.md"
    assert_loud_only_where_lost("unanchored-import", files)
