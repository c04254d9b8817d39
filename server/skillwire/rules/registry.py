"""The list of rules. A module in a folder of this package joins it through `@rule`."""

import importlib
import pkgutil
from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.rules.findings import Finding, Severity

_Subject = TypeVar("_Subject", bound=Hashable)
Subjects = Callable[[Project, Plugin], Iterable[_Subject]]
Check = Callable[[Project, _Subject], Iterable[Finding]]

TARGETS = ("claude-code", "agent-skills")


class Rule(NamedTuple):
    id: str
    severity: Severity
    """The highest that it reports."""
    subjects: Subjects[Any]
    check: Check[Any]
    target: str | None
    """The target that turns it on. None for a rule that always runs."""

    @property
    def category(self) -> str:
        return self.check.__module__.split(".")[-2].replace("_", "-")

    @property
    def docstring(self) -> str:
        return importlib.import_module(self.check.__module__).__doc__ or ""


_RULES: dict[str, Rule] = {}


def rule(
    name: str, severity: Severity, *, on: Subjects[_Subject], target: str | None = None
) -> Callable[[Check[_Subject]], Check[_Subject]]:
    """Registers `check(project, subject)`, to be run on each subject that `on(project, plugin)` yields."""

    def register(check: Check[_Subject]) -> Check[_Subject]:
        if name in _RULES:
            raise ValueError(f"two rules are called {name}")
        _RULES[name] = Rule(name, severity, on, check, target)
        return check

    return register


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id, in id order."""
    package = importlib.import_module(__name__.rpartition(".")[0])
    for folder in pkgutil.iter_modules(package.__path__, package.__name__ + "."):
        if folder.ispkg:
            for module in pkgutil.iter_modules(importlib.import_module(folder.name).__path__, folder.name + "."):
                importlib.import_module(module.name)
    return dict(sorted(_RULES.items()))
