"""The audit of a workspace: each plugin's result, narrowed to what was asked for and passed through the policy."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence

from skillwire.project.database import Holders, Project
from skillwire.project.model import Plugin
from skillwire.report.audit_result import Audit, Located, Standing
from skillwire.text import paths
from skillwire.workspace.cache import Cache
from skillwire.workspace.config import Policy
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.loading import Opened
from skillwire.workspace.matcher import MATCHER

_FILES_IN_MEMORY = 1000


def selection(plugin: Plugin, starts: Sequence[str]) -> Callable[[str], bool]:
    """Tells which of a plugin's files were asked for. A whole plugin brings the scripts that it uses from outside."""
    if any(paths.is_within(plugin.root, start) for start in starts):
        return lambda path: True
    return lambda path: any(paths.is_within(path, start) for start in starts)


def _holders(project: Project, cache: Cache | None) -> Holders:
    """Nothing changes during an audit, so the index can share the components that the project lists anyway."""
    found = cache.load_holders() if cache else None
    if found is None:
        from skillwire.project.components import holders

        found = project.aside(holders)
        if cache:
            cache.add_holders(found, project.inputs_of(holders))
    return found


def plugin_audits(tree: DiskTree, opened: Opened, use_cache: bool) -> Iterator[tuple[Plugin, Audit]]:
    """Audits each selected plugin in turn, and lets go of its files afterwards."""
    project = opened.project
    cache = Cache(project, tree) if use_cache else None
    project.layout = project.layout._replace(holders=functools.cache(lambda: _holders(project, cache)))
    try:
        yield from _each_audit(tree, project, opened.discovery.selected, cache)
    finally:
        if cache:
            cache.save()


def _each_audit(
    tree: DiskTree, project: Project, plugins: Iterable[Plugin], cache: Cache | None
) -> Iterator[tuple[Plugin, Audit]]:
    held = 0
    for plugin in plugins:
        audit = cache.load(plugin) if cache else None
        if audit is None:
            from skillwire.workspace.plugin_audit import audit_plugin  # a full cache needs no rule

            audit, inputs = audit_plugin(project, plugin)
            if cache and not audit.crashes and not MATCHER.stopped:
                cache.add(plugin, audit, inputs)
        yield plugin, audit
        held += len(audit.files)
        if held > _FILES_IN_MEMORY:
            held = 0
            project.forget()
            tree.retain(())


def combine(
    audits: Iterable[tuple[Plugin, Audit]], starts: Sequence[str], policy: Policy, unreadable: Iterable[tuple[str, str]]
) -> Audit:
    findings: dict[tuple[object, ...], Located] = {}
    files: set[str] = set()
    skipped = dict(unreadable)
    crashes: list[tuple[str, str]] = []
    standings: list[Standing] = []
    for plugin, audit in audits:
        is_asked = selection(plugin, starts)
        own = [path for path in audit.files if is_asked(path) and not policy.is_excluded(path)]
        files.update(own)
        skipped |= {path: why for path, why in audit.skipped if is_asked(path) and not policy.is_excluded(path)}
        crashes += audit.crashes
        standings += audit.plugins if own or is_asked(plugin.root) else ()
        for found in audit.findings:
            if is_asked(found.path) and (severity := policy.severity(found.rule, found.severity, found.path)):
                kept = found if severity == found.severity else found._replace(severity=severity)
                findings.setdefault(found[:8], kept)
    ordered = tuple(findings[key] for key in sorted(findings))
    return Audit(ordered, tuple(sorted(files)), tuple(sorted(skipped.items())), tuple(crashes), tuple(standings))
