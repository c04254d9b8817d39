"""Half-typed and damaged files crash nothing, and every range lies inside the text."""

import contextlib
import random

from skillwire.ide.completion import completions
from skillwire.ide.documents import document_at
from skillwire.ide.hover import hover
from skillwire.ide.links import file_links
from skillwire.ide.navigation import definitions, usages
from skillwire.ide.rename import RenameRefusedError, rename, rename_range
from skillwire.ide.symbols import document_symbols
from skillwire.text.edits import Edit
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT
from tests.properties.samples import EFFORT, TEXTS, analyse, assert_inside, damaged_samples, for_each, with_text


def is_analysed(name, path, text):
    analyse(with_text(name, path, text))


def prefixes(stride):
    chance, stride = random.Random(1), max(stride // EFFORT, 1)
    return ((name, path, text[:end]) for name, path, text in TEXTS for end in range(chance.randrange(stride), len(text), stride))


def test_prefixes_of_every_sample():
    for_each(prefixes(stride=120), is_analysed)


def test_damaged_files():
    for_each(damaged_samples(seed=2, count=500), is_analysed)


def features_answer(name, path, text, offsets=None):
    tree, path = with_text(name, path, text), f"{ROOT}/{path}"
    project = open_project(tree, [ROOT]).project
    document, symbols = document_at(project, path), document_symbols(project, path)
    spans = [link.span for link in file_links(project, document)] if document else []
    while symbols:
        symbol = symbols.pop()
        assert symbol.span.start <= symbol.focus.start <= symbol.focus.end <= symbol.span.end, "a symbol must hold its name"
        spans.append(symbol.span)
        symbols += symbol.children
    for offset in offsets or [len(text)]:
        for _, span, _ in completions(project, path, offset):
            assert span.covers(offset) and "\n" not in text[span.start : span.end], f"a completion must replace text at the cursor: {offset}"
            spans.append(span)
        spans += [found.span] if (found := hover(project, path, offset)) else []
        spans += definitions(project, path, offset) + usages(project, path, offset, True)
        with contextlib.suppress(RenameRefusedError):
            if span := rename_range(project, path, offset):
                spans += [span, *(each.span for each in rename(project, path, offset, "other") if isinstance(each, Edit))]
    assert_inside(tree, spans)


def test_editor_features_at_the_end_of_prefixes():
    for_each(prefixes(stride=120), features_answer)


def test_editor_features_at_every_offset_of_damaged_files():
    for_each(damaged_samples(seed=3, count=25), lambda name, path, text: features_answer(name, path, text, range(len(text) + 1)))
