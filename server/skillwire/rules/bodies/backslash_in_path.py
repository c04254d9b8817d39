r"""A body names a bundled file with backslashes.

That works only on Windows. Forward slashes work everywhere, so the fix is safe. It stays quiet in a text for
Windows, and in a section that also has the right spelling, where the two are compared.

Flagged:
    === skills/ship/references/steps.md
    === skills/ship/SKILL.md
    Follow `references\steps.md`.

Accepted:
    === skills/ship/references/steps.md
    === skills/ship/SKILL.md
    Follow `references/steps.md`. On Windows, run `.venv\Scripts\activate`.
"""

from collections.abc import Iterator

from skillwire.facts.links import BUNDLE_FOLDERS
from skillwire.facts.teaching import is_denied, is_example
from skillwire.project.database import Project
from skillwire.project.resolve_paths import resolve_path
from skillwire.rules.findings import Finding, Fix
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import sentence_around
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx

_PATH = rx(rf"(?<![\w\\/.])(?:{'|'.join(BUNDLE_FOLDERS)})\\[\w\\.-]{{0,200}}\w")
_FOR_WINDOWS = ("Windows", "powershell", "PowerShell", "```cmd", "```bat", ".ps1", ".bat", ".cmd")


@rule("backslash-in-path", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component, source = file
    text = source.text
    if "\\" not in text or "s\\" not in text or any(word in text for word in _FOR_WINDOWS):
        return
    for found in _PATH.finditer(text) if any(f"{folder}\\" in text for folder in BUNDLE_FOLDERS) else ():
        right, span = found[0].replace("\\\\", "/").replace("\\", "/"), source.span(*found.span())
        if resolve_path(project, component, source.path, right).status == "found":
            sentence = sentence_around(source, span)
            is_compared = text.find(right, *outline(source).section_at(span.start)[:2]) >= 0
            if not (is_compared or is_denied(sentence) or is_example(sentence)):
                message = f"`{found[0]}` opens only on Windows; write `{right}`"
                yield Finding(span, message, (Fix.safe(f"Change to `{right}`", Edit(span, right)),))
