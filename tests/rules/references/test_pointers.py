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


def test_a_name_like_no_other_must_be_the_verbs_object():
    assert severities("dangling-reference", "When it is empty, run `/demo:seed`.") == {"warning"}
    assert severities("dangling-reference", "Start over with `/demo:seed --all`.") == {"warning"}
    assert severities("dangling-reference", "Start sowing with: `/demo:seed`") == {"warning"}
    assert severities("dangling-reference", "Load /demo:seed, /demo:water at once.") == {"warning"}
    assert severities("dangling-reference", "Seeding via `/demo:seed` is a topic of its own.") == {"info"}
    assert severities("dangling-reference", "Clearing via `/demo:wipe-al` is quick.") == {"warning"}


def test_a_name_that_repeats_its_plugins_is_suggested():
    fixture = plugin("ship") + "=== ship/skills/ship-moor/SKILL.md\n=== ship/skills/ship-moor-fast/SKILL.md\n"
    [message] = messages("dangling-reference", fixture + "=== ship/commands/go.md\nRun `/ship:moor`.")
    assert message.endswith("did you mean `ship:ship-moor`?")


def test_the_model_gets_the_skill_behind_a_user_only_command():
    fixture = PLUGIN + "=== commands/moor.md\n---\ndisable-model-invocation: true\n---\n=== commands/go.md\nInvoke `demo:moor`.\n"
    assert messages("user-only-handoff", fixture + "=== skills/sail/SKILL.md\n")
    assert not messages("user-only-handoff", fixture + "=== skills/moor/SKILL.md\n")


def test_the_user_is_not_asked_to_run_what_they_cannot():
    hidden = "=== skills/moor/SKILL.md\n---\ndisable-model-invocation: true\nuser-invocable: false\n---\n"
    [message] = messages("user-only-handoff", PLUGIN + hidden + "=== commands/go.md\nInvoke `demo:moor`.\n")
    assert "user" not in message


def test_borrowed_preloads_are_notes():
    def preloads(names, readme="Ties reef-knots."):
        fixture = f"{PLUGIN}=== README.md\n{readme}\n=== agents/mate.md\n---\nskills: [{names}]\n---\n"
        return {each.severity for each in diagnose(memory_tree(fixture), "missing-preload")}

    assert preloads("knots, tides") == {"warning"}
    assert preloads("knots, tides, charts") == {"info"}
    assert preloads("knots", "Install `knots` first.") == {"info"}


def test_files_in_the_shared_folder_are_no_neighbours():
    def sidecars(folder):
        fixture = PLUGIN + "".join(f"=== skills/chore-{n}/SKILL.md\nWork.\n" for n in range(9))
        fixture += f"=== skills/plan/SKILL.md\nRead `{folder}/crew.json`.\n"
        fixture += f"=== skills/survey/SKILL.md\nWrite `{folder}/stations.json`. Then run `demo:plan`.\n"
        return {each.severity for each in diagnose(memory_tree(fixture), "unconsumed-sidecar")}

    assert "warning" in sidecars(".tides")
    assert "warning" not in sidecars(".claude")
