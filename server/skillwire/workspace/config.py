"""`skillwire.toml`, or `[tool.skillwire]` in `pyproject.toml`. The nearest one above a file governs it."""

from collections.abc import Collection
from typing import Any, NoReturn

from skillwire.project.host import Tree, Unreadable
from skillwire.rules.findings import RANK, Severity
from skillwire.rules.registry import TARGETS, rule_ids
from skillwire.text import paths
from skillwire.text.globs import matches_path
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.spelling import nearest

FILE = "skillwire.toml"
PYPROJECT = "pyproject.toml"
_KEYS = ("version", "target", "select", "ignore", "exclude", "show", "fail-on", "baseline", "severity", "overrides")
_OVERRIDE_KEYS = ("paths", "ignore", "severity")
_OUR_TABLE = rx(r"(?m)^[ \t]*(?:\[+[ \t]*)?(?:tool\.)?skillwire[ \t]*[.\]=]")


class ConfigError(Exception):
    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.path = path
        self.reason = reason


class Override(NamedTuple):
    paths: tuple[str, ...]
    ignore: frozenset[str]
    severity: dict[str, Severity]


class Config(NamedTuple):
    path: str = ""
    target: tuple[str, ...] = ("claude-code",)
    select: frozenset[str] = frozenset()
    exclude: tuple[str, ...] = ()
    show: Severity | None = None
    fail_on: Severity = "error"
    baseline: str | None = None
    overrides: tuple[Override, ...] = ()
    """The top-level `ignore` and `severity` come first, as an override of every path."""


def unknown(kind: str, word: str, known: Collection[str]) -> str:
    """The complaint about a word that is not among the known ones."""
    if guess := nearest(word, known):
        return f"unknown {kind} `{word}`; did you mean `{guess}`?"
    choices = "`skillwire explain` lists them" if kind == "rule" else f"use one of {', '.join(known)}"
    return f"unknown {kind} `{word}`; {choices}"


class _Table:
    """One table of the file, read with a precise complaint about anything that is wrong in it."""

    def __init__(self, path: str, data: object, keys: Collection[str], name: str) -> None:
        self.path = path
        if not isinstance(data, dict):
            self.refuse(f"{name} must be a table")
        self.data: dict[str, Any] = data
        for key in data:
            self.known("key", key, keys)

    def refuse(self, reason: str) -> NoReturn:
        raise ConfigError(self.path, reason)

    def known(self, kind: str, word: object, known: Collection[str]) -> Any:
        if not isinstance(word, str) or word not in known:
            self.refuse(unknown(kind, str(word), known))
        return word

    def strings(self, key: str) -> tuple[str, ...]:
        value = self.data.get(key, [])
        values = [value] if isinstance(value, str) else value
        if not isinstance(values, list) or not all(isinstance(each, str) for each in values):
            self.refuse(f"`{key}` must be a list of strings")
        return tuple(values)

    def rules(self, key: str) -> frozenset[str]:
        return frozenset(self.known("rule", name, rule_ids()) for name in self.strings(key))

    def level(self, key: str) -> Severity | None:
        return self.known("level", self.data[key], list(RANK)) if key in self.data else None

    def override(self, patterns: tuple[str, ...]) -> Override:
        levels = self.data.get("severity", {})
        if not isinstance(levels, dict):
            self.refuse("`severity` must be a table from rule to level")
        severity = {
            self.known("rule", name, rule_ids()): self.known("level", level, list(RANK))
            for name, level in levels.items()
        }
        return Override(patterns, self.rules("ignore"), severity)


def parse_config(path: str, text: str) -> Config | None:
    """None for a `pyproject.toml` that has no table of ours."""
    if paths.name(path) == PYPROJECT and not _OUR_TABLE.search(text):
        return None
    import tomllib

    try:
        data = tomllib.loads(text.removeprefix(BOM))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ConfigError(path, f"not valid TOML: {error}") from None
    if paths.name(path) == PYPROJECT:
        tool = data.get("tool")
        if not isinstance(tool, dict) or "skillwire" not in tool:
            return None
        data = tool["skillwire"]
    if isinstance(data, dict) and data.get("version", 1) != 1:
        raise ConfigError(path, f"version {data['version']!r} is not one that this skillwire reads; it reads version 1")
    table = _Table(path, data, _KEYS, "`tool.skillwire`")
    entries, baseline = data.get("overrides", []), data.get("baseline")
    if not isinstance(entries, list):
        table.refuse("write each override under `[[overrides]]`, with two brackets")
    if not isinstance(baseline, str | None):
        table.refuse("`baseline` must be a path")
    overrides = [table.override(("**",))]
    for entry in entries:
        override = _Table(path, entry, _OVERRIDE_KEYS, "each override")
        overrides.append(override.override(override.strings("paths") or table.refuse("an override needs `paths`")))
    return Config(
        path,
        tuple(table.known("target", name, TARGETS) for name in table.strings("target")) or Config().target,
        table.rules("select"),
        table.strings("exclude"),
        table.level("show"),
        table.level("fail-on") or Config().fail_on,
        baseline and paths.join(paths.parent(path), baseline),
        tuple(overrides),
    )


class Policy:
    """Which findings count, and at what severity: the configuration files, under the caller's own choices."""

    def __init__(
        self, tree: Tree, select: Collection[str] = (), ignore: Collection[str] = (), *, tolerant: bool = False
    ) -> None:
        """A tolerant policy notes a bad file in `errors` and carries on without it."""
        self.errors: list[ConfigError] = []
        self._tree = tree
        self._select = select
        self._ignore = ignore
        self._tolerant = tolerant
        self._configs: dict[str, Config] = {}

    def config(self, path: str) -> Config:
        """The configuration that governs a file or folder. The search ends at the top of a repository."""
        found = self._configs.get(path)
        if found is None:
            entries, above = self._tree.listing(path), paths.parent(path)
            names = () if entries is None or isinstance(entries, Unreadable) else entries
            for name in (FILE, PYPROJECT):
                if name in names and (found := self._read(paths.child(path, name))):
                    break
            found = found or (Config() if ".git" in names or path == above else self.config(above))
            self._configs[path] = found
        return found

    def _read(self, path: str) -> Config | None:
        source = self._tree.read(path)
        try:
            if isinstance(source, Unreadable) and paths.name(path) == FILE:
                raise ConfigError(path, source.reason)
            return None if source is None or isinstance(source, Unreadable) else parse_config(path, source.text)
        except ConfigError as error:
            if not self._tolerant:
                raise
            self.errors.append(error)
            return None

    def is_excluded(self, path: str) -> bool:
        config = self.config(paths.parent(path))
        return bool(config.exclude) and _matches(config, config.exclude, path)

    def severity(self, rule: str, severity: Severity, path: str) -> Severity | None:
        """None if the finding is turned off."""
        config = self.config(paths.parent(path))
        select = self._select or config.select
        if rule in self._ignore or (select and rule not in select):
            return None
        if config.exclude and _matches(config, config.exclude, path):
            return None
        for index, override in enumerate(config.overrides):
            if (rule in override.ignore or rule in override.severity) and _matches(config, override.paths, path):
                if rule in override.ignore and (index or rule not in self._select):
                    return None
                severity = override.severity.get(rule, severity)
        return severity


def _matches(config: Config, patterns: tuple[str, ...], path: str) -> bool:
    inside = paths.relative(path, paths.parent(config.path))
    return any(matches_path(pattern, inside) for pattern in patterns)
