"""A severity and its advice follow from what the header shows to be lost."""

from tests.fixtures import check, diagnose, memory_tree


def test_a_swallowed_comment_counts_by_what_it_changes():
    check("invalid-field-value", """
        === skills/a/SKILL.md
        ---
        description: Use when: asked
        disable-model-invocation: false # both
                                  ^^^^^^^^^^^^ info: this header needs repair
        user-invocable: true # both
                        ^^^^^^^^^^^ error: this header needs repair
        ---
        === agents/b.md
        ---
        description: Use when: asked
        tools: Read # no Write
               ^^^^^^^^^^^^^^^ warning: this header needs repair
        disallowedTools: Edit # never
                         ^^^^^^^^^^^^ info: this header needs repair
        ---
    """)


def test_a_stray_line_after_a_closed_quote_is_no_part_of_the_value():
    check("invalid-frontmatter", """
        === commands/a.md
        ---
        description: "Plans"
        @notes.md
        ^^^^^^^^^ move it into a value, or below the header
        ---
        === commands/b.md
        ---
        description: Plans
        and ships
        ^^^^^^^^^ the model may start it; write the value as an indented block
        disable-model-invocation: true
        ---
    """)


def test_an_agent_that_is_called_by_name_needs_no_description():
    check("missing-description", """
        === commands/go.md
        ---
        description: Goes
        ---
        Dispatch with subagent_type: "demo:called". See also `named`.
        === agents/called.md
        Fix it.
        ^^^^^^^ info: this agent has no frontmatter
        === agents/named.md
        Fix it.
        ^^^^^^^ warning: this agent has no frontmatter
    """)


def test_a_projects_agent_needs_a_name_as_well():
    check("missing-description", """
        === .claude/agents/a.md
        Fix it.
        ^^^^^^^ add a `name`, and a `description`
    """)


def test_permission_rules_on_an_agent_may_be_meant_to_approve():
    check("misspelt-key", """
        === agents/a.md
        ---
        allowed-tools: Bash(ls *)
        ^^^^^^^^^^^^^ warning: `allowed-tools` is not a key of an agent and is ignored, so it neither approves
        ---
        === agents/b.md
        ---
        allowed-tools: Read
        ^^^^^^^^^^^^^ every tool that is not denied
        disallowedTools: Write
        ---
    """)


def test_a_prompt_file_has_no_say_in_the_tools():
    check("read-only-agent-can-write", """
        === agents/a.md
        You are read-only.
                ^^^^^^^^^ info: this agent calls itself read-only
        === agents/b.md
        ---
        description: Read-only reviewer
                     ^^^^^^^^^ warning: this agent calls itself read-only
        ---
    """)


def test_a_server_that_is_also_listed_in_full_is_not_missed():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: Read, Atlas, mcp__atlas__*
                     ^^^^^ info: `Atlas` is not
        ---
        === agents/b.md
        ---
        tools: Read, Atlas, mcp__maps__atlas_find
                     ^^^^^ warning: `Atlas` is not
        ---
    """)


def test_a_servers_tool_is_given_both_full_forms():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: Read, find_map
                     ^^^^^^^^ a plugin's own as `mcp__plugin_name_server__tool`
        ---
    """)


def test_ignored_keys_that_would_do_nothing_anywhere():
    check("ignored-key", """
        === agents/a.md
        ---
        tools: Read
        permissionMode: acceptEdits
        ^^^^^^^^^^^^^^ info: a plugin ignores
        hooks: {Stop: [{command: done}]}
        ^^^^^ warning: a plugin ignores
        ---
        === agents/b.md
        ---
        tools: Read, Edit
        permissionMode: acceptEdits
        ^^^^^^^^^^^^^^ warning: a plugin ignores
        hooks: {Stop: [{hooks: [{type: command, command: done}]}]}
        ^^^^^ write `SubagentStop` for `Stop`
        ---
    """)


def test_a_scope_that_the_agents_own_hook_may_enforce():
    check("unenforced-tool-scope", """
        === .claude/agents/a.md
        ---
        tools: Bash(ls *)
               ^^^^^^^^^^ info: `Bash(ls *)` gives
        hooks: {PreToolUse: [{hooks: [{type: command, command: guard}]}]}
        ---
        === .claude/agents/b.md
        ---
        tools: Bash(ls *)
               ^^^^^^^^^^ warning: `Bash(ls *)` gives
        ---
    """)


def test_a_fragment_that_loses_its_header_draws_no_error():
    check("unquoted-value", """
        === commands/shared/a.md
        ---
        description: >
          Compares
        argument-hint: [a] [b]
                       ^^^^^^^ warning: `[a] [b]` is not valid YAML
        ---
    """)


def test_a_read_only_claim_counts_by_where_it_stands():
    check("read-only-agent-can-write", """
        === agents/a.md
        ---
        description: Reviews
        ^^^^^^^^^^^ info: this agent calls itself read-only
        ---
        You are read-only.
        === agents/b.md
        ---
        tools: Edit
               ^^^^ warning: this agent calls itself read-only
        ---
        You are read-only.
        ## On failure
        === agents/c.md
        ---
        tools: Edit
               ^^^^ info: this agent calls itself read-only
        ---
        ## On failure
        You are read-only.
    """)


def test_an_agent_key_among_the_authors_own_keys_may_be_a_label():
    check("ignored-key", """
        === skills/a/SKILL.md
        ---
        agent: scout
        ^^^^^ info: `agent` counts only
        team: maps
        ---
        === agents/scout.md
        Scout.
        === skills/b/SKILL.md
        ---
        agent: Explore
        ^^^^^ warning: `agent` counts only
        team: maps
        ---
    """)


def test_a_list_after_a_closed_quote_has_lost_its_key():
    check("invalid-frontmatter", """
        === commands/a.md
        ---
        argument-hint: "[path]"
          - Bash
          ^^^^^^ give the list a key of its own
        ---
    """)


def test_an_empty_file_is_a_placeholder():
    for text, severity in (("", "info"), ("Ship it.", "warning")):
        found = diagnose(memory_tree(f"=== skills/a/SKILL.md\n{text}\n"), "missing-description")
        assert [each.severity for each in found] == [severity]


def test_triggers_are_lost_only_where_the_model_may_start_the_skill():
    check("misspelt-key", """
        === skills/a/SKILL.md
        ---
        when-to-use: Before a release
        ^^^^^^^^^^^ info: `when-to-use` is not
        disable-model-invocation: true
        ---
        === skills/b/SKILL.md
        ---
        when-to-use: Before a release
        ^^^^^^^^^^^ warning: `when-to-use` is not
        ---
    """)


def test_a_long_description_counts_by_how_much_is_cut():
    for length, severity in ((1550, "info"), (1600, "warning")):
        check("description-too-long", f"""
            === skills/a/SKILL.md
            ---
            description: {"x" * length}
            ^^^^^^^^^^^ {severity}: `description` has
            ---
        """)
