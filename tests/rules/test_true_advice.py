"""What a finding says is lost, how loudly, and what it advises, all depend on the rest of the plugin."""

import json

import pytest

from tests.fixtures import ROOT, diagnose, memory_tree, settle

MANIFEST = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'


def file(path, header, body="Tag the commit."):
    return f"=== {path}\n---\n{header}\n---\n{body}\n"


def agent(header):
    return file("agents/helper.md", f"description: Helps\n{header}")


def hooked(event, matcher):
    handler = "{type: command, command: ./guard}"
    return agent(f"tools: Read, Bash\nhooks:\n  {event}:\n    - matcher: '{matcher}'\n      hooks: [{handler}]")


def only(rule, fixture):
    (found,) = diagnose(memory_tree(MANIFEST + fixture), rule)
    return found.severity, found.finding.message


@pytest.mark.parametrize(
    ("name", "effect"),
    [("ship", "never runs"), ("demo:ship", "never runs"), ("release", "only when the user types `release`")],
)
def test_a_hidden_skill_still_answers_to_a_name_of_its_own(name, effect):
    skill = file("skills/ship/SKILL.md", f"name: {name}\ndescription: Ships", "Push the tag.")
    severity, message = only("duplicate-component-name", skill + file("commands/ship.md", "description: Ships"))
    assert severity == "warning"
    assert effect in message


@pytest.mark.parametrize(
    ("fixture", "severity"),
    [
        (hooked("PreToolUse", "Write|Edit"), "info"),
        (hooked("PreToolUse", "Write|Bash"), "error"),
        (hooked("PreToolUse", "*"), "error"),
        (hooked("PreToolUse", ""), "error"),
        (hooked("Stop", "Write"), "error"),
        (hooked("Stop", "") + "=== README.md\n    cp agents/*.md ~/.claude/agents/\n", "warning"),
        (hooked("Stop", "") + "=== README.md\nYour own agents go in `.claude/agents/`.\n", "error"),
    ],
)
def test_an_agents_hooks_are_an_error_only_where_they_are_certainly_missed(fixture, severity):
    assert only("ignored-key", fixture)[0] == severity


@pytest.mark.parametrize(("prompt", "advice"), [("/demo:ship", "Skill tool"), ("Read the log", "put it in the body")])
def test_a_slash_command_cannot_move_to_the_body(prompt, advice):
    assert advice in only("ignored-key", agent(f"initialPrompt: {prompt}"))[1]


@pytest.mark.parametrize("kept", ["Closes tickets. Use for", "Use for e.g. PR"])
def test_a_cut_description_still_serves(kept):
    header = f"description: {kept} #7, or whenever a ticket is to be closed or reopened"
    assert only("description-cut", file("skills/close/SKILL.md", header))[0] == "warning"


def test_every_scoped_denial_has_to_go():
    fixture = agent("tools: Read, Bash\ndisallowedTools: Bash(rm *), Bash(mv *)")
    assert "every `Bash(…)` denial" in only("tool-allowed-and-denied", fixture)[1]


def test_both_quotes_round_an_entry_are_removed():
    fixture = file("commands/ship.md", 'description: Ships\nallowed-tools: "Bash(git tag *)", "Bash(make *)", Read')
    tree = memory_tree(fixture)
    assert [each.finding.message.endswith("remove them") for each in diagnose(tree, "unknown-tool")] == [True, True]
    settle(tree, "unknown-tool", ("claude-code",))
    assert "allowed-tools: Bash(git tag *), Bash(make *), Read\n" in tree.read(f"{ROOT}/commands/ship.md").text


@pytest.mark.parametrize(
    ("change", "severity", "effect"),
    [
        ({}, "warning", "validate` fails"),
        ({"description": "Ships", "version": "2.0.0"}, "warning", "validate` fails"),
        ({"skills": ["./extra"]}, "error", "only one of the two"),
    ],
)
def test_a_repeated_entry_loses_a_plugin_only_if_it_loads_something_else(change, severity, effect):
    entry = {"name": "demo", "source": "./"}
    shelf = {"name": "shelf", "owner": {"name": "Example"}, "plugins": [entry, entry | change]}
    found = only("duplicate-plugin-name", f"=== .claude-plugin/marketplace.json\n{json.dumps(shelf)}\n")
    assert found[0] == severity
    assert effect in found[1]


@pytest.mark.parametrize(("extra", "effect"), [({}, "as typed"), ({"userConfig": {}}, "never starts")])
def test_an_undeclared_option_stops_the_server_if_the_manifest_has_options(extra, effect):
    manifest = {"name": "demo", "mcpServers": {"db": {"command": "db", "env": {"KEY": "${user_config.key}"}}}} | extra
    tree = memory_tree(f"=== .claude-plugin/plugin.json\n{json.dumps(manifest)}\n")
    (found,) = diagnose(tree, "unexpanded-server-variable")
    assert effect in found.finding.message


@pytest.mark.parametrize(
    ("fixture", "words"),
    [
        (file("skills/ship/skill.md", "description: Ships"), "rename it to `SKILL.md`"),
        (file("skills/ship.md", "description: Ships"), "move it to `skills/ship/SKILL.md`"),
        (file("SKILL.md", "description: Ships") + "=== skills/notes.md\nNotes.\n", "with a `skills/` folder"),
    ],
)
def test_a_misplaced_skill_is_told_its_own_cause_and_cure(fixture, words):
    assert words in only("misplaced-skill", fixture)[1]
