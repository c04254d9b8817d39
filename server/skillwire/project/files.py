"""Walking folders."""

from skillwire.project.database import Project, query
from skillwire.text import paths
from skillwire.text.limits import MAX_FOLDER_DEPTH

PRUNED = frozenset({
    ".git", ".hg", ".svn", "node_modules", "__pycache__", ".venv", "venv", "site-packages",
    ".tox", ".nox", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".hypothesis",
})  # fmt: skip
"""Folders that hold nobody's own work. Ignore files are not consulted: they often hide tracked skills."""


@query
def files_under(project: Project, folder: str) -> tuple[str, ...]:
    """Everything below a folder that is not a folder itself, in name order. No folder is entered twice."""
    found: list[str] = []
    _walk(project, folder, set(), 0, found)
    return tuple(found)


@query
def files_of_type(project: Project, folder: str, endings: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `files_under` that end in one of these ways."""
    return tuple(path for path in files_under(project, folder) if path.endswith(endings))


@query
def files_in(project: Project, folder: str) -> tuple[str, ...]:
    """The names of the files that lie directly in a folder."""
    return tuple(name for name, kind in project.listing(folder).items() if kind == "file")


def namesakes(project: Project, folder: str, name: str) -> list[str]:
    """The files anywhere below a folder that have this name, which may be given with that of its own folder."""
    found = _by_name(project, folder).get(paths.name(name), [])
    return [path for path in found if path.endswith("/" + name)] if "/" in name else found


@query
def _by_name(project: Project, folder: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in files_under(project, folder):
        found.setdefault(path.rpartition("/")[2], []).append(path)
    return found


def repository_top(project: Project, path: str) -> str | None:
    return next((folder for folder in paths.ancestors(path) if project.kind(paths.child(folder, ".git"))), None)


def _walk(project: Project, folder: str, seen: set[str], depth: int, found: list[str]) -> None:
    entries = project.listing(folder)
    if not entries or depth > MAX_FOLDER_DEPTH or (real := project.real_path(folder)) in seen:
        return
    seen.add(real)
    prefix = paths.child(folder, "")
    for name, kind in entries.items():
        if kind != "folder":
            found.append(prefix + name)
        elif name not in PRUNED:
            _walk(project, prefix + name, seen, depth + 1, found)
