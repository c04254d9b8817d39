"""Each fixture warns with the first filling of `<>`. With the second, the text is only shown or allows for the gap."""

import pytest

from tests.fixtures import diagnose, memory_tree

SKILL = "=== skills/ship/scripts/pack.py\n=== skills/ship/references/intro.md\n=== skills/ship/SKILL.md\n"
AGENT = "=== agents/tide-checker.md\n=== skills/ship/SKILL.md\n"
MANUAL = "=== skills/set-sail/SKILL.md\n---\ndescription: Sails\ndisable-model-invocation: true\n---\n"
SURVEY = "=== skills/survey/SKILL.md\nWrite the stations to `.tides/stations.json`, then run `plan`.\n"
HINTED = "=== commands/count.md\n---\nargument-hint: <>\n---\nCount with `awk '{ print $0 }'`.\n"
SHARED = "=== lib/knots.js\n" + SKILL

PAIRS = [
    ("missing-bundled-file", SKILL + "<>:\n\n```\nbash scripts/launch.sh\n```", "Print the date, then run", "Print this"),
    ("missing-bundled-file", SKILL + "Read `references/tides.md`<>.", "", " (not yet written)"),
    ("missing-bundled-file", "=== art/assets/flag.svg\n" + SKILL + "Find `<>`.", "../assets/flag.svg", 'src="../assets/flag.svg"'),
    (
        "missing-bundled-file",
        SHARED + "Read `../../../lib/knots.js`.\n=== skills/ship/scripts/rig.js\n<>",
        "",
        'import "../../../lib/knots.js";',
    ),
    ("argument-in-code", HINTED, "none, or a port", "(no arguments, it counts every port)"),
    ("unprefixed-agent", AGENT + "<> the crew:\n\n```\nsubagent_type=tide-checker\n```", "Spawn", "Print"),
    (
        "user-only-handoff",
        MANUAL + "=== agents/mate.md\nSay:\n<>The chart is missing.\nInvoke /set-sail instead.<>\nThen stop.",
        "",
        '"',
    ),
    (
        "dangling-reference",
        AGENT + "Then invoke the harbour-keeper agent.\n\n<>",
        "",
        'Agent(subagent_type: "general-purpose")',
    ),
    ("handoff-path-drift", SURVEY + "=== skills/plan/SKILL.md\nRead `.tides/survey/stations.json`<>.", "", " (or similar)"),
]


@pytest.mark.parametrize(("rule", "fixture", "loud", "quiet"), PAIRS)
def test_the_warning_goes_with_the_evidence(rule, fixture, loud, quiet):
    def warns(filling):
        return any(each.severity != "info" for each in diagnose(memory_tree(fixture.replace("<>", filling)), rule))

    assert warns(loud)
    assert not warns(quiet)
