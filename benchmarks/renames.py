"""Renames each labelled handoff file everywhere but in its writers, and counts how often a new warning names it."""

import argparse
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.sample import audit
from skillwire.rules.registry import rule_named


class Handoff(NamedTuple):
    plugin: Path
    name: str
    writers: frozenset[str]


def handoffs(labels: Path, repositories: Path) -> Iterator[Handoff]:
    """The files that a Markdown text writes, and that another file reads by a literal name."""
    for label in json.loads(labels.read_text(encoding="utf-8")):
        plugin, name = repositories / label["repo"] / label["plugin"], label["artifact"]
        writers = frozenset(label["producers"])
        if label["status"] == "consumed" and label["sure"] and any(path.endswith(".md") for path in writers):
            readers = (plugin / path for path in label["consumers"] if path not in writers)
            if re.fullmatch(r"[\w.-]+", name) and any(_pattern(name).search(path.read_bytes()) for path in readers):
                yield Handoff(plugin, name, writers)


def is_noticed(handoff: Handoff, new_name: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(handoff.plugin, Path(scratch, handoff.plugin.name), ignore_dangling_symlinks=True))
        before = {(each.path, each.line, each.rule) for each in audit(copy)}
        for path in copy.rglob("*"):
            if path.is_file() and path.relative_to(copy).as_posix() not in handoff.writers:
                path.write_bytes(_pattern(handoff.name).sub(new_name.encode(), path.read_bytes()))
        found = (each for each in audit(copy) if rule_named(each.rule).category == "handoffs")
        gained = (each.message for each in found if (each.path, each.line, each.rule) not in before)
        return any(handoff.name in message or new_name in message for message in gained)


def _pattern(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"(?<![\w.-])" + re.escape(name.encode()) + rb"(?!\.?\w)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "labels", type=Path, help="a JSON list of {repo, plugin, artifact, producers, consumers, status, sure}"
    )
    parser.add_argument("folder", type=Path, help="holds one checked-out repository per subfolder")
    options = parser.parse_args()
    found = list(handoffs(options.labels, options.folder))
    for kind, form in (("similar", "{0.stem}_v2{0.suffix}"), ("unrelated", "walnut{0.suffix}")):
        noticed = sum(is_noticed(each, form.format(Path(each.name))) for each in found)
        print(f"{kind} name: {noticed} of {len(found)}")


if __name__ == "__main__":
    main()
