"""Eval results, and the inputs that could not be scored."""

from skillwire.report.benchmark import EVAL_COLUMNS, eval_notes, eval_row
from skillwire.report.html.markup import Json, Markup, place, table, tag, with_code
from skillwire.text.wording import counted


def evals_part(skills: list[Json]) -> Markup | None:
    if not skills:
        return None
    return tag(
        "section.card",
        tag("h3", "Evals ", tag("span.quiet", "with and without the plugin")),
        table((name[0].upper() + name[1:] for name in EVAL_COLUMNS), map(eval_row, skills)),
        (_notes(skill, is_open=len(skills) <= 3) for skill in skills),
    )


def _notes(skill: Json, is_open: bool) -> Markup | None:
    notes = [tag("li", with_code(note)) for note in eval_notes(skill)]
    summary = tag("summary", eval_row(skill)[0], ": ", counted(len(notes), "note"))
    return tag("details.more", summary, tag("ul.evidence", notes), open="" if is_open else None) if notes else None


def problems_part(problems: list[Json]) -> Markup | None:
    notes = [
        tag("p.note.broken", place(each["path"], each["line"]), ": ", with_code(each["reason"])) for each in problems
    ]
    return tag("section.card", tag("h3", "Could not be scored"), notes) if notes else None
