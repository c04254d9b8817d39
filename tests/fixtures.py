"""Small plugins written inline.

`=== path` opens a file; `(executable)` or `(crlf)` may follow the path. A line of carets marks a finding on the line
above and is removed before analysis; the text after the carets must occur in `severity: message`. A fixture is a
plugin called `demo` at `/demo`, unless it has a `.claude-plugin/` or `.claude/` file of its own or `bare=True`.
"""

import re

from skillwire.project.components import component_name, components
from skillwire.project.model import MANIFEST
from skillwire.rules.engine import check_plugin
from skillwire.rules.fixing import MAX_PASSES, compatible_changes
from skillwire.rules.pages import example_files
from skillwire.rules.registry import all_rules
from skillwire.workspace.loading import open_project
from skillwire.workspace.memory import MemoryTree

ROOT = "/demo"
CARETS = re.compile(r"( *)(\^+)(?: (.*))?")


def parse(fixture, bare=False):
    """Returns the files as {path: (text, executable)} and the marks as (path, line, column, width, text)."""
    files, marks = {}, []
    for file in example_files(fixture):
        lines = []
        for line in file.text.split("\n"):
            if carets := CARETS.fullmatch(line):
                marks.append((file.path, len(lines), len(carets[1]), len(carets[2]), carets[3] or ""))
            else:
                lines.append(line)
        files[file.path] = ("\r\n" if file.crlf else "\n").join(lines), file.executable
    if not bare and not any(".claude-plugin/" in path or ".claude/" in path for path in files):
        files[MANIFEST] = '{"name": "demo"}\n', False
    return files, marks


def memory_tree(fixture, bare=False):
    tree = MemoryTree()
    for path, (text, executable) in parse(fixture, bare)[0].items():
        tree.write(f"{ROOT}/{path}", text, executable)
    return tree


def write(folder, fixture, bare=False):
    """Writes a fixture to disk and returns the folder."""
    for path, (text, executable) in parse(fixture, bare)[0].items():
        file = folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        file.chmod(0o755 if executable else 0o644)
    return folder


def load(fixture, bare=False):
    """Returns the project and its first plugin."""
    project, found = open_project(memory_tree(fixture, bare), [ROOT])
    return project, next(plugin for plugin in found.selected if plugin.kind != "marketplace")


def component(project, name):
    found = (each for plugin in project.plugins for each in components(project, plugin))
    return next(each for each in found if component_name(project, each) == name)


def diagnose(tree, rule=None, targets=("claude-code",)):
    """Every diagnostic, or those of one rule. A crash in any rule fails the test."""
    if rule and all_rules()[rule].target:
        targets = (*targets, all_rules()[rule].target)
    project, found = open_project(tree, [ROOT], targets)
    results = [check_plugin(project, plugin) for plugin in found.selected]
    crashes = [crash.traceback for result in results for crash in result.crashes]
    assert not crashes, crashes[0]
    return [each for result in results for each in result.diagnostics if rule in (None, each.rule)]


def settle(tree, rule=None, targets=("claude-code",)):
    """Applies fixes, unsafe ones too, until none is left. They must converge and bring no new error."""
    before = {each.rule for each in diagnose(tree, None, targets) if each.severity == "error"}
    for _ in range(MAX_PASSES):
        changes, _ = compatible_changes(diagnose(tree, rule, targets), unsafe=True)
        if not changes:
            new = [each for each in diagnose(tree, None, targets) if each.severity == "error" and each.rule not in before]
            assert not new, f"the fix brought a new error: {new[0].rule}: {new[0].finding.message}"
            return
        tree.apply(changes)
    raise AssertionError("the fixes do not converge")


def check(rule, fixture, *, fixed=None, bare=False, targets=("claude-code",)):
    """Compares one rule's findings with the carets, exactly, then proves that its fixes settle.

    A span over several lines is marked on its first. `fixed` maps a path to text that the file must then contain.
    Returns the diagnostics.
    """
    tree, marks = memory_tree(fixture, bare), sorted(parse(fixture, bare)[1])
    diagnostics, found = diagnose(tree, rule, targets), []
    for _, severity, finding in diagnostics:
        path, start, end = finding.span
        lines = tree.read(path).lines
        line, column = lines.position(start)
        width = max(min(end, lines.end(line)) - start, 1)
        found.append((path.removeprefix(ROOT + "/"), line + 1, column, width, f"{severity}: {finding.message}"))
    found.sort()
    assert [each[:4] for each in found] == [each[:4] for each in marks], f"found {found}, expected {marks}"
    for actual, mark in zip(found, marks, strict=True):
        assert mark[4] in actual[4], f"{mark[4]!r} is not in {actual[4]!r}"
    if any(each.finding.fixes for each in diagnostics):
        settle(tree, rule, targets)
    for path, text in (fixed or {}).items():
        result = tree.read(f"{ROOT}/{path}")
        assert result and text in result.text, f"{path} is now {result and result.text!r}"
    return diagnostics
