"""Headers that are not YAML, or not where they should be.

Rules: frontmatter-cut-short, invalid-frontmatter, misplaced-frontmatter, unclosed-frontmatter, unquoted-value.
"""

import pytest

from skillwire.syntax.frontmatter import frontmatter
from skillwire.workspace.memory import MemoryTree
from tests.assertions import assert_error_then_warning, assert_loud_only_where_lost, assert_outcome, assert_twins
from tests.builders import SHIP, all_faults, markdown, one_finding, plugin_agent, plugin_command
from tests.fixtures import ROOT, check, diagnose, memory_tree, settle

SKILL_PATH = "skills/a/SKILL.md"
FULL_HEADER = '---\nname: a\ndescription: "Reviews \\"é🙂\\" code"\nargument-hint: [a] [b]\ntools: [Read, "Bash(git *)", LS]\nmeta:\n\t- &x {a: b}\nwhen_to_use: >-\n  text: more\nmodel: sonnet # c\n---\nRead-only.\n'


def test_two_brackets_alone_are_a_warning_with_a_safe_fix():
    (found,) = check("unquoted-value", """
        === skills/a/SKILL.md
        ---
        description: Triages #12
        argument-hint: [path] [--flag]
                       ^^^^^^^^^^^^^^^ warning: `[path] [--flag]` is not valid YAML: Claude Code repairs it, but strict hosts drop the skill
        ---
    """, fixed={SKILL_PATH: 'description: "Triages #12"\nargument-hint: "[path] [--flag]"\n'})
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
    """, fixed={SKILL_PATH: "description: Ships\n---\n\n# Ship"})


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


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_prefix_gives_spans_inside_the_text(newline):
    text = FULL_HEADER.replace("\n", newline)
    for end in range(len(text)):
        for typed in (text[:end], text[:end] + newline + "---" + newline):
            tree = MemoryTree()
            tree.write("/demo/.claude-plugin/plugin.json", '{"name": "demo"}')
            tree.write("/demo/agents/a.md", typed)
            found = diagnose(tree)
            assert all(0 <= each.finding.span.start <= each.finding.span.end <= len(typed) for each in found)
            if frontmatter(tree.read("/demo/agents/a.md")).status == "unclosed":
                assert [each.rule for each in found if each.severity == "error"] == ["unclosed-frontmatter"]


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


def test_a_list_after_a_closed_quote_has_lost_its_key():
    check("invalid-frontmatter", """
        === commands/a.md
        ---
        argument-hint: "[path]"
          - Bash
          ^^^^^^ give the list a key of its own
        ---
    """)


def test_a_stray_character_before_the_dashes_misplaces_the_header():
    (found,) = check("misplaced-frontmatter", """
        === skills/a/SKILL.md
        x---
        ^^^^ error: the first line is not exactly `---`
        description: Ships
        ---
    """)
    assert found.finding.fixes[0].safety == "unsafe"


def test_a_comment_that_opens_with_three_dashes_is_no_header():
    check("misplaced-frontmatter", """
        === skills/a/SKILL.md
        <!---
        description: Ships
        ---
        -->
    """)


@pytest.mark.parametrize(("key", "loss"), [("tools: Read", "gets every tool"), ("model: haiku", "every other field")])
def test_a_lost_header_widens_the_tools_only_if_it_limited_them(key, loss):
    check("misplaced-frontmatter", f"""
        === agents/a.md
        ----
        ^^^^ error: the first line is not exactly `---`, so the agent loses its description and {loss}
        description: Reviews
        {key}
        ---
    """)


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("frontmatter-cut-short", markdown("agents/a.md", "description: Helps --- a lot«\ntools: Read¦»")),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert_error_then_warning(rule, fixture)


# The files, the severity if there is a finding, and words of its message.
OUTCOMES = {
    "frontmatter-cut-short": [
        (plugin_agent("# --- rest ---\nmodel: opus"), "error", "`model` is lost"),
        (plugin_agent("# --- rest ---\ncolor: red\nversion: 1"), "warning", "are lost"),
    ],
    "invalid-frontmatter": [
        (plugin_command('description: Ships\nargument-hint: "a" "b"'), "error", "vanishes"),
        (plugin_command('argument-hint: "a" "b"'), "warning", "every field is lost;"),
        (plugin_command('description: "Ships",'), "error", "remove the comma"),
        (plugin_agent('tools: "Read", "Grep"'), "error", "put the list in"),
        (plugin_agent("tools: - Read"), "error", "on a line of its own"),
        (plugin_agent("// the cheap one\nmodel: haiku"), "error", "a comment starts with `#`"),
        (plugin_agent("and more\nmodel: haiku"), "error", "indented block"),
        (plugin_agent("<<<<<<< HEAD\nmodel: opus\n=======\nmodel: haiku\n>>>>>>> next"), "error", "merge conflict"),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in OUTCOMES for case in OUTCOMES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    assert_outcome(rule, files, severity, words)


# `«lost¦harmless»` marks what decides whether anything is lost.
LOSSES = {
    "invalid-frontmatter": [
        markdown("agents/«¦shared/»helper.md", 'description: "a" b'),
        "=== commands/ship.md\n---\n«description: 'a' b¦Tag the commit.»\n---\n",
    ],
    "misplaced-frontmatter": ["=== commands/new.md\n# New«¦\nStart from this:»\n---\ndescription: Text\n---\n"],
}


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in LOSSES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert_loud_only_where_lost(rule, fixture)


def test_a_tab_in_a_block_is_named_as_the_cause():
    fixture = markdown("skills/ship/SKILL.md", "description: >\n\tShips\n  a release")
    assert_outcome("invalid-frontmatter", fixture, "error", "indented with a tab")


def test_a_block_whose_lines_are_indented_unevenly():
    files = markdown("skills/ship/SKILL.md", "description: >-\n    Ships a release\n  when asked")
    assert_outcome("invalid-frontmatter", files, "error", "indented less than the block's first")


def test_a_list_item_may_begin_with_a_colon():
    assert_loud_only_where_lost("unquoted-value", plugin_command("description: Ships\nports: [web, :8080]« [more]¦»"))


def test_an_indented_value_that_is_no_block_is_told_to_become_one():
    files = markdown("skills/ship/SKILL.md", "description:\n  Ships a release.\n  Keywords: ship, tag")
    assert_outcome("invalid-frontmatter", files, "error", "write `description: >-`")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_header_that_is_indented_as_a_whole(newline):
    tree = memory_tree("=== agents/judge.md\n")
    tree.write(f"{ROOT}/agents/judge.md", " ---\n name: judge\n description: Use when: judging\n ---\n\n Judge.\n".replace("\n", newline))
    assert [each.rule for each in all_faults(tree)] == ["misplaced-frontmatter"]
    settle(tree, "misplaced-frontmatter")
    assert tree.read(f"{ROOT}/agents/judge.md").text.splitlines() == ["---", "name: judge", "description: Use when: judging", "---", "", " Judge."]


def test_a_key_set_in_below_a_block_goes_to_the_margin():
    assert_twins("invalid-frontmatter", SHIP + "---\ndescription: |\n  Ships\n« ¦»allowed-tools: Read\n---\n")
    tree = memory_tree(SHIP + "---\ndescription: |\n  Ships\n allowed-tools: Read\n---\n")
    assert diagnose(tree, "invalid-frontmatter")[0].finding.message.endswith("start `allowed-tools` at the margin")


@pytest.mark.parametrize("lines", ["description: what to ship", "choice of\n  model: any"])
def test_prose_that_looks_like_a_key_of_the_header_stays_in_its_block(lines):
    tree = memory_tree(SHIP + f"---\ndescription: |\n    Ships. Give it a\n  {lines}\n---\n")
    assert diagnose(tree, "invalid-frontmatter")[0].finding.message.endswith("indent them alike")


def test_several_keys_set_in_below_a_block_all_go_to_the_margin():
    tree = memory_tree(SHIP + "---\ndescription: >\n    Ships\n  allowed-tools: Read\n  model: haiku\n---\n")
    settle(tree, "invalid-frontmatter")
    assert "\nallowed-tools: Read\nmodel: haiku\n" in tree.read(f"{ROOT}/skills/ship/SKILL.md").text


@pytest.mark.parametrize(("path", "severity"), [("commands/go.md", "warning"), ("skills/go/SKILL.md", "error"), ("commands/README.md", "info")])
def test_text_between_two_rules_at_the_top_is_lost(path, severity):
    assert_outcome("invalid-frontmatter", f"=== {path}\n---\n\n## Mode\n\nCheck the tide first.\n\n---\n\nShip.\n", severity, "never reads the text")


def test_a_heading_right_below_the_last_field_shows_a_header_that_is_not_closed():
    tree = memory_tree(f"{SHIP}---\ndescription: Ships\n## Steps\n\nCheck the tide first.\n\n---\n\nShip.\n")
    (found,) = diagnose(tree, "invalid-frontmatter")
    assert "runs on into the body" in found.finding.message
    settle(tree, "invalid-frontmatter")
    assert tree.read(f"{ROOT}/skills/ship/SKILL.md").text.startswith("---\ndescription: Ships\n---\n## Steps\n")


def test_the_header_is_not_closed_above_a_limit():
    tree = memory_tree("=== agents/judge.md\n---\ndescription: Judges\n## Example\n\nCheck the tide first.\n\ntools: Read\n---\n")
    settle(tree, "invalid-frontmatter")
    assert frontmatter(tree.read(f"{ROOT}/agents/judge.md")).fields.text("tools") == "Read"


def test_a_comment_above_a_key_is_no_heading():
    assert_outcome("invalid-frontmatter", '=== commands/go.md\n---\n# About\ntitle: "Go "now""\n---\n', "info", "closes early")


@pytest.mark.parametrize(("line", "advice"), [("tools: Read", "move it below the header"), ("name: the port", "close the header")])
def test_only_a_key_that_is_new_keeps_the_header_open(line, advice):
    (found,) = diagnose(memory_tree(f"=== agents/judge.md\n---\nname: judge\ndescription: Judges\n\n## Steps\n\nCheck the tide.\n{line}\n---\n"), "invalid-frontmatter")
    assert (found.finding.message.endswith(advice), bool(found.finding.fixes)) == (True, line.startswith("name"))


def test_an_agent_that_opens_with_a_rule_is_told_to_name_itself():
    assert_outcome("invalid-frontmatter", "=== .claude/agents/judge.md\n---\n# Judge\nNote: be fair.\nCheck the tide.\n---\n", "error", "does not load; put a `name`")


def test_dashes_in_a_name_become_one_hyphen():
    fixture = markdown("skills/ship/SKILL.md", "name: ship---fast\ndescription: Ships")
    finding = one_finding(fixture, "frontmatter-cut-short").finding
    assert finding.message.endswith("write `-`")
    assert [edit.text for edit in finding.fixes[0].changes] == ["-"]
