import re

import pytest

from skillwire.ide.rename import RenameRefusedError, rename
from tests.fixtures import diagnose, memory_tree
from tests.ide.cursor import CURSOR, in_chain, place


def renames(fixture, old, new):
    """Each `@@` is `old` before the rename and `new` after it. Nothing else may change, and no finding be new."""
    tree, at = place(fixture.replace("@@", old))
    before = sorted(each.rule for each in diagnose(tree))
    tree.apply(rename(*at, new))
    expected = memory_tree(fixture.replace("@@", new).replace(CURSOR, ""))
    assert {path: file.text for path, file in tree.files.items()} == {path: file.text for path, file in expected.files.items()}
    assert sorted(each.rule for each in diagnose(tree)) == before


def test_a_skill_with_an_ordinary_word_for_a_name():
    renames("""
        === .claude-plugin/marketplace.json
        {"name": "m", "plugins": [{"name": "demo", "source": "./demo"}, {"name": "other", "source": "./other"}]}
        === demo/.claude-plugin/plugin.json
        {"name": "demo", "skills": ["./skills/@@"], "keywords": ["plan"]}
        === demo/skills/@@/steps.md
        === demo/skills/@@/SKILL.md
        ---
        name: @@‸
        description: Makes a plan
        ---
        Write the plan, following ${CLAUDE_PLUGIN_ROOT}/skills/@@/steps.md.
        === demo/skills/survey/SKILL.md (crlf)
        ---
        metadata: {next-skill: @@}
        ---
        Run `@@`, /@@, /demo:@@, Skill(@@) or the @@ skill; see [it](../@@/SKILL.md).
        A **plan** has a `plan` field, lies in plan/a.md or plan.md, and is not other:plan. Now plan it.

        ```yaml handoff
        next: [@@]
        ```
        === demo/agents/scout.md
        ---
        skills: [@@]
        ---
        === demo/evals/one/case.yaml
        execution: {prompt: "Use /@@ to plan the work"}
        graders:
          - {type: tool_used, tool: Skill, input_match: "@@"}
          - {type: regex, pattern: '"skill":"(demo:)?@@"'}
        === demo/evals/evals.json
        {"skill_name": "@@", "prompt": "plan"}
        === demo/scripts/run.py
        NEXT_SKILL = "@@"
        SKILLS = [
            "survey",
            "@@",
        ]
        plan = data["plan"] + get("/plan") + "demo:@@"
        === demo/CHANGELOG.md
        Added `demo:plan`.
        === other/.claude-plugin/plugin.json
        {"name": "other"}
        === other/skills/plan/SKILL.md
        Run `demo:@@`, then /plan.
    """, "plan", "draft")


def test_an_agent():
    renames("""
        === agents/@@.md
        ---
        name: @@
        ---
        === .claude-plugin/plugin.json
        {"name": "demo", "agents": ["./agents/@@.md"]}
        === skills/a/SKILL.md
        ---
        context: fork
        agent: demo:@@
        allowed-tools: Agent(@@)
        ---
        Dispatch @@, the `@@‸` agent: subagent_type: "demo:@@". It is no fact-checker-like tool.
        Only @@ may judge, as a good fact-checker would. Run `tool.py fact-checker`.

        ```dot
        draft -> "@@"
        ```
        === workflows/w.js
        await agent('go', {agentType: 'demo:@@'})
    """, "fact-checker", "verifier")


def test_an_artifact_in_prose_scripts_and_on_disk():
    renames("""
        === .tides/@@
        {}
        === README.md
        The survey leaves `@@`, unlike `old/stations.json`.
        === skills/survey/SKILL.md
        Write `.tides/@@‸`.
        === skills/plan/SKILL.md
        Run `python3 ${CLAUDE_PLUGIN_ROOT}/rank.py` on the stations.
        === rank.py
        print(open(".tides/@@").read())
    """, "stations.json", "ports.json")


@pytest.mark.parametrize(("marked", "new", "why"), [
    ("name: pl‸an", "survey", "The skill `survey` already has that name"),
    ("name: pl‸an", "Scout", "The agent `scout`"),
    ("name: pl‸an", "../x", "A name has"),
    ("Read `.tides/sta‸tions", "ports.txt", "ends in `.json`"),
])
def test_refusals(marked, new, why):
    with pytest.raises(RenameRefusedError, match=re.escape(why)):
        rename(*in_chain(marked)[1], new)


def test_a_folder_in_the_way_is_a_clash():
    _, at = place("=== skills/b/notes.md\n=== skills/a/SKILL.md\n---\nname: ‸a\n---")
    with pytest.raises(RenameRefusedError, match="already exists"):
        rename(*at, "b")
