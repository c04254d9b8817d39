"""Plugins with one hook, whose script is given as text."""

import json
import textwrap

LAUNCHERS = {"py": "python3", "sh": "bash", "js": "node", "ts": "npx tsx"}
PRELUDES = {
    "py": "import json, os, re, sys\nevent = json.load(sys.stdin)\n",
    "sh": "input=$(cat)\n",
    "js": 'const fs = require("fs");\nconst event = JSON.parse(fs.readFileSync(0, "utf8"));\n',
    "ts": 'import * as fs from "node:fs";\nconst event: any = JSON.parse(fs.readFileSync(0, "utf8"));\n',
}


def registration(command, events=("PreToolUse",), matcher="Bash", **fields):
    group = {"matcher": matcher, "hooks": [{"type": "command", "command": command, **fields}]}
    return f"=== hooks/hooks.json\n{json.dumps({'hooks': dict.fromkeys(events, (group,))})}\n"


def plugin(language, body, event="PreToolUse", matcher="Bash", after="", prelude=True, **fields):
    """`event` may list several. `body` may go on with `=== path` for more files."""
    command = f'{LAUNCHERS[language]} "${{CLAUDE_PLUGIN_ROOT}}/hooks/guard.{language}"{after}'
    script = PRELUDES[language] * prelude + textwrap.dedent(body).strip("\n")
    return f"{registration(command, event.split(), matcher, **fields)}=== hooks/guard.{language}\n{script}\n"
