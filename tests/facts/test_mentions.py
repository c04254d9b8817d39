import pytest

from skillwire.facts.mentions import mentions
from skillwire.text.source import Source


def roles(text):
    return [(each.path, each.role) for each in mentions(Source("/demo/SKILL.md", text))]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Write `a.json`.", "write"),
        ("Write `A.png` (read by people) and\n`a.json` to disk.", "write"),
        ("Read the notes and save what you find to **a.json**.", "write"),
        ("`a.json` is written last.", "write"),
        ("## Outputs\n\n- `a.json`: the stations", "write"),
        ("Read these:\n\n- `a.json`", "read"),
        ("Write a plan from `a.json`.", "read"),
        ("If `a.json` is missing, stop.", "presence"),
        ("If `a.json` exists, load it.", "read"),
        ("Do not write `a.json`.", "mention"),
        ("```bash\necho '{}' > a.json\n```", "write"),
        ("```bash\npython3 x.py \\\n  --output a.json\n```", "write"),
        ("```bash\njq .id a.json\n```", "read"),
        ("```bash\n[ -f a.json ] && echo yes\n```", "presence"),
        ("Run `python3 x.py --graph <path to a.json>`.", "maybe"),
    ],
)
def test_role(text, role):
    assert roles(text) == roles(text.replace("\n", "\r\n")) == [("a.json", role)]


def test_a_negation_keeps_to_its_clause():
    assert roles("Read `a.json` in full -- never the sampled `b.json`.") == [("a.json", "read"), ("b.json", "mention")]


@pytest.mark.parametrize("placeholder", ["<id>", "{id}", "${id}", "$1", "[id]", "{{id}}"])
def test_placeholders_are_alike(placeholder):
    assert roles(f"Write `out/plan-{placeholder}.json`.") == [("out/plan-*.json", "write")]


def test_addresses_and_calls_are_not_files():
    assert roles("Read https://example.com/a.json and call `reply.json()`.") == []


def test_every_prefix_gives_spans_inside_the_text():
    text = "\ufeff---\ndescription: a.json\n---\n# 🌊 \ud800 b.json\n- Write `<x>/c.json`:\n```bash\nx > d.json \\\n```\n|e.md|\n|-|\n|f.md|"
    for end in range(len(text) + 1):
        for each in mentions(Source("/demo/SKILL.md", text[:end])):
            assert 0 <= each.context.start <= each.span.start < each.span.end <= each.context.end <= end
