"""A frontmatter key is a slip for one that Claude Code reads, and is ignored.

Keys must match in case and separators, and skills and agents spell them differently: a skill has `allowed-tools`
and `disallowed-tools`, an agent `tools` and `disallowedTools`. An agent whose list stands under any other key gets
every tool. A slip that only restates the default is a note. Keys that resemble none are yours to use and draw nothing.

The fix is unsafe: the key starts to take effect, and may grant or remove tools.

Flagged:
    === agents/reviewer.md
    ---
    description: Reviews code
    allowed-tools: Read, Grep
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: Reviews code
    tools: Read, Grep
    version: 1.0.0
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import boolean
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix, Related, Severity
from skillwire.rules.frontmatter._header import (
    has_further_keys,
    shown,
)
from skillwire.rules.frontmatter._meant_keys import slips
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tool_lists import split_tools
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.source import Source
from skillwire.text.spelling import squash

_EFFECTS = {
    "tools": "the agent gets every tool",
    "disallowedTools": "no tool is denied",
    "disallowed-tools": "no tool is denied",
    "allowed-tools": "no tool is pre-approved",
    "description": "the model never sees this text",
    "when_to_use": "the model never sees this text",
}
_EFFECTS_BY_VALUE = {
    ("disable-model-invocation", True): "the model can still start it",
    ("user-invocable", False): "it stays in the slash menu",
}
_DEFAULTS = (("disable-model-invocation", False), ("user-invocable", True))


@rule("misspelt-key", "error", on=each_component, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    kind, fields = file.component.kind, frontmatter(file.source).fields
    for pair, meant, certain in slips(project, kind, file.source):
        ignored = f"{shown(pair.name)} is not a key of {'an' if kind == 'agent' else 'a'} {kind} and is ignored"
        if present := fields.pair(meant):
            if certain:
                yield Finding(
                    pair.key.span,
                    f"{ignored}; move what it says into `{meant}`",
                    related=(Related(present.key.span, "this one is read"),),
                    severity="info" if present.value.plain() == pair.value.plain() else "warning",
                )
            continue
        effect = _EFFECTS.get(meant) or _EFFECTS_BY_VALUE.get((meant, bool(boolean(pair.value))))
        severity: Severity | None = None if certain and effect and meant != "allowed-tools" else "warning"
        if (meant, boolean(pair.value)) in _DEFAULTS:
            severity = "info"
        if meant == "allowed-tools" and not _names_a_tool(project, file.source, pair):
            continue
        yield Finding(
            pair.key.span,
            f"{ignored}{f', so {effect}' if effect else ''}; write `{meant}`",
            (Fix.unsafe(f"Change to `{meant}`", replace_scalar(pair.key, meant)),),
            severity=severity,
        )


def _names_a_tool(project: Project, source: Source, pair: Pair) -> bool:
    """Catalogues use `tools` for the programs or hosts that a skill works with."""
    table = tool_table(project)
    names = (entry.name for entry in split_tools(source, pair.value))
    return squash(pair.name) != "tools" or any(table.resolve(name) or name.startswith("mcp__") for name in names)
