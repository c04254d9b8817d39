"""Each row is one handler: the rule, the text that it marks, words of its message, and what its fix leaves."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillwire.rules.registry import all_rules
from tests.fixtures import ROOT, check, diagnose, memory_tree, settle

GUARD = "${CLAUDE_PLUGIN_ROOT}/hooks/guard"
FILES = """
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


def plugin(matcher="Write", event="PreToolUse", group=(), **handler):
    handler = {"type": "command", "command": "true"} | {key.rstrip("_"): value for key, value in handler.items()}
    events = {event: [{"matcher": matcher, **dict(group), "hooks": [handler]}]}
    return f"=== hooks/hooks.json\n{json.dumps({'hooks': events}, indent=2)}{FILES}"


def ours(tree):
    return [each for each in diagnose(tree) if all_rules()[each.rule].category == "hooks"]


@pytest.mark.parametrize(("rule", "fixture", "marked", "said", "fixed"), [
    ("malformed-hook", plugin(timeout="5"), '"5"', "whole plugin fails to load", '"timeout": 5'),
    ("malformed-hook", plugin(event="PostToolUse", async_="true"), '"true"', "it never runs", '"async": true'),
    ("malformed-hook", plugin(["Edit", "Write"]), "[", "not a string", '"Edit|Write"'),
    ("malformed-hook", plugin(None), "null", "not a string", '{\n        "hooks"'),
    ("malformed-hook", plugin(type="shell"), '"shell"', "one of command", '"type": "command"'),
    ("malformed-hook", plugin(onFailure="deny"), '"deny"', "one of continue, block", None),
    ("unknown-hook-event", plugin(event="BeforeTool"), '"BeforeTool"', "write `PreToolUse`", '"PreToolUse"'),
    ("unknown-hook-event", plugin(event="PreCommit"), '"PreCommit"', "warning: `PreCommit` is not", None),
    ("ignored-hook-field", plugin(group={"timeout": 5}), '"timeout"', "ignored on a group", '{\n            "timeout": 5'),
    ("ignored-hook-field", plugin(timout=5), '"timout"', "write `timeout`", '"timeout": 5'),
    ("ignored-hook-field", plugin(env={"A": "1"}), '"env"', "set the variables in the command", None),
    ("hook-timeout-in-milliseconds", plugin(timeout=1500), "1500", "25 minutes", '"timeout": 1.5'),
    ("dead-matcher", plugin("Write|edit"), "edit", "that part never matches", '"Write|Edit"'),
    ("dead-matcher", plugin("MultiEdit"), "MultiEdit", "no longer a tool", '"Edit"'),
    ("dead-matcher", plugin("Bash, mcp__memory"), "mcp__memory", "whole name", '"Bash|mcp__memory__.*"'),
    ("dead-matcher", plugin("(?i)^(edit|write)$"), "(?i)^(edit|write)$", "not a valid JavaScript", '"^(Edit|Write)$"'),
    ("dead-matcher", plugin("^write$"), "^write$", "letter case", '"^Write$"'),
    ("dead-matcher", plugin("Edit|Write(.env)"), "Write(.env)", "name alone", None),
    ("dead-matcher", plugin('tool == "Write"'), r"tool == \"Write\"", "name alone", None),
    ("dead-matcher", plugin(r".*\.py$"), r".*\\.py$", "name alone", None),
    ("dead-matcher", plugin("Bash(git push*)"), "Bash(git push*)", "permission rule", '"if": "Bash(git push*)"'),
    ("dead-matcher", plugin("start", "SessionStart"), "start", "not a value that SessionStart sends", '"startup"'),
    ("unscoped-hook-name", plugin("mcp__db__save"), "mcp__db", "prefix", '"mcp__plugin_demo_db__save"'),
    ("unscoped-hook-name", plugin("reviewer", "SubagentStop"), '"reviewer"', "the agent", '"^demo:reviewer$"'),
    ("dead-hook-condition", plugin(if_="write(*.py)"), '"write(*.py)"', "not a tool", '"Write(*.py)"'),
    ("dead-hook-condition", plugin(if_="Write(*.a), Write(*.b)"), '"Write(*.a), Write(*.b)"', "one rule", '"if": "Write(*.b)"'),
    ("dead-hook-condition", plugin(if_="Write(*.{a,b})"), '"Write(*.{a,b})"', "alternatives", None),
    ("dead-hook-condition", plugin(if_="path == 'a'"), "\"path == 'a'\"", "not a permission rule", None),
    ("missing-hook-script", plugin(command='python3 "${CLAUDE_PLUGIN_ROOT}/hooks/Guard.py"'), r"\"${CLAUDE_PLUGIN_ROOT}/hooks/Guard.py\"", "blocks the tool call", "guard.py"),
    ("missing-hook-script", plugin(command='node "${CLAUDE_PLUGIN_ROOT}/dist/a.js"'), r"\"${CLAUDE_PLUGIN_ROOT}/dist/a.js\"", "warning: `dist/a.js`", None),
    ("missing-hook-script", plugin(command='cat "${CLAUDE_PLUGIN_ROOT}/a.md"'), r"\"${CLAUDE_PLUGIN_ROOT}/a.md\"", "cannot use it", None),
    ("relative-hook-path", plugin(command="python3", args=["hooks/guard.py"]), "hooks/guard.py", "current folder", f'"{GUARD}.py"'),
    ("unexpanded-hook-variable", plugin(command='sh "$PLUGIN_DIR/hooks/guard.sh"'), r"\"$PLUGIN_DIR/hooks/guard.sh\"", "not a variable", GUARD),
    ("unexpanded-hook-variable", plugin(command="notify ${user_config.url}"), "${user_config.url}", "OPTION_URL", None),
    ("unquoted-hook-path", plugin(command=f"echo é😀; ls {GUARD}*"), "${CLAUDE_PLUGIN_ROOT}", "split", r"\"${CLAUDE_PLUGIN_ROOT}\"/hooks/guard*"),
    ("shell-syntax-in-exec-form", plugin(command="python3", args=[f'"{GUARD}.py"']), f'"\\"{GUARD}.py\\""', "quotes", f' "{GUARD}.py"'),
    ("hook-script-crlf", plugin(command='bash "${CLAUDE_PLUGIN_ROOT}/hooks/dos.sh"'), r"\"${CLAUDE_PLUGIN_ROOT}/hooks/dos.sh\"", "warning", "dos.sh"),
    ("hard-coded-hook-path", plugin(command="sh ~/.claude/plugins/demo/hooks/guard.sh"), "~/.claude/plugins/demo/hooks/guard.sh", "one machine", GUARD),
    ("bash-syntax-in-sh", plugin(command="jq . <<< 'a'", shell="bash"), "<<<", "bash syntax", "bash -c"),
    ("bash-syntax-in-sh", plugin(command='"${CLAUDE_PLUGIN_ROOT}/hooks/bash.sh"'), "[[", "bash syntax", "bash.sh"),
])
def test_fault_is_marked_once_and_mended(rule, fixture, marked, said, fixed):
    tree = memory_tree(fixture)
    ((found, severity, finding),) = ours(tree)
    path, start, end = finding.span
    assert (found, tree.read(path).text[start:end]) == (rule, marked)
    assert said in f"{severity}: {finding.message}"
    assert bool(finding.fixes) == bool(fixed)
    if fixed:
        settle(tree, rule)
        assert fixed in tree.read(f"{ROOT}/hooks/hooks.json").text
        assert not ours(tree)


@pytest.mark.parametrize("fixture", [
    *map(plugin, ["", "*", "Edit | Write", "Write,Edit", "^Writ", "Write|MultiEdit", "Task", "Bash|bash", "Edit|apply_patch"]),
    *map(plugin, ["mcp__other__*", "mcp__.*__write.*", "Bash(.*)", "(?:Edit|Write)", "^(?!Read$).*", ".*_file"]),
    plugin("*", "Stop"),
    plugin("brand_new", "Notification"),
    plugin(".env|.envrc", "FileChanged"),
    plugin("anything", "Interrupt"),
    plugin("Explore", "SubagentStart"),
    plugin(timeout=3600, description="Guard", enabled=True, group={"id": "guard"}),
    plugin("Bash", if_="Bash(echo $(date) *)"),
    plugin("Agent", if_="Task"),
    plugin(command='[ ! -f "${CLAUDE_PLUGIN_ROOT}/x.sh" ] || sh "${CLAUDE_PLUGIN_ROOT}/x.sh"'),
    plugin(command='"${CLAUDE_PLUGIN_ROOT}/node_modules/.bin/x"; ./gradlew check; sh "$CLAUDE_PROJECT_DIR/x.sh"'),
    plugin(command='cd "${CLAUDE_PLUGIN_ROOT}" && python3 hooks/guard.py'),
    plugin(command='uv run --directory "${CLAUDE_PLUGIN_ROOT}" hooks/guard.py'),
    plugin(command="A=${CLAUDE_PLUGIN_ROOT}/x run >> ~/.claude/log; grep '[[:space:]]' x # don't"),
    plugin(command="bash -c '[[ -f \"$CLAUDE_PLUGIN_ROOT/x\" ]]'"),
    plugin(command="[ -x hooks/guard.sh ] && hooks/guard.sh"),
    plugin(command="/opt/My Tools/check", args=[]),
    plugin(command=f"{GUARD}.sh", args=[]),
    plugin(command="if ($x) { [[int]]$y } 'a", shell="powershell"),
])
def test_lookalike_stays_quiet(fixture):
    assert not ours(memory_tree(fixture))


def test_every_prefix_has_at_most_one_finding():
    text = plugin(command=f"python3 {GUARD}.py").partition("\n")[2].partition("\n===")[0]
    for length in range(len(text)):
        tree = memory_tree(FILES)
        tree.write(f"{ROOT}/hooks/hooks.json", text[:length], False)
        assert [each.rule for each in ours(tree)] == ["invalid-hooks-json"]


def test_missing_levels_are_added_with_the_file_s_indentation():
    check("malformed-hook", """
        === hooks/hooks.json
        {
          "Stop": [
          ^^^^^^ none of the hooks here load
            {
              "type": "command",
              "command": "true"
            }
          ]
        }
    """, fixed={"hooks/hooks.json": '    "Stop": [\n      {\n        "hooks": [{\n          "type": "command",'})


def test_frontmatter_hooks_are_mended_as_yaml():
    header = "=== skills/ship/g.py\n=== skills/ship/SKILL.md (crlf)\n---\ndescription: Ships\nhooks:\n  PreToolUse:\n    - matcher: bash\n"
    tree = memory_tree(header + "      command: python3 g.py\n---\n")
    settle(tree)
    assert not ours(tree)
    text = tree.read(f"{ROOT}/skills/ship/SKILL.md").text
    assert "command: 'python3 \"${CLAUDE_PLUGIN_ROOT}/skills/ship/g.py\"'\r\n" in text


@pytest.mark.parametrize(("event", "command", "expected"), [
    ("Stop", "sh .claude/g.sh", [("relative-hook-path", "warning")]),
    ("SessionStart", "sh .claude/g.sh", []),
    ("Stop", 'sh "$CLAUDE_PROJECT_DIR"/.claude/g.sh', []),
    ("Stop", 'sh "$CLAUDE_PROJECT_DIR"/.claude/gone.sh', [("missing-hook-script", "error")]),
    ("Stop", "sh ${CLAUDE_PLUGIN_ROOT}/g.sh", [("unexpanded-hook-variable", "error")]),
])
def test_paths_in_project_settings(event, command, expected):
    settings = json.dumps({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}})
    assert [each[:2] for each in ours(memory_tree(f"=== .claude/g.sh\n=== .claude/settings.json\n{settings}"))] == expected


def test_second_hooks_file_is_for_another_host():
    assert not ours(memory_tree(plugin() + '=== hooks.json\n{"hooks": {"Stop": []}}'))


def test_advisory_claim_beside_a_blocking_hook():
    readme = "=== README.md\nThis plugin is purely advisory.\n"
    assert [each.rule for each in ours(memory_tree(plugin(command="exit 2") + readme))] == ["misstated-enforcement"]
    assert not ours(memory_tree(plugin(command="exit 0") + readme))
    assert not ours(memory_tree("=== README.md\nNone of these rules are enforced by a hook."))


WORDS = st.lists(st.sampled_from([
    *"'\"\\ |(){}*$`;&\n\t.,:é😀\ud800", "Write", "bash", "mcp__db", "(?i)", "python3 ", "sh -c ", "[[", GUARD, ".py", "hooks/guard.sh", "/home/a/",
]), max_size=7).map("".join)
VALUES = st.recursive(
    WORDS | st.sampled_from([None, True, 0, 5000, "command", "prompt"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["hooks", "type", "matcher", "Stop"]), inner, max_size=2),
    max_leaves=4,
)
FIELDS = st.dictionaries(st.sampled_from(["type", "args", "if", "timeout", "prompt", "matcher", "hooks", "async"]), VALUES, max_size=2)


@settings(max_examples=150, deadline=None)
@given(WORDS, WORDS, FIELDS, FIELDS, st.booleans())
def test_any_registration_gives_spans_inside_the_file(matcher, command, group, handler, in_header):
    events = json.dumps({"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": command} | handler]} | group]})
    fixture = f"=== skills/a/SKILL.md\n---\nhooks: {events}\n---" if in_header else f'=== hooks/hooks.json\n{{"hooks": {events}}}'
    tree = memory_tree(fixture + FILES)
    for _, _, finding in ours(tree):
        assert 0 <= finding.span.start <= finding.span.end <= len(tree.read(finding.span.path).text)
        for fix in finding.fixes:
            copy = memory_tree(fixture + FILES)
            copy.apply(fix.changes)
            assert in_header or json.loads(copy.read(f"{ROOT}/hooks/hooks.json").text)
