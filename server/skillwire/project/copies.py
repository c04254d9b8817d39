"""Files that lie in a repository without being what Claude Code loads from it.

Folder names count only below the folder that the user opened: whoever opens an archive means to check it.
"""

from skillwire.project.absences import is_ignored
from skillwire.project.components import declarations
from skillwire.project.database import Project, query
from skillwire.project.files import repository_top
from skillwire.project.manifests import manifest_file
from skillwire.project.model import MANIFEST, MARKETPLACE, SKILL_FILE, Plugin
from skillwire.project.readmes import (
    adds_only_skills,
    is_never_offered,
    is_published_elsewhere,
    is_written_for_another_host,
    speaks_only_of_other_hosts,
)
from skillwire.project.tools import tool_table
from skillwire.syntax.frontmatter import body_start, frontmatter
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tool_lists import split_tools
from skillwire.text import paths
from skillwire.text.hosts import OTHER_HOSTS, is_another_hosts_tool, is_foreign_manifest, names_another_host
from skillwire.text.patterns import rx

_HOSTS = "|".join(OTHER_HOSTS)
_KIND = "(?:plugin|skill|agent|command)"
_SNAPSHOT = "-workspace/skill-snapshot"
_BLANK = "(?:template|skeleton|boilerplate)"

_HOST_FOLDER = rx(rf"/\.?(?:{_HOSTS})(?:[-_](?:skills|plugins?|cli|code))?/|/skills[-_](?:{_HOSTS})/")
_FOR_A_HOST = rx(rf"/([^/]+)[-_](?:{_HOSTS})/")
_PACKAGING = frozenset({"INSTALL.md", "plugin", "plugins", "skills"})
_BARE = frozenset({".claude-plugin", "README.md", "CHANGELOG.md", "LICENSE"})
_SHARED_FOLDER = rx(r"/\.(?!claude)")
_SET_UP_SKILLS = rx(r"/\.(?!claude)[^/]++/skills/")
_SCAFFOLD = rx(
    rf"/(?:[._]{_BLANK}|{_KIND}[-_]{_BLANK}|{_BLANK}[-_]{_KIND}|TEMPLATE|{_KIND.upper()}[-_]TEMPLATE)(?:/|\.md$)"
)
_PLACEHOLDER = rx(r"\{\{[^/{}]++\}\}")
_BUILT = rx(r"/[._]?(?:build|dist|gen|generated|out|output)/")
_STOCK = rx(rf"[-_/](?:{_BLANK}|scaffold|example|sample|demo|reference)s?[-_/]")
_IS_BLANK = rx(f"{_BLANK}s?")
_SAMPLE = rx(r"/(?:example|sample|demo|mock)s?/$")
_AMONG_SAMPLES = rx(r"/(?:example|sample|demo)/|[-_/](?:example|sample|demo)s/")
_RETIRED = rx(r"archive[ds]?|attic|deprecated|old|retired")
_VERSION = rx(r"\d++\.\d++\.\d++")
_SHELVES = {
    "an archive": rx(
        r"/(?:[^/]*[-_.])?(?:archived?|archives|attic|backups?|bak|deprecated|disabled|legacy|old|retired|snapshot)"
        r"(?:[-_.][\dv][^/]*|[-_](?:plugins|skills))?/"
    ),
    "a template": rx(rf"/(?:(?:project|repo|starter|workspace)[-_])?(?:{_BLANK}|scaffold|reference)s?/$"),
    "a skill's sample": rx(r"/skills/[^/]+/(?:.+/)?(?:assets|examples?|references?|samples?|templates?)/"),
    "a skill's output": rx(r"/skills/[^/]+/(?:outputs?|generated|results)/"),
    "a scratch folder": rx(r"/[._]?(?:te?mp|scratch|trash)/"),
    "test data": rx(r"/(?:tests?|e2e|evals?|[^/]*[-_]fixtures?)/"),
    "an evaluation's workspace": rx(rf"-workspace/(?:.+/)?iteration-\d+/|{_SNAPSHOT}"),
    "a translation": rx(r"/(?:i18n|l10n|locales?|translations?|docs?/(?:[a-z]{2}[-_][a-z]{2}|de|es|fr|ja|ko|ru|zh))/"),
    "a downloaded copy": rx(r"/(?:plugins/(?:cache|marketplaces)|(?<!plugins/)(?:vendor(?:ed)?|third[-_]party))/"),
}


def is_for_another_host(plugin: Plugin, project: Project | None = None) -> bool:
    """Without a project the opened folder is unknown, so every folder of the path counts, but none beside it."""
    if plugin.kind != "skills":
        return False
    if project is None:
        return _HOST_FOLDER.search(plugin.root.lower() + "/") is not None
    return _HOST_FOLDER.search(_place(project, plugin)) is not None or _is_a_port(project, plugin)


def _is_a_port(project: Project, plugin: Plugin) -> bool:
    """Whether it lies in a folder such as `kit-codex`, beside a plugin called `kit` or `kit-core`."""
    found = _FOR_A_HOST.search(plugin.root + "/", len(_top(project, plugin)))
    if found is None:
        return False
    above, stem = plugin.root[: found.start()], found[1]
    family = (name for name in project.listing(above or "/") if name == stem or name.startswith(f"{stem}-"))
    return any(project.is_file(f"{above}/{name}/{MANIFEST}") for name in family)


def _is_a_listed_port(project: Project, plugin: Plugin) -> bool:
    """Whether its folder is `kit-copilot` or the like, and most of its skills repeat those of the `kit` beside it."""
    stem, _, host = paths.name(plugin.root).rpartition("-")
    names = project.listing(plugin.path("skills")).keys() if host in OTHER_HOSTS else set()
    originals = (
        other for other in project.plugins if paths.name(other.root) == stem and _is_sold_beside(other, plugin)
    )
    places = [f"skills/{name}/{SKILL_FILE}" for name in names]
    return bool(places) and any(
        2 * sum(repeats_body(project, other.path(place), plugin.path(place)) for place in places) > len(places)
        for other in originals
    )


def _is_another_hosts_edition(project: Project, plugin: Plugin) -> bool:
    """Whether `kit-copilot` or the like has only a `plugin.json` that never names Claude, beside the plugin `kit`."""
    stem, _, host = plugin.root.rpartition("-")
    if plugin.kind != "plugin" or host not in OTHER_HOSTS or project.kind(plugin.path(".claude-plugin")):
        return False
    theirs = project.peek(plugin.path("plugin.json"))
    return bool(theirs and "claude" not in theirs.text.lower() and project.is_file(paths.child(stem, MANIFEST)))


def is_another_hosts_setup(project: Project, plugin: Plugin) -> bool:
    """Whether bare skills lie in a hidden folder that is another host's, such as `.cursor`, or is below the top."""
    hidden = _SET_UP_SKILLS.search(_place(project, plugin)) if plugin.kind == "skills" else None
    return hidden is not None and (hidden.start() > 0 or is_for_another_host(plugin, project))


def serves_other_hosts(project: Project, plugin: Plugin) -> bool:
    """Whether it is packaged for another host too: by a manifest, or by a folder such as `.codex` that installs it."""
    return any(
        is_foreign_manifest(name)
        or (
            name.startswith(".")
            and names_another_host(name)
            and not _PACKAGING.isdisjoint(project.listing(plugin.path(name)))
        )
        for name in project.listing(plugin.root)
    )


def may_be_for_another_host(project: Project, plugin: Plugin) -> bool:
    """Also true in a hidden folder that hosts share, such as `.agents`, which Claude Code reads only through a link.

    So it is without Claude Code's manifest, in a repository that is written for another host.
    """
    is_hidden = plugin.kind == "skills" and _SHARED_FOLDER.search(_place(project, plugin)) is not None
    return is_hidden or is_for_another_host(plugin, project) or _is_in_foreign_repository(project, plugin)


def is_packaged(project: Project, plugin: Plugin) -> bool:
    """Whether a manifest or a marketplace offers it to others. Skills with neither are often one person's own."""
    return bool(plugin.listings) or project.is_file(plugin.path(MANIFEST))


def _is_in_foreign_repository(project: Project, plugin: Plugin) -> bool:
    if plugin.kind not in ("plugin", "skills") or is_packaged(project, plugin):
        return False
    return is_written_for_another_host(project, _top(project, plugin) or "/")


def is_foreign_agent(project: Project, path: str) -> bool:
    """Whether the file is named as another host's agents are, and lists that host's tools and none of Claude Code's."""
    source = project.peek(path) if path.endswith(".agent.md") else None
    tools = frontmatter(source).fields.get("tools") if source else None
    names = [entry.name for entry in split_tools(source, tools)] if source and tools else []
    return any(map(is_another_hosts_tool, names)) and not any(map(tool_table(project).resolve, names))


def is_offered_to_other_hosts_only(project: Project, plugin: Plugin) -> bool:
    """By the README at the top, since other hosts install from `.claude-plugin` too."""
    return speaks_only_of_other_hosts(project, _top(project, plugin) or "/")


def may_not_load(project: Project, plugin: Plugin) -> bool:
    """Whether the layout suggests that nobody has Claude Code load these files."""
    return _shelf(project, plugin) is not None or not is_surely_loaded(project, plugin)


def is_surely_loaded(project: Project, plugin: Plugin) -> bool:
    """False for a `.claude` folder below the top, and for whatever lies in a marketplace without being listed."""
    if may_be_for_another_host(project, plugin) or is_never_offered(project, plugin):
        return False
    if plugin.kind == "skills" or plugin.listings or plugin.base.removesuffix("/") == _top(project, plugin):
        return True
    if plugin.kind == "project":
        return False
    shops = (other.root for other in project.plugins if other.kind == "marketplace" and other != plugin)
    return not any(paths.is_within(plugin.root, shop) for shop in shops)


def is_inside_listed_plugin(project: Project, plugin: Plugin) -> bool:
    """Whether it is installed only as a folder of another plugin, which reads no manifest but its own."""
    if plugin.kind != "plugin" or plugin.listings:
        return False
    holders = (other for other in project.plugins if other.listings and paths.is_within(plugin.root, other.root))
    return any(each.root != other.root for other in holders for each in other.listings)


def is_only_a_skill(project: Project, plugin: Plugin) -> bool:
    """Whether a skill among others came with a plugin's folders but no manifest, so that only the skill loads."""
    is_unnamed = plugin.kind == "plugin" and not is_packaged(project, plugin)
    return is_unnamed and _lies_in_a_skill(project, plugin)


def shelf_of(project: Project, plugin: Plugin, path: str) -> str | None:
    """What a file of the plugin is part of, such as "an archive", if that is something which nobody installs."""
    if found := _shelf(project, plugin):
        return found
    if _is_packaged_elsewhere(project, plugin, path):
        return "a copy of a plugin's skill"
    top = plugin.base if plugin.listings else _top(project, plugin)
    return "a template" if _SCAFFOLD.search(path, len(top)) or _PLACEHOLDER.search(path, len(top)) else None


@query
def _shelf(project: Project, plugin: Plugin) -> str | None:
    place = _place(project, plugin)
    if named := next((shelf for shelf, pattern in _SHELVES.items() if pattern.search(place)), None):
        return named
    if _PLACEHOLDER.search(place):
        return "a template"
    if _is_from_the_cache(project, plugin):
        return "a downloaded copy"
    if plugin.kind in ("marketplace", "project") and _lies_in_a_skill(project, plugin):
        return f"a {plugin.kind} left inside a skill"
    if plugin.kind == "project" and _STOCK.search(place):
        return "a template or sample"
    if (plugin.kind == "marketplace" or plugin.listings) and _SAMPLE.search(place):
        return "a sample marketplace"
    if plugin.kind == "skills" and _BUILT.search(place) and _repeats_listed_skills(project, plugin):
        return "a generated copy"
    if is_for_another_host(plugin, project) and _repeats_listed_skills(project, plugin):
        return "a copy for another host"
    if plugin.listings and _is_a_listed_port(project, plugin):
        return "a copy for another host"
    if _is_another_hosts_edition(project, plugin):
        return "an edition for another host"
    if plugin.kind == "skills" or plugin.listings:
        return None
    if plugin.kind == "project":
        return "a project inside a plugin" if _is_below_a_plugin(project, plugin) else None
    listed = [other for other in project.plugins if other.listings]
    if plugin.kind == "marketplace":
        if is_published_elsewhere(project, plugin.root):
            return "a marketplace that its README has nobody add"
        if _only_groups_skills(project, plugin):
            return "a list of groups for the `skills` installer"
        outer = (each for other in listed if other.root == plugin.root for each in other.listings)
        is_leftover = any(not paths.is_within(each.path, plugin.root) for each in outer)
        if is_leftover or _only_describes_plugin(project, plugin):
            return "a marketplace left inside a plugin"
        if _is_superseded(project, plugin, listed):
            return "a marketplace whose plugins the one at the top lists"
        return "a second copy of the marketplace" if _repeats_outer_marketplace(project, plugin) else None
    if _only_describes_marketplace(project, plugin, listed):
        return "a plugin that its own marketplace does not list"
    beside = [other for other in listed if _is_sold_beside(other, plugin)]
    if beside and _is_empty(project, plugin):
        return "an empty plugin that the marketplace does not list"
    if beside and _AMONG_SAMPLES.search(place) and not any(_are_neighbours(other, plugin) for other in beside):
        return "a sample that the marketplace does not list"
    if beside and plugin.root != _top(project, plugin) and is_ignored(project, plugin.path(MANIFEST)):
        return "a folder that git ignores"
    has_manifest = project.is_file(plugin.path(MANIFEST))
    if any(other.name == plugin.name or not has_manifest for other in beside):
        return "a copy that the marketplace does not list"
    return "a folder that the marketplace lists nothing from" if _lies_apart(project, plugin, listed) else None


def _is_from_the_cache(project: Project, plugin: Plugin) -> bool:
    """Whether it lies in `plugins/<name>/<version>`, as an install leaves it, and no marketplace above lists it."""
    above, _, version = plugin.root[len(_top(project, plugin)) :].rpartition("/")
    is_listed = any(each.root != plugin.root for each in plugin.listings)
    return bool(_VERSION.fullmatch(version)) and paths.parent(above).endswith("/plugins") and not is_listed


def _lies_in_a_skill(project: Project, plugin: Plugin) -> bool:
    """Whether its folder is one skill among others, which was copied there with the rest of its repository."""
    is_among_skills = plugin.base != _top(project, plugin) and paths.name(paths.parent(plugin.base)) == "skills"
    return is_among_skills and project.is_file(paths.child(plugin.base, SKILL_FILE))


def _is_below_a_plugin(project: Project, plugin: Plugin) -> bool:
    """Whether a `.claude` folder lies in a subfolder of a plugin that is not the whole repository."""
    top = _top(project, plugin) + "/"
    holders = (other.root for other in project.plugins if other.listings and other.root.startswith(top))
    return any(root != plugin.base and paths.is_within(plugin.base, root) for root in holders)


def _is_empty(project: Project, plugin: Plugin) -> bool:
    inline = (data.get(key) for data in declarations(project, plugin) for key in ("hooks", "mcpServers", "lspServers"))
    return project.listing(plugin.root).keys() <= _BARE and not any(isinstance(each, dict) for each in inline)


def _only_describes_plugin(project: Project, plugin: Plugin) -> bool:
    """Whether a marketplace.json below the top lists nothing, and lies beside a plugin's manifest."""
    file = manifest_file(project, plugin) if plugin.root != _top(project, plugin) else None
    data = file.data if file else None
    return isinstance(data, dict) and "plugins" not in data and project.is_file(plugin.path(MANIFEST))


def _only_groups_skills(project: Project, plugin: Plugin) -> bool:
    """Whether each entry has `skills` and no `source`, under a README that installs skills and never a plugin."""
    file = manifest_file(project, plugin)
    entries = file.data.get("plugins") if file and isinstance(file.data, dict) else None
    if not isinstance(entries, list) or not entries:
        return False
    are_groups = all(isinstance(each, dict) and "skills" in each and "source" not in each for each in entries)
    return are_groups and adds_only_skills(project, plugin.root)


def _repeats_outer_marketplace(project: Project, plugin: Plugin) -> bool:
    """Users can add only one marketplace of a name, and adding a repository takes the one at its top."""
    top = _top(project, plugin) or "/"
    name = _marketplace_name(project, plugin.root) if plugin.root != top else None
    return name is not None and name == _marketplace_name(project, top)


def _is_superseded(project: Project, plugin: Plugin, listed: list[Plugin]) -> bool:
    """Whether the marketplace at the top, which is the one that users add, lists most of this one's plugins itself."""
    top = _top(project, plugin) or "/"
    own, outer = (
        {other.root for other in listed if any(each.root == shop for each in other.listings)}
        for shop in (plugin.root, top)
    )
    return plugin.root != top and 2 * len(own & outer) > len(own)


def _marketplace_name(project: Project, root: str) -> object:
    source = project.peek(paths.child(root, MARKETPLACE))
    return JsonValue(source, ("name",)).data if source else None


def _lies_apart(project: Project, plugin: Plugin, listed: list[Plugin]) -> bool:
    """Whether it lies deep in a folder of a marketplace that sells only from others.

    A plugin near the top, or near the listed ones, may be one that is yet to be listed.
    """
    shops = (each.root for other in listed for each in other.listings)
    shop = max((each for each in shops if paths.is_within(plugin.root, each)), key=len, default=None)
    if shop is None or not paths.is_within(shop, _top(project, plugin) or "/"):
        return False
    first, _, rest = paths.relative(plugin.root, shop).partition("/")
    folder = paths.child(shop, first)
    return rest.count("/") > 1 and not any(paths.is_within(other.root, folder) for other in listed)


def _repeats_listed_skills(project: Project, plugin: Plugin) -> bool:
    """Whether a marketplace around these bare skills sells one of them from another folder."""
    names = {plugin.name} if project.is_file(plugin.path(SKILL_FILE)) else project.listing(plugin.root).keys()
    return not plugin.listings and any(
        _is_sold_beside(other, plugin) and project.is_file(other.path(f"skills/{name}/{SKILL_FILE}"))
        for name in names
        for other in _sellers(project).get(name, ())
    )


def _is_packaged_elsewhere(project: Project, plugin: Plugin, path: str) -> bool:
    """Whether the file is of a bare skill, outside the top's `skills`, that a plugin in its marketplace's tree has."""
    if plugin.kind != "skills" or paths.is_within(plugin.root, f"{_top(project, plugin)}/skills"):
        return False
    is_one = project.is_file(plugin.path(SKILL_FILE))
    name = paths.name(plugin.root) if is_one else paths.relative(path, plugin.root).partition("/")[0]
    shops = [each for each in paths.ancestors(plugin.root) if project.is_file(paths.child(each, MARKETPLACE))]
    own = plugin.path(SKILL_FILE if is_one else f"{name}/{SKILL_FILE}")
    return bool(shops) and any(
        paths.is_within(other.root, shops[0])
        and is_packaged(project, other)
        and _shelf(project, other) is None
        and repeats_body(project, other.path(f"skills/{name}/{SKILL_FILE}"), own)
        for other in project.holders(name)
    )


def repeats_body(project: Project, kept: str, hidden: str) -> bool:
    """Whether most of the lines below one file's header stand in the other as well."""
    sources = map(project.peek, (kept, hidden))
    said, lost = (
        {*map(str.strip, each.text[body_start(each) :].splitlines())} - {""} if each else set() for each in sources
    )
    return 2 * len(lost & said) > len(lost)


@query
def _sellers(project: Project) -> dict[str, list[Plugin]]:
    """The listed plugins, by each name in their `skills` folder."""
    found: dict[str, list[Plugin]] = {}
    for plugin in project.plugins:
        for name in project.listing(plugin.path("skills")) if plugin.listings else ():
            found.setdefault(name, []).append(plugin)
    return found


def _only_describes_marketplace(project: Project, plugin: Plugin, listed: list[Plugin]) -> bool:
    """The marketplace.json beside its manifest sells the plugins below it, and they have each skill that it has."""
    catalogue = plugin.path(MARKETPLACE)
    is_shop = any(each.path == catalogue for other in listed for each in other.listings)
    if not is_shop or not project.listing(plugin.root).keys().isdisjoint(("commands", "agents", SKILL_FILE)):
        return False
    sellers = (_sellers(project).get(name, ()) for name in project.listing(plugin.path("skills")))
    return all(any(_is_sold_beside(other, plugin) for other in each) for each in sellers)


def _place(project: Project, plugin: Plugin) -> str:
    """The folders from the top down to the plugin, in lower case between slashes.

    A listed plugin has its marketplace's place. A folder that is one skill or plugin has a name that its author chose
    for what it does, so `backup` or `codex` means nothing there, nor `archive` if the plugin is so named.
    """
    folder = min((each.root for each in plugin.listings), key=len, default=plugin.base)
    place = folder[len(_top(project, plugin)) :].lower()
    is_one = folder == plugin.root and (plugin.kind == "plugin" or project.is_file(plugin.path(SKILL_FILE)))
    name = paths.name(place)
    is_shelved = plugin.kind == "plugin" and _RETIRED.fullmatch(name) and name not in plugin.name.lower()
    is_shelved = is_shelved or _SNAPSHOT in place
    is_blank = _IS_BLANK.fullmatch(name) or _PLACEHOLDER.search(name)
    if is_one and not is_shelved and not is_blank and not name.startswith(("_", ".")):
        place = place.removesuffix(name).removesuffix("/")
    return place + "/"


@query
def _top(project: Project, plugin: Plugin) -> str:
    """The innermost opened folder around the plugin, or else the top of its repository. It has no final slash."""
    if any(paths.is_within(folder, plugin.base) for folder in project.folders):
        return plugin.base.removesuffix("/")
    opened = next((folder for folder in paths.ancestors(plugin.base) if folder in project.folders), None)
    return (opened or repository_top(project, plugin.base) or plugin.base).removesuffix("/")


def _are_neighbours(one: Plugin, other: Plugin) -> bool:
    return paths.parent(one.root) == paths.parent(other.root)


def _is_sold_beside(listed: Plugin, plugin: Plugin) -> bool:
    return any(paths.is_within(plugin.root, each.root) for each in listed.listings)
