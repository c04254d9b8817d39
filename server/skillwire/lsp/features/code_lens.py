"""A component's score on the four dimensions, shown above its first line."""

from lsprotocol import types

from skillwire.lsp.server import Server
from skillwire.project.components import component_at
from skillwire.project.dimensions.model import DIMENSIONS, LABELS, Scores
from skillwire.project.dimensions.scores import scores
from skillwire.text.limits import LimitError


def title(found: Scores) -> str:
    declared = [each for each in DIMENSIONS if (evidence := found.evidence(each)) and evidence.declared]
    remarks = (
        f" · {label}: {', '.join(LABELS[each] for each in dimensions)}"
        for label, dimensions in (("missing", found.missing), ("declared only", declared))
        if dimensions
    )
    return f"Handoff {found.total}/{len(DIMENSIONS)}" + "".join(remarks)


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(resolve_provider=False))
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        project, source = server.project(), server.document(params.text_document.uri)
        component = component_at(project, source.path) if source else None
        if not source or not component:
            return []
        try:
            found = scores(project, component)
        except LimitError:  # its diagnostics say why
            return []
        return [types.CodeLens(server.range(source.span(0, 0)), types.Command(title(found), ""))]
