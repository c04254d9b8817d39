import pytest

from skillwire.syntax.outline import outline
from skillwire.text.source import Source

TEXT = "Lead.\n# Top\n## The Report\n```JSON5 x\n# no heading\n```\n### Deep\nWords.\n## Other report\n- ~~~\n  a\n  ~~~\n"


@pytest.fixture(params=["\n", "\r\n"])
def source(request):
    return Source("/a.md", TEXT.replace("\n", request.param))


def titles(sections):
    return [section.title for section in sections]


def test_fences_are_left_out_of_the_prose(source):
    found = outline(source)
    contents = [source.text[each.content_start : each.content_end].strip() for each in found.fences]
    assert (contents, [each.language for each in found.fences]) == (["# no heading", "a"], ["json5", ""])
    assert "Words." in found.prose
    assert "no heading" not in found.prose


def test_sections_are_found_by_a_word_of_their_title(source):
    assert titles(outline(source).sections_titled(["other", "report", "heading"])) == ["The Report", "Other report"]


def test_sections_are_found_by_place(source):
    found, at = outline(source), source.text.index
    assert titles(found.headings_above(at("Words."))) == ["Deep", "The Report", "Top"]
    assert titles(found.sections_over(at("Report"), at("## Other"))) == ["The Report", "Deep"]
    assert [found.section_at(each) for each in (0, len(source.text))] == [found.sections[0], found.sections[-1]]
