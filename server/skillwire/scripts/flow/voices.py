"""Which functions may reply or exit, judged by the words in them."""

from skillwire.text.patterns import rx

_WORD = rx(r"\w+")
_TO_STDERR = rx(r"print\((?=[^\n]{0,300}stderr)|console\.(?:error|warn)")
_LOUD = frozenset({
    "stdout", "stdin", "print", "console", "exit", "_exit", "exitCode", "SystemExit", "stop_hook_active",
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
        """Whether neither the function nor any that it names has such a word. Writing to stderr does not count."""
        seen, pending = {name}, [name]
        while pending and name in self._texts:
            each = pending.pop()
            if each not in self._words:
                self._words[each] = frozenset(_WORD.findall(_TO_STDERR.sub(" ", " ".join(self._texts[each]))))
            if not _LOUD.isdisjoint(self._words[each]):
                return False
            named = {word for word in self._words[each] if word in self._texts} - seen
            seen |= named
            pending += named
        return name in self._texts
