"""Paths into one person's home folder, which other users of a plugin do not have."""

from skillwire.text.patterns import rx

SHARED_ACCOUNTS = frozenset({"shared", "public", "linuxbrew", "node", "vscode"})
"""Homes that are the same on every machine, or in every container, that has them."""

_HOME = rx(r"(?:/home/|/Users/|[A-Za-z]:[/\\]++Users[/\\]++)([^/\\$%<{]++)(?=[/\\])")


def personal_home(path: str) -> str | None:
    """The home folder that `path` starts in, if it is one person's."""
    found = _HOME.match(path)
    return found[0] if found and found[1].lower() not in SHARED_ACCOUNTS else None
