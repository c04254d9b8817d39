"""`model` is neither an alias nor shaped like a model id.

An agent's model is sent to the API as typed, so every dispatch fails; so is that of a skill or command when the user
runs it. Full ids, provider ids and names that a gateway might know are left alone, or draw a note.
A name like none of Claude's models is a warning only on a plugin's agent, whose users cannot be assumed to have that
gateway, and only if its description does not name that model too.

The fix is unsafe: it is a guess.

Flagged:
    === agents/reviewer.md
    ---
    description: Reviews code
    model: sonet
    ---

Accepted:
    === agents/reviewer.md
    ---
    description: Reviews code
    model: claude-sonnet-5
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import header_keys
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    shown,
    written,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.patterns import rx
from skillwire.text.spelling import nearest

_ID = rx(
    r"claude-(?:\d[\d-]*+)?(?:opus|sonnet|haiku|fable|mythos)(?:-[a-z\d]++)++(?:@\w++)?|\S*anthropic[./]\S++|arn:\S++|\$\S++"
)
_PLAIN_NAME = rx(r"[\w. -]++")
_WORD = rx(r"[a-z]++")
_FAMILIES = ("sonnet", "opus", "haiku", "fable")


@rule("unknown-model", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    node = frontmatter(file.source).fields.get("model")
    if node is None or not node.plain():
        return
    aliases = header_keys(project, file.component.kind)["model"].values
    name = (node.string or "").strip().lower().removesuffix("[1m]")
    if name in aliases or _ID.fullmatch(name) or " #" in name:
        return
    families = (nearest(word, _FAMILIES) for word in _WORD.findall(name[:100]))
    meant = nearest(name, aliases) or next(filter(None, families), None)
    if not meant and name.startswith("claude-"):
        return
    effect = "it is sent to the API as typed" + ("" if file.component.kind == "agent" else " when the user runs this")
    remedy = f"`{meant}`" if meant else "`sonnet`, `opus`, `haiku`, `inherit` or a full id"
    is_shipped_agent = (file.component.kind, file.component.plugin.kind) == ("agent", "plugin")
    description = frontmatter(file.source).fields.text("description") or ""
    is_chosen = any(map(str.isdigit, name)) and name in description.lower()
    value = shown(node.string or written(file.source, node.span))
    yield Finding(
        node.span,
        f"{value} is not a model alias or id, and {effect}; write {remedy}",
        (Fix.unsafe(f"Change to `{meant}`", replace_scalar(node, meant)),) if meant else (),
        severity=None if meant or (is_shipped_agent and _PLAIN_NAME.fullmatch(name) and not is_chosen) else "info",
    )
