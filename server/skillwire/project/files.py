"""Walking folders."""

from collections.abc import Iterator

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
    return tuple(_walk(project, folder, set(), 0))


def _walk(project: Project, folder: str, seen: set[str], depth: int) -> Iterator[str]:
    entries = project.listing(folder)
    if not entries or depth > MAX_FOLDER_DEPTH or (real := project.real_path(folder)) in seen:
        return
    seen.add(real)
    for name, kind in entries.items():
        if kind != "folder":
            yield paths.child(folder, name)
        elif name not in PRUNED:
            yield from _walk(project, paths.child(folder, name), seen, depth + 1)
