"""The path by which a hook names its script.

Rules: hard-coded-hook-path, misanchored-hook-path, missing-hook-script, relative-hook-path.
"""

import json

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_marked_and_mended,
    assert_outcome,
    assert_twins,
)
from tests.builders import (
    DEMO,
    GUARD_PATH,
    GUARD_SCRIPT,
    HANDLER,
    PLUGIN_ROOT,
    QUOTED_ROOT,
    RUN_GUARD,
    command_hook,
    command_hooks,
    findings,
    hook_findings,
    hook_group,
    hooks_file,
    one_finding,
    one_handler,
    only_hook_finding,
    personal_shop,
    severities,
)
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import registration


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("missing-hook-script", one_handler(command='python3 "${CLAUDE_PLUGIN_ROOT}/hooks/Guard.py"'), r"\"${CLAUDE_PLUGIN_ROOT}/hooks/Guard.py\"", "blocks the tool call", "guard.py"),
    ("missing-hook-script", one_handler(command='node "${CLAUDE_PLUGIN_ROOT}/dist/a.js"'), r"\"${CLAUDE_PLUGIN_ROOT}/dist/a.js\"", "warning: `dist/a.js`", None),
    ("missing-hook-script", one_handler(command='cat "${CLAUDE_PLUGIN_ROOT}/a.md"'), r"\"${CLAUDE_PLUGIN_ROOT}/a.md\"", "cannot use it", None),
    ("relative-hook-path", one_handler(command="python3", args=["hooks/guard.py"]), "hooks/guard.py", "current folder", f'"{GUARD_PATH}.py"'),
    ("hard-coded-hook-path", one_handler(command="sh ~/.claude/plugins/demo/hooks/guard.sh"), "~/.claude/plugins/demo/hooks/guard.sh", "one machine", GUARD_PATH),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


@pytest.mark.parametrize(("event", "command", "expected"), [
    ("Stop", "sh .claude/g.sh", [("relative-hook-path", "warning")]),
    ("SessionStart", "sh .claude/g.sh", []),
    ("Stop", 'sh "$CLAUDE_PROJECT_DIR"/.claude/g.sh', []),
    ("Stop", 'sh "$CLAUDE_PROJECT_DIR"/.claude/gone.sh', [("missing-hook-script", "error")]),
    ("Stop", "sh ${CLAUDE_PLUGIN_ROOT}/g.sh", [("unexpanded-hook-variable", "error")]),
])
def test_paths_in_project_settings(event, command, expected):
    settings = json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}})
    assert [each[:2] for each in hook_findings(memory_tree(f"=== .claude/g.sh\n=== .claude/settings.json\n{settings}"))] == expected


def test_a_script_of_a_plugin_that_another_takes_in_is_not_certainly_missing():
    header = f"---\ndescription: Guards\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: {RUN_GUARD}\n---\n"
    fixture = (
        '=== .claude-plugin/marketplace.json\n{"name": "m", "owner": {"name": "o"}, "plugins": ['
        '{"name": "all", "source": "./", "strict": false, "skills": ["./core/skills/a"]}, {"name": "core", "source": "./core"}]}\n'
        f'=== core/.claude-plugin/plugin.json\n{{"name": "core"}}\n=== core/guard.sh\n=== core/skills/a/SKILL.md\n{header}'
    )
    assert [each.severity for each in diagnose(memory_tree(fixture), "missing-hook-script")] == ["warning"]


def test_uv_blocks_when_it_cannot_find_its_script():
    (found,) = diagnose(memory_tree(registration(f'uv run {QUOTED_ROOT}/gone.py"')), "missing-hook-script")
    assert "blocks the tool call" in found.finding.message


@pytest.mark.parametrize(("path", "severity"), [("bin/tide", "warning"), ("bin/tide.sh", "error"), ("hooks/tide", "error")])
def test_a_program_in_bin_may_be_built(path, severity):
    assert severities("missing-hook-script", registration(f'{QUOTED_ROOT}/{path}"')) == [severity]


@pytest.mark.parametrize(("event", "severity"), [("Stop", "warning"), ("AfterAgent", "info")])
def test_a_relative_path_in_a_project_hook_that_does_not_load_is_a_note(event, severity):
    content = json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": "sh .claude/a.sh"}]}]}})
    (found,) = diagnose(memory_tree(f"=== .claude/settings.json\n{content}\n=== .claude/a.sh\n"), "relative-hook-path")
    assert found.severity == severity


def test_a_hooks_file_that_works_from_one_of_two_roots_is_a_note():
    handler = {"type": "command", "command": 'sh "${CLAUDE_PLUGIN_ROOT}/inner/a.sh"'}
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "demo", "hooks": "./inner/hooks/hooks.json"}\n'
        '=== inner/.claude-plugin/plugin.json\n{"name": "demo"}\n=== inner/a.sh\n'
        f"=== inner/hooks/hooks.json\n{json.dumps({'hooks': {'Stop': [{'hooks': [handler]}]}})}\n"
    )
    (found,) = diagnose(memory_tree(fixture), "missing-hook-script")
    assert found.severity == "info"
    assert "if the plugin is installed from `inner/`" in found.finding.message


@pytest.mark.parametrize(("command", "effect"), [
    ("python3 <>", "blocks the tool call every time;"), ("node <>", "the hook fails and does nothing"),
    ("git diff --quiet && python3 <>", "blocks the tool call;"), ("node <>; lint", "the script does not run"),
    ("lint; node <>", "the script does not run"), ("python3 <> && lint || true", "the script does not run"),
    ("sh -c 'python3 <>' || true", "the script does not run"),
])
def test_one_step_that_fails_is_not_the_whole_hook(command, effect):
    handler = {**HANDLER, "command": command.replace("<>", '"${CLAUDE_PLUGIN_ROOT}/gone.py"')}
    assert effect in only_hook_finding("missing-hook-script", {"PreToolUse": [{"hooks": [handler]}]}).message


@pytest.mark.parametrize(("line", "severity"), [
    ('cp "$each" "$PROJECT/.claude/bin/"', "info"),
    ("cp -R .claude/bin $1/.claude/bin", "info"),
    ("cp .claude/bin/* dist/.claude/bin/", "warning"),
    ('mkdir -p "$PROJECT/.claude/bin"', "warning"),
])
def test_a_script_that_set_up_copies_is_found_in_the_project(line, severity):
    fixture = command_hooks("Stop", 'sh "$CLAUDE_PROJECT_DIR/.claude/bin/log.sh"') + f"=== .claude/bin/log.sh\n=== install.sh\n{line}\n"
    fixture += '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
    assert one_finding(fixture, "misanchored-hook-path").severity == severity


def test_a_hook_that_two_plugins_share_is_not_mended_for_one_of_them():
    fixture = (
        '=== .claude-plugin/plugin.json\n{"name": "all", "skills": ["./core/skills/a"]}\n'
        '=== .claude-plugin/marketplace.json\n{"name": "m", "owner": {"name": "o"}, "plugins": ['
        '{"name": "all", "source": "./"}, {"name": "core", "source": "./core"}]}\n'
        '=== core/.claude-plugin/plugin.json\n{"name": "core"}\n=== core/log.sh\n=== core/skills/a/SKILL.md\n---\ndescription: Logs\n'
        "hooks: {Stop: [{hooks: [{type: command, command: 'sh ${CLAUDE_PLUGIN_ROOT}/log.sh'}]}]}\n---\n"
    )
    finding = one_finding(fixture, "missing-hook-script").finding
    assert "in `all`, which shares this hook with `core`" in finding.message
    assert not finding.fixes


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("misanchored-hook-path", registration(f'{QUOTED_ROOT}\\a.<>"') + "=== a.<>\n", "sh", "ps1"),
    ("relative-hook-path", hooks_file(".claude/settings.json", Stop=[hook_group(command='(<>sh guard.sh)')]), "", 'cd \\"$CLAUDE_PROJECT_DIR\\"; '),
    ("relative-hook-path", registration("sh tools/guard.sh") + "=== tools/guard.sh\n=== commands/setup.md\nRun `cp ${CLAUDE_PLUGIN_ROOT}/tools/guard.sh <>/`\n", "backup", "tools"),
    ("hard-coded-hook-path", registration("[ -x <> ] && /Users/ana/bin/lint"), ".git", "/Users/ana/bin/lint"),
    ("missing-hook-script", registration(f'node {QUOTED_ROOT}/out/guard.js"') + "=== .gitignore\n<>\n", "logs/", "out/"),
    ("missing-hook-script", registration(f'bash {QUOTED_ROOT}/fast.sh" <> {RUN_GUARD}') + GUARD_SCRIPT, "&&", "||"),
    ("missing-hook-script", registration(f'[ -d {QUOTED_ROOT}<>" ] && bash {QUOTED_ROOT}/extra/a.sh"'), "/other", "/extra"),
    ("missing-hook-script", hooks_file(Stop=[hook_group(command=f'{QUOTED_ROOT}/bin/tide"')], SessionStart=[hook_group(command="make <>")]), "docs", "bin/tide"),
    ("relative-hook-path", registration("<>sh ./guard.sh") + GUARD_SCRIPT, "", RUN_GUARD.replace('"', '\\"') + " || "),
    ("misanchored-hook-path", registration("%CLAUDE_PLUGIN_ROOT%/a.<>") + "=== a.<>\n", "sh", "cmd"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# `«faulty¦sound»` marks where a fault and its twin differ.
TWINS = [
    ("misanchored-hook-path", command_hook(f'python3 "«$(dirname $0)¦{PLUGIN_ROOT}/hooks»/guard.py"')),
    ("misanchored-hook-path", command_hook(f'python3 "{PLUGIN_ROOT}«\\hooks\\¦/hooks/»guard.py"')),
    ("misanchored-hook-path", command_hook('python3 "$CLAUDE_PROJECT_DIR/«hooks/guard¦their_own».py"')),
]


@pytest.mark.parametrize(("rule", "fixture"), TWINS)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture):
    assert_twins(rule, fixture)


# Twins, as `«faulty¦sound»`, in a folder without a manifest.
BARE_TWINS = [
    ("relative-hook-path", command_hook(f'python3 "«¦{PLUGIN_ROOT}/»hooks/guard.py"')),
]


@pytest.mark.parametrize(("rule", "fixture"), BARE_TWINS)
def test_twins_without_a_manifest(rule, fixture):
    assert_twins(rule, fixture, bare=True)


def test_a_home_folder_is_a_note_in_a_personal_marketplace():
    hooks = registration("bash /Users/ops7/guard.sh").replace("hooks/hooks", "tea/hooks/hooks")
    assert_loud_only_where_lost("hard-coded-hook-path", personal_shop() + hooks)


def test_options_in_a_programs_name_are_one_fault():
    files = registration("${CLAUDE_PLUGIN_ROOT}/go.sh --quick", args=[]) + "=== go.sh (executable)\n#!/bin/sh\n"
    assert [each.rule for each in diagnose(memory_tree(files)) if each.severity == "error"] == ["shell-syntax-in-exec-form"]


@pytest.mark.parametrize(("manifest", "severity"), [("", "info"), ("=== src/.claude-plugin/plugin.json\n{}\n", "error")])
def test_a_guessed_root_gives_way_to_the_one_that_the_path_fits(manifest, severity):
    hooks = registration('bash "${CLAUDE_PLUGIN_ROOT}/src/hooks/go.sh"').replace("=== ", "=== src/")
    assert severities("missing-hook-script", f"{manifest}{hooks}=== src/hooks/go.sh\n", bare=True) == [severity]


def test_options_in_the_name_of_an_interpreters_script_leave_it_missing():
    files = registration("python3", args=["${CLAUDE_PLUGIN_ROOT}/go.py --quick"]) + "=== go.py\n"
    assert severities("missing-hook-script", files) == ["error"]


def test_a_place_that_the_readme_has_users_clone_to_is_a_note():
    files = command_hook("python3 ~/.claude/plugins/tides/hooks/guard.py")
    assert_loud_only_where_lost("hard-coded-hook-path", f"{DEMO}{files}=== README.md\ngit clone tides.git ~/.claude/plugins/tides«-themes¦»\n")


def test_a_place_that_another_hook_links_is_a_note():
    groups = [hook_group(command='ln -sf "$CLAUDE_PLUGIN_ROOT"/hooks/* ~/.claude/«bin¦hooks»/'), hook_group(command="python3 ~/.claude/hooks/guard.py")]
    files = f"=== hooks/hooks.json\n{json.dumps({'hooks': {'SessionStart': groups}}, indent=1, ensure_ascii=False)}\n=== hooks/guard.py\n"
    assert_loud_only_where_lost("hard-coded-hook-path", DEMO + files)


@pytest.mark.parametrize(("event", "tail", "effect"), [
    ("Stop", "", "does nothing"),
    ("UserPromptSubmit", "", "does nothing"),
    ("Stop", " 2>/dev/null", "blocks"),
    ("PreToolUse", "", "blocks"),
])
def test_a_missing_script_is_forgiven_on_some_events(event, tail, effect):
    files = command_hooks(event, f'python3 "{PLUGIN_ROOT}/gone.py"{tail}')
    assert_outcome("missing-hook-script", files, "error", effect)


@pytest.mark.parametrize(("root", "effect"), [(PLUGIN_ROOT, "does not start the hook"), ("$CLAUDE_PLUGIN_ROOT", "blocks")])
def test_a_settings_hook_with_the_plugins_root_in_braces_is_not_started(root, effect):
    files = hooks_file(".claude/settings.json", PreToolUse=[hook_group(command=f'python3 "{root}/guard.py"')])
    [found] = findings("unexpanded-hook-variable", files, bare=True)
    assert effect in found.finding.message


def test_a_path_that_is_tested_and_then_run_is_one_finding_with_one_fix():
    files = registration("[ -f ~/.claude/hooks/go.sh ] && sh ~/.claude/hooks/go.sh") + "=== hooks/go.sh\n"
    assert_outcome("hard-coded-hook-path", DEMO + files, "warning", "does nothing elsewhere")
    finding = one_finding(files, "hard-coded-hook-path").finding
    assert (len(finding.related), len(finding.fixes[0].changes)) == (1, 2)


@pytest.mark.parametrize("readme", ["Tools for «harbours¦Windows».", "Tools for Windows« and Mac¦».", "«Does not work on¦Made for» Windows."])
def test_backslashes_in_a_plugin_for_windows(readme):
    files = command_hook('python3 "${CLAUDE_PLUGIN_ROOT}\\hooks\\guard.py"')
    assert_loud_only_where_lost("misanchored-hook-path", f"{files}=== README.md\n{readme}\n")


@pytest.mark.parametrize(("readme", "severity"), [
    ("Copy it to ~/.claude.", "info"),
    ("Copy it to ~/.claude, or load it as a plugin.", "error"),
    ("Copy the token. Logs go to ~/.claude/logs.", "error"),
    ("cp -r . ~/.claude/", "info"),
    ("Put your key in ~/.claude/settings.json.", "error"),
    ("cp -r ~/Downloads/kit/* ~/.claude/", "info"),
])
def test_a_folder_with_no_manifest_may_be_no_plugin(readme, severity):
    files = command_hooks("Stop", "python3 hooks/guard.py") + f"=== hooks/guard.py\n=== README.md\n{readme}\n"
    (found,) = findings("relative-hook-path", files, bare=True)
    assert (found.severity, found.finding.fixes[0].safety) == (severity, "unsafe" if severity == "info" else "safe")
    assert severities("relative-hook-path", files) == ["error"]


def test_a_script_outside_the_skill_is_not_advised_by_its_place_on_this_machine():
    header = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: bash ../other/stop.sh"
    found = one_finding(f"=== kit/other/stop.sh\n=== kit/care/SKILL.md\n---\n{header}\n---\n", "relative-hook-path", bare=True)
    assert found.finding.message.endswith(f"bundle the script, and start its path with `{PLUGIN_ROOT}`")


@pytest.mark.parametrize(("home", "is_users"), [("/home/ops7", True), ("/home/ops7/work", False)])
def test_settings_that_may_be_a_users_are_told_of_home(home, is_users):
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": f"sh {home}/.claude/stop.sh"}]}]}}
    found = one_finding(f"=== .claude/stop.sh\n=== .claude/settings.json\n{json.dumps(hooks)}", "hard-coded-hook-path")
    assert ("`$HOME`" in found.finding.message) == is_users


def test_a_script_beside_a_project_is_advised_from_the_project():
    hooks = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bash ../tools/stop.sh"}]}]}}
    found = one_finding(f"=== tools/stop.sh\n=== app/.claude/settings.json\n{json.dumps(hooks)}", "relative-hook-path")
    assert found.finding.message.endswith("`${CLAUDE_PROJECT_DIR}/../tools/stop.sh`")
