"""What an English sentence says is done with a file that it names. The nearest verb decides."""

from itertools import filterfalse
from re import Pattern

from skillwire.scripts.file_access.model import Cue, Role
from skillwire.text.english import FOR_EXAMPLE
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

NAME = "\x00"
"""Stands for a piece of code or a path in the sentences that are passed in."""

_WRITING = (
    "write save store persist emit create generate produce output record append dump export update overwrite "
    "serialize serialise initialize initialise put log capture maintain populate draft build"
)
_READING = (
    "read load open parse reuse consume query use consult inspect review ingest take examine scan import reload "
    "analyze analyse require expect follow pass feed compare merge combine search grep extract need iterate "
    "validate verify check re-read reread summarize summarise aggregate process"
)
_INERT = "delete remove ignore commit mention edit modify touch see tell show present print say rename copy link"
_ALSO_NOUNS = frozenset({"output", "record", "log", "review", "draft", "process", "scan", "pass", "check", "link"})
_DETERMINERS = frozenset({"the", "a", "an", "each", "its", "your", "this", "that", "of", "every", "any", "their"})
_FILLERS = frozenset({NAME, ",", "and", "or", "the", "file", "a"})
_NEGATIONS = frozenset({"never", "not", "don't", "don’t", "cannot", "avoid", "without", "instead", "rather", "nor"})
_WORD = rx(r"[a-z][a-z'’-]*|\x00|[,;—]|--")
_ASIDE = rx(r"\([^()]*\)")
_PRESENT = rx(
    r"[\s*]*+(?:(?:file|already|still|does|do|not|doesn't)\s+)*(?:exists?\b|(?:is|are) (?:missing|absent|present))"
)
_PASSIVE = rx(r"[\s*]*+(?:(?:file|is|are|gets?|must|should|will|may|also|be|then|always)\s+)+([a-z]+)")
_PEOPLE = r"(?:the |a )?(?:user|human|people|reviewer|team|developer)"
_STEP = r"(?:\x00|step|stage|phase|skill|agent|command)"
_EXAMPLE = rx(rf"{FOR_EXAMPLE}|example:(?<!\wexample:)")
_PURPOSE = rx(r" so [^.;]{1,60}? can ")
_CUES: dict[Cue, Pattern[str]] = {  # each alternative begins with a letter, which makes a search several times faster
    "for-user": rx(
        rf"for {_PEOPLE}|to {_PEOPLE}|human-readable|deliverable|config(?<!\wconfig)(?:uration)?\b"
        r"|preferences(?<!\wpreferences)\b"
    ),
    "for-later": rx(
        rf"next {_STEP}|later {_STEP}|subsequent {_STEP}|following {_STEP}|downstream|sidecar"
        r"|hand-?off|for the [\w -]{1,30}(?:step|stage|phase|skill|agent)"
        rf"|so (?:that )?the [\w\x00 -]{{1,30}}(?:step|stage|phase|skill|agent) can "
    ),
    "reuse": rx(r"re(?<!\wre)-?us(?:e|ing)\b"),
    "optional": rx(
        r"optional(?<!\woptional)|may\b(?<!\wmay)|can\b(?<!\wcan)"
        r"|if (?:the user|asked|requested|desired|needed|not specified)"
    ),
}


class _Verb(NamedTuple):
    role: Role
    base: str
    form: str


def _verbs() -> dict[str, _Verb]:
    found = {"written": _Verb("write", "write", "ed"), "wrote": _Verb("write", "write", "s")}
    groups: tuple[tuple[Role, str], ...] = (("write", _WRITING), ("read", _READING), ("mention", _INERT))
    for role, verbs in groups:
        for verb in verbs.split():
            stem = verb.removesuffix("e")
            for word, form in ((verb, ""), (verb + "s", "s"), (stem + "ing", "ing"), (stem + "ed", "ed")):
                found[word] = _Verb(role, verb, form)
    return found


_VERBS = _verbs()
_LABELS: dict[str, Role] = {
    **dict.fromkeys(("output", "outputs", "artifacts", "deliverables", "produces", "writes"), "write"),
    **dict.fromkeys(("input", "inputs", "prerequisites", "requires", "consumes", "reads"), "read"),
}


class Reading(NamedTuple):
    role: Role
    cues: frozenset[Cue] = frozenset()


def sentence_cues(before: str, after: str) -> frozenset[Cue]:
    """The cues in a sentence in lower case. Only what precedes a name makes it an example."""
    before = _ASIDE.sub(" ", before)
    whole = f"{before} {after}"
    found = [cue for cue, pattern in _CUES.items() if pattern.search(whole)]
    if "optional" in found and "for-later" in found and not _CUES["optional"].search(_PURPOSE.sub("", whole)):
        found.remove("optional")
    return frozenset([*found, "example"] if _EXAMPLE.search(before) else found)


def read_sentence(before: str, after: str) -> Reading | None:
    """The role of the name between `before` and `after`, both in lower case. None if no verb governs it."""
    words = _WORD.findall(_ASIDE.sub(" ", before))[-40:]
    found = _governing(words)
    if _PRESENT.match(after) and not (found and found.role == "read" and "check" not in found.cues):
        uses = (_VERBS.get(word) for word in _WORD.findall(after)[:12])
        return Reading("read" if any(verb and verb.role == "read" for verb in uses) else "presence")
    if found is None and (passive := _PASSIVE.match(after)) and (verb := _VERBS.get(passive[1])):
        return Reading(verb.role, frozenset({"reported"}))
    return found


def read_label(label: str) -> Reading | None:
    """The role that a heading or a list's lead-in gives to the bare names below it."""
    words = _WORD.findall(_ASIDE.sub(" ", label))[-40:]
    if found := _governing(words):
        return found
    return next((Reading(_LABELS[word]) for word in words if word in _LABELS and len(words) <= 6), None)


def _governing(words: list[str]) -> Reading | None:
    near = next(filterfalse(_FILLERS.__contains__, reversed(words)), None)
    towards = near in ("to", "into")
    if near in ("from", "via", "against") or words[-2:] in (["based", "on"], ["exist", "in"], ["exists", "in"]):
        return Reading("mention", frozenset({"negated"})) if _negated(words, len(words) - 1) else Reading("read")
    fallback = None
    for index in range(len(words) - 1, -1, -1):
        word = words[index]
        if word == ";" and len(words) - index > 3:
            break
        if word in _NEGATIONS and not {",", ";", "—", "--"}.intersection(words[index:]):
            return Reading("mention", frozenset({"negated"}))
        verb = _VERBS.get(word)
        if verb is None or _is_noun(words, index, verb):
            continue
        if _negated(words, index):
            return Reading("mention", frozenset({"negated"}))
        cues: set[Cue] = {"reported"} if verb.form in ("s", "ed") or _has_subject(words, index) else set()
        if verb.base in ("validate", "verify", "check"):
            cues.add("check")
        if towards and verb.role != "write":
            fallback = fallback or Reading("maybe")
            continue
        return Reading(verb.role, frozenset(cues))
    return fallback


def _is_noun(words: list[str], index: int, verb: _Verb) -> bool:
    previous = words[index - 1] if index else ""
    if previous in _DETERMINERS and not (previous in ("this", "that") and verb.form == "s"):
        return True
    if verb.form == "ed":
        return not {"to", "in", "into", "as", "at", "by"}.intersection(words[index + 1 : index + 3])
    return verb.base in _ALSO_NOUNS and previous not in ("", ",", ";", "—", "--", "and", "then", "to", "it", "also")


def _has_subject(words: list[str], index: int) -> bool:
    return index >= 2 and words[index - 1] in ("will", "can", "both") and words[index - 2] != "you"


def _negated(words: list[str], index: int) -> bool:
    for word in reversed(words[max(index - 3, 0) : index]):
        if word in _NEGATIONS:
            return True
        if word in (",", ";", "—", "--") or word.startswith("exist"):
            break
    return False
