"""Text that has a harmless reading, beside its nearest faulty form."""

import pytest

from tests.fixtures import diagnose, memory_tree

SKILLS = "=== skills/demo-sweep/SKILL.md\n=== skills/demo-dust/SKILL.md\n"
UNNAMED = """\
=== agents/surveyor.md
---
description: Surveys
---
=== commands/survey.md
Call the Agent tool with `subagent_type: "surveyor"`.
=== README.md
"""


def severities(rule, body, others=SKILLS):
    found = diagnose(memory_tree(f"{others}=== skills/tidy/SKILL.md\n{body}\n"), rule)
    return [each.severity for each in found]


@pytest.mark.parametrize(
    ("readme", "count"),
    [
        ("git clone https://example.com/setup.git .claude", 0),
        ("cp -r agents commands ~/.claude/", 0),
        ("Copy the folders into your project's `.claude` folder.", 0),
        ("cp -r . ~/.claude/plugins/survey", 1),
        ("Run `claude --plugin-dir .`, or else copy it to ~/.claude.", 1),
        ("Reports are kept in ~/.claude/surveys.", 1),
    ],
)
def test_a_folder_without_a_manifest_is_no_plugin_if_it_is_copied_into_place(readme, count):
    assert len(diagnose(memory_tree(UNNAMED + readme, bare=True), "unprefixed-agent")) == count


@pytest.mark.parametrize("name", ["demo-[task]", "demo-…", "demo:sweep_[room]", "demo:sweep-..."])
def test_the_start_of_a_name_is_no_name(name):
    assert severities("dangling-reference", "Use `/demo-polish` to go on.") == ["warning"]
    assert not severities("dangling-reference", f"Use `/{name}` to go on.")


def test_headings_alone_may_belong_to_shown_markdown():
    assert severities("unclosed-fence", "```markdown\n# Report\n\n## Rooms") == ["info"]
    assert severities("unclosed-fence", "```markdown\n# Report\n\n## Next\nTell the user.") == ["warning"]
    assert severities("unclosed-fence", "```bash\nmake\n\n## Rooms") == ["warning"]


def test_a_name_without_its_first_word_is_guessed_before_a_slip():
    fixture = "=== skills/re-formatter/SKILL.md\n=== skills/house-deformatter/SKILL.md\n=== skills/tidy/SKILL.md\n"
    (found,) = diagnose(memory_tree(fixture + "Invoke the `demo:deformatter` skill."), "dangling-reference")
    assert "did you mean `demo:house-deformatter`" in found.finding.message


@pytest.mark.parametrize(("label", "expected"), [("See also", ["warning"]), ("Replaces", []), ("Retired commands", [])])
def test_a_list_of_names_that_are_gone_is_history(label, expected):
    body = f"- `/demo:demo-dust` - Dusts\n\n**{label}:**\n- `/demo:polish` - Shines"
    assert severities("dangling-reference", body) == expected


@pytest.mark.parametrize(("lead", "expected"), [("Mind this:", ["warning"]), ("Stop with this message:", [])])
def test_an_announced_block_quote_is_said_and_not_obeyed(lead, expected):
    hidden = "=== skills/wipe-all/SKILL.md\n---\ndescription: Wipes\ndisable-model-invocation: true\n---\n"
    assert severities("user-only-handoff", f"{lead}\n\n> It is dirty. Run `demo:wipe-all` first.", hidden) == expected
