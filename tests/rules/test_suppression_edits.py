import pytest

from skillwire.rules.suppression import is_suppressed
from skillwire.rules.suppression_edits import suppression_edit
from skillwire.text.edits import apply_edits
from skillwire.text.source import Source


@pytest.mark.parametrize(("name", "text", "comment"), [
    ("a.md", "---\nname: HERE\n---\n", "# skillwire: ignore[r]\n"),
    ("a.md", "---\nname: a\n---\nSee HERE\n", "<!-- skillwire: ignore[r] -->\n"),
    ("a.md", "```bash\nHERE\n```\n", "# skillwire: ignore[r]\n"),
    ("a.py", "if x:\n    HERE\n", "    # skillwire: ignore[r]\n"),
    ("a.js", "// skillwire: ignore[q]\nHERE\n", "ignore[q, r]\n"),
    ("a.ts", "f(\n  HERE)\n", "  // skillwire: ignore[r]\n"),
])
def test_the_comment_is_in_the_syntax_of_the_file_and_works(name, text, comment):
    after = apply_edits(text, [suppression_edit(Source(f"/{name}", text), "r", text.index("HERE"))])
    assert comment in after
    assert is_suppressed(Source(f"/{name}", after), "r", after.index("HERE"))


@pytest.mark.parametrize(("name", "text"), [
    ("a.json", '{\n"a": "HERE"}'),
    ("a.md", "---\ndescription: >\n  HERE\n---\n"),
    ("a.md", "```json\nHERE\n```\n"),
    ("a.py", 'x = """\nHERE\n"""\n'),
    ("a.sh", "cat <<E\nHERE\nE\n"),
    ("a.sh", "jq '\nHERE'\n"),
    ("a.sh", "grep \\\n HERE\n"),
    ("a.js", "f(`\nHERE`)\n"),
])
def test_no_comment_is_offered_where_it_would_become_data(name, text):
    assert suppression_edit(Source(f"/{name}", text), "r", text.index("HERE")) is None
