"""Finding the file names that could be a given one, where either may hold `*`, without comparing every pair."""

from skillwire.scripts.file_access.model import fits

_Lengths = tuple[int, int]
_ByEnds = dict[tuple[str, str], list[str]]


def _lengths(pattern: str) -> _Lengths:
    """Of what stands before the first `*` and after the last."""
    return pattern.index("*"), len(pattern) - pattern.rindex("*") - 1


def _ends(name: str, lengths: _Lengths) -> tuple[str, str]:
    return name[: lengths[0]], name[len(name) - lengths[1] :]


class NameIndex:
    """A name fits a pattern only if both begin and end alike, so both are filed under their ends."""

    def __init__(self) -> None:
        self._order: dict[str, int] = {}
        self._patterns: dict[_Lengths, _ByEnds] = {}
        self._names: dict[_Lengths, _ByEnds] = {}

    def add(self, name: str) -> None:
        if name not in self._order:
            self._order[name] = len(self._order)
            if "*" in name:
                lengths = _lengths(name)
                self._patterns.setdefault(lengths, {}).setdefault(_ends(name, lengths), []).append(name)
            for lengths, names in self._names.items():
                names.setdefault(_ends(name, lengths), []).append(name)

    def like(self, wanted: str) -> list[str]:
        """The other names that it fits or that fit it, in the order in which they were added."""
        near = {each for lengths, found in self._patterns.items() for each in found.get(_ends(wanted, lengths), ())}
        if "*" in wanted:
            lengths = _lengths(wanted)
            near.update(self._names_by(lengths).get(_ends(wanted, lengths), ()))
        similar = (each for each in near if each != wanted and (fits(each, wanted) or fits(wanted, each)))
        return sorted(similar, key=self._order.__getitem__)

    def _names_by(self, lengths: _Lengths) -> _ByEnds:
        if lengths not in self._names:
            names = self._names[lengths] = {}
            for name in self._order:
                names.setdefault(_ends(name, lengths), []).append(name)
        return self._names[lengths]
