"""Our own regular expressions, compiled on first use so that importing a rule costs nothing."""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def rx(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use as `re.compile`, and call the result's methods."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
