"""What the tables of `tests/rules` assert of each row."""

from skillwire.scripts.parsing import parse_python, parse_sitter
from tests.builders import TWIN, all_faults, faults, hook_findings, loud, severities, severity_set, unmarked
from tests.fixtures import ROOT, diagnose, memory_tree, settle
from tests.hook_scripts import plugin


def assert_underlined_and_fixed(rule, language, script, options, newline):
    """The finding covers «the marked text». A fix leaves nothing to report, and a script that parses."""
    tree, path = memory_tree(plugin(language, unmarked(script), **options)), f"{ROOT}/hooks/guard.{language}"
    if language != "sh":  # a shell script does not run with CRLF
        tree.write(path, tree.read(path).text.replace("\n", newline))
    found = [each.finding for each in diagnose(tree, rule)]
    assert [tree.read(each.span.path).text[each.span.start : each.span.end] for each in found] == [script.partition("«")[2].partition("»")[0]]
    if found[0].fixes:
        settle(tree, rule)
        assert not diagnose(tree, rule)
        fixed = tree.read(path)
        assert parse_python(fixed) if language == "py" else not parse_sitter(fixed, "shell" if language == "sh" else "typescript").root.has_error


def assert_quiet_once_replaced(rule, language, script, sound, options):
    """The replacement applies, and makes the script sound."""
    assert sound[0] in unmarked(script)
    assert not diagnose(memory_tree(plugin(language, unmarked(script).replace(*sound), **options)), rule)


def assert_marked_and_mended(rule, fixture, marked, said, fixed):
    """The one finding about hooks: the text that it marks, words of its message, and what its fix leaves."""
    tree = memory_tree(fixture)
    ((found, severity, finding),) = hook_findings(tree)
    path, start, end = finding.span
    assert (found, tree.read(path).text[start:end]) == (rule, marked)
    assert said in f"{severity}: {finding.message}"
    assert bool(finding.fixes) == bool(fixed)
    if fixed:
        settle(tree, rule)
        assert fixed in tree.read(f"{ROOT}/hooks/hooks.json").text
        assert not hook_findings(tree)


def assert_outcome(rule, files, severity, words):
    """One finding of this severity with these words, or none, and fixes that settle."""
    tree = memory_tree(files)
    found = diagnose(tree, rule)
    assert [each.severity for each in found] == ([severity] if severity else [])
    assert all(words in each.finding.message for each in found)
    settle(tree, rule)


def assert_twins(rule, fixture, bare=False):
    """The faulty side of `«faulty¦sound»` draws this one fault, which its fix clears. The sound side draws none."""
    assert all_faults(memory_tree(TWIN.sub(r"\2", fixture), bare)) == []
    faulty = memory_tree(TWIN.sub(r"\1", fixture), bare)
    found = all_faults(faulty)
    assert [each.rule for each in found] == [rule]
    if found[0].finding.fixes:
        settle(faulty)
        assert all_faults(faulty) == []


def assert_loud_only_with_evidence(rule, fixture, firm, weak):
    """The first filling of `<>` is more than a note. The second takes the evidence away."""
    assert loud(rule, fixture.replace("<>", firm))
    assert not loud(rule, fixture.replace("<>", weak))


def assert_warning_only_when_sure(rule, fixture, sure, doubtful):
    """The first filling of `<>` draws a warning, and the second at most a note."""
    assert "warning" in severity_set(rule, fixture.replace("<>", sure))
    assert severity_set(rule, fixture.replace("<>", doubtful)) <= {"info"}


def assert_fault_and_lookalike(rule, fixture, fault, lookalike):
    """The first filling of `<>` draws an error or a warning, and the second neither."""
    assert faults(rule, fixture.replace("<>", fault))
    assert not faults(rule, fixture.replace("<>", lookalike))


def assert_loud_only_where_lost(rule, fixture):
    """The first side of `«lost¦kept»` draws one error or warning, and the second at most one note."""
    assert severities(rule, TWIN.sub(r"\1", fixture)) in (["error"], ["warning"])
    assert severities(rule, TWIN.sub(r"\2", fixture)) in ([], ["info"])


def assert_error_then_warning(rule, fixture):
    """The first side of `«lost¦weakened»` draws one error, and the second one warning."""
    assert severities(rule, TWIN.sub(r"\1", fixture)) == ["error"]
    assert severities(rule, TWIN.sub(r"\2", fixture)) == ["warning"]


def assert_guess_is_a_note(rule, doubtful, firm):
    """A guess draws only notes, and its twin with firm evidence an error or a warning."""
    assert severity_set(rule, doubtful) == {"info"}
    assert severity_set(rule, firm) & {"warning", "error"}
