"""A rule that is said to be enforced is left to a `prompt` or `agent` hook.

A model decides each time, and the action goes ahead if it answers in prose, times out or is talked round. Only a
command hook gives the same answer every time. Some rules need judgement, so this is a note.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "prompt", "prompt": "You MUST deny every force push: $ARGUMENTS"}
    ]}]}}

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
      {"type": "prompt", "prompt": "Say whether this command looks risky: $ARGUMENTS"}
    ]}]}}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.hook_output import event_facts
from skillwire.project.hooks import Hook, hooks
from skillwire.rules.findings import Finding
from skillwire.rules.hook_scripts._subjects import each_judging_hook
from skillwire.rules.registry import rule
from skillwire.text.patterns import rx

_ABSOLUTE = rx(
    r"(?i)\benforc|\bguarantee|hard (?:rule|gate|block)|\b(?:must|always) (?:be )?(?:deny|denied|block|reject|refuse)"
    r"|never (?:allow|permit|approve)|(?:block|deny|reject) (?:all|every|any)\b"
)


@rule("prompt-hook-as-enforcement", "info", on=each_judging_hook)
def check(project: Project, hook: Hook) -> Iterator[Finding]:
    facts = event_facts(project.data, hook.event)
    if not facts or not facts["blocks"]:
        return
    texts = [hook.handler.text("prompt") or "", hook.handler.text("statusMessage") or ""]
    if not any(other.type == "command" and other.event == hook.event for other in hooks(project, hook.plugin)):
        readme = project.peek(hook.plugin.path("README.md"))
        texts += [hook.source.text[: hook.event_key.span.start], readme.text if readme else ""]
    if claim := next(filter(None, map(_ABSOLUTE.search, texts)), None):
        word = claim.string[claim.start() :][:60].split()[: len(claim[0].split())]
        yield Finding(
            hook.span,
            f"`{' '.join(word).strip('.,:*`')}` promises more than a {hook.type} hook gives, "
            "since a model decides each time "
            "and a failure lets the action through; use a command hook",
        )
