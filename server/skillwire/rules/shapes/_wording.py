"""Words and fixes that the rules about shapes share."""

from collections.abc import Iterable
from typing import Any

from skillwire.project.validation import Violation
from skillwire.rules.findings import Fix
from skillwire.syntax.nodes import Mapping, Node, Scalar, Sequence
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest
from skillwire.text.wording import MOST_LISTED, code, listed

_BOUNDS = {
    "minimum": "is below the minimum of {}",
    "maximum": "is above the maximum of {}",
    "exclusiveMinimum": "must be greater than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "is not a multiple of {}",
    "minLength": "is shorter than the minimum length of {}",
    "maxLength": "is longer than the maximum length of {}",
    "minItems": "has fewer items than the minimum of {}",
    "maxItems": "has more items than the maximum of {}",
    "minProperties": "has fewer fields than the minimum of {}",
    "maxProperties": "has more fields than the maximum of {}",
    "pattern": "does not match the pattern {}",
    "uniqueItems": "holds the same item twice",
    "anyOf": "fits none of the allowed forms",
    "oneOf": "does not fit exactly one of the allowed forms",
}


def replacements(span: Span, meant: str | None, others: Iterable[str] = ()) -> tuple[Fix, ...]:
    """The likely word as a fix, else each possible one as a choice."""
    if meant:
        return (Fix.unsafe(f"Change to {code(meant)}", Edit(span, meant)),)
    choices = list(dict.fromkeys(others))[:MOST_LISTED]
    return tuple(Fix.choice(f"Change to {code(other)}", Edit(span, other)) for other in choices)


def token(node: Node) -> Span:
    """What to underline: a value, or the first character of a list or an object."""
    return node.span if isinstance(node, Scalar) else node.span._replace(end=min(node.span.start + 1, node.span.end))


def explain(violation: Violation) -> tuple[Span, str, tuple[Fix, ...]]:
    """Where a violation lies, a clause that says what is wrong, and its fixes."""
    node, keyword, expected = violation
    subject = (
        "this object"
        if isinstance(node, Mapping)
        else "this list"
        if isinstance(node, Sequence)
        else code(node.plain())
    )
    if keyword in ("enum", "const"):
        allowed = expected if keyword == "enum" and isinstance(expected, list) else [expected]
        return token(node), f"{subject} is not {listed(allowed)}", _renames(node, allowed)
    if keyword == "required":
        slip = nearest(expected, (pair.name for pair in node.pairs))
        if pair := node.pair(slip or ""):
            return (
                pair.key.span,
                f"{code(slip)} stands where {code(expected)} is required",
                _renames(pair.key, [expected]),
            )
        return token(node), f"{subject} lacks the required field {code(expected)}", ()
    if keyword == "additionalProperties" and isinstance(expected, list):
        return (
            token(node),
            f"{subject} is not among the fields {listed(expected, 'and')}",
            _renames(node, expected, False),
        )
    if keyword == "type":
        return (
            token(node),
            f"{subject} is not of type {listed(expected if isinstance(expected, list) else [expected])}",
            (),
        )
    return token(node), f"{subject} {_BOUNDS.get(keyword, f'breaks the `{keyword}` rule').format(code(expected))}", ()


def _renames(node: Node, allowed: list[Any], offer_all: bool = True) -> tuple[Fix, ...]:
    words = [each for each in allowed if isinstance(each, str)]
    if node.string is None:
        return ()
    if meant := nearest(node.string, words):
        return (Fix.unsafe(f"Change to {code(meant)}", replace_scalar(node, meant)),)
    offered = words[:MOST_LISTED] if offer_all else []
    return tuple(Fix.choice(f"Change to {code(word)}", replace_scalar(node, word)) for word in offered)
