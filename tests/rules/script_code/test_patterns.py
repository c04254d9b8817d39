"""Regular expressions in scripts.

Rules: backslash-in-bracket, gap-stops-at-dot, inline-flag-in-javascript, invalid-pattern, misplaced-word-boundary.
"""

import pytest

from tests.assertions import (
    assert_loud_only_where_lost,
    assert_loud_only_with_evidence,
    assert_outcome,
    assert_quiet_once_replaced,
    assert_underlined_and_fixed,
)
from tests.builders import faults, indented_hook, loud, python_hook, script_findings
from tests.fixtures import diagnose, memory_tree, settle
from tests.hook_scripts import plugin


@pytest.mark.parametrize(("name", "script", "rule"), [
    ("check.py", 'import re\nre.search(r"\\b--force", input())', "misplaced-word-boundary"),
    ("check.py", 'import re\nre.compile(r"(a|b")', "invalid-pattern"),
    ("check.sh", "grep -E 'a[^\\n]*b' \"$1\"", "backslash-in-bracket"),
    ("check.js", 'new RegExp("(?i)a").test(process.argv[2]);', "inline-flag-in-javascript"),
])
def test_a_script_is_read_only_if_a_component_runs_it(name, script, rule):
    files = f"=== scripts/{name}\n{script}\n=== skills/ship/SKILL.md\n---\ndescription: Ships\n---\n"
    launcher = {"py": "python3", "sh": "bash", "js": "node"}[name[-2:]]
    assert len(diagnose(memory_tree(files + f"Run `{launcher} ${{CLAUDE_PLUGIN_ROOT}}/scripts/{name}`."), rule)) == 1
    assert not diagnose(memory_tree(files), rule)


@pytest.mark.parametrize(("bracket", "has_fix"), [(r"[^\x27\s]", False), (r"[^,\s]", True)])
def test_a_bracket_is_not_half_repaired(bracket, has_fix):
    (only,) = script_findings("backslash-in-bracket", "sh", f"""echo "$input" | grep -qE 'key={bracket}' && exit 2""")
    assert bool(only.finding.fixes) == has_fix


@pytest.mark.parametrize(("others", "expected"), [('"--force", "--hard"', []), ('"--force"', ["warning"])])
def test_a_boundary_is_a_note_where_other_patterns_cover_its_cases(others, expected):
    body = rf"""
        for pattern in [r"\b--(force|hard)", {others}]:
            if re.search(pattern, event["tool_input"]["command"]):
                sys.exit(2)
    """
    assert loud("misplaced-word-boundary", plugin("py", body)) == expected


# The language, a script with «the underlined text», the replacement that makes it sound, and how it is registered.
SCRIPT_ROWS = {
    "backslash-in-bracket": [
        ("sh", r"""grep -E 'push«[^\n]»*force' f""", ("-E", "-P"), {}),
        ("sh", r"""sed 's/a«[\s]»b/c/' f""", (r"\s", r"\n"), {}),
        ("sh", r"""pattern='a«[\w-]»+'; [[ $input =~ $pattern ]]""", (r"\w", r"\\"), {}),
    ],
    "misplaced-word-boundary": [
        ("py", 'for each, _ in [(r"a", 1), (r"«\\b»(--force|-f)\\b", 2)]:\n    re.search(each, event["cwd"])', (r'"\b(', r'"push\b('), {}),
        ("py", r're.compile("«\b»rm")', ('("', '(r"'), {}),
        ("sh", r'''grep -qE "c\+\+«\b»" f''', (r"\+\b", r"\+x\b"), {}),
        ("js", r"/git.*«\b»--amend/.test(event.cwd);", (r"\b--", r"\s--"), {}),
        ("js", r'new RegExp("«\\b»!==");', ("!==", "-?1"), {}),
    ],
    "inline-flag-in-javascript": [("js", "/«(?i)»drop/g.test(event.cwd);", ("(?i)", "(?:i)"), {}), ("ts", "new RegExp('«(?i)»drop');", ("new RegExp", "String"), {})],
    "invalid-pattern": [
        ("py", 're.search("«*.env»", event["cwd"])', ('"*.env"', 're.escape("*.env")'), {}),
        ("sh", "grep -E '«rm (?!-i)»' f", ("-E", "-P"), {}),
        ("js", 'new RegExp("«rm (-rf»");', ('-rf"', '-rf" + event.cwd'), {}),
    ],
    "gap-stops-at-dot": [
        ("py", 're.search(r"never«[^.]»{0,80}write", event["cwd"])', ("{0,80}write", "*$"), {}),
        ("sh", r"grep -E 'src/«[^.]»+\.ts' f", ("[^.]", "[^ ]"), {}),
        ("js", "/edit«[^.]»*first/.test(event.cwd);", ("*first", r"*\\."), {}),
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


# Sound plugins that resemble faulty ones.
QUIET = {
    "a sed delimiter inside brackets": ("invalid-pattern", indented_hook("Stop", "sed -n 's|[[:space:]|]go||p'")),
}


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    assert faults(*QUIET[kind]) == []


# The first filling of `<>` is more than a note. The second takes the evidence away.
PAIRS = [
    (
        "misplaced-word-boundary",
        python_hook("UserPromptSubmit", 'if re.search(r"\\b<>\\d+", event["prompt"]):\n    print("Pinned")'),
        "#",
        "@",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), PAIRS)
def test_a_warning_goes_with_its_evidence(rule, fixture, firm, weak):
    assert_loud_only_with_evidence(rule, fixture, firm, weak)


@pytest.mark.parametrize(("more", "words"), [("", "`/`"), ("|--force", "`-`")])
def test_the_symbol_that_no_word_could_touch_is_named_first(more, words):
    fixture = python_hook("PreToolUse", f're.search(r"\\b(stop|/set{more})", event["tool_input"]["command"])')
    assert_outcome("misplaced-word-boundary", fixture, "warning", f"beside {words}")


def test_a_boundary_before_an_optional_group_can_match_after_it():
    assert_loud_only_where_lost("misplaced-word-boundary", python_hook("PreToolUse", 're.search(r"\\b(?:/)«¦?»ship-now", event["cwd"])'))


def test_an_operator_between_two_boundaries_is_moved_and_not_rewritten():
    [found] = script_findings("misplaced-word-boundary", "py", r'print(re.findall(r"\b(if|&&)\b", event["cwd"]))')
    assert "move the operators" in found.finding.message
    assert not found.finding.fixes


@pytest.mark.parametrize(("pattern", "advice"), [(r"\b&&\b", "on both sides"), (r"\b--force\b", r"write `(?<!\w)`")])
def test_an_operator_needs_neither_boundary(pattern, advice):
    (only,) = script_findings("misplaced-word-boundary", "py", f're.search(r"{pattern}", event["cwd"])')
    assert advice in only.finding.message


def test_the_fix_removes_both_boundaries_of_an_operator():
    tree = memory_tree(plugin("py", r're.search(r"\b!==\b\s*NaN", event["cwd"])'))
    (only,) = diagnose(tree, "misplaced-word-boundary")
    settle(tree, "misplaced-word-boundary")
    assert r'r"!==\s*NaN"' in tree.read(only.finding.span.path).text


@pytest.mark.parametrize(
    ("word", "skipped", "caught", "expected"),
    [
        ("*", "all", "re.error", []),
        ("(a", "(a", "OSError", []),
        ("*", "all", "OSError", ["warning"]),
        ("*", "all", "core.errors.Failure", ["warning"]),
        ("(a", "all", "re.error", ["warning"]),
    ],
)
def test_data_that_is_not_meant_as_a_pattern_is_not_judged(word, skipped, caught, expected):
    body = f"""
        for each in ["{word}", "rm"]:
            if each == "{skipped}":
                continue
            try:
                re.search(each, event["cwd"])
            except {caught}:
                pass
    """
    assert loud("invalid-pattern", plugin("py", body)) == expected
