"""An agent's `tools` gives a tool a specifier, which limits nothing there.

`Bash(git *)` in `tools` hands the agent all of Bash. Specifiers belong to permission rules and to a skill's
`allowed-tools`. To hold an agent to some commands, use a PreToolUse hook. A project's agent that has one draws a note.

Flagged:
    === agents/historian.md
    ---
    description: Explains the history of a file
    tools: Read, Bash(git log *)
    ---

Accepted:
    === skills/history/SKILL.md
    ---
    description: Explains the history of a file
    allowed-tools: Read, Bash(git log *)
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding
from skillwire.rules.frontmatter._header import (
    each_agent,
    has_further_keys,
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tool_lists import split_tools
from skillwire.text.patterns import rx

_NO_LIMIT = rx(r"(?:domain:)?[*:/.]*+")


@rule("unenforced-tool-scope", "warning", on=each_agent, when=has_further_keys)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    node = frontmatter(file.source).fields.get("tools")
    if node is None or file.source.text.find("(", node.span.start, node.span.end) < 0:
        return
    entries, table = split_tools(file.source, node), tool_table(project)
    hooks = frontmatter(file.source).fields.get("hooks")
    is_guarded = file.component.plugin.kind != "plugin" and hooks and hooks.get("PreToolUse")
    settled = {entry.name for entry in entries if _NO_LIMIT.fullmatch(entry.specifier or "")}
    for entry in entries:
        if entry.name not in settled and table.resolve(entry.name) not in (None, "Agent"):
            settled.add(entry.name)
            yield Finding(
                entry.span,
                f"{shown(written(file.source, entry.span))} gives the agent all of `{entry.name}`, since `tools`"
                " ignores what is in brackets; enforce the limit with a PreToolUse hook or a permission rule",
                severity="info" if is_guarded else None,
            )
