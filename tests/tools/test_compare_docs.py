from skillwire.workspace.runtime_facts import runtime_facts
from tools.compare_docs import compare, main, subjects

PAGE = """# Hooks
## Hook lifecycle
| Event | When |
|---|---|
| `Stop` | At the end |
| `Daybreak`, `Nightfall` | Twice a day |

```markdown
## Hook lifecycle
| Event | When |
|---|---|
| `Shown` | Only an example |
```
## Elsewhere
| Event | When |
|---|---|
| `Unrelated` | Never |
"""


def test_names_are_compared_in_both_directions(tmp_path):
    (tmp_path / "hooks.md").write_text(PAGE)
    found = compare(next(each for each in subjects(runtime_facts) if each.title == "hook events"), tmp_path)
    assert found.lacking == ["Daybreak", "Nightfall"]
    assert "PreToolUse" in found.undocumented
    assert "Stop" not in found.undocumented


def test_a_missing_page_or_table_is_not_agreement(tmp_path, capsys):
    (tmp_path / "hooks.md").write_text(PAGE)
    assert main([str(tmp_path)]) == 2
    printed = capsys.readouterr().out
    assert "only in the documentation: Daybreak, Nightfall" in printed
    assert "handler fields: hooks.md has no such table" in printed
    assert "skills.md cannot be read" in printed
