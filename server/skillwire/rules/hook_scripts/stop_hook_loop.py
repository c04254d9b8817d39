r"""A Stop hook blocks without checking whether it has already done so.

Each block sends Claude back to work, and the next stop runs the hook again, until Claude Code gives up after eight
rounds. `stop_hook_active` is true from the second round on. A script that keeps a counter or a state file is left
alone. A block that hangs on the project's state, such as failing tests or a missing file, ends once Claude has put that
right, so it is a note. So is one in a script of more than 200 lines that writes files or starts programs, and
so may count its rounds, and one in a script that tests a name such as `already_warned`.

The fix is unsafe, since the hook then blocks only once in a turn.

Flagged:
    === hooks/hooks.json
    {"hooks": {"Stop": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    print(json.dumps({"decision": "block", "reason": "Review the changelog before you stop"}))

Accepted:
    === hooks/hooks.json
    {"hooks": {"Stop": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if event.get("stop_hook_active"):
        sys.exit(0)
    print(json.dumps({"decision": "block", "reason": "Review the changelog before you stop"}))
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._hooks import Script, first_line, is_short, mentions, script_of, takes_effect
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.language import language_of
from skillwire.scripts.summary import Summary
from skillwire.text.edits import insert
from skillwire.text.patterns import rx
from skillwire.text.spelling import squash

_FIELD = "stop_hook_active"
_PROPERTY = rx(r"\.stop_?[hH]ook_?[aA]ctive\b")
"""The field, taken from a copy of the event that could not be traced."""
_FILE_TEST = rx(r"(?m)^(?!.*[tT]ranscript).*\.(?:is_?(?:file|dir)|exists(?:Sync)?)\(")
_REMEMBERS = rx(r"(?im)^[ \t}]*+(?:else |el)?if\b[^\n#]{0,200}already_?(?:warned|blocked|reminded|nudged)")
_EXITS = {
    "python": (
        rx(r"(?m)^([ \t]*)(\w+) = json\.loads?\(sys\.stdin[^#\r\n]*"),
        '{0}if {1}.get("{2}"):\n{0}    sys.exit(0)\n',
    ),
    "shell": (
        rx(r"""(?m)^([ \t]*)(\w+)="?\$\(cat\)"?"""),
        """{0}[ "$(printf %s "${1}" | jq -r .{2})" = true ] && exit 0\n""",
    ),
    "javascript": (
        rx(r"(?m)^([ \t]*)(?:const|let) (\w+) = JSON\.parse\(.*(?:\(0|stdin).*\);?(?=\r?$)"),
        "{0}if ({1}.{2}) process.exit(0);\n",
    ),
}


@rule("stop-hook-loop", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    summary, decision = script.summary, script.summary.decision
    if not (can_loop(project, hook) and decision.denials and summary.complete) or decision.keeps_state:
        return
    if any(read.path[0] != _FIELD and squash(read.path[0]) == squash(_FIELD) for read in summary.reads):
        return  # the misspelling is what is reported
    is_read = any(read.path == (_FIELD,) for read in summary.reads)
    is_checked = any(read.path == (_FIELD,) and read.tested for read in summary.reads)
    is_searched_for = not is_read and (
        any(_FIELD in constant.text for constant in summary.constants) or mentions(project, script, _PROPERTY)
    )
    if not (is_checked or is_searched_for or hook.background or hook.handler.pair("once")):
        fields = (output.datum.field("decision") for output in summary.outputs)
        places = (field.span for field in fields if field and field.span and field.value.value == "block")
        yield Finding(
            next(places, None) or first_line(project, decision.denials[0].span),
            f"This block never checks `{_FIELD}`, so it can send Claude back to work eight times over; "
            "exit 0 when that field is true",
            _fixes(project, summary),
            script.related,
            "info" if decision.is_gate or _may_let_go(project, script) else None,
        )


def _may_let_go(project: Project, script: Script) -> bool:
    """Whether it may count its rounds, or await something, in a way that was not traced to the block."""
    if mentions(project, script, _REMEMBERS):
        return True
    if not is_short(project, script):
        return script.summary.acts
    can_pass = not all(takes_effect(project, script, run) for run in script.summary.runs)
    return can_pass and mentions(project, script, _FILE_TEST)


def _fixes(project: Project, summary: Summary) -> tuple[Fix, ...]:
    source = project.peek(summary.files[0]) if summary.files else None
    if source is None:
        return ()
    language = language_of(source) or "shell"
    loading, template = _EXITS["javascript" if language == "typescript" else language]
    found = loading.search(source.text)
    if not found or not source.text.startswith(("\n", "\r\n"), found.end()):
        return ()
    edit = insert(source.path, source.text.index("\n", found.end()) + 1, template.format(found[1], found[2], _FIELD))
    return (Fix.unsafe(f"Exit when `{_FIELD}` is true", edit),)
