import pytest

from skillwire.project.family import family
from skillwire.project.guards import guard
from skillwire.project.hooks import hooks
from skillwire.project.script_runs import exit_codes, hook_summary
from tests.fixtures import ROOT, load
from tests.hook_scripts import plugin, registration

SOUND = {
    "py": """
        def deny(why):
            print(why, file=sys.stderr)
            return 2
        def main():
            if os.environ.get("TIDES_OFF") == "1" or not os.path.isdir(".tides"):
                return 0
            try:
                if event["tool_name"] == "Bash" and "git push" in event["tool_input"]["command"]:
                    return deny("No pushing")
            except Exception as error:
                return deny(f"Failed: {error}")
        sys.exit(main())
    """,
    "sh": """
        [ "$TIDES_OFF" = 1 ] && exit 0
        [ -d .tides ] || exit 0
        trap 'echo Failed >&2; exit 2' ERR
        case "$(jq -r .tool_name <<< "$input")" in
          Bash) if jq -r .tool_input.command <<< "$input" | grep -q "git push"; then echo "No pushing" >&2; exit 2; fi ;;
        esac
    """,
    "js": """
        const deny = (why) => { console.error(why); process.exit(2); };
        if (process.env.TIDES_OFF || !fs.existsSync(".tides")) process.exit(0);
        try {
          switch (event.tool_name) {
            case "Bash": if (["git push"].some((each) => event.tool_input.command.includes(each))) deny("No pushing"); break;
          }
        } catch (error) { deny(`Failed: ${error}`); }
    """,
}


def guard_of(fixture):
    project, found = load(fixture)
    return project, guard(project, hooks(project, found)[0]), family(project, found)


@pytest.mark.parametrize("language", SOUND)
def test_a_sound_guard_has_all_four_properties_each_with_its_line(language):
    project, found, kind = guard_of(plugin(language, SOUND[language], matcher="Bash|Write"))
    assert kind == "hook-enforced" and [each.value for each in found[:5]] == [True] * 5
    source = project.peek(found.files[0])
    assert ".tides" in source.lines.text(source.lines.line_of(found.inert_until_marker.span.start))
    assert "TIDES_OFF" in source.lines.text(source.lines.line_of(found.escape_hatch.span.start))
    (denial,) = (each for each in found.denials if each.text == "No pushing")
    assert denial.tools == {"Bash"} and "git push" in denial.conditions


@pytest.mark.parametrize("fixture", [
    plugin("py", 'open("log", "a").write(json.dumps(event))\ndef unused(): sys.exit(2)'),
    plugin("py", "sys.exit(1)"),
    plugin("py", "sys.exit(2)", after=" || true"),
    plugin("py", "sys.exit(2)", **{"async": True}),
    plugin("py", "sys.exit(2)", "PostToolUse"),
    registration("jq -r .tool_input.command >> log"),
    registration('[ "$CLAUDE_TOOL_NAME" != Bash ] || exit 2'),
])
def test_a_hook_that_cannot_deny_leaves_the_plugin_advisory(fixture):
    _, found, kind = guard_of(fixture)
    assert (found.can_block.value, kind) == (False, "advisory-only")


@pytest.mark.parametrize("fixture", [
    registration("npx some-guard"),
    plugin("py", "import guardkit\nguardkit.run(event)"),
    plugin("py", "def half_typed("),
    plugin("js", "require(process.env.GUARD);"),
    plugin("sh", 'eval "$GUARD"'),
])
def test_what_cannot_be_read_is_undecided(fixture):
    _, found, kind = guard_of(fixture)
    assert (found.can_block.value, kind) == (None, "hook-enforced")


def test_exit_codes_come_through_helpers_and_raises():
    project, _ = load("""
        === gate.py
        import sys
        def main(arguments):
            if not arguments:
                raise ValueError("no file")
            return 3 if open(arguments[0]).read() else 0
        sys.exit(main(sys.argv[1:]))
    """)
    assert {each.code for each in exit_codes(project, f"{ROOT}/gate.py", ROOT)} == {0, 1, 3}


@pytest.mark.parametrize("language", SOUND)
def test_every_prefix_of_a_script_gives_spans_inside_it(language):
    whole = plugin(language, SOUND[language].replace("No pushing", "Nö 🙂 pushing"))
    for end in range(whole.index("\n", whole.index("=== hooks/guard")) + 1, len(whole), 3):
        project, found = load(whole[:end])
        summary = hook_summary(project, hooks(project, found)[0])
        for path, start, stop in (each.span for each in (*summary.exits, *summary.outputs, *summary.reads)):
            assert 0 <= start <= stop <= len(project.peek(path).text)


@pytest.mark.parametrize(("language", "script"), [
    ("py", "x = " + " + ".join(["event"] * 2500)),
    ("py", "\n".join(f"if event['cwd'].count('{n}'): print({n})" for n in range(1500))),
    ("sh", "f() { f; f; }; f\n" + "( " * 400 + "exit 2" + " )" * 400),
    ("js", "x = " + "[" * 3000 + "]" * 3000),
], ids=["long", "wide", "recursive", "deep"])
def test_a_script_that_is_too_much_is_given_up(language, script):
    assert guard_of(plugin(language, script))[1].can_block.value is None


@pytest.mark.parametrize("test", ['os.getenv("TIDES") == "0"', 'os.getenv("TIDES", "1") != "1"', 'os.getenv("TIDES", "").lower() in ("a", "b")'])
def test_a_variable_compared_with_a_word_is_an_escape_hatch(test):
    assert guard_of(plugin("py", f"if {test}: sys.exit()\nsys.exit(2)"))[1].escape_hatch.value
