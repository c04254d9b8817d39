"""Finding transcripts on disk, and streaming their rows."""

import contextlib
import heapq
import os
from collections.abc import Iterator

from skillwire.benchmark.inputs import InputError, InputProblem, mapping, mappings, string
from skillwire.benchmark.transcripts.events import FORKED_COMMAND, MAIN, Broken, Row, Transcript
from skillwire.project.files import PRUNED
from skillwire.text import paths
from skillwire.text.records import NamedTuple
from skillwire.workspace.disk import core_path
from skillwire.workspace.json_lines import BadLine, json_document, json_lines

_SUFFIX = ".jsonl"
_CONVERSATION = ("user", "assistant")


class _Part(NamedTuple):
    """One file of a transcript."""

    begins: str
    path: str
    thread: str


def open_transcript(path: str, prompts: tuple[str, ...] = ()) -> Transcript:
    """`<session>/subagents/` belongs to `<session>.jsonl`."""
    files = files_below(path.removesuffix(_SUFFIX) + "/subagents", _SUFFIX)
    subagents = sorted(_subagent(file) for file in files if paths.name(file).startswith("agent-"))
    parts = [_Part("", path, MAIN), *subagents]
    size = sum(os.path.getsize(part.path) for part in parts if os.path.isfile(part.path))
    return Transcript(path, size, lambda: _merged(parts), prompts)


def runs_in(folder: str) -> list[str]:
    """Each `*.jsonl` directly inside a folder."""
    try:
        return [paths.child(folder, name) for name in sorted(os.listdir(folder)) if name.endswith(_SUFFIX)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from error


def transcripts_at(path: str) -> list[Transcript]:
    """A transcript, every one below a folder, or the traces that a result of `claude plugin eval` names."""
    if not os.path.isdir(path):
        return (path.endswith(".json") and _traces(path)) or [open_transcript(path)]
    found = [file for file in files_below(path, _SUFFIX) if "subagents" not in paths.relative(file, path).split("/")]
    sandboxes = {
        file.removesuffix("out/trace.jsonl") + "config/" for file in found if file.endswith("/out/trace.jsonl")
    }
    return [open_transcript(file) for file in found if not file.startswith(tuple(sandboxes))]  # a second copy


def files_below(folder: str, ending: str) -> list[str]:
    def refuse(error: OSError) -> None:
        if isinstance(error, PermissionError):
            raise InputError(f"{error.filename}: {error.strerror}")

    found: list[str] = []
    for above, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if name not in PRUNED]
        found += (core_path(os.path.join(above, name)) for name in files if name.endswith(ending))
    return sorted(found)


def _traces(path: str) -> list[Transcript]:
    try:
        cases = mappings(mapping(json_document(path)).get("cases"))
    except ValueError:
        return []
    return [
        open_transcript(core_path(os.path.join(paths.parent(path), trace)), (string(case.get("promptMarkdown")),))
        for case in cases
        for run in mappings(mapping(case.get("arms")).get("with"))
        if (trace := string(run.get("tracePath")))
    ]


def _subagent(path: str) -> _Part:
    stem, meta = path.removesuffix(_SUFFIX), {}
    with contextlib.suppress(ValueError):
        meta = mapping(json_document(stem + ".meta.json"))
    agent = paths.name(stem).removeprefix("agent-")
    thread = string(meta.get("toolUseId")) or FORKED_COMMAND * bool(meta.get("isWholeTurn")) + agent
    return _Part(next((time for time, _ in _timed(_Part("", path, thread)) if time), ""), path, thread)


def _timed(part: _Part) -> Iterator[tuple[str, Row | Broken]]:
    """A file's rows, each with the time of the conversation at that point, which never runs backwards."""
    time, broken = part.begins, None
    for line in json_lines(part.path):
        if broken:
            yield time, broken
            broken = None
        if isinstance(line, BadLine):
            broken = Broken(InputProblem(part.path, *line), part.thread, False)
        else:
            if line[1].get("type") in _CONVERSATION:
                time = max(time, string(line[1].get("timestamp")))
            yield time, Row(line[1], part.thread)
    if broken:
        yield time, broken._replace(last=True)


def _merged(parts: list[_Part]) -> Iterator[Row | Broken]:
    """All rows by time. A file is opened only when its turn comes, however many subagents there were."""
    heap: list[tuple[str, int, Row | Broken | None, Iterator[tuple[str, Row | Broken]]]]
    heap = [(part.begins, index, None, _timed(part)) for index, part in enumerate(parts)]
    while heap:
        _, index, row, rest = heapq.heappop(heap)
        if row:
            yield row
        if following := next(rest, None):
            heapq.heappush(heap, (following[0], index, following[1], rest))
