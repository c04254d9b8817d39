"""A severity says what Claude Code loses, so it is no higher than the chance that the file is loaded at all."""

from skillwire.project.components import declared_paths, is_document
from skillwire.project.copies import (
    is_another_hosts_setup,
    is_foreign_agent,
    is_inside_listed_plugin,
    is_offered_to_other_hosts_only,
    is_only_a_skill,
    may_be_for_another_host,
    may_not_load,
    shelf_of,
)
from skillwire.project.database import Project, query
from skillwire.project.model import SKILL_FILE, Plugin
from skillwire.project.readmes import is_kept_in_a_claude_folder, is_never_offered, is_only_installed_by_script
from skillwire.rules.findings import RANK, Diagnostic
from skillwire.rules.registry import rule_named
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text import paths
from skillwire.text.patterns import rx

ON_EVERY_HOST = frozenset({
    "broken-link", "home-path-in-body", "invalid-frontmatter", "miscased-path", "misplaced-frontmatter",
    "missing-bundled-file", "unclosed-fence", "unclosed-frontmatter", "unquoted-value",
})  # fmt: skip
"""The rules whose fault stays one whichever program loads the skill. Only a host's own folder makes it a note."""
ONLY_IN_A_PLUGIN = frozenset({"path-outside-plugin", "unlisted-component", "unprefixed-agent", "unscoped-mcp-tool"})
"""The rules whose fault is gone once the files are copied to a `.claude` folder."""
_ASSUME_A_PLUGIN = ONLY_IN_A_PLUGIN | {"duplicate-component-name", "relative-hook-path"}
_PLUGINS_OWN = ("hooks/", "commands/")
_BY_A_SCRIPT = "a plugin that its README installs by a script"
_NO_PLUGIN = "a folder that is not installed as a plugin"
_RETIRED_FOLDER = rx(r"(?i)(?:agents|commands)/(?:_?(?:archived|deprecated|retired)|_archive)/")
_RETIRED_BANNER = rx(
    r"(?i)[^\w#]{0,20}+(?:status\W{1,6}+)?(?:archived|deprecated|legacy|obsolete|retired|superseded)"
    r"\**+(?:[:.,]| (?:[-—–(]|use\b|see\b)|\s*?\n)"
)


def _is_for_people(project: Project, path: str) -> bool:
    """In `agents/` or `commands/` such a file loads, but nobody runs it."""
    is_named_so = is_document(path) and not paths.name(path).startswith("_")  # others read a fragment
    source = project.peek(path) if is_named_so and path.endswith(".md") else None
    return source is not None and frontmatter(source).status == "absent"


def _is_marked_retired(project: Project, rule: str, path: str) -> bool:
    """Whoever puts such a banner above all else does not want the model to choose the file.

    An agent below one still loses its limits.
    """
    is_moot = rule == "missing-description" or (rule == "misplaced-frontmatter" and paths.name(path) == SKILL_FILE)
    source = project.peek(path) if is_moot else None
    return source is not None and _RETIRED_BANNER.match(source.text) is not None


def _is_in_a_retired_folder(project: Project, plugin: Plugin, path: str) -> bool:
    """A file that the manifest names is meant to load, wherever it lies."""
    place = paths.relative(path, plugin.root)
    folder = _RETIRED_FOLDER.match(place)
    return folder is not None and _declared(project, plugin).isdisjoint((path, plugin.path(folder[0])))


@query
def _declared(project: Project, plugin: Plugin) -> frozenset[str]:
    return frozenset(path for key in ("agents", "commands") for path in declared_paths(project, plugin, key))


def _is_foreign(project: Project, rule: str, path: str) -> bool:
    return rule not in ON_EVERY_HOST and is_foreign_agent(project, path)


def _shelf_for(project: Project, plugin: Plugin, rule: str, path: str) -> str | None:
    """What the file is, if that makes this rule's finding in it a note."""
    if shelf := shelf_of(project, plugin, path):
        return shelf
    is_ours_alone = rule not in ON_EVERY_HOST or is_another_hosts_setup(project, plugin)
    if is_ours_alone and may_be_for_another_host(project, plugin):
        return "a folder for other hosts"
    if _is_foreign(project, rule, path) and is_offered_to_other_hosts_only(project, plugin):
        return "an agent for another host"
    if rule in ONLY_IN_A_PLUGIN and is_only_installed_by_script(project, plugin):
        return _BY_A_SCRIPT
    if rule in _ASSUME_A_PLUGIN and is_kept_in_a_claude_folder(project, plugin):
        return _NO_PLUGIN
    if rule in (*_ASSUME_A_PLUGIN, "misplaced-skill") and is_never_offered(project, plugin):
        return _NO_PLUGIN
    if is_only_a_skill(project, plugin) and paths.relative(path, plugin.root).startswith(_PLUGINS_OWN):
        return "a plugin's folder left inside a skill"
    if rule_named(rule).category == "manifests" and is_inside_listed_plugin(project, plugin):
        return "a manifest inside another plugin"
    if rule_named(rule).category in ("bodies", "references") and _is_for_people(project, path):
        return "a file for people"
    if rule_named(rule).category != "layout" and _is_in_a_retired_folder(project, plugin, path):
        return "a folder that is marked as retired"
    if _is_marked_retired(project, rule, path):
        return "a file that is marked as retired"
    return None


def no_surer_than_loading(project: Project, plugin: Plugin, diagnostic: Diagnostic) -> Diagnostic:
    rule, severity, finding = diagnostic
    if RANK[severity] < RANK["warning"] or rule_named(rule).target:
        return diagnostic
    if shelf := _shelf_for(project, plugin, rule, finding.span.path):
        if shelf in (_BY_A_SCRIPT, _NO_PLUGIN):  # what mends a plugin would break the copy
            fixes = (fix._replace(safety="unsafe") if fix.safety == "safe" else fix for fix in finding.fixes)
            finding = finding._replace(fixes=tuple(fixes))
        return Diagnostic(rule, "info", finding._replace(message=f"{finding.message} (only a note in {shelf})"))
    if severity == "error" and (_is_foreign(project, rule, finding.span.path) or may_not_load(project, plugin)):
        return Diagnostic(rule, "warning", finding)
    return diagnostic
