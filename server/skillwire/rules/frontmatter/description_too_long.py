"""A skill's or command's description is longer than the listing allows.

Claude Code joins `description` and `when_to_use` and cuts the result at 1,536 characters. Triggers past that point
never reach the model. If only a few words are cut, it is a note.

Flagged:
    === skills/ship/SKILL.md
    ---
    description: &text >
      Ships a release: bumps the version, writes the changelog, tags the commit and publishes the packages.
      Use when asked to ship, release, publish, tag, cut a version, roll out, deliver or push to production,
      when a milestone is closed, when the changelog has unreleased entries, when a hotfix has been merged,
      when a dependency has a security update, when the version in the manifest is behind the last tag,
      when a pre-release should be promoted, when a failed release should be repeated from the last good step,
      when release notes are wanted for a range of commits, when packages must be signed before they go out,
      when the documentation site should follow the new version, when a support branch needs a patch release,
      and when an announcement should be drafted for the mailing list, the chat channel or the project blog.
    when_to_use: *text
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release. Use when asked to tag, publish or announce a version
    ---
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.keys import boolean
from skillwire.rules.findings import Finding
from skillwire.rules.frontmatter._header import (
    shown,
)
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter

_FEW_WORDS = 40


@rule("description-too-long", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    fields, limit = frontmatter(file.source).fields, project.data("frontmatter")["description_limit"]
    if file.component.kind == "agent" or fields.span.end < limit // 2:
        return
    pairs = [pair for name in ("description", "when_to_use") if (pair := fields.pair(name)) and pair.value.string]
    text = " - ".join((pair.value.string or "").strip() for pair in pairs)
    if len(text) > limit and not boolean(fields.get("disable-model-invocation")):
        subject = "`description` and `when_to_use` have" if len(pairs) == 2 else f"`{pairs[0].name}` has"
        yield Finding(
            pairs[0].key.span,
            f"{subject} {len(text):,} characters and the listing keeps {limit:,}, so the model never sees"
            f" {shown(text[limit:])}; shorten it, triggers first",
            severity="info" if len(text) - limit < _FEW_WORDS else None,
        )
