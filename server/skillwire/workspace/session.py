"""A workspace that stays open while its files change: the state behind the language server."""

from collections.abc import Callable, Iterable

from skillwire.project.components import components, plugins_holding
from skillwire.project.database import Input, unread
from skillwire.project.model import Plugin
from skillwire.rules.engine import Checked, check_plugin
from skillwire.rules.findings import Diagnostic, Severity
from skillwire.text import file_types, paths
from skillwire.text.records import NamedTuple
from skillwire.workspace.config import FILE, PYPROJECT, Policy
from skillwire.workspace.discovery import discover
from skillwire.workspace.disk import DiskTree
from skillwire.workspace.loading import layout, open_project
from skillwire.workspace.preview import preview

_STEERING_FILES = frozenset({FILE, PYPROJECT, "plugin.json", "marketplace.json", "hooks.json"})
"""Their text decides which plugins there are, or which findings count."""
_CHANGES_PER_SWEEP = 100


class Settings(NamedTuple):
    """An editor's choices. Where one is empty, the configuration file decides."""

    target: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    show: Severity = "hint"
    """The lowest severity shown in open files. Closed files get errors and warnings."""
    whole_workspace: bool = False
    """Whether plugins that nobody has touched are checked too."""


class Result(NamedTuple):
    checked: Checked
    by_path: dict[str, list[Diagnostic]]
    texts: dict[str, str]
    """The open files as they were when it was worked out."""


class Session:
    """Changes are only noted as they come. `sync` puts them into effect, so a burst of them costs one analysis."""

    def __init__(self, on_result: Callable[[Checked], None] = lambda checked: None) -> None:
        self._on_result = on_result
        self.tree = DiskTree()
        self.settings = Settings()
        self.folders: tuple[str, ...] = ()
        self.open_files: set[str] = set()
        self.policy = Policy(self.tree, tolerant=True)
        self.project, self.discovery = open_project(self.tree, ())
        self.results: dict[Plugin, Result] = {}
        self.stale: set[Plugin] = set()
        """Plugins that are to be checked, or whose result is out of date."""
        self.affected: set[str] = set()
        """Files whose findings may have changed. The caller empties it."""
        self.troubles: dict[str, tuple[str, str]] = {}
        """Files that could not be used, each with a code and the cause."""
        self.is_indexed = False
        self._skipped: dict[Plugin, dict[str, str]] = {}
        self._inputs: dict[Plugin, set[Input]] = {}
        self._readers: dict[str, set[Plugin]] = {}
        self._edited: set[str] = set()
        self._touched: set[str] = set()
        self._must_search = False
        self._changes = 0

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings, self._must_search = settings, True

    def set_folders(self, folders: Iterable[str]) -> None:
        self.folders, self._must_search = tuple(folders), True

    def index(self) -> None:
        """Widens the search from the open files to the whole of each folder."""
        if not self.is_indexed:
            self.is_indexed = self._must_search = True

    def open(self, path: str, text: str) -> None:
        self.open_files.add(path)
        self.tree.set_buffer(path, text)
        self.changed_on_disk([path])

    def edit(self, path: str, text: str) -> None:
        self.tree.set_buffer(path, text)
        self._edited.add(path)
        self.affected.add(path)
        self._must_search |= paths.name(path) in _STEERING_FILES or path in self.discovery.consulted

    def close(self, path: str) -> None:
        self.open_files.discard(path)
        self.tree.set_buffer(path, None)
        self.changed_on_disk([path])

    def changed_on_disk(self, changed: list[str]) -> None:
        self.tree.rescan(changed)
        self._touched.update(changed)
        self.affected.update(self.open_files.intersection(changed))
        self._must_search = True

    def rescan(self, around: str | None = None) -> None:
        """Looks for changes that nobody reported: in the plugins that hold a file, or everywhere."""
        self.tree.rescan(around and [around, *(plugin.base for plugin in plugins_holding(self.project, around))])
        self._must_search = True

    def sync(self) -> None:
        if self._must_search:
            self._search()
        elif self._edited:
            changed = self.project.refresh(self._edited)
            self._note(changed, {plugin for path in self._edited for plugin in self._readers_of(path)})
        self._edited, self._must_search = set(), False

    def _note(self, changed: set[Input], among: Iterable[Plugin]) -> None:
        self._changes += 1
        for plugin in among:
            if plugin not in self._inputs or not self._inputs[plugin].isdisjoint(changed):
                self.stale.add(plugin)

    def _may_read(self, plugin: Plugin, path: str) -> bool:
        inputs = self._inputs.get(plugin)
        return inputs is None or ("source", path) in inputs or ("peek", path) in inputs

    def _readers_of(self, path: str) -> set[Plugin]:
        """The checked plugins whose result may rest on a file. Kept for open files, to spare the rest."""
        readers = self._readers.get(path)
        if readers is None:
            readers = {plugin for plugin in self.results if self._may_read(plugin, path)}
            if path in self.open_files:
                self._readers[path] = readers
        return readers

    def _search(self) -> None:
        self.policy = Policy(self.tree, self.settings.select, self.settings.ignore, tolerant=True)
        folders = self.folders if self.is_indexed else ()
        self.discovery = discover(self.tree, [*folders, *sorted(self.open_files)], self.policy.is_excluded)
        configured = (self.policy.config(path).target for path in (*self.folders, *self.open_files))
        targets = frozenset({"claude-code", *(self.settings.target or (name for each in configured for name in each))})
        if targets != self.project.targets:
            self.project = open_project(self.tree, (), targets).project
            self._inputs.clear()
        self.project.layout = layout(self.tree, self.discovery.plugins, self.folders)
        self._readers.clear()
        self._note(self.project.refresh(), self.results)
        self.affected.update(path for result in self.results.values() for path in result.by_path)
        roots = {plugin.root for plugin in (*self.results, *self.stale)}
        near = {above for path in self._touched for above in paths.ancestors(path)}
        wanted = {
            plugin
            for plugin in self.discovery.selected
            if self.settings.whole_workspace or plugin.root in roots or self._is_touched(plugin, near)
        }
        self.results = {plugin: result for plugin, result in self.results.items() if plugin in wanted}
        self._inputs = {plugin: inputs for plugin, inputs in self._inputs.items() if plugin in wanted}
        self._skipped = {plugin: skipped for plugin, skipped in self._skipped.items() if plugin in wanted}
        self.stale = (self.stale & wanted) | (wanted - self.results.keys())
        self._touched = set() if self.is_indexed else self._touched

    def _is_touched(self, plugin: Plugin, near: set[str]) -> bool:
        """Whether a change lies in the plugin or above it, or is a sidecar that it may describe."""
        if plugin.base in near or not self._touched.isdisjoint(paths.ancestors(plugin.root)):
            return True
        return any(
            paths.suffix(path) in file_types.DATA and self._names(plugin, paths.name(path))
            for path in self._touched & self.open_files
        )

    def _names(self, plugin: Plugin, name: str) -> bool:
        ending = name.rpartition("-")[2]  # what comes before may stand for a placeholder
        files = (self.tree.read(component.path) for component in components(self.project, plugin))
        return any(ending in getattr(source, "text", "") for source in files)

    def check(self, plugin: Plugin) -> None:
        """Brings one plugin's result up to date."""
        checked, before = check_plugin(self.project, plugin), self.results.get(plugin)
        self.stale.discard(plugin)
        self._inputs.pop(plugin, None)
        for readers in self._readers.values():
            readers.add(plugin)
        texts = {path: getattr(self.tree.read(path), "text", "") for path in self.open_files}
        if before and before.checked is checked:
            self.results[plugin] = before._replace(texts=texts)
            return
        by_path: dict[str, list[Diagnostic]] = {}
        for diagnostic in checked.diagnostics:
            by_path.setdefault(diagnostic.finding.span.path, []).append(diagnostic)
        old = before.by_path if before else {}
        self.affected.update(path for path in by_path.keys() | old.keys() if by_path.get(path) != old.get(path))
        self.results[plugin] = Result(checked, by_path, texts)
        self._on_result(checked)

    @property
    def needs_sweeping(self) -> bool:
        return self._changes >= _CHANGES_PER_SWEEP

    def settle(self) -> None:
        """The bookkeeping that can wait until findings are out: notes what each rests on, and frees the rest."""
        for plugin in self.results.keys() - self.stale:
            if plugin not in self._inputs:
                inputs = self.project.inputs_of(check_plugin, plugin)
                self._inputs[plugin] = set(inputs)
                self._skipped[plugin] = unread(inputs) | dict(self.results[plugin].checked.skipped)
        for path, readers in self._readers.items():
            self._readers[path] = {plugin for plugin in readers if self._may_read(plugin, path)}
        troubles = {error.path: ("bad-configuration", f"ignored: {error.reason}") for error in self.policy.errors}
        for skipped in (dict(self.discovery.unreadable), *(self._skipped.get(plugin, {}) for plugin in self.results)):
            troubles |= {path: ("not-checked", f"not checked: {reason}") for path, reason in skipped.items()}
        self.affected.update(path for path, _ in troubles.items() ^ self.troubles.items())
        self.troubles = troubles
        if self.needs_sweeping:
            self._changes = 0
            self.tree.retain(self.project.retain(check_plugin, [(plugin,) for plugin in self.results]))

    def stale_holding(self, path: str) -> list[Plugin]:
        return sorted(plugin for plugin in self.stale if paths.is_within(path, plugin.base))

    def diagnostics(self, path: str) -> list[Diagnostic]:
        """A file's findings as last checked, under the policy."""
        plugins = sorted(self._readers_of(path)) if path in self.open_files else self.results
        return self._allowed(path, (each for plugin in plugins for each in self.results[plugin].by_path.get(path, ())))

    def preview(self, path: str) -> list[Diagnostic] | None:
        """What to show for a file while its large plugin is checked. None where the real result is as quick."""
        for plugin in self.stale_holding(path):
            result = self.results.get(plugin)
            earlier = result.by_path.get(path, ()) if result and path in result.texts else ()
            found = preview(self.project, plugin, path, earlier, result.texts.get(path, "") if result else "")
            if found is not None:
                return self._allowed(path, found)
        return None

    def _allowed(self, path: str, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        found: dict[object, Diagnostic] = {}
        for rule, severity, finding in diagnostics:
            if level := self.policy.severity(rule, severity, path):
                found.setdefault((finding.span, rule, finding.message), Diagnostic(rule, level, finding))
        return sorted(found.values(), key=lambda each: (each.finding.span, each.rule, each.finding.message))

    def current_diagnostics(self, path: str) -> list[Diagnostic]:
        """A file's findings, with every change so far in effect."""
        self.sync()
        for plugin in self.stale_holding(path):
            self.check(plugin)
        return self.diagnostics(path)

    def prompt_diagnostics(self, path: str) -> list[Diagnostic]:
        """The same, or the preview where waiting for them would hold up typing."""
        self.sync()
        early = self.preview(path)
        return self.current_diagnostics(path) if early is None else early
