"""What holds across the rules of this folder: sound hooks stay quiet, fixes suit YAML, spans stay inside the file."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.builders import GUARD_PATH, HOOK_FILES, hook_findings, one_handler
from tests.fixtures import ROOT, memory_tree, settle

WORDS = st.lists(st.sampled_from([
    *"'\"\\ |(){}*$`;&\n\t.,:é😀\ud800", "Write", "bash", "mcp__db", "(?i)", "python3 ", "sh -c ", "[[", GUARD_PATH, ".py", "hooks/guard.sh", "/home/a/",
]), max_size=7).map("".join)
VALUES = st.recursive(
    WORDS | st.sampled_from([None, True, 0, 5000, "command", "prompt"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["hooks", "type", "matcher", "Stop"]), inner, max_size=2),
    max_leaves=4,
)
FIELDS = st.dictionaries(st.sampled_from(["type", "args", "if", "timeout", "prompt", "matcher", "hooks", "async"]), VALUES, max_size=2)


@pytest.mark.parametrize("fixture", [
    *map(one_handler, ["", "*", "Edit | Write", "Write,Edit", "^Writ", "Write|MultiEdit", "Task", "Bash|bash", "Edit|apply_patch"]),
    *map(one_handler, ["mcp__other__*", "mcp__.*__write.*", "Bash(.*)", "(?:Edit|Write)", "^(?!Read$).*", ".*_file"]),
    one_handler("*", "Stop"),
    one_handler("brand_new", "Notification"),
    one_handler(".env|.envrc", "FileChanged"),
    one_handler("anything", "Interrupt"),
    one_handler("Explore", "SubagentStart"),
    one_handler(timeout=3600, description="Guard", enabled=True, group={"id": "guard"}),
    one_handler("Bash", if_="Bash(echo $(date) *)"),
    one_handler("Agent", if_="Task"),
    one_handler(command='[ ! -f "${CLAUDE_PLUGIN_ROOT}/x.sh" ] || sh "${CLAUDE_PLUGIN_ROOT}/x.sh"'),
    one_handler(command='"${CLAUDE_PLUGIN_ROOT}/node_modules/.bin/x"; ./gradlew check; sh "$CLAUDE_PROJECT_DIR/x.sh"'),
    one_handler(command='cd "${CLAUDE_PLUGIN_ROOT}" && python3 hooks/guard.py'),
    one_handler(command='uv run --directory "${CLAUDE_PLUGIN_ROOT}" hooks/guard.py'),
    one_handler(command="A=${CLAUDE_PLUGIN_ROOT}/x run >> ~/.claude/log; grep '[[:space:]]' x # don't"),
    one_handler(command="bash -c '[[ -f \"$CLAUDE_PLUGIN_ROOT/x\" ]]'"),
    one_handler(command="[ -x hooks/guard.sh ] && hooks/guard.sh"),
    one_handler(command="/opt/My Tools/check", args=[]),
    one_handler(command=f"{GUARD_PATH}.sh", args=[]),
    one_handler(command="if ($x) { [[int]]$y } 'a", shell="powershell"),
])
def test_lookalike_stays_quiet(fixture):
    assert not hook_findings(memory_tree(fixture))


def test_frontmatter_hooks_are_mended_as_yaml():
    header = "=== skills/ship/g.py\n=== skills/ship/SKILL.md (crlf)\n---\ndescription: Ships\nhooks:\n  PreToolUse:\n    - matcher: bash\n"
    tree = memory_tree(header + "      command: python3 g.py\n---\n")
    settle(tree)
    assert not hook_findings(tree)
    text = tree.read(f"{ROOT}/skills/ship/SKILL.md").text
    assert "command: 'python3 \"${CLAUDE_PLUGIN_ROOT}/skills/ship/g.py\"'\r\n" in text


@settings(max_examples=150, deadline=None)
@given(WORDS, WORDS, FIELDS, FIELDS, st.booleans())
def test_any_registration_gives_spans_inside_the_file(matcher, command, group, handler, in_header):
    events = json.dumps({"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": command} | handler]} | group]})
    fixture = f"=== skills/a/SKILL.md\n---\nhooks: {events}\n---" if in_header else f'=== hooks/hooks.json\n{{"hooks": {events}}}'
    tree = memory_tree(fixture + HOOK_FILES)
    for _, _, finding in hook_findings(tree):
        assert 0 <= finding.span.start <= finding.span.end <= len(tree.read(finding.span.path).text)
        for fix in finding.fixes:
            copy = memory_tree(fixture + HOOK_FILES)
            copy.apply(fix.changes)
            assert in_header or json.loads(copy.read(f"{ROOT}/hooks/hooks.json").text)
