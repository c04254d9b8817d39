"""The identities that everything else is keyed by. They hold no positions, so an edit leaves them equal."""

from typing import Literal

from skillwire.text import paths
from skillwire.text.records import NamedTuple

PluginKind = Literal["plugin", "project", "skills", "marketplace"]
ComponentKind = Literal["skill", "command", "agent"]

MANIFEST = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
SKILL_FILE = "SKILL.md"
MISCASED_SKILL_FILES = ("skill.md", "Skill.md", "SKILL.MD", "Skill.MD")


class Listing(NamedTuple):
    """An entry in the `plugins` list of a marketplace.json."""

    path: str
    position: int

    @property
    def root(self) -> str:
        """The marketplace's folder."""
        return paths.parent(paths.parent(self.path))


class Plugin(NamedTuple):
    """One unit of checking.

    - `plugin`: `root` is `${CLAUDE_PLUGIN_ROOT}`.
    - `project`: `root` is a `.claude` folder.
    - `skills`: bare skills. `root` is one skill's folder, or the folder that holds several side by side.
    - `marketplace`: `root` holds `.claude-plugin/marketplace.json`. It has no components of its own.
    """

    root: str
    kind: PluginKind
    name: str
    listings: tuple[Listing, ...] = ()

    def path(self, relative: str) -> str:
        return paths.join(self.root, relative)

    @property
    def base(self) -> str:
        """The folder that its scripts and documents lie in: for a project, the one above `.claude`."""
        return paths.parent(self.root) if self.kind == "project" else self.root


class Component(NamedTuple):
    """A skill, command or agent that Claude Code loads."""

    path: str
    kind: ComponentKind
    location_name: str
    """The name that its place gives it, such as `review` or `git:commit`. See `component_name`."""
    plugin: Plugin

    @property
    def folder(self) -> str:
        return paths.parent(self.path)
