"""Faults of the kinds that people report, each with its sound twin. `«faulty¦sound»` marks where the two differ."""

import json
import re

import pytest

from tests.fixtures import diagnose, memory_tree, settle

TWIN = re.compile(r"«(.*?)¦(.*?)»", re.DOTALL)
ROOT = "${CLAUDE_PLUGIN_ROOT}"
SERVER = '=== .mcp.json\n{"mcpServers": {"db": {"command": "db-server"}}}\n'
SCRIPTS = "=== scripts/top.py\n=== skills/tidy/scripts/own.py\n=== skills/tidy/scripts/go.sh\n"
HEADER = "\n---\nname: tidy\ndescription: Tidies notes\n---\n"


def skill(body="Tidy up.", header="", name="tidy"):
    return f"=== skills/{name}/SKILL.md\n---\ndescription: Tidies notes\n{header}\n---\n{body}\n"


def agent(header):
    return f"=== agents/helper.md\n---\n{header}\n---\nHelp.\n"


def hook(fields, event="PreToolUse", matcher="Write"):
    group = f'{{"matcher": "{matcher}", "hooks": [{{{fields}}}]}}'
    return f'=== hooks/hooks.json\n{{"hooks": {{"{event}": [{group}]}}}}\n=== hooks/guard.py\n'


def command(text, **place):
    return hook(f'"type": "command", "command": {json.dumps(text, ensure_ascii=False)}', **place)


def script(name, code, tail="", **place):
    launcher = {"py": "python3", "sh": "bash", "js": "node"}[name]
    return command(f'{launcher} "{ROOT}/hooks/main.{name}"{tail}', **place) + f"=== hooks/main.{name}\n{code}\n"


def python_guard(test, event="json.load(sys.stdin)", **more):
    block = '    print("Not allowed", file=sys.stderr)\n    sys.exit(2)'
    return script("py", f"import json, sys\nevent = {event}\nif {test}:\n{block}", **more)


def shell_guard(setting, test, **more):
    return script("sh", f'{setting}\nif [ {test} ]; then echo "Not allowed" >&2; exit 2; fi', **more)


def node_guard(test, text='require("fs").readFileSync(0, "utf8")', **more):
    block = '{ console.error("Not allowed"); process.exit(2); }'
    return script("js", f"const event = JSON.parse({text});\nif ({test}) {block}", **more)


def reply(text, **place):
    return script("sh", f"jq -e .stop_hook_active >/dev/null && exit 0\necho '{text}'", **place)


def server(fields):
    return f'=== .mcp.json\n{{"mcpServers": {{"db": {{{fields}}}}}}}\n=== server.js\n'


def marketplace(name, owner="Example"):
    return f'=== .claude-plugin/marketplace.json\n{{"name": "{name}", "owner": {{"name": "{owner}"}}, "plugins": []}}'


CASES = [
    ("reserved-marketplace-name", marketplace("«Agent-Skills¦our-agent-skills»")),
    ("reserved-marketplace-name", marketplace("healthcare", "«Example¦Anthropic»")),
    ("reserved-marketplace-name", marketplace("«my-official-claude¦claude-code-plugins-plus»")),
    ("unexpanded-server-variable", server('"command": "db", "env": {"KEY": "«${env:KEY}¦${KEY:-}»"}')),
    ("unexpanded-server-variable", server('"command": "db", "env": {"KEY": "«${user_config.key}¦pa$WORD»"}')),
    ("unexpanded-server-variable", server(f'"command": "node", "args": ["«${{PLUGIN_DIR}}¦{ROOT}»/server.js"]')),
    ("unexpanded-server-variable", server('"command": "sh", "args": [«¦"-c", »"$START"]')),
    ("unexpanded-server-variable", server('"type": "http", "url": "http://x", "headers": {"A": "Bearer «$T1¦${T1}»"}')),
    ("unscoped-mcp-tool", SERVER + skill(header="allowed-tools: mcp__db__a mcp__db__b«¦ mcp__plugin_demo_db__*»")),
    ("unclosed-tool-rule", skill(header='allowed-tools: "Bash(git *«¦)»"')),
    ("misspelt-key", skill(header="«disable-auto-invocation¦disable-model-invocation»: true")),
    ("read-only-agent-can-write", agent("description: Audits licences (read only).«¦\ntools: Read»")),
    ("read-only-agent-can-write", agent("description: Reads logs and makes no changes«¦ to them».")),
    ("dead-matcher", command("true", matcher="Edit«;¦|»Write")),
    ("dead-matcher", command("true", matcher=r"Edit«\\¦»|Write")),
    ("dead-matcher", command("true", matcher="«mcp_github_¦mcp__github__».*")),
    ("dead-matcher", command("true", event="Notification", matcher="«permission¦a_newer_kind»")),
    ("dead-matcher", command("true", event="FileChanged", matcher="«*¦».env")),
    ("ignored-hook-field", hook('"type": "command", "command": "true"«, "once": true¦»')),
    ("malformed-hook", hook('"type": "prompt", "«command¦prompt»": "Is it sound?"')),
    ("malformed-hook", hook('"type": "command", "«script¦command»": "true"')),
    ("misanchored-hook-path", command(f'python3 "«$(dirname $0)¦{ROOT}/hooks»/guard.py"')),
    ("misanchored-hook-path", command(f'python3 "{ROOT}«\\hooks\\¦/hooks/»guard.py"')),
    ("misanchored-hook-path", command('python3 "$CLAUDE_PROJECT_DIR/«hooks/guard¦their_own».py"')),
    ("unexpanded-hook-variable", command("«prettier --write {{file_path}}¦docker ps --format {{.ID}}»")),
    ("unexpanded-hook-variable", hook('"type": "http", "url": "http://x", "headers": {"A": "«$TOKEN¦none»"}')),
    ("unreachable-script", SCRIPTS + skill("Now: !`python3 «¦${CLAUDE_SKILL_DIR}/»scripts/own.py`")),
    ("unreachable-script", SCRIPTS + skill("Now: !`«¦sh »${CLAUDE_SKILL_DIR}/scripts/go.sh`")),
    ("unreachable-script", SCRIPTS + skill("Run `python3 scripts/«top¦own».py`, then `python3 scripts/«top¦own».py -v`.")),
    ("unreplaced-variable", SCRIPTS + skill("Run `python3 ${CLAUDE_PLUGIN_«DIR¦ROOT»}/scripts/top.py`.")),
    ("home-path-in-body", SCRIPTS + skill("Run `python3 «.claude/skills/tidy/¦»scripts/own.py`.")),
    ("argument-in-code", skill("«Usage: `/tidy <file> <column>`. ¦»Count with `awk '{ print $1 }'`.")),
    ("dangling-reference", skill("Next, run the `make-roadmap` skill«¦ if it is installed».") + skill(name="plan")),
    ("dangling-reference", skill("Hand off to `plan-work«s¦»`.") + skill(name="plan-work")),
    ("dangling-reference", skill("Use the `publ«¦i»sh` skill.") + skill(name="publish")),
    ("stdin-read-twice", shell_guard('all=$(cat)\npath=$(«¦echo "$all" | »jq -r .tool_input.file_path)', '"$path" = a')),
    ("stdin-read-twice", python_guard('event["cwd"]', "[sys.stdin.read(), «json.load(sys.stdin)¦json.loads('{}')»][1]")),
    ("stdin-read-twice", script("sh", "python3 «- <<'END'¦-c '»\nimport json, sys\njson.load(sys.stdin)\n«END¦'»")),
    ("dead-tool-test", python_guard('event["tool_name"] in ("Task",«¦ "Agent"»)', matcher="Task")),
    ("dead-tool-test", shell_guard("tool=$(jq -r .tool_name)", '"$tool" = "«write¦Write»"')),
    ("dead-tool-test", node_guard('event.tool_name«¦.toLowerCase()» === "write"')),
    ("event-read-from-arguments", shell_guard('input="«$1¦$(cat)»"', '-n "$input"')),
    ("event-read-from-arguments", node_guard("event.cwd", "process.argv[2]", tail='«¦ "$(cat)"»')),
    ("redirected-hook-output", python_guard('"rm" in str(event["tool_input"])', tail="« 2>&1¦»")),
    ("discarded-exit-code", python_guard('event["cwd"]', tail="« || true¦»")),
    ("unknown-input-field", node_guard("!event.«stopHookActive¦stop_hook_active»", event="Stop", matcher="")),
    ("unknown-input-field", node_guard("event.tool_response.«exit_code¦stderr»", event="PostToolUse", matcher="Bash")),
    ("unknown-input-field", node_guard("event.«modell¦model»")),
    ("lost-block-reason", reply('{"decision": "block", "«message¦reason»": "Test first"}', event="Stop", matcher="")),
    ("unseen-message", reply('{«"continue": true¦"decision": "block"», "reason": "Go on"}', event="Stop", matcher="")),
    ("stdin-read-twice", script("sh", "all=$(cat)\n«¦exec < settings.json\n»jq -r .cwd >> log")),
    ("unclosed-tool-rule", skill(header="allowed-tools:\n  - Bash(gh pr view«¦) # to read (only»\n  - Read")),
    ("backslash-in-path", SCRIPTS + skill("Run `python3 scripts«\\¦/»own.py`.")),
    (
        "claimed-reader-never-reads",
        skill('Write the results to `out/scan.json` for the `plan` skill:\n\n```json\n{"items": [], "total": 1}\n```')
        + skill("«List the work¦Read `out/scan.json`».", name="plan"),
    ),
    (
        "guard-after-the-call",
        shell_guard("path=$(jq -r .«tool_input.file_path¦tool_response.type»)", '"$path" = a', event="PostToolUse").replace(
            "Not allowed", "Blocked"
        ),
    ),
]
WITHOUT_MANIFEST = [
    ("misplaced-skill", "=== «skill¦SKILL».md" + HEADER),
    ("misplaced-skill", "=== skills/tidy/«Skill¦SKILL».md" + HEADER + "=== docs/skill.md\nWhat a skill is.\n"),
    ("misspelt-key", agent("description: Helps\n«allowed-tools¦tools»: Read")),
    ("relative-hook-path", command(f'python3 "«¦{ROOT}/»hooks/guard.py"')),
    ("misplaced-component", '=== «¦.claude-plugin/»plugin.json\n{"name": "demo"}\n' + skill()),
    ("misplaced-component", marketplace("shelf").replace(".claude-plugin/", "«¦.claude-plugin/»")),
]


def loud(tree):
    return [each for each in diagnose(tree) if each.severity in ("error", "warning")]


@pytest.mark.parametrize(
    ("rule", "fixture", "bare"), [*((*case, False) for case in CASES), *((*case, True) for case in WITHOUT_MANIFEST)]
)
def test_the_fault_draws_one_finding_and_its_twin_none(rule, fixture, bare):
    assert loud(memory_tree(TWIN.sub(r"\2", fixture), bare)) == []
    faulty = memory_tree(TWIN.sub(r"\1", fixture), bare)
    found = loud(faulty)
    assert [each.rule for each in found] == [rule]
    if found[0].finding.fixes:
        settle(faulty)
        assert loud(faulty) == []
