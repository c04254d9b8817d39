"""Whether a file reads or writes a named artifact that carries state between steps or runs."""

from collections.abc import Iterator

from skillwire.facts.contracts import contract, is_contract
from skillwire.facts.file_names import FileName, file_names
from skillwire.facts.mentions import mention_of
from skillwire.project.database import Project
from skillwire.project.dimensions import prose
from skillwire.project.dimensions.model import Evidence
from skillwire.project.handoffs.invocations import invocations_in
from skillwire.project.model import Component
from skillwire.project.resolve_paths import resolve_path
from skillwire.scripts.file_access.model import Mention, is_specific
from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_PROSE_OR_SHELL = fence_languages.PROSE | fence_languages.SHELL
_NOT_STATE = rx(
    r"(?:^|/)(?:readme|claude|agents|gemini|skill|changelog|contributing|license|security|code_of_conduct|architecture"
    r"|plugin|marketplace|hooks|package|requirements|robots|llms|index|manifest)\.(?:md|txt|html)$"
    r"|(?:^|/)(?:plugin|marketplace|hooks|package|composer|app|vercel)\.json$"
    r"|config|settings|\.local\.(?:md|json)$(?<!secrets\.local\.md)|template|schema|example|sample"
    r"|rules\.md$(?<!_rules\.md)|-lock\."
    r"|(?:^|/)(?:\.github|\.vscode|\.circleci|\.devcontainer|references?|assets|resources|src|tests?|public|tmp|temp|path/to)/"
    r"|\.claude/(?:agents|commands|skills|rules|hooks)|claude_(?:plugin_root|skill_dir)|(?:^|/)\.[\w.-]*(?:rc|mcp)\.\w+$"
)
_STATE_WORD = rx(
    r"(?<![a-z])(?:state|ledger|plans?|findings?|reports?|summary|manifest|lock|progress|status|checkpoint|specs?|brief|log"
    r"|todos?|tasks?|sessions?|prds?|reviews?|audit|analysis|assessment|handoffs?|memory|history|baseline|snapshot|queue"
    r"|backlog|journal|notes|verdict|inventory|catalog|tracks|research|roadmap)(?![a-z])"
)
_OWN_FOLDER = rx(r"(?:^|/)\.[a-z][\w-]*+/|^[$<{*][^/]*+/")
_ORDER = rx(
    r"\b(?:read|load|parse|locate|create|update|record|store|generate|render|produce"
    r"|(?:write|save|append|emit|persist)s?)\b"
)
_GIVES_PATH = rx(r"\b(?:path|file|location): `$")
_GENERATED = rx(r"\bgenerated?\b")
_MARKER_WORD = rx(r"` (?:marker|lock|sentinel)\b")
_MARKER = rx(r"`[\w./<>{}-]{3,80}(?<!`--)` $")
_KEEPS_STATE = rx(r"\b(?:writes?|sets?|creates?|touch|clears?|checks?|reads?|removes?)\b")
_STATE_SCRIPT = rx(r"(?:^|[_-])(?:state|ledger|lock|checkpoint)[._-]")


def sidecar(project: Project, component: Component, source: Source) -> Evidence | None:
    for mention in touched_files(project, component, source):
        verb = {"write": "writes", "read": "reads"}.get(mention.role, "uses")
        return Evidence(mention.span, f"it {verb} `{mention.name}`")
    return _marker(project, component, source) or _declared(source)


def touched_files(project: Project, component: Component, source: Source) -> Iterator[Mention]:
    """The state files that the body tells the model to read or write, itself or through a script."""
    body = body_start(source)
    for name in file_names(source)[: prose.MOST_PLACES]:
        if name.is_script or name.start < body or not _may_hold_state(source, name):
            continue
        if not _is_bundled(project, component, name):
            mention = mention_of(source, name)
            if not mention.cues & {"example", "negated"} and _is_touched(project, component, source, mention):
                yield mention


def _may_hold_state(source: Source, name: FileName) -> bool:
    fence = outline(source).fence_at(name.start)
    if fence and (fence.language not in _PROSE_OR_SHELL or is_contract(fence)):
        return False
    written = name.written.lower()
    if _NOT_STATE.search(written) or not (name.folder or is_specific(name.pattern) or "<" not in written):
        return False
    if _STATE_WORD.search(written):
        return True
    if written.endswith((".json", ".jsonl")):
        return not fence or bool(_OWN_FOLDER.search(written))
    is_series = "*" in name.pattern and is_specific(name.pattern)
    return written.endswith(".md") and (is_series or name.pattern[:-3].isupper() or bool(_OWN_FOLDER.search(written)))


def _is_bundled(project: Project, component: Component, name: FileName) -> bool:
    found = resolve_path(project, component, component.path, name.written)
    if found.status in ("found", "miscased") and found.path and paths.is_within(found.path, component.plugin.root):
        return True
    return not name.folder and project.is_file(paths.child(component.folder, "references/" + name.name))


def _is_touched(project: Project, component: Component, source: Source, mention: Mention) -> bool:
    is_state = bool(_STATE_WORD.search(mention.path.lower()))
    if mention.depth == "argument":
        if any(call.command.covers(mention.span.start) for call in invocations_in(project, component, source.path)):
            return (is_state and mention.structured) or mention.name.partition(".")[0].isupper()
        is_kept = is_state or mention.folder.startswith((".", "*"))
        return is_kept and "third-party" not in mention.cues and mention.role in ("write", "read", "presence")
    before = prose.words_before(source, mention.span.start)
    if mention.role == "mention":
        return bool(_GIVES_PATH.search(before) if mention.folder else is_state and _GENERATED.search(before))
    if mention.role == "presence" or (mention.folder and (is_state or _OWN_FOLDER.search(mention.path))):
        return True
    return bool(_ORDER.search(before)) or (is_state and (mention.role == "write" or mention.structured))


def _marker(project: Project, component: Component, source: Source) -> Evidence | None:
    """A lock or a marker flag, which has no extension to be found by."""
    for at in prose.code_matches(source, _MARKER_WORD):
        before = prose.words_before(source, at + 1)
        if _MARKER.search(before + " ") and _KEEPS_STATE.search(before) and not prose.is_negated(before):
            return Evidence(prose.spot(source, at), "it keeps a marker file")
    names_one = any(name.is_script and _STATE_SCRIPT.search(name.pattern) for name in file_names(source))
    for call in invocations_in(project, component, source.path) if names_one else ():
        if len(call.words) > 1 and _STATE_SCRIPT.search(paths.name(call.script)):
            return Evidence(call.span, f"it keeps state through `{paths.name(call.script)}`")
    return None


def _declared(source: Source) -> Evidence | None:
    found = contract(source)
    for entry in (*found.produces, *found.consumes) if found else ():
        if entry.path.text and not entry.is_reply:
            return Evidence(entry.path.span, f"its contract names `{entry.path.text}`", declared=True)
    return None
