import pytest

from tests.fixtures import check, diagnose, memory_tree

USER_ONLY = """
        === skills/deploy/SKILL.md
        ---
        description: Deploys
        disable-model-invocation: true
        ---"""


def test_a_dangling_qualified_name_has_a_guess():
    check("dangling-reference", """
        === skills/plan-upgrades/SKILL.md
        === skills/audit/SKILL.md
        Run the `demo:upgrade-planner` skill next.
                 ^^^^^^^^^^^^^^^^^^^^ warning: `demo:upgrade-planner` names no skill of `demo`
        Then /demo:publish and Skill(skill="demo:Plan-Upgrades").
              ^^^^^^^^^^^^ correct the name
                                            ^^^^^^^^^^^^^^^^^^ did you mean `demo:plan-upgrades`
    """, fixed={"skills/audit/SKILL.md": "Run the `demo:plan-upgrades` skill"})


def test_slips_in_bare_names_and_prefixes_are_warnings():
    check("dangling-reference", """
        === skills/plan-upgrades/SKILL.md
        === skills/audit/SKILL.md
        Use the `plan-upgrade` skill, or `dmeo:plan-upgrades`.
                 ^^^^^^^^^^^^ warning: there is no skill `plan-upgrade`
                                          ^^^^^^^^^^^^^^^^^^ warning: this plugin is `demo`
    """)


def test_an_agent_is_not_dispatched_by_its_file_name_nor_a_skill_as_an_agent():
    check("dangling-reference", """
        === agents/checker.md
        ---
        name: claim-checker
        ---
        === skills/audit/SKILL.md
        subagent_type: "demo:checker"
                        ^^^^^^^^^^^^ did you mean `demo:claim-checker`

        subagent_type: "demo:audit"
                        ^^^^^^^^^^ is not an agent

        subagent_type: "demo:Claim_Checker"
    """)


def test_a_workflow_script_is_checked_and_its_name_is_known():
    check("dangling-reference", """
        === agents/scout.md
        === workflows/sweep.js
        export const meta = {name: 'full-sweep'}
        // agentType: 'demo:retired'
        await agent('look', {agentType: 'demo:scuot'})
                                         ^^^^^^^^^^ did you mean `demo:scout`
        await agent('look', {agentType: 'demo:' + kind})
        === skills/audit/SKILL.md
        Run /demo:full-sweep.
    """)


def test_examples_other_namespaces_and_outside_names_stay_quiet():
    check("dangling-reference", """
        === skills/step-1/SKILL.md
        === skills/audit/SKILL.md
        Run `npm run demo:build`. Use the label `demo:needs-review`. Call `/demo:<name>` or `demo:audit-*`.

        Invoke a skill, for example `demo:tidy-up`. Run `/demo:my-skill`.

        Use the `code-review` skill, the `step-2` skill, `other:thing` and subagent_type: "house-reviewer".

        Never call the `demo:old-audit` skill.
    """)


def test_a_bare_agent_type_gets_its_prefix():
    check("unprefixed-agent", """
        === agents/scout.md
        === agents/plan.md
        === workflows/sweep.js
        await agent('look', {agentType: 'scout'})
                                         ^^^^^ the dispatch fails
        === skills/audit/SKILL.md
        ---
        context: fork
        agent: scout
               ^^^^^ runs on `general-purpose`
        ---
        Task(subagent_type="scout") or Task(subagent_type="Plan"), as the `scout` agent likes.
                            ^^^^^ write `demo:scout`
    """, fixed={"skills/audit/SKILL.md": "agent: demo:scout"})


def test_a_project_agent_needs_no_prefix():
    check("unprefixed-agent", """
        === .claude/agents/scout.md
        === .claude/commands/look.md
        subagent_type: scout
    """)


def test_preloads():
    check("missing-preload", """
        === skills/style-guide/SKILL.md
        === agents/editor.md
        ---
        skills: style-guid, demo:gone, house-rules, simplify, other:x, style-guide
                ^^^^^^^^^^ warning: there is no skill `style-guid`
                            ^^^^^^^^^ error: `demo` has no skill `gone`
                                       ^^^^^^^^^^^ warning
        ---
    """)
    check("missing-preload", """
        === .claude/agents/editor.md
        ---
        skills:
          - house-rules
            ^^^^^^^^^^^ info
        ---
    """)


def test_fork_agents():
    check("missing-fork-agent", """
        === skills/a/SKILL.md
        ---
        context: fork
        agent: Explorer
               ^^^^^^^^ did you mean `Explore`
        ---
        === skills/b/SKILL.md
        ---
        context: fork
        agent: explore
        ---
    """)


def test_next_skills():
    check("missing-next-skill", """
        === skills/publish/SKILL.md
        === skills/a/SKILL.md
        ---
        next_skill: pubilsh
                    ^^^^^^^ did you mean `publish`
        ---
        === skills/b/SKILL.md
        ---
        next-skill: none
        ---
    """, fixed={"skills/a/SKILL.md": "next_skill: publish"})


def test_orders_to_call_a_user_only_skill():
    check("user-only-handoff", USER_ONLY + """
        === agents/shipper.md
        ---
        skills: [deploy]
                 ^^^^^^ error: only the user may invoke `deploy`, so it is not preloaded
        ---
        1. Use the Skill tool to invoke `demo:deploy`.
                                         ^^^^^^^^^^^ error
        2. Then run the `deploy` skill.
                         ^^^^^^ warning
    """, fixed={"skills/deploy/SKILL.md": "description: Deploys\n---"})


def test_leaving_a_user_only_skill_to_the_user_is_fine():
    check("user-only-handoff", USER_ONLY + """
        === skills/release/SKILL.md
        Tell the user to run `demo:deploy`. Do not invoke `deploy` yourself. Next: run `/demo:deploy`.

        The `deploy` skill reads this file.
    """)


def severities(rule, fixture):
    return [each.severity for each in diagnose(memory_tree(fixture), rule)]


@pytest.mark.parametrize(("text", "expected"), [
    ("Activate the `demo:tide-table` skill.", ["warning"]),
    ("Invoke `/demo:tide-table`.", ["warning"]),
    ('Task(subagent_type="demo:tide-table")', ["error"]),
    ("If it is stale, tell the user to run `/demo:tide-table`.", ["warning"]),
    ("Hand off to `demo:tide-table`.", ["warning"]),
    ("Then run `demo:tide-table`.", ["warning"]),
    ("Use `demo:plan` first. Later on, use `demo:tide-table`.", ["warning"]),
    ("Afterwards: `/demo:tide-table --week`", ["warning"]),
    ("- `/demo:plan` - plans\n- `/demo:tide-table` - lists", ["warning"]),
    ('```\nTask(subagent_type="demo:tide-table")\n```', ["warning"]),
    ("This is called by:\n\n- `/demo:tide-table` - for lists", ["info"]),
    ("The `demo:tide-table` skill made this file.", ["info"]),
    ("---\ndescription: Use after the demo:tide-table skill\n---", ["info"]),
    ('```json\n{"input": {"subagent_type": "demo:tide-table"}}\n```', ["info"]),
    ('```\nTask(subagent_type="demo:tide-table")  <- this fails\n```', ["info"]),
    ("Invoke `/demo:tide-table`. It comes with `/plugin install demo@harbour`.", ["info"]),
    ("Invoke `/demo:tide-table`.\n=== templates/demo/tide-table.md", ["info"]),
    ("Invoke `/demo:tide-table`.\n=== skills/tide-table/skill.md", ["info"]),
    ("Invoke `/demo:tide-table`.\n=== .gitignore\nskills/tide-table/", ["info"]),
    ("Use `demo:page-load` to start again after navigation.", ["info"]),
    ("<example>\nInvoke `/demo:tide-table`.\n</example>", ["info"]),
    ("<example>\nHi.\n</example>\n\nInvoke `/demo:tide-table`.", ["warning"]),
    ("## Examples\n\nInvoke `/demo:tide-table`.", ["info"]),
    ("The calling skill (`/demo:tide-table`) checks this.", ["info"]),
    ("Finish by calling `/demo:tide-table`.", ["warning"]),
    ('Write `Skill(skill="demo:callee-name")`.', []),
    ("Try `/demo:up`, then `/demo:down`, then `/demo:reset`.", ["info"] * 3),
    ("Try `/demo:plan`, then `/demo:down`, then `/demo:reset`.", ["warning"] * 2),
    ("The page fires `demo:page-load`.", []),
    ("Run `demo:tide-table` next.", ["warning"]),
    ("| Planner | `demo:plans` |", ["warning"]),
    ("This file was made with the `demo:plans` skill.", ["info"]),
    ("Dispatch the `plan-works` agent as `harbour:review` says.\n=== agents/plan-work.md", ["info"]),
    ("The `plan-works` agent is slow.\n=== agents/plan-work.md", ["info"]),
])
def test_a_dangling_name_is_as_grave_as_what_the_text_does_with_it(text, expected):
    assert severities("dangling-reference", f"=== skills/plan/SKILL.md\n=== skills/audit/SKILL.md\n{text}\n") == expected


@pytest.mark.parametrize("fixture", [
    "=== agents/scout.md\n=== commands/look.md\nIf `~/.claude/agents/scout.md` is there, use subagent_type: scout",
    "=== agents/scout.md\n=== commands/look.md\nUse subagent_type: demo:scout, or else subagent_type: scout",
    "=== agents/scout.md\n=== commands/look.md\nA call looks like subagent_type: scout",
    '=== agents/scout.md\nTask(subagent_type="scout")',
])
def test_a_bare_agent_type_that_may_mean_another_copy_is_a_note(fixture):
    assert severities("unprefixed-agent", fixture) == ["info"]


def test_an_agent_whose_name_holds_the_prefix_gets_it_twice():
    check("unprefixed-agent", """
        === agents/scout.md
        ---
        name: demo:scout
        ---
        === commands/look.md
        subagent_type: demo:scout
                       ^^^^^^^^^^ take `demo:` out of that `name`, or write `demo:demo:scout`
    """)


@pytest.mark.parametrize("name", ["charts", "demo:charts"])
def test_a_preload_in_a_submodule_is_a_note(name):
    fixture = f"=== agents/editor.md\n---\nskills: [{name}]\n---\n=== .gitmodules\n[submodule]\npath = skills/charts\n"
    assert severities("missing-preload", fixture) == ["info"]


@pytest.mark.parametrize("text", [
    "`deploy` is closed to the Skill tool.",
    "Invoke `deploy`. As it has `disable-model-invocation`, read its file and follow it.",
])
def test_a_text_that_allows_for_a_user_only_skill_is_fine(text):
    assert not diagnose(memory_tree(f"=== skills/deploy/SKILL.md\n---\ndisable-model-invocation: true\n---\n=== commands/go.md\n{text}"), "user-only-handoff")
