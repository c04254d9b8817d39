"""A frontmatter key has a value that Claude Code does not accept.

The value is passed over without a word: `disable-model-invocation: y` is false, and `context: Fork` does not fork.
Booleans may be written `true`, `false`, `yes`, `no`, `on`, `off`, `1` or `0`. In a header that needs repair, a
comment after a value becomes part of the value, and a tool that it names joins a tool list. Where that changes
nothing, as after `false`, it draws a note. So does a value that only spells out the default, or is prose or a list, and
a `context` that does not ask for one of its own.

The fix is unsafe: it is a guess, and the key starts to take effect.

Flagged:
    === skills/deploy/SKILL.md
    ---
    description: Deploys to production
    disable-model-invocation: y
    ---

Accepted:
    === skills/deploy/SKILL.md
    ---
    description: Deploys to production
    disable-model-invocation: yes
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import Key, boolean, header_keys, spelt_boolean
from skillwire.project.tools import tool_table
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.frontmatter._header import (
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Node, Pair, Scalar, Sequence
from skillwire.syntax.tool_lists import split_tools
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spelling import nearest

_UNCHECKED = frozenset({"string", "any", "mapping"})
_OFF = frozenset({"false", "none", "off", "default", "inherit", "main", "current", "inline", "shared", "same", "auto"})
_MEANS_FORK = rx(r"(?i)fork|agent|isolat|separate|new|fresh|clean|spawn|child|sub|background")
_BOOLEAN_SLIPS = {"y": True, "t": True, "enabled": True, "n": False, "f": False, "disabled": False}


@rule("invalid-field-value", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component, source = file
    keys, fields = header_keys(project, component.kind), frontmatter(source).fields
    for pair in fields.pairs:
        key = keys.get(pair.name)
        if not key or key.type in _UNCHECKED or (key.ignored_in_plugins and component.plugin.kind == "plugin"):
            continue
        if fields.pair(pair.name) is not pair or (isinstance(pair.value, Scalar) and pair.value.value in (None, "")):
            continue
        if finding := _swallowed_comment(project, source, pair, key) or _wrong_value(source, pair, key):
            yield finding


def _swallowed_comment(project: Project, source: Source, pair: Pair, key: Key) -> Finding | None:
    node = pair.value
    value, mark, _ = (node.string or "").partition(" #")
    if not mark or not isinstance(node, Scalar) or node.style:
        return None
    comment = source.span(node.span.start + len(value.rstrip()), node.span.end)
    value = value.rstrip()
    effect = f"it is not read as {shown(value)}"
    severity: Severity = "warning"
    if key.type == "boolean":
        effect, severity = "it counts as false", "error" if spelt_boolean(value) else "info"
    elif key.type == "tools":
        names = (entry.name for entry in split_tools(source, node) if entry.span.start > comment.start)
        effect = "its words are read as names of tools"
        severity = "warning" if any(map(tool_table(project).resolve, names)) else "info"
    elif key.type == "color" or (key.type == "choice" and value not in key.values):
        severity = "info"
    elif key.type in ("choice", "model"):
        severity = "error"
    return Finding(
        node.span,
        f"this header needs repair, which makes the comment part of `{pair.name}`, so {effect};"
        " quote the value that is not YAML, or remove the comment",
        (Fix.choice("Remove the comment", Edit(comment, "")),),
        severity=severity,
    )


def _wrong_value(source: Source, pair: Pair, key: Key) -> Finding | None:
    node, text = pair.value, pair.value.string or ""
    meant: str | bool | None = None
    severity: Severity = "warning"
    effect = "it is ignored"
    if key.type == "boolean":
        if boolean(node) is not None:
            return None
        slip = nearest(text, ("true", "false"))
        meant = slip == "true" if slip else _BOOLEAN_SLIPS.get(text.lower())
        effect, expected = "it counts as false", "`true` or `false`"
        severity = "error" if meant else "warning"
    elif key.type in ("tools", "list"):
        if node.string is not None or isinstance(node, Sequence) or pair.name == "arguments":
            return None
        effect = "the agent gets no tools" if pair.name == "tools" else effect
        expected = "a list of names"
    elif key.type == "count":
        if _is_count(node):
            return None
        expected = "a whole number above 0"
    elif key.type == "model":
        return None
    else:
        if text in key.values or (key.type == "effort" and (text.lower() in key.values or _is_count(node))):
            return None
        meant = nearest(text, key.values) or next((each for each in key.values if text.lower().startswith(each)), None)
        expected = "one of " + ", ".join(f"`{each}`" for each in key.values)
        severity = "hint" if key.type == "color" else "warning"
    if meant is None and key.type in ("choice", "boolean") and _asks_for_nothing(node):
        severity = "info"
    if meant is None and pair.name == "context" and not _may_mean_fork(source, node):
        severity = "info"
    remedy = expected if meant is None else f"`{str(meant).lower() if isinstance(meant, bool) else meant}`"
    message = f"{shown(written(source, node.span))} is not a value of `{pair.name}`, so {effect}; write {remedy}"
    fixes = () if meant is None else (Fix.unsafe(f"Change to {remedy}", replace_scalar(node, meant)),)
    return Finding(node.span, message, fixes, severity=severity)


def _may_mean_fork(source: Source, node: Node) -> bool:
    return bool(boolean(node) or _MEANS_FORK.search(node.string or "") or frontmatter(source).fields.pair("agent"))


def _asks_for_nothing(node: Node) -> bool:
    """It spells out the default, or is prose or structure for which the author uses the same word."""
    word = str(node.value).lower() if isinstance(node, Scalar) else None
    return word is None or word in _OFF or " " in word


def _is_count(node: Node) -> bool:
    digits = str(node.value) if isinstance(node, Scalar) else ""
    return digits.isdecimal() and bool(digits.strip("0"))
