"""Every access in a plugin that can bear on a handoff."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.files import files_under
from skillwire.project.handoffs.accesses import (
    components_named,
    data_files,
    handoff_names,
    is_bundled,
    script_accesses,
    stated_access,
    stated_accesses,
    stored_keys,
)
from skillwire.project.handoffs.invocations import home, invocations
from skillwire.project.handoffs.matching import named_by
from skillwire.project.handoffs.model import Access
from skillwire.project.handoffs.names import are_twins
from skillwire.project.handoffs.script_files import named_in_script, own_names, unparsed_reads, untraced_reads
from skillwire.project.hooks import hooks
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve_paths import component_paths
from skillwire.project.script_imports import with_imports
from skillwire.scripts.file_access.model import READING, fits, is_specific, is_structured
from skillwire.scripts.language import language_of_path
from skillwire.text import paths
from skillwire.text.patterns import rx

_TEST = rx(r"(?:^|/)(?:tests?|__tests__|fixtures|evals?|examples?)/|(?:^|/)test_[^/]*$|[._]test\.\w+$")
_NEARBY = 100
_MOST_COMPARED = 400
_MOST_LOOSE = 30


@query
def _document_patterns(project: Project, component: Component) -> frozenset[str]:
    """The documents, other than the plugin's own, that the component's own file names."""
    source = project.peek(component.path)
    if source is None:
        return frozenset()
    names = [name for name in handoff_names(source) if not is_structured(name.pattern)]
    links = component_paths(project, component) if names and component.plugin.kind != "project" else ()
    own = {link.reference.written for link in links if link.resolution.status == "found"}
    return frozenset(name.pattern for name in names if name.written not in own)


@query
def _document_accesses(project: Project, component: Component, patterns: frozenset[str]) -> tuple[Access, ...]:
    source = project.peek(component.path)
    if source is None:
        return ()
    names = (name for name in handoff_names(source) if name.pattern in patterns)
    foreign = (name for name in names if not is_bundled(project, component, source, name))
    return tuple(stated_access(project, component, source, name) for name in foreign)


@query
def _likely_documents(project: Project, component: Component) -> tuple[tuple[Component, frozenset[str]], ...]:
    """Documents that differ in name and yet may be meant as one: twins, and those named beside their producer."""
    source, own = project.peek(component.path), _document_patterns(project, component)
    found: list[tuple[Component, frozenset[str]]] = []
    if not source or not own:
        return ()
    for other in sorted(named_by(project, component)):
        theirs = _document_patterns(project, other)
        if len(own) * len(theirs) <= _MOST_COMPARED:
            twins = frozenset(each for a in own - theirs for b in theirs - own if are_twins(a, b) for each in (a, b))
            found += [(component, twins & own), (other, twins & theirs)] if twins else []
    for name in handoff_names(source) if named_by(project, component) else ():
        if name.pattern in own:
            around = source.span(name.start - _NEARBY, name.end + _NEARBY)
            for other, _ in components_named(project, component, around):
                if (theirs := _document_patterns(project, other)) and name.pattern not in theirs:
                    found += [(component, frozenset({name.pattern})), (other, theirs)]
    return tuple(found)


def _documents(project: Project, plugin: Plugin) -> Iterator[Access]:
    """A document is a handoff only between two components, which spares reading most sentences."""
    named = {component: _document_patterns(project, component) for component in components(project, plugin)}
    counts = Counter(pattern for patterns in named.values() for pattern in patterns)
    wanted = {
        each: {pattern for pattern in patterns if counts[pattern] > 1} for each, patterns in named.items() if patterns
    }
    for component in tuple(wanted):
        for other, patterns in _likely_documents(project, component):
            wanted.get(other, set()).update(patterns)
    for component, chosen in wanted.items():
        if chosen:
            yield from _document_accesses(project, component, frozenset(chosen))


@query
def _hook_accesses(project: Project, plugin: Plugin) -> tuple[Access, ...]:
    if not hooks(project, plugin):
        return ()
    from skillwire.project.hook_commands import hook_scripts

    scripts = dict.fromkeys(run.path for hook in hooks(project, plugin) for run in hook_scripts(project, hook))
    found = (mention for script in scripts if script for mention in data_files(project, script))
    return tuple(Access(None, mention) for mention in dict.fromkeys(found))


@query
def _loose_scripts(project: Project, plugin: Plugin, folder: str) -> tuple[str, ...]:
    """The scripts in a folder that no component is seen to run or import. The user or the model still may."""
    scripts = [path for path in files_under(project, folder) if language_of_path(path)]
    scripts = [path for path in scripts if not _TEST.search(paths.relative(path, folder))]
    members = (each for each in components(project, plugin) if scripts and home(each) == folder)
    run = {invocation.script for each in members for invocation in invocations(project, each)}
    reached = {path for script in run for path in with_imports(project, script, plugin.base)}
    return tuple(path for path in scripts if path not in reached)


def _loose_accesses(project: Project, plugin: Plugin, found: list[Access], thorough: bool) -> Iterator[Access]:
    written: dict[str, set[str]] = {home(each): set() for each in components(project, plugin) if thorough}
    for access in found:
        is_write = access.is_stated and access.mention.role == "write" and access.mention.structured
        if access.component and is_write and (plugin.kind != "skills" or access.mention.depth != "argument"):
            written.setdefault(home(access.component), set()).add(access.mention.pattern)
    known = {each.mention.pattern for each in found if is_specific(each.mention.pattern)}
    for folder, patterns in written.items():
        scripts = _loose_scripts(project, plugin, folder)
        traced, rest = (scripts, ()) if thorough else _worth_tracing(project, scripts, patterns, known)
        yield from (Access(None, mention) for script in traced for mention in data_files(project, script))
        yield from (Access(None, mention) for mention in untraced_reads(project, rest, patterns))


def _worth_tracing(
    project: Project, scripts: Sequence[str], written: set[str], known: set[str]
) -> tuple[Sequence[str], Sequence[str]]:
    """The scripts that may name a written file: those to follow, and the rest if there are too many.

    First come those that spell it out themselves, then those that spell another file which is `known` to a component.
    """
    named = {script: named_in_script(project, script) for script in scripts}
    names = {name for each in named.values() for name in each}
    pairs = [(a, b) for a in names for b in written if fits(a, b) or fits(b, a) or are_twins(a, b)]
    alike, specific = {a for a, _ in pairs}, {a for a, b in pairs if is_specific(a) and is_specific(b)}
    found = [script for script in scripts if not alike.isdisjoint(named[script])]

    def distance(script: str) -> tuple[bool, bool, int]:
        own = own_names(source) if (source := project.peek(script)) else ()
        return specific.isdisjoint(own), known.isdisjoint(own), len(named[script])

    nearest = set(sorted(found, key=distance)[:_MOST_LOOSE])
    return [each for each in found if each in nearest], [each for each in found if each not in nearest]


@query
def _announced(project: Project, component: Component) -> frozenset[str]:
    """The structured files that the component's own file says it writes, other than by a bare command."""
    stated = (each.mention for each in stated_accesses(project, component, False) if each.is_stated)
    writes = (each for each in stated if each.role == "write")
    return frozenset(each.pattern for each in writes if each.depth != "argument" or "for-later" in each.cues)


@query
def _screened_accesses(project: Project, component: Component) -> tuple[Access, ...]:
    """What the component's own file says, and a possible read wherever its scripts hold a name that it writes."""
    found, announced = list(stated_accesses(project, component, False)), _announced(project, component)
    runs = {each.script: each.span for each in invocations(project, component, False)} if announced else {}
    for script, span in runs.items():
        found += (
            Access(component, each, span) for each in unparsed_reads(project, script) if each.pattern in announced
        )
    return tuple(found)


@query
def _has_loose_end(project: Project, component: Component) -> bool:
    """Whether the component writes a handoff that neither its own text nor its scripts' text takes up."""
    announced = {pattern for pattern in _announced(project, component) if paths.suffix(pattern) == ".json"}
    if not announced:
        return False
    found = (each.mention for each in _screened_accesses(project, component))
    return bool(announced - {each.pattern for each in found if each.role in READING})


@query
def _all_accesses(project: Project, component: Component) -> tuple[Access, ...]:
    stated = stated_accesses(project, component, True)
    return (*stated, *script_accesses(project, component), *stored_keys(project, component))


def _worth_following(project: Project, plugin: Plugin) -> Collection[Component]:
    """The components whose scripts and references can bear on a finding."""
    members = components(project, plugin)
    if plugin.kind != "skills":
        is_worth = project.is_folder(plugin.path("scripts")) or any(_announced(project, each) for each in members)
        return frozenset(members) if is_worth else ()
    announcing = {each for each in members if _announced(project, each)}
    linked = {
        end
        for each in (members if announcing else ())
        for other in named_by(project, each)
        if each in announcing or other in announcing
        for end in (each, other)
    }
    return linked | {each for each in announcing if _has_loose_end(project, each)}


@query
def plugin_accesses(project: Project, plugin: Plugin, thorough: bool) -> tuple[Access, ...]:
    """Unless `thorough`, scripts and references are read only where they can bear on a finding."""
    members = components(project, plugin)
    followed = frozenset(members) if thorough else _worth_following(project, plugin)
    found = list(_documents(project, plugin))
    for component in members:
        found += _all_accesses(project, component) if component in followed else _screened_accesses(project, component)
    if not thorough and not followed:
        return tuple(found)
    loose = _loose_accesses(project, plugin, [each for each in found if each.component in followed], thorough)
    return (*found, *dict.fromkeys((*_hook_accesses(project, plugin), *loose)))
