"""A severity says what Claude Code loses, so it is no higher than the chance that the file is loaded at all."""

from skillwire.project.components import is_document
from skillwire.project.copies import (
    is_another_hosts_setup,
    is_foreign_agent,
    is_offered_to_other_hosts_only,
    may_be_for_another_host,
    may_not_load,
    shelf_of,
)
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.rules.findings import RANK, Diagnostic
from skillwire.rules.registry import rule_named
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text import paths

ON_EVERY_HOST = frozenset({
    "broken-link", "home-path-in-body", "invalid-frontmatter", "miscased-path", "misplaced-frontmatter",
    "missing-bundled-file", "unclosed-fence", "unclosed-frontmatter", "unquoted-value",
})  # fmt: skip
"""The rules whose fault stays one whichever program loads the skill. Only a host's own folder makes it a note."""


def _is_for_people(project: Project, path: str) -> bool:
    """In `agents/` or `commands/` such a file loads, but nobody runs it."""
    is_named_so = is_document(path) and not paths.name(path).startswith("_")  # others read a fragment
    source = project.peek(path) if is_named_so and path.endswith(".md") else None
    return source is not None and frontmatter(source).status == "absent"


def no_surer_than_loading(project: Project, plugin: Plugin, diagnostic: Diagnostic) -> Diagnostic:
    rule, severity, finding = diagnostic
    if RANK[severity] < RANK["warning"] or rule_named(rule).target:
        return diagnostic
    shelf = shelf_of(project, plugin, finding.span.path)
    is_ours_alone = rule not in ON_EVERY_HOST or is_another_hosts_setup(project, plugin)
    if not shelf and is_ours_alone and may_be_for_another_host(project, plugin):
        shelf = "a folder for other hosts"
    is_foreign = rule not in ON_EVERY_HOST and is_foreign_agent(project, finding.span.path)
    if not shelf and is_foreign and is_offered_to_other_hosts_only(project, plugin):
        shelf = "an agent for another host"
    if (
        not shelf
        and _is_for_people(project, finding.span.path)
        and rule_named(rule).category in ("bodies", "references")
    ):
        shelf = "a file for people"
    if shelf:
        return Diagnostic(rule, "info", finding._replace(message=f"{finding.message} (only a note in {shelf})"))
    if severity == "error" and (is_foreign or may_not_load(project, plugin)):
        return Diagnostic(rule, "warning", finding)
    return diagnostic
