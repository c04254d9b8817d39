"""What a Markdown file says is done with each data file and document that it names."""

from skillwire.facts.command_lines import SHELL_FENCES, argument_role, command_around, looks_like_command
from skillwire.facts.file_names import FileName, file_names
from skillwire.facts.file_wording import NAME, Reading, read_label, read_sentence, sentence_cues
from skillwire.scripts.file_access.model import Cue, Depth, Mention, Role
from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.markdown import Block, block_at
from skillwire.syntax.outline import Fence, Section, outline
from skillwire.syntax.sentences import sentence_bounds
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_REACH = 600
_CODE_SPAN = rx(r"`[^`]*`")
_EXTENSION = r"\.(?:jsonl?|ya?ml|md|csv|py|sh)\b"
_HAS_NAME = rx(_EXTENSION)
_BARE_NAME = rx(r"[\w./<>{}$*-]{1,200}" + _EXTENSION)
_LOADS = rx(r"(?i)read|load|open|require|import|parse")
_SAVES = rx(r"""(?i)write|dump|save|to_(?:csv|json)|["'][wa]b?["']""")
_OWN_LABEL = rx(r"\n[> ]*+\*\*(?:In|Out)puts?:?\*\*[^\n]*+\Z")
_TREE = rx(r"[├└│]")
_TEACHING = rx(r"(?i)\b(?:examples?|samples?|tutorial|quick ?start|troubleshooting|anti-patterns?)\b")
_TEACHING_STEMS = ("ample", "tutorial", "quick", "troubleshooting", "anti-pattern")


def mentions(source: Source) -> tuple[Mention, ...]:
    """Every mention. Where only a few names matter, `mention_of` them alone."""
    return tuple(mention_of(source, name) for name in file_names(source) if not name.is_script)


@per_file
def mention_of(source: Source, name: FileName) -> Mention:
    if name.start < body_start(source):
        start, end = command_around(source.text, name.start, 0, body_start(source))
        return _mention(source, name, "mention", "prose", start, end, frozenset({"reported"}))
    fence = outline(source).fence_at(name.start)
    found = _in_fence(source, name, fence) if fence else _in_prose(source, name)
    if found.depth == "prose" and source.text.endswith(("=", '="', "='"), 0, name.start):
        found = found._replace(role="maybe")
    if "path/to" in name.folder or _teaches(source, name.start):
        return found._replace(cues=found.cues | {"example"})
    return found


@per_file
def _teaching_sections(source: Source) -> frozenset[Section]:
    return frozenset(each for each in outline(source).sections_titled(_TEACHING_STEMS) if _TEACHING.search(each.title))


def _teaches(source: Source, offset: int) -> bool:
    return bool(_teaching_sections(source)) and _is_taught(source, outline(source).section_at(offset).start)


@per_file
def _is_taught(source: Source, section_start: int) -> bool:
    return not _teaching_sections(source).isdisjoint(outline(source).headings_above(section_start)[:3])


def _mention(
    source: Source, name: FileName, role: Role, depth: Depth, start: int, end: int, cues: frozenset[Cue] = frozenset()
) -> Mention:
    span, context = source.span(name.start, name.end), source.span(min(start, name.start), max(end, name.end))
    depth = "presence" if role == "presence" else depth
    return Mention(name.pattern, name.folder, role, depth, span, name.name, context, cues)


def _in_command(source: Source, name: FileName, start: int, end: int) -> Mention:
    role, cues = argument_role(source.text[start : name.start], source.text[name.end : end])
    return _mention(source, name, role, "argument", start, end, cues)


def _in_fence(source: Source, name: FileName, fence: Fence) -> Mention:
    start, end = command_around(source.text, name.start, min(fence.content_start, name.start), fence.content_end)
    line = source.text[start:end]
    if fence.language in SHELL_FENCES or (not fence.language and looks_like_command(line)):
        found = _in_command(source, name, start, end)
        lead = (
            introduction_at(source, name.start) if found.role == "write" and "third-party" not in found.cues else None
        )
        return found._replace(cues=found.cues | sentence_cues(_plain(source.text[slice(*lead)]), "")) if lead else found
    if fence.language in fence_languages.PROSE and not _TREE.search(line):
        before, after = _plain(source.text[start : name.start]), _plain(source.text[name.end : end])
        reading = read_sentence(before, after) or Reading("mention")
        cues = reading.cues | sentence_cues(before, after)
        return _mention(source, name, reading.role, "prose", start, end, cues | {"example"} if fence.language else cues)
    loads = _LOADS.search(line) and not _SAVES.search(line)
    return _mention(source, name, "maybe" if loads else "mention", "prose", start, end, frozenset({"example"}))


def _plain(text: str) -> str:
    text = _CODE_SPAN.sub(NAME, text) if "`" in text else text
    return (_BARE_NAME.sub(NAME, text) if "." in text and _HAS_NAME.search(text) else text).lower()


def _in_prose(source: Source, name: FileName) -> Mention:
    text, block = source.text, block_at(source, name.start)
    if block is None:
        return _mention(source, name, "mention", "prose", name.start, name.end)
    if block.kind == "code":
        return _in_command(source, name, *command_around(text, name.start, block.start, block.end))
    left, right = block.code_span_at(name.start) or (name.start, name.end)
    if left < name.start - 2 and looks_like_command(text[left + 1 : right - 1]):
        return _in_command(source, name, max(left + 1, name.start - _REACH), min(right - 1, name.end + _REACH))
    start, end = sentence_bounds(source, block, left, right)
    if block.kind == "item" and (label := _OWN_LABEL.search(text, start, left)):
        start = label.start() + 1  # to Markdown the line only continues the item above
    before, after = _plain(text[start:left]), _plain(text[right:end])
    reading, cues = read_sentence(before, after), sentence_cues(before, after)
    if reading is None and block.kind != "heading" and len(before.replace(NAME, "").split()) <= 6:
        reading, cues = _introduced(source, block), cues | {"listed"}
    reading = reading or Reading("mention")
    return _mention(source, name, reading.role, "prose", start, end, cues | reading.cues)


def sentence_at(source: Source, start: int, end: int) -> tuple[int, int]:
    """The sentence that holds some text, or its line if that is code."""
    block = None if outline(source).fence_at(start) else block_at(source, start)
    if block is None or block.kind == "code":
        return command_around(source.text, start, 0, len(source.text))
    return sentence_bounds(source, block, start, end)


def introduction_at(source: Source, offset: int) -> tuple[int, int] | None:
    """The sentence that introduces the code block at `offset`."""
    block = block_at(source, offset)
    lead = block.lead if block and block.kind == "code" else None
    return sentence_bounds(source, lead, lead.end - 1, lead.end) if lead else None


def _introduced(source: Source, block: Block) -> Reading | None:
    """The role that a list's lead-in, or failing that its heading, gives to an item with no verb."""
    if block.kind not in ("item", "row"):
        return None
    if block.lead:
        start, end = sentence_bounds(source, block.lead, block.lead.end - 1, block.lead.end)
        lead = _plain(source.text[start:end])
        if reading := read_label(lead):
            return reading._replace(cues=reading.cues | sentence_cues(lead, ""))
    return read_label(_plain(outline(source).section_at(block.start).title[:_REACH]))
