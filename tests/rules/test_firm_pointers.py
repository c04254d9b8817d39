"""Each fixture is loud with the first filling of `<>`, and less so with the second, which takes the evidence away."""

import pytest

from tests.fixtures import diagnose, memory_tree

SKILL = "=== skills/ship/references/intro.md\n=== skills/ship/SKILL.md\n"
AGENT = "=== agents/tide-checker.md\n"
CALL = '```\nsubagent_type: "demo:tide-checkr"\n```\n'
FIELDS = 'Write `.tides/stations.json`:\n\n```json\n{"id": 1, "name": "a", "risk": 2}\n```\n\n'
CREW = "".join(f"=== skills/{name}/SKILL.md\nWork.\n" for name in ("plan", "rig", "moor", "sail"))

QUIETENED = [
    ("missing-bundled-file", SKILL + "<>：`references/tides.md`", "参考", "示例"),
    ("missing-bundled-file", SKILL + "<> `references/tides.md`, `references/ropes.md`, `references/sails.md`.", "Read", "Think of"),
    ("missing-bundled-file", SKILL + "## For long <>\n\nRead `references/tides.md`.", "voyages", "skills"),
    ("broken-link", SKILL + "Edit [db/tables.<>](db/tables.<>).", "md", "ts"),
    ("broken-link", "=== .git/HEAD\n" + SKILL + "See [the log](<>notes/log.md).", "../../", "../../../"),
    ("home-path-in-body", SKILL + "Read `/Users/<>/notes/log.md`.", "ops7", "yourusername"),
    ("home-path-in-body", SKILL + "```\n<> /home/ops7/dump\n```", "sh", "snapshot.sh"),
    ("dangling-reference", SKILL + "Run `/demo:inspect`<>.", "", " (once available)"),
    ("dangling-reference", AGENT + "<>" + CALL, SKILL, ""),
    ("dangling-reference", AGENT + "=== agents/<>.md\n" + CALL, "mate", "README"),
    ("unconsumed-sidecar", CREW + SKILL + FIELDS + "<>Then run the `demo:plan` skill.", "", "Coil each rope.\n\n" * 200),
]  # fmt: skip


def loud(rule, fixture):
    return [each for each in diagnose(memory_tree(fixture), rule) if each.severity != "info"]


@pytest.mark.parametrize(("rule", "fixture", "firm", "weak"), QUIETENED)
def test_a_warning_takes_evidence(rule, fixture, firm, weak):
    assert loud(rule, fixture.replace("<>", firm))
    assert not loud(rule, fixture.replace("<>", weak))


@pytest.mark.parametrize(("then", "severity"), [("", "error"), ("Fall back to `Explore`.", "warning")])
def test_a_call_with_a_fallback_is_no_error(then, severity):
    [found] = loud("dangling-reference", f"{AGENT}{SKILL}Use `subagent_type: demo:tide-checkr`.\n{then}")
    assert found.severity == severity


def test_a_name_that_holds_its_prefix_is_given_as_the_cause():
    [found] = loud(
        "dangling-reference",
        '=== tides/.claude-plugin/plugin.json\n{"name": "tides"}\n'
        "=== tides/agents/checker.md\n---\nname: tides:checker\n---\n"
        f"{SKILL}Use `subagent_type: tides:checker`.",
    )
    assert "take `tides:` out of that `name`" in found.finding.message


@pytest.mark.parametrize(("name", "count"), [("moor", 1), ("ship", 0)])
def test_another_hosts_copy_of_a_listed_skill_draws_notes(name, count):
    fixture = (
        '=== .claude-plugin/marketplace.json\n{"name": "port", "plugins": [{"name": "boat", "source": "./boat"}]}\n'
        '=== boat/.claude-plugin/plugin.json\n{"name": "boat"}\n=== boat/skills/ship/SKILL.md\nSail.\n'
        f"=== gemini/boat/skills/{name}/SKILL.md\nSee [the tides](references/tides.md).\n"
    )
    found = diagnose(memory_tree(fixture, True), "broken-link")
    assert sum(each.severity != "info" for each in found) == count
