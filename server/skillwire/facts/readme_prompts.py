"""The prompts that a README gives as examples."""

from skillwire.syntax import fence_languages
from skillwire.syntax.outline import outline
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file

_QUOTED = rx(
    r"""(?m)["“]([^"“”]{8,400})["”]|`(/[A-Za-z][^`\n]{1,400})`"""
    r"""|^[ \t]*(?:> ?)?(/[A-Za-z][\w:-]*+(?: [^\r\n]{1,400})?)\r?$"""
)
_WRAP = rx(r"[ \t]*\r?\n[ \t>]*")
_PROMPT_FENCES = fence_languages.PLAIN | fence_languages.SHELL | {"prompt", "console"}
_CODE_BEFORE = rx(r"[=:({\[]\s*$|\s-[\w-]+\s+$")
_NOT_A_PROMPT = ("/plugin ", "/reload-plugins", "/help")


class Prompt(NamedTuple):
    text: str
    """As written, with its wrapped lines joined."""
    start: int
    end: int


@per_file
def readme_prompts(source: Source) -> tuple[Prompt, ...]:
    """Slash commands, and quoted requests of two words or more."""
    found = []
    for section in outline(source).sections:
        for match in _QUOTED.finditer(source.text, section.start, section.end):
            text, fence = _WRAP.sub(" ", match[match.lastindex or 0]).strip(), outline(source).fence_at(match.end() - 1)
            before = source.text[max(match.start() - 40, 0) : match.start()].rpartition("\n")[2]
            if fence and (fence.language not in _PROMPT_FENCES or (match[1] and _CODE_BEFORE.search(before))):
                continue
            is_request = match[1] and " " in text and match[1][0].isalpha() and source.newline * 2 not in match[1]
            if (is_request or text.startswith("/")) and not text.startswith(_NOT_A_PROMPT):
                found.append(Prompt(text, *match.span()))
    return tuple(found)
