import pytest

from skillwire.ide.completion import completions
from skillwire.ide.hover import hover
from skillwire.ide.navigation import definitions
from skillwire.ide.snippets import filled_in
from skillwire.ide.symbols import document_symbols
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, diagnose
from tests.ide.cursor import CHAIN, place

SKILL, AGENT, HOOKS = "skills/survey-two/SKILL.md", "agents/new.md", "hooks/hooks.json"


def offered(path, text):
    _, at = place(f"{CHAIN}=== {path}\n{text}")
    found = completions(*at)
    assert all(each.word.doc for each in found)
    return {each.text for each in found}


@pytest.mark.parametrize(("path", "text", "present", "absent"), [
    (SKILL, "---\nname: x\nall‸\ndescription: y\n---", "allowed-tools: ", "description: "),
    (SKILL, "---\n‸", "description: ", "tools: "),
    (AGENT, "---\n‸\n---", "tools: ", "permissionMode: "),
    (SKILL, "---\ncontext: ‸\n---", "fork", "true"),
    (SKILL, "---\ncontext:‸\n---", " fork", "fork"),
    (SKILL, "---\nuser-invocable: f‸\n---", "false", "fork"),
    (SKILL, "---\nallowed-tools: Bash(git *), Re‸\n---", "Read", "MultiEdit"),
    (AGENT, "---\ntools:\n  - Read\n  - ‸\n---", "Grep", "Workflow"),
    (AGENT, "---\nskills: [plan, ‸]\n---", "survey", "scout"),
    (SKILL, "---\nagent: ‸\n---", "demo:scout", "scout"),
    (SKILL, "---\nmetadata:\n  next-skill: ‸\n---", "plan", "scout"),
    (SKILL, "---\nhooks:\n  ‸\n---", "PreToolUse: ", "name: "),
    (SKILL, "---\nhooks:\n  Stop:\n    - hooks:\n        - type: prompt\n          ‸\n---", "prompt: ", "command: "),
    (HOOKS, '{"hooks": {"Stop": [], "‸', "PreToolUse", "Stop"),
    (HOOKS, '{"hooks": {‸}}', '"PreToolUse": ', "PreToolUse"),
    (HOOKS, '{"hooks": {"PreToolUse": [{"matcher": "Write|‸"}]}}', "Edit", "startup"),
    (HOOKS, '{"hooks": {"SessionStart": [{"matcher": "‸', "startup", "Edit"),
    (HOOKS, '{"hooks": {"SessionStart": [{"hooks": [{"type": "‸', "command", "prompt"),
    (HOOKS, '{"hooks": {"Stop": [{"hooks": [{"type": "http", "‸', "url", "command"),
    (HOOKS, '{"hooks": {"Stop": [{"hooks": [{"async": ‸', "true", '"true"'),
    (HOOKS, '{"hooks": {"Stop": [{"hooks": [{"command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/‸', "guard.py", "hooks.json"),
    (SKILL, "Then use demo:‸", "demo:scout", "Explore"),
    (SKILL, "Then run /‸", "demo:plan", "demo:scout"),
    (SKILL, 'subagent_type: "‸', "demo:scout", "demo:plan"),
    (SKILL, "Run ${CL‸", "${CLAUDE_SKILL_DIR}", "demo:plan"),
    (SKILL, "See [it](../survey/‸", "references/", "plan/"),
    (SKILL, "Read `‸", ".tides/stations.json", "stations.risk"),
    (SKILL, "Read `.tides/stations.json` for its `‸", "stations.risk", "Read"),
    (SKILL, "```yaml handoff\n‸\n```", "consumes: ", "path: "),
    (SKILL, "```yaml handoff\nproduces:\n  - path: a.json\n    ‸\n```", "for: ", "from: "),
    (SKILL, "```yaml handoff\nnext: [‸]\n```", "plan", "user"),
    (SKILL, "```yaml handoff\nconsumes:\n  - {path: ‸\n```", ".tides/stations.json", "plan"),
    (SKILL, "```yaml handoff\nconsumes:\n  - {path: .tides/stations.json, fields: [‸]}\n```", "stations.id", "plan"),
    ("workflows/w.js", "agent('x', {agentType: '‸", "demo:scout", "demo:plan"),
])
def test_what_is_offered(path, text, present, absent):
    found = offered(path, text)
    assert present in found and absent not in found


@pytest.mark.parametrize(("path", "text"), [
    (SKILL, "Plain words and ‸"),
    (SKILL, "Note: ‸"),
    (SKILL, "At https://example.com/‸"),
    (SKILL, "---\ndescription: >\n  Some ‸\n---"),
    (SKILL, "---\nallowed-tools: Bash(git ‸\n---"),
    ("package.json", '{"‸'),
])
def test_nothing_is_offered(path, text):
    assert not offered(path, text)


@pytest.mark.parametrize(("label", "path", "text"), [
    ("skill", "skills/notes/SKILL.md", "sk‸"),
    ("read-only agent", "agents/reviewer.md", "‸"),
    ("handoff contract", "skills/notes/SKILL.md", "---\ndescription: Sums up notes. Use when asked to.\n---\nSum up.\n\n‸"),
    ("guard", "hooks/guard.py", "‸\n" + CHAIN[CHAIN.index("=== hooks/hooks.json") :]),
])
def test_each_snippet_audits_clean(label, path, text):
    tree, at = place(f"=== {path}\n{text}")
    ((_, span, body),) = (each for each in completions(*at) if each.word.text == label)
    filled, before = filled_in(body), tree.read(at[1]).text
    tree.write(at[1], before[: span.start] + filled + before[span.end :])
    floor = ("error", "warning", "info") if label == "guard" else ("error", "warning")
    assert [(each.rule, each.finding.message) for each in diagnose(tree) if each.severity in floor] == []


@pytest.mark.parametrize("path", ["skills/survey/SKILL.md", HOOKS])
def test_any_prefix_of_a_file_can_be_asked_about(path):
    tree, _ = place(CHAIN + "=== a.md\n‸")
    path = f"{ROOT}/{path}"
    text = "\ufeff" + tree.read(path).text.replace("\n", "\r\n") + "```yaml handoff\nconsumes: [{path: é😀\ud800"
    project = open_project(tree, [ROOT]).project
    for length in range(len(text) + 1):
        tree.write(path, text[:length])
        project.refresh()
        found = [*completions(project, path, length), *document_symbols(project, path), hover(project, path, length)]
        assert all(0 <= each.span.start <= each.span.end <= length for each in found if each)
        assert all(span.start >= 0 for span in definitions(project, path, length))
