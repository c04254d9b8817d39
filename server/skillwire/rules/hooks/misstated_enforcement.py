"""A plugin's documentation says that it is advisory when a hook blocks, or enforced when none can.

Users decide whether to install a plugin, and how far to rely on it, by that word. A script that the model is told to
run does not enforce, since the model may skip it. The README and the descriptions in the manifest and the marketplace
are read. `skillwire guarantees` shows what holds each promise.

Flagged:
    === README.md
    These rules are enforced by a hook.

Accepted:
    === README.md
    This plugin is advisory: it never blocks anything.
"""

from collections.abc import Iterator
from re import Pattern

from skillwire.project.components import declarations
from skillwire.project.database import Project
from skillwire.project.hook_tables import declaration_nodes
from skillwire.project.hooks import Hook, hooks
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.outline import outline
from skillwire.text.english import NOT
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span

_SUBJECT = r"(?:\b(?:this|the) plugin|\b(?:all|its|these) (?:hooks|checks|rules))"
_ADVISORY = rx(
    rf"{_SUBJECT} (?:(?:is|are) \**(?:(?:purely|only|entirely|strictly) )?advisory|never blocks?|(?:does|do) not block)"
    r"|(?:^|[.!\"] ?|\n)\**(?:purely advisory|advisory[- ]only)(?=\**[.:;,\"\n]| plugin)"
)
_ENFORCED = rx(
    r"\b(?:(?:the|its|these|all|every)\s(?:rules?|guarantees?|constraints?|polic(?:y|ies)|plugin|gates?)|this)"
    r"\**\s(?:is|are)\s\**"
    r"(?:(?:(?:mechanically|deterministically|strictly)\s|hook-)enforced|enforced\s(?:by|with|through|via|in)\s"
    r"(?:an?\s|the\s)?(?:`?\w+`?\s)?(?:hooks?|code))"
    r"|\bhook-enforced\b|\b(?:a|the|its)\s`?pretooluse`?\shook\s(?:enforces|blocks|denies)"
)
_DENIED = rx(rf"\b(?:{NOT}|nothing|none|if|unlike|would|could|than)\b[^.]*$")
_REACH = 90


@rule("misstated-enforcement", "info", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    if plugin.kind != "plugin":
        return
    registered = hooks(project, plugin)
    if registered and (claim := _claim(project, plugin, ("advisory", " block"), _ADVISORY)):
        for hook in registered:
            if _can_block(project, hook):
                message = f"this calls the plugin advisory, but its {hook.event} hook can block; say what it blocks"
                yield Finding(claim, message, related=(Related(hook.span, "this hook can block"),))
                break
    claim = _claim(project, plugin, ("enforced", " hook "), _ENFORCED)
    if claim and all(_can_block(project, hook) is False for hook in registered):
        message = "this calls the rules enforced, but no hook here can block, so the model may skip them"
        yield Finding(claim, f"{message}; add a PreToolUse hook, or call them advisory")


def _can_block(project: Project, hook: Hook) -> bool | None:
    from skillwire.project.guards import guard

    return guard(project, hook).can_block.value


def _documents(
    project: Project, plugin: Plugin, words: tuple[str, ...], pattern: Pattern[str]
) -> Iterator[tuple[Source, int, int]]:
    if readme := project.peek(plugin.path("README.md")):
        yield readme, 0, len(readme.text)
    descriptions = (str(data.get("description")).lower() + '"' for data in declarations(project, plugin))
    if any(any(word in text for word in words) and pattern.search(text) for text in descriptions):
        for source, node in declaration_nodes(project, plugin):
            if description := node.get("description"):
                yield source, description.span.start, description.span.end


def _claim(project: Project, plugin: Plugin, words: tuple[str, ...], pattern: Pattern[str]) -> Span | None:
    """The first claim in prose. The pattern is tried only around the words, since it is slow."""
    for source, start, end in _documents(project, plugin, words, pattern):
        for at in sorted(at for word in words for at in _occurrences(source.text, word[1:], start, end)):
            first = max(at - _REACH, start)
            window = source.text[first : min(at + _REACH, end)].encode("ascii", "replace").decode().lower()
            found = next((each for each in pattern.finditer(window) if each.start() <= at - first < each.end()), None)
            if found and not _DENIED.search(window[: found.start()]) and not outline(source).fence_at(at):
                lead = len(found[0]) - len(found[0].lstrip('.!"* \n'))
                return source.span(first + found.start() + lead, first + found.end())
    return None


def _occurrences(text: str, word: str, start: int, end: int) -> Iterator[int]:
    while (start := text.find(word, start, end) + 1) > 0:
        yield start - 1
