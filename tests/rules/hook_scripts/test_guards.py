"""Guards that block too much or too little.

Rules: guard-active-everywhere, guard-denies-outside-project, guard-fails-open, guard-without-escape-hatch.
"""

import pytest

from tests.assertions import assert_quiet_once_replaced, assert_underlined_and_fixed
from tests.builders import JS_BLOCK, ON_WRITE, PY_BLOCK, SH_BLOCK

# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "guard-fails-open": [
        ("py", f"try:\n    if event['cwd'].count('x'): {PY_BLOCK}\n«except Exception»:\n    pass", ("Exception", "KeyError"), {}),
        ("sh", f"«trap 'exit 0' ERR»\ngrep -q rm <<< \"$input\" && {SH_BLOCK}\nexit 0", ("'exit 0'", "'exit 2'"), {}),
        ("js", f"try {{ if (/rm/.test(event.cwd)) {JS_BLOCK} }} «catch» {{}}", ("catch {}", f"catch {JS_BLOCK}"), {}),
    ],
    **{
        rule: [
            ("py", 'if "rm" in event["tool_input"]["command"]: «sys.exit(2)»', ("if ", f"if {py} and "), {}),
            ("sh", 'grep -q rm <<< "$input" && «exit 2»\nexit 0', ("grep", f"{sh} && grep"), {}),
            ("js", 'if (event.tool_input.command.includes("rm")) «process.exit(2)»;', ("if (", f"if ({js} && "), {}),
        ]
        for rule, py, sh, js in (
            ("guard-active-everywhere", 'os.path.isdir(".tides")', "[ -d .tides ]", 'fs.existsSync(".tides")'),
            ("guard-without-escape-hatch", 'not os.getenv("TIDES")', '[ "${CLAUDE_PLUGIN_OPTION_GUARD:-on}" = on ]', 'process.env.SKIP_GUARD !== "1"'),
        )
    },
    "guard-denies-outside-project": [
        ("py", 'path = event["tool_input"]["file_path"]\nif os.path.isdir(".tides") and not path.endswith(".md"): «sys.exit(2)»', (" and not", ' and path.startswith(event["cwd"]) and not'), ON_WRITE),
        ("sh", 'path=$(jq -r .tool_input.file_path <<< "$input")\n[ -d .tides ] || exit 0\n[[ $path == *.md ]] || «exit 2»', ("|| exit 2", "&& exit 2"), ON_WRITE),
        ("js", 'if (fs.existsSync(".tides") && !event.tool_input.file_path.endsWith(".md")) «process.exit(2)»;', ("!event", "event"), ON_WRITE),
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
