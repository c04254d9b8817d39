"""The list of rules. A module in a folder of this package joins it through `@rule`, and is named after its rule.

Importing every rule takes longer than checking a plugin, so a rule is imported when it first has a subject.
"""

import importlib
import os
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cache
from typing import Any, TypeVar

from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.index import SCOPES
from skillwire.text.records import NamedTuple

_Subject = TypeVar("_Subject", bound=Hashable)
Subjects = Callable[[Project, Plugin], Iterable[_Subject]]
Screen = Callable[[Project, _Subject], object]
Check = Callable[[Project, _Subject], Iterable[Finding]]

TARGETS = ("claude-code", "agent-skills")


class Scope(NamedTuple):
    """Where a rule has work."""

    subjects: Subjects[Any]
    screen: Screen[Any] | None
    target: str | None


class Rule(NamedTuple):
    id: str
    severity: Severity
    """The highest that it reports."""
    subjects: Subjects[Any]
    check: Check[Any]
    target: str | None
    """The target that turns it on. None for a rule that always runs."""
    screen: Screen[Any] | None = None

    @property
    def scope(self) -> Scope:
        return Scope(self.subjects, self.screen, self.target)

    @property
    def category(self) -> str:
        return self.check.__module__.split(".")[-2].replace("_", "-")

    @property
    def docstring(self) -> str:
        return importlib.import_module(self.check.__module__).__doc__ or ""


_RULES: dict[str, Rule] = {}


def rule(
    name: str,
    severity: Severity,
    *,
    on: Subjects[_Subject],
    when: Screen[_Subject] | None = None,
    target: str | None = None,
) -> Callable[[Check[_Subject]], Check[_Subject]]:
    """Registers `check(project, subject)`, to be run on each subject that `on(project, plugin)` yields.

    A subject must also pass `when(project, subject)`, which is asked once for all the rules that share it.
    """

    def register(check: Check[_Subject]) -> Check[_Subject]:
        if name in _RULES:
            raise ValueError(f"two rules are called {name}")
        _RULES[name] = Rule(name, severity, on, check, target, when)
        return check

    return register


@cache
def _modules() -> dict[str, str]:
    found = {
        file[:-3].replace("_", "-"): f"skillwire.rules.{folder.name}.{file[:-3]}"
        for folder in os.scandir(os.path.dirname(__file__))  # pkgutil would import `inspect`, at 10 ms
        if folder.is_dir()
        for file in os.listdir(folder)
        if file.endswith(".py") and file[0].isalpha()
    }
    return dict(sorted(found.items()))


def rule_ids() -> Collection[str]:
    """In order. No rule is imported."""
    return _modules().keys()


def rule_named(name: str) -> Rule:
    if name not in _RULES:
        importlib.import_module(_modules()[name])
    return _RULES[name]


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id, in id order."""
    return {name: rule_named(name) for name in rule_ids()}


@cache
def rules_by_scope() -> dict[Scope, list[str]]:
    """Every rule's id, in order. Only a rule that the index lacks is imported for this."""
    indexed = {name: scope for scope, names in SCOPES.items() for name in names}
    found: dict[Scope, list[str]] = {}
    for name in rule_ids():
        scope = _scope(*indexed[name]) if name in indexed and name not in _RULES else rule_named(name).scope
        found.setdefault(scope, []).append(name)
    return found


@cache
def _scope(subjects: str, screen: str | None, target: str | None) -> Scope:
    return Scope(_function(subjects), _function(screen) if screen else None, target)


def _function(path: str) -> Any:
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(f"skillwire.{module}"), name)
