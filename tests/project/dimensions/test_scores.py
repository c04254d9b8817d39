import pytest

from skillwire.project.dimensions.scores import scores
from skillwire.project.dimensions.script_gate import can_fail
from tests.fixtures import component, load

SIBLINGS = """
=== skills/plan-repairs/SKILL.md
Plans.
=== agents/tide-checker.md
Checks.
=== skills/survey/templates/report.md
# Report
=== skills/survey/references/plan.md
Background.
=== skills/survey/empty.schema.json
{}
=== scripts/check.py
import sys
if len(sys.argv) < 2:
    sys.exit(1)
=== scripts/render.py
print("done")
"""


def score(body, header="name: survey", flags=""):
    project, _ = load(f"{SIBLINGS}=== skills/survey/SKILL.md{flags}\n---\n{header}\n---\n{body}\n")
    return scores(project, component(project, "survey"))


def contract(text):
    return f"```yaml handoff\n{text}\n```"


@pytest.mark.parametrize("body", [
    'Return this:\n\n```json\n{"id": "north"}\n```',
    "## Output\n\n```yaml\nid: north\nrisk: high\n```",
    "## Report\n\n```markdown\n# Survey\n## Stations\n```",
    "When done, show:\n\n```\nStation: [name]\nRisk: [level]\n```",
    "## Result\n\n```ts\ninterface Survey { id: string }\n```",
    "Return `{id, risk}` as your last message.",
    "Every station needs `id`, `risk` and `depth`.",
    "Produce a table with columns: id, risk, depth.",
    "Write `SURVEY.md` with these sections:\n- **Coast**\n- **Risks**\n- **Costs**",
    "## Output format\n\n### Coast\n\n### Risks",
    "Fill in `templates/report.md`.",
    "```sh\necho '{\"id\": 1, \"risk\": 2, \"depth\": 3}' | python3 check.py\n```",
])
def test_schema(body):
    assert score(body).schema


@pytest.mark.parametrize("body", [
    "Return JSON.",
    "## Output\n\n- A list of stations\n- Their risks\n- What to do",
    '## Input\n\n```json\n{"id": "north"}\n```',
    'The API returns:\n\n```json\n{"id": "north"}\n```',
    "## Output\n\n```sh\nls -l\n```",
    "## Output\n\n```yaml\napiVersion: v1\nkind: Pod\n```",
    "## Report\n\n```\nUser: what is it?\nAssistant: a survey\n```",
    "Never return `{id, risk}`.",
    "Fill in `templates/absent.md`.",
    contract("produces: [{path: reply, schema: {type: object}}]"),
    contract("produces: [{path: reply, schema: '${CLAUDE_SKILL_DIR}/empty.schema.json'}]"),
])
def test_no_schema(body):
    assert not score(body).schema


@pytest.mark.parametrize("body", [
    "Then invoke the `plan-repairs` skill.",
    "If it is risky, dispatch\n`tide-checker`.",
    "Spawn three tide-checker subagents.",
    "Tell the user to run `/demo:plan-repairs`.",
    "Hand off to `harbour:dredge-channel`.",
    "## Next steps\n\n- `/plan-repairs`",
    "Invoke one of:\n\n- `plan-repairs` for damage",
    '```\nTask(subagent_type="harbour-pilot")\n```',
])
def test_next(body):
    assert score(body).next


@pytest.mark.parametrize("body", [
    "Then continue.",
    "Run `/demo:survey` again.",
    "Run `plan-repairs` first.",
    "Use `plan-repairs` instead.",
    "Never dispatch `tide-checker`.",
    "You are invoked by `plan-repairs`.",
    "## Related skills\n\n- Invoke `plan-repairs` for repairs",
    "Then run `npm run test:unit` and look in /tmp.",
    "Invoke `demo:absent-skill`.",
    '```\nTask(subagent_type="general-purpose")\n```',
    contract("next: []"),
])
def test_no_next(body):
    assert not score(body).next


@pytest.mark.parametrize("body", [
    "Write the stations to `.tides/stations.json`.",
    "Read `analysis/$1/SURVEY.md`.",
    "Save the plan to `docs/plans/<name>.md`.",
    "```sh\npython3 ${CLAUDE_PLUGIN_ROOT}/scripts/render.py --out findings.json\n```",
    "When done, write the `survey-done` marker.",
])
def test_sidecar(body):
    assert score(body).sidecar


@pytest.mark.parametrize("body", [
    "Save your notes.",
    "Read `package.json`, `CLAUDE.md` and `.claude/demo.local.md`.",
    "Read `references/plan.md`.",
    "Never write `.tides/stations.json`.",
    "Write `/tmp/findings.json`.",
    "```sh\nnpm audit --json > audit.json\n```",
    contract("produces: [{path: reply}]"),
])
def test_no_sidecar(body):
    assert not score(body).sidecar


RUN = "```sh\npython3 ${CLAUDE_PLUGIN_ROOT}/scripts/%s.py stations.json\n```\n"


@pytest.mark.parametrize("body", [
    RUN % "check" + "Stop on a non-zero exit.",
    RUN % "check" + "The script rejects a station with no id.",
    RUN % "check" + "If it fails, fix the file and run it again.",
])
def test_script_gate(body):
    assert score(body).exit_routes == ("script",)


@pytest.mark.parametrize("body", [
    RUN % "check",
    RUN % "render" + "Stop on a non-zero exit.",
    RUN % "absent" + "Stop on a non-zero exit.",
    RUN % "check" + "A non-zero exit is not fatal, so do not stop.",
    "Run the tests. You MUST stop if they fail.",
    contract("gate: {run: 'python3 ${CLAUDE_PLUGIN_ROOT}/scripts/render.py'}"),
])
def test_no_script_gate(body):
    assert not score(body).exit_routes


def test_a_contract_earns_all_four_as_declared_only():
    found = score(contract(
        "produces: [{path: .tides/stations.json, schema: {type: object, required: [id]}}]\n"
        "gate: {run: 'python3 ${CLAUDE_PLUGIN_ROOT}/scripts/check.py', exit: {0: continue, other: stop}}\n"
        "next: [plan-repairs]"
    ))
    assert [each.declared for each in (found.schema, found.next, found.sidecar, found.script_gate)] == [True] * 4


def test_a_header_key_is_declared_only_until_the_body_says_it_too():
    header = "metadata:\n  next-skill: plan-repairs"
    assert score("Survey.", header).next.declared
    assert not score("Invoke `plan-repairs`.", header).next.declared


def test_the_description_earns_nothing():
    assert score("Survey.", "description: Write `state.json`, return `{id, risk}`, then invoke `plan-repairs`").total == 0


WHOLE = (
    "## Step 1 İ𝄞\n\nWrite `.tides/state.json`:\n\n```json\n{\"id\": 1}\n```\n\n" + RUN % "check"
    + "Stop on a non-zero exit.\n\nInvoke one of:\n\n- `plan-repairs`\n"
)


def test_line_ends_do_not_matter():
    assert score(WHOLE).total == score(WHOLE, flags=" (crlf)").total == 4


def test_any_prefix_is_scored_with_evidence_inside_the_text():
    for length in range(0, len(WHOLE), 3):
        for evidence in filter(None, score(WHOLE[:length])):
            assert evidence.span.start <= evidence.span.end <= len("---\nname: survey\n---\n") + length + 1


@pytest.mark.parametrize(("name", "script", "fails"), [
    ("check.sh", '[ -f "$1" ] || { echo missing >&2; exit 1; }', True),
    ("check.sh", '[ -f "$1" ] || exit 0\nexit 0', False),
    ("check.py", "import sys\ndef main():\n    if sys.argv[1:]:\n        return 1\n\n    return 0\nsys.exit(main())", True),
    ("check.py", "import sys\ndef main():\n    return 0\n\ndef count():\n    return 1\nsys.exit(main())", False),
    ("check.py", "def main():\n    return 1\nmain()", False),
])
def test_whether_a_script_can_fail(name, script, fails):
    project, _ = load(f"=== skills/survey/SKILL.md\nLook.\n=== scripts/{name}\n{script}\n")
    assert can_fail(project, component(project, "survey"), f"/demo/scripts/{name}") == fails
