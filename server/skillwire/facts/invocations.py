"""The scripts that a Markdown file tells the model to run, directly or through an alias that it defines."""

from collections.abc import Iterator

from skillwire.facts.command_lines import SHELL_FENCES, command_around
from skillwire.facts.file_names import FileName, file_names
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_WORD = rx(r"""'[^']*'?|"[^"]*"?|(?:[^\s|;&`\\<]++|<[^<>\n]{1,80}>|<)+|[|;&`]""")
_LAUNCHED = rx(
    r"""(?:\b(?:python[\d.]*|node|bash|sh|zsh|run|bun|tsx|ts-node|source|exec)(?:\s+--?[\w-]+)*\s+|scriptPath:\s*)["']?$"""
)
_TOLD_TO_RUN = rx(
    r"(?i)\b(?<!not )(?<!never )(?:run|running|execute|invoke|call|launch|use|using|via|through)\b[^.]{0,40}$"
)
_ALIAS = rx(r"""\b([A-Z][A-Z_\d]+)(?:=["']?(?:\w+ )*["']?|`[\w ]{0,20} (?:means|is|stands for) `(?:\w+ )*)$""")
_MODULE = rx(r" -m ([a-z_]\w*(?:\.\w+)+)")
_NO_EXTENSION = rx(r"\$\{CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}\"?/(?:[\w.-]+/)*(?:bin|scripts)/[\w-]++(?![./<{$*])")
_MAX_ALIASES = 10


class ScriptCall(NamedTuple):
    written: str
    """The script's path as it stands in the text."""
    words: tuple[str, ...]
    """Its arguments, quotes included."""
    span: Span
    """The path, or the alias that stands for it."""
    command: Span


def script_names(source: Source) -> list[FileName]:
    """Whatever may be the path of a script, run or not."""
    text = source.text
    found = [name for name in file_names(source) if name.is_script and "*" not in name.pattern]
    for match in _MODULE.finditer(text) if " -m" in text else ():
        written = match[1].replace(".", "/") + ".py"
        found.append(FileName(*match.span(1), written, "", paths.name(written)))
    for match in _NO_EXTENSION.finditer(text) if "$" in text and "${CLAUDE_" in text else ():
        found.append(FileName(*match.span(), match[0].replace('"', ""), "", paths.name(match[0])))
    return found


@per_file
def script_calls(source: Source, scripts: tuple[FileName, ...]) -> tuple[ScriptCall, ...]:
    """The places that run any of `scripts`, which are some of `script_names`."""
    text, found = source.text, []
    aliases: dict[str, FileName] = {}
    for name in scripts:
        if name.start < body_start(source):
            continue
        before = text[max(name.start - 100, 0) : name.start]
        line = before.rpartition("\n")[2]
        if (alias := _ALIAS.search(line)) and len(aliases) < _MAX_ALIASES:
            aliases[alias[1]] = name
            continue
        fence = outline(source).fence_at(name.start)
        if fence:
            opens_line = not line.strip("\"'$ \t") or line.rstrip("\"' ").endswith(("|", "&&", "$(", "-m"))
            runs = opens_line and (fence.language in SHELL_FENCES or (not fence.language and "/" in name.written))
        else:
            is_command = line.endswith(("`", '`"', "-m ")) and _call(source, name.written, name.start, name.end).words
            runs = bool(is_command or _TOLD_TO_RUN.search(before))
        if runs or _LAUNCHED.search(line):
            found.append(_call(source, name.written, name.start, name.end))
    for word, name in aliases.items():
        found += _alias_calls(source, word, name)
    return tuple(sorted(found, key=lambda call: call.span))


def _alias_calls(source: Source, alias: str, script: FileName) -> Iterator[ScriptCall]:
    text, used, at = source.text, False, 0
    while (start := text.find(alias, at)) >= 0:
        at = start + len(alias)
        end = at + text.startswith("}", at)
        before = text[max(start - 30, 0) : start]
        if text.startswith((" ", '" '), end) and (before.endswith(("$", "${")) or _LAUNCHED.search(before)):
            used = True
            yield _call(source, script.written, start, end)
    if not used:
        yield _call(source, script.written, script.start, script.end)


def _call(source: Source, written: str, start: int, end: int) -> ScriptCall:
    text = source.text
    first, last = command_around(text, start, 0, len(text))
    words = []
    if outline(source).fence_at(start) or text.count("`", first, start) % 2:
        for word in _WORD.findall(text, end + text.startswith(('"', "'"), end), last):
            if word in ("|", ";", "&", "`", "#"):
                break
            words.append(word)
    return ScriptCall(written, tuple(words), source.span(start, end), source.span(first, max(last, end)))
