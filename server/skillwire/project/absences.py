"""Why a file may be missing from a checkout and still be there when the plugin runs."""

from skillwire.project.database import Project, query
from skillwire.text import paths
from skillwire.text.globs import names_left
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_SUBMODULE = rx(r"(?m)^[ \t]*path[ \t]*=[ \t]*(\S.*)")


def may_appear(project: Project, path: str) -> bool:
    """Whether a missing path may yet be fetched or built."""
    return is_not_checked_out(project, path) or is_ignored(project, path)


def is_not_checked_out(project: Project, path: str) -> bool:
    """Whether the path lies in a git submodule whose folder is empty, or behind a link that leads nowhere."""
    place = _nearest_present(project, path)
    return project.kind(place) == "other" or any(paths.is_within(path, root) for root in _unfetched(project, place))


@query
def _unfetched(project: Project, place: str) -> tuple[str, ...]:
    """The empty or absent submodules that lie at or below a place."""
    roots = (root for source in _git_files(project, place, ".gitmodules") for root in _submodules(source))
    return tuple(root for root in roots if paths.is_within(root, place) and not project.listing(root))


@per_file
def _submodules(source: Source) -> list[str]:
    found = _SUBMODULE.findall(source.text.removeprefix(BOM))
    return [paths.join(paths.parent(source.path), written.strip().strip('"')) for written in found]


def is_ignored(project: Project, path: str) -> bool:
    """Whether git is told to leave the path out, as it is for what a build or a set-up step makes.

    The last pattern that matches decides, and a nearer `.gitignore` outranks one above it. To take a folder back
    in says nothing of what another pattern leaves out below it.
    """
    undecided = path.count("/") + 1
    for source in _git_files(project, _nearest_present(project, paths.parent(path)), ".gitignore"):
        relative = paths.relative(path, paths.parent(source.path))
        for pattern, ignores in _patterns(source):
            left = names_left(pattern, relative)
            if left is not None and left < undecided:
                if ignores or not left:
                    return ignores
                undecided = left
    return False


@per_file
def _patterns(source: Source) -> list[tuple[str, bool]]:
    """Those of an ignore file, the last first, each with whether it leaves a path out or takes it back in."""
    lines = (line for line in reversed(source.text.removeprefix(BOM).splitlines()) if not line.startswith("#"))
    found = ((line.strip().removeprefix("!"), not line.startswith("!")) for line in lines)
    return [(pattern, ignores) for pattern, ignores in found if pattern.strip("/")]


def _nearest_present(project: Project, path: str) -> str:
    """The path, or the first thing above it that exists. Missing paths that share it share their answers."""
    return next(filter(project.kind, paths.ancestors(path)), path)


@query
def _git_files(project: Project, place: str, name: str) -> tuple[Source, ...]:
    """Each file of this name in or above a place, nearest first, up to the top of its repository."""
    found = []
    for folder in paths.ancestors(place):
        if project.is_file(path := paths.child(folder, name)) and (source := project.peek(path)):
            found.append(source)
        if project.kind(paths.child(folder, ".git")):
            break
    return tuple(found)
