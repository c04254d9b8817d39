"""Names that are pointed to without being called."""

from tests.fixtures import diagnose, memory_tree

PLUGIN = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
HIDDEN = "=== skills/wipe-all/SKILL.md\n---\ndescription: Wipes\ndisable-model-invocation: true\n---\n"


def severities(rule, body):
    found = diagnose(memory_tree(f"{PLUGIN}{HIDDEN}=== skills/tidy/SKILL.md\n{body}\n"))
    return {each.severity for each in found if each.rule == rule}


def test_an_alternative_is_no_handoff():
    assert severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill.") == {"info"}
    assert severities("user-only-handoff", "Use the `wipe-all` skill to clear the desk.") == {"warning"}
    assert severities("user-only-handoff", "2. Use `demo:wipe-all`.") == {"warning"}
    assert severities("user-only-handoff", "For a clean slate, invoke the `wipe-all` skill instead.") == {"warning"}
    assert not severities("user-only-handoff", "For a clean slate, use the `wipe-all` skill instead.")


def test_a_notation_of_the_authors_own_is_a_note():
    order = "Spawn two `demo:role:surveyor` agents.\n"
    assert severities("dangling-reference", order) == {"warning"}
    assert severities("dangling-reference", order + "\n```\ndemo:role:surveyor(area)\n```") == {"info"}


def test_a_program_may_share_a_skills_name():
    assert not severities("user-only-handoff", "Run `wipe-all` and print its output.")
    assert severities("user-only-handoff", "Run `demo:wipe-all` and print its output.") == {"warning"}


def messages(rule, fixture):
    return [each.finding.message for each in diagnose(memory_tree(fixture, bare=True), rule)]


def plugin(name):
    return f'=== {name}/.claude-plugin/plugin.json\n{{"name": "{name}"}}\n'


def test_a_skill_that_moved_to_another_plugin_is_suggested():
    fixture = plugin("port") + "=== port/skills/moorings-list/SKILL.md\n" + plugin("ship") + "=== ship/skills/moor/SKILL.md\n"
    [message] = messages("dangling-reference", fixture + "=== ship/commands/go.md\nRun `/port:moor`.")
    assert message.endswith("did you mean `ship:moor`?")


def test_a_prefix_in_a_skills_name_works_and_one_in_a_path_does_not():
    caller = plugin("ship") + "=== ship/commands/go.md\nRun `/port:moor`.\n" + plugin("port")
    assert not messages("dangling-reference", caller + "=== port/skills/tie-up/SKILL.md\n---\nname: port:moor\n---\n")
    [message] = messages("dangling-reference", caller + "=== port/commands/port/moor.md\n")
    assert message.endswith("take `port` out of its path, or write `port:port:moor`")


def test_a_preload_of_a_loose_file_says_where_to_move_it():
    fixture = PLUGIN + "=== skills/knots.md\n=== agents/mate.md\n---\nskills: [knots]\n---\n"
    [message] = messages("missing-preload", fixture)
    assert message.endswith("move it to `skills/knots/SKILL.md`")
