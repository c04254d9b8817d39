"""What to say about the word under the pointer."""

from skillwire.ide.artifacts import artifact_at
from skillwire.ide.descriptions import describe_artifact, describe_component
from skillwire.ide.documents import Document, document_at, slot_at
from skillwire.ide.navigation import use_at
from skillwire.ide.vocabulary import words_for
from skillwire.project.database import Project
from skillwire.project.hooks import hook_at
from skillwire.report.guarantees import hook_hover
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

_WORD = rx(r"[\w-]++(?:\.[\w-]++)*+")


class Hover(NamedTuple):
    span: Span
    markdown: str


def hover(project: Project, path: str, offset: int) -> Hover | None:
    document = document_at(project, path)
    if document is None:
        return None
    if use := use_at(project, document, offset):
        return Hover(use.span, "\n\n---\n\n".join(describe_component(project, target) for target in use.targets))
    if found := artifact_at(project, document, offset):
        return Hover(found[0], describe_artifact(project, document.plugin, found[1]))
    return _explain_word(project, document, offset) or _explain_hook(project, document, offset)


def _explain_word(project: Project, document: Document, offset: int) -> Hover | None:
    source = document.source
    matches = _WORD.finditer(source.text, max(offset - 100, 0), offset + 100)
    match = next((match for match in matches if match.start() <= offset <= match.end()), None)
    region, slot = (match and slot_at(project, document, match.end())) or (None, None)
    if not (match and region and slot):
        return None
    word = next((word for word in words_for(project, document, region, slot) if word.text == match[0]), None)
    return word and Hover(source.span(*match.span()), f"`{word.text}`\n\n{word.doc}")


def _explain_hook(project: Project, document: Document, offset: int) -> Hover | None:
    hook = hook_at(project, document.plugin, document.source.path, offset)
    if hook is None:
        return None
    span = hook.handler.span if hook.handler.span.covers(offset) else hook.group.span
    return Hover(span, hook_hover(project, hook))
