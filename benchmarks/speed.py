"""Measures skillwire against agnix on two trees of plugins, and prints a Markdown table."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.processes import Cost, interleaved, measure
from benchmarks.typing_latency import memory_over_edits, typing_latency

_AUDIT = ("skillwire", "audit", ".")
_AGNIX = ("agnix", ".")
_PARTS = ("audit", "typing", "scale", "memory", "skillsaw")
Row = tuple[str, str, str, str]


def _copy(source: Path, target: Path) -> Path:
    """All runs use copies, since some of them edit a file."""
    return Path(shutil.copytree(source, target, symlinks=True, ignore=shutil.ignore_patterns(".git")))


def _sample(tree: Path) -> list[Path]:
    """Five skills, spread evenly over the sizes, the middle one first."""
    skills = sorted(tree.rglob("skills/**/SKILL.md"), key=lambda file: (file.stat().st_size, file))
    return [skills[len(skills) * tenth // 10] for tenth in (5, 1, 3, 7, 9)]


def _against(work: str, ours: Cost, theirs: Cost) -> Row:
    return work, str(ours), str(theirs), f"{ours.cpu / theirs.cpu:.2f}× CPU"


class Bench:
    def __init__(self, scratch: Path, rounds: int) -> None:
        self.scratch, self.rounds = scratch, rounds
        (scratch / "home").mkdir()
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        self.environment = kept | {
            "HOME": str(scratch / "home"),
            "SKILLWIRE_CACHE_DIR": str(scratch / "home" / "cache"),
        }

    def run(self, command: tuple[str, ...], tree: Path) -> Cost:
        return measure(command, tree, self.environment)

    def cold(self, tree: Path) -> Cost:
        """With an empty cache, so filling it is counted."""
        shutil.rmtree(self.scratch / "home" / "cache", ignore_errors=True)
        return self.run(_AUDIT, tree)

    def audits(self, tree: Path) -> Iterator[Row]:
        def after_a_change() -> Cost:
            with skill.open("a") as file:
                file.write("\nOne more line.\n")
            return self.run(_AUDIT, tree)

        skill = _sample(tree)[0]
        jobs: dict[str, Callable[[], Cost]] = {
            "Cold audit": partial(self.cold, tree),
            "Second audit, nothing changed": partial(self.run, _AUDIT, tree),
            "Second audit, one file changed": after_a_change,
        }
        costs = interleaved({"agnix": partial(self.run, _AGNIX, tree), **jobs}, self.rounds)
        return (_against(f"{work}, `{tree.name}`", costs[work], costs["agnix"]) for work in jobs)

    def typing(self, tree: Path) -> Iterator[Row]:
        files = _sample(tree)
        alone = interleaved({"": partial(self.run, ("agnix", str(files[0])), tree)}, self.rounds * 4)[""].wall * 1000
        for during in (False, True):
            ours = typing_latency(tree, files[:1] if during else files, self.environment, during_audit=during)
            work = f"Edit to diagnostics{' during an audit' * during}, `{tree.name}`"
            figures = f"p95 {ours.p95:.1f} ms, median {ours.median:.1f} ms, first open {ours.first_open:.0f} ms"
            yield work, figures, f"{alone:.1f} ms for that file", f"{ours.p95 / alone:.2f}× wall"

    def scale(self, tree: Path) -> Iterator[Row]:
        tenfold = self.scratch / "tenfold"
        first, *_ = [_copy(tree, tenfold / str(number)) for number in range(10)]
        costs = interleaved({"one": partial(self.cold, tree), "ten": partial(self.cold, tenfold)}, self.rounds)
        one, ten = costs["one"], costs["ten"]
        growth = f"{ten.cpu / one.cpu:.1f}× our own CPU, {ten.megabytes / one.megabytes:.1f}× our own memory"
        yield f"Cold audit, ten times `{tree.name}`", str(ten), "", growth
        small, large = (typing_latency(folder, _sample(first), self.environment) for folder in (first, tenfold))
        figures = f"p95 {large.p95:.1f} ms, median {large.median:.1f} ms"
        yield (
            "Edit to diagnostics there",
            figures,
            "",
            f"one copy: p95 {small.p95:.1f} ms, median {small.median:.1f} ms",
        )

    def memory(self, tree: Path) -> Iterator[Row]:
        early, late = memory_over_edits(tree, _sample(tree)[0], self.environment, 10_000)
        yield "Server memory after 1,000 and 10,000 edits", f"{early:.0f} MB, {late:.0f} MB", "", ""

    def skillsaw(self, tree: Path) -> Iterator[Row]:
        yield f"For context: skillsaw, `{tree.name}`, one run", "", "", str(self.run(("skillsaw", "lint", "."), tree))


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("medium", type=Path, help="a marketplace of ordinary size; it is also copied ten times")
    parser.add_argument("large", type=Path, help="the largest tree that you have")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each command; the median counts")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder).resolve(), arguments.rounds)
        medium, large = (
            _copy(tree, bench.scratch / role / tree.resolve().name)
            for role, tree in (("medium", arguments.medium), ("large", arguments.large))
        )
        parts: dict[str, Callable[[], Iterator[Row]]] = {
            "audit": lambda: (row for tree in (large, medium) for row in bench.audits(tree)),
            "typing": partial(bench.typing, large),
            "scale": partial(bench.scale, medium),
            "memory": partial(bench.memory, medium),
            "skillsaw": partial(bench.skillsaw, medium),
        }
        print("| Work | skillwire | agnix | Comparison |\n|---|---|---|---|")
        for part in arguments.only:
            for row in parts[part]():
                print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
