"""What one component does with files: in its own text, its contract, the documents it links and the scripts it runs."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from skillwire.facts.contracts import contract
from skillwire.facts.file_names import FileName, file_names
from skillwire.facts.mentions import mention_of
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.invocations import documents, invocations
from skillwire.project.handoffs.model import Access, Invocation
from skillwire.project.handoffs.names import is_configuration
from skillwire.project.handoffs.script_files import named_in_script, possible_reads, script_files
from skillwire.project.model import Component
from skillwire.project.resolve import references_in
from skillwire.project.resolve_paths import resolve_path
from skillwire.scripts.file_access.model import Cue, Mention, Role, is_structured, split_path
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_START = attrgetter("reference.span.start")
_LOOK_BACK = 200
_STORES = frozenset({"set", "put", "store", "save", "write"})
_FETCHES = frozenset({"get", "check", "fetch", "load", "read"})
_KEY = rx(r"[\w<][\w<>-]*")
_JSON_VALUE = rx(r"""["'](?:[{\[]|<json)""")


@per_file
def handoff_names(source: Source) -> tuple[FileName, ...]:
    """The names that could be a handoff: no script, no configuration, and nothing inside the contract."""
    names = [
        name for name in file_names(source) if not name.is_script and not is_configuration(name.folder, name.pattern)
    ]
    if names and (declared := contract(source)):
        return tuple(name for name in names if not declared.fence.start <= name.start < declared.fence.end)
    return tuple(names)


def components_named(project: Project, component: Component, span: Span) -> list[tuple[Component, Span]]:
    """The other components that are named within a span of one of the component's documents."""
    found = references_in(project, component.plugin, span.path)
    first, last = bisect_left(found, span.start, key=_START), bisect_left(found, span.end, key=_START)
    named = ((each.resolution.component, each.reference.span) for each in found[first:last])
    return [(other, place) for other, place in named if other and other != component]


def stated_access(project: Project, component: Component, source: Source, name: FileName) -> Access:
    """A statement of what another component does is neither a read nor a write by this one."""
    mention = mention_of(source, name)
    if "reported" in mention.cues and mention.role != "mention":
        start = mention.context.start
        if source.text.startswith(("It ", "They "), start):
            reach = max(start - _LOOK_BACK, 0)
            start = max(reach, source.text.rfind(source.newline * 2, reach, start))
        if components_named(project, component, source.span(start, name.start)):
            mention = mention._replace(role="mention")
    return Access(component, mention)


def is_bundled(project: Project, component: Component, source: Source, name: FileName) -> bool:
    """Whether the file ships with the plugin. One in a project may be left over from a run."""
    if "*" in name.pattern:
        return False
    if component.plugin.kind == "project" and not name.written.startswith("${CLAUDE_SKILL_DIR}"):
        return False
    status, path, _ = resolve_path(project, component, source.path, name.written)
    plugin = component.plugin
    if status != "found" or "/." in (path or "").removeprefix(plugin.root):
        return False
    if plugin.kind != "plugin" or path != plugin.path(name.written):
        return True
    return not any(name.written in _written_in_place(project, each) for each in components(project, plugin))


@query
def _written_in_place(project: Project, component: Component) -> frozenset[str]:
    """The structured files that a component writes and that a trial run has left in the plugin's own folder."""
    source = project.peek(component.path)
    if source is None:
        return frozenset()
    names = (name for name in handoff_names(source) if is_structured(name.pattern))
    present = (name for name in names if project.is_file(component.plugin.path(name.written)))
    return frozenset(name.written for name in present if mention_of(source, name).role == "write")


@query
def _stated_in(project: Project, component: Component, document: str) -> tuple[Access, ...]:
    source = project.peek(document)
    if source is None:
        return ()
    return tuple(
        [
            stated_access(project, component, source, name)
            for name in handoff_names(source)
            if is_structured(name.pattern) and not is_bundled(project, component, source, name)
        ]
    )


def _declared(project: Project, component: Component) -> Iterator[Access]:
    source = project.peek(component.path)
    declared = contract(source) if source else None
    if declared is None:
        return
    roles: tuple[Role, Role] = ("read", "write")
    for role, entries in zip(roles, (declared.consumes, declared.produces), strict=True):
        for entry in entries:
            folder, pattern = split_path(entry.path.text)
            if pattern and not entry.is_reply:
                cues: frozenset[Cue] = frozenset({"for-user"} if entry.user else ())
                name, span = entry.path.text.rpartition("/")[2], entry.path.span
                yield Access(component, Mention(pattern, folder, role, "declared", span, name, entry.node.span, cues))


@query
def stated_accesses(project: Project, component: Component, linked: bool = True) -> tuple[Access, ...]:
    """What the component's Markdown says of structured files, and all that its contract declares."""
    found: list[Access] = []
    for document in documents(project, component, linked):
        found += _stated_in(project, component, document)
    return (*found, *_declared(project, component))


def data_files(project: Project, script: str, words: tuple[str, ...] = ()) -> list[Mention]:
    """The structured files that a script opens. It is parsed only if its text names one."""
    if not named_in_script(project, script):
        return []
    if "/workflows/" in script and script.endswith("js") and (source := project.peek(script)):
        return possible_reads(source)  # it has no disk of its own, but its prompts may send an agent to a file
    found = script_files(project, script, words)
    return [each for each in found if each.structured and not is_configuration(each.folder, each.pattern)]


def _stored_key(invocation: Invocation) -> Mention | None:
    """`store.py set KEY JSON` and `store.py get KEY` hand over as a file does."""
    verb, key, value = (*invocation.words, "", "", "")[:3]
    role: Role | None = (
        "read" if verb in _FETCHES else "write" if verb in _STORES and _JSON_VALUE.match(value) else None
    )
    if role is None or not _KEY.fullmatch(key):
        return None
    folder, span = paths.name(invocation.script), invocation.span
    return Mention(split_path(key)[1], folder, role, "argument", span, key, invocation.command)


@query
def stored_keys(project: Project, component: Component) -> tuple[Access, ...]:
    found = (_stored_key(invocation) for invocation in invocations(project, component, False))
    return tuple(Access(component, mention) for mention in found if mention)


@query
def script_accesses(project: Project, component: Component) -> tuple[Access, ...]:
    """What the scripts that the component runs do with structured files."""
    found: dict[Mention, Access] = {}
    for invocation in invocations(project, component):
        for mention in data_files(project, invocation.script, invocation.words):
            found.setdefault(mention, Access(component, mention, invocation.span))
    return tuple(found.values())


def accesses(project: Project, component: Component) -> tuple[Access, ...]:
    """All that the component does with structured files."""
    return (*stated_accesses(project, component, True), *script_accesses(project, component))
