"""What the files around a component show: that a missing one is made later, or that there is another way to install."""

from skillwire.project.absences import may_appear
from skillwire.project.components import components
from skillwire.project.database import Project, query
from skillwire.project.files import files_of_type, files_under
from skillwire.project.installers import install_scripts, links_skills
from skillwire.project.model import MARKETPLACE, SKILL_FILE, Component, Plugin
from skillwire.project.readmes import is_kept_in_a_claude_folder
from skillwire.project.resolve_paths import component_paths, linked_documents, paths_in
from skillwire.rules.bodies._wording import is_created, is_the_result
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.file_types import SCRIPTS
from skillwire.text.hosts import ADDS_A_PLUGIN
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spelling import squash

STOCK = rx(r"(?:^|/)(?:templates?|assets|examples|scaffold\w*|boilerplate)/")
"""Folders whose files are there to be copied."""

_MODEL = rx(r"[._-](?:example|sample|template|tmpl|default|dist)\b")
_KEPT_DATA = rx(
    r"(?:[_-]data/[^/]+|(?:state|history|cache|config|settings|preferences|profile|session))\.(?:json|ya?ml|toml)$"
    r"|\.(?:jsonl|db|sqlite3?|pid|lock)$"
)
_DATA = (".json", ".csv", ".txt", ".yaml", ".yml")
_READ_ONLY_FOLDERS = rx(r"/(?:references?|templates|examples|schemas?)/")
_BY_HAND = rx(
    r"\b(?:git clone|cp|ln|rsync|unzip) [^\n]{1,300} [\"']?[\w~${}/.]{0,40}\.claude/(?:skills|plugins)\b|npx skills add"
)
_AS_A_PLUGIN = rx(ADDS_A_PLUGIN)
_STARTS_THERE = rx(r"\bcd (\S{1,200}+)\s{1,8}+(?:&& )?claude\b(?! (?:plugin|--plugin-dir))")
_PROGRAMS = ("js", "javascript", "ts", "typescript", "py", "python")
_IN_A_COMMENT = rx(r"(?:#![^\n]*+\n)?(?:#|//) (scripts/[\w./-]++)\r?\n")
_IN_A_HEADING = rx(r"(?m)^#(?![^\n]*(?i:\bus(?:ing|age)|example))[^\n]*[ (`](scripts/[\w./-]++)[)`]*+\s++\Z")
_MAX_SCRIPTS = 60


def is_made_later(project: Project, component: Component, path: str) -> bool:
    """Whether a missing file is ignored by git, compiled, copied from a model beside it, or kept by a script."""
    name = paths.name(path)
    if may_appear(project, path) or name in _modelled(project, paths.parent(path)):
        return True
    if _is_compiled(project, component.plugin, path):
        return True
    home = component.folder if paths.is_within(path, component.folder) else component.plugin.root
    if _READ_ONLY_FOLDERS.search("/" + paths.relative(path, home)):
        return False
    return bool(_KEPT_DATA.search(path)) or (name.endswith(_DATA) and _a_script_holds(project, home, name))


def _is_compiled(project: Project, plugin: Plugin, path: str) -> bool:
    """Whether a TypeScript source lies at the same place, or below `src` in place of the folder of the output."""
    if not path.endswith(".js"):
        return False
    place = paths.relative(path, plugin.root).removesuffix(".js")
    stems = (place, f"src/{place}", f"src/{place.partition('/')[2]}")
    return any(project.is_file(plugin.path(stem + ending)) for stem in stems for ending in (".ts", ".tsx"))


@query
def _modelled(project: Project, folder: str) -> frozenset[str]:
    return frozenset(_MODEL.sub("", name) for name in project.listing(folder))


def is_the_users_copy(project: Project, component: Component, written: str) -> bool:
    """Whether a relative path is that of a file which the plugin keeps as a template, or spells out in a document."""
    written = written.removeprefix("./")
    if written.startswith(("$", "..")):
        return False
    if component.plugin.kind == "plugin" and project.is_file(component.plugin.path(f"templates/{written}")):
        return True
    return component.kind == "skill" and written in _spelt_out_below(project, component)


@query
def _spelt_out_below(project: Project, skill: Component) -> frozenset[str]:
    """The scripts whose text stands in the skill's other documents, under a heading or a comment with their path."""
    documents = (path for path in files_of_type(project, skill.folder, (".md",))[:_MAX_SCRIPTS] if path != skill.path)
    return frozenset(path for source in filter(None, map(project.peek, documents)) for path in _listings(source))


@per_file
def _listings(source: Source) -> list[str]:
    found = []
    for fence in outline(source).fences:
        if fence.language in _PROGRAMS and source.text.count("\n", fence.content_start, fence.content_end) > 3:
            label = _IN_A_COMMENT.match(source.text, fence.content_start)
            label = label or _IN_A_HEADING.search(source.text, max(fence.start - 200, 0), fence.start)
            found += [label[1]] if label else []
    return found


def is_made_by_another(project: Project, component: Component, path: str) -> bool:
    """Whether some other component of the plugin creates the file."""
    return any(other != component for other in _makers(project, component.plugin).get(path, ()))


def is_made_by_a_document(project: Project, component: Component, path: str) -> bool:
    """Whether a document that the component sends the model to creates the file."""
    return path in _made_by_documents(project, component)


@query
def _made_by_documents(project: Project, component: Component) -> frozenset[str]:
    mentions = (
        (resolution.path, sentence_around(source, reference.span))
        for source in filter(None, map(project.peek, linked_documents(project, component, 1)))
        for reference, resolution in paths_in(project, component, source.path)
        if resolution.path and resolution.status == "missing" and reference.syntax == "named"
    )
    return frozenset(path for path, sentence in mentions if is_the_result(sentence))


@query
def _makers(project: Project, plugin: Plugin) -> dict[str, list[Component]]:
    found: dict[str, list[Component]] = {}
    for component in components(project, plugin):
        for path in _made_by(project, component):
            found.setdefault(path, []).append(component)
    return found


@query
def _made_by(project: Project, component: Component) -> frozenset[str]:
    """The files that are not there, and that it says it creates."""
    source = project.peek(component.path)
    return frozenset(
        resolution.path
        for reference, resolution in component_paths(project, component)
        if source and resolution.path and resolution.status != "found"
        if is_created(sentence_around(source, reference.span))
    )


@query
def has_installer(project: Project, plugin: Plugin) -> bool:
    """Whether a script of the plugin's puts files in a `.claude` folder, or one of its marketplace's links them."""
    if any(".claude/" in each.text or '.claude"' in each.text for each in install_scripts(project, plugin.root)):
        return True
    return any(links_skills(each) for listing in plugin.listings for each in install_scripts(project, listing.root))


@query
def is_installed_by_hand(project: Project, component: Component) -> bool:
    """Whether its own text, or a README that gives no other way, has the user put the files in a `.claude` folder."""
    if is_kept_in_a_claude_folder(project, component.plugin):
        return True
    readme = project.peek(component.plugin.path("README.md"))
    sources = (project.peek(component.path), readme if readme and not _AS_A_PLUGIN.search(readme.text) else None)
    return any(source and _BY_HAND.search(source.text) for source in sources)


def is_also_a_project(project: Project, component: Component) -> bool:
    """Whether the plugin is a folder that Claude Code is also started in, where its relative paths work."""
    plugin = component.plugin
    if paths.is_within(component.path, plugin.path(".claude")):
        return True
    if not project.is_file(plugin.path("CLAUDE.md")):
        return False
    if project.kind(plugin.path(".git")) or project.is_file(plugin.path(MARKETPLACE)):
        return True
    readme = project.peek(plugin.path("README.md"))
    name = squash(paths.name(plugin.root))
    return readme is not None and any(folder.startswith(name) for folder in _starting_places(readme))


@per_file
def _starting_places(readme: Source) -> frozenset[str]:
    return frozenset(squash(paths.name(each).strip('"${')) for each in _STARTS_THERE.findall(readme.text))


def is_in_project_skill(project: Project, component: Component, written: str) -> bool:
    """Whether a project's own text gives a path from its root into a skill that it has."""
    parts = written.removeprefix("./").split("/", 3)
    if component.plugin.kind != "project" or parts[:2] != [".claude", "skills"] or len(parts) < 4:
        return False
    return project.is_file(paths.join(component.plugin.base, "/".join([*parts[:3], SKILL_FILE])))


def is_only_read(component: Component) -> bool:
    """Whether a bare skill is kept from loading in a folder such as `skills/_private`, to be read as a plain file."""
    above = paths.parent(component.folder)
    is_set_aside = paths.name(above).startswith("_") and paths.name(paths.parent(above)) == "skills"
    return is_set_aside and component.plugin.kind == "skills"


def exports(project: Project, plugin: Plugin, variable: str) -> bool:
    """Whether a hook hands the variable on to the model's shell."""
    found = (path for folder in ("hooks", "scripts") for path in files_under(project, plugin.path(folder)))
    scripts = [path for path in found if path.endswith((*SCRIPTS, "hooks.json"))][:_MAX_SCRIPTS]
    return any(_holds(project, path, "CLAUDE_ENV_FILE") and _holds(project, path, f"{variable}=") for path in scripts)


def _a_script_holds(project: Project, folder: str, text: str) -> bool:
    return any(_holds(project, path, text) for path in files_of_type(project, folder, SCRIPTS)[:_MAX_SCRIPTS])


def _holds(project: Project, path: str, text: str) -> bool:
    source = project.peek(path)
    return source is not None and text in source.text
