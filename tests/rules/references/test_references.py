from tests.fixtures import check

USER_ONLY = """
        === skills/deploy/SKILL.md
        ---
        description: Deploys
        disable-model-invocation: true
        ---"""


def test_a_dangling_qualified_name_is_an_error_with_a_guess():
    check("dangling-reference", """
        === skills/plan-upgrades/SKILL.md
        === skills/audit/SKILL.md
        Run the `demo:upgrade-planner` skill next.
                 ^^^^^^^^^^^^^^^^^^^^ error: `demo:upgrade-planner` names no skill of `demo`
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
