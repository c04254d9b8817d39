"""Sound plugins that resemble faulty ones, each of a kind that is common in public."""

import pytest

from tests.fixtures import check, diagnose, memory_tree


def hook(event, script):
    body = "\n".join(f"    {line}" for line in script.split("\n"))
    return f"""
    === hooks/hooks.json
    {{"hooks": {{"{event}": [{{"hooks": [{{"type": "command", "command": "bash \\"${{CLAUDE_PLUGIN_ROOT}}/run.sh\\""}}]}}]}}}}
    === run.sh
{body}
    """


QUIET = {
    "a command called by its name key": ("dangling-reference", """
        === commands/tag.md
        ---
        name: tag-release
        ---
        === skills/ship/SKILL.md
        Then run /demo:tag-release.
    """),
    "a column of old names": ("dangling-reference", """
        === skills/ship/SKILL.md
        | Old command | New command |
        |---|---|
        | `/demo:push-out` | `/demo:ship` |
    """),
    "a command that hides a user-only skill": ("user-only-handoff", """
        === skills/ship/SKILL.md
        ---
        description: Ships
        disable-model-invocation: true
        ---
        === commands/ship.md
        === commands/release.md
        Invoke `demo:ship` with the Skill tool.
    """),
    "a link after a fence nested in an example": ("broken-link", """
        === skills/document/SKILL.md
        ```markdown
        # Title
        ```bash
        make
        ```
        See [the tour](pages/tour.md).
        ```
    """),
    "a slip that restates the default": ("misspelt-key", """
        === skills/ship/SKILL.md
        ---
        description: Ships
        user_invocable: true
        ---
    """),
    "the user's copy of a template": ("missing-bundled-file", """
        === skills/gate/templates/verify.py
        === skills/gate/scripts/install.py
        === skills/gate/SKILL.md
        CI runs `scripts/verify.py`.
    """),
    "a sed delimiter inside brackets": ("invalid-pattern", hook("Stop", "sed -n 's|[[:space:]|]go||p'")),
    "a missing tool at the start": ("event-cannot-block", hook(
        "SessionStart", 'command -v jq >/dev/null || { echo "jq is not installed" >&2; exit 2; }'
    )),
    "unreadable input": ("exit-code-does-not-block", hook(
        "PreToolUse", 'line=$(jq -e -r .tool_input.command) || exit 1\n[ "$line" = make ] && touch ran\nexit 0'
    )),
    "a tagged log line": ("unseen-message", hook("PostToolUse", 'echo "[tidy:info] nothing to do" >&2')),
    "a report that another program writes": ("handoff-path-drift", """
        === scripts/scan.sh
        scanner --report-path "$1/findings.json"
        === scripts/merge.sh
        jq . "$1/findings.json"
        === skills/scan/SKILL.md
        Run `bash ${CLAUDE_PLUGIN_ROOT}/scripts/scan.sh .scan`. Write the totals to `.scan/totals.json`.
        Run `bash ${CLAUDE_PLUGIN_ROOT}/scripts/merge.sh .scan`.
    """),
}  # fmt: skip


@pytest.mark.parametrize("kind", QUIET)
def test_draws_no_error_or_warning(kind):
    rule, fixture = QUIET[kind]
    assert [each for each in diagnose(memory_tree(fixture), rule) if each.severity in ("error", "warning")] == []


def test_the_new_name_in_a_table_of_renames_is_checked():
    check("dangling-reference", """
        === skills/ship/SKILL.md
        | Old | New |
        |---|---|
        | `/demo:push-out` | `/demo:send-out` |
                               ^^^^^^^^^^^^^ error
    """)  # fmt: skip
