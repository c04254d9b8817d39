"""Lists the findings gained and lost between two builds over a folder of plugins.

    python -m tools.compare_builds "OLD COMMAND" "NEW COMMAND" FOLDER

Each command starts one build, such as `../old/.venv/bin/skillwire`. The exit status is 1 if they differ.
"""

import argparse
import json
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from skillwire.report.terminal import printable


class Entry(NamedTuple):
    rule: str
    severity: str
    place: str


def findings(command: str, folder: str) -> dict[Entry, str]:
    """Each finding with its message, which is left out of the comparison. Unread files and crashes count too."""
    arguments = [*shlex.split(command), "audit", folder, "--format", "json", "--no-cache"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(f"{command} gave no report (exit status {done.returncode}): {done.stderr.strip()}")
    report = json.loads(done.stdout)
    return (
        {
            Entry(f["rule"], f["severity"], f"{f['path']}:{f['line']}:{f['column']}"): f["message"]
            for f in report["findings"]
        }
        | {Entry("(not checked)", "error", each["path"]): each["reason"] for each in report["skipped"]}
        | {Entry("(crash)", "error", where): "" for where in report["crashes"]}
    )


def differences(old: dict[Entry, str], new: dict[Entry, str]) -> Iterator[str]:
    changes = sorted([*((e, "-", old[e]) for e in old.keys() - new), *((e, "+", new[e]) for e in new.keys() - old)])
    counts, rule = Counter((entry.rule, sign) for entry, sign, _ in changes), None
    for entry, sign, message in changes:
        if entry.rule != rule:
            rule = entry.rule
            yield f"{rule}: {counts[rule, '+']} gained, {counts[rule, '-']} lost"
        yield printable(f"  {sign} {entry.place}: {entry.severity}: {message}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("old", "new", "folder"):
        parser.add_argument(name)
    arguments = parser.parse_args()
    lines = list(differences(findings(arguments.old, arguments.folder), findings(arguments.new, arguments.folder)))
    print("\n".join(lines) or "The builds agree.")
    return int(bool(lines))


if __name__ == "__main__":
    raise SystemExit(main())
