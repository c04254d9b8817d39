"""Keys, values and tools."""

from tests.fixtures import check


def test_slips_are_renamed_and_keys_of_ones_own_are_left():
    check("misspelt-key", """
        === skills/a/SKILL.md
        ---
        descripton: Ships
        ^^^^^^^^^^ warning: `descripton` is not a key of a skill and is ignored
        mode: agent
        tools: [cursor, codex]
        agents: [a, b]
        tags: [x]
        disallowedTools: Write
        ---
    """, fixed={"skills/a/SKILL.md": "description: Ships"})


def test_keys_without_effect():
    check("ignored-key", """
        === agents/a.md
        ---
        description: Reviews
        permissionMode: default
        context: fork
        ^^^^^^^ info: `context` is a key of skills
        hooks: {Stop: [{hooks: [{type: command, command: "true"}]}]}
        ^^^^^ error: a plugin ignores an agent's `hooks`
        ---
        === skills/b/SKILL.md
        ---
        description: Explores
        agent: Explore
        ^^^^^ counts only with `context: fork`
        color: red
        ---
    """, fixed={"skills/b/SKILL.md": "context: fork\n---"})


def test_values():
    check("invalid-field-value", """
        === skills/a/SKILL.md
        ---
        context: Fork
                 ^^^^ write `fork`
        effort: extreme
                ^^^^^^^ write one of `low`
        user-invocable: "No"
        ---
        === agents/b.md
        ---
        maxTurns: many
                  ^^^^ a whole number
        effort: High
        tools: {read: true}
               ^^^^^^^^^^^^ the agent gets no tools
        ---
    """, fixed={"skills/a/SKILL.md": "context: fork"})


def test_models():
    check("unknown-model", """
        === agents/a.md
        ---
        model: sonnet-4.5
               ^^^^^^^^^^ write `sonnet`
        ---
        === agents/b.md
        ---
        model: us.anthropic.claude-opus-4-1-20250805-v1:0
        ---
        === agents/c.md
        ---
        model: Opus[1m]
        ---
        === agents/d.md
        ---
        model: claude-3-5-haiku-latest
        ---
    """)


def test_retired_tools_are_removed_or_replaced():
    check("unknown-tool", """
        === agents/a.md
        ---
        tools: LS, Glob, MultiEdit, Bash(git add *), TodoWrite
               ^^ remove it
                         ^^^^^^^^^ write `Edit`
        ---
        === agents/b.md
        ---
        tools:
          - Read
          - "NotebookRead"
             ^^^^^^^^^^^^ remove it
        ---
    """, fixed={"agents/a.md": "tools: Glob, Edit, Bash", "agents/b.md": "  - Read\n---"})


def test_a_skill_may_allow_a_tool_and_deny_part_of_it():
    check("tool-allowed-and-denied", """
        === skills/a/SKILL.md
        ---
        allowed-tools: Bash Write
                            ^^^^^ the denial wins
        disallowed-tools: Bash(rm *), Write
        ---
    """)


def test_read_only_agents():
    check("read-only-agent-can-write", """
        === agents/a.md
        ---
        tools: Read, Write, Edit
                     ^^^^^ warning: this agent calls itself read-only, but holds `Edit, Write`
        ---
        You are a read-only reviewer.
        === agents/b.md
        ---
        description: Read-only auditor
        tools: Read, Bash
                     ^^^^ info
        ---
        === agents/c.md
        ---
        description: Read-only auditor whose key is the one fault
        allowed-tools: Read
        ---
    """, fixed={"agents/a.md": "tools: Read\n"})


def test_notes_beside_agents_load_only_in_a_plugin():
    check("missing-description", """
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === agents/README.md
        # Agents
        ^^^^^^^^ becomes an agent with every tool
        === .claude/agents/README.md
        # Agents
    """)


def test_specification_limits():
    check("nonstandard-skill-field", f"""
        === skills/a/SKILL.md
        ---
        name: a
        description: {"x" * 1025}
        ^^^^^^^^^^^ 1,025 characters
        model: haiku
        ^^^^^ not a field of the Agent Skills specification
        metadata:
          version: 1.0
          ^^^^^^^ warning
        ---
    """, fixed={"skills/a/SKILL.md": 'version: "1.0"'})
    check("nonstandard-skill-name", """
        === skills/a/SKILL.md
        ---
        name: b
              ^ differs from its folder's name
        ---
        === skills/a--b/SKILL.md
        ---
        name: a--b
              ^^^^ twice in a row
        ---
    """)
