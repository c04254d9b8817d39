"""What stands between a plugin's FAIL and a PASS on structure."""

from collections.abc import Iterator, Mapping, Sequence

from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.dimensions.model import Scores
from skillwire.project.model import Component
from skillwire.project.tools import agent_tools
from skillwire.text.records import NamedTuple
from skillwire.text.wording import counted

_MOST_NAMED = 4


class Obstacle(NamedTuple):
    message: str
    by_design: bool
    """Removing it would make the plugin no better."""
    components: tuple[Component, ...]


def median(totals: Sequence[int]) -> float:
    ordered = sorted(totals)
    doubled = ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]
    return doubled / 2 if doubled % 2 else doubled // 2


def low_median(project: Project, scored: Mapping[Component, Scores], passing: int) -> Iterator[Obstacle]:
    """The fewest files that, raised to the passing score, would lift the median. The closest come first."""
    ranked = sorted(scored, key=lambda component: (-scored[component].total, component.kind == "agent"))
    totals = [scored[component].total for component in ranked]
    present = median(totals)
    if present >= passing:
        return
    first = sum(total >= passing for total in totals)
    last = max((len(totals) + 1) // 2, first + 1)
    if median([*totals[:first], *[passing] * (last - first), *totals[last:]]) < passing:
        last += 1
    raised = tuple(ranked[first:last])
    names = [f"`{component_name(project, each)}` (no {', '.join(scored[each].missing)})" for each in raised]
    remedy = f"Raise {counted(len(raised), 'file')} to that score: {_list(names)}."
    yield Obstacle(f"The median is {present:g}, and {passing} is needed. {remedy}", False, raised)
    agents = tuple(each for each in ranked[first:] if each.kind == "agent")
    if passing > 2 and any(each.kind == "agent" for each in raised):
        are = "is an agent" if len(agents) == 1 else "are agents"
        message = f"{counted(len(agents), 'file')} below {passing} {are}. "
        reason = "An agent that only replies to its caller has no next skill and no sidecar, by design."
        yield Obstacle(message + reason, True, agents)


def ungated(project: Project, scored: Mapping[Component, Scores]) -> Iterator[Obstacle]:
    lacking = [component for component, found in scored.items() if not found.exit_routes]
    for by_design in (False, True):
        group = tuple(each for each in lacking if _cannot_edit(project, each) == by_design)
        if group:
            names = _list([f"`{component_name(project, each)}`" for each in group])
            message = (
                f"No gate covers {names}. That is by design: a read-only agent makes no edit for a hook to deny."
                if by_design
                else f"Every file needs a gate, and no hook or script decides pass or fail for {names}."
            )
            yield Obstacle(message, by_design, group)


def _cannot_edit(project: Project, component: Component) -> bool:
    return component.kind == "agent" and not agent_tools(project, component).editors


def _list(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names) if rest <= 1 else f"{', '.join(names[:_MOST_NAMED])} and {rest} more"
