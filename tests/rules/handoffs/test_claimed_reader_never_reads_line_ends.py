import pytest

from tests.fixtures import diagnose, memory_tree


@pytest.mark.parametrize("form", ["", "(crlf)"])
@pytest.mark.parametrize(("gap", "count"), [("\n", 1), ("\n\n", 0)])
def test_a_claim_does_not_reach_across_a_blank_line(form, gap, count):
    fixture = f"=== skills/plan/SKILL.md\n=== skills/survey/SKILL.md {form}".rstrip()
    fixture += f"\nWrite `stations.json`.{gap}`plan` reads it first.\n"
    assert len(diagnose(memory_tree(fixture), "claimed-reader-never-reads")) == count
