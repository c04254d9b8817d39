"""A skill or agent returns a documented shape, and no caller names any of its fields.

The reply is then read as loose text, so the shape binds nobody and the caller may work it all out again. Say in the
caller which fields it uses, or declare `{path: reply, for: user}` under `produces` if the reply is the deliverable.

Flagged:
    === agents/gauge.md
    Return:

    ```json
    {"height_cm": 412, "trend": "rising"}
    ```
    === skills/warn/SKILL.md
    Dispatch the `gauge` agent, then decide whether to warn.

Accepted:
    === agents/gauge.md
    Return:

    ```json
    {"height_cm": 412, "trend": "rising"}
    ```
    === skills/warn/SKILL.md
    Dispatch the `gauge` agent, and warn if `height_cm` is over 400.
"""

from collections.abc import Iterator, Mapping

from skillwire.facts.shapes.model import Shape
from skillwire.facts.shapes.stated_values import names_as_code
from skillwire.facts.shapes.workflow import dispatches
from skillwire.project.components import component_name, components
from skillwire.project.database import Project, query
from skillwire.project.handoffs.invocations import invocations
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import component_references, resolve_name
from skillwire.project.resolve_paths import linked_documents
from skillwire.project.resolve_workflows import workflow_scripts
from skillwire.project.script_imports import with_imports
from skillwire.project.shapes.demands import reply_output
from skillwire.project.shapes.outputs import entries
from skillwire.rules.contracts._edits import contract_edits
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import body_start
from skillwire.text.patterns import rx
from skillwire.text.spans import Span
from skillwire.text.wording import listed

_CALLS = rx(
    r"(?i)\b(?<!never )(?<!not )(invoke|dispatch|spawn|launch|call|run|delegate|ask|use|subagent_type|Skill\(|Task\()"
    r"[^.;]{0,50}$"
)


def _calls(project: Project, caller: Component) -> Mapping[Component, Span]:
    """The components that one tells the model to start, each with the first such place."""
    source, found = project.source(caller.path), dict[Component, Span]()
    for reference, resolution in component_references(project, caller):
        at, target = reference.span.start, resolution.component
        if not source or not target or target == caller or reference.syntax == "slash" or at < body_start(source):
            continue
        call = None if target in found else _CALLS.search(source.text[max(at - 70, 0) : at])
        if call and (target.kind == "agent" or call[1].lower() != "use"):  # "use X" of a skill is mostly a scope note
            found[target] = reference.span
    return found


@query
def _called(project: Project, caller: Component) -> tuple[Component, ...]:
    return tuple(_calls(project, caller))


@query
def _callers(project: Project, plugin: Plugin) -> Mapping[Component, tuple[Component, ...]]:
    found: dict[Component, list[Component]] = {}
    for caller in components(project, plugin):
        for target in _called(project, caller):
            found.setdefault(target, []).append(caller)
    return {target: tuple(each) for target, each in found.items()}


def _names_a_field(project: Project, caller: Component, shape: Shape) -> bool:
    """A script has many names of its own, so it counts only if it has half of the fields."""
    names = dict.fromkeys(field.name for _, field in shape.walk())
    pages = filter(None, map(project.peek, (caller.path, *linked_documents(project, caller, 1))))
    if any(names_as_code(page, name) for page in pages for name in names):
        return True
    scripts = (each.script for each in invocations(project, caller, False))
    files = dict.fromkeys(path for script in scripts for path in with_imports(project, script, caller.plugin.base))
    sources = filter(None, map(project.peek, files))
    return any(sum(names_as_code(source, name) for name in names) * 2 >= len(names) for source in sources)


def _has_workflow_schema(project: Project, component: Component) -> bool:
    sources = filter(None, map(project.peek, workflow_scripts(project, component.plugin)))
    names = (each.agent for source in sources for each in dispatches(source) if each.agent)
    return any(resolve_name(project, component.plugin, name, "agent").component == component for name in names)


@rule("unread-reply", "info", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    callers = _callers(project, component.plugin).get(component, ())
    output = reply_output(project, component) if callers else None
    if (
        not output
        or not output.documented
        or any(e.is_reply and e.user for e in entries(project, component, "produces"))
    ):
        return
    shape = output.documented.shape
    if [field.shape.type for field in shape.fields] == ["object"]:
        return  # one key around everything is the look of a configuration
    if any(_names_a_field(project, caller, shape) for caller in callers) or _has_workflow_schema(project, component):
        return
    who = listed((component_name(project, caller) for caller in callers), "and")
    top = shape.record.fields or tuple(field for _, field in shape.walk())
    edits = contract_edits(file.source, {"produces": [{"path": "reply", "for": "user"}]})
    yield Finding(
        top[0].span if top[0].span.path == component.path else output.span,
        f"{who} {'names' if len(callers) == 1 else 'name'} no field of this reply, so its shape binds nothing; "
        f"say there what to do with {listed(field.name for field in top[:3])}",
        (Fix.choice("Mark the reply `for: user`", *edits),) if edits else (),
        tuple(Related(_calls(project, caller)[component], "called here") for caller in callers[:5]),
    )
