"""The header reader against what Claude Code 2.1.358 did with the same text."""

import html
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillwire.syntax.flat_yaml import flat_mapping
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.limits import LimitError
from skillwire.text.source import Source

VERDICTS = ["frontmatter_verdicts.json", "frontmatter_edge_verdicts.json"]


def read(text):
    return frontmatter(Source("/a/SKILL.md", text))


def verdicts(name):
    return json.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))


def as_listed(text):
    """A listing shows one line, without control characters."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16")
    return " ".join(re.sub("[\ufffd\x1b](?:\\[0m)?", " ", text).split())


@pytest.mark.parametrize("name", VERDICTS)
def test_agrees_with_the_runtime_on_what_parses(name):
    def parses(text):
        problem = read(text).problem
        return not problem or problem.kind != "syntax"

    assert [case for case in verdicts(name) if parses(case["text"]) != case["parses"]] == []


@pytest.mark.parametrize("name", VERDICTS)
def test_agrees_with_the_runtime_on_the_description(name):
    def description(text):
        node = read(text).fields.get("description")
        value = node.plain() if node else None
        if isinstance(value, int | float):
            return f"{value:g}"
        return as_listed(value) if isinstance(value, str) and value.strip() else "Body"

    recorded = [case for case in verdicts(name) if case["description"] is not None]
    assert [(case, description(case["text"])) for case in recorded if description(case["text"]) != as_listed(html.unescape(case["description"]))] == []


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_repaired_values_keep_their_places(newline):
    text = '\ufeff---\na: é "x": 🙂\nb: [p] [q]\nc:\n\t- one\nd: "two"\n---\nBody'.replace("\n", newline)
    header = read(text)
    assert header.status == "repaired"
    nodes = [header.fields.get("a"), header.fields.get("b"), header.fields.get("c").items[0], header.fields.get("d")]
    assert [text[node.inner.start : node.inner.end] for node in nodes] == ['é "x": 🙂', "[p] [q]", "one", "two"]
    assert text[body_start(Source("/a", text)) :] == "Body"


@pytest.mark.parametrize(("text", "status"), [
    ("---\ndescription: one\ntwo\ntools: [Read]\n---\n", "dead"),
    ("\n---\ndescription: one two\ntools: [Read]\n---\n", "unopened"),
    ("---\ndescription: one two\ntools: [Read]\n\nBody text\n", "unclosed"),
])
def test_intended_fields_survive_a_dropped_header(text, status):
    header = read(text)
    assert (header.status, header.fields.plain()) == (status, {})
    assert header.intended.plain() == {"description": "one two", "tools": ["Read"]}


def test_numbers_merges_and_duplicates():
    fields = read("---\nbase: &b {x: 0x1F, y: 0o17}\n<<: *b\ny: 010\nz: 1\nz: 1.5.0\n---\n").fields.plain()
    assert fields == {"base": {"x": 31, "y": 15}, "x": 31, "y": 10, "z": "1.5.0"}


def test_alias_bomb_is_refused():
    levels = "".join(f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(9))
    with pytest.raises(LimitError):
        read(f"---\nk0: &k0 [a]\n{levels}---\n")


def shape(node):
    if isinstance(node, Scalar):
        return node.span, repr(node.value), node.style
    return node.span, node.flow, [shape(item) for item in node.items], [(shape(key), shape(value)) for key, value in node.pairs]


PIECES = st.sampled_from([*"aZ01 .:#'\"\\-?,[]{}&*!|>%@`~<=\t\r\x85\xa0\u2028\ufeffé🙂", "true", "null", "0x1", "word", "a b"])
TEXTS = st.lists(PIECES, max_size=3).map("".join)
FORMS = st.sampled_from([
    " {0}", "  w{0}", ' "{0}"', " '{0}' ", "{0}", " [w{0}, 1{1}]",
    " >\n  {0}\n  w{1}", " >-\n  w{0}\n  {1}", " |\n  w{0}", " |-\n  {0}\n  {1}", "\n  - {0}\n  - w{1}", '\n  - "{0}"',
])
ENTRIES = st.builds(
    lambda key, form, first, second, gap: f"{key}:{form.format(first, second)}{gap}",
    st.sampled_from(["a", "b-c", "null", "No_1"]), FORMS, TEXTS, TEXTS, st.sampled_from(["\n", "\n\n"]),
)


@settings(max_examples=500, deadline=None)
@given(st.lists(ENTRIES, min_size=1, max_size=2).map("".join), st.sampled_from(["\n", "\r\n"]))
def test_the_shortcut_equals_libyaml(text, newline):
    source = Source("/a", text.replace("\n", newline))
    if flat := flat_mapping(source, 0, len(source.text)):
        assert shape(flat) == shape(parse_yaml(source, 0, len(source.text)).valid_root)


def test_the_shortcut_takes_the_common_forms():
    source = Source("/a", 'a: one\nb: >-\n  two\n  three\nc:\n  - "four"\nd: [five, 6]\n')
    assert flat_mapping(source, 0, len(source.text)).plain() == {"a": "one", "b": "two three", "c": ["four"], "d": ["five", 6]}
