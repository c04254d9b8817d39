"""What a skill, command or agent says that it never does, and which of those things are tool calls."""

from collections.abc import Iterator
from typing import Literal

from skillwire.facts.read_only import read_only_claim
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.markdown import Block, blocks
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_LONGEST = 300
_NEGATIVE = r"never|refuses? to|(?:do|does|must|may|shall|should|will|can)[ *]*not|(?:do|does|must|wo|ca)n['’]t"
_MARKER = rx(rf"(?i)\b(?:{_NEGATIVE})\b\**|\bread-only\b")
_SPEAKER = rx(
    r"(?i)(?:^|[.!?;:,(—–|]|\s--?|\b(?:you|it|and|but|then|so|this(?! ha[sd]| was| is)(?: \w+)?|"
    r"the (?:skill|agent|command)|claude))"
    r"[\s*_\"']*(?:(?:must|should|will|may|can|shall|also|itself)[\s*]+)?$|^[^a-z]*$"
)
_READ_ONLY_BEFORE = rx(r"(?i)(?:^|[.!?]\s|\b(?:this (?:\w+ )?is|you are)\s)[\s*\"']*(?:(?:strictly|entirely)\s)?\**$")
_READ_ONLY_AFTER = rx(r"\**(?:[.:;]|\s[-—–]|\s*$)")
_CLAUSE_END = rx(
    rf"(?i)`[^`]*+`|\([^()]*+\)|\b[ei]\.[ge]\.|(?P<end>[.!?][*\"')]*(?:\s|$)|[;|—–)]|:\s|\s--?\s|"
    rf",?\s+(?:and\s+|but\s+)?\**(?:{_NEGATIVE})\b)"
)
_CLAUSE_START = rx(r"[.!?;:—–]\s|\s--?\s|^\W+|\"")
_LIST_OF_BANS = rx(rf"(?i)\b(?:{_NEGATIVE}|forbidden|prohibited)\b(?: do| actions)?[\s*:]*$")
_ITEM_START = rx(r"[^\w`]*")

_EDITS = r"edit|modif(?:y|ie)|overwrite|delete|touch|mutate|alter"
_WRITES = r"write|create|change|remove|rename|move|save"
_GIT = r"commit|force[- ]push|push|merge|rebase|amend"
_STARTS = r"run|re-run|execute|invoke|call|use|dispatch|spawn|launch|trigger|delegate"
_VERB = rx(
    rf"(?i)(?:^|,|\b(?:or|and|nor)\b|/)[\s*,]*(?:(?:ever|directly|automatically|manually|itself|silently|also|otherwise)\s+)?"
    rf"({_EDITS}|{_WRITES}|{_GIT}|{_STARTS}|install|publish|deploy|stop|finish|end)(?:e?s)?\b(?![-'’])\**"
)
_IS_EDIT, _IS_WRITE, _IS_GIT = rx(_EDITS), rx(_WRITES), rx(_GIT)
_FILES = rx(
    r"(?i)^(?:to|into|outside|anywhere|anything)\b|^(?:\S+\s+){0,4}?\S*"
    r"(?:\b(?:files?|director(?:y|ies)|folders?|paths?|source|codebase|repo(?:sitory)?|disk)\b|\w/|\.[a-z]{2,4}\b)"
)
_EDITED = rx(r"(?i)^(?:\S+\s+){0,3}?(?:code|tests?|config\w*|migrations?|artifacts?|locations?|lines?|`[^`]+`(?!-))")
_EVERYTHING = rx(
    r"(?i)(?:(?:any|the)\s+)?(?:files?|anything|commands?|codebase|repository)?(?:\s+(?:yourself|at all))?"
)
_PATH = rx(r"(?<![\w<{$/.-])(?:[\w.*-]+/[\w.*/-]*|[\w*-]*\.[a-z][\w.]*\w)")
_FOLDER = rx(r"(?:the |any |existing )?([a-z]+)(?: files?| folder| directory)?")
_CODE = rx(r"`([^`]+)`")
_TOOL = rx(r"\b(?:Write|Edit|NotebookEdit|Bash|WebFetch|WebSearch|Agent|Task|Skill|AskUserQuestion)\b")
_NAMED = rx(r"(?:the\s+|to\s+)?[`*/]*((?:[\w-]+:)?[a-z][\w-]*)(?![\w-]|[`*]*['’]s)")
_AGENTS = rx(r"(?i)^(?:\S+\s+){0,3}?(?:sub-?)?agents?\b")
_COMMANDS = rx(
    r"(?i)^(?:\S+\s+){0,4}?(?:anything|commands?|scripts?|code|tests?|builds?|linters?|servers?|app|tools?|shell|bash)\b"
)
_PROGRAM = rx(
    r"(?:git|gh|npm|npx|pnpm|yarn|pip|rm|sudo|curl|wget|docker|kubectl|terraform)\b(?: (?!or\b|and\b)[\w-]+)?"
)
_GIT_OBJECT = rx(
    r"(?i)^(?:$|(?:\S+\s+){0,4}?\W*(?:main|master|branch\w*|remote|origin|changes|code|files?|secrets?|credentials|"
    r"keys|anything|without|unless|until|directly|automatically|yourself|prs?|git|env)\b)"
)
_PACKAGE_COMMANDS = {"install": ("npm install x", "pip install x"), "publish": ("npm publish",)}
_UNTIL = rx(r"(?i)^(?:(?:the|your) turn\s+)?(?:until|unless|before|without|while)\b")


class Action(NamedTuple):
    """`use` is of the tools in `names`. The others name paths, commands or a component, where the text does."""

    kind: Literal["write", "run", "dispatch", "use", "stop"]
    names: tuple[str, ...] = ()
    total: bool = False
    """Nothing narrows it: no file at all, no command at all."""


class Prohibition(NamedTuple):
    span: Span
    text: str
    actions: tuple[Action, ...]
    """Empty if it is about something that no tool call shows, such as guessing."""


@per_file
def prohibitions(source: Source, components: frozenset[str]) -> tuple[Prohibition, ...]:
    """In file order. `components` are the names that "never run X" can be about, other than programs."""
    found = [each for passage in _passages(source) for each in _in_passage(source, *passage, components)]
    claim = read_only_claim(source)
    if claim and not any(each.span.start <= claim.start < each.span.end for each in found):
        found.append(_read_only(source, claim.start, claim.end))
    return tuple(sorted(found))


def _read_only(source: Source, start: int, end: int) -> Prohibition:
    _, first, last = source.line_span(start)
    lead = _CLAUSE_START.split(source.text[max(first, start - 60) : start])[-1]
    text = _plain(lead + source.text[start : _clause_end(source.text, end, last)])
    return Prohibition(source.span(start, end), text, (Action("write", total=True),))


def _passages(source: Source) -> Iterator[tuple[int, int, bool]]:
    """The description and each run of prose, with whether it is an item of a list of forbidden things."""
    if description := frontmatter(source).fields.get("description"):
        yield description.span.start, description.span.end, False
    for section in outline(source).sections:
        if section.end > body_start(source) and (
            _MARKER.search(source.text, section.start, section.end) or _LIST_OF_BANS.search(section.title)
        ):
            for block in blocks(source, section):
                if block.kind not in ("code", "html") and not block.quoted:
                    yield block.start, block.end, _is_banned_item(source, block, section.title)


def _is_banned_item(source: Source, block: Block, heading: str) -> bool:
    lead = source.text[max(block.lead.start, block.lead.end - 80) : block.lead.end] if block.lead else heading[-80:]
    return block.kind == "item" and bool(_LIST_OF_BANS.search(lead))


def _plain(text: str) -> str:
    return " ".join(text.replace("**", "").split()).rstrip(",\"'")


def _clause_end(text: str, start: int, limit: int) -> int:
    limit = min(limit, start + _LONGEST)
    return next((found.start() for found in _CLAUSE_END.finditer(text, start, limit) if found["end"]), limit)


def _in_passage(source: Source, start: int, end: int, is_ban: bool, names: frozenset[str]) -> Iterator[Prohibition]:
    text = source.text
    first = opening.end() if (opening := _ITEM_START.match(text, start, end)) else start
    if is_ban and first < end and not _MARKER.match(text, first, end):
        stop = _clause_end(text, first, end)
        clause = _plain(text[first:stop])
        yield Prohibition(source.span(first, stop), f"Never: {clause}", _actions(clause, names))
    for marker in _MARKER.finditer(text, start, end):
        at = marker.start()
        before = "x" * (at - first > 40) + text[max(first, at - 40) : at]
        if marker[0].lower() == "read-only":
            if _READ_ONLY_BEFORE.search(before) and _READ_ONLY_AFTER.match(text, marker.end(), end):
                yield _read_only(source, at, marker.end())
        elif _SPEAKER.search(before):
            stop = _clause_end(text, marker.end(), end)
            if (clause := _plain(text[marker.end() : stop])).strip(":"):
                yield Prohibition(source.span(at, stop), _plain(text[at:stop]), _actions(clause, names))


def _actions(clause: str, components: frozenset[str]) -> tuple[Action, ...]:
    """Of "edit or delete tests, or push", each verb with its object. A verb without one shares the next."""
    verbs = list(_VERB.finditer(_CODE.sub(lambda code: "`" + "x" * len(code[1]) + "`", clause)))
    if not verbs or verbs[0].start():
        return ()
    found: list[Action] = []
    thing, vague = "", False
    for verb, end in reversed(list(zip(verbs, [*(each.start() for each in verbs[1:]), len(clause)], strict=True))):
        own = clause[verb.end() : end].strip(" ,")
        thing = own or ("" if _IS_GIT.fullmatch(verb[1].lower()) and not _GIT_OBJECT.match(thing) else thing)
        name = verb[1].lower()
        action = _action(name, thing, components)
        is_vague_write = action is None and (_IS_EDIT.fullmatch(name) or _IS_WRITE.fullmatch(name))
        vague = vague or bool(is_vague_write)
        found += [action] if action else []
    # Beside a tool action, a write of something vague is one too, and must not pass as enforced along with it.
    return tuple(dict.fromkeys([*reversed(found), *[Action("write")] * (vague and bool(found))]))


def _action(verb: str, thing: str, components: frozenset[str]) -> Action | None:
    total = bool(_EVERYTHING.fullmatch(thing))
    if _IS_EDIT.fullmatch(verb) or _IS_WRITE.fullmatch(verb):
        is_edit = _IS_EDIT.fullmatch(verb) and (not thing or _EDITED.match(thing))
        excepted = any(word in thing for word in ("outside", "except", "other than"))
        folder = _FOLDER.fullmatch(thing)
        paths = () if excepted or total else (folder[1] + "/",) if folder else tuple(_PATH.findall(thing))
        return Action("write", paths, total) if is_edit or _FILES.match(thing) else None
    if _IS_GIT.fullmatch(verb):
        words = ["git", "push --force" if verb.startswith("force") else "commit --amend" if verb == "amend" else verb]
        words += [f"origin {branch}" for branch in ("main", "master") if branch in thing and "push" in verb][:1]
        return Action("run", (" ".join(words),)) if _GIT_OBJECT.match(thing) else None
    if verb in ("install", "publish", "deploy"):
        return Action("run", _PACKAGE_COMMANDS.get(verb, ()))
    if verb in ("stop", "finish", "end"):
        return Action("stop") if _UNTIL.match(thing) else None
    return _start(verb, thing, total, components)


def _start(verb: str, thing: str, total: bool, components: frozenset[str]) -> Action | None:
    if _TOOL.match(thing.removeprefix("the ").lstrip("`")):
        tools = tuple(dict.fromkeys(_TOOL.findall(thing)))
        rest = _TOOL.sub("", thing).replace("`", "").replace("/", " ").replace(",", " ").split()
        return Action("use", tools, set(rest) <= {"the", "or", "and", "tool", "tools", "directly"})
    if (named := _NAMED.match(thing)) and (name := named[1].rpartition(":")[2]) in components:
        return Action("dispatch", (name,))
    if verb in ("dispatch", "spawn", "delegate") or (verb != "use" and _AGENTS.match(thing)):
        return Action("dispatch") if verb != "delegate" or _AGENTS.match(thing) else None
    commands = [code for code in _CODE.findall(thing) if verb in ("run", "execute") or _PROGRAM.match(code)]
    commands = commands if thing.startswith("`") else _PROGRAM.findall(thing) if _PROGRAM.match(thing) else []
    is_running = verb in ("run", "re-run", "execute", "launch") and (total or _COMMANDS.match(thing))
    return Action("run", tuple(commands), total) if commands or is_running else None
