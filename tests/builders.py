"""What several files of `tests/rules` share. The builders give pieces of the fixtures that `tests/fixtures.py` reads."""

import json
import re

from skillwire.rules.registry import all_rules
from skillwire.workspace.memory import MemoryTree
from tests.fixtures import diagnose, memory_tree
from tests.hook_scripts import plugin

# Skills, commands and agents

INDENTED_HEADER = "---\n        description: Ships\n        ---"
SCAN_EXAMPLE = '''Write `out/scan.json`:

```json
{"total": 2, "findings": [{"package": "a", "installed": "1.0", "severity": "low | medium | high"}]}
```'''
SHIP = "=== skills/ship/SKILL.md\n"
PLUGIN_ROOT = "${CLAUDE_PLUGIN_ROOT}"
SHIP_WITH_FILES = "=== skills/ship/scripts/pack.py\n=== skills/ship/references/intro.md\n=== skills/ship/SKILL.md\n"
COUNT_COMMAND = "=== scripts/tally.py\n=== commands/count.md\n"
SURVEY = "=== skills/survey/SKILL.md\n"
PLAN = "=== skills/plan/SKILL.md\n"
TEA_SKILL = "---\ndescription: Brews tea\n---\nBoil water."
HIDDEN_SKILL = "=== skills/wipe-all/SKILL.md\n---\ndescription: Wipes\ndisable-model-invocation: true\n---\n"
SHIP_HEADER = "\n---\nname: ship\ndescription: Ships\n---\n"
HEADED_SHIP = f"=== skills/ship/SKILL.md{SHIP_HEADER}"
SHIP_TEMPLATE = "=== skills/ship/SKILL.md\n---\ndescription: Ships a release\n{}\n---\n{}\n"
PORT_FIELDS = '\n\n```json\n{"ports": [{"id": "n1", "risk": "low | high"}]}\n```\n\n'
PLAN_AND_SURVEY = "=== skills/plan/SKILL.md\nPlan the repairs.\n=== skills/survey/SKILL.md\n"
PREFIXED_SKILLS = "=== skills/demo-sweep/SKILL.md\n=== skills/demo-dust/SKILL.md\n"
CHECKER_AND_SHIP = "=== agents/tide-checker.md\n=== skills/ship/SKILL.md\n"
TWIN = re.compile(r"«(.*?)¦(.*?)»", re.DOTALL)
TIDY_SCRIPTS = "=== scripts/top.py\n=== skills/tidy/scripts/own.py\n=== skills/tidy/scripts/go.sh\n"
SYNC_SKILL = "=== skills/sync/scripts/pull.py\n=== guide.md\n=== skills/sync/SKILL.md\n"
SHIP_WITH_INTRO = "=== skills/ship/references/intro.md\n=== skills/ship/SKILL.md\n"


def survey_and_plan(writer, reader="", rest=""):
    return memory_tree(f"=== skills/survey/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n{rest}")


def markdown(path, header="description: Ships", body="Tag the commit."):
    return f"=== {path}\n---\n{header}\n---\n{body}\n"


def agent(header, body="Help."):
    return markdown("agents/helper.md", f"description: Helps\n{header}", body)


def writer_and_reader(reader, writer=SCAN_EXAMPLE, rest=""):
    return memory_tree(f"=== skills/scan/SKILL.md\n{writer}\n=== skills/plan/SKILL.md\n{reader}\n{rest}")


def json_tree(files):
    texts = ((path, body if isinstance(body, str) else json.dumps(body)) for path, body in files.items())
    return memory_tree("".join(f"=== {path}\n{text}\n" for path, text in texts))


def plugin_agent(header):
    return manifest() + judge_agent(header, "Judge.")


def plugin_command(header):
    return manifest() + markdown("commands/ship.md", header, "Ship.")


def tidy_skill(body="Tidy up.", header="", name="tidy"):
    return markdown(f"skills/{name}/SKILL.md", f"description: Tidies notes\n{header}", body)


def bare_agent(header):
    return markdown("agents/helper.md", header, "Help.")


def judge_agent(header, body=""):
    return markdown("agents/judge.md", f"description: Judges\n{header}", body)


def bash_fence(code):
    return f"```bash\n{code}\n```\n"


def ship_skill(header="", body="Tag the commit."):
    return markdown("skills/ship/SKILL.md", f"description: Ships\n{header}", body)


def tagging_agent(header):
    return agent(header, "Tag the commit.")


# Manifests, marketplaces and servers

MANIFEST_PATH = ".claude-plugin/plugin.json"
MARKETPLACE_PATH = ".claude-plugin/marketplace.json"
TWO_PLUGINS = "=== a/.claude-plugin/plugin.json\n{}\n=== b/.claude-plugin/plugin.json\n{}\n"
DEMO = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n'
SHOP = """=== .claude-plugin/marketplace.json
{"name": "shop", "owner": {"name": "Team"}, "plugins": [{"name": "kit", "source": "./kit"}]}
"""


def tea_shop(**entry):
    plugins = [{"name": "tea", "source": "./tea", **entry}]
    return {MARKETPLACE_PATH: {"name": "shop", "owner": {"name": "Example"}, "plugins": plugins}}


def personal_shop(about="«Shared¦My personal» plugins"):
    shop = tea_shop()[MARKETPLACE_PATH] | {"description": about}
    return f"=== {MARKETPLACE_PATH}\n{json.dumps(shop, ensure_ascii=False)}\n"


def tea_manifest(**fields):
    return {MANIFEST_PATH: {"name": "tea", **fields}}


def manifest(**fields):
    return f"=== .claude-plugin/plugin.json\n{json.dumps({'name': 'demo', **fields})}\n"


def marketplace(name, owner="Example"):
    return f'=== .claude-plugin/marketplace.json\n{{"name": "{name}", "owner": {{"name": "{owner}"}}, "plugins": []}}'


def marketplace_entry(entry):
    return f'=== .claude-plugin/marketplace.json\n{{"name": "shelf", "owner": {{"name": "E"}}, "plugins": [{entry}]}}\n'


def raw_manifest(fields):
    return f'=== .claude-plugin/plugin.json\n{{"name": "demo", {fields}}}\n'


def server(fields):
    return f'=== .mcp.json\n{{"mcpServers": {{"db": {{{fields}}}}}}}\n'


# Hooks and their scripts

PY_DENY = 'print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}))'
SH_DENY = """echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}'"""
JS_DENY = 'console.log(JSON.stringify({hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "no"}}));'
DENIALS = {"py": PY_DENY, "sh": SH_DENY, "js": JS_DENY}
BLOCKING = {"py": 'print("Blocked", file=sys.stderr); sys.exit(2)', "sh": '{ echo Blocked >&2; exit 2; }', "js": '{ console.error("Blocked"); process.exit(2); }'}
PY_BLOCK, SH_BLOCK, JS_BLOCK = BLOCKING.values()
ON_POST, ON_STOP, ON_START = ({"event": name} for name in ("PostToolUse", "Stop", "SessionStart"))
ON_WRITE = {"matcher": "Write"}
BLOCKS = {"py": 'print("No", file=sys.stderr); sys.exit(2)', "sh": "echo No >&2; exit 2", "js": 'console.error("No"); process.exit(2)'}
GUARD_PATH = "${CLAUDE_PLUGIN_ROOT}/hooks/guard"
HOOK_FILES = """
=== hooks/guard.py
=== hooks/guard.sh (executable)
#!/bin/sh
=== hooks/bash.sh (executable)
#!/bin/sh
[[ -f x ]]
=== hooks/dos.sh (crlf)
exit 0
=== .mcp.json
{"mcpServers": {"db": {"command": "db"}}}
=== agents/reviewer.md
"""
FILLER = "".join(f"LIMIT_{number} = {number}\n" for number in range(200))
RISKY = 'if "rm" in event["tool_input"]["command"]:\n    '
BLOCK_TEMPLATE = 'print(json.dumps({"decision": "block", "reason": %s}))'
CONTEXT = {"additionalContext": "High water is at noon"}
REMARK = {"systemMessage": "Tides checked"}
ECHO_REFUSAL = 'echo "Blocked: the harbour is shut" >&2'
DENY_REPLY = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
NAMELESS_REPLY = 'json.dumps({"hookSpecificOutput": {"permissionDecision": "deny"}})'
REFUSE = 'print("Blocked: no", file=sys.stderr); sys.exit(2)'
QUOTED_ROOT = '"${CLAUDE_PLUGIN_ROOT}'
RUN_GUARD = f'bash {QUOTED_ROOT}/guard.sh"'
GUARD_SCRIPT = "=== guard.sh\n#!/bin/sh\n"
SECOND_MANIFEST = '=== .claude-plugin/plugin.json\n{"name": "demo"}\n=== .<>/plugin.json\n{}\n'
DENY_JSON = '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}'
HANDLER = {"type": "command", "command": "check-path"}
GROUP = {"hooks": [HANDLER]}
PYTHON_GUARD = """=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 ${CLAUDE_PLUGIN_ROOT}/guard.py"}]}]}}
=== guard.py
import json, os, sys
from pathlib import Path
"""


def denies(old, new, right, **options):
    return [(language, text.replace(old, new), (new.replace("«", "").replace("»", ""), right), options) for language, text in DENIALS.items()]


def unmarked(script):
    return script.replace("«", "").replace("»", "")


def one_handler(matcher="Write", event="PreToolUse", group=(), **handler):
    handler = {"type": "command", "command": "true"} | {key.rstrip("_"): value for key, value in handler.items()}
    events = {event: [{"matcher": matcher, **dict(group), "hooks": [handler]}]}
    return f"=== hooks/hooks.json\n{json.dumps({'hooks': events}, indent=2)}{HOOK_FILES}"


def echo(reply):
    return f"echo '{json.dumps(reply)}'"


def specific_output(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def hook_group(matcher=None, command=RUN_GUARD, **fields):
    return {"hooks": [{"type": "command", "command": command, **fields}], **({"matcher": matcher} if matcher else {})}


def hooks_file(path="hooks/hooks.json", **events):
    return f"=== {path}\n{json.dumps({'hooks': events})}\n{GUARD_SCRIPT}"


def post_hook(fields):
    return plugin("py", f'print(json.dumps({{{fields}}}))', "PostToolUse")


def hooks_header(path, hooks):
    return f"=== {path}\n---\ndescription: Tides\nhooks: {hooks}\n---\n"


def command_hooks(event, command, **group):
    hooks = {event: [{**group, "hooks": [{"type": "command", "command": command}]}]}
    return f"=== hooks/hooks.json\n{json.dumps({'hooks': hooks})}\n"


def indented_hook(event, script):
    body = "\n".join(f"    {line}" for line in script.split("\n"))
    return f"""
    === hooks/hooks.json
    {{"hooks": {{"{event}": [{{"hooks": [{{"type": "command", "command": "bash \\"${{CLAUDE_PLUGIN_ROOT}}/run.sh\\""}}]}}]}}}}
    === run.sh
{body}
    """


def python_hook(event, code):
    command = {"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/hooks/run.py"'}
    hooks = json.dumps({"hooks": {event: [{"hooks": [command]}]}})
    return f"=== hooks/hooks.json\n{hooks}\n=== hooks/run.py\nimport json, re, sys\nevent = json.load(sys.stdin)\n{code}\n"


def raw_hook(fields, event="PreToolUse", matcher="Write"):
    group = f'{{"matcher": "{matcher}", "hooks": [{{{fields}}}]}}'
    return f'=== hooks/hooks.json\n{{"hooks": {{"{event}": [{group}]}}}}\n=== hooks/guard.py\n'


def command_hook(text, **place):
    return raw_hook(f'"type": "command", "command": {json.dumps(text, ensure_ascii=False)}', **place)


def script_hook(name, code, tail="", **place):
    launcher = {"py": "python3", "sh": "bash", "js": "node"}[name]
    return command_hook(f'{launcher} "{PLUGIN_ROOT}/hooks/main.{name}"{tail}', **place) + f"=== hooks/main.{name}\n{code}\n"


def python_guard(test, event="json.load(sys.stdin)", **more):
    block = '    print("Not allowed", file=sys.stderr)\n    sys.exit(2)'
    return script_hook("py", f"import json, sys\nevent = {event}\nif {test}:\n{block}", **more)


def shell_guard(setting, test, **more):
    return script_hook("sh", f'{setting}\nif [ {test} ]; then echo "Not allowed" >&2; exit 2; fi', **more)


def node_guard(test, text='require("fs").readFileSync(0, "utf8")', **more):
    block = '{ console.error("Not allowed"); process.exit(2); }'
    return script_hook("js", f"const event = JSON.parse({text});\nif ({test}) {block}", **more)


# What the rules report


def findings(rule, fixture, bare=False):
    return diagnose(memory_tree(fixture, bare), rule)


def severities(rule, fixture, bare=False):
    return [each.severity for each in findings(rule, fixture, bare)]


def severity_set(rule, fixture):
    return set(severities(rule, fixture))


def loud_findings(rule, fixture):
    return [each for each in findings(rule, fixture) if each.severity != "info"]


def loud(rule, fixture):
    """The severities, without the notes."""
    return [each.severity for each in loud_findings(rule, fixture)]


def faults(rule, fixture):
    """The errors and warnings."""
    return [each for each in findings(rule, fixture) if each.severity in ("error", "warning")]


def handoff_severities(rule, *texts, **named):
    return [each.severity for each in diagnose(survey_and_plan(*texts, **named), rule)]


def serious(fixture):
    return [(each.rule, each.severity) for each in diagnose(memory_tree(fixture)) if each.severity in ("error", "warning") and "matcher" not in each.rule]


def hook_findings(tree):
    return [each for each in diagnose(tree) if all_rules()[each.rule].category == "hooks"]


def json_faults(path, data):
    tree = MemoryTree()
    tree.write(f"/demo/{MANIFEST_PATH}", '{"name": "demo"}')
    tree.write(f"/demo/{path}", json.dumps(data))
    return [(each.severity, each.finding.message) for each in diagnose(tree) if each.severity in ("error", "warning")]


def flagged(tree, rule="unknown-field"):
    return [tree.read(span.path).text[span.start : span.end] for _, _, (span, *_) in diagnose(tree, rule)]


def shape_severities(tree, rule="unknown-field"):
    return [each.severity for each in diagnose(tree, rule)]


def script_findings(rule, *arguments, **keywords):
    return diagnose(memory_tree(plugin(*arguments, **keywords)), rule)


def script_severities(rule, *arguments, **keywords):
    return [each.severity for each in script_findings(rule, *arguments, **keywords)]


def only_hook_finding(rule, hooks, files=""):
    (found,) = diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps({'hooks': hooks})}\n{files}"), rule, ("claude-code",))
    return found.finding


def hooks_file_findings(rule, content, files=""):
    return diagnose(memory_tree(f"=== hooks/hooks.json\n{json.dumps(content)}\n{files}"), rule)


def said(rule, files):
    (found,) = diagnose(json_tree(files), rule)
    return f"{found.severity}: {found.finding.message}"


def pointer_severities(rule, body):
    found = diagnose(memory_tree(f"{DEMO}{HIDDEN_SKILL}=== skills/tidy/SKILL.md\n{body}\n"))
    return {each.severity for each in found if each.rule == rule}


def bare_messages(rule, fixture):
    return [each.finding.message for each in diagnose(memory_tree(fixture, bare=True), rule)]


def one_finding(fixture, rule, bare=False):
    (each,) = diagnose(memory_tree(fixture, bare), rule)
    return each


def body_severities(rule, body, others=PREFIXED_SKILLS):
    found = diagnose(memory_tree(f"{others}=== skills/tidy/SKILL.md\n{body}\n"), rule)
    return [each.severity for each in found]


def all_faults(tree):
    return [each for each in diagnose(tree) if each.severity in ("error", "warning")]


def verdict(rule, fixture):
    (found,) = diagnose(memory_tree(DEMO + fixture), rule)
    return found.severity, found.finding.message
