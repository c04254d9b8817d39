"""Finding eval results on disk and telling their formats apart."""

import contextlib
import os
from collections.abc import Iterator, Sequence

from skillwire.benchmark.evals import formats
from skillwire.benchmark.evals.model import Verdict
from skillwire.benchmark.inputs import InputProblem, mapping, string
from skillwire.project.database import Project
from skillwire.project.model import Plugin
from skillwire.project.resolve import name_index
from skillwire.text import file_types, paths
from skillwire.text.patterns import rx
from skillwire.workspace.json_lines import BadLine, json_document, json_lines
from skillwire.workspace.transcripts import files_below

_ITERATION = rx(r"(.*)/iteration-(\d{1,9})/")
_RESULT_FILES = ("grading.json", "benchmark.json", "aggregate-result.json")
_MAX_BAD_LINES = 20


def read_verdicts(
    project: Project, plugins: Sequence[Plugin], places: Sequence[str], problems: list[InputProblem]
) -> list[Verdict]:
    """The verdicts in some files and folders, each given to the plugin that has its skill."""
    reader = _Reader(project, plugins, problems)
    verdicts: list[Verdict] = []
    for place in dict.fromkeys(places):
        before = len(verdicts), len(problems)
        for path in _result_files(place) if os.path.isdir(place) else [place]:
            verdicts += reader.read(path, asked_for=path == place or paths.name(path) in _RESULT_FILES)
        if before == (len(verdicts), len(problems)):
            problems.append(InputProblem(place, None, "it holds no eval results"))
    owners = {skill: reader.owner(skill) for skill in {each.skill for each in verdicts}}
    return [each if each.plugin else each._replace(plugin=owners[each.skill]) for each in verdicts]


def _result_files(folder: str) -> list[str]:
    """Leaves out earlier iterations, which tested another text, and what only repeats the gradings beside it."""
    files = [*files_below(folder, ".json"), *files_below(folder, ".jsonl")]
    files = [file for file in files if "outputs" not in paths.relative(file, folder).split("/") or _is_grading(file)]
    iterations = {file: match for file in files if (match := _ITERATION.match(file))}
    latest: dict[str, int] = {}
    for file, match in iterations.items():
        if paths.name(file) in _RESULT_FILES:
            latest[match[1]] = max(latest.get(match[1], 0), int(match[2]))
    files = [file for file in files if not (it := iterations.get(file)) or int(it[2]) >= latest.get(it[1], 0)]
    gradings = list(filter(_is_grading, files))
    return [
        file
        for file in files
        if paths.name(file) != "benchmark.json"
        or not any(paths.is_within(each, paths.parent(file)) for each in gradings)
    ]


def _is_grading(path: str) -> bool:
    return paths.name(path) == "grading.json"


class _Reader:
    def __init__(self, project: Project, plugins: Sequence[Plugin], problems: list[InputProblem]) -> None:
        self.names = {plugin.name: name_index(project, plugin) for plugin in plugins}
        self.problems = problems
        self.suites: set[object] = set()

    def owner(self, skill: str | None) -> str | None:
        holders = [
            plugin for plugin, names in self.names.items() if not skill or skill.removeprefix(plugin + ":") in names
        ]
        return holders[0] if len(holders) == 1 else None

    def read(self, path: str, *, asked_for: bool) -> Iterator[Verdict]:
        """A file that was only come across in a folder may be anything, and is passed over if it is no result."""
        if path.endswith(file_types.JSON_LINES):
            yield from self.lines(path, asked_for)
            return
        try:
            data = mapping(json_document(path))
        except ValueError as error:
            self.problems += [InputProblem(path, None, str(error))] * asked_for
            return
        if "cases" in data and ("schemaVersion" in data or "suite" in data):
            suite = repr([data.get("startedAt") or path, data["cases"]])  # `--json` and the results folder each get one
            if suite not in self.suites:
                self.suites.add(suite)
                yield from formats.plugin_eval(path, data, lambda plugin: self.names.get(plugin, ()))
            if data.get("partial"):
                self.problems.append(InputProblem(path, None, "the suite was stopped before it had finished"))
        elif "runs" in data and "metadata" in data:
            yield from formats.creator_benchmark(path, data)
        elif asked_for and formats.graded_expectations(data) is not None:
            yield from self.grading(path, data)
        elif asked_for:
            self.problems.append(InputProblem(path, None, "not a result of `claude plugin eval` or of skill-creator"))

    def lines(self, path: str, asked_for: bool) -> Iterator[Verdict]:
        bad: list[BadLine] = []
        for line in json_lines(path):
            if isinstance(line, BadLine):
                bad.append(line)
                continue
            number, row = line
            if not asked_for and "verdict" not in row and row.keys() != {"version"}:
                return
            asked_for = True
            try:
                yield from filter(None, [formats.verdict_row(path, row)])
            except ValueError as error:
                bad.append(BadLine(number, str(error)))
        self.problems += [InputProblem(path, *line) for line in bad[:_MAX_BAD_LINES]]
        if len(bad) > _MAX_BAD_LINES:
            self.problems.append(InputProblem(path, None, f"{len(bad) - _MAX_BAD_LINES:,} more lines are broken"))

    def grading(self, path: str, data: dict[str, object]) -> Iterator[Verdict]:
        """The layout is `<skill>-workspace/iteration-N/<case>/<configuration>/[run-N/]grading.json`."""
        folders = paths.parent(path).split("/")
        at = next((index for index in range(len(folders) - 1, 0, -1) if folders[index] in formats.CONFIGURATIONS), None)
        if at is None:
            at = len(folders) - folders[-1].startswith("run-")
        arm = formats.CONFIGURATIONS.get("".join(folders[at : at + 1]), "with")
        run = "/".join(folders[:at]), folders[-1] if len(folders) > at else "1"
        yield from formats.grading(self.skill_of(folders[:at]), folders[at - 1], arm, run, data)

    def skill_of(self, case: list[str]) -> str | None:
        for depth in range(len(case), max(len(case) - 4, 0), -1):
            name = case[depth - 1]
            if name.endswith("-workspace"):
                return name.removesuffix("-workspace")
            with contextlib.suppress(ValueError):
                metadata = mapping(mapping(json_document("/".join([*case[:depth], "benchmark.json"]))).get("metadata"))
                if (skill := string(metadata.get("skill_name"))) and not skill.startswith("<"):
                    return skill
        known = {name for names in self.names.values() for name in names}
        return next((name for name in reversed(case) if name in known), known.pop() if len(known) == 1 else None)
