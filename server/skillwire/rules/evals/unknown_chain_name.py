"""A chain names a plugin, a step or a fixture that is not there.

Its runs can only be UNSCORED. A plugin that resembles none in the workspace may lie elsewhere, and is only noted.
The fix takes the nearest name, so it is unsafe.

Flagged:
    === skills/survey/SKILL.md
    === skills/plan/SKILL.md
    === chains.yaml
    version: 1
    chains:
      - {id: T-1, plugin: demo, from: surevy, to: plan}

Accepted:
    === skills/survey/SKILL.md
    === skills/plan/SKILL.md
    === chains.yaml
    version: 1
    chains:
      - {id: T-1, plugin: demo, from: survey, to: "demo:plan"}
"""

from collections.abc import Iterable, Iterator

from skillwire.facts.chain_files import chain_nodes
from skillwire.project.chain_names import named
from skillwire.project.database import Project
from skillwire.project.resolve import name_index
from skillwire.rules.evals._chains import chain_files
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.syntax.nodes import Node
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text import paths
from skillwire.text.source import Source
from skillwire.text.spelling import nearest


@rule("unknown-chain-name", "warning", on=chain_files)
def check(project: Project, source: Source) -> Iterator[Finding]:
    known = [plugin for plugin in project.plugins if plugin.kind != "marketplace"]
    for chain in chain_nodes(source):
        fixture, node = chain.get("fixture"), chain.get("plugin")
        folder = (fixture and fixture.string) or "."
        is_relative = not folder.startswith("/") and ":" not in folder
        if fixture and is_relative and not project.is_folder(paths.join(paths.parent(source.path), folder)):
            problem = f"there is no folder `{folder:.100}` beside this file"
            yield Finding(fixture.span, f"{problem}, so the chain cannot be recorded; add it or correct the path")
        if node is None or node.string is None:
            continue
        plugins = [plugin for plugin in known if plugin.name == node.string]
        if not plugins:
            found = _unknown(node, "no plugin here is", (plugin.name for plugin in known))
            steps_are_here = any(named(project, plugin, chain.text("from") or "") for plugin in known)
            yield found if found.fixes or steps_are_here else found._replace(severity="info")
            continue
        for step in filter(None, map(chain.get, ("from", "to"))):
            if step.string is not None and not any(named(project, plugin, step.string) for plugin in plugins):
                yield _unknown(step, f"`{node.string}` has no skill, command or agent", name_index(project, plugins[0]))


def _unknown(node: Node, problem: str, names: Iterable[str]) -> Finding:
    right = nearest(str(node.string).rpartition(":")[2], names)
    remedy = f"write `{right}`" if right else "correct the name"
    fixes = (Fix.unsafe(f"Change to `{right}`", replace_scalar(node, right)),) if right else ()
    return Finding(node.span, f"{problem} called `{node.string:.60}`, so the chain stays UNSCORED; {remedy}", fixes)
