"""What a message advises has to work once the plugin is installed."""

import pytest

from tests.fixtures import diagnose, memory_tree

SKILL = "=== skills/ship/SKILL.md\n"
TWO_PLUGINS = "=== a/.claude-plugin/plugin.json\n{}\n=== b/.claude-plugin/plugin.json\n{}\n"

CASES = [
    ("missing-bundled-file", SKILL + "Run `python3 $CLAUDE_PLUGIN_ROOT/bin/pack.py`.", "in braces"),
    ("missing-bundled-file", "=== scripts/pack.py\n" + SKILL + "Run `python3 $CLAUDE_PLUGIN_ROOT/bin/pack.py`.", "`${CLAUDE_PLUGIN_ROOT}/scripts/pack.py`?"),
    ("missing-bundled-file", "=== skills/plan/SKILL.md\n=== skills/plan/references/tides.md\n" + SKILL + "Read `references/tides.md`.", "`../plan/references/tides.md`?"),
    ("broken-link", TWO_PLUGINS + "=== b/tides.md\n=== a/skills/ship/SKILL.md\nRead [this](../b/tides.md).", "is not installed with the plugin, so copy it in"),
    ("broken-import", "=== skills/ship/references/tides.md\n" + SKILL + "Read @references/tide.md", "`${CLAUDE_SKILL_DIR}/references/tides.md`?"),
    ("broken-import", "=== skills/ship/references/map.md\n" + SKILL + "Read @references/tides.md", "begin it with `${CLAUDE_SKILL_DIR}/`"),
    ("home-path-in-body", TWO_PLUGINS + "=== a/guides/map.md\n=== a/commands/go.md\nRead `/home/ops7/a/guides/`.", "write `${CLAUDE_PLUGIN_ROOT}/guides`"),
    ("injection-in-fence", SKILL + "For example:\n\n```\nFiles: !`ls <folder>`\n```", "`$ARGUMENTS` for the placeholder"),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "fixture", "advice"), CASES)
def test_advice(rule, fixture, advice):
    (found,) = diagnose(memory_tree(fixture), rule)
    assert advice in found.finding.message


@pytest.mark.parametrize(("group", "severity"), [("tools", "warning"), ("_private", "info")])
def test_a_skill_that_is_set_aside_takes_no_arguments(group, severity):
    fixture = f"=== skills/{group}/count/SKILL.md\nRun `awk '{{ print $0 }}'` on $ARGUMENTS."
    assert [each.severity for each in diagnose(memory_tree(fixture, True), "argument-in-code")] == [severity]
