"""Faults in headers, manifests and layout: an error needs a certain loss, and the advice must fit the case."""

import json

import pytest

from tests.fixtures import diagnose, memory_tree, settle

HEADER = "\n---\nname: ship\ndescription: Ships\n---\n"
SKILL = f"=== skills/ship/SKILL.md{HEADER}"
LOOSE = f"=== skills/ship.md{HEADER}"
NAMELESS = "=== .claude/agents/judge.md\n---\ndescription: Judges\n---\n"
PROGRAM = "=== run.js\n=== lib/parts.js\n"
HOOKS = '=== hooks/hooks.json\n{"hooks": {}}\n'


def manifest(**fields):
    return f"=== .claude-plugin/plugin.json\n{json.dumps({'name': 'demo', **fields})}\n"


def agent(header):
    return f"{manifest()}=== agents/judge.md\n---\ndescription: Judges\n{header}\n---\nJudge.\n"


def command(header):
    return f"{manifest()}=== commands/ship.md\n---\n{header}\n---\nShip.\n"


def servers(table):
    return f"{manifest()}=== .mcp.json\n{json.dumps({'mcpServers': table})}\n"


def source(value):
    shop = {"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": value}]}
    return f"=== .claude-plugin/marketplace.json\n{json.dumps(shop)}\n"


CASES = {
    "misspelt-key": [
        (agent("allowed-tools: Read"), "error", "write `tools`"),
        (agent("allowed-tools: read, bash"), "error", "with Claude Code's names"),
        (agent("allowed-tools: [open_file, run_shell]"), "warning", "with Claude Code's names"),
        (agent("allowed-tools: []"), "warning", "write `tools`"),
        (agent("allowed-tools:"), "info", ""),
        (agent("allowed-tools: inherit"), "info", ""),
        (agent("disallowed-tools: Write"), "error", "write `disallowedTools`"),
        (agent("disallowed-tools: Bash(rm *)"), "error", "denies the whole tool"),
        (agent("disallowed-tools: []"), "info", ""),
        (agent("disallowed-tools: AskUserQuestion, MultiEdit"), "info", ""),
    ],
    "duplicate-key": [
        (agent("tools: Read, Grep\ntools: Read"), "error", "is lost"),
        (agent("tools: Read\ntools: [Grep, Read]"), "info", "strict YAML"),
        (agent("description: Judges plans"), "info", "strict YAML"),
        (agent("model: opus\nmodel: sonnet"), "warning", "is lost"),
        (command("argument-hint: old\nargument-hint: new"), "info", "is lost"),
    ],
    "frontmatter-cut-short": [
        (agent("# --- rest ---\nmodel: opus"), "error", "`model` is lost"),
        (agent("# --- rest ---\ncolor: red\nversion: 1"), "warning", "are lost"),
    ],
    "invalid-frontmatter": [
        (command('description: Ships\nargument-hint: "a" "b"'), "error", "vanishes"),
        (command('argument-hint: "a" "b"'), "warning", "every field is lost;"),
        (command('description: "Ships",'), "error", "remove the comma"),
        (agent('tools: "Read", "Grep"'), "error", "put the list in"),
        (agent("tools: - Read"), "error", "on a line of its own"),
        (agent("// the cheap one\nmodel: haiku"), "error", "a comment starts with `#`"),
        (agent("and more\nmodel: haiku"), "error", "indented block"),
        (agent("<<<<<<< HEAD\nmodel: opus\n=======\nmodel: haiku\n>>>>>>> next"), "error", "merge conflict"),
    ],
    "unknown-tool": [
        (agent("tools: none"), "error", "write `tools: []`"),
        (agent("tools: db_open, db_close"), "error", "`mcp__server__tool`"),
        (agent("tools: grep"), "error", "refuses to launch"),
        (agent("tools: grep\nmemory: project"), "warning", "does not get it"),
    ],
    "ignored-key": [(agent("hooks:\n  Stop:\n    - hooks: []"), "warning", "")],
    "invalid-agent-name": [
        (NAMELESS, "error", ""),
        (manifest(agents=["./.claude/agents/judge.md"]) + NAMELESS, "info", ""),
    ],
    "invalid-component-path": [
        (manifest(skills="./../skills") + SKILL, "warning", "write `./skills`"),
        (manifest(skills="./../shared") + SKILL, "error", "move it into the plugin"),
        (manifest(skills="./.claude/skills") + SKILL, "warning", "loads without it"),
        (manifest(skills="./.claude/skills"), "error", "does not exist"),
        (manifest(outputStyles="./output-styles/"), "warning", "does not exist"),
        (manifest(hooks=["stop"]), "error", "leads to no `.json` file"),
        (manifest(hooks=""), "error", "is empty"),
        (manifest(hooks="./hooks/") + HOOKS, "error", "`hooks/hooks.json` loads without it"),
        (manifest(agents="./agents/") + "=== agents/.gitkeep\n", "error", "leads to no `.md` file"),
        (manifest(commands=["./commands/go"]) + "=== commands/go.md\nGo.\n", "error", "write `./commands/go.md`"),
    ],
    "invalid-manifest-field": [
        (manifest(agents=3), "error", "write a string or a list"),
        (manifest(commands=[{"name": "ship"}]), "error", "a path that starts with `./`"),
        (manifest(dependencies={"node": ">=18"}), "error", "the plugins that it needs, or remove it"),
    ],
    "invalid-plugin-source": [
        (source({"type": "git", "url": "https://example.com/kit.git"}), "error", '"source": "url"'),
        (source({"source": "git", "repo": "team/kit"}), "error", "write `github`"),
        (source({"type": "local", "path": "./kit"}), "error", "as a string"),
        (source("https://example.com/team/shop/tree/main/kit"), "error", "`git-subdir`"),
    ],
    "invalid-server": [
        (servers({"parts": "npx parts"}), "error", "write an object"),
        (servers({"description": "Ours", "_spare": {"parts": {"command": "parts"}}}), None, ""),
        (servers({"parts": {}}), "info", ""),
        (servers([]), "info", ""),
        (servers({"ours": {"parts": {"command": "parts"}}}), "error", "remove this wrapper"),
        (servers({"parts": {"transport": {"type": "stdio", "command": "parts"}}}), "error", "move its fields up"),
        (servers({"parts": {"serverUrl": "https://example.com", "auth": {"type": "oauth"}}}), "error", "write `url`"),
        (servers({"parts": {"type": "http", "command": "parts"}}), "error", "write `stdio`"),
        (servers({"parts": {"type": "stdio", "url": "https://example.com"}}), "error", "write `http`"),
        (servers({"parts": {"command": ["npx", "parts"]}}), "error", "split `command`"),
        (manifest(mcpServers={"description": "Ours"}), "error", "the whole plugin"),
    ],
    "broken-server-path": [
        (servers({"parts": {"command": "node", "args": ["lib/parts.js"]}}) + PROGRAM, "error", "the server fails"),
        (
            servers({"parts": {"command": "${CLAUDE_PLUGIN_ROOT}/node_modules/.bin/tsx", "args": ["lib/parts.js"]}})
            + PROGRAM,
            "error",
            "",
        ),
        (
            servers({"parts": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/run.js", "lib/parts.js"]}}) + PROGRAM,
            "info",
            "unless",
        ),
        (
            servers({"parts": {"command": "bash", "args": ["-euc", "node $CLAUDE_PLUGIN_ROOT/run.js"]}}) + PROGRAM,
            None,
            "",
        ),
        (
            servers({"parts": {"command": "node", "args": ["$CLAUDE_PLUGIN_ROOT/run.js"]}}) + PROGRAM,
            "error",
            "as typed",
        ),
        (servers({"parts": {"command": "parts", "env": {"BASE": "$CLAUDE_PLUGIN_ROOT"}}}), "warning", "as typed"),
    ],
    "misplaced-skill": [
        (f"{manifest()}{SKILL}=== skills/SKILL.md\n# Index\n", "error", "those beside it"),
        (f"{manifest(skills=['./skills/ship'])}{SKILL}=== skills/SKILL.md\n# Index\n", None, ""),
        (f"=== .claude/skills/SKILL.md{HEADER}", "error", "never loads"),
        (f"=== .claude/skills/SKILL.md\n# Index\n=== .claude/skills/ship/SKILL.md{HEADER}", "info", ""),
        (f'{manifest()}{LOOSE}=== hooks/load.sh\ncat "$ROOT"/skills/*.md\n', "warning", ""),
        (f"{manifest()}{LOOSE}=== scripts/lint.sh\nwc skills/*.md\n", "error", ""),
        (f"{manifest()}=== skills/template.md{HEADER}", "info", ""),
    ],
}


@pytest.mark.parametrize(
    ("rule", "files", "severity", "words"), [(rule, *case) for rule in CASES for case in CASES[rule]]
)
def test_the_severity_and_the_advice_fit_the_case(rule, files, severity, words):
    tree = memory_tree(files)
    found = diagnose(tree, rule)
    assert [each.severity for each in found] == ([severity] if severity else [])
    assert all(words in each.finding.message for each in found)
    settle(tree, rule)
