"""The place, syntax and events of a hooks file.

Rules: duplicate-hook-key, invalid-hooks-json, misplaced-hooks-file, unknown-hook-event.
"""

import json

import pytest

from skillwire.rules.engine import check_plugin
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.loading import open_project
from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_marked_and_mended,
    assert_outcome,
)
from tests.builders import (
    GROUP,
    GUARD_PATH,
    HOOK_FILES,
    SECOND_MANIFEST,
    faults,
    hook_findings,
    hook_group,
    hooks_file,
    hooks_header,
    loud,
    one_handler,
    only_hook_finding,
)
from tests.fixtures import ROOT, diagnose, memory_tree, write


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("unknown-hook-event", one_handler(event="BeforeTool"), '"BeforeTool"', "write `PreToolUse`", '"PreToolUse"'),
    ("unknown-hook-event", one_handler(event="PreCommit"), '"PreCommit"', "warning: `PreCommit` is not", None),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


def test_every_prefix_has_at_most_one_finding():
    text = one_handler(command=f"python3 {GUARD_PATH}.py").partition("\n")[2].partition("\n===")[0]
    for length in range(len(text)):
        tree = memory_tree(HOOK_FILES)
        tree.write(f"{ROOT}/hooks/hooks.json", text[:length], False)
        assert [each.rule for each in hook_findings(tree)] == ["invalid-hooks-json"]


def test_second_hooks_file_is_for_another_host():
    assert not hook_findings(memory_tree(one_handler() + '=== hooks.json\n{"hooks": {"Stop": []}}'))


@pytest.mark.parametrize(
    ("rule", "path", "text", "expected"),
    [
        ("invalid-hooks-json", "hooks/hooks.json", "// none yet", "warning"),
        ("misplaced-hooks-file", "hooks.json", '{"hooks": {"Stop": []}}', "warning"),
        ("duplicate-hook-key", "hooks/hooks.json", '{"hooks": {"Stop": [], "Stop": [{"hooks": []}]}}', "warning"),
    ],
)
def test_a_registration_is_an_error_only_if_something_does_not_run(rule, path, text, expected):
    assert loud(rule, f"=== {path}\n{text}\n") == [expected]


@pytest.mark.parametrize(("content", "movable"), [({"hooks": {"Stop": [GROUP]}}, True), ({"Stop": [GROUP]}, False)])
def test_a_misplaced_file_is_moved_only_if_it_would_then_load(content, movable):
    (found,) = diagnose(memory_tree(f"=== hooks.json\n{json.dumps(content)}\n"), "misplaced-hooks-file")
    assert (bool(found.finding.fixes), "inside" in found.finding.message) == (movable, not movable)


@pytest.mark.parametrize(("entry", "is_group"), [(GROUP, True), ({"command": "check-path"}, False)])
def test_a_new_name_alone_is_advised_only_where_it_is_enough(entry, is_group):
    finding = only_hook_finding("unknown-hook-event", {"preToolUse": [entry]})
    assert finding.message.endswith("write `PreToolUse`") == is_group


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("misplaced-hooks-file", hooks_header("commands/a.md", "<>"), "{before: make lint}", "[Stop]"),
    ("misplaced-hooks-file", hooks_header("commands/a.md", "{<>}"), "Stop: [{hooks: [{type: command, command: lint}]}]", ""),
    ("unknown-hook-event", hooks_file(BeforeTool=[hook_group(command="sh <>/guard.sh")]), "${CLAUDE_PLUGIN_ROOT}", "${extensionPath}"),
    ("unknown-hook-event", hooks_file(preToolUse=[hook_group(command="lint")], PreToolUse=[hook_group(command="<>")]), "test", "lint"),
    ("misplaced-hooks-file", hooks_file("hooks.json", Stop=[hook_group()]) + SECOND_MANIFEST, "notes", "codex-plugin"),
    ("misplaced-hooks-file", hooks_file("settings.json", Stop=[hook_group(command="sh <>/guard.sh")]), "${CLAUDE_PLUGIN_ROOT}", "~/.claude"),
    ("duplicate-hook-key", '=== hooks/hooks.json\n{"hooks": {"Stop": [{"<>": "a", "<>": "b", "hooks": [{"type": "command", "command": "lint"}]}]}}\n', "matcher", "note"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


# Sound plugins that resemble faulty ones.
QUIET = {
    "a manifest inside the hooks folder": ("misplaced-hooks-file", """
        === hooks/.claude-plugin/plugin.json
        {"name": "demo"}
        === hooks/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/run.sh"}]}]}}
    """),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


def test_the_shape_that_is_advised_has_the_files_own_event():
    files = '=== hooks/hooks.json\n{"hooks": [{"event": "PostToolUse", "command": "lint"}]}\n'
    assert_outcome("malformed-hook", files, "error", '{"PostToolUse": […]}')


def test_an_empty_list_says_that_there_are_no_hooks():
    assert_loud_only_where_lost("malformed-hook", '=== hooks/hooks.json\n«[{"command": "lint"}]¦[]»\n')


def test_a_projects_folder_may_hold_the_hooks_file_that_a_manifest_names():
    declared = '=== .claude-plugin/plugin.json\n{"name": "demo"«¦, "hooks": "./.claude/hooks/hooks.json"»}\n'
    files = declared + "=== .claude/commands/go.md\n" + hooks_file(".claude/hooks/hooks.json", Stop=[hook_group()])
    assert_loud_only_where_lost("misplaced-hooks-file", files)


def test_a_link_to_a_plugins_hooks_folder_is_no_misplaced_file(tmp_path):
    write(tmp_path, "=== kit/.claude-plugin/plugin.json\n{}\n=== .claude/commands/go.md\n" + hooks_file("kit/hooks/hooks.json", Stop=[hook_group()]), bare=True)
    (tmp_path / ".claude/hooks").symlink_to(tmp_path / "kit/hooks")
    project, found = open_project(DiskTree(), [tmp_path.resolve().as_posix()])
    assert {each.kind for each in found.selected} == {"plugin", "project"}
    assert not [each for plugin in found.selected for each in check_plugin(project, plugin).diagnostics if each.rule == "misplaced-hooks-file"]
