"""A link, an import or a named file matches a bundled file only when letter case is ignored.

It works on a default macOS or Windows disk and breaks on Linux. A bare name stays quiet unless the text reads or
lists it and never spells it the other way, since it may be the user's file. For the same reason a relative path
that matches only from the plugin's root is a note, unless the text has the model read or run it. The fix is safe, since
one file matches, except for such a note. A command's or an agent's `./name` is not taken for the file beside it.

Flagged:
    === skills/ship/steps.md
    === skills/ship/SKILL.md
    Follow [the steps](Steps.md).

Accepted:
    === skills/ship/steps.md
    === skills/ship/SKILL.md
    Follow [the steps](steps.md).
"""

from collections.abc import Iterator

from skillwire.facts.links import PathReference
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example
from skillwire.project.database import Project
from skillwire.project.resolve_paths import PathResolution, component_paths
from skillwire.rules.bodies._paths import is_users_file
from skillwire.rules.bodies._subjects import names_a_path
from skillwire.rules.bodies._wording import has_other_owner, is_created, is_entry, is_ordered, sends_there
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.sentences import sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.spans import Span


@rule("miscased-path", "warning", on=each_component, when=names_a_path)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    places: dict[tuple[str, str], list[Span]] = {}
    created, bundled = set(), set()
    for reference, resolution in component_paths(project, file.component):
        if resolution.status == "miscased" and resolution.path:
            if reference.syntax == "named" and is_created(sentence_around(file.source, reference.span)):
                created.add(reference.written)
            elif _is_meant(file, reference, resolution):
                places.setdefault((reference.written, resolution.path), []).append(reference.span)
                if _is_bundled(file, reference, resolution):
                    bundled.add(reference.written)
    for (written, path), spans in places.items():
        if written not in created and (right := _respelt(written, path)) != written:
            fix, doubt = (Fix.safe, "") if written in bundled else (Fix.unsafe, " if the bundled file is meant")
            yield Finding(
                spans[0],
                f"`{written}` will not open on a case-sensitive disk{doubt}; write `{right}`",
                (fix(f"Change to `{right}`", *(Edit(span, right) for span in spans)),),
                tuple(Related(span, "also here") for span in spans[1:]),
                None if written in bundled else "info",
            )


def _is_bundled(file: ComponentFile, reference: PathReference, resolution: PathResolution) -> bool:
    """Whether the path means the file that it matches, and not one of the user's project."""
    component = file.component
    if reference.syntax != "named" or reference.written.startswith("$"):
        return True
    is_beside = component.kind == "skill" and resolution.base == component.folder
    return is_beside or is_ordered(sentence_around(file.source, reference.span))


def _is_meant(file: ComponentFile, reference: PathReference, resolution: PathResolution) -> bool:
    sentence = sentence_around(file.source, reference.span)
    if in_shown_markdown(file.source, reference.span.start) or is_denied(sentence):
        return False
    if reference.written.lower() == "claude.md" and reference.syntax == "import":
        return False  # the user's, which is loaded in any case
    if reference.syntax != "named":
        is_at_the_top = resolution.base != file.component.folder and is_users_file(reference.written)
        return not (sentence.in_code_span or is_at_the_top)
    if sentence.before.endswith("](") or is_users_file(reference.written):
        return False
    if reference.written.startswith("$"):
        return True
    if is_example(sentence) or has_other_owner(sentence):
        return False
    is_in_its_folder = resolution.base == file.component.folder
    beside = file.component.kind == "skill" and is_in_its_folder
    if is_in_its_folder and not beside and "/" not in reference.written.removeprefix("./"):
        return False  # a command or an agent counts `./` from the user's project, not from the others of its kind
    if "/" in reference.written:
        return True
    is_another_file = paths.name(resolution.path or "") in file.source.text
    return beside and not is_another_file and (sends_there(sentence) or is_entry(sentence))


def _respelt(written: str, path: str) -> str:
    """`written` with each name as it is spelt in `path`."""
    actual = path.split("/")
    parts = written.split("/")
    for index in reversed(range(len(parts))):
        if actual and parts[index].replace("%20", " ").lower() == actual[-1].lower():
            parts[index] = actual.pop().replace(" ", "%20" if "%20" in written else " ")
    return "/".join(parts)
