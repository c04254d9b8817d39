"""Whether a file fixes the shape of something that it produces, so that a consumer could check it."""

from collections.abc import Iterator
from itertools import chain

from skillwire.facts.contracts import is_contract
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.syntax import fence_languages
from skillwire.syntax.outline import Fence, Section, outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_TEXT = fence_languages.PROSE | {"xml", "csv"}
_TYPED = frozenset({"typescript", "ts"})
_SHELL = fence_languages.SHELL | {""}
_TELLING = fence_languages.DATA | _TEXT | _TYPED | _SHELL
_SAMPLE = 1500
"""How much of a fence or a section is enough to tell what it is."""

_RESULT = r"(?:outputs?|reports?|reporting|results?|returns?|deliverables?|findings|verdict|summary)"
_RESULT_WORDS = (
    "output", "report", "result", "return", "deliverable", "findings", "verdict", "summary",
    "format", "template", "structure", "schema",
)  # fmt: skip
_OUTPUT_WORDS = ("output", "report", "return", "response ", "result ", "deliverable ", "finding")
"""A title that names a format or an output holds one of these."""
_RESULT_TITLE = rx(
    rf"\b{_RESULT}\b"
    r"|\b(?:response|reply|answer|review|comment|plan|document|message) (?:format|structure|template|schema)"
    r"|^\W*(?:the )?(?:format|template|schema)\W*$|\b(?:standard|required|final) (?:format|structure)"
)
_TEMPLATE_TITLE = rx(r"\b(?:template|format)\b")
_FORMAT_TITLE = rx(
    r"\b(?:output|report|response|result|deliverable) (?:format|structure|contract|schema|template|sections|fields)\b"
    r"|\b(?:reporting|findings?) (?:format|standard)\b"
    r"|\b(?:generate|write|create|produce) .*\breport$"
)
_OWN_OUTPUT_TITLE = rx(
    r"^(?:(?:step|phase) )?[\W\d]*(?:(?:the|your|final|expected|required) )?(?:outputs?|returns?|report)\W*$"
)
_FOREIGN = rx(
    r"\b(?:inputs?|requests?|query|prompts?|config\w*|settings?|usage|bad|wrong|frontmatter|receives?|given|api|endpoint"
    r"|tool|folder|directory|project structure|commit)\b"
)
_ANOTHERS = rx(
    r"(?<=\w )(?<!\bit )(?<!skill )(?<!agent )(?:returns|prints|outputs|creates)\b|\byou(?: will|.ll| should) see\b"
    r"|\b(?:menu|ask the user|config\w*\.\w+|\.local\.md|package\.json|settings\.json)"
)
_PRODUCE = (
    r"(?:output|return|respond|reply|emit|writ|sav|produc|generat|present|print|report|creat|record|append|display"
    r"|deliver|provid|show|summari[sz]|persist|ask for|build|initiali[sz]|document)"
)
_PRODUCES = rx(rf"\b{_PRODUCE}(?:e|e?s)?\b(?!-)")
_ANNOUNCES = rx(
    rf"\b(?:outputs?|returns?|respond|reply|emit|reports?|findings?|summary|verdict|results?|progress|deliverables?)\b"
    rf"|\b(?:this|these|following|exact|exactly|below)\b.{{0,30}}\b(?:format|structure|shape|schema|template|header|sections)"
    rf"|\b{_PRODUCE}(?:e|e?s)?\b.{{0,120}}\w\.(?:json|jsonl|md)\b|\bgenerated\b.{{0,120}}\w\.json\b"
    r"|\bfor (?:each|every)\b"
)
_SHOWS = rx(rf"\b{_PRODUCE}(?:e|e?s)?\b(?!-)|\b(?:template|format|fallback)\b")

_JSON_KEY = rx(r'"([^"\n]{1,60})"[ \t]*:')
_YAML_KEY = rx(r"(?m)^[ \t-]*+[\w-]++:(?: |\r?$)")
_YAML_CONFIG_KEY = rx(r"\n(?:apiVersion|jobs|stages|services|openapi|steps|hooks|allowed-tools|repos):")
_JSON_CONFIG_KEY = rx(r'"(?:apiVersion|openapi|hooks|mcpServers|scripts|devDependencies|compilerOptions|permissions)":')
_TYPE = rx(r"\s*(?:export )?(?:interface|type) \w+")
_HEADING = rx(r"\n[ \t]*+#{1,6} +\S")
_SLOT = rx(
    r"(?m)^[ \t>*\d.-]*+(?:[^\x00-\x7f]{1,3} )?\*{0,2}[A-Za-z\[][\w /&'()\[\]-]{1,40}+\*{0,2}:(?:\*\*)?(?: |\r?$)"
    r"|^[ \t]*+\|[ :]?-|^[ \t]*+<\w+>"
)
_BLANK = rx(r"\[[A-Za-z][^\]\n]{0,80}\](?!\()|\{[A-Za-z][^}\n]{0,80}\}|<[A-Za-z][^>\n]{0,80}>")
_NOT_A_TEMPLATE = rx(
    r"(?m)^[ \t]*+(?:\$ |(?:npm|npx|git|python3?|pip|curl|cd|uv|docker|import|def|const|function) "
    r"|(?:User|You|Human|Assistant):"
    r"|You are |Task[:(]|subagent_type|prompt:|/[a-z])|[\u251c\u2514]\u2500\u2500 \S+[/.]"
)

_KEY = r"`[A-Za-z_][\w]*+(?:\[\])?(?:: [^`\n]{1,30})?`"
_KEYS = rx(_KEY)
_KEY_RUN = rx(rf"{_KEY}(?:,| \(| and )")
_INLINE_OBJECT = rx(r"`\[?\{\s*+\"?[\w-]++\"?\??\s*+[:,][^`]{3,600}`")
_NAMES_KEYS = rx(
    r"\b(?:keys|fields|columns|schema|top-level"
    r"|(?:each|every) (?:\w+ ){1,3}(?:needs|requires|has|carries|includes|must)"
    r"|(?:each|every) \w+:|each with|(?:returns?|emits?|outputs?)\b.{0,40}(?:json|object|with))"
)
_KEY_WORD = rx(r"\b(?:keys|fields|top-level)\b")
_NAMED_PART = rx(
    r"(?m)^[ \t]*+(?:\*\*[^*\n]{2,60}\*\*"
    r"|(?:[-*+]|\d{1,2}[.)]) +(?:\*\*[^*\n]{2,60}\*\*|`[^`\n]{2,60}`)|\| *+[`*][^|\n]{2,40}\|)"
)
_LIST_ITEM = rx(r"[ \t]*+(?:[-*+|]|\d{1,2}[.)]) ")
_OPENS_PARTS = rx(r":(?=\r?\n)(?:(?<=ions:|elds:|keys:|ings:|ning:|with:)|(?<=\.md`:))")
_PARTS_FOLLOW = rx(
    r"\b(?:these|following|required|fixed|exact)(?: \w+){0,2} (?:sections|fields|keys|columns|headings)\b"
    r"|\b(?:sections|fields|keys|columns|headings):$"
    rf"|\b{_PRODUCE}e?\b.{{0,120}}\w\.(?:md|json)\b`?(?: containing| with| including)?:$"
)
_FORMAT_OF_OTHER = rx(r"\b(?:format|template|schema)\s+(?:\w+\s+)?(?:in|from|of)\s+(?:the\s+)?`/?[\w:-]+`")
_COLUMNS = rx(r"(?:columns?|table)\b[^:,]{0,30}:(?: [^,.]{1,30},){2}|columns (?:[^,. ]{1,30}(?: \w+)?, ){2}")


@per_file
def stated_shape(source: Source) -> Evidence | None:
    """The first place where the file itself spells out a shape of its own."""
    found = chain(_in_fences(source), _in_sections(source), _in_sentences(source))
    return next((Evidence(prose.spot(source, at), reason) for at, reason in found), None)


@per_file
def _result_title(source: Source, section: Section) -> str:
    """Its title in lower case, if that may speak of a result of the file's own."""
    title = section.title.lower()
    return title if any(map(title.__contains__, _RESULT_WORDS)) and not _FOREIGN.search(title) else ""


@per_file
def _titles_a_result(source: Source) -> bool:
    return any(_result_title(source, each) for each in outline(source).sections_titled(_RESULT_WORDS))


def _in_fences(source: Source) -> Iterator[tuple[int, str]]:
    for fence in outline(source).fences:
        language = fence.language
        if language not in _TELLING or (language in fence_languages.DATA and is_contract(fence)):
            continue
        if language in _SHELL and _is_checked_payload(source, fence):
            yield fence.start, "it passes its result, with named keys, to a script"
        if language in fence_languages.DATA or language in _TEXT or language in _TYPED:
            kind = _kind_of(source.text[fence.content_start : min(fence.content_end, fence.start + _SAMPLE)], language)
            if kind and (language not in _TYPED or _titles_a_result(source)) and _is_own_result(source, fence, kind):
                yield fence.start, "a template fixes its report" if kind == "template" else "a block shows its result"


def _is_checked_payload(source: Source, fence: Fence) -> bool:
    text = source.text
    start = text.find("echo '{", fence.content_start, fence.content_end)
    end = text.find("' |", start, fence.content_end) if start >= 0 else -1
    return end >= 0 and len(set(_JSON_KEY.findall(text, start, end))) >= 3 and "jq" not in text[end : end + 8]


def _kind_of(content: str, language: str) -> str | None:
    """`json`, `data` or `template`. None for commands, code, diagrams, dialogue, prompts and configuration."""
    if language in _TYPED:
        return "data" if _TYPE.match(content) else None
    if content.lstrip().startswith(("{", "[")) and _JSON_KEY.search(content):
        return None if _configures(content) else "json"
    if language in fence_languages.DATA:
        return "data" if not _configures(content) and len(_YAML_KEY.findall(content, 0, 400)) >= 2 else None
    if content.lstrip().startswith("---") and ("description:" in content or "\n#" not in content):
        return None
    is_markdown = language in fence_languages.MARKDOWN
    if not is_markdown and (("#" not in content and ":" not in content) or _NOT_A_TEMPLATE.search(content, 0, 400)):
        return None
    parts = chain(_HEADING.finditer("\n" + content) if "#" in content else (), _SLOT.finditer(content, 0, 600))
    return "template" if next(parts, None) and next(parts, None) else None


def _configures(content: str) -> bool:
    return bool("runs-on:" in content or _YAML_CONFIG_KEY.search("\n" + content) or _JSON_CONFIG_KEY.search(content))


def _is_own_result(source: Source, fence: Fence, kind: str) -> bool:
    lead = prose.lead_in(source, fence.start)
    if _ANOTHERS.search(lead) or (_FOREIGN.search(lead) and not _PRODUCES.search(lead)):
        return False
    if _ANNOUNCES.search(lead) and (kind != "data" or _PRODUCES.search(lead)):
        return True
    above = [_result_title(source, each) for each in outline(source).headings_above(fence.start)[:2] if each.level > 1]
    if any(_RESULT_TITLE.search(title) for title in above):
        return True
    if kind == "template" and (_SHOWS.search(lead) or any(_TEMPLATE_TITLE.search(title) for title in above[:1])):
        return fence.language in fence_languages.MARKDOWN or bool(
            _BLANK.search(source.text, fence.start, fence.content_end)
        )
    return False


def _in_sections(source: Source) -> Iterator[tuple[int, str]]:
    """Keys, columns and section names under a heading such as `Output format`."""
    found = outline(source)
    for section in found.sections_titled(_OUTPUT_WORDS):
        fixes_format = _FORMAT_TITLE.search(title := section.title.lower())
        if section.level < 2 or not (
            (fixes_format or _OWN_OUTPUT_TITLE.search(title)) and _result_title(source, section)
        ):
            continue
        start, end = section.start, min(section.end, section.start + _SAMPLE)
        text = source.text[start:end].partition("```")[0]
        if _INLINE_OBJECT.search(text) or len(set(_KEYS.findall(text))) >= 3 or _COLUMNS.search(text):
            yield start, "it names the keys of its result"
        elif len(parts := _NAMED_PART.findall(text)) >= 3 and "/" not in parts[0]:
            yield start, "it names the sections of its result"
        elif _FORMAT_OF_OTHER.search(text):
            yield start, "it follows a format that another component gives"
        elif fixes_format and all(_is_under(found.section_at(at), section) for at in _next_two(source, section)):
            yield start, "headings fix its report"


def _next_two(source: Source, section: Section) -> tuple[int, int]:
    return section.end, outline(source).section_at(section.end).end


def _is_under(section: Section, parent: Section) -> bool:
    return section.level > parent.level


def _in_sentences(source: Source) -> Iterator[tuple[int, str]]:
    for at in prose.code_matches(source, _INLINE_OBJECT):
        if _is_produced(prose.words_before(source, at)):
            yield at, "it names the keys of its result"
    for at in prose.occurrences(source, " columns"):
        before = prose.words_before(source, at)
        if _is_produced(before) and _COLUMNS.search(prose.words_after(source, at)):
            yield at, "it names the columns of its result"
    done = 0
    for at in prose.code_matches(source, _KEY_RUN):
        if at >= done:
            done = prose.block_end(source, at)
            if (count := len(set(_KEYS.findall(source.text, at, done)))) >= 2:
                before = prose.words_before(source, at)
                is_own = _is_produced(before) or before.startswith(("each ", "every ", "required fields"))
                if is_own and _NAMES_KEYS.search(before) and (count >= 3 or _KEY_WORD.search(before)):
                    yield at, "it names the keys of its result"
    for at in prose.matches(source, _OPENS_PARTS):
        end = at + 1
        before = prose.words_before(source, end)
        if _PARTS_FOLLOW.search(before) and _is_produced(before) and _parts_follow(source, end):
            yield at, "it names the sections of its result"


def _is_produced(before: str) -> bool:
    return bool(_PRODUCES.search(before)) and not prose.is_negated(before) and not before.startswith(("if ", "when "))


def _parts_follow(source: Source, offset: int) -> bool:
    """Whether a list of named parts, or a run of headings, comes straight after `offset`."""
    rest = source.text[offset : offset + _SAMPLE].lstrip()
    if rest.startswith("#"):
        section = outline(source).section_at(offset)
        return all(_is_under(outline(source).section_at(at), section) for at in _next_two(source, section))
    return bool(_LIST_ITEM.match(rest)) and len(_NAMED_PART.findall(rest.partition("\n#")[0])) >= 3
