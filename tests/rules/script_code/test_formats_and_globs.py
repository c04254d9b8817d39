"""Format strings and globs in scripts.

Rules: glob-hides-errors, literal-percent-in-format.
"""

import pytest

from tests.assertions import assert_quiet_once_replaced, assert_underlined_and_fixed
from tests.builders import PY_BLOCK, PYTHON_GUARD, severities
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin


@pytest.mark.parametrize(("name", "script", "rule"), [
    ("check.py", 'print("%d% done" % 5)', "literal-percent-in-format"),
    pytest.param("check.py", 'print("""100%, %d' + "\n." * 1000 + '""" % 5)', "literal-percent-in-format", id="long-format"),
    ("check.py", 'import sys, pathlib\nfiles = sorted(pathlib.Path("a").glob("*"))\nif not files:\n    sys.exit(0)\nsys.exit(1)', "glob-hides-errors"),
])
def test_a_script_is_read_only_if_a_component_runs_it(name, script, rule):
    files = f"=== scripts/{name}\n{script}\n=== skills/ship/SKILL.md\n---\ndescription: Ships\n---\n"
    launcher = {"py": "python3", "sh": "bash", "js": "node"}[name[-2:]]
    assert len(diagnose(memory_tree(files + f"Run `{launcher} ${{CLAUDE_PLUGIN_ROOT}}/scripts/{name}`."), rule)) == 1
    assert not diagnose(memory_tree(files), rule)


def test_a_glob_that_blocks_when_empty_hides_nothing():
    code = """plans = sorted(Path("plans").glob("*.md"))
if not plans:
    sys.exit(2)
if "Goal" not in plans[0].read_text():
    sys.exit(2)
"""
    assert not diagnose(memory_tree(PYTHON_GUARD + code), "glob-hides-errors")


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "literal-percent-in-format": [
        ("py", 'print("%d«%» done" % event["cwd"])', ("% done", "%% done"), {}),
        ("sh", r"""printf '100«%» covered\n' >&2""", ("printf", "printf %s"), {}),
    ],
    "glob-hides-errors": [
        ("py", f'from pathlib import Path\nfor hold in «Path("holds").glob("*.md")»:\n    if "open" in hold.read_text(): {PY_BLOCK}', ('glob("*.md")', "iterdir()"), {}),
    ],
}
SCRIPT_CASES = [pytest.param(rule, *row, id=f"{rule}-{row[0]}-{index}") for rule, rows in SCRIPT_ROWS.items() for index, row in enumerate(rows)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_fault_is_underlined_and_its_fix_clears_it(rule, language, script, sound, options, newline):
    assert_underlined_and_fixed(rule, language, script, options, newline)


@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), SCRIPT_CASES)
def test_the_sound_script_stays_quiet(rule, language, script, sound, options):
    assert_quiet_once_replaced(rule, language, script, sound, options)


@pytest.mark.parametrize(("event", "expected"), [("PreToolUse", "warning"), ("Stop", "info")])
def test_a_glob_is_a_warning_only_in_a_guard(event, expected):
    body = f'from pathlib import Path\nif list(Path("holds").glob("*.md")): {PY_BLOCK}'
    assert severities("glob-hides-errors", plugin("py", body, event)) == [expected]
