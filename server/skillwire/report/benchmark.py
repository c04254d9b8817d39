"""The benchmark for a terminal and as Markdown. Both set out the same parts."""

from collections.abc import Iterator
from typing import Any

from skillwire.benchmark.evals.judges import MAX_CHANGE_PERCENT, MIN_AGREEMENT_PERCENT
from skillwire.project.dimensions.model import DIMENSIONS
from skillwire.report.markdown import escaped
from skillwire.report.terminal import paint, printable
from skillwire.text.records import NamedTuple
from skillwire.text.wording import counted

_STYLES = {
    "PASS": "green",
    "WORKED": "green",
    "FAIL": "red",
    "FAILED": "red",
    "INCONCLUSIVE": "yellow",
    "UNSCORED": "dim",
}
_DETAILED_PLUGINS = 10
EVAL_COLUMNS = ("skill", "cases passing", "assertions", "N/A", "with", "without", "delta", "exact", "judged", "lost")


class _Heading(NamedTuple):
    text: str


class _Table(NamedTuple):
    rows: list[list[str]]
    """The first is the header."""


class _Notes(NamedTuple):
    lines: list[str]


_Part = _Heading | _Table | _Notes


def benchmark_text(benchmark: dict[str, Any], colour: bool = False) -> str:
    """With many plugins, the files of each are left to the other formats."""
    detailed = sum(plugin["family"] != "reference" for plugin in benchmark["plugins"]) <= _DETAILED_PLUGINS
    blocks = []
    for part in _parts(benchmark, detailed, references=False):
        if isinstance(part, _Heading):
            blocks.append(paint(printable(part.text), "bold", colour))
        elif isinstance(part, _Table):
            blocks.append(_text_table([[printable(cell) for cell in row] for row in part.rows], colour))
        elif part.lines:
            blocks.append("\n".join("- " + printable(line) for line in part.lines))
    if not detailed:
        blocks.append(
            "For each file's dimensions and evidence, give one plugin's path, or use --format markdown or html."
        )
    return "\n\n".join(blocks) + "\n"


def _text_table(rows: list[list[str]], colour: bool) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def line(row: list[str]) -> str:
        cells = (paint(cell, _STYLES[cell], colour) if cell in _STYLES else cell for cell in row)
        padding = (" " * (width - len(cell)) for width, cell in zip(widths, row, strict=True))
        return "  ".join(cell + pad for cell, pad in zip(cells, padding, strict=True)).rstrip()

    return "\n".join([paint(line(rows[0]), "dim", colour), *map(line, rows[1:])])


def benchmark_markdown(benchmark: dict[str, Any]) -> str:
    blocks = ["# Benchmark"]
    for part in _parts(benchmark, detailed=True, references=True):
        if isinstance(part, _Heading):
            blocks.append(f"## {escaped(part.text)}")
        elif isinstance(part, _Table):
            head, *rows = (f"| {' | '.join(map(escaped, row))} |" for row in part.rows)
            blocks.append("\n".join([head, "|---" * len(part.rows[0]) + "|", *rows]))
        elif part.lines:
            blocks.append("\n".join("- " + escaped(line) for line in part.lines))
    return "\n\n".join(blocks) + "\n"


def _figure(value: object) -> str:
    return "-" if value is None else str(value)


def _parts(benchmark: dict[str, Any], detailed: bool, references: bool) -> Iterator[_Part]:
    plugins = benchmark["plugins"]
    head = ["plugin", "family", "n", "min", "median", "max", "structure", "hook gates alone", "worked", "handoffs"]
    yield _Table([head, *map(_summary_row, plugins)])
    if not any(chain["runs"] for plugin in plugins for chain in plugin["handoffs"]["chains"]):
        yield _Notes(["Handoffs are UNSCORED because there are no runs to judge. They come from `--transcripts`."])
    for plugin in plugins:
        with_files = detailed and (references or plugin["family"] != "reference")
        notes = list(_notes(plugin))
        if with_files or notes or plugin["handoffs"]["chains"]:
            yield _Heading(f"{plugin['name']} ({plugin['path']})")
            yield _Notes(notes)
            yield from _files(plugin) if with_files else ()
            yield from _chains(plugin["handoffs"]["chains"])
    yield from _evals(benchmark["evals"])
    if benchmark["problems"]:
        yield _Heading("Could not be scored")
        places = ((each["path"] + (f":{each['line']}" if each["line"] else ""), each) for each in benchmark["problems"])
        yield _Notes([f"{place}: {each['reason']}" for place, each in places])


def _summary_row(plugin: dict[str, Any]) -> list[str]:
    structure, handoffs = plugin["structure"], plugin["handoffs"]
    hooks_only = " ".join(str(value) for value in structure["hooks_only"].values() if value is not None)
    worked = f"{handoffs['worked']}/{handoffs['scored']} = {handoffs['ratio']:.2f}" if handoffs["scored"] else "-"
    figures = (_figure(structure[key]) for key in ("n", "min", "median", "max", "verdict"))
    thin = " (thin)" * bool(handoffs["thin"] and handoffs["scored"])
    return [plugin["name"], plugin["family"], *figures, hooks_only, worked + thin, _figure(handoffs["verdict"])]


def _notes(plugin: dict[str, Any]) -> Iterator[str]:
    structure, handoffs = plugin["structure"], plugin["handoffs"]
    if structure["reason"]:
        yield f"Structure is UNSCORED: {structure['reason']}."
    for obstacle in structure["to_pass"]:
        yield f"To pass: {obstacle['message']}"
    if handoffs["scored"] and handoffs["thin"]:
        yield f"The handoff verdict rests on thin evidence: {counted(handoffs['scored'], 'scored run')}."
    if handoffs["contract_unparsed"]:
        yield "No handoff worked: documented contract, nothing downstream parses."


def _files(plugin: dict[str, Any]) -> Iterator[_Part]:
    """Each point is shown as the place that earns it."""
    files, prefix = plugin["structure"]["files"], plugin["path"] + "/"

    def cell(file: dict[str, Any], dimension: str) -> str:
        evidence = file["evidence"].get(dimension)
        if not evidence:
            return "-"
        where = "line " if evidence["path"] == file["path"] else evidence["path"].removeprefix(prefix) + ":"
        route = f" ({', '.join(file['exit_route'])})" if dimension == "exit" else ""
        return f"{where}{evidence['line']}{route}" + " (declared only)" * (dimension in file["declared_only"])

    rows = [
        [
            file["path"].removeprefix(prefix) + " (not counted)" * (not file["counted"]),
            str(file["score"]),
            *(cell(file, dimension) for dimension in DIMENSIONS),
        ]
        for file in files
    ]
    if rows:
        yield _Table([["file", "score", *DIMENSIONS], *rows])


def _chains(chains: list[dict[str, Any]]) -> Iterator[_Part]:
    rows = []
    for chain in chains:
        steps = f"{chain['from']} -> {chain['to']}"
        name = (steps if chain["id"] == steps else f"{chain['id']}: {steps}") + " (control)" * chain["control"]
        for run in chain["runs"]:
            source = f" [{'/'.join(run['transcript'].split('/')[-2:])}]" if len(chain["runs"]) > 1 else ""
            rows.append([name, chain["wiring"], run["verdict"], run["evidence"] + source])
        if not chain["runs"]:
            rows.append([name, chain["wiring"], "UNSCORED", "no transcript"])
    if rows:
        yield _Table([["chain", "static wiring", "observed", "evidence"], *rows])


def _evals(skills: list[dict[str, Any]]) -> Iterator[_Part]:
    if not skills:
        return
    yield _Heading("Evals")
    yield _Table([list(EVAL_COLUMNS), *map(eval_row, skills)])
    yield _Notes([f"{_skill_name(skill)}: {note}" for skill in skills for note in eval_notes(skill)])


def _skill_name(skill: dict[str, Any]) -> str:
    return ":".join(filter(None, (skill["plugin"], skill["skill"]))) or "unnamed skill"


def eval_row(skill: dict[str, Any]) -> list[str]:
    scores = (("score_with", ".2f"), ("score_without", ".2f"), ("delta", "+.2f"))
    return [
        _skill_name(skill),
        f"{skill['cases_passed']}/{skill['cases']}" if skill["cases"] else "UNSCORED",
        f"{skill['assertions_passed']}/{skill['assertions']}",
        str(skill["not_applicable"]),
        *("-" if skill[key] is None else format(skill[key], style) for key, style in scores),
        *map(str, (skill["exact_verdicts"], skill["judge_verdicts"], len(skill["lost"]))),
    ]


def eval_notes(skill: dict[str, Any]) -> Iterator[str]:
    for each in (*skill["consistent_failures"], *skill["flaky_failures"]):
        kind = "flaky" if each["failed"] < each["runs"] else "consistent failure" if each["runs"] > 1 else "failure"
        often = f"{each['failed']} of {counted(each['runs'], 'run')}"
        yield f"{kind}: `{each['assertion']}` in `{each['case']}` failed {often}"
    for case in skill["pass_without_plugin"]:
        yield f"`{case}` passes without the plugin too, so it does not show that the plugin helps"
    for each in skill["lost"]:
        what = f"`{each['assertion']}` in run" if each["assertion"] else "run"
        reason = each["reason"] or "no reason given"
        yield f"lost: {what} {each['run']} of `{each['case']}` {each['arm']} the plugin: {reason}"
    if check := skill["stability"]:
        changed = f"{check['changed']} of {check['total']} re-judged verdicts changed"
        yield f"stability {check['verdict']}: {changed} ({check['share']:.1%}; at most {MAX_CHANGE_PERCENT}%)"
    if check := skill["agreement"]:
        agreed = f"judges agreed on {check['agreed']} of {check['total']}"
        yield f"agreement {check['verdict']}: {agreed} ({check['share']:.1%}; at least {MIN_AGREEMENT_PERCENT}%)"
    if check := skill["known_wrong"]:
        missed = "".join(f"; run {each['run']} of `{each['case']}` got through" for each in check["missed"])
        yield f"known-wrong answers {check['verdict']}: {check['failed']} of {check['total']} failed{missed}"
