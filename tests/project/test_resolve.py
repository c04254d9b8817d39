import pytest

from skillwire.project.resolve import component_references, resolve_name
from skillwire.project.resolve_paths import linked_documents
from tests.fixtures import component, diagnose, load, memory_tree

TWO_PLUGINS = """
    === a/.claude-plugin/plugin.json
    {"name": "a"}
    === a/skills/plan/SKILL.md
    ---
    name: make-plan
    ---
    === a/commands/plan.md
    === a/skills/review/SKILL.md
    === a/agents/review.md
    === a/commands/git/push.md
    === b/.claude-plugin/plugin.json
    {"name": "b"}
    === b/skills/ship-it/SKILL.md
"""

BODY = """---
skills: [plan]
metadata: {next-skill: plan}
---
Use demo:plan, /plan, `plan`, **plan**, the "plan" skill, Skill(plan) and subagent_type: scout. é😀
No plan, a/plan, plan.md, `plan b` or https://example.com/plan. See [x](refs/a.md#b), @refs/a.md and `scripts/x.py`.
```bash
awk '{print $1}' !`ls` ${CLAUDE_SKILL_DIR}/x.py /home/ops7/x.py
```
"""


@pytest.mark.parametrize(("name", "wanted", "status", "paths"), [
    ("plan", "any", "found", ["a/commands/plan.md"]),
    ("a:make-plan", "skill", "found", ["a/skills/plan/SKILL.md"]),
    ("a:git:push", "skill", "found", ["a/commands/git/push.md"]),
    ("review", "any", "ambiguous", ["a/skills/review/SKILL.md", "a/agents/review.md"]),
    ("review", "agent", "found", ["a/agents/review.md"]),
    ("ship-it", "any", "found", ["b/skills/ship-it/SKILL.md"]),
    ("b:Ship_It", "any", "miscased", ["b/skills/ship-it/SKILL.md"]),
    ("b:plan", "any", "missing", []),
    ("c:plan", "any", "unknowable", []),
    ("tidy-up", "any", "unknowable", []),
])
def test_names(name, wanted, status, paths):
    project, plugin = load(TWO_PLUGINS)
    found = resolve_name(project, plugin, name, wanted)
    assert (found.status, [each.path.removeprefix("/demo/") for each in found.targets]) == (status, paths)


def test_every_syntax_and_no_ordinary_word():
    project, _ = load(f"=== skills/plan/SKILL.md\n=== agents/scout.md\n{BODY}")
    found = [each.reference.syntax for each in component_references(project, component(project, "scout")) if each.resolution.component]
    assert found == ["preload", "next", "qualified", "slash", "marked", "marked", "phrase", "skill_call", "subagent_type"]


def test_documents_are_followed_through_a_cycle_but_not_into_other_components():
    project, _ = load("""
        === README.md
        === skills/other/SKILL.md
        === skills/ship/a.md
        See `b.md`.
        === skills/ship/b.md
        Back to [a](a.md).
        === skills/ship/SKILL.md
        Read [a](a.md) and [other](../other/SKILL.md), then update README.md.
    """)
    ship = component(project, "ship")
    assert linked_documents(project, ship) == ("/demo/skills/ship/a.md", "/demo/skills/ship/b.md")
    assert linked_documents(project, ship, 1) == ("/demo/skills/ship/a.md",)


def test_every_prefix_of_a_body_gives_spans_inside_it():
    tree = memory_tree("=== skills/plan/SKILL.md\n=== agents/scout.md\n")
    text = "\ufeff" + BODY.replace("\n", "\r\n")
    for length in range(0, len(text), 3):
        tree.write("/demo/skills/x/SKILL.md", text[:length])
        spans = [each.finding.span for each in diagnose(tree) if each.finding.span.path.endswith("x/SKILL.md")]
        assert all(0 <= span.start <= span.end <= length for span in spans)
