"""Fixes, all applied together, converge and change nothing else."""

from skillwire.rules.fixing import MAX_PASSES, compatible_changes
from skillwire.rules.registry import all_rules
from skillwire.text.lines import BOM
from tests.properties.samples import SAMPLES, analyse, damaged_samples, for_each, tree_of, with_text


def fix(tree, unsafe):
    """Returns the paths that the fixes named."""
    named = set()
    for _ in range(MAX_PASSES):
        changes, mended = compatible_changes(analyse(tree), unsafe)
        if not changes:
            return named
        named.update(change.path for change in changes)
        tree.apply(changes)
    raise AssertionError(f"{mended[0].rule} does not converge")


def errors(tree):
    return {each.rule for each in analyse(tree) if each.severity == "error" and not all_rules()[each.rule].target}


def test_safe_fixes_bring_no_error_and_keep_the_text_around_them():
    def holds(name):
        tail = "\nA closing line:  with\ttabs, é and 😀.  \n"
        tree = tree_of({path: (text + tail * path.endswith(".md"), run) for path, (text, run) in SAMPLES[name].items()})
        before, known = dict(tree.files), errors(tree)
        named = fix(tree, unsafe=False)
        assert not errors(tree) - known, f"{errors(tree) - known} is new"
        for path, source in before.items():
            if after := tree.read(path):
                assert after.text == source.text or path in named
                assert (tail in after.text) == (tail in source.text)

    for_each(((name,) for name in SAMPLES if not name.endswith("accepted")), holds)


def test_fixes_keep_line_ends_and_the_byte_order_mark():
    def holds(name):
        files = {path: (BOM + text.replace("\r\n", "\n").replace("\n", "\r\n"), run) for path, (text, run) in SAMPLES[name].items() if path.endswith(".md") and text}
        tree = tree_of(SAMPLES[name] | files)
        fix(tree, unsafe=True)
        for path, source in tree.files.items():
            if path.partition("/demo/")[2] in files and "\r\n" in source.text:
                assert "\n" not in source.text.replace("\r\n", ""), f"{name} mixed the line ends"
                assert source.text.rfind(BOM) == 0, f"{name} moved the mark"

    for_each(((name,) for name in SAMPLES if not name.endswith("accepted")), holds)


def test_fixes_converge_on_damaged_files():
    for_each(damaged_samples(seed=4, count=300), lambda *case: fix(with_text(*case), unsafe=True))
