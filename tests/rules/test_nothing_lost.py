"""Pairs of plugins with one fault: it is loud where something is lost, and at most a note where nothing is."""

import re

import pytest

from tests.fixtures import diagnose, memory_tree

PAIR = re.compile(r"«(.*?)¦(.*?)»", re.DOTALL)
MANIFEST = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'


def file(path, header="description: Ships", body="Tag the commit."):
    return f"=== {path}\n---\n{header}\n---\n{body}\n"


def skill(header="", body="Tag the commit."):
    return file("skills/ship/SKILL.md", f"description: Ships\n{header}", body)


def agent(header, body="Help."):
    return file("agents/helper.md", f"description: Helps\n{header}", body)


def shelf(entry):
    return f'=== .claude-plugin/marketplace.json\n{{"name": "shelf", "owner": {{"name": "E"}}, "plugins": [{entry}]}}\n'


def manifest(fields):
    return f'=== .claude-plugin/plugin.json\n{{"name": "demo", {fields}}}\n'


def server(fields):
    return f'=== .mcp.json\n{{"mcpServers": {{"db": {{{fields}}}}}}}\n'


def evals(case, name="ship"):
    return skill() + f'=== skills/ship/evals/evals.json\n{{"skill_name": "{name}", "evals": [{case}]}}\n'


CASES = {
    "duplicate-component-name": [
        skill() + file("commands/ship.md", body="«Call the ship skill.¦Tag the commit.»"),
        skill() + file("commands/ship.md", body="Follow «the ship skill¦${CLAUDE_PLUGIN_ROOT}/skills/ship/SKILL.md»."),
        skill() + file("commands/ship.md", "disable-model-invocation: «false¦true»", "Call the ship skill."),
        file(".claude/skills/ship/SKILL.md") + file(".claude/commands/ship.md", body="«Deploy it.¦Use ship.»"),
        file("agents/a.md", "name: a\ndescription: A") + file("agents/b.md", "name: a", "«Lint.¦Tag the commit.»"),
        manifest('"skills": ["./go/test", "./c/test"]')
        + file("go/test/SKILL.md", "name: go-test", "Go.")
        + file("c/test/SKILL.md", "name: «go¦c»-test", "C."),
    ],
    "misplaced-skill": [
        file("skills/tag.md") + skill(body="Read «the notes¦../tag.md»."),
        file("skills/git/tag/SKILL.md") + skill(body="Read skills/«¦git/»tag/SKILL.md."),
        file("skills/git/tag/SKILL.md") + skill(body="Read skills/«web¦git»/<topic>/SKILL.md."),
        file("skills/codex/«tag¦ship»/SKILL.md") + skill(),
        file("skills/git/git.md") + "=== skills/git/tags.md\n«Notes.¦---\ndescription: Tags\n---»\n",
    ],
    "misplaced-component": [
        shelf('{"name": "a", "source": "./a"}')
        + '=== a/plugin.json\n{"name": "a", "commands": ["./«extra¦commands»/x.md"]}\n'
        + file("a/commands/x.md"),
        '=== .claude/settings.json\n{"mcpServers": {"«web¦db»": {"command": "x"}}}\n' + server('"command": "x"'),
        '=== mcp.json\n{"mcpServers": {"db": {"command": "x"}}}\n=== «notes¦package».json\n{}\n',
    ],
    "unlisted-component": [
        manifest('"agents": ["./agents/helper.md"]') + agent("", "See «the rest¦agents/b.md».") + file("agents/b.md")
    ],
    "missing-description": [
        "=== agents/«helper¦README».md\nHelp.\n",
        "=== agents/«¦notes/»helper.md\nHelp.\n",
        "=== agents/judge.md\nJudge.\n" + skill(body="Paste «a prompt¦agents/<role>.md» into the task."),
        "=== «¦.claude/»skills/ship/SKILL.md\n# Ships a release\n",
    ],
    "invalid-frontmatter": [
        file("agents/«¦shared/»helper.md", 'description: "a" b'),
        "=== commands/ship.md\n---\n«description: 'a' b¦Tag the commit.»\n---\n",
    ],
    "misplaced-frontmatter": ["=== commands/new.md\n# New«¦\nStart from this:»\n---\ndescription: Text\n---\n"],
    "invalid-agent-name": [file(".claude/agents/«helper¦_shared».md")],
    "invalid-field-value": [skill("context: «Fork¦main»"), skill("context: «isolated¦Runs before a release»")],
    "ignored-key": [
        agent("permissionMode: plan\ntools: Read«, Edit¦»"),
        agent("mcpServers:\n  - db«: {command: x}¦»"),
        agent("hooks:\n  Stop:\n    - hooks: [{type: command, command: bin/«own¦both».sh}]")
        + '=== hooks/hooks.json\n{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "bin/both.sh"}]}]}}\n',
        skill("agent: «Explore¦build»"),
        skill("agent: helper", "«Tag it.¦Dispatch helper.»") + agent(""),
    ],
    "misspelt-key": [
        skill("tools: Read, «Bash¦Grep»"),
        agent("«¦tools: Read, Grep\n»allowed-tools: Read"),
        agent("tools: Read«, Write¦»\ndisallowed-tools: Write"),
        agent("allowed-tools: '«Read¦*»'"),
        agent("«skils¦skill»: ship"),
    ],
    "unknown-tool": [
        skill("allowed-tools: «bash¦grep»"),
        agent("tools: Read, «¦Bash, »docker"),
        agent("tools: Read, Bash, «ReadFile¦terraform»"),
        agent("tools: Bash, «mcp_db_query¦psql»"),
        agent("tools: «Read¦Bash», LS"),
    ],
    "unknown-model": [
        file("«¦.claude/»agents/helper.md", "name: helper\ndescription: Helps\nmodel: local-7b"),
    ],
    "unenforced-tool-scope": [agent("tools: WebFetch(domain:«example.com¦*»)")],
    "read-only-agent-can-write": [agent("tools: Read, Write", "You are read-only.«¦ It writes a report.»")],
    "invalid-plugin-source": [
        shelf('{"name": "a", "source": "./a"}') + '=== .gitmodules\n[submodule "x"]\n\tpath = «b¦a»\n'
    ],
    "invalid-component-path": [manifest('"skills": "./out"') + "=== .gitignore\n«logs¦out»\n"],
    "invalid-manifest-field": ['=== .claude-plugin/marketplace.json\n{"«plugins¦agents»": []}\n'],
    "invalid-manifest-json": ["=== .mcp.json\n«{¦»\n"],
    "broken-server-path": [
        server('"command": "${CLAUDE_PLUGIN_ROOT}/out/db"') + "=== .gitignore\n«logs¦out»/\n",
        server('"command": "./db.sh"') + "=== db.sh\n" + manifest('"mcpServers": {"«web¦db»": {"command": "x"}}'),
        server('"command": "uv", "args": ["«--directory¦serve»", "./data"]') + "=== data/rows.csv\n",
    ],
    "eval-asserts-nothing": [evals('{"id": 1, "prompt": "Go"«¦, "checks": ["Tags"]»}')],
    "invalid-eval-list": [evals('{"id": 1, "query": "Go", "«expectations¦rubric»": ["Tags"]}')],
    "missing-eval-file": [evals('{"id": 1, "prompt": "Go", "files": ["«evals¦src»/a.py"]}')],
    "unknown-eval-skill": [evals("", "«release¦Ship»")],
}


def severities(rule, fixture, bare=False):
    return [each.severity for each in diagnose(memory_tree(fixture, bare), rule)]


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule, cases in CASES.items() for each in cases])
def test_a_fault_is_loud_only_where_something_is_lost(rule, fixture):
    assert severities(rule, PAIR.sub(r"\1", fixture)) in (["error"], ["warning"])
    assert severities(rule, PAIR.sub(r"\2", fixture)) in ([], ["info"])


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [
        ("frontmatter-cut-short", file("agents/a.md", "description: Helps --- a lot«\ntools: Read¦»")),
        ("misplaced-skill", file("skills/ship/«README¦skill».md", "name: ship\ndescription: Ships")),
        ("missing-description", file("«.claude/¦»agents/helper.md", "name: helper")),
        ("misspelt-key", skill("«disable_model_invocation: true¦user_invocable: false»")),
        ("invalid-component-path", manifest('"commands": "./«extra¦commands»/"')),
    ],
)
def test_an_error_is_a_warning_while_the_main_effect_survives(rule, fixture):
    assert severities(rule, PAIR.sub(r"\1", fixture)) == ["error"]
    assert severities(rule, PAIR.sub(r"\2", fixture)) == ["warning"]


@pytest.mark.parametrize(
    ("rule", "fixture"),
    [("ignored-key", agent("permissionMode: acceptEdits")), ("misplaced-skill", skill() + file("skills/a/b/SKILL.md"))],
)
def test_what_only_a_plugin_loses_needs_a_manifest(rule, fixture):
    assert severities(rule, MANIFEST + fixture) == ["warning"]
    assert severities(rule, fixture, bare=True) in ([], ["info"])
