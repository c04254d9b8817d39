"""Working out the fixes of an audit in memory, pass after pass, until none is left."""

import difflib
from collections.abc import Callable, Iterator, Sequence

from skillwire.project.host import Tree
from skillwire.project.model import Plugin
from skillwire.rules.engine import check_plugin
from skillwire.rules.findings import RANK, Diagnostic, Severity
from skillwire.rules.fixing import MAX_PASSES, automatic_fix, compatible_changes
from skillwire.text import paths
from skillwire.text.edits import Move
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source
from skillwire.workspace.audit import selection
from skillwire.workspace.config import Policy
from skillwire.workspace.disk import encode
from skillwire.workspace.loading import Opened
from skillwire.workspace.memory import MemoryTree

_LINE = rx(r"[^\n]*\n|[^\n]+")


class Repair(NamedTuple):
    tree: MemoryTree
    fixed: int
    refused: dict[str, str]
    """Files that a fix may not touch, each with the cause."""


def plan_repair(
    disk: Tree,
    reopen: Callable[[Tree], Opened],
    starts: Sequence[str],
    policy: Policy,
    unsafe_from: Severity | None,
    refusal: Callable[[str], str | None],
) -> Repair:
    """Safe fixes apply at every severity; unsafe ones from `unsafe_from` up, so never to a finding that is hidden."""
    tree, fixed, refused = MemoryTree(disk), 0, dict[str, str]()
    settled: set[Plugin] = set()

    def is_wanted(diagnostic: Diagnostic) -> bool:
        severity = policy.severity(diagnostic.rule, diagnostic.severity, diagnostic.finding.span.path)
        fix = severity and automatic_fix(diagnostic, bool(unsafe_from and RANK[severity] >= RANK[unsafe_from]))
        if not fix:
            return False
        touched = [path for change in fix.changes for path in (change if isinstance(change, Move) else [change.path])]
        causes = {path: cause for path in touched if (cause := refusal(tree.origin(path) or path))}
        refused.update(causes)
        return not causes

    for _ in range(MAX_PASSES):
        project, discovery = reopen(tree)
        wanted = []
        for plugin in discovery.selected:
            if plugin not in settled:
                is_asked = selection(plugin, starts)
                diagnostics = check_plugin(project, plugin).diagnostics
                own = [each for each in diagnostics if is_asked(each.finding.span.path) and is_wanted(each)]
                wanted += [_preferring_safe(each) for each in own]
                settled.update([] if own else [plugin])
        changes, mended = compatible_changes(wanted, unsafe=True)
        if not changes:
            break
        tree.apply(changes)
        fixed += len(mended)
    return Repair(tree, fixed, refused)


def _preferring_safe(diagnostic: Diagnostic) -> Diagnostic:
    fix = automatic_fix(diagnostic, unsafe=False)
    return diagnostic._replace(finding=diagnostic.finding._replace(fixes=(fix,))) if fix else diagnostic


def _quoted(name: str) -> str:
    """As git writes a name that holds a control character."""
    if name.isprintable():
        return name
    return '"' + "".join(f"\\{byte:03o}" for byte in encode(name)) + '"'


def diff_lines(tree: MemoryTree, cwd: str) -> Iterator[str]:
    """The repair as a unified diff, each line with its end. Moves and run bits stand as comments."""
    for old, new in tree.moves:
        yield f"# move {_quoted(paths.relative(old, cwd))} to {_quoted(paths.relative(new, cwd))}\n"
    for path in sorted(tree.executable):
        yield f"# make {_quoted(paths.relative(path, cwd))} executable\n"
    for path, source in sorted(tree.files.items()):
        origin = tree.origin(path) or path
        before = tree.base.read(origin) if tree.base else None
        old_text = before.text if isinstance(before, Source) else ""
        name = paths.relative(origin, cwd)
        labels = (_quoted(f"a/{name}") if before else "/dev/null", _quoted(f"b/{name}"))
        for line in difflib.unified_diff(_LINE.findall(old_text), _LINE.findall(source.text), *labels):
            yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"
