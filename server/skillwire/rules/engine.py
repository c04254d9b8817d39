"""Runs the rules over a plugin. A rule that throws costs its own result and nothing else."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from skillwire.project.copies import may_not_load
from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.rules.findings import Diagnostic
from skillwire.rules.registry import Rule, Subjects, all_rules
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.rules.suppression import is_suppressed
from skillwire.text.limits import MAX_FINDINGS, LimitError, too_many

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


@cache
def _groups(targets: frozenset[str]) -> dict[Subjects[Any], list[Rule]]:
    groups: dict[Subjects[Any], list[Rule]] = {}
    for rule in all_rules().values():
        if rule.target is None or rule.target in targets:
            groups.setdefault(rule.subjects, []).append(rule)
    return groups


@query
def _check_subject(project: Project, subjects: Subjects[Any], subject: Hashable) -> Checked:
    return _run(project, _groups(project.targets)[subjects], subject)


def _run(project: Project, rules: list[Rule], subject: Hashable) -> Checked:
    diagnostics: list[Diagnostic] = []
    failures: list[Skipped | Crash] = []
    for rule in rules:
        try:
            room = MAX_FINDINGS
            for finding in rule.check(project, subject):
                if (room := room - 1) < 0:
                    failures.append(Skipped(*too_many(finding.span.path, f"{rule.id} findings", MAX_FINDINGS).args))
                    break
                source = project.peek(finding.span.path)
                if not (source and is_suppressed(source, rule.id, finding.span.start)):
                    diagnostics.append(Diagnostic(rule.id, finding.severity or rule.severity, finding))
        except LimitError:
            raise
        except Exception:
            failures.append(_crash(f"rule {rule.id} on {subject!r:.200}"))
    return _checked(diagnostics, failures)


def is_local(rule: str) -> bool:
    """Whether the rule judges a component without the handoff graph, and so costs the same in a plugin of any size."""
    found = all_rules()[rule]
    return found.subjects is each_component and found.category in ("frontmatter", "bodies", "references")


@query
def check_locally(project: Project, file: ComponentFile) -> Checked:
    """The part of `check_plugin` that the local rules have in one file."""
    found = _run(project, [rule for rule in _groups(project.targets)[each_component] if is_local(rule.id)], file)
    return _no_surer_than_loading(project, file.component.plugin, found)


@query
def check_plugin(project: Project, plugin: Plugin) -> Checked:
    """Every finding of every rule, less those that a comment suppresses. Configuration is applied later."""
    diagnostics: dict[object, Diagnostic] = {}
    failures: list[Skipped | Crash] = []
    for subjects in _groups(project.targets):
        for subject in contained(plugin.root, partial(subjects, project, plugin), failures):
            checked = _check_subject(project, subjects, subject)
            for diagnostic in checked.diagnostics:
                diagnostics.setdefault((diagnostic.rule, *diagnostic.finding[:2]), diagnostic)
            failures += checked.skipped + checked.crashes
    return _no_surer_than_loading(project, plugin, _checked(diagnostics.values(), failures))


def _no_surer_than_loading(project: Project, plugin: Plugin, checked: Checked) -> Checked:
    """An error says that Claude Code certainly loses something, which it cannot where it may not load the file."""
    if not (any(map(_is_claude_error, checked.diagnostics)) and may_not_load(project, plugin)):
        return checked
    lowered = (each._replace(severity="warning") if _is_claude_error(each) else each for each in checked.diagnostics)
    return checked._replace(diagnostics=tuple(lowered))


def _is_claude_error(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity == "error" and all_rules()[diagnostic.rule].target is None
