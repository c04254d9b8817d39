"""The words around a back-ticked name that show whether it is a field that is being read.

`before` is the sentence up to the name, with single spaces and one at the end; `after` is the rest of it.
"""

from collections.abc import Collection

from skillwire.text.patterns import rx

_NOUN = r"(?:fields?|keys?|propert(?:y|ies)|attributes?)"
_TAKES = r"(?:read|take|use|check|get|extract|list|show|print|report|quote|note|display|look at)"
_CUE_BEFORE = rx(
    rf"\b(?:{_NOUN}(?: named| called)?:?|whose|its|their|(?:each|every|the|that|this|an?) (?:\w+ )?\w+['’]s|"
    r"(?:[a-z]+s|those|entry|each \w+) (?:where|with|having|that have)|each [\w` ]{1,40} has an?|"
    r"(?:sort|order|rank|group|filter|prioriti[sz]e|bucket)\w*(?: [\w`]+){0,4} (?:by|on)(?: descending| ascending)?|"
    rf"{_TAKES} each|(?:for|from|in) (?:each|every) [^.]{{1,60}}\b{_TAKES})(?: the)? $"
)
_CUE_AFTER = rx(rf" (?:{_NOUN}|array|(?:values? )?(?:of|from|in|on) (?:each|every|all))\b")
_TAKEN = rx(rf"\b{_TAKES}(?: the)? $")
_TESTED = rx(r" is (?:greater|less|more|above|below|over|under|at least|empty|`?(?:true|false|null|\d))")
_WRITES = rx(
    r"\b(?:add(?! up)|set|assign|comput|calculat|deriv|creat|append|generat|updat|renam|insert|attach|give|fill|emit|"
    r"produc|stor|sav|record|writ|return(?! each)|pass|never|not|no|without|ignor|optional|call it|may)"
    r"(?:e|e?s|e?d|ing)?\b"
)
_ORDERS_OUTPUT = rx(
    r"(?:^|[,;] |\b(?:and|then) )(?:add|set|assign|compute|calculate|derive|emit|produce|store|save|record|write)"
    r"(?: down| these| the following)?(?: fields| values)?[*_]*:[*_]*$"
)
_READS_AGAIN = rx(r"[:;] \w|\b(?:its|their|whose|using|giving|listing|showing|from)\b|['’]s ")
_TOLERANT = rx(r"\b(?:optional\w*|if (?:any|present|it has)|when present|absent|missing|fall(?:s|ing)? back|legacy)\b")
_OTHER_DATA = rx(
    r"""`[a-z]+ [\w"'$<-]|\b(?:api|response|registry|endpoint|fetch\w*|quer(?:y|ies)|look(?: [\w`]+){0,3} up|"""
    r"frontmatter|tool)\b"
)
_PRESENTATION = rx(
    r"\b(?:head(?:ing|er)s?|titled?|columns?|capitali[sz]\w+|(?:any|upper|lower|of)[ -]?case|insensitive\w*|"
    r"normali[sz]\w+|maps?|becomes?)\b|` (?:as|to|into) [`\"]|->|→"
)
_SELECTING = rx(r"\b(?:keep|filter|select|skip|drop|only|where|whose|marked|rated|if|when|unless|ignore|pick|count)\b")
_ENTRY_WORDS = ("entry", "entries")


def is_field(before: str, after: str) -> bool:
    before, after = before[-120:].lower(), after.lower()
    is_taken = after.startswith((" for each", " for every", " value")) and _TAKEN.search(before)
    return bool(is_taken or _CUE_AFTER.match(after) or _CUE_BEFORE.search(before))


def is_tested(before: str, after: str) -> bool:
    """As in "if `age` is over 3", which may as well be about an argument."""
    return before.lower().endswith(("if ", "when ", "unless ")) and bool(_TESTED.match(after))


def is_made_here(before: str) -> bool:
    """Whether the sentence writes, invents or forbids the name, and has not gone back to reading since."""
    recent = before[-80:].lower()
    verbs = list(_WRITES.finditer(recent))
    since = recent[verbs[-1].end() :] if verbs else ""
    return bool(verbs) and (len(since.split()) <= 2 or not _READS_AGAIN.search(since))


def lists_what_is_made(lead: str) -> bool:
    """Whether the words that introduce a list order its items to be worked out or written."""
    return bool(_ORDERS_OUTPUT.search(lead[-80:].lower().strip().lstrip("*_")))


def allows_absence(sentence: str) -> bool:
    return bool(_TOLERANT.search(sentence.lower()))


def brings_other_data(text: str) -> bool:
    """Whether a command or a lookup comes up, after which "its" may mean that result."""
    return bool(_OTHER_DATA.search(text.lower()))


def speaks_of(sentence: str, known: Collection[str]) -> bool:
    """Whether a sentence names a known field, or an element of a known list: "each finding" for `findings`."""
    lower = sentence.lower()
    plurals = (name.lower() for name in known if len(name) > 4 and name.endswith("s") and name != "status")
    nouns = (*_ENTRY_WORDS, *(plural[:-1] for plural in plurals))
    return any(f"`{name}`" in sentence for name in known) or any(f" {noun}" in lower for noun in nouns)


def is_presentation(text: str) -> bool:
    """Whether the values are being respelt for display, and so not compared."""
    return bool(_PRESENTATION.search(text.lower()))


def is_selection(sentence: str) -> bool:
    return bool(_SELECTING.search(sentence.lower()))
