"""A marketplace, its entries and the plugins that they point to.

Rules: conflicting-manifests, duplicate-plugin-name, invalid-plugin-source, reserved-marketplace-name, version-drift.
"""

import json

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import (
    MANIFEST_PATH,
    MARKETPLACE_PATH,
    SHOP,
    findings,
    json_tree,
    marketplace,
    marketplace_entry,
    one_finding,
    said,
    tea_shop,
    verdict,
)
from tests.fixtures import check, diagnose


def marketplace_source(value):
    shop = {"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": value}]}
    return f"=== .claude-plugin/marketplace.json\n{json.dumps(shop)}\n"


def test_sources():
    check("invalid-plugin-source", """
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "metadata": {"pluginRoot": "./plugins"}, "plugins": [
          {"name": "a", "source": "a"},
          {"name": "b", "source": "../plugins/a"},
                                  ^^^^^^^^^^^^^^ not inside the marketplace
          {"name": "c", "source": "./a"},
                                  ^^^^^ write `./plugins/a`
          {"name": "d", "source": {"source": "git", "url": "https://example.com/d.git"}},
                                             ^^^^^ write `url`
          {"name": "e", "source": {"source": "github"}}]}
                        ^^^^^^^^ has no `repo`
        === plugins/a/.claude-plugin/plugin.json
        {"name": "a"}
    """)


def test_the_lower_version_is_raised():
    check("version-drift", """
        === .claude-plugin/marketplace.json
        {"name": "m", "owner": {"name": "Team"}, "plugins": [
          {"name": "a", "source": "./a", "version": "1.10.0"}]}
                                                    ^^^^^^^^ no install gives 1.10.0
        === a/.claude-plugin/plugin.json
        {"name": "a", "version": "1.9.0"}
    """, fixed={f"a/{MANIFEST_PATH}": "1.10.0"})


@pytest.mark.parametrize(("folder", "remedy"), [("backups/tea", "remove the entry"), ("plugins/tea", "`./plugins/tea`")])
def test_a_backup_is_not_suggested_as_the_source(folder, remedy):
    assert said("invalid-plugin-source", tea_shop() | {f"{folder}/{MANIFEST_PATH}": {"name": "tea"}}).endswith(remedy)


def test_a_source_with_a_colon_need_not_be_a_url():
    assert "`url`" not in said("invalid-plugin-source", tea_shop(source="npm:tea"))


def test_another_spelling_of_a_version_is_not_stale():
    files = tea_shop(version="v1.0.0") | {f"tea/{MANIFEST_PATH}": {"name": "tea", "version": "1.0.0"}}
    assert "ignores this number" in said("version-drift", files)


@pytest.mark.parametrize(("base", "is_blamed"), [("./plugins", True), ("./other", False)])
def test_a_source_that_counts_on_the_plugin_root(base, is_blamed):
    files = tea_shop() | {f"plugins/tea/{MANIFEST_PATH}": {"name": "tea"}}
    files[MARKETPLACE_PATH]["metadata"] = {"pluginRoot": base}
    assert ("`pluginRoot`" in said("invalid-plugin-source", files)) == is_blamed


@pytest.mark.parametrize(("rule", "files", "severity"), [
    ("invalid-plugin-source", SHOP + "=== README.md\n/plugin marketplace add team/shop\n", "error"),
    ("invalid-plugin-source", SHOP + "=== README.md\n/plugin marketplace add https://example.com/shop.json\n", "info"),
])
def test_the_severity_follows_the_evidence(rule, files, severity):
    assert [each.severity for each in findings(rule, files)] == ([severity] if severity else [])


@pytest.mark.parametrize(
    ("change", "severity", "effect"),
    [
        ({}, "warning", "validate` fails"),
        ({"description": "Ships", "version": "2.0.0"}, "warning", "validate` fails"),
        ({"shelfMark": "second"}, "warning", "validate` fails"),
        ({"skills": ["./extra"]}, "error", "only one of the two"),
    ],
)
def test_a_repeated_entry_loses_a_plugin_only_if_it_loads_something_else(change, severity, effect):
    entry = {"name": "demo", "source": "./"}
    shelf = {"name": "shelf", "owner": {"name": "Example"}, "plugins": [entry, entry | change]}
    found = verdict("duplicate-plugin-name", f"=== .claude-plugin/marketplace.json\n{json.dumps(shelf)}\n")
    assert found[0] == severity
    assert effect in found[1]


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "invalid-plugin-source": [
        (marketplace_source({"type": "git", "url": "https://example.com/kit.git"}), "error", '"source": "url"'),
        (marketplace_source({"source": "git", "repo": "team/kit"}), "error", "write `github`"),
        (marketplace_source({"type": "local", "path": "./kit"}), "error", "as a string"),
        (marketplace_source("https://example.com/team/shop/tree/main/kit"), "error", "`git-subdir`"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("reserved-marketplace-name", marketplace("«Agent-Skills¦our-agent-skills»")),
    ("reserved-marketplace-name", marketplace("healthcare", "«Example¦Anthropic»")),
    ("reserved-marketplace-name", marketplace("«my-official-claude¦claude-code-plugins-plus»")),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "invalid-plugin-source": [
        marketplace_entry('{"name": "a", "source": "./a"}') + '=== .gitmodules\n[submodule "x"]\n\tpath = «b¦a»\n'
    ],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


@pytest.mark.parametrize(("listed", "own", "expected"), [
    ("1.0.0", "1.1.0", "warning"), ("1.0.0", "1.1.0-dev", "info"), ("1.1.0-rc2", "1.1.0-rc1", "warning"),
    ("2.0.0", "1.0.0-beta", "warning"),
])
def test_a_pre_release_may_differ_from_the_listed_release(listed, own, expected):
    files = tea_shop(version=listed) | {f"tea/{MANIFEST_PATH}": {"name": "tea", "version": own}}
    assert [each.severity for each in diagnose(json_tree(files), "version-drift")] == [expected]


def test_one_plugin_under_two_categories_is_not_lost():
    entries = '{"name": "a", "source": "./a", "category": "x"}, {"name": "a", "source": "./a", "category": "y"}'
    assert_outcome("duplicate-plugin-name", marketplace_entry(entries) + "=== a/commands/go.md\n", "warning", "remove one")


def test_a_repositorys_name_is_no_folder():
    files = marketplace_entry('{"name": "a", "source": "team/tides"}')
    assert_outcome("invalid-plugin-source", files, "error", '`{"source": "github", "repo": "team/tides"}`')


@pytest.mark.parametrize(("parts", "files"), [
    ('«¦, "mcpServers": {"tea": {"command": "tea"}}»', ""),
    (', "mcpServers": {"tea": {"command": "tea"}}', "=== «skills¦docs»/ship/SKILL.md\n"),
    (', "mcpServers": {"tea": {"command": "tea"}}', "=== «output-styles¦bin»/terse.md\n"),
    ("", "=== «¦.claude-plugin/»skills/ship/SKILL.md\n"),
    ("", "=== «¦.claude-plugin/»output-styles/terse.md\n"),
])
def test_the_manifests_folder_is_a_source_only_of_what_it_or_the_entry_holds(parts, files):
    entry = f'{{"name": "tea", "source": "./.claude-plugin"{parts}}}'
    assert_loud_only_where_lost("invalid-plugin-source", marketplace_entry(entry) + files)


def test_a_source_that_means_the_marketplaces_own_root_is_told_so():
    files = '=== .claude-plugin/plugin.json\n{"name": "tea"}\n' + marketplace_entry('{"name": "tea", "source": "./tea"}')
    assert_outcome("invalid-plugin-source", files, "error", "write `./`")


@pytest.mark.parametrize("name", ["tea's", "thé", "_tea", "a+b"])
def test_a_name_that_cannot_be_part_of_a_plugin_id(name):
    assert "nobody can add this marketplace" in one_finding(marketplace(name), "invalid-manifest-field").finding.message
    assert said("invalid-manifest-field", {**tea_shop(name=name), "tea/skills/a/SKILL.md": ""}).startswith("error")
    assert not diagnose(json_tree({**tea_shop(name="Tea_2.x-b"), "tea/skills/a/SKILL.md": ""}), "invalid-manifest-field")


@pytest.mark.parametrize(("source", "right"), [("./.", "./"), ("././tea", "./tea"), ("./tea/../tea", "./tea")])
def test_a_source_with_a_dot_for_a_folder(source, right):
    files = marketplace_entry(f'{{"name": "tea", "source": "{source}"}}') + "=== tea/skills/a/SKILL.md\n"
    assert_outcome("invalid-plugin-source", files, "error", f"write `{right}`")


def test_a_source_of_github_is_told_to_become_an_object():
    assert '`{"source": "github", "repo"' in said("invalid-plugin-source", tea_shop(source="github", repo="team/tea"))
