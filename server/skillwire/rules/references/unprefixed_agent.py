"""A plugin's agent is dispatched by its bare name.

Claude Code registers a plugin's agent as `plugin:name` only. A bare `subagent_type` or `agentType` fails as an
unknown agent type, and a forked skill whose `agent` is bare runs on `general-purpose` instead. The fix adds the
prefix, and is safe.

Flagged:
    === agents/claim-checker.md
    === skills/verify/SKILL.md
    Call the Agent tool with `subagent_type: "claim-checker"`.

Accepted:
    === agents/claim-checker.md
    === skills/verify/SKILL.md
    Call the Agent tool with `subagent_type: "demo:claim-checker"`.
"""

from collections.abc import Iterator

from skillwire.facts.teaching import is_denied
from skillwire.project.components import qualified_name
from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.references._names import DISPATCHES, Referrer, each_referrer, is_built_in
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.sentences import sentence_around
from skillwire.text.edits import Edit
from skillwire.text.spans import Span


@rule("unprefixed-agent", "warning", on=each_referrer)
def check(project: Project, file: Referrer) -> Iterator[Finding]:
    for reference, (_, targets, owner) in file.references(project):
        if reference.syntax not in DISPATCHES or owner or len(targets) != 1:
            continue
        agent = targets[0]
        if (
            agent.plugin != file.plugin
            or agent.plugin.kind != "plugin"
            or is_built_in(project, reference.name, "agent")
        ):
            continue
        if reference.syntax == "fork" and frontmatter(file.source).fields.text("context") != "fork":
            continue
        if reference.syntax == "subagent_type" and is_denied(sentence_around(file.source, reference.span)):
            continue
        name = qualified_name(project, agent)
        outcome = "the skill runs on `general-purpose`" if reference.syntax == "fork" else "the dispatch fails"
        yield Finding(
            reference.span,
            f"`{reference.name}` is not an agent type without its plugin's name, so {outcome}; write `{name}`",
            (Fix.safe(f"Change to `{name}`", Edit(reference.span, name)),),
            (Related(Span(agent.path, 0, 0), f"registered as `{name}`"),),
        )
