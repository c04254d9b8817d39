"""A component calls the Workflow tool and does not say what to do where there is none.

The tool is missing in other hosts, in subagents, and wherever workflows are turned off. There the model is left to
improvise the steps, with none of the order that the script enforces. Say what to do instead, or say to stop.

Flagged:
    === skills/survey/SKILL.md
    Call the Workflow tool with `${CLAUDE_PLUGIN_ROOT}/workflows/survey.js`.
    === workflows/survey.js
    export const meta = {name: "survey-all", description: "Surveys each station"}

Accepted:
    === skills/survey/SKILL.md
    Call the Workflow tool with `${CLAUDE_PLUGIN_ROOT}/workflows/survey.js`.
    If that tool is not available, visit the stations one by one.
    === workflows/survey.js
    export const meta = {name: "survey-all", description: "Surveys each station"}
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import body_start
from skillwire.text.english import FALL_BACK, NOT
from skillwire.text.patterns import rx

_CALL = rx(r"Workflow(?<![\w.]Workflow)(?:\(\s*\{?\s*(?:scriptPath|script|name)\s*:|[`*]{0,2} tool\b)")
_ORDER = rx(r"(?i)\b(?:call|invoke|use|run|launch|with|through|via)\s+(?:the\s+)?[`*]{0,2}$")
_NEGATED = rx(rf"(?i)\b(?:{NOT})\b[^.\n]*$")
_FALLBACK = rx(
    r"(?is)(?:\b(?:no|without|lacks?)\s+(?:the\s+|a\s+)?[`*]*workflow"
    r"|\b(?:workflows?|tool)\b[^.]{0,80}?\b(?:(?:un)?available|absent|missing|disabled|exists)\b"
    rf"|\b{FALL_BACK}\b)"
)


@rule("workflow-without-fallback", "info", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source = file.source
    text = source.text
    for call in _CALL.finditer(text, body_start(source)) if "Workflow" in text else ():
        before = text[max(call.start() - 60, 0) : call.start()]
        if ("(" in call[0] or _ORDER.search(before)) and not _NEGATED.search(before):
            if not _FALLBACK.search(text):
                yield Finding(
                    source.span(call.start(), call.start() + len("Workflow")),
                    "nothing says what to do where there is no `Workflow` tool, so the model will improvise; "
                    "give the steps to follow instead, or say to stop",
                )
            return
