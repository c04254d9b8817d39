import pytest

from skillwire.scripts.parsing import parse_python, parse_sitter
from skillwire.text.source import Source

STARTS = ["", "\ufeff", "\r\n\r\n"]


@pytest.mark.parametrize("start", STARTS)
def test_python_spans_count_characters(start):
    source = Source("/a.py", start + 'say("é🙂\ud800\\d", word)\n')
    tree = parse_python(source)
    _, begin, end = tree.span(tree.module.body[0].value.args[1])
    assert source.text[begin:end] == "word"


@pytest.mark.parametrize("start", STARTS)
def test_tree_sitter_spans_count_characters(start):
    tree = parse_sitter(Source("/a.js", start + 'say("é🙂\ud800", word)\n'), "javascript")
    assert [tree.text(node) for node in tree.walk() if node.type == "identifier"] == ["say", "word"]


@pytest.mark.parametrize("text", ["def (", "a\0", "(" * 5000])
def test_python_that_does_not_parse_has_no_tree(text):
    assert parse_python(Source("/a.py", text)) is None
