"""A plugin's agent is dispatched by its bare name.

Claude Code registers a plugin's agent as `plugin:name` only. A bare `subagent_type` or `agentType` fails as an
unknown agent type, and a forked skill whose `agent` is bare runs on `general-purpose` instead. The fix adds the
prefix, and is safe.

It is a note where the text may not mean the plugin's copy: in an example or a block to print, in the agent's own file,
beside the full name or a built-in agent as a fallback, or where the agent is also kept in a `.claude/agents` folder, or
copied to one by a set-up step.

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

from skillwire.facts.references import Reference
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_printed
from skillwire.project.components import qualified_name
from skillwire.project.database import Project
from skillwire.project.installers import is_copied_to
from skillwire.project.model import Component
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.references._certainty import names_a_stand_by
from skillwire.rules.references._names import DISPATCHES, Referrer, each_referrer, fork_failure, is_built_in
from skillwire.rules.registry import rule
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.sentences import sentence_around
from skillwire.text.edits import Edit
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_OWN_AGENTS = ".claude/agents"
_NEAR = 300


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
        outcome = fork_failure(file.plugin, reference.name) if reference.syntax == "fork" else "the dispatch fails"
        if reference.name.startswith(f"{agent.plugin.name}:"):
            message = (
                f"Claude Code adds the plugin's name to the agent's `name`, which has it already, so {outcome}; "
                f"take `{agent.plugin.name}:` out of that `name`, or write `{name}`"
            )
        else:
            message = f"`{reference.name}` is not an agent type without its plugin's name, so {outcome}; write `{name}`"
        yield Finding(
            reference.span,
            message,
            (Fix.safe(f"Change to `{name}`", Edit(reference.span, name)),),
            (Related(Span(agent.path, 0, 0), f"registered as `{name}`"),),
            "info" if _may_mean_another(project, file, reference, agent) else None,
        )


@per_file
def _names_own_agents(source: Source) -> bool:
    return _OWN_AGENTS in source.text


def _may_mean_another(project: Project, file: Referrer, reference: Reference, agent: Component) -> bool:
    source, (_, start, end) = file.source, reference.span
    if _OWN_AGENTS in agent.path.removeprefix(agent.plugin.root) or _names_own_agents(source):
        return True
    if is_copied_to(project, agent.plugin, agent.path, _OWN_AGENTS):
        return True
    if reference.syntax != "subagent_type":
        return False
    if source.path == agent.path or qualified_name(project, agent) in source.text[max(start - _NEAR, 0) : end + _NEAR]:
        return True
    if names_a_stand_by(source, reference):
        return True
    is_shown = in_shown_markdown(source, start) or is_printed(source, start)
    return is_shown or is_example(sentence_around(source, reference.span))
