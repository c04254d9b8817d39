"""Every prefix of one small valid file of each kind. `test_unfinished_text` takes a sample of those of all the others."""

import pytest

from tests.properties.samples import analyse, faults, for_each, tree_of

MANIFEST = {".claude-plugin/plugin.json": '{"name": "demo", "version": "1.0.0", "author": {"name": "Zoë"}, "keywords": ["tides"]}'}
HOOK = '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "%s \\"${CLAUDE_PLUGIN_ROOT}/%s\\""}]}]}}'
SKILL = """\
---
description: "Surveys: tides"
allowed-tools: [Read, Bash(ls:*)]
---
Read [it](a.md#b). Write `.t/s.json`:
```json
{"ok": true}
```
Then run `/demo:plan`.
```yaml handoff
next: [plan]
```
"""
PLAN = {"skills/plan/SKILL.md": "---\ndescription: Plans\n---\nRead `.t/s.json` and its `ok` field.\n"}
SHELL = """\
c=$(jq -r '.tool_input.command')
case "$c" in *rm*) echo "no é" >&2; exit 2;; esac
[[ $c =~ ^a.b ]] && cat <<E
{"systemMessage": "$c"}
E
exit 0
"""
PYTHON = """\
import json, re, sys
c = json.load(sys.stdin)["tool_input"].get("command", "")
if re.search(r"\\brm", c):
    print(f"no é {c}", file=sys.stderr)
    sys.exit(2)
"""
JAVASCRIPT = """\
const {tool_input: i} = JSON.parse(require("fs").readFileSync(0));
if (/\\brm/i.test(i?.command)) { console.error(`no é ${i.command}`); process.exit(2) }
"""
KINDS = {
    "manifest": MANIFEST | PLAN,
    "marketplace": {".claude-plugin/marketplace.json": '{"name": "tides", "owner": {"name": "A"}, "plugins": [{"name": "demo", "source": "./"}]}'},
    "servers": {".mcp.json": '{"mcpServers": {"a": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/a.js"]}}}', "a.js": ""},
    "skill": {"skills/survey/SKILL.md": SKILL, "skills/survey/a.md": "# B\n", **PLAN},
    "agent": {"agents/a.md": "---\nname: a\ndescription: >\n  Looks\ntools: Read, Grep\nskills:\n  - plan\n---\nNever edit files.\n", **PLAN},
    "command": {"commands/c.md": '---\ndescription: Goes\nargument-hint: "[a]"\n---\nUse $ARGUMENTS and !`ls`.\n'},
    "evals": {"skills/plan/evals/evals.json": '{"skill_name": "plan", "evals": [{"id": 1, "prompt": "Go", "expectations": ["Plans"]}]}', **PLAN},
    "schema": {"schemas/s.schema.json": '{"type": "object", "required": ["a"], "properties": {"a": {"enum": [1.5, null]}}}'},
    "hooks": {"hooks/hooks.json": HOOK % ("bash", "g.sh"), "g.sh": "exit 0\n"},
    "shell": {"g.sh": SHELL, "hooks/hooks.json": HOOK % ("bash", "g.sh")},
    "python": {"g.py": PYTHON, "hooks/hooks.json": HOOK % ("python3", "g.py")},
    "javascript": {"g.js": JAVASCRIPT, "hooks/hooks.json": HOOK % ("node", "g.js")},
}
"""The first file of each is the one that is cut."""


@pytest.mark.parametrize("kind", KINDS)
def test_every_prefix(kind):
    path, whole = next(iter(KINDS[kind].items()))

    def diagnostics(text):
        return analyse(tree_of({name: (each, True) for name, each in (MANIFEST | KINDS[kind] | {path: text}).items()}))

    assert faults(diagnostics(whole)) == []
    for_each(((whole[:end],) for end in range(len(whole))), diagnostics)
