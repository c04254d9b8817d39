"""Names that are pointed to without being called."""

from tests.fixtures import diagnose, memory_tree

PLUGIN = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
HIDDEN = "=== skills/wipe-all/SKILL.md\n---\ndescription: Wipes\ndisable-model-invocation: true\n---\n"


def severities(rule, body):
    found = diagnose(memory_tree(f"{PLUGIN}{HIDDEN}=== skills/tidy/SKILL.md\n{body}\n"))
    return {each.severity for each in found if each.rule == rule}


def test_an_alternative_is_no_handoff():
    assert severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill.") == {"warning"}
    assert severities("user-only-handoff", "For a clean slate, invoke the `wipe-all` skill instead.") == {"warning"}
    assert not severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill instead.")


def test_a_notation_of_the_authors_own_is_a_note():
    order = "Spawn two `demo:role:surveyor` agents.\n"
    assert severities("dangling-reference", order) == {"warning"}
    assert severities("dangling-reference", order + "\n```\ndemo:role:surveyor(area)\n```") == {"info"}
