import pytest

from tests.fixtures import diagnose, memory_tree


@pytest.mark.parametrize("form", ["", " (crlf)"])
@pytest.mark.parametrize(("value", "count"), [("*text", 0), ("Ships it.", 1)])
def test_an_anchor_is_meant_if_an_alias_uses_it(form, value, count):
    fixture = f"=== skills/ship/SKILL.md{form}\n---\ndescription: &text Ships it.\nsummary: {value}\n---\n"
    assert len(diagnose(memory_tree(fixture), "description-cut")) == count
