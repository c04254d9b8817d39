"""What the properties are tried on: every rule's examples and the example plugins, whole and damaged.

The same cases run every time. `SKILLWIRE_EFFORT=50` tries fifty times as many.
"""

import os
import random
from pathlib import Path

from skillwire.rules.engine import check_plugin
from skillwire.rules.pages import page
from skillwire.rules.registry import TARGETS, all_rules
from skillwire.text.edits import Edit
from skillwire.workspace.loading import open_project
from skillwire.workspace.memory import MemoryTree
from tests.fixtures import ROOT, parse

EFFORT = int(os.environ.get("SKILLWIRE_EFFORT", "1"))
PIECES = [
    *"\"'`[]{}()<>:,;#|&*!@$\\/-=.% \t\n", "\r\n", "\r", "---", "```", "${", "$(", "<<", ": ", "- ", "null", "0", "1e999",
    "[]", "{}", '""', "\\u", "\\ud83d", "../", "é", "İ", "ß", "²", "語", "😀", "\udce9", "\ufeff", "\u2028", "\x0c", "\x1b",
]


def _example_plugin(folder):
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder).as_posix(): (file.read_text("utf-8"), os.access(file, os.X_OK)) for file in files}


SAMPLES = {
    **{f"{name}-{part}": parse(getattr(page(rule), part))[0] for name, rule in all_rules().items() for part in ("flagged", "accepted")},
    **{name: _example_plugin(Path(__file__).parents[2] / "examples" / name) for name in ("broken", "sound")},
}
"""Each is {path: (text, executable)}."""

TEXTS = [(name, path, text) for name, files in SAMPLES.items() for path, (text, _) in files.items() if text != '{"name": "demo"}\n' and text.strip()]


def tree_of(files, root=ROOT):
    tree = MemoryTree()
    for path, (text, executable) in files.items():
        tree.write(f"{root}/{path}", text, executable)
    return tree


def with_text(name, path, text):
    """A sample's tree, with other text in one file."""
    return tree_of(SAMPLES[name] | {path: (text, SAMPLES[name][path][1])})


def damaged(text, chance):
    """The text after a few slips: something typed, deleted, overwritten or pasted."""
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        typed = chance.choice([chance.choice(PIECES), chance.choice(PIECES), "", text[other : other + chance.randint(1, 40)]])
        text = text[:at] + typed + text[at + chance.choice([0, 0, 1, chance.randint(1, 12)]) :]
    return text


def damaged_samples(seed, count):
    """Yields (sample, path, damaged text)."""
    chance = random.Random(seed)
    for _ in range(count * EFFORT):
        name, path, text = chance.choice(TEXTS)
        yield name, path, damaged(text, chance)


def assert_inside(tree, spans):
    for span in spans:
        assert 0 <= span.start <= span.end <= len(getattr(tree.read(span.path), "text", "")), span


def analyse(tree, root=ROOT):
    """Every diagnostic of every rule, once it is clear that nothing crashed and that each range lies in its text."""
    project, found = open_project(tree, [root], TARGETS)
    results = [check_plugin(project, plugin) for plugin in found.selected]
    for crash in (crash for result in results for crash in result.crashes):
        raise AssertionError(crash.traceback)
    diagnostics = [each for result in results for each in result.diagnostics]
    for _, _, finding in diagnostics:
        edits = [change for fix in finding.fixes for change in fix.changes if isinstance(change, Edit)]
        assert_inside(tree, [finding.span, *(each.span for each in (*finding.related, *edits))])
    return diagnostics


def faults(diagnostics):
    """The rules of those that are shown by default."""
    return [each.rule for each in diagnostics if each.severity in ("error", "warning") and not all_rules()[each.rule].target]


def for_each(cases, holds):
    """Fails with the shortest case of each distinct failure, so that one run shows them all."""
    failures = {}
    for case in cases:
        try:
            holds(*case)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            failures.setdefault(cause[-200:] if "Traceback" in cause else cause[:45], []).append((repr(case), cause))
    shortest = (min(found, key=lambda each: len(each[0])) for found in failures.values())
    assert not failures, "\n\n".join(f"{case}\n{cause[-600:]}" for case, cause in shortest)
