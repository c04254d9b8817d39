"""Whether the words before the name of a skill, command or agent send anyone to it."""

from skillwire.syntax.sentences import Sentence
from skillwire.text.patterns import rx

_STARTS = (
    r"invok(?:e|ing)|(?:dispatch|spawn|launch|trigger)(?:ing)?|(?:activat|delegat)(?:e|ing)|hand(?:ing)?[ -]?(?:\w+ )?"
    r"(?:off|over)|continue|proceed|(?:hand|pass) (?:it|the(?: \w+){1,2}|this)(?: on| over| off)? to"
)
_USES = (
    r"us(?:e|ing)|(?:re-?)?run(?:ning)?|execut(?:e|ing)|(?:call|load|follow|start|suggest|recommend|consult)(?:ing)?"
    r"|apply|see|try|via|next|then|required|^(?:have|ask)(?= the\b)"
)
_UP_TO_THE_NAME = r"\b(?! by\b)(?:[^`]|`[A-Z]\w*`){0,40}(?:`[^`]+`(?: \w+)?(?:,|,? or|,? and) )*[`*\"]*/?$"
_AS_A_VERB = r"\b(?!(?<=\bthe )\w+ing\b)"
"""In "the calling skill" nothing is called."""
_CALL = rx(rf"(?i:{_AS_A_VERB}(?:{_STARTS}|{_USES})){_UP_TO_THE_NAME}")
_START = rx(rf"(?i:{_AS_A_VERB}(?:{_STARTS})){_UP_TO_THE_NAME}")
_DIRECT = rx(
    rf"(?i){_AS_A_VERB}(?:{_STARTS}|{_USES})(?<!\bvia)(?: (?:to|with|off|over|the|skill|(?:sub-?)?agent|command)\b)*+"
    r"[*,]* (?:(?:`[^`]+`(?: \w+)?|/[\w:-]++)(?:,|,? or|,? and) )*[`*\"]*/?$|[:→]\**+ [`*\"]*+/?$"
)
_ORDER = rx(
    r"(?i)(?:^\W*|[,:;]\** |\b(?:then|and|now|next|must|always|finally)\** )(?:(?:automatically|immediately) )?"
    r"(?:(invoke|call|load|trigger|activate|dispatch|spawn|launch)|use|run|execute"
    r"|(?:hand (?:\w+ )?(?:off|over)|continue|proceed|delegate) (?:to|with))"
    r" (?:the )?(?:skill |(?:sub-?)?agent )?[`*\"/]*$"
)
_FOR_THE_USER = rx(r"(?i)\b(?:users?|them|they|human|tell|suggest\w*|recommend\w*|offer|print|you can|manually)\b")
_UNASKED = rx(r"(?i)\bwithout (?:asking|prompting|waiting for)(?: the user)?(?=,)|\bautomatically(?= \w+ [`*]*/?$)")
_LINE_BREAK = rx(r" ?\r?\n[ \t>]*+")


def is_called(sentence: Sentence) -> bool:
    """Whether the model or the user is pointed to the name. "Called by" and "used in" only describe."""
    return _CALL.search(sentence.before) is not None


def is_called_directly(sentence: Sentence) -> bool:
    """Whether the name is the verb's own object, or follows a colon or an arrow, and is not merely near a verb."""
    return _DIRECT.search(sentence.before) is not None


def is_started(sentence: Sentence) -> bool:
    """Whether the verb is one that suits a component and hardly anything else, as "use" and "run" do not."""
    return _START.search(sentence.before) is not None


def is_for_the_user(sentence: Sentence) -> bool:
    return bool(_FOR_THE_USER.search(sentence.before) or _FOR_THE_USER.search(sentence.lead))


def is_ordered(sentence: Sentence, *, outright: bool = False) -> bool:
    """Whether the name is the object of an order to the model.

    `outright` leaves out verbs that suit a program or the user too, unless a slash command is to be run unasked.
    """
    before = _LINE_BREAK.sub(" ", sentence.before)
    order = None if sentence.in_code_block else _ORDER.search(before)
    if order is None or is_for_the_user(sentence._replace(before=_UNASKED.sub("", before))):
        return False
    return bool(order[1] or not outright or (before.endswith("/") and _UNASKED.search(before)))
