"""The JSON objects that a hook prints, and their fields that Claude Code discards."""

from collections.abc import Iterator

from skillwire.project.database import Project, query
from skillwire.project.hook_commands import hook_scripts
from skillwire.project.hook_output import EVENT_NAME, SPECIFIC, Fault, Key, output_faults
from skillwire.project.hooks import Hook
from skillwire.project.script_runs import can_loop, plain
from skillwire.project.tools import tool_table
from skillwire.project.verdicts import TELLING_FIELDS, is_told_anyway
from skillwire.rules.findings import Severity
from skillwire.rules.hook_scripts._hooks import (
    Script,
    enclosing_lines,
    first_line,
    input_fields,
    is_short,
    lead_up,
    mentions,
    reads_event_name,
    script_of,
    sharing,
    takes_effect,
)
from skillwire.scripts.language import language_of
from skillwire.scripts.summary import Datum, Field, Output, Read
from skillwire.syntax.shell import split
from skillwire.text import paths
from skillwire.text.file_types import SCRIPTS
from skillwire.text.hosts import OTHER_HOSTS_TOOLS, names_another_host, tests_for_another_host
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest, squash

_CONSENT = frozenset({"allow", "approve", "approved", "continue", "ok", "pass", "success", "proceed"})
_ABSTENTION = frozenset({"abstain", "default", "defer", "neutral", "none", "passthrough", "skip"})
_REFUSALS = frozenset({"block", "blocked", "deny", "denied", "reject", "rejected"})
_PERMISSIONS = frozenset({"allow", "allowed", "approve", "approved", "ok", "proceed", "permit", "pass"})
_DECIDING = ("permissionDecision", "decision", "behavior", "result", "action", "status")
_PAYLOADS = ("additionalContext", "updatedInput")
_TRIMMINGS = ("permissionDecision", "permissionDecisionReason", "decision")
_OTHER_APP = rx(r"(?i)cowork|claude desktop")
_FOLDS_CASE = rx(r"(?i)lower(?:case)?[(:]|casefold|nocasematch|,,\}")
_HOST_REACH = 6
"""How many lines above a reply its host may be named."""


class Reply(NamedTuple):
    """An object on stdout."""

    output: Output
    faults: tuple[Fault, ...]
    severity: Severity
    """An error if something that matters is certainly lost with it."""
    statement: Span
    for_other_tools: bool = False
    """Whether only tool names that Claude Code never sends lead to it."""

    def field(self, key: Key) -> Field | None:
        datum, found = self.output.datum, None
        for name in key:
            if (found := datum.field(name)) is None:
                return None
            datum = found.value
        return found

    def place(self, key: Key, value: bool = False) -> Span:
        field = self.field(key)
        return (field and ((value and field.value.span) or field.span)) or self.statement

    def severity_of(self, script: Script, faults: list[Fault]) -> Severity:
        """For fields that are ignored while the rest of the object is read."""
        fields = filter(None, (self.field(fault.key) for fault in faults))
        return self.severity if has_main_effect(script, *fields) else "warning"

    def of_kind(self, *kinds: str) -> list[Fault]:
        return [fault for fault in self.faults if fault.kind in kinds]


def unread_payload(script: Script, reply: Reply) -> str | None:
    """What to do where the right `hookEventName` would not help, since the event reads nothing that stands by it."""
    specific, event = reply.field((SPECIFIC,)), script.hook.event
    if not script.facts["output"]:
        return f"{event} reads no field of `{SPECIFIC}`, so remove it or use another event"
    names = [each.name for each in specific.value.fields if each.name != EVENT_NAME] if specific else []
    unread = {fault.key for fault in reply.of_kind("wrong-event")}
    if names and all((SPECIFIC, name) in unread for name in names):
        return f"{event} does not read `{names[0]}` either, so use an event that does"
    return None


def how_to_show(project: Project, script: Script) -> str:
    """The ways in which the hook's event takes a message, and whom each reaches."""
    facts, event = script.facts, script.hook.event
    if script.hook.is_read_loosely:
        return f"print JSON with `{SPECIFIC}.additionalContext` for the model, as an async hook shows the user nothing"
    if facts.get("shows_stdout"):
        return "print plain text, which the user is shown"
    if "systemMessage" in facts.get("ignores", ()):
        return f"{event} shows no message, so write it to a file if it is needed"
    for_user = "print JSON with `systemMessage` for the user"
    if "additionalContext" not in facts["output"]:
        return for_user
    caveat = " unless `stop_hook_active` is true" if can_loop(project, script.hook) else ""
    return f"{for_user}, or `{SPECIFIC}.additionalContext` for the model{caveat}"


def leaves(datum: Datum) -> Iterator[Field]:
    for field in datum.fields:
        yield from leaves(field.value) if field.value.fields else [field]


def consents(datum: Datum) -> bool:
    """Whether all that it decides is to let the action go ahead."""
    fields = list(leaves(datum))
    if any(field.name in _PAYLOADS for field in fields):
        return False
    values = [(field.name, field.value.value) for field in fields]
    return any(
        (name in _DECIDING and str(value).lower() in _CONSENT) or (name in _CONSENT and value is True)
        for name, value in values
    )


def abstains(event: str, datum: Datum) -> bool:
    """Whether it leaves the decision to the usual course, which on PermissionRequest is to ask the user."""
    words = _ABSTENTION | {"ask", "prompt"} if event == "PermissionRequest" else _ABSTENTION
    fields = list(leaves(datum))
    if any(field.name in _PAYLOADS for field in fields):
        return False
    decided = [field.value.value for field in fields if field.name in _DECIDING]
    return bool(decided) and all(isinstance(value, str) and value.lower() in words for value in decided)


def is_blank(field: Field) -> bool:
    return field.value.kind == "constant" and field.value.value in ("", None)


def refuses(field: Field) -> bool:
    name, value = squash(field.name), field.value.value
    return (
        str(value).lower() in _REFUSALS
        or (name in _REFUSALS and (bool(value) or field.value.kind == "unknown"))
        or (name in _PERMISSIONS and value is False)
    )


def _is_main_effect(script: Script, field: Field) -> bool:
    """Whether it objects or hands something over, and the event can take that or the hook has no other job."""
    facts, value = script.facts, field.value
    if is_blank(field):
        return False
    name = nearest(field.name, [*facts["output"], *_PAYLOADS]) or field.name
    is_only_job = script.summary.complete and not script.summary.acts and not facts.get("shows_stdout")
    if name in _PAYLOADS or (name in facts["output"] and name not in _TRIMMINGS):
        return name in facts["output"] or is_only_job
    if name == "continue":
        return value.value is False and "continue" not in facts.get("ignores", ())
    decides = name.endswith(("ecision", "behavior")) and str(value.value).lower() not in _CONSENT | _ABSTENTION
    objects = (decides and not value.fields) or refuses(field)
    return objects and bool(facts["blocks"] or facts["decision"] or is_only_job)


def has_main_effect(script: Script, *fields: Field) -> bool:
    """Whether a block, context or changed input is among them, as against a remark for the user or a reason."""
    return any(_is_main_effect(script, each) or has_main_effect(script, *each.value.fields) for each in fields)


def has_reply_fields(datum: Datum) -> bool:
    names = {field.name for field in datum.fields}
    return not names.isdisjoint((SPECIFIC, "decision", "permissionDecision", "systemMessage", "additionalContext"))


def event_named(datum: Datum) -> object:
    specific = datum.field(SPECIFIC)
    return specific.value.constant(EVENT_NAME) if specific else None


def _is_for_another_event(project: Project, script: Script, output: Output) -> bool:
    """Whether a script that serves several events picks this object by a test that was not understood."""
    named = event_named(output.datum)
    if named in (None, script.hook.event):
        return False
    if all(other.hook.event != named for other in sharing(project, script.hook, output.span.path)):
        return False
    has_own = any(event_named(each.datum) == script.hook.event for each in script.summary.outputs)
    return has_own or any(run.judges_input for run in script.runs_with(output)) or output.incidental


def _is_in_undecided_branch(project: Project, script: Script, output: Output) -> bool:
    """Whether a test of the event's name or of an argument leads to it, and was not understood.

    A long script that reads the name and was not followed to its end may hold such a test unseen.
    """
    hook, summary = script.hook, script.summary
    strings, by_argument = next((each[1:] for each in summary.output_tests if each[0] == output), (frozenset(), False))
    events = strings.intersection(project.data("events")["events"])
    if events - {hook.event}:
        return True
    given = {word.text.rpartition("=")[2] for run in hook_scripts(project, hook) for word in run.launch.arguments}
    given |= _passed_by_wrapper(project, script, output)
    by_argument = bool(given) and (by_argument or not given.isdisjoint(strings))
    if by_argument and len(summary.output_tests) > 1:
        return True
    is_unread = all(read.path != ("hook_event_name",) for read in summary.reads)
    may_hide_test = (strings and is_unread) or not (summary.complete or is_short(project, script))
    if not (events or by_argument or (may_hide_test and reads_event_name(project, script))):
        return False
    others = sharing(project, hook, output.span.path)
    return any(not _faults(project, other.hook, output.datum) for other in others)


def _passed_by_wrapper(project: Project, script: Script, output: Output) -> set[str]:
    """The words that the hook's first script gives to the one that prints this."""
    first = script.summary.files[:1]
    wrapper = project.peek(first[0]) if first and first[0] != output.span.path else None
    name = paths.name(output.span.path)
    return set(_words_after(wrapper).get(name, ())) if wrapper and language_of(wrapper) == "shell" else set()


@per_file
def _words_after(wrapper: Source) -> dict[str, list[str]]:
    """For each script that it starts, by name, the arguments or their values."""
    found: dict[str, list[str]] = {}
    for command in split(wrapper.text):
        texts = [word.text for word in command.words]
        at = next((at for at, text in enumerate(texts) if text.endswith(SCRIPTS)), None)
        if at is not None:
            found.setdefault(paths.name(texts[at]), []).extend(each.rpartition("=")[2] for each in texts[at + 1 :])
    return found


def _is_for_another_host(project: Project, script: Script, output: Output) -> bool:
    """Whether it is in another host's branch, or under its name in a script that has a reply for Claude Code too."""
    if any(map(tests_for_another_host, enclosing_lines(project, output.datum.span or output.span))):
        return True
    if any(output in read.unlocks and detects_another_host(project, script, read) for read in script.summary.reads):
        return True
    return names_another_host(_heading(project, output)) and _has_sound_reply(project, script)


def detects_another_host(project: Project, script: Script, read: Read) -> bool:
    """Whether a field that the event lacks only adds a consent in another dialect, to a hook that works without it."""
    summary = script.summary
    if not read.unlocks or read.path[0] in input_fields(project, script):
        return False
    if script.facts.get("guards") or summary.decision.denials:
        return False
    others = [each for each in summary.outputs if each.stream == "stdout" and each not in read.unlocks]
    if all(each.incidental or consents(each.datum) for each in others):
        return False
    said_anyway = {each.text for each in others if each.form == "text"}
    added = [each for each in read.unlocks if each.text not in said_anyway]
    return bool(added) and all(consents(each.datum) and _faults(project, script.hook, each.datum) for each in added)


def _is_for_another_app(project: Project, script: Script, output: Output) -> bool:
    """Likewise under the name of an app that is built on Claude Code, where the loss is likely and not certain."""
    return bool(_OTHER_APP.search(_heading(project, output))) and _has_sound_reply(project, script)


def _is_for_other_tools(project: Project, script: Script, output: Output) -> bool:
    """Where the tests of the tool's name were not understood, the names that the script holds decide."""
    summary = script.summary
    names = next((tools for each, tools in summary.output_tools if each == output), None)
    if names is None:
        names = frozenset(each.text for each in summary.constants)
        is_tested = any(read.path == ("tool_name",) and read.tested for read in summary.reads)
        if summary.tool_tests or not is_tested or names.isdisjoint(OTHER_HOSTS_TOOLS):
            return False
        if mentions(project, script, _FOLDS_CASE):
            return False
    tools = tool_table(project).tools
    return not any(name in tools or name.startswith("mcp__") for name in names)


def _heading(project: Project, output: Output) -> str:
    return lead_up(project, output.datum.span or output.span, _HOST_REACH)


def _has_sound_reply(project: Project, script: Script) -> bool:
    others = (each.datum for each in script.summary.outputs if each.stream == "stdout" and each.form == "json")
    return any(
        has_reply_fields(datum) and not consents(datum) and not _faults(project, script.hook, datum)
        for datum in (*others, *script.summary.objects)
    )


def _faults(project: Project, hook: Hook, datum: Datum) -> tuple[Fault, ...]:
    faults = output_faults(project.data, hook.event, plain(datum)) if datum.kind == "object" else ()
    return tuple(filter(_matters_when_async, faults)) if hook.is_read_loosely and only_tells(datum) else faults


def only_tells(datum: Datum) -> bool:
    """Whether it has words for someone, and neither refuses nor changes anything."""
    fields = list(leaves(datum))
    has_words = any(each.name in TELLING_FIELDS for each in fields)
    return has_words and not any(refuses(each) or each.name == "updatedInput" for each in fields)


def _matters_when_async(fault: Fault) -> bool:
    """The model gets the context and the message on any event, whatever stands beside them."""
    if fault.key[-1] in TELLING_FIELDS:
        return not is_told_anyway(fault)
    return not fault.fatal


def _may_stop(datum: Datum) -> bool:
    return any(each.name == "continue" and each.value.value is not True for each in leaves(datum))


def _loses_nothing(script: Script, reply: Reply, fault: Fault) -> bool:
    """Whether an ignored field is empty, or asks for what happens anyway."""
    field = reply.field(fault.key)
    if fault.fatal or field is None or fault.kind == "unknown-key":
        return False
    value = field.value.value
    if field.name == "suppressOutput" or (field.name == "continue" and value is True):
        return True
    if value is False and field.name != "continue" and not field.name.endswith("ecision"):
        return True
    if is_blank(field) or (field.name == "stopReason" and not _may_stop(reply.output.datum)):
        return True
    permits = any(each.name.endswith("ecision") and each.value.value in _CONSENT for each in leaves(reply.output.datum))
    return permits and "ecision" in field.name and not script.facts.get("guards")


@query
def replies(project: Project, hook: Hook) -> tuple[Reply, ...]:
    script, found = script_of(project, hook), []
    printed = [each for each in script.summary.outputs if each.stream == "stdout" and each.form == "json"]
    for output in printed:
        if script.facts.get("prints_path") or not (faults := _faults(project, hook, output.datum)):
            continue
        if _is_for_another_event(project, script, output) or _is_for_another_host(project, script, output):
            continue
        if _is_in_undecided_branch(project, script, output):
            continue
        for_other_tools = _is_for_other_tools(project, script, output)
        if for_other_tools and _has_sound_reply(project, script):
            continue
        runs = script.runs_with(output)
        survives = all(takes_effect(project, script, run) or run.after_error for run in runs)
        survives = survives or abstains(hook.event, output.datum) or not has_main_effect(script, *output.datum.fields)
        is_doubtful = output.incidental or script.summary.launched or all(run.exit.code is None for run in runs)
        is_doubtful = is_doubtful or for_other_tools or _is_for_another_app(project, script, output)
        severity: Severity = "warning" if survives or is_doubtful or consents(output.datum) else "error"
        reply = Reply(output, faults, severity, first_line(project, output.span), for_other_tools)
        found.append(reply._replace(faults=tuple(each for each in faults if not _loses_nothing(script, reply, each))))
    return tuple(sorted(found, key=lambda reply: reply.severity))
