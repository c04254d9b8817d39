"""Plain faults in several wordings. Each warns with the first filling of `<>`, and its lookalike with the second does not."""

import pytest

from tests.fixtures import diagnose, memory_tree

FIELDS = '\n\n```json\n{"ports": [{"id": "n1", "risk": "low | high"}]}\n```\n\n'
SURVEY = "=== skills/plan/SKILL.md\nPlan the repairs.\n=== skills/survey/SKILL.md\n"
READER = f"=== skills/survey/SKILL.md\nWrite `.tides/ports.json`:{FIELDS}=== skills/plan/SKILL.md\nRead `.tides/ports.json`. "
SKILL = "=== skills/ship/SKILL.md\n"
STOP = """=== hooks/hooks.json
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bash \\"${CLAUDE_PLUGIN_ROOT}/hooks/gate.sh\\""}]}]}}
=== hooks/gate.sh
if ! npm test; then
  echo "<>" >&2
  exit 1
fi
"""
CROWD = "".join(f"=== skills/{name}/SKILL.md\nWait.\n" for name in ("north", "south", "east"))

PAIRS = {
    "unconsumed-sidecar": [
        (f"<>{SURVEY}Write `ports.json`:{FIELDS}The `plan` skill turns this into a schedule.", "", CROWD),
        (f"{SURVEY}Write `ports.json`:{FIELDS}<>", "The next step depends on this file.", "That is all."),
        (f"{SURVEY}<> `ports.json` so that the planning step can start from it:{FIELDS}", "Write", "You can write"),
    ],
    "claimed-reader-never-reads": [(f"{SURVEY}Write `ports.json` <> `demo:plan`.", "for use by", "and forget")],
    "enum-mismatch": [(READER + "Skip the ports <> `LOW`.", "marked", "in zone")],
    "dangling-reference": [
        (SURVEY + "<> the `demo:publish` skill.", "Pass the result to", "This is like"),
        (SURVEY + "<> the `demo:tester` agent check it.", "Have", "Some saw"),
        (SURVEY + "The `demo:publish` skill <>.", "takes it from here", "is similar"),
        (SURVEY + "## <>\n\n`demo:publish`", "Next step", "Labels"),
    ],
    "missing-bundled-file": [
        (SKILL + "Run the <> script `scripts/launch.sh`.", "bundled", "release"),
        (SKILL + "Run `scripts/launch.sh` from <>.", "this skill's folder", "the top folder"),
        (SKILL + "<> `assets/base.html`.\n=== skills/ship/assets/logo.svg", "Start from", "Most teams keep"),
        (SKILL + "Read `<>/knots.md`.\n=== skills/ship/references/knots.md", "reference", "references"),
    ],
    "broken-link": [
        (SKILL + "<> [the tour](tour.md)", "Details:", "The page ends with"),
        (SURVEY + "See [the plan](../<>/SKILL.md).", "planning", "other-skill"),
    ],
    "exit-code-does-not-block": [(STOP, "Tests fail. Fix them before you stop.", "npm is not installed")],
}


def warns(rule, fixture):
    return any(each.severity in ("error", "warning") for each in diagnose(memory_tree(fixture), rule))


@pytest.mark.parametrize(("rule", "fixture", "fault", "lookalike"), [(rule, *each) for rule in PAIRS for each in PAIRS[rule]])
def test_a_plain_fault_warns_and_its_lookalike_does_not(rule, fixture, fault, lookalike):
    assert warns(rule, fixture.replace("<>", fault))
    assert not warns(rule, fixture.replace("<>", lookalike))


def test_two_short_agents_that_share_only_a_title_are_not_copies():
    agent = "=== agents/{0}.md\n---\nname: pilot\ndescription: Steers\n---\n# Pilot\nSteer {0}.\n"
    assert warns("duplicate-component-name", agent.format("north") + agent.format("south"))
