"""Writing to the user's tree so that nothing is lost.

Every new text is first written whole beside its file, and only then are the files replaced, each in one step. A full
disk therefore changes nothing, and a kill leaves each file either old or new.
"""

import os
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress

from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.workspace.disk import core_path, encode
from skillwire.workspace.memory import MemoryTree


class WriteError(Exception):
    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path}: {reason}")


class Boundary:
    """Where fixes may write: the folders that were opened, and the plugins that were opened from inside."""

    def __init__(self, starts: Sequence[str], plugins: Iterable[Plugin]) -> None:
        around = [plugin.base for plugin in plugins if any(paths.is_within(start, plugin.base) for start in starts)]
        self._folders = [_real(folder) for folder in (*starts, *around) if os.path.isdir(folder)]

    def refusal(self, path: str) -> str | None:
        """Why the file may not be written."""
        real = _real(path)
        if not any(paths.is_within(real, folder) for folder in self._folders):
            return "it lies outside the workspace" if real == path else "a link leads it out of the workspace"
        with suppress(OSError):
            if not os.stat(real).st_mode & stat.S_IWUSR:
                return "it is read-only"
        return None


def _real(path: str) -> str:
    return core_path(os.path.realpath(path))


def _draft(path: str, data: bytes) -> str:
    """Writes `data` beside `path`, with the mode and owner that `path` has."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = os.path.join(os.path.dirname(path), f".skillwire-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                status = os.stat(path)
                if hasattr(os, "chown"):
                    with suppress(PermissionError):
                        os.chown(draft, status.st_uid, status.st_gid)
                os.chmod(draft, stat.S_IMODE(status.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
    return draft


def _content(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def write_file(path: str, text: str) -> None:
    """Creates or replaces one file in one step."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # such as /dev/stdout
                stream.write(encode(text))
        else:
            os.replace(_draft(_real(path), encode(text)), _real(path))
    except OSError as error:
        raise WriteError(path, f"could not be written: {error.strerror}") from None


def make_executable(path: str) -> None:
    """Lets whoever can read the file run it."""
    mode = stat.S_IMODE(os.stat(path).st_mode)
    os.chmod(path, mode | (mode & 0o444) >> 2)


def write_repair(tree: MemoryTree) -> None:
    """Makes the disk match `tree`. If a file has changed since it was read, no file is written."""
    drafts: dict[str, tuple[str, bytes | None]] = {}
    path = ""
    try:
        for place, source in tree.files.items():
            origin = tree.origin(place) or place
            before = tree.base.read(origin) if tree.base else None
            old, path = encode(before.text) if isinstance(before, Source) else None, _real(origin)
            if path not in drafts and (new := encode(source.text)) != old:
                drafts[path] = _draft(path, new), old
        for path, (_, old) in drafts.items():
            if _content(path) != old:
                raise WriteError(path, "changed while it was being fixed, so nothing was written; run the fix again")
        for path in sorted(drafts, key=lambda path: drafts[path][1] is not None):  # new files before their users
            os.replace(drafts[path][0], path)
        for path, to in tree.moves:
            if os.path.lexists(to) and not os.path.samefile(path, to):
                raise WriteError(to, "appeared while the fix ran, so nothing was moved there")
            os.makedirs(os.path.dirname(to), exist_ok=True)
            os.rename(path, to)
        for path in tree.executable:
            make_executable(path)
    except OSError as error:
        raise WriteError(path, f"could not be written: {error.strerror}") from None
    finally:
        for draft, _ in drafts.values():
            with suppress(OSError):
                os.unlink(draft)
