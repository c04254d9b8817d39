"""Files as people save them give the clean file's findings, unless Claude Code itself tells them apart."""

import re
import unicodedata

import pytest

from skillwire.text import paths
from skillwire.text.lines import BOM
from tests.fixtures import ROOT
from tests.properties.samples import SAMPLES, analyse, for_each, tree_of


def with_words(words):
    """Puts the words early in the file, so that every later offset moves, and on a line that is there already."""

    def change(path, text):
        if paths.suffix(path) == ".md":
            has_body = bool(text) and not text.endswith("---\n")  # two bodies of these words alone would be copies
            return re.sub(r"(?m)^(description: \w+ )", rf"\1{words} ", text, count=1) + f"\n{words}\n" * has_body
        mark = {".py": "#", ".sh": "#", ".js": "//"}.get(paths.suffix(path))
        return re.sub(r"(?m)^((?:import|const|set) .*[\w;])$", rf"\1 {mark} {words}", text, count=1) if mark else text

    return change


FORMS = {
    "crlf": lambda path, text: text if text.startswith("#!") or path.endswith(".sh") else re.sub(r"\r?\n", "\r\n", text),
    "bom": lambda path, text: BOM + text if path.endswith((".md", ".py", ".js", ".yaml")) and not text.startswith(("#!", BOM)) else text,
    "tabs": lambda path, text: re.sub(r"(?m)^(?:  )+", lambda found: "\t" * (len(found[0]) // 2), text) if path.endswith((".json", ".js")) else text,
    "no-last-line-end": lambda path, text: text.removesuffix("\n") if "\r" not in text else text,
    "other-scripts": with_words("İstanbul Straße 語 😀"),
    "latin-1": with_words("caf\udce9"),
}


def findings(files, root=ROOT):
    tree = tree_of(files, root)
    spans = ((rule, severity, finding.span) for rule, severity, finding in analyse(tree, root))
    return {
        (rule, severity, paths.relative(path, root), source.line_number(start) if (source := tree.read(path)) else 0)
        for rule, severity, (path, start, _) in spans
    }


@pytest.fixture(scope="module")
def clean():
    return {name: findings(files) for name, files in SAMPLES.items()}


def assert_same(found, expected):
    assert not found ^ expected, f"{sorted(found - expected)} came, {sorted(expected - found)} went"


@pytest.mark.parametrize("form", FORMS)
def test_form_of_the_text(clean, form):
    def holds(name):
        assert_same(findings({path: (FORMS[form](path, text), run) for path, (text, run) in SAMPLES[name].items()}), clean[name])

    for_each(((name,) for name in SAMPLES), holds)


@pytest.mark.parametrize("root", ["C:/Users/A B/demo", "//server/share/demo", unicodedata.normalize("NFD", "/é [1] 語 $x/demo")])
def test_place_of_the_plugin(clean, root):
    for_each(((name,) for name in SAMPLES), lambda name: assert_same(findings(SAMPLES[name], root), clean[name]))
