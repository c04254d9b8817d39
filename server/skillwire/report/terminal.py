"""Text for a terminal."""

from skillwire.text.patterns import rx

_CONTROL = rx("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "blue": "34", "cyan": "36"}


def printable(text: str) -> str:
    """Users' text on one line, with whatever could steer a terminal or a CI log replaced by one visible character."""
    text = text if text.isprintable() else _CONTROL.sub(lambda match: _picture(match[0]), text)
    if "::" in text and text.lstrip().startswith("::"):  # a CI runner obeys `::command` at the start of a line
        text = text.replace("::", "∶∶", 1)
    return text.replace("##[", "##⟦")  # and `##[command]` anywhere


def _picture(character: str) -> str:
    return chr(0x2400 + ord(character)) if character < " " else "\ufffd"


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if colour else text
