"""The shape that a skill or agent says its reply has."""

from skillwire.facts.contracts import contract
from skillwire.facts.shapes.model import Documented
from skillwire.facts.shapes.prose import DATA_FILE, inline_shape, shape_after
from skillwire.facts.shapes.trees import schema_shape
from skillwire.syntax.markdown import blocks
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_HEADING = rx(r"(?i)(?:[\w ]{0,12}[.:] )?(?:\w+ )?(?:outputs?|returns?|response(?= f)|reply)(?: \w+)?\W*")
_ORDER = rx(
    r"(?i)\W*(?:[\w ,]{0,40}, |then |always )?"
    r"(?:return|respond|reply|answer|your (?:final )?(?:reply|response|message))\b"
)
_VERBS = ("eturn", "espon", "eply", "utput", "nswer")
_MAX_SECTION = 8000


@per_file
def reply_shape(source: Source) -> Documented | None:
    """An inline schema of its contract, else the first shape under an "Output" heading or after an order to return."""
    declared = contract(source)
    for entry in declared.produces if declared else ():
        if entry.is_reply and entry.schema:
            return Documented(schema_shape(entry.schema), entry.schema.span, "schema")
    parts = outline(source)
    for section in parts.sections if "`" in source.text else parts.sections_titled(_VERBS):
        text = source.text[section.start : section.end]
        is_output = bool(_HEADING.fullmatch(section.title[:80]))
        if len(text) > _MAX_SECTION or not (is_output or ("`" in text and any(verb in text for verb in _VERBS))):
            continue
        near = blocks(source, section)
        for index, block in enumerate(near):
            if block.kind == "code":
                continue
            if DATA_FILE.search(source.text, block.start, block.end):
                break
            if (is_output and index < 3) or _ORDER.match(source.text, block.start, block.end):
                found = shape_after(source, near, index, "", 1) or inline_shape(source, block, block.start, block.end)
                if found and not all(field.name.isupper() for _, field in found.shape.walk()):  # a legend of symbols
                    return found
    return None
