"""Compiling users' JavaScript patterns. Matching is left to the project's matcher, which can be stopped."""

from functools import lru_cache
from typing import Any

from skillwire.text.limits import MAX_PATTERN_LENGTH


@lru_cache(maxsize=512)
def compiled(pattern: str, flags: str = "") -> Any:
    """A `regress.Regex`, the compiler's complaint as a string, or None for a pattern too long to judge."""
    import regress

    if len(pattern) > MAX_PATTERN_LENGTH:
        return None
    try:
        return regress.Regex(pattern, flags)
    except UnicodeEncodeError:
        return None
    except regress.RegressError as error:
        return str(error)


def pattern_error(pattern: str, flags: str = "") -> str | None:
    """Why JavaScript would refuse the pattern."""
    result = compiled(pattern, flags)
    return result if isinstance(result, str) else None
