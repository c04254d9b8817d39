"""`skillwire audit`."""

import argparse
import os
import sys
from collections.abc import Callable, Collection
from functools import partial

from skillwire.cli.common import BAD_INPUT, CRASHED, FAILED, OK, UsageError, existing_paths, print_json, wants_colour
from skillwire.cli.progress import with_progress
from skillwire.project.host import Tree
from skillwire.report.audit_json import audit_json
from skillwire.report.audit_result import Audit
from skillwire.report.audit_text import NOTHING_FOUND, audit_text
from skillwire.report.terminal import printable
from skillwire.rules.findings import RANK, Severity
from skillwire.rules.registry import TARGETS, rule_ids
from skillwire.text import paths
from skillwire.text.wording import counted
from skillwire.workspace.audit import combine, plugin_audits
from skillwire.workspace.baseline import baseline_text, read_baseline, without_known
from skillwire.workspace.config import ConfigError, Policy, unknown
from skillwire.workspace.disk import DiskTree, core_path, encode
from skillwire.workspace.loading import Opened, open_project
from skillwire.workspace.writing import Boundary, WriteError, write_file, write_repair

_LEVELS = tuple(reversed(RANK))


def _names(kind: str, known: Callable[[], Collection[str]]) -> Callable[[str], list[str]]:
    def split(text: str) -> list[str]:
        names = [name.strip() for name in text.split(",") if name.strip()]
        for name in names:
            if name not in known():
                raise argparse.ArgumentTypeError(printable(unknown(kind, name, known())))
        return names

    return split


def configure(parser: argparse.ArgumentParser) -> None:
    add, rules, targets = parser.add_argument, _names("rule", rule_ids), _names("target", lambda: TARGETS)
    add("paths", nargs="*", default=["."], metavar="PATH", help="a repository, plugin, skill folder or file")
    add("--format", choices=("text", "json", "sarif", "github"), default="text", help="JSON holds every severity")
    add("--show", choices=_LEVELS, help="the lowest severity to print (default: warning)")
    add("--fail-on", choices=_LEVELS, help="the lowest severity that exits with 1 (default: error)")
    add("--select", type=rules, action="extend", default=[], metavar="RULE,...", help="report only these rules")
    add("--ignore", type=rules, action="extend", default=[], metavar="RULE,...", help="leave these rules out")
    add("--target", type=targets, action="extend", metavar="TARGET", help="agent-skills adds the open specification")
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff: also the fixes that are a guess")
    add("--diff", action="store_true", help="print what --fix would change, and change nothing")
    add("--baseline", metavar="FILE", help="leave out the findings that this file lists")
    add("--write-baseline", metavar="FILE", help="accept the present findings, listing them in this file")
    add("--no-cache", action="store_true", help="neither read nor write the cache")


def run(arguments: argparse.Namespace) -> int:
    try:
        return _Run(arguments).status()
    except (ConfigError, WriteError) as error:
        raise UsageError(str(error).removeprefix(paths.child(core_path("."), ""))) from None


def _complain(text: str) -> None:
    print(f"skillwire: {printable(text)}", file=sys.stderr)


def _print_diff(lines: list[str]) -> None:
    """Into a pipe it goes byte for byte, so that it can be applied. A CI runner is told not to obey it."""
    if sys.stdout.isatty():
        sys.stdout.writelines(printable(line.rstrip("\r\n")) + "\n" for line in lines)
        return
    if lines and os.environ.get("GITHUB_ACTIONS"):
        token = os.urandom(16).hex()
        lines = [f"::stop-commands::{token}\n", *lines, f"::{token}::\n"]
    sys.stdout.buffer.write(encode("".join(lines)))


class _Run:
    def __init__(self, arguments: argparse.Namespace) -> None:
        if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
            raise UsageError("--unsafe-fixes goes with --fix or --diff")
        self.arguments = arguments
        self.cwd = core_path(".")
        self.starts = existing_paths(arguments.paths)
        self.tree = DiskTree()
        self.policy = Policy(self.tree, arguments.select, arguments.ignore)
        config = self.policy.config(self.starts[0])
        self.fail_on: Severity = arguments.fail_on or config.fail_on
        usual: Severity = "hint" if arguments.select else "warning"
        self.show: Severity = min(arguments.show or config.show or usual, self.fail_on, key=RANK.__getitem__)
        self.baseline = core_path(arguments.baseline) if arguments.baseline else config.baseline
        targets = {"claude-code", *(arguments.target or config.target)}
        self.open: Callable[[Tree], Opened] = partial(
            open_project, starts=self.starts, targets=targets, excluded=self.policy.is_excluded
        )

    def status(self) -> int:
        arguments = self.arguments
        known = read_baseline(self.tree, self.baseline) if self.baseline and not arguments.write_baseline else None
        fixed = self.repair() if arguments.fix or arguments.diff else 0
        opened = self.open(self.tree)
        audits = plugin_audits(self.tree, opened, not arguments.no_cache)
        audits = with_progress(audits, len(opened.discovery.selected), "plugins")
        audit = combine(audits, self.starts, self.policy, opened.discovery.unreadable)
        if arguments.write_baseline:
            self.baseline = core_path(arguments.write_baseline)
            write_file(self.baseline, baseline_text(audit, self.baseline))
            _complain(f"wrote {counted(len(audit.findings), 'finding')} to {arguments.write_baseline}")
            audit = audit._replace(findings=(), baselined=len(audit.findings))
        elif self.baseline and known:
            audit = without_known(audit, known, self.baseline)
        if not arguments.diff:
            self.print(audit._replace(fixed=fixed))
        self.print_troubles(audit)
        if audit.crashes or audit.skipped:
            return CRASHED if audit.crashes else BAD_INPUT
        failing = any(RANK[found.severity] >= RANK[self.fail_on] for found in audit.findings)
        return FAILED if failing or (arguments.diff and fixed) else OK

    def repair(self) -> int:
        """Applies the fixes, or prints them. Returns their number."""
        from skillwire.workspace.repair import diff_lines, plan_repair

        boundary = Boundary(self.starts, self.open(self.tree).discovery.selected)
        unsafe_from = self.show if self.arguments.unsafe_fixes else None
        repair = plan_repair(self.tree, self.open, self.starts, self.policy, unsafe_from, boundary.refusal)
        for path, cause in repair.refused.items():
            _complain(f"{paths.relative(path, self.cwd)} was not fixed: {cause}")
        if not self.arguments.diff:
            write_repair(repair.tree)
            self.tree = DiskTree()
            return repair.fixed
        _print_diff(list(diff_lines(repair.tree, self.cwd)))
        _complain(f"would fix {counted(repair.fixed, 'finding')}")
        return repair.fixed

    def print(self, audit: Audit) -> None:
        form = self.arguments.format
        if form == "text":
            print(audit_text(audit, self.cwd, self.show, wants_colour()))
        elif form == "json":
            print_json(audit_json(audit, self.cwd))
        elif form == "github":
            from skillwire.report.audit_github import audit_github

            print(audit_github(audit, self.cwd, self.show))
        else:
            from skillwire.report.audit_sarif import audit_sarif

            print_json(audit_sarif(audit, self.cwd, self.show))

    def print_troubles(self, audit: Audit) -> None:
        """What kept the audit from being whole, where the report is for a program to read."""
        if self.arguments.diff or self.arguments.format in ("json", "sarif"):
            for path, reason in audit.skipped:
                _complain(f"{paths.relative(path, self.cwd)}: not checked: {reason}")
            if not (audit.files or audit.skipped):
                _complain(NOTHING_FOUND)
        for where, traceback in audit.crashes[:5]:
            for line in (*traceback.splitlines(), f"a bug in skillwire cost the result of {where}"):
                _complain(line)
