"""A skill's header has a field that the Agent Skills specification does not allow.

The specification knows `name`, `description`, `license`, `compatibility`, `metadata` and `allowed-tools`; an upload
with any other key is refused. The description is required and has at most 1,024 characters, `compatibility` at most
500. `metadata` maps strings to strings, and `allowed-tools` is one string with spaces between the tools.

Flagged:
    === skills/ship/SKILL.md
    ---
    name: ship
    description: Ships a release
    version: 1.0.0
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    name: ship
    description: Ships a release
    metadata:
      version: "1.0"
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.frontmatter._header import (
    each_skill,
    quote,
    shown,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Mapping, Pair, Scalar
from skillwire.text.source import Source


@rule("nonstandard-skill-field", "error", on=each_skill, target="agent-skills")
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, header, spec = file.source, frontmatter(file.source), project.data("agent-skills")
    if header.dropped:
        return
    if not (header.fields.text("description") or "").strip():
        yield Finding(source.line_span(0), "this skill has no `description`, so Agent Skills hosts refuse it; add one")
    for pair in header.fields.pairs:
        name, node = pair.name, pair.value
        length = len((node.string or "").strip())
        if name not in spec["fields"]:
            message = (
                f"{shown(name)} is not a field of the Agent Skills specification, so strict hosts refuse the skill"
            )
            yield Finding(pair.key.span, f"{message}; remove it or move it under `metadata`")
        elif name != "name" and length > spec["limits"].get(name, length):
            message = f"`{name}` has {length:,} characters, so Agent Skills hosts refuse the skill"
            yield Finding(pair.key.span, f"{message}; shorten it to {spec['limits'][name]:,}")
        elif name == "compatibility" and not length:
            yield Finding(
                pair.key.span, "`compatibility` is not text, so Agent Skills hosts refuse the skill; write a sentence"
            )
        elif name == "allowed-tools" and node.string is None:
            message = "the specification wants `allowed-tools` as one string, so other hosts may not read it"
            yield Finding(pair.key.span, f"{message}; part the tools with spaces", severity="warning")
        elif name == "metadata":
            yield from _metadata(source, pair)


def _metadata(source: Source, metadata: Pair) -> Iterator[Finding]:
    rule_of_spec = "the specification wants `metadata` to map strings to strings"
    if not isinstance(metadata.value, Mapping):
        yield Finding(metadata.key.span, f"{rule_of_spec}; write `key: value` lines under it", severity="warning")
    for pair in metadata.value.pairs:
        if pair.value.string is None:
            is_word = isinstance(pair.value, Scalar) and pair.value.value is not None
            fixes = (Fix.safe("Quote the value", quote(source, pair.value.span)),) if is_word else ()
            message = f"{rule_of_spec}, so other hosts may misread {shown(pair.name)}; write it as quoted text"
            yield Finding(pair.key.span, message, fixes, severity="warning")
