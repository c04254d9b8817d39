import pytest

from skillwire.syntax.markdown import blocks
from skillwire.syntax.outline import outline
from skillwire.text.source import Source


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_huge_section_gives_the_same_blocks_in_pieces(monkeypatch, newline):
    def parsed():
        source = Source("/a.md", text)
        return [(each.kind, text[each.start : each.end].strip(), each.code_spans) for each in blocks(source, outline(source).sections[0])]

    text = ("One `two` é.\n\n" * 9 + "```\n" + "a\n\n" * 50 + "```\n\nLast `words`.\n").replace("\n", newline)
    whole = parsed()
    monkeypatch.setattr("skillwire.syntax.markdown._PIECE", 50)
    assert parsed() == whole
