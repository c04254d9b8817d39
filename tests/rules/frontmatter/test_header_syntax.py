"""Headers that are not YAML, or not where they should be."""

import pytest

from skillwire.syntax.frontmatter import frontmatter
from skillwire.workspace.memory import MemoryTree
from tests.fixtures import check, diagnose

SKILL = "skills/a/SKILL.md"


def test_two_brackets_alone_are_a_warning_with_a_safe_fix():
    (found,) = check("unquoted-value", """
        === skills/a/SKILL.md
        ---
        description: Triages #12
        argument-hint: [path] [--flag]
                       ^^^^^^^^^^^^^^^ warning: `[path] [--flag]` is not valid YAML: Claude Code repairs it, but strict hosts drop the skill
        ---
    """, fixed={SKILL: 'description: "Triages #12"\nargument-hint: "[path] [--flag]"\n'})
    assert found.finding.fixes[0].safety == "safe"


def test_beside_a_block_they_are_an_error_that_points_at_both_lines():
    (found,) = check("unquoted-value", """
        === agents/a.md (crlf)
        ---
        description: >
          Reviews
        argument-hint: [a] [b]
                       ^^^^^^^ error: `[a] [b]` is not valid YAML: Claude Code cannot repair it beside the multi-line value of `description`, so the agent loses its description and every other field
        ---
    """, fixed={"agents/a.md": 'argument-hint: "[a] [b]"\r\n'})
    assert [each.span.start for each in found.finding.related] == [len("---\r\ndescription: ")]


def test_a_lone_placeholder_is_offered_the_fix_and_a_real_list_is_not():
    check("unquoted-value", """
        === commands/a.md
        ---
        argument-hint: [path]
                       ^^^^^^ hint: `[path]` is a YAML list
        ---
        === commands/b.md
        ---
        argument-hint: ["a", "b"]
        allowed-tools: [Read]
        ---
    """, fixed={"commands/a.md": '"[path]"'})


def test_the_open_specification_makes_a_repaired_skill_an_error():
    check("unquoted-value", """
        === skills/a/SKILL.md
        ---
        description: Use when: asked
                     ^^^^^^^^^^^^^^^ error
        ---
    """, targets=("claude-code", "agent-skills"))


def test_examples_at_the_margin_become_one_block_and_other_faults_are_quoted_with_them():
    check("invalid-frontmatter", """
        === .claude/agents/a.md
        ---
        name: a
        description: Reviews code.
        <example>
        ^^^^^^^^^ is not indented, so the agent does not load
        Context: a release
        user: "check"
        </example>
        note: a: b
        ---
    """, fixed={".claude/agents/a.md": 'description: |-\n  Reviews code.\n  <example>\n  Context: a release\n  user: "check"\n  </example>\nnote: "a: b"\n'})


def test_a_header_closed_only_by_a_rule_in_the_body_is_closed_and_not_swallowed():
    check("invalid-frontmatter", """
        === skills/a/SKILL.md
        ---
        description: Ships

        # Ship

        Tag it.
        ^^^^^^^ the header runs on into the body

        ---
    """, fixed={SKILL: "description: Ships\n---\n\n# Ship"})


@pytest.mark.parametrize("rule", ["misplaced-frontmatter", "frontmatter-cut-short", "unclosed-frontmatter"])
def test_rules_and_examples_in_a_body_are_not_headers(rule):
    check(rule, """
        === commands/a.md
        # Make a skill

        Start it so:

        ```markdown
        ---
        description: What it does
        ---
        ```
        === commands/b.md
        ---
        description: Ships
          ---

        Tag it.

        ---
    """)


def test_a_comment_that_looks_meant_is_not_a_cut():
    check("description-cut", """
        === skills/a/SKILL.md
        ---
        description: Ships a release. # keep it short
        when_to_use: On release day # TODO say more
        Author: Someone
        ---
    """)


HEADER = '---\nname: a\ndescription: "Reviews \\"é🙂\\" code"\nargument-hint: [a] [b]\ntools: [Read, "Bash(git *)", LS]\nmeta:\n\t- &x {a: b}\nwhen_to_use: >-\n  text: more\nmodel: sonnet # c\n---\nRead-only.\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_prefix_gives_spans_inside_the_text(newline):
    text = HEADER.replace("\n", newline)
    for end in range(len(text)):
        for typed in (text[:end], text[:end] + newline + "---" + newline):
            tree = MemoryTree()
            tree.write("/demo/.claude-plugin/plugin.json", '{"name": "demo"}')
            tree.write("/demo/agents/a.md", typed)
            found = diagnose(tree)
            assert all(0 <= each.finding.span.start <= each.finding.span.end <= len(typed) for each in found)
            if frontmatter(tree.read("/demo/agents/a.md")).status == "unclosed":
                assert [each.rule for each in found if each.severity == "error"] == ["unclosed-frontmatter"]
