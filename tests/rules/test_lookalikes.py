"""Sound plugins that resemble faulty ones, each of a kind that is common in public."""

import pytest

from tests.fixtures import check, diagnose, memory_tree, settle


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
        "SessionStart", 'if [ ! -f tool.sh ]; then echo "Missing tool.sh" >&2; exit 2; fi'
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
    "a particle after a name": ("dangling-reference", """
        === skills/ship-it/SKILL.md
        === skills/plan/SKILL.md
        다음에 /ship-it을 실행하세요.
    """),
    "translations of a skill": ("misplaced-skill", """
        === skills/ship/SKILL.md
        === skills/i18n/ship-de/SKILL.md
    """),
    "fences nested in a bare one": ("unclosed-fence", """
        === skills/ship/SKILL.md
        ```
        Report
        ```sql
        select 1
        ```
        ```
        Send it.
    """),
    "the clone of a marketplace": ("home-path-in-body", """
        === scripts/tally.py
        === skills/count/SKILL.md
        Run `python3 ~/.claude/plugins/marketplaces/tools/demo/scripts/tally.py`.
    """),
    "a reader in a program that no body names": ("claimed-reader-never-reads", """
        === src/load.ts
        export const stations = () => readJson(join(root, "stations.json"));
        === skills/survey/SKILL.md
        Write `.tides/stations.json`, which is consumed by `plan`.
        === skills/plan/SKILL.md
        Run `tides plan`.
    """),
    "a hook that goes to the background": ("text-around-json", hook(
        "SessionStart", """echo '{"async": true}'\nmake\necho '{"systemMessage": "Built"}'"""
    )),
    "a numbered stand-in, and a file to remove": ("missing-bundled-file", """
        === skills/run/references/intro.md
        === skills/run/SKILL.md
        Read `references/part-N.md`, then run `rm -f ${CLAUDE_PLUGIN_ROOT}/marker.txt`.
    """),
    "a script of the marketplace's repository": ("missing-bundled-file", """
        === .claude-plugin/marketplace.json
        {"name": "tools", "owner": {"name": "Tools"}, "plugins": [{"name": "demo", "source": "./demo"}]}
        === scripts/port.sh
        === demo/skills/run/scripts/run.sh
        === demo/skills/run/SKILL.md
        Other hosts get this skill through `scripts/port.sh`.
    """),
    "a read-only agent that keeps only NotebookEdit": ("read-only-agent-can-write", """
        === agents/scout.md
        ---
        description: Looks around
        disallowedTools: Edit, Write
        ---
        You are read-only.
    """),
    "denying a tool of another version": ("unknown-tool", """
        === agents/scout.md
        ---
        description: Looks around
        disallowedTools: Edit, FleetLaunch
        ---
    """),
    "the notes of a skill that is listed as a command": ("unclosed-fence", """
        === commands/ship/SKILL.md
        === commands/ship/references/notes.md
        ```bash
        make
    """),
    "a file in the folder of another plugin": ("unconsumed-sidecar", """
        === core/.claude-plugin/plugin.json
        {"name": "core"}
        === extra/.claude-plugin/plugin.json
        {"name": "extra"}
        === extra/skills/finish/SKILL.md
        === extra/skills/start/SKILL.md
        Write `.core/resume.json` for the next step, then run `finish`.
    """),
    "an adjective before the word agent": ("dangling-reference", """
        === agents/demo-host.md
        === agents/demo-guest.md
        I brief each demo-enabled agent:
    """),
    "a subcommand with the name of a user-only skill": ("user-only-handoff", """
        === skills/fast/SKILL.md
        ---
        description: Hurries
        disable-model-invocation: true
        ---
        === skills/tips/SKILL.md
        Use `fast` for small changes.
    """),
    "a manifest inside the hooks folder": ("misplaced-hooks-file", """
        === hooks/.claude-plugin/plugin.json
        {"name": "demo"}
        === hooks/hooks.json
        {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/run.sh"}]}]}}
    """),
    "a launcher that passes on a block": ("lost-block-reason", """
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "node ${CLAUDE_PLUGIN_ROOT}/run.js"}]}]}}
        === run.js
        const result = require("child_process").spawnSync("checker", [], {stdio: "inherit"});
        process.exit(result.status === 2 ? 2 : 0);
    """),
    "names that are known to be absent": ("dangling-reference", """
        === skills/ship/SKILL.md
        Use `demo:fast-ship` if available.

        Run /demo:roll-back (future skill) to undo it.
    """),
    "notes among a project's agents": ("missing-description", """
        === .claude/agents/README.md
        ---
        updated: today
        ---
    """),
    "files that the user supplies or might write": ("missing-bundled-file", """
        === skills/mail/references/intro.md
        === skills/mail/SKILL.md
        The login is in `references/credentials.json`.

        A `references/tables.md` would be helpful.
    """),
    "documents beside the listed agents": ("unlisted-component", """
        === .claude-plugin/plugin.json
        {"name": "demo", "agents": ["./agents/guide.md"]}
        === agents/guide.md
        === agents/pages/billing.md
        # Billing
    """),
    "a sample of output": ("missing-bundled-file", """
        === skills/lint/references/intro.md
        === skills/lint/SKILL.md
        ```
        [OK] references/steps.md loaded
        ```
    """),
    "a project's skill about a plugin's files": ("missing-bundled-file", """
        === .claude/skills/upkeep/references/intro.md
        === .claude/skills/upkeep/SKILL.md
        To change the atlas skill, read `references/maps.md`.
        === atlas/.claude-plugin/plugin.json
        {"name": "atlas"}
        === atlas/skills/atlas/SKILL.md
        === atlas/skills/atlas/references/maps.md
    """),
    "a link in words to be written": ("broken-link", """
        === skills/guide/SKILL.md
        End each page with "See the [index](../../INDEX.md) for more".
    """),
    "a file of a sibling that is named without its prefix": ("missing-bundled-file", """
        === skills/kit-colour-rules/references/tokens.md
        === skills/kit-build/references/intro.md
        === skills/kit-build/SKILL.md
        Read `references/tokens.md` of colour-rules.
    """),
    "settings that declare no server": ("misplaced-component", """
        === .claude/settings.json
        {"mcpServers": "inherit"}
    """),
    "a link in a template element": ("broken-link", """
        === skills/report/SKILL.md
        <summary_template>

        See [the causes](causes.md).

        </summary_template>
    """),
    "an order in words for the user": ("user-only-handoff", """
        === skills/check-text/SKILL.md
        ---
        description: Checks
        disable-model-invocation: true
        ---
        === skills/mend/SKILL.md
        Otherwise stop with "Nothing found. Invoke the check-text skill first."
    """),
    "the tools of another host": ("unknown-tool", """
        === .claude/settings.json
        {}
        === .codex/skills/team/SKILL.md
        ---
        description: Leads
        allowed-tools: send_message
        ---
    """),
    "notes in a subfolder of a project's agents": ("missing-description", """
        === .claude/agents/notes/tester.md
        # What the tester must know
    """),
    "a manifest that the marketplace beside it does not install": ("misplaced-component", """
        === .claude-plugin/marketplace.json
        {"name": "tools", "owner": {"name": "Tools"}, "plugins": [{"name": "demo", "source": "./built"}]}
        === .claude-plugin/plugin.json
        {"name": "demo"}
        === .claude/commands/build.md
        === built/commands/ship.md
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
                               ^^^^^^^^^^^^^ info
    """)  # fmt: skip


def test_an_expression_with_or_is_one_finding():
    check("dead-matcher", """
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}], "matcher":
        "tool == Edit || tool == Write"}]}}
         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ runs every time
    """)  # fmt: skip


def test_a_field_is_renamed_in_its_test_and_in_its_read():
    tree = memory_tree("""
        === hooks/hooks.json
        {"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "node ${CLAUDE_PLUGIN_ROOT}/run.js"}]}]}}
        === run.js
        const event = JSON.parse(require("fs").readFileSync(0, "utf8"));
        if (event.tool_output && event.tool_output.failed) process.exit(2);
    """)
    settle(tree, "unknown-input-field")
    assert "event.tool_response && event.tool_response.failed" in tree.read("/demo/run.js").text


def test_a_script_for_every_event_draws_notes():
    group = '[{"hooks": [{"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/run.sh"}]}]'
    events = ", ".join(f'"{each}": {group}' for each in ("Stop", "SubagentStop", "PostToolUse", "Setup", "SessionEnd"))
    tree = memory_tree(f"""
        === hooks/hooks.json
        {{"hooks": {{{events}}}}}
        === run.sh
        echo '{{"decision": "block", "reason": "Not yet"}}'
    """)
    assert {each.severity for each in diagnose(tree, "output-for-another-event")} == {"info"}


def test_a_dot_in_the_name_of_a_servers_tool():
    check("dead-matcher", r"""
        === hooks/hooks.json
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}], "matcher":
        "mcp__db__rows\\.get"}]}}
         ^^^^^^^^^^^^^^^^^^^ write `mcp__db__rows_get`
    """)  # fmt: skip
