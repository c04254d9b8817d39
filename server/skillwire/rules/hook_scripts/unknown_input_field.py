r"""A hook reads a field that its event, or the matched tool, does not have.

The value is always empty, so whatever depends on it never happens. A fallback beside the right field is fine, and so is
a field that another event of the same script has. The inputs of MCP tools are not judged.

It is a note where the script shows that it can do without the field: it tries several names, has another source for the
value, only records it, reads it after a test for another event, or uses it only to answer another host in that host's
words. So is a name that resembles no real field, unless a script of up to 200 lines rests on it, and a test for another
host's kind of message in a script that could not be read to its end.

The fix is safe where only the spelling differs.

Flagged:
    === hooks/hooks.json
    {"hooks": {"UserPromptSubmit": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "OPS-" in event.get("user_prompt", ""):
        print("OPS tickets are in the operations queue")

Accepted:
    === hooks/hooks.json
    {"hooks": {"UserPromptSubmit": [{"hooks": [
      {"type": "command", "command": "python3 \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\""}
    ]}]}}
    === hooks/guard.py
    import json, sys
    event = json.load(sys.stdin)
    if "OPS-" in event.get("prompt", ""):
        print("OPS tickets are in the operations queue")
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from skillwire.project.database import Project
from skillwire.project.hook_matchers import matched_tools
from skillwire.project.hooks import Hook
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.hook_scripts._edits import replacing
from skillwire.rules.hook_scripts._hooks import (
    Script,
    excerpt,
    input_fields,
    is_short,
    is_unused,
    lead_up,
    mentions,
    other_events,
    script_of,
    sharing,
)
from skillwire.rules.hook_scripts._replies import detects_another_host
from skillwire.rules.hook_scripts._subjects import each_command_hook
from skillwire.rules.registry import rule
from skillwire.scripts.summary import Read
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spelling import nearest, squash

_OTHER_WORDS = {
    "prompt": "userprompt usermessage message userinput input text content",
    "tool_response": "toolresult tooloutput output result response",
    "tool_name": "tool name",
    "tool_input": "input params parameters arguments args toolargs toolparams toolarguments",
    "hook_event_name": "event eventname hookevent hooktype eventtype hookname",
    "cwd": "workingdirectory workingdir projectdir",
    "transcript_path": "transcript",
    "permission_mode": "mode",
    "last_assistant_message": "lastmessage response assistantmessage",
    "teammate_name": "agentname teammate",
    "agent_type": "subagenttype agentname",
    "name": "worktreename",
    "file_path": "path file filename targetfile",
    "command": "cmd",
    "content": "contents text filetext newcontent",
    "new_string": "newtext newstr newcontent",
    "old_string": "oldtext oldstr oldcontent",
    "skill": "skillname name",
    "subagent_type": "agenttype agent",
}
_WRITTEN_TEXT = {"Write": "content", "Edit": "new_string"}
_LIST_ITEM = rx(r"""\s*+[\w?.]++(?:\(["']\w++["']\))?,\s*+""")
_DEFAULT = rx(r"""\\?["']?(?:,|\)? *+(?://|\|\||\?\?|or\b)) *+\\?["']\w""")
_OWN_FOLDER = rx(r"""["']?\)? *+(?:,|\|\||\?\?|or\b) *+(?:process\.cwd|os\.getcwd|Path\.cwd)\(""")
_EVENT_TEST = rx(r"""(?:[^!=]===? *+|\[ \S++ = )["']?([A-Z][A-Za-z]++)""")
_BRANCH_END = rx(r"\b(?:exit|return|else|fi)\b")
_RETURN_IF_THERE = rx(r"\s*+if \([^\n]{1,200}\) return \w++\??\.(\w++);?\s*+")
_SERVES = rx(r"jsonrpc")
_OF_A_REQUEST = ("method", "params", "id")
"""What a script that is also an MCP server reads from stdin in that role."""
_MOST_OFFERED = 7
_COMMENT_REACH = 4
_RETIRED_FIELDS = {"MultiEdit": ("file_path", "edits")}


@rule("unknown-input-field", "warning", on=each_command_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    script = script_of(project, hook)
    paths, reported = {read.path for read in script.summary.reads}, set[tuple[str, ...]]()
    for read in script.summary.reads:
        if _lacking(project, script, read) is None:
            yield from _uncovered(script, read, paths)
            continue
        others = sharing(project, hook, read.span.path)
        readers = [(other, each) for other in others for each in other.summary.reads if each[:2] == read[:2]]
        known = [_lacking(project, other, each) for other, each in readers]
        right = _meant(read.path[-1], list(dict.fromkeys(name for names in known for name in names or ())))
        if None in known or readers[0][0].hook != hook or (read.fallbacks | {read.path}) & reported:
            continue
        rights = (right, *(_meant(path[-1], known[0] or []) for path in read.fallbacks))
        if any((*read.path[:-1], each) in paths for each in rights) or ("tool_input", *read.path) in paths:
            continue
        is_a_request = read.path[0] in _OF_A_REQUEST and ("method",) in paths
        if _is_spare(project, script, read) or (is_a_request and mentions(project, script, _SERVES)):
            continue
        if all(_lacking(project, script, read._replace(path=path)) for path in read.fallbacks):
            reported.add(read.path)
            finding = _finding(project, [other for other, _ in readers], read, right)
            is_spare = _is_beside_other(project, script, others, read) or _is_for_another_event(project, script, read)
            is_spare = is_spare or _follows_a_sound_return(project, others, read)
            yield finding._replace(severity="info") if is_spare else finding


def _is_for_another_event(project: Project, script: Script, read: Read) -> bool:
    """Whether it closely follows a test for an event that has the field, and that this hook is not registered for."""
    events = project.data("events")["events"]
    tested = _EVENT_TEST.findall(_BRANCH_END.split(lead_up(project, read.span, _COMMENT_REACH))[-1])
    other = events.get(tested[-1]) if tested and tested[-1] != script.hook.event else None
    return other is not None and read.path[0] in other["input"]


def _follows_a_sound_return(project: Project, scripts: list[Script], read: Read) -> bool:
    """Whether it is in a run of lines that each return a field if it is there, and an earlier field is."""
    lines = lead_up(project, read.span, _COMMENT_REACH).splitlines()
    names = [found[1] for found in takewhile(bool, map(_RETURN_IF_THERE.fullmatch, reversed(lines))) if found]
    return any(_lacking(project, each, read._replace(path=(name,))) is None for each in scripts for name in names[1:])


def _is_beside_other(project: Project, script: Script, others: list[Script], read: Read) -> bool:
    """Whether its line also tries a field that only another of the script's events has."""
    source = project.peek(read.span.path)
    line = source.line_span(read.span.start) if source else read.span
    return any(
        _lacking(project, script, each) and _lacking(project, other, each) is None
        for other in others
        for each in other.summary.reads
        if each.span.path == line.path and line.covers(each.span.start)
    )


def _is_spare(project: Project, script: Script, read: Read) -> bool:
    """Whether all that is taken from it only stands in for fields that the event may have."""
    inner = [each for each in script.summary.reads if each.path[:-1] == read.path]
    return bool(inner) and all(
        any(_lacking(project, script, each._replace(path=path[:1])) is None for path in each.fallbacks)
        for each in inner
    )


def _tools(project: Project, script: Script, read: Read) -> list[str] | None:
    """None if the hook may fire for tools whose input is not known."""
    matcher = script.hook.matcher or "*"
    if read.tools is None and not any(mark in matcher for mark in ("mcp", ".", "*", "\\", "[", "?")):
        return list(matched_tools(project, script.hook)) or None
    return sorted(read.tools) if read.tools else None


def _lacking(project: Project, script: Script, read: Read) -> list[str] | None:
    """The fields that there are, if this one is known not to be among them."""
    data, tools = project.data("events"), _tools(project, script, read)
    if len(read.path) == 1:
        known = input_fields(project, script)
    elif len(read.path) == 2 and read.path[0] == "tool_input" and tools:
        inputs = [
            data["tool_input"].get("Agent" if tool == "Task" else tool) or _RETIRED_FIELDS.get(tool, ())
            for tool in tools
        ]
        if not all(inputs):
            return None
        known = list(dict.fromkeys(name for fields in inputs for name in fields))
    elif read.path[:-1] == ("tool_response",) and tools == ["Bash"] and squash(read.path[-1]) == "exitcode":
        known = data["tool_response"]["Bash"]
    else:
        return None
    return None if read.path[-1] in known else known


def _meant(name: str, known: list[str]) -> str | None:
    synonyms = (each for each, words in _OTHER_WORDS.items() if each in known and squash(name) in words.split())
    return next(synonyms, None) or nearest(name, known)


def _rests_on(project: Project, script: Script, read: Read) -> bool:
    """Whether the hook has no sound field to go by. Otherwise it may be probing for another host."""
    general = {*project.data("events")["common_input"], "tool_name", "tool_input"}
    others = (
        each
        for each in script.summary.reads
        if each.path[-1] not in general and each.path[: len(read.path)] != read.path
    )
    has_other = any(_lacking(project, script, each) is None for each in others)
    lacking = ((each, _lacking(project, script, each)) for each in script.summary.reads)
    first = next((each for each, known in lacking if known and not _meant(each.path[-1], known)), read)
    is_first = first.path in (read.path, *read.fallbacks)
    return script.summary.complete and is_first and not has_other and (read.tested or len(read.path) > 1)


def _does_other_work(project: Project, script: Script) -> bool:
    summary = script.summary
    if summary.acts or summary.outputs or not is_short(project, script):
        return True
    return any(each.tested and _lacking(project, script, each) is None for each in summary.reads)


def _is_probe(project: Project, script: Script, read: Read, right: str | None) -> bool:
    """Whether the script shows that it does not count on the field."""
    if read.replaced or (read.silences and not right) or detects_another_host(project, script, read):
        return True
    if right == "cwd" and squash(read.path[-1]) != right:
        return True  # the hook runs in that folder, so its default is the same
    if (source := project.peek(read.span.path)) and _OWN_FOLDER.match(source.text, read.span.end):
        return True
    if right == "hook_event_name" and source and _tests_an_envelope(project, script, source, read):
        return True
    if right == "hook_event_name" and source and _defaults_to(source, read, script.hook.event):
        return not other_events(project, script.hook, read.span.path)
    if read.path == ("transcript",) and _reads_last_message(project, script):
        return True
    if is_unused(project, script, read.span) and _does_other_work(project, script):
        return True
    if right:
        return not script.summary.complete and mentions(project, script, re.compile(rf"""[."']{right}\b"""))
    events = [facts["input"].keys() for facts in project.data("events")["events"].values()]
    lacking = {each.path[0] for each in script.summary.reads if len(each.path) == 1 and _lacking(project, script, each)}
    foreign = {name for name in lacking if any(name in fields for fields in events)}
    if not read.tested and read.path[0] in foreign and not any(foreign <= fields for fields in events):
        return True  # it takes what any event may have
    return any(
        each.path != read.path and squash(each.path[-1]) == squash(read.path[-1]) and each.path not in read.fallbacks
        for each in script.summary.reads
    )


def _tests_an_envelope(project: Project, script: Script, source: Source, read: Read) -> bool:
    """Whether it is tested beside a name that resembles no real field, and the other branch may not have been read."""
    if not read.tested or script.summary.complete:
        return False
    line = source.line_span(read.span.start)
    if any(name in project.data("events")["events"] for name in _EVENT_TEST.findall(source.text, line.start, line.end)):
        return False
    beside = (
        each
        for each in script.summary.reads
        if each.span.path == line.path and line.covers(each.span.start) and each.path not in read.fallbacks
    )
    return any((known := _lacking(project, script, each)) and not _meant(each.path[-1], known) for each in beside)


def _defaults_to(source: Source, read: Read, value: str) -> bool:
    default = _DEFAULT.match(source.text, read.span.end)
    return default is not None and source.text.startswith((f"{value}'", f'{value}"'), default.end() - 1)


def _reads_last_message(project: Project, script: Script) -> bool:
    reads = (each for each in script.summary.reads if each.path == ("last_assistant_message",))
    return any(_lacking(project, script, each) is None for each in reads)


def _only_records(scripts: list[Script]) -> bool:
    """Whether one script serves many events and blocks none, so that it takes whatever each may have."""
    return len({each.hook.event for each in scripts}) > 2 and not any(each.summary.decision.denials for each in scripts)


def _exit_code_in(script: Script, read: Read) -> str | None:
    """The name under which the script looks for a command's exit code in this field."""
    inner = (each.path[-1] for each in script.summary.reads if each.path[:-1] == read.path)
    return next((name for name in inner if squash(name) == "exitcode"), None)


def _meant_for(project: Project, scripts: list[Script], read: Read) -> Script:
    """Of the events that share the code, the one that is named last in the lines above the read."""
    above = lead_up(project, read.span, _COMMENT_REACH)
    return max(scripts, key=lambda each: above.rfind(each.hook.event))


def _finding(project: Project, scripts: list[Script], read: Read, right: str | None) -> Finding:
    script, (*earlier, last) = scripts[0], dict.fromkeys(each.hook.event for each in scripts)
    events = f"{', '.join(earlier)} or {last}" if earlier else last
    data, name, is_top = project.data("events"), read.path[-1], len(read.path) == 1
    tools = " or ".join(_tools(project, script, read) or ())
    holder = f"A {events} event" if is_top else f"The {read.path[0].removeprefix('tool_')} of {tools}"
    tool_fields = {each for fields in data["tool_input"].values() for each in fields if fields[each] is not None}
    if right == "agent_type" and name in tool_fields and tools in ("Agent", "Task"):
        right = None  # that is the caller, and the agent that is to start is in the tool's input
    if is_top and not right and name in tool_fields and "tool_input" in script.facts["input"]:
        inputs = _lacking(project, script, read._replace(path=("tool_input", name)))
        remedy = f"{tools} gives `tool_input.{inputs[0]}`" if inputs else f"it is in `tool_input.{name}`"
    else:
        meant = _meant_for(project, scripts, read)
        own = meant.facts["input"] if is_top else None
        known = [f"`{each}`" for each in dict.fromkeys(own or _lacking(project, script, read) or ())]
        subject = "it" if events == meant.hook.event or not is_top else meant.hook.event
        remedy = f"write `{right}`" if right else f"{subject} has {', '.join(known[-_MOST_OFFERED:])}"
    is_real = is_top and (name in tool_fields or any(name in facts["input"] for facts in data["events"].values()))
    is_real = is_real or (read.path[:-1] == ("tool_response",) and read.tested)
    edits = replacing(project, read.span, name, right)
    if right == f"{name}_path" == "transcript_path":
        is_subagent = all("agent_transcript_path" in each.facts["input"] for each in scripts)
        field = "agent_transcript_path" if is_subagent else right
        remedy, edits = f"read the file that `{field}` names", ()
    if (right, name, tools) == ("tool_name", "name", "Skill"):
        remedy, edits = "the skill's name is `tool_input.skill`", ()
    if right == "tool_response" and (status := _exit_code_in(script, read)):
        remedy = f"`{right}` has the result but no `{status}`, and a command that fails fires PostToolUseFailure"
    elif right == "tool_response" and any(each.path == (name, "file_path") for each in script.summary.reads):
        remedy, edits = f"the result is `{right}`, and the file's path is `tool_input.file_path`", ()
    source = project.peek(read.span.path)
    if source and name not in tool_fields and _LIST_ITEM.fullmatch(source.text, *source.line_span(read.span.start)[1:]):
        is_real = False
    if edits and source and source.text[: read.span.start][-40:].rstrip()[-1:] in ("{", ","):  # a destructured name
        edits = () if source.text[read.span.end :][:1] == ":" else (Edit(read.span, f"{right}: {name}"),)
    elif edits and source:  # renaming a test and not the read that it guards would make the hook throw
        alike = dict.fromkeys(each.span for each in script.summary.reads if each.path == read.path)
        edits = tuple(edit for span in alike for edit in replacing(project, span, name, right))
        uses = re.findall(rf"""\.{re.escape(name)}\b|["']{re.escape(name)}["']""", source.text)
        edits = edits if len(uses) <= len(edits) or source.path == script.hook.source.path else ()
    is_needed = right or (is_real and not read.fallbacks) or _rests_on(project, script, read)
    has_default = source and name not in tool_fields and is_top and _DEFAULT.match(source.text, read.span.end)
    if not right and (_only_records(scripts) or (has_default and not read.tested)):
        is_needed = False
    decides = is_real and read.tested and any(each.summary.decision.denials for each in scripts)
    if not (right or name in tool_fields or decides or is_short(project, script)):
        is_needed = False
    make = Fix.safe if right and squash(right) == squash(name) else Fix.unsafe
    return Finding(
        read.span,
        f"{holder} has no `{excerpt(name)}`, so this is always empty; {remedy}",
        (make(f"Change to `{right}`", *edits),) if edits else (),
        tuple(related for each in scripts for related in each.related),
        "warning" if is_needed and not _is_probe(project, script, read, right) else "info",
    )


def _uncovered(script: Script, read: Read, paths: set[tuple[str, ...]]) -> Iterator[Finding]:
    """Reading what Write writes and not what Edit does, or the reverse, in a hook for both."""
    is_checked = read.path[:-1] == ("tool_input",) and read.tested and script.summary.complete
    if is_checked and read.tools and read.tools >= _WRITTEN_TEXT.keys():
        for tool, name in _WRITTEN_TEXT.items():
            if read.path[-1] in _WRITTEN_TEXT.values() and ("tool_input", name) not in paths:
                message = f"{tool} has no `{read.path[-1]}`, so this check passes over its calls; also read `{name}`"
                has_other_checks = any(each.tested and each.path[1:] == ("file_path",) for each in script.summary.reads)
                is_a_logger = script.summary.acts and not (script.summary.outputs or script.summary.decision.denials)
                yield Finding(
                    read.span,
                    message,
                    related=script.related,
                    severity="info" if has_other_checks or is_a_logger else None,
                )
