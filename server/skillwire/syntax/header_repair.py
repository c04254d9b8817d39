"""What Claude Code does to a header that is not YAML before it tries again. See `docs/runtime.md`."""

from skillwire.syntax.nodes import Sequence
from skillwire.syntax.tree_edits import quoted
from skillwire.syntax.yaml_tree import parse_excerpt, second_opinion
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.rewriting import Excerpt
from skillwire.text.source import Source

_LINE = rx(r"(?m)^(?:(\t+)|[A-Za-z_-]++:[ \t]++([^\r\n]++)(\r?)$)")
_SPECIAL = rx(r"[{}\[\]*&#!|>%@`]|: |^,")
_QUOTED_WITH_COMMENT = rx(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')[ \t]++(?:#.*)?""")
_SIMPLE_LIST = rx(r"\[\w[\w |./-]*+(?:, *+\w[\w |./-]*+)*+\]")
_TWO_GROUPS = rx(r"""\[[^\[\]"'#]*+\] *+[^\s#:]""")
_MEANS_SOMETHING = rx(r"""[#&!|>"']|\*[\w-]++(?:[\s,]|$)|\[.*[^\]]$|\[$|\{(?![^{}]*+\}.)|.*\s#""")


class Repair(NamedTuple):
    edits: list[Edit]
    refused: list[Edit]
    """In a file with CRLF line ends, the values whose quoting could change what valid YAML means.

    One such value is enough for Claude Code to quote none.
    """


def repair(source: Source, start: int, end: int) -> Repair:
    """The changes to the lines from `start`, which begins a line, to `end`."""
    edits, in_crlf, risky = [], set(), []
    for line in _LINE.finditer(source.text, start, end):
        if line[1]:
            edits.append(Edit(source.span(*line.span(1)), "  " * len(line[1])))
        elif _is_quoted_by_repair(source, *line.span(2)):
            edits.append(Edit(source.span(*line.span(2)), quoted(line[2])))
            if line[3]:
                in_crlf.add(edits[-1])
            if _MEANS_SOMETHING.match(line[2].rstrip()):
                risky.append(edits[-1])
    if in_crlf and risky:
        return Repair([edit for edit in edits if edit not in in_crlf], risky)
    return Repair(edits, [])


def _is_quoted_by_repair(source: Source, start: int, end: int) -> bool:
    value = source.text[start:end]
    if not _SPECIAL.search(value):
        return False
    if value[0] in "\"'":
        return value[-1] != value[0] and not _QUOTED_WITH_COMMENT.fullmatch(value)
    if value[0] == "[" and not _TWO_GROUPS.match(value):
        parse = second_opinion if ":]" in value or ":," in value else parse_excerpt
        return not (_SIMPLE_LIST.fullmatch(value) or isinstance(parse(Excerpt(source, start, end)).root, Sequence))
    return True
