"""Which functions may print, exit or build a reply, judged by the words in them."""

from skillwire.text.patterns import rx

_WORD = rx(r"\w+")
_LOUD = frozenset({
    "stdout", "stderr", "stdin", "print", "console", "exit", "_exit", "exitCode", "SystemExit", "stop_hook_active",
    "hookSpecificOutput", "permissionDecision", "decision", "systemMessage", "additionalContext",
})  # fmt: skip


class Voices:
    def __init__(self) -> None:
        self._texts: dict[str, set[str]] = {}
        self._words: dict[str, frozenset[str]] = {}

    def define(self, name: str, text: str) -> None:
        self._texts.setdefault(name, set()).add(text)
        self._words.pop(name, None)

    def is_silent(self, name: str) -> bool:
        return self._lacks(name, _LOUD)

    def only_complains(self, name: str) -> bool:
        """Whether it is silent, but for what it may print to stderr."""
        return self._lacks(name, _LOUD - {"stderr", "print", "console"})

    def _lacks(self, name: str, words: frozenset[str]) -> bool:
        """Whether neither the function nor any that it names has one of the words."""
        seen, pending = {name}, [name]
        while pending and name in self._texts:
            each = pending.pop()
            if each not in self._words:
                self._words[each] = frozenset(_WORD.findall(" ".join(self._texts[each])))
            if not words.isdisjoint(self._words[each]):
                return False
            named = {word for word in self._words[each] if word in self._texts} - seen
            seen |= named
            pending += named
        return name in self._texts
