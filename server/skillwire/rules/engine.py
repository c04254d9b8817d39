"""Runs the rules over a plugin. A rule that throws costs its own result and nothing else."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cache, cached_property, partial
from operator import attrgetter
from typing import Any, TypeVar

from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.rules.findings import Diagnostic
from skillwire.rules.idle_hooks import is_idle, while_idle
from skillwire.rules.loading import no_surer_than_loading
from skillwire.rules.registry import Rule, Screen, Subjects, rule_named, rules_by_scope
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.rules.suppression import is_suppressed
from skillwire.text.limits import MAX_FINDINGS, LimitError, too_many
from skillwire.text.records import NamedTuple

_Item = TypeVar("_Item")


class Crash(NamedTuple):
    """A bug of ours."""

    where: str
    traceback: str


class Skipped(NamedTuple):
    path: str
    reason: str


class Checked(NamedTuple):
    diagnostics: tuple[Diagnostic, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    crashes: tuple[Crash, ...] = ()


_CLEAN = Checked()
_BY_RULE = attrgetter("rule")


def contained(where: str, work: Callable[[], Iterable[_Item]], failures: list[Skipped | Crash]) -> list[_Item]:
    """The items of `work()`. If it throws, there are none, and `failures` says why."""
    try:
        return list(work())
    except LimitError:
        raise
    except Exception:
        failures.append(_crash(where))
        return []


def _crash(where: str) -> Crash:
    import traceback

    return Crash(where, traceback.format_exc())


def _checked(diagnostics: Collection[Diagnostic], failures: list[Skipped | Crash]) -> Checked:
    if not failures:
        return Checked(tuple(diagnostics)) if diagnostics else _CLEAN
    skipped = tuple(dict.fromkeys(failure for failure in failures if isinstance(failure, Skipped)))
    return Checked(tuple(diagnostics), skipped, tuple(failure for failure in failures if isinstance(failure, Crash)))


class _Group:
    """The rules that share a scope."""

    def __init__(self, screen: Screen[Any] | None, names: list[str]) -> None:
        self.screen = screen
        self.names = names

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule_named(name) for name in self.names]


@cache
def _groups(targets: frozenset[str]) -> dict[Subjects[Any], list[_Group]]:
    groups: dict[Subjects[Any], list[_Group]] = {}
    for (subjects, screen, target), names in rules_by_scope().items():
        if target is None or target in targets:
            groups.setdefault(subjects, []).append(_Group(screen, names))
    return groups


@cache
def _local_groups(targets: frozenset[str]) -> list[_Group]:
    groups = (_Group(group.screen, [*filter(is_local, group.names)]) for group in _groups(targets)[each_component])
    return [group for group in groups if group.names]


@query
def _check_subject(project: Project, subjects: Subjects[Any], subject: Hashable) -> Checked:
    return _run(project, _groups(project.targets)[subjects], subject)


def _run(project: Project, groups: list[_Group], subject: Hashable) -> Checked:
    diagnostics: list[Diagnostic] = []
    failures: list[Skipped | Crash] = []
    for group in groups:
        for rule in group.rules if group.screen is None or _passes(project, group.screen, subject, failures) else ():
            try:
                room = MAX_FINDINGS
                for finding in rule.check(project, subject):
                    path, start, _ = finding.span
                    if (room := room - 1) < 0:
                        failures.append(Skipped(*too_many(path, f"{rule.id} findings", MAX_FINDINGS).args))
                        break
                    source = project.peek(path)
                    if not (source and is_suppressed(source, rule.id, start)):
                        diagnostics.append(Diagnostic(rule.id, finding.severity or rule.severity, finding))
            except LimitError:
                raise
            except Exception:
                failures.append(_crash(f"rule {rule.id} on {subject!r:.200}"))
    return _checked(sorted(diagnostics, key=_BY_RULE), failures) if diagnostics or failures else _CLEAN


def _passes(project: Project, screen: Screen[Any], subject: Hashable, failures: list[Skipped | Crash]) -> object:
    try:
        return screen(project, subject)
    except LimitError:
        raise
    except Exception:
        failures.append(_crash(f"the rules behind {screen.__name__} on {subject!r:.200}"))
        return False


def is_local(rule: str) -> bool:
    """Whether the rule judges a component without the handoff graph, and so costs the same in a plugin of any size."""
    found = rule_named(rule)
    return found.subjects is each_component and found.category in ("frontmatter", "bodies", "references")


@query
def check_locally(project: Project, file: ComponentFile) -> Checked:
    """The part of `check_plugin` that the local rules have in one file."""
    found = _run(project, _local_groups(project.targets), file)
    return _as_loaded(project, file.component.plugin, found)


@query
def check_plugin(project: Project, plugin: Plugin) -> Checked:
    """Every finding of every rule, less those that a comment suppresses. Configuration is applied later."""
    diagnostics: dict[object, Diagnostic] = {}
    idle: dict[object, Diagnostic] = {}
    failures: list[Skipped | Crash] = []
    for subjects in _groups(project.targets):
        for subject in contained(plugin.root, partial(subjects, project, plugin), failures):
            checked = _check_subject(project, subjects, subject)
            if checked is not _CLEAN:
                found = idle if is_idle(project, subject) else diagnostics
                for diagnostic in checked.diagnostics:
                    found.setdefault((diagnostic.rule, *diagnostic.finding[:2]), diagnostic)
                failures += checked.skipped + checked.crashes
    for key, diagnostic in idle.items():  # a script that also serves a hook that runs is judged by that one
        diagnostics.setdefault(key, while_idle(diagnostic))
    return _as_loaded(project, plugin, _checked(diagnostics.values(), failures))


def _as_loaded(project: Project, plugin: Plugin, checked: Checked) -> Checked:
    lowered = (no_surer_than_loading(project, plugin, each) for each in checked.diagnostics)
    return checked._replace(diagnostics=tuple(lowered))
