"""Which key an unknown one was meant to be."""

from functools import lru_cache

from skillwire.project.database import Project
from skillwire.project.host import RuntimeFacts
from skillwire.project.keys import header_keys
from skillwire.project.model import ComponentKind
from skillwire.rules.frontmatter._header import spilled_pairs
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.text.spelling import nearest, squash

_WORDS_IN_THEIR_OWN_RIGHT = frozenset({
    "mode", "models", "agents", "path", "content", "contexts", "hook", "names", "skill", "game", "books", "shelf",
})  # fmt: skip
_NAMES = rx(r"[\w\s,\"'-]*+")
_USED = rx(r"\$([\w-]++)")


class Slip(NamedTuple):
    pair: Pair
    meant: str
    certain: bool
    """It differs only in case and separators, or is the other kind of component's name for the key."""


def slips(project: Project, kind: ComponentKind, source: Source) -> list[Slip]:
    keys, found = header_keys(project, kind), []
    for pair in frontmatter(source).fields.pairs:
        name = pair.name
        if name not in keys and (meant := _meant(project.data, "agent" if kind == "agent" else "skill", name)):
            values = keys[meant[0]].values
            fits = name not in _WORDS_IN_THEIR_OWN_RIGHT or pair.value.string in values
            if meant == ("arguments", False) and _is_a_hint(source, pair):
                meant = "argument-hint", False
            if fits:
                found.append(Slip(pair, *meant))
    spilled = set(spilled_pairs(project, source)) if found else ()
    return [slip for slip in found if slip.pair not in spilled]


def _is_a_hint(source: Source, pair: Pair) -> bool:
    """Whether the value describes the arguments. Several words are their names only if the text uses one as `$name`."""
    if not _NAMES.fullmatch(source.text, *pair.value.span[1:]):
        return True
    words = (pair.value.string or "").replace(",", " ").split()
    return len(words) > 1 and set(words).isdisjoint(_USED.findall(source.text))


@lru_cache(maxsize=1024)
def _meant(data: RuntimeFacts, kind: str, name: str) -> tuple[str, bool] | None:
    facts = data("frontmatter")
    acted_on = (key for key, entry in facts[kind].items() if entry["type"] != "any" or "ignored_in_plugins" in entry)
    spellings = {key: key for key in acted_on if "alias_of" not in facts[kind][key]} | facts["meant_as"][kind]
    close = nearest(name, spellings) if len(name) < 64 else None
    return (spellings[close], squash(close) == squash(name)) if close else None
