"""What the words around a path show: that the model is to use it, that it is made later, or that it is another's."""

from skillwire.facts.command_lines import SHELL_FENCES
from skillwire.facts.links import BUNDLE_FOLDERS
from skillwire.syntax.markdown import block_at
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import Sentence
from skillwire.text import paths
from skillwire.text.english import FALL_BACK, PLANNED
from skillwire.text.file_types import SCRIPTS
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span
from skillwire.text.spelling import squash

_RUNNER = r"python[\d.]*|node|bash|sh|zsh|bun|deno|ruby|tsx|pwsh|source|cat"
_VERB = (
    r"see|read|load|follow|consult|open|review|check|apply|use|using|copy|fill in|refer to|reference|work through"
    r"|run|execute|call|invoke|start from"
)
_ORDER = rx(
    rf"(?i)\b(?:{_VERB}|{_RUNNER}|cp)(?: (?:-[\w-]+|also|the|script|file|template|helper|bundled|from|in|at))*"
    r"[:*]* [`*\"'@]*$"
)
_ORDER_ANYWHERE = rx(rf"(?i)\b(?:{_VERB})\b|\b(?:in|at|from|per) [*]*\[|^\W*(?:details|more|reference|guide)\W*:")
_ENTRY = rx(r"(?:^[\s\d.#>*+-]*|[:：|→—][\s*]*|\s-\s+|\b(?:in|from|at|per|via|with|bundled) |\w=)[`*\"']*$")
_HEAD = rx(r"(?:^|\|)[\s\d.#>*+`-]*(?:\[[^\[\]]*\]\()?$")
_ONE_OF_A_PAIR = rx(r"`[^`\s]++` (?:\+|and) (?=`$)")
_COPIES_SCRIPTS = rx(
    r"(?im)^[\s\d.*-]{0,12}+copy (?:(?:the|these|its|bundled|skill's) ){0,3}scripts"
    r" (?:in)?to (?:the|your) [\w'’ ]{0,20}project\b"
)
_ONLY_IF_THERE = rx(r"(?i)\(only (?:if|when) ([^()]{1,80}) exists?\)$")
_INJECTED = rx(rf"(?:^|\s)!`(?:(?:{_RUNNER}|uv run) )?\"?$")
_CREATES = rx(
    r"(?i)(?:(?<![-=])>|\s-o|--out[\w-]*|\btee|\btouch|\bmkdir(?: -p)?"
    r"|\[ ! -[efsx]|(?:\[|\btest) -[efsx]|\b(?:cp|mv|ln)(?: -\w+)? \S+|\brm(?: -\w+)?)[ =]*[\"'`]?$"
    r"|\b(?:creat|writ|sav|generat|stor|add|append|produc|put|plac|mov|output|record|cach)(?:e|es|ed|s|ing)?\b[^`;]{0,60}[`*\"]*$"
    r"|\b(?:copy|download|export|install|render|scaffold)\b.{0,120}\b(?:to|into|as) [`*\"]*$"
    r"|^\W*name (?:the|each|your) (?:file|image)s?\b[^`;.]{0,60}: [`*]*$"
    r"|\b(?:update|maintain|initiali[sz]e|log to) [`*\"]*$"
)
_AIMS_AT = rx(
    r"(?i)(?:\b(?:to|into|as)|\b(?:create|write|save|generate|produce)(?: (?:the|a|new|file)){0,3}):? [`*\"]*$"
)
_IS_MADE = rx(
    r"(?i)[`*\")]* (?:\(|(?:which |that )?(?:is|are|gets?|will be) )(?:auto-?|\w+ly )?"
    r"(?:created|generated|written|produced|downloaded|built|git-?ignored)\b"
)
_LABEL_END = rx(r"[`*:) ]{0,8}\r?\n\s{0,20}(?=```)")
_FALLBACK = rx(
    r"(?i)\b(?:if|when)\b[^.\n]{0,80}\b(?:(?:not|n't) (?:yet )?(?:exist|found|present|available|there|set\b)"
    rf"|(?:it|file|script)(?: is|'s) (?:missing|absent|unavailable))|\bif (?:missing|absent)|\b{FALL_BACK}\b"
)
_LATER_FALLBACK = rx(
    r"(?m)^\W{0,4}If (?:the|this|that) (?:script|helper|path)(?: \w+)? (?:is|does|can)"
    r"(?:n't| ?not| missing| un\w+)(?: be)? ?(?:exist|found|available|present|run\b|,)"
)
_ANOTHER_FILE = rx(r"\w\.[a-z]{2,4}\b")
_INSTALLED = rx(r"\.claude/plugins/(?:cache|marketplaces)/[\w*./@-]{1,300}")
_IF_THERE = rx(r"(?i)\b(?:script|helper)\b(?: (?:if|when)(?: it(?: is|'s)?)?| is)? (?:exists|present|available)\W*$")
_IF_ANY = rx(r"(?i)\W*if (?:[\w-]++ ){1,3}(?:exists?|(?:is|are) (?:present|available)), (?:load|read) (?:it|them)\W*$")
_MARKED_UNWRITTEN = rx(rf"(?i)[`*)]* \((?:stub|placeholder|not yet written|coming soon|{PLANNED})(?:[),:;]| [-—–])")
_OR_INSTALLED = rx(
    r"[`*]*+,?\s++\(?or\s++(?:(?:from|in)\s++)?(?:the|its)\s++installed\s++(?:[\w-]++\s++)?(?:copy|version|plugin)\b"
)
_FALLBACK_REACH = 160
_BLOCK_REACH = 600
_LAST_LATIN = "\u024f"
_PLACE = r"repo|repository|project|codebase|workspace|app|package"
_NAME = r"(?:[`*]+/?[\w:-]+[`*]+|\w+(?:-\w+)+)"
_OWNER_BEFORE = rx(
    r"(?i)(?:\b(?:its|their|your|an?)|(?<!this skill)(?<!the skill)(?<!plugin)['’]s)(?: own| existing)? [`*]*$"
    rf"|{_NAME} ?(?:skill|スキル|스킬|技能)|\bskill `[\w:-]+`|https?://"
    r"|\b(?:repo|repository|project)['’]s (?:own )?[\w-]++ script [^,.;`(]{0,40}+\(`(?:\w++ )?$"
    r"|\b(?:its|their) (?:[\w-]++ ){1,2}(?:owns|holds|ships) [`*]*$"
    r"|\band its (?:reference )?(?:file|script) [`*]*$|\bskills (?:each |all )?(?:bundle|ship|carry) "
    rf"|\b(?:in|from|inside|within) (?:the|your|each|that) (?:[\w'’-]+ )?(?:{_PLACE})\b(?: root)?[,:]"
    rf"|\bif (?:the|your) (?:{_PLACE}) (?:has|contains|provides)(?: (?:its own|one|a copy)\b|[^,]{{0,80}}$)"
)
_OWNER_AFTER = rx(
    rf"(?i)[`*\")]* \(?(?:in|from|of|under|inside|at) (?!this\b|the skill\b)(?:\S+ ){{0,3}}(?:skill|{_PLACE})\b"
)
_OTHER_BASE = rx(rf"(?i)\brelative to (?:the|your) (?:[\w'’-]+ )?(?:{_PLACE}|working)\b|\bin a (?:\w+ )?clone of\b")
_RUN_FROM = rx(
    rf"(?i)\b(?:from|in|at) (?:the |your |a |that )?(?:[\w'’-]+ )?"
    rf"(?:(?:{_PLACE})(?:['’]s)? root|root of (?:the|your) (?:{_PLACE})|clone)\b"
)
_ENTERS_A_CLONE = rx(r"git clone \S{1,200}?/([\w.-]{1,100}?)(?:\.git)?(?:\s++| && )cd \1\s")
_CHANGES_FOLDER = rx(r"(?m)(?:^|&&|;)[ \t]*+(?:\$ )?cd ++([^\s;&]++)")
_OWN_FOLDER = rx(r"CLAUDE_|(?i:(?:skill|plugin|base)[_-]?(?:dir|root|path))")
_PAGE = rx(r"(?<![A-Za-z])(?:HTML|CSS)(?![A-Za-z])")
_FROM_ITS_TOP = rx(r"relative to (?:\w++ ){0,2}(?:repo|repository|plugin)(?:['’]s)? root")
_FOR_PEOPLE = rx(r"(?i)\b(?:humans?|maintainers?)[- ]only\b|\bfor (?:humans|human readers|maintainers|contributors)\b")
_REMINDER = rx(r"<!-- ?TODO:? (?i:add|create|customi[sz]e|fill|replace|write)\b")
_OWN_BEFORE = rx(r"(?i)\b(?:bundled|this skill['’]s)(?: [a-z]+){0,2} [`*]*$")
_OWN_AFTER = rx(r"(?i)[`*]* \(?(?:in|from|bundled with) this skill\b")
_TICKED = rx(r"`([^`]++)`")
_LINK_LABEL = rx(r"\[[^\[\]]*+\]\($")
_NOT_SHIPPED = rx(
    rf"(?i)\b(?:{PLANNED}|changelog|version history"
    r"|outputs?|deliverables?|generate[sd]?|create[sd]|produce[sd]?|scaffolds?)\b"
    r"|(?<!when )(?<!before )(?<!for )(?<!while )\b(?:generat|produc)ing:\W*$"
)


def is_ordered(sentence: Sentence) -> bool:
    """Whether the path is the object of an order to read or run it, or of a command that does so."""
    return _ORDER.search(sentence.before[-60:]) is not None


def sends_there(sentence: Sentence) -> bool:
    """Whether an order to read or run comes anywhere before the path, or in a table opens a cell before it."""
    *earlier, own = sentence.before.split("|")
    return bool(_ORDER_ANYWHERE.search(own) or any(_ORDER_ANYWHERE.match(cell.strip(" *")) for cell in earlier))


@per_file
def counts_from_elsewhere(source: Source, for_commands: bool) -> bool:
    """Whether the text says that paths begin in the project or a clone, or else that commands are run from there."""
    text = source.text
    if ("elative to" in text or "clone of" in text) and _OTHER_BASE.search(text):
        return True
    return for_commands and (" root" in text or " clone" in text) and _RUN_FROM.search(text) is not None


@per_file
def counts_from_its_top(source: Source) -> bool:
    """Whether the text says that paths begin at the root of a repository or a plugin."""
    return _FROM_ITS_TOP.search(source.text) is not None


@per_file
def enters_a_clone(source: Source) -> bool:
    """Whether the text has a repository cloned and entered, to which its links may lead."""
    return _ENTERS_A_CLONE.search(source.text) is not None


@per_file
def has_scripts_copied(source: Source) -> bool:
    """Whether a step puts the skill's scripts into the user's project, from where their paths are then counted."""
    return "scripts" in source.text and _COPIES_SCRIPTS.search(source.text) is not None


@per_file
def is_a_draft(source: Source) -> bool:
    """Whether it holds several comments that are reminders to add things, so that its author knows of gaps."""
    return len(_REMINDER.findall(source.text)) > 1


def follows_a_cd(source: Source, span: Span) -> bool:
    """Whether its block of code has moved to a folder that no variable of the plugin's leads to."""
    fence = outline(source).fence_at(span.start)
    if fence is None:
        return False
    entered = _CHANGES_FOLDER.findall(source.text, max(fence.content_start, span.start - _BLOCK_REACH), span.start)
    return bool(entered) and not _OWN_FOLDER.search(entered[-1])


def is_for_a_page(sentence: Sentence) -> bool:
    """Whether the sentence has turned to a web page, which may hold the path."""
    return _PAGE.search(sentence.before) is not None and not sends_there(sentence)


def is_not_for_the_model(sentence: Sentence) -> bool:
    """Whether the file is offered to people alone."""
    return not is_ordered(sentence) and bool(_FOR_PEOPLE.search(f"{sentence.lead} {sentence.before} {sentence.after}"))


def is_entry(sentence: Sentence) -> bool:
    """Whether the path heads a line, follows a label, or is given as the place where something is."""
    is_shown = is_comment(sentence) or (sentence.in_code_block and sentence.before.lstrip().startswith("- "))
    return not is_shown and _ENTRY.search(sentence.before) is not None


def is_comment(sentence: Sentence) -> bool:
    """Whether the line is a comment in a block of code."""
    return sentence.in_code_block and sentence.before.lstrip().startswith("#")


def is_commented_out(source: Source, offset: int) -> bool:
    """Whether `offset` is in an HTML comment."""
    block = block_at(source, offset)
    if block is None or block.kind == "code":
        return False
    opened = source.text.rfind("<!--", max(block.start, offset - _BLOCK_REACH), offset)
    return opened >= 0 and not block.code_span_at(opened) and source.text.find("-->", opened, offset) < 0


def follows_another_name(source: Source, span: Span, sentence: Sentence) -> bool:
    """Whether something that is not bundled is named first, from which the path may be counted.

    That is any name in its sentence, or a folder earlier in its block or in what introduces the block.
    """
    block = block_at(source, span.start)
    places = [(block.start, span.start)] if block and block.kind != "code" else []
    places += [block.lead[:2]] if block and block.lead else []
    earlier = (source.text[max(start, end - _BLOCK_REACH) : end] for start, end in places)
    folders = [name for text in earlier for name in _TICKED.findall(text) if name.endswith("/")]
    names = (*_TICKED.findall(sentence.before), *folders)
    return any(name[0] != "$" and name.removeprefix("./").partition("/")[0] not in BUNDLE_FOLDERS for name in names)


def is_title(source: Source, span: Span) -> bool:
    """Whether the path is in a heading, which says what a section is about and sends the model nowhere."""
    block = block_at(source, span.start)
    return block is not None and block.kind == "heading"


def is_listed(sentence: Sentence) -> bool:
    """Whether the path heads a line, an item or a cell."""
    return _HEAD.search(sentence.before) is not None


def is_in_other_script(sentence: Sentence) -> bool:
    """Whether the words that would say what is done with the path are not in Latin letters, and so are not read."""
    words = sentence.before.rpartition("|")[2] + sentence.after.partition("|")[0]
    return not sentence.in_code_block and sum(char > _LAST_LATIN and char.isalpha() for char in words) > 1


def is_injected(sentence: Sentence) -> bool:
    """Whether a shell injection runs or prints the file."""
    return _INJECTED.search(sentence.before) is not None


def is_created(sentence: Sentence) -> bool:
    """Whether the sentence makes the file, or tests for it."""
    return bool(_CREATES.search(_LINK_LABEL.sub("", sentence.before[-150:])) or _IS_MADE.match(sentence.after))


def is_the_result(sentence: Sentence) -> bool:
    """Whether the file is what the sentence makes, and not the pattern or source for something else."""
    return is_created(sentence) and not sends_there(sentence) and bool(_AIMS_AT.search(sentence.before[-150:]))


def is_spelt_out(source: Source, span: Span) -> bool:
    """Whether the path labels a fence that holds the file's text, for the model to write."""
    label = _LABEL_END.match(source.text, span.end)
    fence = outline(source).fence_at(label.end()) if label else None
    if fence is None or fence.start < span.start:
        return False
    content = source.text[fence.content_start : fence.content_end]
    return content.startswith("#!") or (fence.language not in ("", "json", *SHELL_FENCES) and content.count("\n") > 3)


def has_fallback(source: Source, span: Span, sentence: Sentence) -> bool:
    """Whether the command, or the text that comes next, provides for the file's absence or admits it."""
    if (sentence.in_code_block or sentence.in_code_span) and "||" in sentence.after.partition("`")[0]:
        return True
    if sentence.in_code_block and _IF_THERE.search(sentence.lead):
        return True
    if _IF_ANY.match(sentence.lead) or _MARKED_UNWRITTEN.match(sentence.after) or _OR_INSTALLED.match(sentence.after):
        return True
    _, section_end, _, title = outline(source).section_at(span.start)
    if _is_its_condition(title, source.text[span.start : span.end]):
        return True
    later = _LATER_FALLBACK.search(source.text, span.end, min(span.end + _BLOCK_REACH, section_end))
    if later and not _ANOTHER_FILE.search(source.text, span.end, later.start()):
        return True
    end = min(span.end + _FALLBACK_REACH, section_end)
    stop = source.text.find(". ", span.end, span.end + len(sentence.after) + 2)
    start = stop if stop >= 0 else source.line_span(span.start).end
    following = source.text[start:end].lstrip(". \r\n`*-")
    return _FALLBACK.match(following) is not None or _FALLBACK.search(sentence.before) is not None


def _is_its_condition(title: str, written: str) -> bool:
    """Whether a heading holds only if this very file exists. A script is not what such words mean, unless named."""
    subject = found[1] if (found := _ONLY_IF_THERE.search(title)) else ""
    name = paths.name(written)
    is_spoken_of = not name.endswith(SCRIPTS) and squash(name.rpartition(".")[0]) in squash(subject)
    return bool(subject) and (subject in ("it", "they", "the file") or name in subject or is_spoken_of)


def installed_paths(source: Source, start: int, end: int) -> list[str]:
    """The paths in a range that lead to where plugins and marketplaces are installed."""
    return [each.rstrip("*./-") for each in _INSTALLED.findall(source.text, start, end)]


def is_called_bundled(sentence: Sentence) -> bool:
    """Whether the sentence says that the file comes with this skill."""
    return bool(_OWN_BEFORE.search(sentence.before[-60:]) or _OWN_AFTER.match(sentence.after))


def may_be_called_bundled(source: Source, span: Span) -> bool:
    """A screen for `is_called_bundled` that parses no Markdown."""
    around = source.text[max(span.start - 60, 0) : span.end + 60].lower()
    return "bundled" in around or "this skill" in around


def has_other_owner(sentence: Sentence) -> bool:
    """Whether the sentence places the file in another skill, or in the user's project."""
    before = "" if sentence.in_code_block else sentence.before.rpartition("|")[2]
    return bool(_OWNER_BEFORE.search(before) or _OWNER_AFTER.match(sentence.after))


def lists_other_files(source: Source, span: Span, sentence: Sentence) -> bool:
    """Whether the path heads an item in a list or a section of what is to be made or belongs to another skill."""
    if not is_listed(sentence._replace(before=_ONE_OF_A_PAIR.sub("", sentence.before))):
        return False
    title = outline(source).section_at(span.start)
    return bool(
        _NOT_SHIPPED.search(sentence.lead)
        or _OWNER_BEFORE.search(sentence.lead)
        or (title.level > 1 and _NOT_SHIPPED.search(title.title))
    )
