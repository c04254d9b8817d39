"""An `@` import names a file that does not exist.

Claude Code attaches nothing and says nothing. A path that may lie in the user's project stays quiet, and a file
that may be made later draws a note, as does an import in an HTML comment. It is an error in a skill or a command,
outside code fences, when the path begins with the variable for the plugin or the skill. The fix is a guess, so it is
unsafe.

Flagged:
    === skills/ship/checklist.md
    === skills/ship/SKILL.md
    Work through @${CLAUDE_SKILL_DIR}/check-list.md

Accepted:
    === skills/ship/checklist.md
    === skills/ship/SKILL.md
    Work through @${CLAUDE_SKILL_DIR}/checklist.md for the version in @package.json
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.variables import PROJECT_DIR
from skillwire.rules.bodies._paths import broken_paths, path_finding
from skillwire.rules.bodies._subjects import names_a_path
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.outline import outline


@rule("broken-import", "error", on=each_component, when=names_a_path)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for broken in broken_paths(project, file.component, "import"):
        written = broken.reference.written
        message = f"`@{written}` names no file, so nothing is attached"
        is_lost = written.startswith("$") and PROJECT_DIR not in written and file.component.kind != "agent"
        is_lost = is_lost and not outline(file.source).fence_at(broken.reference.span.start)
        yield path_finding(broken, message, None if is_lost else "warning")
