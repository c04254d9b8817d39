"""The path variables that Claude Code sets, and where they lead."""

from skillwire.project.model import Component, Plugin
from skillwire.text import paths
from skillwire.text.patterns import rx

PLUGIN_ROOT, SKILL_DIR, PROJECT_DIR = "CLAUDE_PLUGIN_ROOT", "CLAUDE_SKILL_DIR", "CLAUDE_PROJECT_DIR"

_LEADING = rx(r"\$(?:(CLAUDE_[A-Z_]++)|\{(CLAUDE_[A-Z_]++)(?::?[-=?](?:[^{}]|\{[^{}]*+\})*+)?\})(?=/|\Z)")
_LIKE_PLUGIN_ROOT = rx(r"(?:CLAUDE_(?:CODE_)?)?PLUGINS?_(?:ROOT|DIR|PATH|HOME)|plugin(?:Root|Dir|Path)")
_UNKNOWABLE = rx(r"[$`*?<>{}\x00]")


def variable_folder(name: str, plugin: Plugin, component: Component | None = None) -> str | None:
    """The folder that a variable stands for. None if it is not set there, or lies in some user's project."""
    if name == PLUGIN_ROOT and plugin.kind == "plugin":
        return plugin.root
    if name == PROJECT_DIR and plugin.kind == "project":
        return plugin.base
    if name == SKILL_DIR and component and component.kind == "skill":
        return component.folder
    return None


def means_plugin_root(name: str) -> bool:
    """Whether a variable's name is a guess at `CLAUDE_PLUGIN_ROOT`."""
    return name != PLUGIN_ROOT and _LIKE_PLUGIN_ROOT.fullmatch(name) is not None


def leading_variable(text: str) -> tuple[str, str] | None:
    """Splits `${CLAUDE_X}/rest`, `$CLAUDE_X/rest` or `${CLAUDE_X:-.}/rest` into the name and `/rest`."""
    found = _LEADING.match(text)
    return (found[1] or found[2], text[found.end() :]) if found else None


def expand_path(text: str, plugin: Plugin, component: Component | None = None) -> str | None:
    """The path that unquoted text beginning with a variable names.

    None if it begins with none that is known there, or holds a further variable, a wildcard or a placeholder.
    """
    name, rest = leading_variable(text) or ("", "")
    folder = variable_folder(name, plugin, component)
    return paths.join(folder, "." + rest) if folder and not _UNKNOWABLE.search(rest) else None
