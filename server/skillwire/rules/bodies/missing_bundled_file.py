"""A body names a script, a workflow or a reference file that the plugin does not ship.

The model's command or Read fails when it gets there. A path counts as bundled if it begins with
`${CLAUDE_PLUGIN_ROOT}`, `${CLAUDE_SKILL_DIR}` or one of the skill's own folders such as `references/`, or leads into
one of a project's skills.

- It is an error where Claude Code itself runs the path: as a workflow's `scriptPath`, or as a whole shell injection.
- It is a warning where something shows that a bundled file is meant: a variable in front, a file of nearly that name,
  or another file of its folder that is named in the same way and is there. In a text that counts no paths from a
  project's root or a clone, an order to read or run it is enough.
- It is a note without such a sign. In spite of one, it is a note where the path may be a sample, an output or another's
  file, is offered to people alone, has a fallback, or names a file that is compiled or made later. So is one that a
  changelog only records, one after "Used by:" or listed under "Output", one in a text with several TODO comments, data
  that is only spoken of, and one outside `references/` in a sentence that is not in Latin letters.
- It is a note, too, where the user's project gets the file: from the plugin's `templates`, from a listing in one of the
  skill's documents, or by a step that copies the scripts there.
- So is a file that one of the skill's documents creates, and a `../` path that follows a `cd` in its block of code or
  gives a picture's address in a web page.

Examples, the labels of links, and files that the text creates or calls optional, stay quiet. The fix is a guess, so it
is unsafe.

Flagged:
    === scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 "${CLAUDE_PLUGIN_ROOT}/scripts/taly.py"`.

Accepted:
    === scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 "${CLAUDE_PLUGIN_ROOT}/scripts/tally.py"` on the project's `src/main.py`.
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.rules.bodies._paths import broken_paths, path_finding
from skillwire.rules.bodies._subjects import names_a_path
from skillwire.rules.bodies._wording import is_injected
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text.patterns import rx

_GOES_ON = rx(r"[^`]*[|;]")


@rule("missing-bundled-file", "error", on=each_component, when=names_a_path)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    for broken in broken_paths(project, file.component, "named"):
        span, written, _ = broken.reference
        sentence = sentence_around(file.source, span)
        if "scriptPath" in sentence.before[-20:]:
            outcome, is_lost = "the workflow cannot start", True
        elif file.component.kind != "agent" and is_injected(sentence):
            outcome = f"the injected command fails as the {file.component.kind} loads"
            is_lost = not _GOES_ON.match(sentence.after)
        else:
            outcome, is_lost = "the model cannot read or run it", False
        message = f"`{written}` does not exist, so {outcome}"
        yield path_finding(broken, message, None if is_lost and written.startswith("$") else "warning")
