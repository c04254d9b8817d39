"""A matcher, or one of its alternatives, can never match.

A matcher made only of letters, digits, `_`, `-`, spaces, `,` and `|` is a list of exact names. Anything else is a
JavaScript pattern, which has no `(?i)`. Either is compared with one field, such as the tool's name, and never with
the tool's arguments: those belong in `if`.

An unknown name beside a working one is left alone, since it may be meant for another host. In a group of its own it is
a note, as is a value such as `init-only`, where another group does the work, or the plugin is packaged for another
host. The fixes are unsafe, since they turn on a hook that never ran.

Any other dead alternative beside a live one is a warning, or a note if the hook fires for its tool anyway. It is an
error only where it leaves a tool without its PreToolUse or PermissionRequest hook.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash(git push *)", "hooks": [
      {"type": "command", "command": "check-path"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "command", "command": "check-path", "if": "Bash(git push *)"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.copies import serves_other_hosts
from skillwire.project.database import Project
from skillwire.project.hook_commands import value_span
from skillwire.project.hook_matchers import (
    GROWING_LISTS,
    exact_names,
    is_tool_event,
    matched_tools,
    matches,
    matches_everything,
    matches_tool,
    split_rule,
)
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.hooks._commands import edit_value
from skillwire.rules.hooks._subjects import each_group, siblings
from skillwire.rules.registry import rule
from skillwire.syntax.js_patterns import pattern_error
from skillwire.syntax.nodes import Scalar
from skillwire.syntax.tree_edits import insert_pair, quoted, replace_scalar
from skillwire.text.limits import MAX_PATTERN_LENGTH
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spelling import nearest, squash

_PATTERN_TOKEN = rx(r"\\.|\[(?:[^\]\\]|\\.)*+\]|[()|]")
_HARMLESS = rx(r"\[[^\]]*+\]|\(\?[:=!]|\{[\d,]*+\}")
_NEVER_IN_A_NAME = rx(r"""[ "'=/:;&,]|\\[.(s|]|^\^?mcp[-.:_](?![_*+])[a-z]""")
_SEPARATOR = rx(r" ?(?:[;/&]|\\\|) ?")
_WORD = rx(r"[A-Za-z_]\w*")
_TOOL_NAME = rx(r"[A-Za-z_][\w.*-]*+")
_NAME_REMEDY = "name a built-in tool, or an MCP tool in full, as `mcp__server__tool`"
_BARE_SERVER = rx(r"mcp__(?:(?!__)[\w-])*+(?:__)?")


class _Dead(NamedTuple):
    text: str
    why: str
    right: str | None = None
    severity: Severity = "error"


@rule("dead-matcher", "error", on=each_group)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    node, matcher, event = hook.group.get("matcher"), hook.matcher or "", hook.event
    facts = event_facts(project.data, event)
    if not isinstance(node, Scalar) or matches_everything(matcher) or not facts or not facts["matcher"]:
        return
    if len(matcher) > MAX_PATTERN_LENGTH:
        return
    for_tools = is_tool_event(project, event)
    known = (
        [*tool_table(project).tools, *tool_table(project).aliases] if for_tools else facts["matcher"].get("values", [])
    )
    names = exact_names(event, matcher)
    tool, specifier = split_rule(matcher)
    if for_tools and specifier is not None and tool in known and not _matches_any(project, matcher, known):
        yield _permission_rule(hook, node, tool, specifier)
        return
    if event == "FileChanged":
        globs = (name for name in dict.fromkeys(matcher.split("|")) if name.startswith("*"))
        dead = [_Dead(name, "is watched as a file of that very name", None, "warning") for name in globs]
    elif names is not None:
        dead = list(_dead_names(project, event, names, known))
    else:
        dead = list(_dead_patterns(project, event, matcher, known))
    if dead and names is None and "" in _alternatives(matcher) and not pattern_error(matcher):
        message = f"`{matcher[:80]}` is read as a pattern with an empty alternative, so the hook runs every time"
        yield Finding(node.inner, f"{message}; {_remedy(for_tools, known)}")
        return
    is_total = len(dead) == len(names or _alternatives(matcher))
    for each in dead:
        if _is_covered(project, hook, each):
            each = each._replace(severity="info")
        elif not is_total and each.text != matcher:
            each = each._replace(severity=_severity_of_part(project, hook, each))
        is_name = for_tools and _WORD.fullmatch(each.text.replace("-", "_"))
        remedy = _NAME_REMEDY if is_name else _remedy(for_tools, known)
        if for_tools and event_facts(project.data, each.text):
            move = "remove the matcher" if each.text == event else f"register the hook under `{each.text}`"
            remedy = f"it is an event, so {move}"
        yield _finding(hook, node, each, is_total or each.text == matcher, remedy)


def _severity_of_part(project: Project, hook: Hook, dead: _Dead) -> Severity:
    """The severity of a dead alternative while another one fires."""
    meant = list(filter(tool_table(project).may_exist, _WORD.findall(dead.right or dead.text)))
    if meant and all(matches(project, hook.event, hook.matcher, tool) for tool in meant):
        return "info"
    guards = project.data("events")["events"][hook.event].get("guards") and not hook.background
    return dead.severity if meant and guards else "warning"


def _is_covered(project: Project, hook: Hook, dead: _Dead) -> bool:
    """Whether the name is an old one or another host's, kept beside a group that does the work in Claude Code."""
    others = [each for each in siblings(project, hook) if each.group is not hook.group]
    twins = [each for each in others if hook.command and each.handler.text("command") == hook.command.value]
    if not is_tool_event(project, hook.event):
        values = project.data("events")["events"][hook.event]["matcher"].get("values", [])
        meant = [value for value in values if value == dead.right or dead.text.startswith(f"{value}-")]
        return any(matches(project, hook.event, each.matcher, value) for each in twins for value in meant)
    if dead.right:
        others = others if dead.text in tool_table(project).retired else twins
        return any(matches_tool(project, each, dead.right) for each in others)
    is_foreign = dead.severity == "warning" and _WORD.fullmatch(dead.text)
    return bool(
        is_foreign and (any(matched_tools(project, each) for each in twins) or serves_other_hosts(project, hook.plugin))
    )


def _finding(hook: Hook, node: Scalar, dead: _Dead, is_total: bool, general_remedy: str) -> Finding:
    (text, why, right, severity), matcher = dead, str(node.value)
    start = f"|{matcher}|".find(f"|{text}|")
    start = start if start >= 0 else matcher.find(text)
    fixes = []
    if right:
        names = exact_names(hook.event, matcher)  # joined anew, since commas mean nothing once it is a pattern
        whole = "|".join(right if name == text else name for name in names or ())
        edits = [replace_scalar(node, whole)] if whole else edit_value(hook, node, (start, start + len(text), right))
        fixes.append(Fix.unsafe(f"Change to `{right}`", *edits))
    loss = "the hook never runs" if is_total else "that part never matches"
    message = f"`{text[:80]}` {why}, so {loss}; {f'write `{right}`' if right else general_remedy}"
    return Finding(value_span(hook.source, node, start, start + len(text)), message, tuple(fixes), severity=severity)


def _remedy(for_tools: bool, known: list[str]) -> str:
    if for_tools:
        return "name a tool, and filter its arguments with `if`"
    return "use " + ", ".join(known) if known else "correct it"


def _matches_any(project: Project, pattern: str, known: list[str]) -> bool:
    return not pattern_error(pattern) and any(project.matcher.search(pattern, name) is not False for name in known)


def _permission_rule(hook: Hook, node: Scalar, tool: str, specifier: str) -> Finding:
    handlers = listed.items if (listed := hook.group.get("hooks")) else ()
    edits = [replace_scalar(node, tool)]
    if specifier != "*":
        edits += [insert_pair(hook.source, each, "if", quoted(str(node.value))) for each in handlers if each.pairs]
    movable = handlers and not any(each.pair("if") for each in handlers) and not any(mark in specifier for mark in "|(")
    message = f"`{str(node.value)[:80]}` is a permission rule, and matchers see only tool names, so it never fires"
    remedy = f"write `{tool}`" + " and put the rule in the handler's `if`" * (specifier != "*")
    named = (split_rule(each.strip())[0] for each in _alternatives(str(node.value)))
    if len(tools := dict.fromkeys(filter(_TOOL_NAME.fullmatch, named))) > 1:
        remedy = f"write `{'|'.join(tools)}` and give each rule a handler of its own, with the rule in `if`"
    return Finding(
        node.inner,
        f"{message}; {remedy}",
        (Fix.unsafe(f"Match `{tool}` and filter with `if`", *edits),) if movable else (),
    )


def _dead_names(project: Project, event: str, names: list[str], known: list[str]) -> Iterator[_Dead]:
    for_tools = is_tool_event(project, event)
    retired = tool_table(project).retired if for_tools else {}
    alive = any(name in known or name.startswith("mcp__") for name in names)
    for name in dict.fromkeys(names) if known else ():
        right = nearest(name, known)
        if name in known or right in names:
            continue
        if for_tools and name.startswith("mcp__"):
            if _BARE_SERVER.fullmatch(name):
                rest = ".*" if name.endswith("_") else "__.*"
                yield _Dead(name, "is compared with a tool's whole name", name + rest)
        elif " " in name and all(part in known for part in name.split()):
            yield _Dead(name, "is read as one name", "|".join(name.split()))
        elif name in retired:
            if not alive:
                yield _Dead(name, "is no longer a tool", retired[name], "warning")
        elif right and squash(right) == squash(name):
            yield _Dead(name, "is compared exactly, letter case included", right)
        elif right or not (alive or (event in GROWING_LISTS and not any(each.startswith(name) for each in known))):
            longer = [each for each in known if each.startswith(name)]
            right = right or (longer[0] if len(longer) == 1 else None)
            yield _Dead(
                name, "is not a known tool" if for_tools else f"is not a value that {event} sends", right, "warning"
            )


def _alternatives(pattern: str) -> list[str]:
    depth, cuts = 0, [-1]
    for token in _PATTERN_TOKEN.finditer(pattern):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "|" and not depth:
            cuts.append(token.start())
    return [pattern[start + 1 : end] for start, end in zip(cuts, [*cuts[1:], len(pattern)], strict=True)]


def _recased(pattern: str, known: list[str]) -> str:
    spellings = {name.lower(): name for name in known}
    return _WORD.sub(lambda word: spellings.get(word[0].lower(), word[0]), pattern)


def _dead_patterns(project: Project, event: str, pattern: str, known: list[str]) -> Iterator[_Dead]:
    if error := pattern_error(pattern):
        right = _recased("|".join(part.strip("*") for part in _alternatives(pattern.replace("(?i)", ""))), known)
        works = right and _matches_any(project, right, known) and not right.endswith("|")
        yield _Dead(pattern, f"is not a valid JavaScript pattern ({error.lower()})", right if works else None)
        return
    parts = _alternatives(pattern)
    unmatched = [part for part in parts if known and not _matches_any(project, part, known)]
    for part in dict.fromkeys(unmatched):
        right = _recased(part.strip(), known)
        if right != part and _matches_any(project, right, known):
            if right not in parts and (part.startswith("^") or part != part.strip() or unmatched == parts):
                yield _Dead(part, "is a pattern, in which letter case and spaces count", right, "warning")
        elif part.startswith("mcp__") and "\\." in part:
            yield _Dead(part, "asks for a dot, which no tool's name has", part.replace("\\.", "_"))
        elif is_tool_event(project, event):
            if _SEPARATOR.search(part) and all(each in known for each in _SEPARATOR.split(part)):
                yield _Dead(part, "is read as one name", _SEPARATOR.sub("|", part))
            elif _NEVER_IN_A_NAME.search(_HARMLESS.sub("", part)) or split_rule(part)[0] in known:
                yield _Dead(part, "is compared with the tool's name alone")
        elif unmatched == parts and event not in GROWING_LISTS:
            yield _Dead(part, f"matches no value that {event} sends", None, "warning")
