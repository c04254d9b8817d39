"""Scripts that are there and do not start.

Rules: hook-script-crlf, hook-script-not-executable, hook-script-without-shebang.
"""

import pytest

from tests.assertions import assert_loud_only_where_lost, assert_loud_only_with_evidence, assert_marked_and_mended
from tests.builders import (
    PLUGIN_ROOT,
    QUOTED_ROOT,
    command_hook,
    hook_group,
    hooks_file,
    one_finding,
    one_handler,
    severities,
)
from tests.hook_scripts import registration


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("hook-script-crlf", one_handler(command='bash "${CLAUDE_PLUGIN_ROOT}/hooks/dos.sh"'), r"\"${CLAUDE_PLUGIN_ROOT}/hooks/dos.sh\"", "warning", "dos.sh"),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    assert_marked_and_mended(rule, fixture, marked, said, fixed)


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    ("hook-script-not-executable", registration(f'{QUOTED_ROOT}/run.<>"') + "=== run.<>\n# Runs a hook\n", "cmd", "ps1"),
    ("hook-script-not-executable", registration(f'{QUOTED_ROOT}/run.cmd"') + "=== run.cmd\n<>\n", ": << 'BATCH'", "@echo off"),
    ("hook-script-not-executable", hooks_file(".claude/settings.json", Stop=[hook_group(command='"$CLAUDE_PROJECT_DIR"/guard.sh')]) + "=== README.md\nchmod +x <>\n", "build.sh", "guard.sh"),
    ("hook-script-not-executable", hooks_file(Stop=[hook_group(command=f'{QUOTED_ROOT}/guard.sh"')], SessionStart=[hook_group(command=f'<> {QUOTED_ROOT}"/*.sh')]), "ls", "chmod +x"),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


def test_a_file_of_data_needs_no_run_bit():
    found = one_finding(command_hook(f'"{PLUGIN_ROOT}/hooks/tides.md"') + "=== hooks/tides.md\n", "hook-script-not-executable")
    assert (found.severity, found.finding.fixes) == ("error", ())
    assert "`cat`" in found.finding.message


def test_a_set_up_script_may_give_a_projects_hooks_their_run_bit():
    hooks = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/end.sh"}]}]}}'
    files = f"=== .claude/settings.json\n{hooks}\n=== .claude/hooks/end.sh\n#!/bin/sh\n=== scripts/<>.sh\nchmod +x .claude/hooks/*.sh\n"
    assert severities("hook-script-not-executable", files.replace("<>", "lint"), bare=True) == ["error"]
    assert severities("hook-script-not-executable", files.replace("<>", "kit-init"), bare=True) == ["info"]


@pytest.mark.parametrize("line", ["«pwsh¦powershell.exe» -File run.ps1", '«# For WSL\n¦»powershell.exe -File run.ps1', "powershell.exe -c beep« || afplay ding¦»", "powershell.exe -c beep\necho '«{\"decision\": \"block\"}¦done»'", "echo go\n«# ¦»powershell.exe -File run.ps1"])
def test_a_script_that_only_starts_windows_powershell_needs_no_run_bit(line):
    fixture = command_hook('"${CLAUDE_PLUGIN_ROOT}/run.sh"') + f"=== run.sh\n#!/bin/sh\n{line}\n"
    assert_loud_only_where_lost("hook-script-not-executable", fixture)
