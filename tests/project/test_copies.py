import pytest

from tests.fixtures import diagnose, memory_tree

DEAD = "\n---\ndescription: >\n  Ships\nargument-hint: [a] [b]\n---\n"
SHOP = """=== .claude-plugin/marketplace.json
{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./kit"}]}
=== kit/.claude-plugin/plugin.json
{"name": "kit"}
"""


@pytest.mark.parametrize(("files", "severity"), [
    (f"=== kit/skills/ship/SKILL.md{DEAD}", "error"),
    (f"=== skills/ship/SKILL.md{DEAD}", "error"),
    (f'=== new/.claude-plugin/plugin.json\n{{"name": "new"}}\n=== new/skills/ship/SKILL.md{DEAD}', "error"),
    (f"=== .agents/skills/ship/SKILL.md{DEAD}", "warning"),
    (f'=== fr/.claude-plugin/plugin.json\n{{"name": "kit"}}\n=== fr/skills/ship/SKILL.md{DEAD}', "warning"),
    ('=== kit/.claude-plugin/marketplace.json\n{"name": "old"}\n', "warning"),
    ("=== kit/agents/scout.md\n---\nname: scout\ndescription: Used by the kit:old-name skill\n---\n", "warning"),
])
def test_an_error_needs_a_file_that_loads_and_a_name_that_is_called(files, severity):
    assert {each.severity for each in diagnose(memory_tree(SHOP + files))} - {"info", "hint"} == {severity}
