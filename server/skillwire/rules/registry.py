"""The list of rules. A module in a folder of this package joins it through `@rule`."""

import importlib
import os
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
    package = __name__.rpartition(".")[0]
    for folder in os.scandir(os.path.dirname(__file__)):  # pkgutil would import `inspect`, at 10 ms
        for file in os.listdir(folder) if folder.is_dir() else ():
            if file.endswith(".py") and file[0].isalpha():
                importlib.import_module(f"{package}.{folder.name}.{file[:-3]}")
    return dict(sorted(_RULES.items()))
