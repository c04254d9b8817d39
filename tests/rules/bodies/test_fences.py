"""Fences that are left open, or that hold a live injection.

Rules: injection-in-fence, unclosed-fence.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_warning_only_when_sure
from tests.builders import SHIP, SHIP_WITH_FILES, body_severities, faults, ship_skill
from tests.fixtures import check, diagnose, memory_tree


def test_an_example_injection_is_live():
    check("injection-in-fence", """
        === skills/teach/SKILL.md
        An example:

        ```markdown
        State: !`make status`
               ^^^^^^^^^^^^^^ `make status` is run each time
        ```

        ````markdown
        ```!
           ^ `make all`
        make all
        ```
        ````
    """, fixed={"skills/teach/SKILL.md": "State: \\!`make status`"})


def test_meant_injections_stay_quiet():
    check("injection-in-fence", """
        === skills/report/SKILL.md
        ---
        allowed-tools: Bash(date *)
        ---
        Branch: !`git branch`

        ```!
        git status
        ```

        ```markdown
        Written on !`date -u`
        ```
    """)


def test_a_fence_is_closed_where_prose_resumes():
    check("unclosed-fence", """
        === skills/a/SKILL.md (crlf)
        ```bash
        ^^^^^^^ never closed
        make

        ## Then
        Report.
        === skills/b/SKILL.md
        ```bash
        ^^^^^^^ not closed before the next
        make

        Then check the result:

        ```bash
        make check
        ```
    """, fixed={"skills/a/SKILL.md": "make\r\n```\r\n\r\n## Then", "skills/b/SKILL.md": "make\n```\n\nThen"})


def test_nested_and_stray_markers():
    check("unclosed-fence", """
        === skills/a/SKILL.md
        ```markdown
        ^^^ info
        ```bash
        make
        ```
        ```
        === skills/b/SKILL.md
        Done.
        ```
        ^^^ info: this marker closes nothing

        ## Report
    """, fixed={"skills/a/SKILL.md": "````markdown\n```bash\nmake\n```\n````", "skills/b/SKILL.md": "Done.\n\n## Report"})


def test_headings_alone_may_belong_to_shown_markdown():
    assert body_severities("unclosed-fence", "```markdown\n# Report\n\n## Rooms") == ["info"]
    assert body_severities("unclosed-fence", "```markdown\n# Report\n\n## Next\nTell the user.") == ["warning"]
    assert body_severities("unclosed-fence", "```bash\nmake\n\n## Rooms") == ["warning"]


# The advice has to work once the plugin is installed.
ADVICE = [
    ("injection-in-fence", SHIP + "For example:\n\n```\nFiles: !`ls <folder>`\n```", "`$ARGUMENTS` for the placeholder"),
]


@pytest.mark.parametrize(("rule", "fixture", "advice"), ADVICE)
def test_the_advice_works_once_installed(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


# The first filling of `<>` draws a warning, and the second at most a note.
EVIDENCE = {
    "unclosed-fence": [
        (SHIP_WITH_FILES + "```bash\nmake\n<>", "\nThen tell the user.", ""),
        (SHIP_WITH_FILES + "Reply with a\n```json<>\n\nThen stop here.", "", " block and nothing else at all."),
        (SHIP_WITH_FILES + "```bash\nmake<>\n\nThen tell the user.", "", "```"),
    ],
    "injection-in-fence": [
        (SHIP_WITH_FILES + "<>:\n\n```markdown\nBranch: !`git branch`\n```", "Give them this slash command", "Begin the report so"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "fixture", "sure", "doubtful"), [(rule, *each) for rule in EVIDENCE for each in EVIDENCE[rule]]
)
def test_a_warning_needs_evidence(rule, fixture, sure, doubtful):
    assert_warning_only_when_sure(rule, fixture, sure, doubtful)


# Sound plugins that resemble faulty ones.
QUIET = {
    "fences nested in a bare one": ("unclosed-fence", """
        === skills/ship/SKILL.md
        ```
        Report
        ```sql
        select 1
        ```
        ```
        Send it.
    """),
    "the notes of a skill that is listed as a command": ("unclosed-fence", """
        === commands/ship/SKILL.md
        === commands/ship/references/notes.md
        ```bash
        make
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


def test_a_marker_that_is_indented_as_code_is_a_note():
    assert_loud_only_where_lost("unclosed-fence", ship_skill(body="«1. ¦»Report:\n\n    ```diff\n\n## Afterwards\nTell the user the version."))
