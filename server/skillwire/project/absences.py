"""Why a file may be missing from a checkout and still be there when the plugin runs."""

from collections.abc import Iterator

from skillwire.project.database import Project, query
from skillwire.text import paths
from skillwire.text.globs import matches_path
from skillwire.text.patterns import rx

_SUBMODULE = rx(r"(?m)^[ \t]*path[ \t]*=[ \t]*(\S.*)")


def may_appear(project: Project, path: str) -> bool:
    """Whether a missing path may yet be fetched or built."""
    return is_not_checked_out(project, path) or is_ignored(project, path)


def is_not_checked_out(project: Project, path: str) -> bool:
    """Whether the path lies in a git submodule whose folder is empty, or behind a link that leads nowhere."""
    if any(project.kind(place) == "other" for place in paths.ancestors(path)):
        return True
    for folder, text in _git_files(project, path, ".gitmodules"):
        submodules = (paths.join(folder, written.strip().strip('"')) for written in _SUBMODULE.findall(text))
        if any(paths.is_within(path, root) and not project.listing(root) for root in submodules):
            return True
    return False


def is_ignored(project: Project, path: str) -> bool:
    """Whether git is told to leave the path out, as it is for what a build or a set-up step makes.

    The last pattern that matches decides, and a nearer `.gitignore` outranks one above it.
    """
    for folder, text in _git_files(project, path, ".gitignore"):
        relative = paths.relative(path, folder)
        for line in reversed(text.splitlines()):
            pattern = line.strip().removeprefix("!")
            if pattern.strip("/") and not line.startswith("#") and matches_path(pattern, relative):
                return not line.startswith("!")
    return False


def _git_files(project: Project, path: str, name: str) -> Iterator[tuple[str, str]]:
    """The folder and text of each file of this name above the path, nearest first, up to the top of its repository."""
    for folder in _folders_holding(project, paths.parent(path), name):
        if source := project.peek(paths.child(folder, name)):
            yield folder, source.text.removeprefix("\ufeff")


@query
def _folders_holding(project: Project, start: str, name: str) -> tuple[str, ...]:
    found = []
    for folder in paths.ancestors(start):
        if project.is_file(paths.child(folder, name)):
            found.append(folder)
        if project.kind(paths.child(folder, ".git")):
            break
    return tuple(found)
