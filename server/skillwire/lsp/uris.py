"""File URIs to and from the core's paths."""

import os
from urllib.parse import quote, unquote, urlsplit


def to_path(uri: str, windows: bool = os.name == "nt") -> str | None:
    """None for anything but a file, such as an untitled buffer or an old revision in a diff."""
    try:
        parts = urlsplit(uri)
    except ValueError:
        return None
    if parts.scheme != "file":
        return None
    path = unquote(parts.path, errors="surrogateescape")
    if parts.netloc not in ("", "localhost"):
        path = f"//{parts.netloc}{path}"
    if windows:
        path = path.replace("\\", "/")
        path = path[1].upper() + path[2:] if path[2:3] == ":" else path
    trimmed = path.rstrip("/")
    return trimmed if "/" in trimmed else trimmed + "/"


def to_uri(path: str) -> str:
    prefix = "file:" if path.startswith("//") else "file://" if path.startswith("/") else "file:///"
    return prefix + quote(path, safe="/:", errors="surrogateescape")
