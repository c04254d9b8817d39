"""A rule is imported when it has work, and not before."""

import json
from subprocess import run
from sys import executable

from skillwire.rules import engine, registry
from skillwire.rules.registry import all_rules
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, memory_tree, write

SKILL = "=== skills/ship/SKILL.md\n---\ndescription: Ships a release\n---\nShip it.\n"
HOOK = '=== hooks/hooks.json\n{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "./stop.sh"}]}]}}\n=== stop.sh (executable)\n#!/bin/sh\n'
AUDIT = """
import json, sys
at_start = set(sys.modules)
from skillwire.cli.main import main
main(["audit", "--no-cache", "--format", "json"])
print(json.dumps([*sys.modules.keys() - at_start]))
"""


def fresh_audit(folder, fixture, prelude=""):
    """The rules that a new process reports, and the modules that it imports."""
    done = run([executable, "-c", prelude + AUDIT], cwd=write(folder, fixture), capture_output=True, text=True, check=True)
    report, modules = map(json.loads, done.stdout.splitlines())
    return {found["rule"] for found in report["findings"]}, set(modules)


def test_a_plugin_without_hooks_imports_no_rule_about_one(tmp_path):
    _, modules = fresh_audit(tmp_path, SKILL)
    assert all_rules()["broken-link"].subjects.__module__ in modules
    assert all_rules()["relative-hook-path"].check.__module__ not in modules


def test_a_plain_plugin_needs_no_heavy_module(tmp_path):
    _, modules = fresh_audit(tmp_path, SKILL)
    libraries = {"ast", "dataclasses", "inspect", "jsonschema", "pathlib", "pygls", "shutil", "tomllib", "tree_sitter", "yaml"}
    assert modules.isdisjoint({*libraries, "skillwire.scripts.summary", "skillwire.project.script_runs"})


def test_a_hook_brings_its_rules(tmp_path):
    assert "relative-hook-path" in fresh_audit(tmp_path, SKILL + HOOK)[0]


def test_a_rule_that_the_index_lacks_still_runs(tmp_path):
    prelude = "from skillwire.rules.index import SCOPES; SCOPES.clear()"
    assert "relative-hook-path" in fresh_audit(tmp_path, SKILL + HOOK, prelude)[0]


def test_a_screen_that_throws_costs_only_the_rules_behind_it(monkeypatch):
    def broken(project, file):
        raise ZeroDivisionError

    scopes = {scope._replace(screen=scope.screen and broken): names for scope, names in registry.rules_by_scope().items()}
    monkeypatch.setattr(engine, "rules_by_scope", lambda: scopes)
    monkeypatch.setattr(engine, "_groups", engine._groups.__wrapped__)
    project, found = open_project(memory_tree(SKILL + HOOK), [ROOT])
    checked = engine.check_plugin(project, found.selected[0])
    assert "ZeroDivisionError" in checked.crashes[0].traceback
    assert "relative-hook-path" in {each.rule for each in checked.diagnostics}
