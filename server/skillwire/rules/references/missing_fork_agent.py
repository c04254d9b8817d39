"""A forked skill's `agent` names an agent that does not exist.

The skill runs on `general-purpose`, without the prompt and the tool limits that were meant. With its own
plugin's prefix in the name, it does not run at all. A bare name that the
user's setup may supply is only a note in a project, and in a plugin that declares dependencies, has the name in its
README, or has three or more such names. A model's alias, such as `haiku`, belongs under `model`. The fix is a guess,
so it is unsafe.

Flagged:
    === agents/auditor.md
    === skills/audit/SKILL.md
    ---
    description: Audits the books
    context: fork
    agent: demo:auditer
    ---

Accepted:
    === skills/audit/SKILL.md
    ---
    description: Audits the books
    context: fork
    agent: Explore
    ---
"""

from collections.abc import Iterator

from skillwire.project.components import fields
from skillwire.project.database import Project
from skillwire.project.keys import header_keys
from skillwire.project.resolve import component_references
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.references._names import fork_failure, has_name_in_header, is_built_in, unresolved_in_header
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.spelling import nearest


@rule("missing-fork-agent", "error", on=each_component, when=has_name_in_header)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if component.kind == "agent" or fields(project, component).text("context") != "fork":
        return
    for resolved in component_references(project, component):
        span, name, syntax, _ = resolved.reference
        if syntax != "fork" or resolved.resolution.targets or is_built_in(project, name, "agent"):
            continue
        effect = fork_failure(component.plugin, name)
        if meant := nearest(name, project.data("built_in")["agents"]):
            message = f"there is no agent `{name}` here, so {effect}; did you mean `{meant}`?"
            yield Finding(span, message, (Fix.unsafe(f"Change to `{meant}`", Edit(span, meant)),), severity="warning")
        elif finding := unresolved_in_header(project, component.plugin, resolved, effect):
            is_model = name.lower() in header_keys(project, component.kind)["model"].values and name != "default"
            yield _as_a_model(file, finding, name, effect) if is_model and not finding.fixes else finding


def _as_a_model(file: ComponentFile, finding: Finding, name: str, effect: str) -> Finding:
    header = frontmatter(file.source).fields
    message = f"`{name}` is a model and no agent here, so {effect}"
    pair = header.pair("agent")
    if pair is None or header.pair("model"):
        return Finding(finding.span, f"{message}; remove `agent`, since `model` chooses one", severity=finding.severity)
    fix = Fix.unsafe("Change the key to `model`", replace_scalar(pair.key, "model"))
    return Finding(finding.span, f"{message}; write `model: {name}`", (fix,), severity=finding.severity)
