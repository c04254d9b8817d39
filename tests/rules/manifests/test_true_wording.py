"""Layout and manifest findings state only the cause, loss and remedy that hold for the files at hand."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree, settle

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
SKILL = "---\ndescription: Brews tea\n---\nBoil water."
PATH = "invalid-component-path"


def tree(files):
    texts = ((path, body if isinstance(body, str) else json.dumps(body)) for path, body in files.items())
    return memory_tree("".join(f"=== {path}\n{text}\n" for path, text in texts))


def said(rule, files):
    (found,) = diagnose(tree(files), rule)
    return f"{found.severity}: {found.finding.message}"


def shop(**entry):
    plugins = [{"name": "tea", "source": "./tea", **entry}]
    return {MARKETPLACE: {"name": "shop", "owner": {"name": "Example"}, "plugins": plugins}}


def manifest(**fields):
    return {MANIFEST: {"name": "tea", **fields}}


@pytest.mark.parametrize(("key", "file", "severity", "right"), [
    ("skills", "tea/skills/brew/SKILL.md", "warning", "./skills/brew"),
    ("skills", "tea/extra/brew/SKILL.md", "error", "./extra/brew"),
    ("agents", "tea/agents/brew.md", "error", "./agents/brew.md"),
])
def test_an_entry_path_that_repeats_the_source(key, file, severity, right):
    files = shop(**{key: [f"./{file}"]}) | {file: SKILL}
    message = said(PATH, files)
    assert message.startswith(severity) and "plugin's own folder" in message and message.endswith(f"`{right}`")
    settle(tree(files), PATH)


@pytest.mark.parametrize(("key", "path", "usual"), [
    ("skills", "./brew", "skills/brew/SKILL.md"),
    ("skills", "./brew/SKILL.md", "skills/brew/SKILL.md"),
    ("hooks", "./hooks.json", "hooks/hooks.json"),
    ("mcpServers", "./config/mcp.json", ".mcp.json"),
])
def test_a_missing_path_whose_namesake_loads(key, path, usual):
    files = manifest(**{key: path})
    assert said(PATH, files).startswith("error")
    message = said(PATH, files | {usual: SKILL if key == "skills" else {key: {}}})
    assert message.startswith("warning") and f"`{usual}` loads without it" in message


def test_a_path_that_is_listed_already_is_not_suggested():
    files = manifest(agents=["./agents/taster1.md", "./agents/taster2.md"]) | {"agents/taster1.md": SKILL}
    assert said(PATH, files).endswith("correct or remove the path")


def test_a_folder_of_agents_is_not_suggested():
    assert "name each `.md` file" in said(PATH, manifest(agents="agents/") | {"agents/a.md": SKILL})


def test_bundles_are_named_among_server_files():
    assert "`.mcpb`" in said(PATH, manifest(mcpServers="./servers.yaml"))


@pytest.mark.parametrize(("folder", "remedy"), [("backups/tea", "remove the entry"), ("plugins/tea", "`./plugins/tea`")])
def test_a_backup_is_not_suggested_as_the_source(folder, remedy):
    assert said("invalid-plugin-source", shop() | {f"{folder}/{MANIFEST}": {"name": "tea"}}).endswith(remedy)


def test_a_source_with_a_colon_need_not_be_a_url():
    assert "`url`" not in said("invalid-plugin-source", shop(source="npm:tea"))


def test_another_spelling_of_a_version_is_not_stale():
    files = shop(version="v1.0.0") | {f"tea/{MANIFEST}": {"name": "tea", "version": "1.0.0"}}
    assert "is ignored" in said("version-drift", files)


@pytest.mark.parametrize(("server", "words"), [
    ({"env": {"LOG": "/Users/marta/tea.log"}}, "this path is wrong"),
    ({"args": ["/Users/marta/tea.js"]}, "the server fails"),
    ({"args": ["./leaves.csv"]}, "plugin; for the plugin's own"),
    ({"args": ["./pot.js"]}, "plugin; ship it"),
])
def test_a_server_is_said_to_fail_only_for_what_it_runs(server, words):
    files = {".mcp.json": {"mcpServers": {"pot": {"command": "node", **server}}}, "leaves.csv": "a"}
    assert words in said("broken-server-path", files)


def test_a_server_starts_beside_a_stray_wrapper():
    servers = {"pot": {"command": "pot"}, "more": {"cup": {"command": "cup"}}}
    assert "under it do not start" in said("invalid-server", {".mcp.json": {"mcpServers": servers}})


def test_servers_that_start_anyway_are_not_called_lost():
    servers = {"mcpServers": {"pot": {"command": "pot"}}}
    files = {".claude/settings.json": servers, ".mcp.json": servers, ".claude/skills/brew/SKILL.md": SKILL}
    assert "this is ignored" in said("misplaced-component", files)


def test_a_redundant_manifest_is_not_called_lost():
    files = shop() | {"tea/plugin.json": {"name": "tea"}, "tea/skills/brew/SKILL.md": SKILL}
    assert "if it should" in said("misplaced-component", files)


def test_a_skill_is_not_sent_to_a_place_that_is_taken():
    assert "is taken" in said("misplaced-skill", {"skills/brew/SKILL.md": SKILL, "skills/hot/brew/SKILL.md": SKILL})


def test_a_hidden_skill_that_the_user_cannot_type_never_runs():
    skill = "---\nname: steep\ndescription: Brews\nuser-invocable: false\n---\nBoil water."
    assert "never runs" in said("duplicate-component-name", {"skills/brew/SKILL.md": skill, "commands/brew.md": "Pour."})


@pytest.mark.parametrize(("body", "severity"), [("Run skills/brew/scripts/brew.sh.", "info"), ("Use the brew skill.", "warning")])
def test_to_run_the_script_of_a_skill_for_another_host_is_not_to_call_it(body, severity):
    files = {".codex-plugin/plugin.json": {}, "skills/brew/SKILL.md": SKILL, "commands/brew.md": body}
    assert said("duplicate-component-name", files).startswith(severity)


@pytest.mark.parametrize(("fields", "file", "advice"), [
    ({"skills": ["./skills/brew.md"]}, "skills/brew.md", "make it the `SKILL.md` of a folder, and name that"),
    ({"skills": ["./more/brew/SKILL.md"]}, "more/brew/SKILL.md", "name the skill's folder"),
    ({"agents": ["./team/cook"]}, "team/cook.md", "write `./team/cook.md`"),
    ({"agents": ["./team/cook"]}, "team/cook/head.md", "name each file"),
])
def test_the_advice_for_a_path_of_the_wrong_kind_fits_what_is_there(fields, file, advice):
    assert said(PATH, {MANIFEST: {"name": "tea", **fields}, file: SKILL}).endswith(advice)


@pytest.mark.parametrize(("server", "severity", "advice"), [
    ({"serverUrl": "https://tea.example"}, "error", 'write `url`, and add `"type": "http"`'),
    ({"type": "http", "httpUrl": "https://tea.example"}, "error", "write `url`"),
    ({"docs": "https://tea.example"}, "error", "add it"),
    ({"disabled": True}, "info", "add it"),
])
def test_a_server_without_a_command_is_told_what_it_lacks(server, severity, advice):
    message = said("invalid-server", {".mcp.json": {"mcpServers": {"tea": server}}})
    assert message.startswith(severity)
    assert message.endswith(advice)


def test_a_remark_among_the_servers_of_a_project_is_no_server():
    files = '=== .claude/settings.json\n{}\n=== .mcp.json\n{"mcpServers": {"_note": "Ours", "tea": "Ours"}}\n'
    (found,) = diagnose(memory_tree(files, bare=True), "invalid-server")
    assert "`tea`" in found.finding.message


@pytest.mark.parametrize(("fields", "advice"), [
    ({}, "remove this wrapper, and give each server `extensionToLanguage`"),
    ({"extensionToLanguage": {".go": "go"}}, "remove this wrapper"),
])
def test_a_wrapper_is_not_all_that_is_wrong(fields, advice):
    assert said("invalid-server", {".lsp.json": {"lspServers": {"go": {"command": "gopls", **fields}}}}).endswith(advice)


@pytest.mark.parametrize(("servers", "script", "severity"), [
    ({}, "", "info"),
    ({"tea": {"command": "tea"}}, "claude --mcp-config .claude-plugin/mcp.json", "info"),
    ({"tea": {"command": "tea"}}, "claude --mcp-config other.json", "warning"),
])
def test_a_stray_server_file_may_lose_nothing(servers, script, severity):
    files = {MANIFEST: {"name": "tea"}, ".claude-plugin/mcp.json": {"mcpServers": servers}, "run.sh": script}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("added", "severity"), [("team/shop", "info"), ("team/tea", "warning")])
def test_a_stray_catalogue_may_be_published_from_another_repository(added, severity):
    files = {
        MANIFEST: {"name": "tea", "repository": "https://github.com/team/tea"},
        "marketplace.json": shop()[MARKETPLACE],
        "README.md": f"/plugin marketplace add {added}",
    }
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("read", "severity"), [("skills/brew.md", "warning"), ("notes/brew.md", "error")])
def test_a_loose_skill_that_a_script_names_is_not_surely_lost(read, severity):
    files = {MANIFEST: {"name": "tea"}, "skills/brew.md": "---\nname: brew\ndescription: Brews\n---", "start.sh": f"cat {read}"}
    assert said("misplaced-skill", files).startswith(severity)


@pytest.mark.parametrize(("path", "advice"), [
    ("skills/brew.md", "make it the `SKILL.md` of a folder, and name that, from `./`"),
    ("extra/pour/SKILL.md", "write `./extra/pour`"),
    ("extra/pour", "write `./extra/pour`"),
    ("extra/gone", "`./extra/gone` does not exist either, so correct or remove the path"),
])
def test_a_path_that_needs_more_than_its_prefix(path, advice):
    files = manifest(skills=[path]) | {"skills/brew.md": SKILL, "extra/pour/SKILL.md": SKILL}
    assert said(PATH, files).endswith(advice)


@pytest.mark.parametrize("path", ["./{}/*", "./{}/brewe"])
@pytest.mark.parametrize(("folder", "severity"), [("skills", "warning"), ("extra", "error")])
def test_a_broken_path_to_skills_that_load_anyway(path, folder, severity):
    files = manifest(skills=[path.format(folder)]) | {f"{folder}/brew/SKILL.md": SKILL}
    assert said(PATH, files).startswith(severity)


@pytest.mark.parametrize(("path", "is_listed", "severity"), [
    ("../common/run.js", True, "error"),
    ("../common", True, "warning"),
    ("../../../../marketplaces/shop/common/run.js", True, "info"),
    ("../common/run.js", False, "info"),
    ("../gone/run.js", False, "warning"),
])
def test_a_server_outside_the_plugin(path, is_listed, severity):
    server = {"brew": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/" + path]}}
    files = {f"tea/{MANIFEST}": {"name": "tea"}, "tea/.mcp.json": server, "common/run.js": ""}
    assert said("broken-server-path", files | (shop() if is_listed else {})).startswith(severity)


@pytest.mark.parametrize(("base", "is_blamed"), [("./plugins", True), ("./other", False)])
def test_a_source_that_counts_on_the_plugin_root(base, is_blamed):
    files = shop() | {f"plugins/tea/{MANIFEST}": {"name": "tea"}}
    files[MARKETPLACE]["metadata"] = {"pluginRoot": base}
    assert ("`pluginRoot`" in said("invalid-plugin-source", files)) == is_blamed


@pytest.mark.parametrize(("folder", "severity"), [("skills/hot/brew", "warning"), ("skills/brew", "info")])
def test_a_stray_manifest_that_alone_names_a_skill(folder, severity):
    files = shop() | {"tea/plugin.json": {"name": "tea", "skills": [f"./{folder}"]}, f"tea/{folder}/SKILL.md": SKILL}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("name", "severity"), [("_sample", "info"), ("kettle", "warning")])
def test_a_stray_server_file_of_samples(name, severity):
    files = {".claude/.mcp.json": {"mcpServers": {name: {"command": "boil"}}}, ".claude/skills/brew/SKILL.md": SKILL}
    assert said("misplaced-component", files).startswith(severity)


@pytest.mark.parametrize(("to", "severity"), [
    ("embedded/brew.md", "info"), ("~/.claude/skills/brew/SKILL.md", "info"), ("~/.claude/skills/", "warning"),
])
def test_a_loose_skill_that_a_build_copies(to, severity):
    files = manifest() | {"skills/brew.md": SKILL, "Makefile": f"all:\n\tcp skills/brew.md {to}"}
    assert said("misplaced-skill", files).startswith(severity)


@pytest.mark.parametrize(("file", "severity"), [
    (".codex-plugin/plugin.json", "info"), ("gemini-extension.json", "info"), (".codex/INSTALL.md", "info"),
    (".cursor/rules/style.mdc", "error"), ("vite-plugin/index.js", "error"),
])
def test_a_nested_skill_beside_packaging_for_another_host(file, severity):
    assert said("misplaced-skill", manifest() | {"skills/hot/brew/SKILL.md": SKILL, file: "{}"}).startswith(severity)


@pytest.mark.parametrize(("folder", "severity"), [("reference/tea", "info"), ("plugins/reference", "error")])
def test_a_skeleton_kept_for_reference(folder, severity):
    assert said(PATH, {f"{folder}/{MANIFEST}": {"name": "tea", "agents": ["./agents/NAME"]}}).startswith(severity)


@pytest.mark.parametrize(("server", "advice"), [
    ({"url": "https://example.com/events", "transport": "sse"}, '`"type": "sse"`'),
    ({"url": "https://example.com/sse?key=1"}, '`"type": "sse"`'),
    ({"serverUrl": "https://example.com/sse"}, '`"type": "sse"`'),
    ({"url": "https://example.com/events"}, '`"type": "http"`'),
    ({"type": "local", "command": ["boil", "-v"]}, "the program and its `args`"),
    ({"type": "local", "command": "boil"}, "write `stdio`"),
])
def test_advice_for_a_server_in_the_form_of_another_host(server, advice):
    assert said("invalid-server", manifest() | {".mcp.json": {"kettle": server}}).endswith(advice)
