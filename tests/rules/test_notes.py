"""Each pair differs in the one thing that makes a warning doubtful."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree


def hook(event, code):
    command = {"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/hooks/run.py"'}
    hooks = json.dumps({"hooks": {event: [{"hooks": [command]}]}})
    return f"=== hooks/hooks.json\n{hooks}\n=== hooks/run.py\nimport json, re, sys\nevent = json.load(sys.stdin)\n{code}\n"


SURVEY = "=== skills/plan/SKILL.md\nPlan the repairs.\n=== skills/survey/SKILL.md\n<>Write `.tides/stations.json`, then run `plan`.\n"
PAIRS = [
    (
        "event-cannot-block",
        hook("SessionStart", 'print("<>", file=sys.stderr)\nsys.exit(2)'),
        "Work on a branch",
        "Two themes clash. Disable one of them.",
    ),
    (
        "misplaced-word-boundary",
        hook("UserPromptSubmit", 'if re.search(r"\\b<>\\d+", event["prompt"]):\n    print("Pinned")'),
        "#",
        "@",
    ),
    (
        "unknown-input-field",
        hook("UserPromptSubmit", 'print(event["prompt"])\n<>'),
        'if event.get("tool_name") == "Bash":\n    print("Careful")',
        'texts = [\n    event.get("prompt"),\n    event.get("tool_name"),\n]',
    ),
    (
        "home-path-in-body",
        "=== data/ports.json\n{}\n=== commands/sync.md\n1. <> the ports from `~/.claude/plugins/demo/data/ports.json`\n",
        "Read",
        "Reads",
    ),
    ("missing-description", "=== agents/pilot.md\n# <>\n\nSteer the ship.\n", "Pilot", "The pilot's role"),
    ("unconsumed-sidecar", SURVEY, "", "## Configuration\n\n"),
    ("unconsumed-sidecar", SURVEY, "", "1. Check for `.tides/stations.json`\n   - **If present**: read it\n2. "),
    (
        "handoff-path-drift",
        "=== skills/survey/SKILL.md\nWrite the notes to `harbour.md`, then run `plan`.\n=== skills/plan/SKILL.md\nFollow <>\n",
        "coast/sub-harbour.md",
        "the layout (coast/sub-harbour.md)",
    ),
]


@pytest.mark.parametrize(("rule", "fixture", "sure", "doubtful"), PAIRS, ids=[pair[0] for pair in PAIRS])
def test_a_doubt_takes_the_warning_away(rule, fixture, sure, doubtful):
    def warns(text):
        return any(each.severity != "info" for each in diagnose(memory_tree(fixture.replace("<>", text)), rule))

    assert warns(sure)
    assert not warns(doubtful)
