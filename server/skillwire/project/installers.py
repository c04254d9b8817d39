"""Bundled files that a plugin's README or set-up step copies to where its user works."""

import re
from collections.abc import Iterator

from skillwire.project.database import Project, query
from skillwire.project.model import SKILL_FILE, Plugin
from skillwire.project.texts import texts_with
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_SET_UP = rx(r"(?i)(?<![a-z])(?:install|set-?up|init|bootstrap)")
_INSTALLER = rx(r"install\.(?:sh|py|m?js)|setup\.sh")
_SKILLS_FOLDER = rx(r"(?i)(?:\.claude|claude_(?:dir|home)\}?)\"?/skills")
_LINKS = rx(r"\b(?:ln -s|cp -|rsync |symlink|copytree)")
_SEEKS_SKILLS = rx(r"\b(?:find [^\n]{0,400}-i?(?:name|path) |rglob\()\S{0,80}SKILL\.md.*")
_FINDS_NO_NESTED = rx(r"maxdepth|\| ?(?:wc\b|grep -c)")
_GUIDES = ("README.md", "Makefile")
_TESTS = rx(r"(?i)(?<![a-z])tests?(?![a-z])")
_COPY = rx(r"(?i)\b(cp|ln|rsync|copy\w*+)(?: -[\w-]++){0,20}+ (?=([^\r\n]{0,400}))")
_CLONE = rx(r"git clone (?:[^\s~$]\S*+ ){1,8}\"?(?:~|\$HOME)/([\w./-]++)")
_COMMANDS = ("cp", "ln", "rsync")
_OPERANDS = rx(r'"?([^\s"]++)"? (\S++)')
_TO_THE_PROJECT = rx(
    r"(?im)(?:^|[.:,-] |^ *+\* |(?<!\S)\*\*|\b(?:and|then|must|should) )"
    r"copy (?:it )?(?:in)?to `(?:\./)?([\w./-]{1,200}+)`"
    r" in (?:the|your) [\w'’ ]{0,20}project\b"
)
_FILE_NAME = rx(r"\w\.[a-z]{2,3}\b")


def is_copied_to(project: Project, plugin: Plugin, path: str, folder: str) -> bool:
    """Whether a set-up script, command or skill copies a bundled file to `folder`, which is relative to the project.

    In a plugin that a marketplace lists, only commands and skills count: an installer there is a second way in.
    """
    stem = re.escape(paths.name(path).removesuffix(paths.suffix(path)))
    home = re.escape(paths.name(paths.parent(path)))
    for origin, rest in _copies_to(project, plugin, folder):
        if re.search(rf"(?<![\w-]){stem}(?![\w-])", origin + rest):
            return True
        is_wholesale = re.search(rf"\b{home}(?:/|\"? *$)|^\"?\$\w+\"? *$", origin)
        if is_wholesale and not _FILE_NAME.search(origin + rest):
            return True
    return False


@query
def _copies_to(project: Project, plugin: Plugin, folder: str) -> tuple[tuple[str, str], ...]:
    """For each order to copy to the folder, the text between the verb and the folder, and the rest of the line."""
    destination = re.compile(rf" [\"'`]?(?:(?:\$\{{?\w+\}}?\"?|[.~])/)?{re.escape(folder)}(?![\w-])")
    found = []
    for source in texts_with(project, plugin, folder):
        place = paths.relative(source.path, plugin.root)
        is_reached = not plugin.listings or place.startswith(("commands/", "skills/"))
        if not (is_reached and _SET_UP.search(place)) or _TESTS.search(place):
            continue
        for _, rest in _orders(source):
            if target := destination.search(rest):
                found.append((rest[: target.start()], rest[target.end() :]))
    return tuple(found)


def is_copied_in(project: Project, plugin: Plugin, place: str) -> bool:
    """Whether a text of the plugin copies the bundled file at `place` to the same place in the user's project."""
    if place in _placed_in_the_project(project, plugin):
        return True
    copies = _copies_by_name(project, plugin).get(paths.name(place), ())
    targets = (place, place.rpartition("/")[0])
    return any(old.endswith(f"/{place}") and new.strip('"`/').removeprefix("./") in targets for old, new in copies)


@query
def _placed_in_the_project(project: Project, plugin: Plugin) -> frozenset[str]:
    """The places in the user's project that a sentence has a file copied to."""
    texts = texts_with(project, plugin, "opy ", (".md",))
    return frozenset(place for source in texts for place in _TO_THE_PROJECT.findall(source.text))


@query
def _copies_by_name(project: Project, plugin: Plugin) -> dict[str, set[tuple[str, str]]]:
    found: dict[str, set[tuple[str, str]]] = {}
    for source in texts_with(project, plugin, "cp ", (".md", ".sh")):
        is_a_test = source.path.endswith(".sh") and _TESTS.search(paths.relative(source.path, plugin.root))
        for old, new in () if is_a_test else _copies(source):
            found.setdefault(paths.name(old), set()).add((old, new))
    return found


def links_nested_skills(project: Project, plugin: Plugin) -> bool:
    """Whether its installer, or its marketplace's, seeks skills at any depth and puts them in a `.claude` folder."""
    roots = dict.fromkeys((plugin.root, *(listing.root for listing in plugin.listings)))
    return any(_links_nested_skills(script) for root in roots for script in install_scripts(project, root))


@per_file
def _links_nested_skills(script: Source) -> bool:
    searches = _SEEKS_SKILLS.findall(script.text.replace("\\\n", " "))
    return not all(map(_FINDS_NO_NESTED.search, searches)) and links_skills(script)


def is_filled_by_hand(project: Project, plugin: Plugin, folder: str) -> bool:
    """Whether the README has a command that copies files to `folder`, which is relative to the project or to home."""
    readme, destination = project.peek(plugin.path("README.md")), re.compile(re.escape(folder) + r"\b")
    return readme is not None and any(verb in _COMMANDS and destination.search(rest) for verb, rest in _orders(readme))


def is_put_at_home(project: Project, plugin: Plugin, folder: str) -> bool:
    """Whether the README has users clone the repository to `folder`, which is relative to home."""
    readme = project.peek(plugin.path("README.md"))
    return readme is not None and folder in _clones(readme)


@per_file
def _clones(source: Source) -> frozenset[str]:
    return frozenset(place.removesuffix("/") for place in _CLONE.findall(source.text))


@query
def is_copied_out(project: Project, plugin: Plugin, place: str) -> bool:
    """Whether the README, Makefile or an install script copies what is written as `place`: stock for elsewhere."""
    copies = (each for source in set_up_texts(project, plugin) for each in _copies(source))
    return any(f"/{old}".endswith(f"/{place}") and (".claude/" not in new or SKILL_FILE in new) for old, new in copies)


def set_up_texts(project: Project, plugin: Plugin) -> Iterator[Source]:
    """The README, the Makefile and the shell scripts that are named for setting things up."""
    found = _at_hand(project, plugin.base)
    kept = (path for name, path in found if name in _GUIDES or (name.endswith(".sh") and _SET_UP.search(name)))
    return filter(None, map(project.peek, kept))


def install_scripts(project: Project, root: str) -> Iterator[Source]:
    """The scripts, in any language, whose whole name says that they install what lies in the folder."""
    return filter(None, (project.peek(path) for name, path in _at_hand(project, root) if _INSTALLER.fullmatch(name)))


def links_skills(script: Source) -> bool:
    """Whether it links or copies files into a `.claude` folder's `skills`."""
    return bool(_SKILLS_FOLDER.search(script.text) and _LINKS.search(script.text))


def _at_hand(project: Project, root: str) -> Iterator[tuple[str, str]]:
    folders = (root, paths.child(root, "scripts"))
    return ((name, paths.child(folder, name)) for folder in folders for name in project.listing(folder))


@per_file
def _copies(source: Source) -> list[tuple[str, str]]:
    """What each `cp` copies, and where to."""
    return [(found[1], found[2]) for verb, rest in _orders(source) if verb == "cp" and (found := _OPERANDS.match(rest))]


@per_file
def _orders(source: Source) -> list[tuple[str, str]]:
    """Each verb of copying, with what follows its options on the line."""
    return _COPY.findall(source.text)
