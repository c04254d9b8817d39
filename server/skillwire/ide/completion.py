"""What could be typed at a cursor. The editor narrows the list by what has been typed so far."""

from collections.abc import Iterable, Iterator

from skillwire.facts.file_names import file_names
from skillwire.ide.descriptions import code
from skillwire.ide.documents import Document, Region, document_at, header_range, owner, slot_at
from skillwire.ide.snippets import snippets
from skillwire.ide.vocabulary import Word, agent_words, artifact_words, component_words, field_words, words_for
from skillwire.project.database import Project
from skillwire.project.files import PRUNED
from skillwire.project.resolve import plugin_named
from skillwire.project.resolve_paths import resolve_path
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR, SKILL_DIR, variable_folder
from skillwire.syntax.slots import Slot
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_REACH = 200
_TOKEN = rx(r"[\w:./<>-]*$")
_VARIABLE = rx(r"\$\{\w*$")
_ANCHORED = rx(r"(\$\{?CLAUDE_\w+\}?)\\?\"?((?:/[\w.@+-]+)*)/([\w.@+-]*)$")
_RELATIVE = rx(r"(\]\(|\s@|[`\s](?=[\w.-]+/))((?:[\w.-]+/)*)([\w.-]*)$")
_AGENT_TYPE = rx(r"(?:subagent_type|agentType)[`*\"']*\s*[:=]\s*[`\"']*([\w:-]*)$")
_SKILL_CALL = rx(r"(?:Skill\((?:\{?\s*skill\s*[:=]\s*)?[\"']?|(?<![^\s`(])/)([\w:-]*)$")
_QUALIFIED = rx(r"(?<![\w:/-])([\w-]+):[\w:-]*$")
_TICKED = rx(r"(?<!`)`([\w./-]*)$")
_TOP_KEY = rx(r"(?m)^([\w-]+):")


class Completion(NamedTuple):
    word: Word
    span: Span
    """What it replaces."""
    text: str


def completions(project: Project, path: str, offset: int) -> list[Completion]:
    document = document_at(project, path)
    if document is None:
        return []
    source = document.source
    line_start = source.line_span(offset).start
    before = source.text[max(line_start, offset - _REACH) : offset]

    def replacing(typed: str, words: Iterable[Word]) -> list[Completion]:
        span = source.span(offset - len(typed), offset)
        return [Completion(word, span, word.text) for word in dict.fromkeys(words) if word.offered]

    structured = slot_at(project, document, offset)
    if (structured or document.is_markdown) and (found := _bundled(project, document, before, structured)):
        return replacing(*found)
    if structured:
        region, slot = structured
        return _in_slot(project, document, region, slot, offset) if slot else []
    if before.isalpha() or not before:
        span = source.span(line_start, offset)
        return [
            Completion(Word(label, "snippet", doc), span, body) for label, doc, body in snippets(document, line_start)
        ]
    if match := _AGENT_TYPE.search(before):
        return replacing(match[1], agent_words(project, document.plugin))
    found = _in_prose(project, document, before) if document.is_markdown else None
    return replacing(*found) if found else []


def _in_slot(project: Project, document: Document, region: Region, slot: Slot, offset: int) -> list[Completion]:
    source, is_json = document.source, region == "hooks"
    typed = source.text[slot.start : offset]
    if typed.count("(") > typed.count(")"):
        return []
    token = _TOKEN.search(typed[-_REACH:])
    span = source.span(offset - len(token[0] if token else ""), offset)
    taken = set(slot.earlier)
    if region == "header" and not slot.route and (header := header_range(source)):
        taken.update(match[1] for match in _TOP_KEY.finditer(source.text, *header) if match.start() != span.start)
    has_colon = source.text[offset : offset + 60].partition("\n")[0].lstrip("\"'").startswith(":")
    found = []
    for word in words_for(project, document, region, slot):
        is_key = word.kind in ("key", "event")
        if word.offered and not (is_key and word.text in taken):
            literal = word.text in ("true", "false")
            text = f'"{word.text}"' if is_json and not (slot.quoted or literal) else word.text
            text = " " * (not is_json and source.text.endswith(":", 0, span.start)) + text
            found.append(Completion(word, span, text + ": " * (is_key and not slot.quoted and not has_colon)))
    return found


def _bundled(
    project: Project, document: Document, before: str, structured: tuple[Region, Slot | None] | None
) -> tuple[str, Iterable[Word]] | None:
    """Path variables, and the entries of the folder that has been typed so far."""
    component = owner(project, document)
    if match := _VARIABLE.search(before):
        docs = project.data("events")["environment"] | {SKILL_DIR: "The skill's own folder."}
        in_hook = structured is not None and structured[0] != "contract"
        names = (PLUGIN_ROOT, PROJECT_DIR) if in_hook else (SKILL_DIR, PLUGIN_ROOT, PROJECT_DIR)
        known = (name for name in names if name == PROJECT_DIR or variable_folder(name, document.plugin, component))
        return match[0], [Word(f"${{{name}}}", "variable", docs[name]) for name in known]
    if match := _ANCHORED.search(before):
        folder = resolve_path(project, component, document.source.path, f"{match[1]}{match[2]}/").path
    elif not structured and (match := _RELATIVE.search(before)):
        found = resolve_path(project, component, document.source.path, match[2]) if match[2] else None
        if found and found.status != "found":
            return None
        folder = found.path if found else paths.parent(document.source.path)
    else:
        return None
    return match[3], _entries(project, document, folder) if folder else ()


def _entries(project: Project, document: Document, folder: str) -> Iterator[Word]:
    for name, kind in project.listing(folder).items():
        path = paths.child(folder, name)
        if name not in PRUNED and path != document.source.path:
            doc = code(paths.relative(path, document.plugin.base))
            yield Word(name + "/", "folder", doc) if kind == "folder" else Word(name, "file", doc)


def _in_prose(project: Project, document: Document, before: str) -> tuple[str, Iterable[Word]] | None:
    plugin = document.plugin
    if (match := _QUALIFIED.search(before)) and (named := plugin_named(project, plugin, match[1])):
        return match[0], component_words(project, named, "any", True)
    if match := _SKILL_CALL.search(before):
        named = plugin_named(project, plugin, match[1].partition(":")[0]) if ":" in match[1] else None
        return match[1], component_words(project, named or plugin, "skill", True)
    if before.count("`") % 2 and (match := _TICKED.search(before)):
        files = dict.fromkeys((name.folder, name.pattern) for name in file_names(document.source))
        fields = (word for file in files for word in field_words(project, plugin, *file))
        return match[1], (*component_words(project, plugin, "any", True), *artifact_words(project, plugin), *fields)
    return None
