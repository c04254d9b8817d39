"""Our own parsers, on arbitrary text and against the libraries that they stand in for."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from skillwire.syntax.flat_yaml import flat_mapping
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.json_tree import json_file, string_span
from skillwire.syntax.markdown import blocks
from skillwire.syntax.outline import outline
from skillwire.syntax.shell import split
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.source import Source
from tests.properties.samples import EFFORT, PIECES

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100 * EFFORT)
soup = st.lists(st.sampled_from([*PIECES, "a", "name", "true", "  ", "\n  ", "# ", "~~~", "&a ", "*a", "? "]), max_size=14).map("".join)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


def nodes(node):
    yield node
    for child in (*node.items, *(part for pair in node.pairs for part in pair)):
        yield from nodes(child)


def assert_placed(root, text):
    for node in nodes(root) if root else ():
        assert 0 <= node.span.start <= node.span.end <= len(text)


@seeded
@given(values, st.sampled_from([None, "\t"]), st.booleans())
def test_json_is_read_as_the_standard_library_reads_it(value, indent, escaped):
    text = json.dumps(value, indent=indent, ensure_ascii=escaped)
    root, problem = json_file(Source("/a.json", text))
    assert (root.plain(), problem) == (value, None)
    assert all(json.loads(text[node.span.start : node.span.end]) == node.plain() for node in nodes(root))


@seeded
@given(st.text(st.sampled_from('a"\\\né😀\ud83d'), max_size=6), st.integers(0, 6))
def test_a_place_in_a_json_string_is_found_in_the_file(value, at):
    source = Source("/a.json", json.dumps(value))
    _, start, end = string_span(source, json_file(source).root, at, at + 1)
    assert json.loads(f'"{source.text[start:end]}"') == value[at : at + 1]


@seeded
@given(soup)
def test_any_text_as_json(text):
    root, problem = json_file(Source("/a.json", text))
    assert_placed(root, text)
    assert problem is None or 0 <= problem.span.start <= problem.span.end <= len(text)


@seeded
@given(st.lists(st.lists(st.sampled_from([*PIECES, *["a", "b c", " "] * 12]), max_size=4).map("".join), min_size=1, max_size=2))
def test_the_short_cut_for_flat_headers_agrees_with_libyaml(entries):
    source = Source("/a.md", "".join(f"key{index}: {value}\n" for index, value in enumerate(entries)))
    if flat := flat_mapping(source, 0, len(source.text)):
        root, problem = parse_yaml(source, 0, len(source.text))
        assert (root and root.plain(), problem) == (flat.plain(), None)
        assert [pair.value.span for pair in flat.pairs if pair.value.string] == [pair.value.span for pair in root.pairs if pair.value.string]


@seeded
@given(st.sampled_from(["[", "\n  [", "\n  a: ", ">\n  "]), st.lists(st.sampled_from(["a", "b c", '"d, e"', "1", ",", ", ", " ", "-", "\n  ", "\n    ", "\n  f: "]), max_size=5))
def test_the_short_cut_for_nested_values_agrees_with_libyaml(opening, pieces):
    source = Source("/a.md", f"key: {opening}{''.join(pieces)}{']' * opening.endswith('[')}\n")
    if flat := flat_mapping(source, 0, len(source.text)):
        root, problem = parse_yaml(source, 0, len(source.text))
        assert (root and root.plain(), problem) == (flat.plain(), None)
        assert [node.span for node in nodes(flat)] == [node.span for node in nodes(root)]


@seeded
@given(soup, soup)
def test_any_text_as_a_header(first, second):
    text = f"---\nname: {first}\n{second}\n---\n"
    header = frontmatter(Source("/a.md", text))
    assert_placed(header.fields, text)
    assert_placed(header.intended, text)


@seeded
@given(soup)
def test_sections_tile_any_body_and_fences_do_not_overlap(text):
    source = Source("/a.md", text)
    fences, sections = outline(source).fences, outline(source).sections
    assert [each.end for each in sections] == [*(each.start for each in sections[1:]), len(text)]
    places = [at for fence in fences for at in (fence.start, fence.content_start, fence.content_end, fence.end)]
    assert [*places, len(text)] == sorted([*places, len(text)])
    assert all(0 <= block.start <= block.end <= len(text) for section in sections for block in blocks(source, section))


@seeded
@given(soup)
def test_any_text_as_a_command(text):
    assert all(0 <= word.start <= word.end <= len(text) for command in split(text) for word in command.words)
