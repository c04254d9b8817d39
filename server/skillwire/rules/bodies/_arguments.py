"""How many words of arguments a skill or a command is meant to be given."""

from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text.patterns import rx

_IN_FREE_TEXT = 5
_USUAL_NUMBER = 2
_FREE_TEXT = rx(
    r"(?i)\.\.\.|…|\b(?:description|message|prompt|task|query|question|topic|text|instructions?|request|idea|goal"
    r"|context|notes?|title|feature|problem|args|arguments|files|paths|what)\b"
    r"(?![-_ ](?:id|name|file|path))"
)
_ONE_THING = rx(r"(?i)<(?:[a-z]+[-_ ]){0,3}(?:path|url|id|name)[-_ ](?:to|of)[-_ ][\w -]{1,60}>")
_MAY_BE_TWO = rx(r"(?i)files|flags|options")
_MODES = rx(r"""[\s"']*+[\[<]?[\w-]++(?: ?\| ?[\w-]++){2,}+[\]>]?\s++\[(?:arg\w*|options|\w*\.\.\.)""")
_CHOICE = rx(r"'[\w-]+'")
_NONE = rx(r"(?i)\W*(?:(?:none|(?:takes )?no (?:arg|param)\w*)\b(?:(?!\bor\b|--\w)[^<\[|])*)?")
_ONE_WORD = rx(r"<[^<>]{0,200}>|\[(?!-)[^\[\]<]{0,200}\]|\"[^\"]{0,200}\"| ?\| ?")
_USAGE = rx(
    r"((?: (?:<[^<>\n]{1,80}>|\[[^\[\]\n]{1,80}\]|\"[^\"\n]{1,200}\"|--[\w=-]++(?: \w\S*+(?= -|`|\r?\n))?)){1,12})"
)
_SPOKEN_OF = rx(r"(?:given|passed|named|supplied) (?:as|in) (?:an |the )?(?:first )?arguments?\b")
_VALUE = r"`[^\s`-][^\s`]{0,40}+`(?: \([\w ]{1,20}\))?"
_IN_A_ROW = rf"(?::| [-—–]| is(?: one of)?:?) {_VALUE}(?:(?:,? or|,| \|) {_VALUE}){{2,}}+\.?[ \t]*+(?:\r?\n|\Z)"
_IN_A_LIST = rf":(?:\s++[-*] (?:{_VALUE}|\(?(?i:empty|none)\)?)(?::| [-—–→]) [^\n]*+){{2,}}+(?!\s++[-*] )"
_ONE_OF = rx(rf"[`*]*+({_IN_A_ROW}|{_IN_A_LIST})")
"""After `$ARGUMENTS`, all of its values, each a single word, in a row or as a list."""
_A_CHOICE = rx(r"(?i)` ?(?:\||,? ?or )|^ is one of|\(default\)|[-*] \(?(?:empty|none)\b")
_MAX_USAGES = 50
_OPTION = rx(r"\[-[^\[\]]{0,200}\]")


def most_words(file: ComponentFile) -> int:
    """The most that its header or its usage lines show. Without either, `$ARGUMENTS` is taken for two.

    It is taken for one where the text spells out its values.
    """
    text, fields = file.source.text, frontmatter(file.source).fields
    counts = [_words(usage) for usage in _usages(text, file.component.location_name)]
    if hint := fields.get("argument-hint"):
        value = hint.plain()
        counts.append(_words(value if isinstance(value, str) else text[hint.span.start : hint.span.end]))
    if declared := fields.get("arguments"):
        value = declared.plain()
        counts.append(len(value) if isinstance(value, list) else len(str(value).split()))
    if counts:
        return max(counts)
    if "$ARGUMENTS" not in text:
        return int(bool(_SPOKEN_OF.search(text)))
    values = next(filter(None, map(_ONE_OF.match, text.split("$ARGUMENTS", _MAX_USAGES)[1:])), None)
    is_one = values and _A_CHOICE.search(values[1]) and not _FREE_TEXT.search(" ".join(values[1].split("`")[1::2]))
    return 1 if is_one else _USUAL_NUMBER


def _usages(text: str, name: str) -> list[str]:
    """What follows the slash command wherever the text shows it."""
    rests = (rest for lead in "/:" for rest in text.split(lead + name, _MAX_USAGES)[1:])
    return [found[1] for rest in rests if (found := _USAGE.match(rest))]


def _words(usage: str) -> int:
    if _NONE.fullmatch(usage):
        return 0
    if _MODES.match(usage):
        return 1  # the rest is for one of the modes, and the code may be for another
    if _FREE_TEXT.search(_CHOICE.sub("_", _ONE_THING.sub("_", usage))):
        return _IN_FREE_TEXT
    options = sorted(map(_count, _OPTION.findall(usage)))
    words = _count(usage) - sum(options[:-1])
    return 2 if words == 1 and _MAY_BE_TWO.search(usage) else words


def _count(usage: str) -> int:
    return len(_ONE_WORD.sub("_", usage).split())
