"""Quick fixes, fix-all, and ways to turn a rule off."""

from collections.abc import Iterator, Sequence

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from skillwire.lsp.diagnostics import shown, to_protocol
from skillwire.lsp.server import Server
from skillwire.lsp.uris import to_path
from skillwire.project.components import plugins_holding
from skillwire.rules.findings import RANK, Diagnostic
from skillwire.rules.fixing import MAX_PASSES, compatible_changes
from skillwire.rules.suppression_edits import suppression_edit
from skillwire.text import paths
from skillwire.text.edits import Change, CreateFile, Edit, MakeExecutable, apply_edits
from skillwire.text.lines import BOM
from skillwire.text.source import Source
from skillwire.workspace.config_edits import turn_off
from skillwire.workspace.writing import Boundary, make_executable

_QUICK_FIX = "quickfix"
_FIX_ALL = "source.fixAll.skillwire"
_MAKE_EXECUTABLE = "skillwire.makeExecutable"
_MOST_FINDINGS = 20


def register(server: Server) -> None:
    session = server.session

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([_QUICK_FIX, _FIX_ALL]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        path = to_path(params.text_document.uri)
        diagnostics = session.prompt_diagnostics(path) if path else []
        source = session.tree.read(path) if path and diagnostics else None
        if not isinstance(source, Source):
            return []
        only, actions = params.context.only, []
        if _is_wanted(_QUICK_FIX, only):
            chosen = _at(server, source, params.range, shown(server, source.path, diagnostics))
            actions += [action for diagnostic in chosen for action in _fixes(server, diagnostic)]
            actions += {a.title: a for diagnostic in chosen for a in _silencers(server, source, diagnostic)}.values()
        if _is_wanted(_FIX_ALL, only) and (edits := _fix_all(server, source, diagnostics)):
            actions.append(types.CodeAction("Fix all that is safe to fix", _FIX_ALL, edit=server.workspace_edit(edits)))
        return actions

    @server.command(_MAKE_EXECUTABLE)
    def set_run_bit(uri: str) -> None:
        path = to_path(uri) or ""
        boundary = Boundary([*session.folders, *session.open_files], session.discovery.selected)
        try:
            if cause := boundary.refusal(path):
                raise JsonRpcInvalidParams(f"{path} was not made executable: {cause}")
            make_executable(path)
        except OSError as error:
            raise JsonRpcInvalidParams(f"{path} was not made executable: {error.strerror}") from None
        session.changed_on_disk([path])
        server.publisher.wake()


def _is_wanted(kind: str, only: Sequence[types.CodeActionKind | str] | None) -> bool:
    asked = (str(getattr(each, "value", each)) for each in only or ())
    return not only or any(f"{kind}.".startswith(f"{each}.") or not each for each in asked)


def _at(server: Server, source: Source, where: types.Range, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """The findings under the cursor, or else those on its line, gravest first."""
    start, end = server.offset(source, where.start), server.offset(source, where.end)
    for first, last in ((start, end), (source.line_span(start).start, source.line_span(end).end)):
        if found := [
            each for each in diagnostics if each.finding.span.start <= last and first <= each.finding.span.end
        ]:
            return sorted(found, key=lambda each: -RANK[each.severity])[:_MOST_FINDINGS]
    return []


def _action(server: Server, title: str, diagnostic: Diagnostic, changes: Sequence[Change]) -> types.CodeAction:
    edits = [change for change in changes if not isinstance(change, MakeExecutable)]
    scripts = [c for c in changes if isinstance(c, MakeExecutable) or (isinstance(c, CreateFile) and c.executable)]
    return types.CodeAction(
        title,
        _QUICK_FIX,
        [to_protocol(server, diagnostic)],
        edit=server.workspace_edit(edits) if edits else None,
        command=types.Command(title, _MAKE_EXECUTABLE, arguments=[server.uri(scripts[0].path)]) if scripts else None,
    )


def _fixes(server: Server, diagnostic: Diagnostic) -> Iterator[types.CodeAction]:
    for index, fix in enumerate(diagnostic.finding.fixes):
        if (changes := fix.changes) and server.can_apply(changes):
            action = _action(server, fix.title, diagnostic, changes)
            action.is_preferred = index == 0 and fix.safety != "choice"
            yield action


def _silencers(server: Server, source: Source, diagnostic: Diagnostic) -> Iterator[types.CodeAction]:
    """A file or plugin is turned off in the configuration, since the model would read a comment in a skill."""
    session, rule, path = server.session, diagnostic.rule, source.path
    base = next((plugin.base for plugin in plugins_holding(session.project, path)), paths.parent(path))
    home = next((folder for folder in session.folders if paths.is_within(base, folder)), base)
    config = session.policy.config(paths.parent(path))
    whole = max(base, paths.parent(config.path), key=len)  # a configuration may govern only part of a plugin
    choices = {
        "line": suppression_edit(source, rule, diagnostic.finding.span.start),
        "file": turn_off(session.tree, config, home, rule, path),
        "plugin": turn_off(session.tree, config, home, rule, whole),
    }
    for scope, change in choices.items():
        if change and server.can_apply([change]):
            yield _action(server, f"Turn off {rule} for this {scope}", diagnostic, [change])


def _fix_all(server: Server, source: Source, diagnostics: list[Diagnostic]) -> list[Edit]:
    """The safe fixes that edit this file alone, tried in its buffer until none is left."""
    session, path, text = server.session, source.path, source.text
    hidden = "" if session.tree.shows_bom(path) else BOM
    passes: list[list[Edit]] = []
    while len(passes) < MAX_PASSES and (edits := _own_safe_edits(server, path, diagnostics)):
        passes.append(edits)
        if path not in session.open_files:
            return edits
        text = apply_edits(text, edits, source.newline)
        session.edit(path, text.removeprefix(hidden))
        try:
            diagnostics = session.prompt_diagnostics(path)
        finally:
            session.edit(path, source.text.removeprefix(hidden))
            server.publisher.wake()
    if len(passes) < 2:
        return passes[0] if passes else []
    kept = int(text.startswith(BOM))
    return [Edit(source.span(kept, len(source.text)), text[kept:], verbatim=True)]


def _own_safe_edits(server: Server, path: str, diagnostics: list[Diagnostic]) -> list[Edit]:
    def is_own(diagnostic: Diagnostic) -> bool:
        safe = [change for fix in diagnostic.finding.fixes if fix.safety == "safe" for change in fix.changes]
        return all(isinstance(change, Edit) and change.path == path for change in safe) and server.can_apply(safe)

    changes, _ = compatible_changes(filter(is_own, diagnostics), unsafe=False)
    return [change for change in changes if isinstance(change, Edit)]
