from skillwire.facts.shapes.javascript_uses import javascript_uses
from skillwire.scripts.parsing import parse_sitter
from skillwire.text.source import Source


def test_deep_destructuring_is_followed_only_so_far():
    text = "const " + "{a:" * 1500 + "b" + "}" * 1500 + ' = JSON.parse(fs.readFileSync("sites.json"));'
    uses = javascript_uses(parse_sitter(Source("/read.js", text), "javascript"))
    assert 0 < len(uses) < 100
