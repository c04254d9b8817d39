import pytest

from skillwire.syntax.json_tree import json_file
from skillwire.syntax.tree_edits import insert_pair, remove_pair, replace_scalar
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text.edits import apply_edits
from skillwire.text.source import Source


def parsed(name, text):
    source = Source(name, text)
    return source, (json_file if name.endswith(".json") else yaml_file)(source).root


@pytest.mark.parametrize(("name", "text", "result"), [
    ("/a.json", '{"a": 1, "b": 2}', '{"b": 2}'),
    ("/a.json", '{\n  "b": 2,\n  "a": [1]\n}', '{\n  "b": 2\n}'),
    ("/a.yaml", "a: |\n  x\nb: 2 # keep\n", "b: 2 # keep\n"),
])
def test_remove_pair(name, text, result):
    source, root = parsed(name, text)
    assert apply_edits(text, [remove_pair(source, root, root.pair("a"))]) == result


@pytest.mark.parametrize(("name", "text", "result"), [
    ("/a.json", "{}", '{"z": 1}'),
    ("/a.json", '{\n\t"a": 1\n}', '{\n\t"a": 1,\n\t"z": 1\n}'),
    ("/a.yaml", "a: 1 # keep\n", "a: 1 # keep\nz: 1\n"),
    ("/a.yaml", "a: |\n  x\n", "a: |\n  x\nz: 1\n"),
])
def test_insert_pair(name, text, result):
    source, root = parsed(name, text)
    assert apply_edits(text, [insert_pair(source, root, "z", "1")]) == result


@pytest.mark.parametrize(("text", "value", "result"), [("a: x", "y", "a: y"), ("a: x", "no", 'a: "no"'), ("a: 'x'", "it's", "a: 'it''s'")])
def test_replace_scalar_quotes_only_where_needed(text, value, result):
    assert apply_edits(text, [replace_scalar(parsed("/a.yaml", text)[1].get("a"), value)]) == result
