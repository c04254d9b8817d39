"""The syntax, keys and values of plugin.json and marketplace.json.

Rules: invalid-manifest-field, invalid-manifest-json, misspelt-manifest-key.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_outcome
from tests.builders import MANIFEST_PATH, MARKETPLACE_PATH, json_faults, manifest, said, tea_manifest
from tests.fixtures import check, diagnose, memory_tree

MONITOR = {"name": "log", "command": "tail -f log", "description": "Follows the log"}
LSP = {"command": "gopls", "extensionToLanguage": {".go": "go"}}
REMOTE = {"type": "http", "url": "https://example.com/mcp"}
OPTION = {"type": "string", "title": "Tone", "description": "How it writes"}


@pytest.mark.parametrize(("key", "bad", "good"), [
    ("settings", "./settings.json", {"agent": "lead"}),
    ("settings", [], {}),
    ("monitors", {}, [MONITOR]),
    ("monitors", "./monitors", "./monitors.json"),
    ("monitors", ["./monitors.json"], []),
    ("themes", "themes", ["./themes"]),
    ("types", ["tool"], "./index.d.ts"),
    ("experimental", {"monitors": [MONITOR | {"when": 5}]}, {"monitors": [MONITOR | {"when": "always"}]}),
    ("experimental", {"themes": {}}, {"other": {}}),
    ("experimental", {"evals": True}, True),
    ("commands", {"ship": {"path": "./ship.md"}}, {"ship": {"content": "Ship it", "note": 1}}),
    ("commands", {"ship": {"source": "./ship.md", "content": "Ship it"}}, {"ship": {"source": "./ship.md", "content": ""}}),
    ("commands", {"ship": {"content": "Ship it", "allowedTools": "Read"}}, {"ship": {"content": "Ship it", "allowedTools": ["Read"]}}),
    ("userConfig", {"tone": OPTION | {"default": None}}, {"tone": OPTION | {"default": 5}}),
    ("userConfig", {"tone": OPTION | {"options": "dry"}}, {"tone": OPTION | {"options": ["dry"], "default": "dry"}}),
    ("userConfig", {"api-key": OPTION}, {"api_key": OPTION}),
    ("userConfig", {"2fa": OPTION}, {"_2fa": OPTION}),
    ("lspServers", {"go": LSP | {"startupTimeout": 0}}, {"go": LSP | {"maxRestarts": 0}}),
    ("lspServers", {"go": LSP | {"maxRestarts": -1}}, {"go": LSP | {"shutdownTimeout": 2.0}}),
    ("mcpServers", {"db": REMOTE | {"oauth": {"callbackPort": 0}}}, {"db": REMOTE | {"oauth": {"callbackPort": 8080}}}),
    ("mcpServers", {"db": REMOTE | {"oauth": {"authServerMetadataUrl": "${ISSUER}"}}}, {"db": REMOTE | {"oauth": {"authServerMetadataUrl": "https://${ISSUER}"}}}),
    ("channels", [{"server": 5}], [{"server": "chat"}]),
    ("dependencies", [{"name": "base", "marketplace": None}], [{"name": "base", "version": 5}]),
])
def test_a_wrong_type_costs_the_plugin(key, bad, good):
    [(severity, message)] = json_faults(MANIFEST_PATH, {"name": "demo", key: bad})
    assert severity == "error"
    assert "the whole plugin fails to load" in message
    assert not json_faults(MANIFEST_PATH, {"name": "demo", key: good})


def test_a_named_command_takes_an_object():
    check("invalid-manifest-field", """
        === .claude-plugin/plugin.json
        {"name": "demo", "commands": {"ship": "./ship.md"}}
                                              ^^^^^^^^^^^ `ship` is a string, so the whole plugin fails to load
        === ship.md
    """, fixed={MANIFEST_PATH: '{"ship": {"source": "./ship.md"}}'})


def test_everyday_words_are_not_slips():
    assert not json_faults(MANIFEST_PATH, {"name": "demo", "type": "plugin", "theme": "dark", "monitor": True, "setting": "x"})


def test_commas_and_comments_go_and_strings_stay():
    check("invalid-manifest-json", """
        === .claude-plugin/plugin.json
        {
          // ours
          ^^^^^^^ the whole plugin fails to load
          "name": "demo",
          "homepage": "https://example.com/a,]",
        }
    """, fixed={MANIFEST_PATH: '{\n  "name": "demo",\n  "homepage": "https://example.com/a,]"\n}'})


def test_a_descriptive_field_is_tolerated_only_in_plugin_json():
    check("invalid-manifest-field", """
        === .claude-plugin/plugin.json
        {"name": "demo", "author": "Team"}
                                   ^^^^^^ warning: `author` is a string
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "plugins": [
          {"name": "demo", "source": "./", "keywords": "a, b"}]}
                                                       ^^^^^^ error: `keywords` is a string, so this plugin cannot be installed
    """, fixed={MANIFEST_PATH: '{"name": "Team"}', MARKETPLACE_PATH: '["a", "b"]'})


def test_an_object_is_no_slip_for_a_field_of_paths():
    check("misspelt-manifest-key", """
        === .claude-plugin/plugin.json
        {"name": "demo", "workflow": {"steps": []},
                         ^^^^^^^^^^ info: `workflow` is not a manifest field and is ignored; `workflows` is one
         "skill": "./"}
         ^^^^^^^ warning: `skill` is not a manifest field and is ignored; write `skills`
    """)


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "invalid-manifest-field": [
        (manifest(agents=3), "error", "write a string or a list"),
        (manifest(commands=[{"name": "ship"}]), "error", "a path that starts with `./`"),
        (manifest(dependencies={"node": ">=18"}), "error", "the plugins that it needs, or remove it"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "invalid-manifest-field": ['=== .claude-plugin/marketplace.json\n{"«plugins¦agents»": []}\n'],
    "invalid-manifest-json": ["=== .mcp.json\n«{¦»\n"],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("fields", "remedy"), [
    ({"userConfig": {"tone": OPTION | {"hint": "dry"}}}, "remove it"),
    ({"userConfig": {"tone": OPTION | {"sensitve": True}}}, "write `sensitive`"),
    ({"monitors": [MONITOR | {"every": 5}]}, "remove it"),
    ({"experimental": {"monitors": [MONITOR | {"$comment": "Quiet"}]}}, "remove it"),
    ({"channels": [{"server": "chat", "room": "all"}]}, "remove it"),
])
def test_an_unknown_key_in_a_closed_object_may_be_new(fields, remedy):
    [(severity, message)] = json_faults(MANIFEST_PATH, {"name": "demo", **fields})
    assert severity == "warning"
    assert message.endswith(f"may have, so the whole plugin fails to load; {remedy}")


def test_a_slip_for_a_required_key_is_reported_once():
    option = {"type": "string", "titel": "Tone", "description": "How it writes"}
    [(severity, message)] = json_faults(MANIFEST_PATH, {"name": "demo", "userConfig": {"tone": option}})
    assert (severity, message[-13:]) == ("error", "write `title`")


@pytest.mark.parametrize(("more", "what"), [
    ({}, "no `default`"),
    ({"required": False}, "no `default`"),
    ({"required": True}, None),
    ({"default": "dry"}, None),
    ({"default": "dry", "multiple": False, "sensitive": False}, None),
    ({"default": "Dry", "required": True}, "write `dry`"),
    ({"default": "dry", "multiple": True}, "both `options` and `multiple`"),
    ({"default": "dry", "sensitive": True}, "both `options` and `sensitive`"),
    ({"required": True, "type": "number"}, "is not `string`"),
    ({"required": True, "options": []}, "is empty"),
])
def test_an_option_with_choices_needs_one_to_be_chosen(more, what):
    found = json_faults(MANIFEST_PATH, {"name": "demo", "userConfig": {"tone": OPTION | {"options": ["dry", "warm"]} | more}})
    assert [(severity, what in message) for severity, message in found] == [("error", True)] * bool(what)


@pytest.mark.parametrize(("name", "severity", "words"), [("dd:tea", "warning", "`--plugin-dir` refuses"), ("dd: tea", "error", "fails to load")])
def test_a_name_that_a_marketplace_installs_is_a_warning(name, severity, words):
    assert_outcome("invalid-manifest-field", manifest(name=name), severity, words)


def test_a_list_of_servers_under_a_misspelt_key_needs_names_too():
    (found,) = diagnose(memory_tree(manifest(mcp_servers=[{"name": "db", "command": "db"}])), "misspelt-manifest-key")
    assert found.finding.message.endswith("with an object of servers by name")


@pytest.mark.parametrize(("path", "is_advised"), [("./agents/judge.md", True), ("./agents/judge", False)])
def test_the_path_in_an_object_is_advised_only_if_agents_takes_it(path, is_advised):
    assert (path in said("invalid-manifest-field", tea_manifest(agents=[{"path": path}]))) == is_advised
