"""What a repository's README and marketplace show about how its files reach their users."""

from collections import Counter
from collections.abc import Iterator

from skillwire.project.database import Project, query
from skillwire.project.files import repository_top
from skillwire.project.hook_tables import HOOKS_FILE
from skillwire.project.installers import install_scripts
from skillwire.project.model import MANIFEST, Plugin
from skillwire.project.variables import PLUGIN_ROOT
from skillwire.syntax.json_values import JsonValue
from skillwire.text import paths
from skillwire.text.hosts import ADDS_A_PLUGIN, OTHER_HOSTS, is_foreign_manifest
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_ADDED = rx(r"marketplace add (\S++)")
_HOSTED = rx(r"https://\S+\.json")
_ON_GITHUB = rx(r"(?:\S*github\.com[:/])?\w[\w-]*+/([\w.-]+?)(?:\.git)?(?:[/#@`]\S*)?")
_LONGEST_ADDRESS = 200
_WAY_IN = rx(r"/plugin |claude plugin|--plugin-dir|\.claude/|skills(?:@\w+)? add")
_AS_A_PLUGIN = rx(r"(?i)(?<![\w./-])/plugins?\b(?![./-])|claude plugins? |--plugin-(?:dir|url)|marketplace")
_ADDS_A_PLUGIN = rx(rf"{ADDS_A_PLUGIN}|\.claude/plugins|enabledPlugins")
_ADDS_SKILLS = rx(r"(?:npx|bunx|dlx) (?:-y )?skills(?:@\w+)? add")
_BY_A_SCRIPT = rx(
    r"(?m)^[ \t$]*+(?:(?:(?:ba)?sh |\./)(?:[\w./-]{0,80}/)?install(?:-claude)?\.sh\b"
    r"|npx (?:-y )?github:)"
)
_TO_HOME = rx(
    r"\b(?i:clone|cop(?:y|ied)|cp|ln|mv|move|place|put|rsync|symlink(?:ed|s)?)\b(?:(?![a-z]\. [A-Z])[\s\S]){0,120}?"
    r"~/\.claude\b(?!/(?!skills|agents|commands|hooks)\w)"
)
_IN_A_CLAUDE_FOLDER = rx(
    r"(?i)\b(?:cop(?:y|ie[sd])|install(?:s|ed)?)\b[^\n]{0,80}\.claude/(?:skills|agents|commands)\b"
)
_STATE = ("settings.local.json", "stats-cache.json", "history.jsonl", "shell-snapshots", "statsig")
"""What Claude Code itself writes into a `.claude` folder."""
_IN_ANOTHER_HOST = rx(rf"\b(?:{'|'.join(OTHER_HOSTS)}) (?:plugins?|extensions?) (?:install|marketplace add) ")
_ABOUT = (("name",), ("description",), ("metadata", "description"))
_OWN = rx(
    r"(?i)\b(?:personal|my own)(?:[ -](?:claude|code|agent|ai|dev\w*))*+"
    r"(?:[ -](?:plugin|skill|marketplace|collection|tool|use\b|setup|workflow)|$)"
    r"|[个個]人(?:の|的|用)? ?(?:Claude|插件|プラグイン)|개인용"
)
_HOST = rx(rf"(?<![A-Za-z])(?=[.A-Z])\.?(?i:({'|'.join(OTHER_HOSTS)}))(?![a-z])")
_ON_WINDOWS = rx(r"\b[Ff]or (?:Claude Code on )?Windows\b|\bWindows[- ]only\b")
_ON_OTHER_SYSTEMS = rx(r"(?i)\b(?:mac(?:os)?|os ?x|linux|ubuntu|unix|wsl|cross-platform|not for)\b")
_OPENING = 600
_FAR_MORE = 2


def _readme(project: Project, folder: str) -> str:
    source = project.peek(paths.child(folder, "README.md"))
    return source.text if source else ""


def readmes_of(project: Project, plugin: Plugin) -> Iterator[Source]:
    """Its own, and those of the marketplaces that list it."""
    roots = (plugin.root, *(listing.root for listing in plugin.listings))
    return filter(None, (project.peek(paths.child(root, "README.md")) for root in roots))


@query
def is_written_for_another_host(project: Project, folder: str) -> bool:
    """Whether a folder with no `.claude-plugin`, and no way shown to install it in Claude Code, is another host's.

    Its README names that host far more often than Claude. Or it never names Claude, and installs with that host's
    command or speaks of a plugin beside a foreign manifest.
    """
    entries = project.listing(folder)
    text = "" if ".claude-plugin" in entries else _readme(project, folder)
    if not text or _WAY_IN.search(text):
        return False
    ours = text.lower().count("claude")
    theirs = max(Counter(name.lower() for name in _HOST.findall(text)).values(), default=0)
    has_manifest = any(map(is_foreign_manifest, entries)) and "plugin" in text.lower()
    return theirs > _FAR_MORE * max(ours, 1) or (not ours and (has_manifest or bool(_IN_ANOTHER_HOST.search(text))))


@query
def is_only_installed_by_script(project: Project, plugin: Plugin) -> bool:
    """Whether no marketplace lists it, its README has users run an installer, and neither adds a plugin."""
    text = _readme(project, plugin.root) if plugin.kind == "plugin" and not plugin.listings else ""
    if not _BY_A_SCRIPT.search(text) or _AS_A_PLUGIN.search(text):
        return False
    return not any(_ADDS_A_PLUGIN.search(script.text) for script in install_scripts(project, plugin.root))


@query
def is_kept_in_a_claude_folder(project: Project, plugin: Plugin) -> bool:
    """Whether it only looks like a plugin: it is a copy of a `.claude` folder, or its README copies it to one."""
    if plugin.kind != "plugin" or plugin.listings or project.is_file(plugin.path(MANIFEST)):
        return False
    hooks = project.peek(plugin.path(HOOKS_FILE))
    if hooks and PLUGIN_ROOT in hooks.text:
        return False
    folders = dict.fromkeys((plugin.root, repository_top(project, plugin.root) or plugin.root))
    texts = [_readme(project, folder) for folder in folders]
    if _is_a_claude_folder(project, plugin.root):
        return not any("--plugin-dir" in text for text in texts)  # an install there is of some other plugin
    return not any("plugin" in text.lower() for text in texts) and any(map(_copies_to_a_claude_folder, texts))


@query
def is_never_offered(project: Project, plugin: Plugin) -> bool:
    """Whether a repository only has a plugin's folders: no manifest, and a README that shows Claude Code no way in."""
    if plugin.kind != "plugin" or plugin.listings or not project.kind(plugin.path(".git")):
        return False
    if project.kind(plugin.path(".claude-plugin")) or project.is_file(plugin.path(HOOKS_FILE)):
        return False
    text = _readme(project, plugin.root)
    return len(text) > _OPENING and "plugin" not in text.lower() and not (_WAY_IN.search(text) or "marketplace" in text)


def _copies_to_a_claude_folder(text: str) -> bool:
    if ".claude" not in text:
        return False
    return bool(_TO_HOME.search(text) or ("marketplace" not in text and _IN_A_CLAUDE_FOLDER.search(text)))


def _is_a_claude_folder(project: Project, folder: str) -> bool:
    """Whether it holds Claude Code's own state, or has git leave out several pieces of that."""
    if not project.listing(folder).keys().isdisjoint(_STATE):
        return True
    ignore = project.peek(paths.child(folder, ".gitignore"))
    ignored = {line.strip("/") for line in ignore.text.split()} if ignore else set()
    return len(ignored.intersection(_STATE)) > 1


def adds_only_skills(project: Project, folder: str) -> bool:
    """Whether its README installs with `npx skills add`, and adds no plugin."""
    text = _readme(project, folder)
    return bool(_ADDS_SKILLS.search(text)) and not (_ADDS_A_PLUGIN.search(text) or "`/plugin" in text)


def is_for_windows(project: Project, plugin: Plugin) -> bool:
    """Whether its README, or its marketplace's, opens by saying so."""
    openings = (source.text[:_OPENING] for source in readmes_of(project, plugin))
    return any(_ON_WINDOWS.search(text) and not _ON_OTHER_SYSTEMS.search(text) for text in openings)


@query
def speaks_only_of_other_hosts(project: Project, folder: str) -> bool:
    text = _readme(project, folder)
    return "claude" not in text.lower() and _HOST.search(text) is not None


@query
def is_published_elsewhere(project: Project, root: str) -> bool:
    """Whether each marketplace that the README has users add is a hosted file or lies in another repository."""
    added = _ADDED.findall(_readme(project, root))
    manifest = project.peek(paths.child(root, MANIFEST)) if added else None
    own = _repository_name(JsonValue(manifest, ("repository",)).data) if manifest else None

    def is_elsewhere(place: str) -> bool:
        if _HOSTED.match(place):
            return ".claude-plugin/" not in place
        return own is not None and _repository_name(place) not in (None, own)

    return bool(added) and all(map(is_elsewhere, added))


@query
def is_personal(project: Project, plugin: Plugin) -> bool:
    """Whether each marketplace that lists it calls itself one person's own, or the README above bare skills does."""
    if plugin.kind == "skills" and (top := repository_top(project, plugin.root)):
        return _is_called_personal(project, top)
    sources = [source for listing in plugin.listings if (source := project.peek(listing.path))]
    said = ([JsonValue(source, place).data for place in _ABOUT] for source in sources)
    return bool(sources) and all(any(isinstance(each, str) and _OWN.search(each) for each in texts) for texts in said)


@query
def _is_called_personal(project: Project, folder: str) -> bool:
    """Whether its README opens by saying so, and shows others no way in."""
    text = _readme(project, folder)
    own = _OWN.search(text, 0, _OPENING)
    is_a_licence = own and own[0].lower().endswith("use")
    return bool(own and not is_a_licence) and not _WAY_IN.search(text) and "install" not in text.lower()


def is_offered_to_nobody(project: Project, plugin: Plugin) -> bool:
    """Whether bare skills lie in a repository with no README."""
    top = repository_top(project, plugin.root) if plugin.kind == "skills" else None
    return top is not None and not any(name.lower().startswith("readme") for name in project.listing(top))


def _repository_name(address: object) -> str | None:
    """Without its owner, which differs in a fork."""
    found = _ON_GITHUB.fullmatch(address[:_LONGEST_ADDRESS]) if isinstance(address, str) else None
    return found[1].lower() if found and not found[0].startswith("path/") else None
