"""Whether a step's output reached the next step: as a value, or as a file that was opened.

Neither the output nor the input is ever held whole. One pass puts the words of the input in a sieve. The next
reads the output and keeps the few values that pass the sieve, and those are then sought in the input itself.
"""

import contextlib
import json
from collections.abc import Sequence
from typing import Literal

from skillwire.benchmark.transcripts.activity import Input, Opened, Output, Wrote, effects, inputs
from skillwire.benchmark.transcripts.commands import File
from skillwire.benchmark.transcripts.events import Transcript, Typed
from skillwire.benchmark.transcripts.timeline import Step, Timeline
from skillwire.benchmark.transcripts.tokens import WORD, Sieve, has_token, word_sets
from skillwire.benchmark.transcripts.values import Value, parseable_values
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.text import file_types, paths
from skillwire.text.records import NamedTuple
from skillwire.text.wording import brief

BATCH_BYTES = 24 << 20
_BYTES_PER_CANDIDATE = 600
_MAX_FILES = 50_000
_DATA = (*file_types.DATA, ".sarif")


class _Written(NamedTuple):
    position: int
    parseable: bool | None
    """None while the transcript has not shown what the file holds."""


class Handoff:
    """Two steps of one run, and what has been found to pass between them."""

    def __init__(self, plugin: Plugin, producer: Step, consumer: Step, consumer_text: str) -> None:
        self.plugin = plugin
        self.producer = producer
        self.consumer = consumer
        self.consumer_text = consumer_text
        self.proof: dict[Literal["value", "file"], str] = {}
        self.output: str | None = None
        """Where the first machine-parseable output was."""
        self.discounted: str | None = None
        """A value that did arrive, and why it is not evidence."""
        self.files: dict[File, _Written] = {}
        self.patterns: dict[File, None] = {}
        """Those of `files` that are not exact paths."""


class _Candidate(NamedTuple):
    handoff: Handoff
    value: Value


def gather(project: Project, transcript: Transcript, timeline: Timeline, handoffs: Sequence[Handoff]) -> None:
    """Fills in each handoff's evidence."""
    if handoffs:
        _Search(project, transcript, timeline, handoffs).run()


class _Search:
    def __init__(self, project: Project, transcript: Transcript, timeline: Timeline, handoffs: Sequence[Handoff]):
        self.project, self.transcript, self.timeline = project, transcript, timeline
        self.plugins = list(dict.fromkeys(handoff.plugin for handoff in handoffs))
        self.from_step: dict[Step, list[Handoff]] = {}
        self.to_step: dict[Step, list[Handoff]] = {}
        for handoff in handoffs:
            self.from_step.setdefault(handoff.producer, []).append(handoff)
            self.to_step.setdefault(handoff.consumer, []).append(handoff)
        self.sieve = Sieve(transcript.size)
        self.candidates: dict[_Candidate, tuple[int, str]] = {}
        self.held = 0

    def run(self) -> None:
        for item in inputs(self.transcript, self.timeline, self.to_step):
            if isinstance(item, Input):
                self.sieve.add(item.text)
        steps = {*self.from_step, *self.to_step}
        for effect in effects(self.project, self.plugins, self.transcript, self.timeline, steps):
            speaker = effect.speaker if isinstance(effect, Output) else None
            for step in effect.steps:
                for handoff in self.from_step.get(step, ()):
                    if (handoff.consumer != speaker) if speaker else (handoff.consumer not in effect.steps):
                        self.produced(handoff, effect)
                for handoff in self.to_step.get(step, ()):
                    self.consumed(handoff, effect)
        self.seek()
        for handoff in (handoff for each in self.from_step.values() for handoff in each):
            unseen = (file for file, written in handoff.files.items() if written.parseable is None and _is_data(file))
            handoff.output = handoff.output or next((_label(file) for file in unseen), None)

    def produced(self, handoff: Handoff, effect: Output | Wrote | Opened) -> None:
        if isinstance(effect, Output):
            self.offer(handoff, effect.position, effect.text, effect.place, fences_only=effect.fences_only)
        elif isinstance(effect, Opened):
            self.reveal(handoff, effect.file, effect.content)
        else:
            file, content = effect.file, effect.content
            if content is not None and not effect.whole and paths.suffix(file.path) == ".json":
                content = _as_object(content)
            parseable = None if content is None else self.offer_file(handoff, effect.position, file, content)
            before = handoff.files.pop(file, None)
            if not effect.whole and not parseable:
                parseable = (before and before.parseable) or None
            handoff.files[file] = _Written(effect.position, parseable)
            if not file.is_exact:
                handoff.patterns[file] = None
            if len(handoff.files) > _MAX_FILES:
                handoff.files = dict(list(handoff.files.items())[_MAX_FILES // 2 :])

    def consumed(self, handoff: Handoff, effect: Output | Wrote | Opened) -> None:
        if isinstance(effect, Wrote) and effect.file.is_exact and not effect.keeps_old:
            if handoff.files.get(effect.file, _Written(0, None)).parseable is not None:
                del handoff.files[effect.file]  # from here on it would read its own copy
        elif isinstance(effect, Opened):
            for file in self.reveal(handoff, effect.file, effect.content):
                position, parseable = handoff.files[file]
                if position < effect.position and (_is_data(file) if parseable is None else parseable):
                    handoff.proof.setdefault("file", f"{_label(file)} was written, then opened by {effect.tool}")

    def reveal(self, handoff: Handoff, opened: File, content: str | None) -> list[File]:
        """The producer's files that `opened` may be. One whose content was unknown is judged by what is shown."""
        possible = (opened, *handoff.patterns) if opened.is_exact else handoff.files
        found = [file for file in possible if file in handoff.files and file.may_be(opened)]
        for file in found:
            position, parseable = handoff.files[file]
            if parseable is None and content is not None and opened.is_exact:
                handoff.files[file] = _Written(position, self.offer_file(handoff, position, opened, content))
        return found

    def offer_file(self, handoff: Handoff, position: int, file: File, content: str) -> bool:
        return self.offer(handoff, position, content, _label(file), yaml=paths.suffix(file.path) in file_types.YAML)

    def offer(self, handoff: Handoff, position: int, text: str, place: str, **how: bool) -> bool:
        """Takes in some of the producer's output. Returns whether any of it is machine-parseable."""
        values = parseable_values(text, self.sieve.may_hold, **how)
        if values is None:
            return False
        handoff.output = handoff.output or place
        for value in values:
            if "value" not in handoff.proof and (candidate := _Candidate(handoff, value)) not in self.candidates:
                self.candidates[candidate] = position, place
                self.held += _BYTES_PER_CANDIDATE + len(value.text)
                if self.held > BATCH_BYTES:
                    self.seek()
        return True

    def seek(self) -> None:
        """Looks for the candidates in the input and in what the human typed, then forgets them."""
        by_word: dict[str, list[_Candidate]] = {}
        for candidate in self.candidates:
            words = WORD.findall(candidate.value.text.casefold())
            rarest = max(words, key=lambda word: (not word.isalpha(), len(word)), default="")
            by_word.setdefault(rarest, []).append(candidate)
        arrived: dict[_Candidate, str] = {}
        typed: set[_Candidate] = set()
        for item in inputs(self.transcript, self.timeline, self.to_step) if by_word else ():
            folded = item.text.casefold()
            shared = {"", *(word for words in word_sets(folded) for word in filter(by_word.__contains__, words))}
            for candidate in (each for word in sorted(shared) for each in by_word.get(word, ())):
                if isinstance(item, Typed):
                    if has_token(folded, candidate.value.text.casefold()):
                        typed.add(candidate)
                elif candidate not in arrived and self.arrives(candidate, item):
                    arrived[candidate] = item.place
        for candidate, place in arrived.items():
            handoff, value = candidate.handoff, brief(candidate.value.text, 80)
            if candidate in typed:
                handoff.discounted = handoff.discounted or f"`{value}` arrived, but the human typed it"
            else:
                origin = self.candidates[candidate][1]
                handoff.proof.setdefault("value", f"`{value}` from {origin} is in the next step's {place}")
        self.candidates, self.held = {}, 0

    def arrives(self, candidate: _Candidate, item: Input) -> bool:
        handoff, (text, key) = candidate
        if handoff.consumer not in item.steps or item.position <= self.candidates[candidate][0]:
            return False
        if not has_token(item.text, text):
            return False
        if text not in handoff.consumer_text or (key and has_token(item.text, key)):
            return True
        note = f"`{brief(text, 80)}` arrived without its key, and the next step's own file contains it"
        handoff.discounted = handoff.discounted or note
        return False


def _is_data(file: File) -> bool:
    return paths.suffix(file.path) in _DATA


def _label(file: File) -> str:
    return f"`{brief(paths.name(file.path), 80)}`"


def _as_object(fragment: str) -> str:
    """Some entries of a JSON object, as an edit gives them, made into one."""
    wrapped = "{" + fragment.strip().strip(",") + "}"
    with contextlib.suppress(ValueError, RecursionError):
        json.loads(wrapped)
        return wrapped
    return fragment
