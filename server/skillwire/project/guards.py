"""Whether a hook can block, and the four properties of a sound guard."""

from skillwire.project.database import Project, query
from skillwire.project.family import Family, family
from skillwire.project.hook_commands import can_start
from skillwire.project.hook_output import SPECIFIC, event_facts
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import event_variables, hook_summary, run_outcome
from skillwire.scripts.summary import Constant, Denial, Output, Property, Summary
from skillwire.text.records import NamedTuple

__all__ = ["Constant", "Denial", "Family", "Guard", "Property", "family", "guard"]


class Guard(NamedTuple):
    can_block: Property = Property()
    deny_contract: Property = Property()
    """A block reaches Claude Code in a form that it honours, with its reason, and no denial is discarded."""
    inert_until_marker: Property = Property()
    fail_closed: Property = Property()
    escape_hatch: Property = Property()
    denials: tuple[Denial, ...] = ()
    constants: tuple[Constant, ...] = ()
    """The strings in the code that the hook can reach."""
    files: tuple[str, ...] = ()


@query
def guard(project: Project, hook: Hook) -> Guard:
    """The four properties are undecided unless it is known to block."""
    facts = event_facts(project.data, hook.event)
    if not can_start(project, hook) or hook.background or (facts and not facts["blocks"]):
        return Guard(Property(False, hook.span))
    if facts is None or hook.type != "command":
        return Guard()
    summary = hook_summary(project, hook)
    decision, known = summary.decision, Guard(constants=summary.constants, files=summary.files)
    if summary.complete and (unset := event_variables(summary)) and not (summary.reads or summary.tests_stdin):
        return known._replace(can_block=Property(False, unset[0].span))
    if not decision.denials:
        return (
            known
            if _may_block(project, hook, summary)
            else known._replace(can_block=Property(False, hook.span), deny_contract=Property(False, hook.span))
        )
    return known._replace(
        can_block=Property(True, decision.denials[0].span),
        deny_contract=_deny_contract(project, hook, summary),
        inert_until_marker=decision.inert_until_marker,
        fail_closed=_fail_closed(hook, decision.fail_closed, bool(decision.open_handlers)),
        escape_hatch=decision.escape_hatch,
        denials=decision.denials,
    )


def _may_block(project: Project, hook: Hook, summary: Summary) -> bool:
    verdicts = (run_outcome(project, hook, run) for run in summary.runs)
    return not summary.complete or any(each is None or each.outcome in ("block", "ask") for each in verdicts)


def _deny_contract(project: Project, hook: Hook, summary: Summary) -> Property:
    verdicts = [(run, each) for run in summary.runs if (each := run_outcome(project, hook, run))]
    discarded = (output for run, each in verdicts if each.failed and not each.blocks for output in run.on("stdout"))
    if lost := next(filter(_says_deny, discarded), None):
        return Property(False, lost.span)
    blocking = [(run, each) for run, each in verdicts if each.blocks]
    for run, each in blocking:
        if each.reason:
            replies = [output.span for output in run.on("stdout") if output.form == "json"]
            return Property(True, replies[0] if replies else run.exit.span)
    return Property(False, summary.decision.denials[0].span) if blocking and summary.complete else Property()


def _says_deny(output: Output) -> bool:
    specific = output.datum.field(SPECIFIC)
    return specific is not None and specific.value.constant("permissionDecision") == "deny"


def _fail_closed(hook: Hook, found: Property, has_open_handler: bool) -> Property:
    setting = hook.handler.get("onFailure")
    return Property(True, setting.span) if setting and hook.on_failure == "block" and not has_open_handler else found
