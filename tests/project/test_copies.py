import json

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.rules.loading import ON_EVERY_HOST
from skillwire.rules.registry import all_rules
from skillwire.workspace.loading import open_project
from tests.assertions import assert_loud_only_where_lost
from tests.builders import TWIN, command_hook, markdown, severities
from tests.fixtures import diagnose, memory_tree

DEAD = "\n---\ndescription: >\n  Ships\nargument-hint: [a] [b]\n---\n"
SHOP = """=== .claude-plugin/marketplace.json
{"name": "shop", "owner": {"name": "Team"}, "plugins": [
  {"name": "kit", "source": "./kit"}, {"name": "vintage", "source": "./legacy/vintage"}]}
=== kit/.claude-plugin/plugin.json
{"name": "kit"}
=== legacy/vintage/.claude-plugin/plugin.json
{"name": "vintage"}
"""


def plugin(folder, name="new"):
    return f'=== {folder}/.claude-plugin/plugin.json\n{{"name": "{name}"}}\n=== {folder}/skills/ship/SKILL.md{DEAD}'


def shown(diagnostics):
    return {each.severity for each in diagnostics} - {"info", "hint"}


@pytest.mark.parametrize("files", [
    f"=== kit/skills/ship/SKILL.md{DEAD}",
    f"=== kit/skills/archive/SKILL.md{DEAD}",
    f"=== kit/skills/mail-template/SKILL.md{DEAD}",
    f"=== legacy/vintage/skills/ship/SKILL.md{DEAD}",
    f"=== skills/ship/SKILL.md{DEAD}",
    f"=== docs/guides/deep/SKILL.md{DEAD}",
    f"=== backup/SKILL.md{DEAD}",
    f"=== dist/skills/ship/SKILL.md{DEAD}",
    f"=== codex/SKILL.md{DEAD}",
    f"=== .claude/skills/ship/SKILL.md{DEAD}",
])
def test_a_file_that_loads_keeps_its_error(files):
    assert shown(diagnose(memory_tree(SHOP + files))) == {"error"}


@pytest.mark.parametrize("folder", ["new", "extras/new", "plugins/backup"])
def test_a_plugin_that_a_marketplace_passes_over_gets_warnings(folder):
    assert shown(diagnose(memory_tree(plugin(folder)))) == {"error"}
    assert shown(diagnose(memory_tree(SHOP + plugin(folder)))) == {"warning"}


@pytest.mark.parametrize("folder", ["examples/new", "plugin-samples/new"])
def test_a_sample_that_a_marketplace_passes_over_gets_notes(folder):
    assert shown(diagnose(memory_tree(plugin(folder)))) == {"error"}
    assert not shown(diagnose(memory_tree(SHOP + plugin(folder))))


def test_a_project_below_the_top_gets_warnings():
    assert shown(diagnose(memory_tree(f"=== starters/python/.claude/skills/ship/SKILL.md{DEAD}"))) == {"warning"}


@pytest.mark.parametrize(("files", "shelf"), [
    (plugin("_archived/new"), "an archive"),
    (plugin("plugins/_old"), "an archive"),
    (f"=== skills/ship-workspace/iteration-4/draft/SKILL.md{DEAD}", "an evaluation's workspace"),
    (f"=== skills.backup-2031/ship/SKILL.md{DEAD}", "an archive"),
    (plugin("templates/starter"), "a template"),
    (plugin("plugin-template"), "a template"),
    (f"=== project-template/.claude/skills/ship/SKILL.md{DEAD}", "a template"),
    (f"=== template/SKILL.md{DEAD}", "a template"),
    (f"=== kit/skills/_template/SKILL.md{DEAD}", "a template"),
    (f"=== kit/skills/TEMPLATE/SKILL.md{DEAD}", "a template"),
    (plugin("kit/skills/teach/examples/greeter"), "a skill's sample"),
    (f"=== tests/cases/.claude/skills/ship/SKILL.md{DEAD}", "test data"),
    (f"=== docs/ja-JP/skills/ship/SKILL.md{DEAD}", "a translation"),
    (plugin("plugins/cache/shop/new/1.0.0"), "a downloaded copy"),
    (f"=== dist/skills/ship/SKILL.md{DEAD}=== kit/skills/ship/SKILL.md\n---\ndescription: Ships\n---\n", "a generated copy"),
    (f"=== temp/kit/skills/ship/SKILL.md{DEAD}", "a scratch folder"),
    (f"=== templates/SKILL.md{DEAD}", "a template"),
    (plugin("skeleton"), "a template"),
    (plugin("examples/new"), "a sample that the marketplace does not list"),
    (f"=== kit/before/.claude/skills/ship/SKILL.md{DEAD}", "a project inside a plugin"),
    (f"=== ship-workspace/skill-snapshot-b/SKILL.md{DEAD}", "an evaluation's workspace"),
    ('=== example/.claude-plugin/marketplace.json\n{"name": "An example"}\n', "a sample marketplace"),
    ('=== new/.claude-plugin/plugin.json\n{"name": "new"}\n=== new/commands/go.md\n=== new/.claude-plugin/marketplace.json\n{"name": "new"}\n', "a marketplace left inside a plugin"),
    (plugin("fr", "kit"), "a copy that the marketplace does not list"),
    ('=== kit/.claude-plugin/marketplace.json\n{"name": "old"}\n', "a marketplace left inside a plugin"),
])
def test_a_file_that_nobody_installs_draws_a_note_that_says_why(files, shelf):
    found = diagnose(memory_tree(SHOP + files))
    assert not shown(found)
    assert any(each.finding.message.endswith(f"(only a note in {shelf})") for each in found)


@pytest.mark.parametrize("folder", [".agents/skills", ".github/skills", "skills/.curated", "dist/codex/skills", "gemini-skills"])
def test_skills_for_other_hosts_are_warned_of_what_fails_on_any_host(folder):
    found = diagnose(memory_tree(f"=== {folder}/ship/SKILL.md{DEAD}=== {folder}/dock/SKILL.md\n# Dock\n", bare=True))
    assert {each.rule: each.severity for each in found if each.severity != "hint"} == {
        "unquoted-value": "warning", "missing-description": "info",
    }


@pytest.mark.parametrize(("start", "severities"), [
    ("/demo", set()),
    ("/demo/archive", {"error"}),
    ("/demo/archive/new/skills", {"error"}),
    ("/demo/archive/new/skills/ship/SKILL.md", set()),
])
def test_whoever_opens_an_archive_means_to_check_it(start, severities):
    project, found = open_project(memory_tree("=== .git/HEAD\n" + plugin("archive/new")), [start])
    assert shown(check_plugin(project, found.selected[0]).diagnostics) == severities


def test_the_portable_rules_exist():
    assert all_rules().keys() >= ON_EVERY_HOST


@pytest.mark.parametrize(("folder", "severities"), [
    ("template-fr", set()), ("templates/python", set()), ("tools/reference/shop", set()), ("examples/shop", set()),
    ("apps/shop", {"warning"}), ("demolition", {"warning"}),
])
def test_a_project_kept_as_stock_draws_notes(folder, severities):
    assert shown(diagnose(memory_tree(f"=== {folder}/.claude/skills/ship/SKILL.md{DEAD}"))) == severities


PORT = "=== README.md\nFor OpenCode. Start OpenCode, and OpenCode finds it. A port from Claude Code.\n"


@pytest.mark.parametrize(("files", "severities"), [
    (PORT, set()),
    (PORT + "Or run `claude --plugin-dir .`\n", {"warning"}),
    (PORT + '=== .claude-plugin/plugin.json\n{"name": "kit"}\n', {"warning"}),
    ("=== README.md\nFor Claude Code, Codex, Cursor and Gemini.\n", {"warning"}),
    ("=== README.md\nOpen a cursor, move the cursor, close the cursor.\n", {"warning"}),
    ('=== README.md\nA plugin for the Loom editor.\n=== plugin.json\n{"name": "kit"}\n', set()),
    ('=== README.md\nA plugin for Claude Code.\n=== plugin.json\n{"name": "kit"}\n', {"warning"}),
])
def test_a_repository_for_another_host_is_not_held_to_what_claude_code_reads(files, severities):
    files += "=== commands/ship.md\n---\ndescription: Ships\n---\n=== skills/a/SKILL.md\n# A\n"
    assert shown(diagnose(memory_tree(files, bare=True), "missing-description")) == severities


@pytest.mark.parametrize(("added", "severity"), [
    ("team/shop", "info"), ("https://github.com/team/shop.git", "info"),
    ("team/kit", "error"), ("fork/Kit`.", "error"), ("git@github.com:team/kit.git", "error"), ("./checkout", "error"),
    ("path/to/kit", "error"),
])
def test_a_marketplace_that_the_readme_passes_over_gets_notes(added, severity):
    files = (
        f"=== README.md\n/plugin marketplace add {added}\n"
        '=== .claude-plugin/plugin.json\n{"name": "kit", "repository": "https://github.com/team/kit"}\n'
        '=== .claude-plugin/marketplace.json\n{"name": "kit", "plugins": []}\n'
    )
    assert set(severities("invalid-manifest-field", files)) == {severity}


@pytest.mark.parametrize(("folder", "expected"), [
    ("notes/others/plugins/new", set()), ("vendor/new", set()), ("plugins/vendor/new", {"warning"}),
    ("notes/plugins/new", {"warning"}), ("kit/more/plugins/new", {"warning"}),
])
def test_an_unlisted_plugin_far_from_the_listed_ones_gets_notes(folder, expected):
    assert shown(diagnose(memory_tree(SHOP + plugin(folder)))) == expected


@pytest.mark.parametrize(("name", "expected"), [("CLAUDE", ["info"]), ("README", ["info"]), ("lead", ["warning"])])
def test_a_name_in_a_file_for_people_is_a_note(name, expected):
    files = f'=== agents/tide-checker.md\n=== agents/{name}.md\nCall the Agent tool with `subagent_type: "tide-checker"`.\n'
    assert severities("unprefixed-agent", files) == expected


@pytest.mark.parametrize("folder", [".cursor/skills", "bundles/extras/.agents/skills"])
def test_another_hosts_own_folder_draws_only_notes(folder):
    found = diagnose(memory_tree(f"=== {folder}/ship/SKILL.md{DEAD}", bare=True))
    assert found and not shown(found)


@pytest.mark.parametrize(("name", "expected"), [("shop", set()), ("stall", {"warning"})])
def test_a_second_marketplace_of_the_same_name_gets_notes(name, expected):
    inner = f'{{"name": "{name}", "owner": {{"name": "Team"}}, "plugins": [{{"name": "kit", "source": "./gone"}}]}}'
    files = f"{SHOP}=== kit/.claude-plugin/plugin.json\n{{}}\n=== more/.claude-plugin/marketplace.json\n{inner}\n"
    assert shown(diagnose(memory_tree(files), "invalid-plugin-source")) == expected


def test_an_unlisted_plugin_with_nothing_but_a_manifest_gets_notes():
    stub = '=== new/.claude-plugin/plugin.json\n{"name": "new", "agents": ["./lead.md"]}\n=== new/«run.sh¦README.md»\n'
    assert_loud_only_where_lost("invalid-component-path", f"{SHOP}=== kit/.claude-plugin/plugin.json\n{{}}\n{stub}")


def test_a_manifest_inside_a_listed_plugin_gets_notes():
    inner = '=== «more¦kit»/ship/.claude-plugin/plugin.json\n{"name": "ship", "agents": ["./lead.md"]}\n=== «more¦kit»/ship/run.sh\n'
    assert_loud_only_where_lost("invalid-component-path", f"{SHOP}=== kit/.claude-plugin/plugin.json\n{{}}\n{inner}")


@pytest.mark.parametrize(("folder", "is_ours"), [("kit-kimi", False), ("kimi-code/kit", False), ("sales-copilot", True), ("kit-extras", True)])
def test_a_folder_of_skills_may_end_in_a_hosts_name(folder, is_ours):
    skill = markdown(f"plugins/{folder}/skills/ship/SKILL.md", "description: Ships\ndisable_model_invocation: true")
    skill += "=== plugins/kit/.claude-plugin/plugin.json\n{}\n"
    assert bool(shown(diagnose(memory_tree(skill, bare=True), "misspelt-key"))) == is_ours


def test_an_unlisted_plugin_that_git_ignores_gets_notes():
    assert_loud_only_where_lost("unquoted-value", f"{SHOP}=== .gitignore\n«notes¦clones»/\n{plugin('clones/new')}")


def test_a_listed_plugin_keeps_its_error_though_git_ignores_it():
    assert shown(diagnose(memory_tree(f"{SHOP}=== .gitignore\nkit/\n=== kit/skills/ship/SKILL.md{DEAD}"))) == {"error"}


def test_a_manifest_at_the_top_whose_skills_are_all_sold_from_below_gets_notes():
    files = f'{SHOP}=== .claude-plugin/plugin.json\n{{"name": "shop"}}\n{markdown("kit/skills/«sail¦ship»/SKILL.md")}'
    assert_loud_only_where_lost("unquoted-value", f"{files}=== skills/ship/SKILL.md{DEAD}")


@pytest.mark.parametrize("readme", [
    "«Add the plugin.¦./install.sh»",
    "./«un¦»install.sh",
    "./install«-deps¦».sh",
    "./install.sh\n=== install.sh\n«claude plugin install demo@shop¦cp agents/* ~/bin»",
    "«npx prettier .¦npx github:team/kit --all»",
    "bash scripts/install.sh\n«Or: claude --plugin-dir .¦Then restart.»",
    "./install.sh\n«Or: /plugin install demo@shop¦See docs/plugins.md»",
])
def test_a_plugin_that_is_only_installed_by_a_script_needs_no_prefix(readme):
    dispatch = '=== agents/tide-checker.md\n=== skills/ship/SKILL.md\nCall the Agent tool with `subagent_type: "tide-checker"`.\n'
    assert_loud_only_where_lost("unprefixed-agent", f"{dispatch}=== README.md\n{readme}\n")


def test_a_readme_that_installs_with_another_hosts_command_makes_bare_skills_that_hosts():
    files = f"=== README.md\n{{}} plugin install kit@shop\n{markdown('kit/skills/ship/SKILL.md', 'name: ship')}"
    assert [severities("missing-description", files.format(host), bare=True) for host in ("claude", "copilot")] == [["warning"], ["info"]]


@pytest.mark.parametrize(("rule", "text"), [
    ("missing-description", "«Legacy code needs care.¦> **Legacy** — use `sail`.»\n\nShip it."),
    ("missing-description", "«# Deprecated: calls to avoid¦DEPRECATED: use `sail`.»\n\nShip it."),
    ("misplaced-frontmatter", "**Legacy**« code moderniser¦. Use `sail`.»\n---\ndescription: Ships\n---\n"),
    ("misplaced-frontmatter", "**Status: «Ready¦Archived»**\n\n---\ndescription: Ships\n---\n"),
])
def test_a_file_that_opens_as_retired_needs_no_header(rule, text):
    assert_loud_only_where_lost(rule, f"=== skills/ship/SKILL.md\n{text}\n")


def test_a_retired_agent_still_loses_its_tool_limits():
    assert severities("misplaced-frontmatter", "=== agents/judge.md\nDEPRECATED: use `jury`\n---\nname: judge\ntools: Read\n---\n") == ["error"]


def test_skills_that_a_skill_made_get_notes():
    files = f"=== skills/maker/{{}}/ship/SKILL.md{DEAD}"
    assert [severities("unquoted-value", files.format(folder), bare=True) for folder in ("more", "output")] == [["error"], ["info"]]


def test_a_folder_whose_components_the_manifest_above_names_is_no_plugin():
    hooks = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/part/run.sh\\""}]}]}}'
    files = f'=== .claude-plugin/plugin.json\n{{"name": "kit", "hooks": ["./part/hooks/hooks.json"]«¦, "commands": "./part/commands"»}}\n=== part/run.sh\n=== part/hooks/hooks.json\n{hooks}\n'
    files += "=== part/commands/go.md\nRun `sh ${CLAUDE_PLUGIN_ROOT}/part/run.sh`.\n"
    assert_loud_only_where_lost("missing-bundled-file", files)


@pytest.mark.parametrize("sign", [
    "=== README.md\nThe skills are copied as they are to «the build¦.claude/skills/».",
    "=== README.md\nInstalls into .claude/agents.« Or use it as a plugin.¦»",
    "=== .gitignore\nhistory.jsonl\n«dist/¦shell-snapshots/»",
    "=== «notes¦stats-cache».json\n{}",
    "=== history.jsonl\n=== README.md\n«claude --plugin-dir .¦My set-up.»",
    "=== README.md\n«Do not install these in .claude/agents; add the marketplace¦Install these in .claude/agents».",
])
def test_a_copy_of_a_claude_folder_needs_no_prefix(sign):
    files = markdown("agents/tide-checker.md") + markdown("commands/go.md", body='Call the Agent tool with `subagent_type: "tide-checker"`.')
    assert [severities("unprefixed-agent", TWIN.sub(side, files + sign), bare=True) for side in (r"\1", r"\2")] == [["warning"], ["info"]]


def test_a_skill_with_no_header_is_still_listed_in_a_copy_of_a_claude_folder():
    files = markdown("commands/go.md") + "=== skills/ship/SKILL.md\nShip it.\n=== {}.json\n"
    assert [severities("missing-description", files.format(name), bare=True) for name in ("notes", "settings.local")] == [["warning"], ["info"]]


def test_a_plugin_that_was_copied_from_the_cache_gets_notes():
    assert_loud_only_where_lost("unquoted-value", plugin("plugins/kit/«next¦1.2.0»"))
    assert_loud_only_where_lost("unquoted-value", plugin("plugins/kit/«releases/¦»1.2.0"))


def test_a_version_that_a_marketplace_lists_is_installed():
    files = SHOP.replace("./kit", "./plugins/kit/1.2.0") + plugin("plugins/kit/1.2.0")
    assert severities("unquoted-value", files) == ["error"]


def test_a_marketplace_that_came_with_a_skill_gets_notes():
    shop = '=== skills/ship/.claude-plugin/marketplace.json\n{"name": "shop", "plugins": []}\n'
    assert_loud_only_where_lost("invalid-manifest-field", shop + markdown("skills/ship/«NOTES¦SKILL».md"))


def test_a_claude_folder_that_came_with_a_skill_gets_notes():
    assert_loud_only_where_lost("unquoted-value", f"=== skills/kit/.claude/commands/go.md{DEAD}" + markdown("skills/kit/«NOTES¦SKILL».md"))


@pytest.mark.parametrize(("folder", "body", "expected"), [("kit-copilot", "Go.", set()), ("kit-copilot", "Stay.", {"error"}), ("kit-pro", "Go.", {"error"})])
def test_a_listed_port_with_the_same_skills_gets_notes(folder, body, expected):
    original = markdown("kit/skills/ship/SKILL.md", body=body)
    assert shown(diagnose(memory_tree(SHOP.replace("legacy/vintage", folder) + original + f"=== {folder}/skills/ship/SKILL.md{DEAD}Go.\n"))) == expected


def test_hooks_that_came_with_a_copied_skill_get_notes():
    hooks = command_hook("bash ${CLAUDE_PLUGIN_ROOT}/hooks/guard.py").replace("=== ", "=== skills/ship/")
    manifest = "«=== skills/ship/.claude-plugin/plugin.json\n{}\n¦»"
    fixture = markdown("skills/ship/SKILL.md") + hooks + manifest
    assert [severities("unquoted-hook-path", TWIN.sub(side, fixture), bare=True) for side in (r"\1", r"\2")] == [["warning"], ["info"]]


@pytest.mark.parametrize(("words", "expected"), [("A plugin.", {"error"}), ("Run the exporter.", {"warning"})])
def test_a_repository_that_shows_no_way_in_gets_warnings(words, expected):
    fixture = f"=== .git/HEAD\n=== README.md\n{'Prompts for work. ' * 40}{words}\n{markdown('agents/mate.md')}=== agents/cook.md{DEAD}"
    assert shown(diagnose(memory_tree(fixture, bare=True))) == expected


def test_a_hidden_template_gets_notes():
    assert_loud_only_where_lost("unquoted-value", SHOP + plugin("«fresh¦.template»"))


def test_a_retired_folder_of_agents_gets_notes():
    assert_loud_only_where_lost("unquoted-value", f"=== agents/«crew¦_deprecated»/cook.md{DEAD}")


def test_a_file_that_the_manifest_names_is_not_retired():
    manifest = '=== .claude-plugin/plugin.json\n{"name": "demo"«, "commands": ["./commands/archived/undo.md"]¦»}\n'
    assert_loud_only_where_lost("unquoted-value", f"{manifest}=== commands/archived/undo.md{DEAD}")


def test_a_marketplace_that_only_groups_skills_gets_notes():
    shop = '=== .claude-plugin/marketplace.json\n{"name": "shop", "plugins": [{"name": "kit", "skills": ["./skills/ship"]}]}\n'
    fixture = f"{shop}{markdown('skills/ship/SKILL.md')}=== README.md\n«/plugin marketplace¦npx skills» add team/shop\n"
    assert [shown(diagnose(memory_tree(TWIN.sub(side, fixture), bare=True))) for side in (r"\1", r"\2")] == [{"error"}, set()]


@pytest.mark.parametrize(("folder", "manifest", "expected"), [("kit-copilot", "", set()), ("kit-copilot", ".claude-plugin/", {"error"}), ("desk-copilot", "", {"error"})])
def test_an_edition_with_only_another_hosts_manifest_gets_notes(folder, manifest, expected):
    shop = SHOP.replace("legacy/vintage/.claude-plugin/", f"{folder}/{manifest}").replace("legacy/vintage", folder)
    assert shown(diagnose(memory_tree(f"{shop}=== {folder}/skills/sail/SKILL.md{DEAD}"), "unquoted-value")) == expected


@pytest.mark.parametrize("files", [
    plugin("starters/«tides¦{{ name }}»"),
    plugin("«tides¦{{project.slug}}-tools»/new"),
    f"=== starters/«tides¦{{{{skill}}}}»/SKILL.md{DEAD}",
    plugin("«tides¦{{name}}»") + '=== «tides¦{{name}}»/.claude-plugin/marketplace.json\n{"name": "shop", "plugins": [{"name": "new", "source": "./"}]}\n',
])
def test_a_folder_named_by_a_placeholder_is_a_template(files):
    assert [shown(diagnose(memory_tree(TWIN.sub(side, files), bare=True), "unquoted-value")) for side in (r"\1", r"\2")] == [{"error"}, set()]


def test_a_listed_plugin_is_installed_whatever_its_folder_is_called():
    assert shown(diagnose(memory_tree(SHOP.replace("legacy/vintage", "{{name}}") + f"=== {{{{name}}}}/skills/ship/SKILL.md{DEAD}"), "unquoted-value")) == {"error"}


@pytest.mark.parametrize(("taken", "expected"), [("a", ["warning"]), ("ab", ["info"])])
def test_a_marketplace_that_the_one_at_the_top_takes_over_gets_notes(taken, expected):
    outer = [{"name": name, "source": f"./upstream/{name}"} for name in taken]
    inner = [{"name": name, "source": f"./{name}", "version": "1.0.0"} for name in "abc"]
    files = f"=== .claude-plugin/marketplace.json\n{json.dumps({'name': 'ours', 'plugins': outer})}\n"
    files += f"=== upstream/.claude-plugin/marketplace.json\n{json.dumps({'name': 'theirs', 'plugins': inner})}\n"
    files += '=== upstream/a/.claude-plugin/plugin.json\n{"name": "a", "version": "2.0.0"}\n'
    files += "".join(markdown(f"upstream/{name}/commands/go.md") for name in "abc")
    assert severities("version-drift", files) == expected
