"""Audits each repository in a folder, and draws a seeded sample of the errors and warnings to judge by reading."""

import argparse
import json
import random
import subprocess
from collections import Counter
from pathlib import Path
from typing import NamedTuple


class Finding(NamedTuple):
    repository: str
    path: str
    line: int
    column: int
    severity: str
    rule: str
    message: str


def audit(repository: Path) -> list[Finding]:
    command = ("skillwire", "audit", "--no-cache", "--format", "json", ".")
    report = json.loads(subprocess.run(command, cwd=repository, capture_output=True, check=False).stdout)
    return [
        Finding(repository.name, *(finding[field] for field in Finding._fields[1:]))
        for finding in report["findings"]
        if finding["severity"] in ("error", "warning")
    ]


def draw(findings: list[Finding], seed: int, size: int, per_repository: int, per_rule: int) -> list[Finding]:
    """Takes findings in shuffled order. The caps keep one copied template from filling the sample."""
    shuffled = sorted(findings)
    random.Random(seed).shuffle(shuffled)
    repositories: Counter[str] = Counter()
    rules: Counter[tuple[str, str]] = Counter()
    drawn = []
    for finding in shuffled:
        rule = finding.repository, finding.rule
        if repositories[finding.repository] < per_repository and rules[rule] < per_rule:
            repositories[finding.repository] += 1
            rules[rule] += 1
            drawn.append(finding)
    return sorted(drawn[:size])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one checked-out repository per subfolder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--per-repository", type=int, default=12, help="the most to take from one repository")
    parser.add_argument("--per-rule", type=int, default=3, help="the most of one rule from one repository")
    options = parser.parse_args()
    findings = [finding for child in options.folder.iterdir() if child.is_dir() for finding in audit(child)]
    print(*Finding._fields, sep="\t")
    for finding in draw(findings, options.seed, options.size, options.per_repository, options.per_rule):
        print(*finding, sep="\t")


if __name__ == "__main__":
    main()
