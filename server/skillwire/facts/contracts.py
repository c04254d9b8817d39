"""The optional `yaml handoff` block: what a component says that it consumes, produces, checks and hands on to.

Whatever can be made out of a malformed block is kept, so that one slip does not hide the rest.
"""

from skillwire.syntax.nodes import Mapping, Node, Pair, Problem, Scalar, Sequence
from skillwire.syntax.outline import Fence, outline
from skillwire.syntax.yaml_tree import parse_yaml
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

USER = "user"
REPLY = "reply"

_KEY_LINE = rx(r"(?m)^([ \t]*)[A-Za-z_][\w-]*+[ \t]*:")


class Name(NamedTuple):
    """A string of the contract. Its span leaves out any quotes."""

    text: str
    span: Span


class Entry(NamedTuple):
    """An item of `consumes` or `produces`."""

    node: Node
    path: Name
    peers: tuple[Name, ...] = ()
    """The components under `from` or `for`."""
    user: bool = False
    """Whether `from` or `for` names the user."""
    fields: tuple[Name, ...] = ()
    schema_file: Name | None = None
    schema: Mapping | None = None
    """An inline JSON Schema."""

    @property
    def is_reply(self) -> bool:
        return self.path.text == REPLY


class Gate(NamedTuple):
    span: Span
    run: Name | None
    exits: tuple[Name, ...]
    """The keys of `exit`: codes, and `other`."""


class Contract(NamedTuple):
    fence: Fence
    span: Span
    """The fence's opening line."""
    root: Node | None
    problem: Problem | None
    """Why the YAML does not parse. `root` then holds the top-level keys that parse on their own."""
    consumes: tuple[Entry, ...]
    produces: tuple[Entry, ...]
    gate: Gate | None
    next: tuple[Name, ...]
    ends_chain: bool
    """Whether it says `next: []`."""


@per_file
def contract_fences(source: Source) -> tuple[Fence, ...]:
    return tuple([fence for fence in outline(source).fences if "handoff" in fence.info and is_contract(fence)])


def is_contract(fence: Fence) -> bool:
    return fence.info.split() in (["yaml", "handoff"], ["yml", "handoff"])


@per_file
def contract(source: Source) -> Contract | None:
    """The file's first `yaml handoff` block."""
    fences = contract_fences(source)
    if not fences:
        return None
    fence = fences[0]
    root, problem = parse_yaml(source, fence.content_start, fence.content_end)
    if problem:
        root = _sound_keys(source, fence)
    keys = root or Scalar(source.span(fence.start, fence.start), None)
    following = keys.get("next")
    return Contract(
        fence,
        source.span(fence.start, source.line_span(fence.start).end),
        root,
        problem,
        _entries(keys.get("consumes"), "from"),
        _entries(keys.get("produces"), "for"),
        _gate(keys.pair("gate")),
        tuple(name for name in _names(following) if name.text != USER),
        isinstance(following, Sequence) and not following.items,
    )


def _sound_keys(source: Source, fence: Fence) -> Mapping:
    lines = list(_KEY_LINE.finditer(source.text, fence.content_start, fence.content_end))
    starts = [line.start() for line in lines if line[1] == lines[0][1]]
    parts = (parse_yaml(source, *ends).root for ends in zip(starts, [*starts[1:], fence.content_end], strict=False))
    pairs = tuple(pair for part in parts if part for pair in part.pairs)
    return Mapping(source.span(fence.content_start, fence.content_end), pairs, flow=False)


def _name(node: Node | None) -> Name | None:
    return Name(node.string.strip(), node.inner) if isinstance(node, Scalar) and node.string else None


def _names(node: Node | None) -> tuple[Name, ...]:
    return tuple(name for item in (node.one_or_many() if node else ()) if (name := _name(item)))


def _entries(node: Node | None, peer_key: str) -> tuple[Entry, ...]:
    found = []
    for item in node.one_or_many() if node else ():
        if path := _name(item) or _name(item.get("path")):
            peers, schema = _names(item.get(peer_key)), item.get("schema")
            components = tuple(peer for peer in peers if peer.text != USER)
            inline = schema if isinstance(schema, Mapping) else None
            user = len(components) < len(peers)
            found.append(Entry(item, path, components, user, _names(item.get("fields")), _name(schema), inline))
    return tuple(found)


def _gate(pair: Pair | None) -> Gate | None:
    if pair is None or not isinstance(pair.value, Mapping):
        return None
    exits = pair.value.get("exit")
    codes = tuple(Name(each.name, each.key.inner) for each in (exits.pairs if exits else ()))
    return Gate(pair.key.span, _name(pair.value.get("run")), codes)
