"""A skill lies where Claude Code does not look, and never loads.

A skill is exactly `skills/<name>/SKILL.md`. These are passed over without a word:

- `skills/<name>.md`, and `skill.md` or `README.md` in place of `SKILL.md`
- a skill under a category folder
- a `SKILL.md` at the root of a plugin that also has `skills/`
- every skill beside a `SKILL.md` that lies directly in a plugin's `skills/`, unless the manifest names it

A `skill.md` is a warning, since a disk that ignores letter case finds it. So is a file that a script or a hook may
read. It is a note where the file seems to have another use: it is read by its path or copied elsewhere, is a sample or
an index, has a namesake that loads, or may be for an install script or another host that looks deeper. So is a bare
`skill.md` that lies in no `skills` folder or below `src`, which may be for an uploader, an installer or the program
around it, and one that a listed plugin has too, rightly named and with most of its text.

The fix moves the file or its folder. It is unsafe, since links to the old place break.

Flagged:
    === skills/release/ship/SKILL.md
    ---
    description: Ships a release
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    ---
    === skills/ship/templates/SKILL.md
    ---
    description: A template that the skill copies
    ---
"""

from collections import Counter
from collections.abc import Iterator

from skillwire.project.components import (
    components,
    declarations,
    declared_paths,
    is_document,
)
from skillwire.project.copies import repeats_body, serves_other_hosts
from skillwire.project.database import Project, query
from skillwire.project.files import PRUNED, files_under, namesakes, repository_top
from skillwire.project.installers import is_copied_out, links_nested_skills
from skillwire.project.model import MANIFEST, MISCASED_SKILL_FILES, SKILL_FILE, Plugin
from skillwire.project.named_files import is_read_by_path
from skillwire.project.resolve import name_index, of_kind
from skillwire.project.texts import texts_with
from skillwire.rules.findings import Finding, Severity
from skillwire.rules.layout._places import loaded_paths, looks_like_component, move, top_of
from skillwire.rules.registry import rule
from skillwire.rules.subjects import each_plugin
from skillwire.syntax.frontmatter import frontmatter
from skillwire.text import file_types, paths
from skillwire.text.patterns import rx

_FILE_ENDING = rx(r"(?i)(?:(?<!/)\.skill)?\.md$")
_PARKED = (
    "archive", "deprecated", "disabled", "draft", "template", "example", "progress", "fixture", "i18n", "locale",
    "translation", "legacy", "retired", "backup", "unused", "inactive",
)  # fmt: skip
_SAMPLES = frozenset({"template", "example", "skill-template", "example-skill"})
_ANY_LOOSE_FILE = rx(r"skills\"?/(?:\*|\$\w++|\$?\{[\w.]*+\})\.md")
_CHECKER = rx(r"(?i)test|valid|lint|check|verif")
_MOVE_DOWN = "move it to `skills/<name>/`"


@rule("misplaced-skill", "error", on=each_plugin)
def check(project: Project, plugin: Plugin) -> Iterator[Finding]:
    if plugin.kind == "skills":
        yield from _miscased_bare_skills(project, plugin)
        return
    default = plugin.path("skills")
    for place in dict.fromkeys([default, *declared_paths(project, plugin, "skills")]):
        if SKILL_FILE not in project.listing(place):
            yield from _in_folder_of_skills(project, plugin, place) if place != plugin.root else ()
        elif place == default:
            yield from _loose_skill_file(project, plugin, default)
    top = plugin.path(SKILL_FILE)
    if (
        plugin.kind == "plugin"
        and project.is_file(top)
        and top not in loaded_paths(project)
        and looks_like_component(project, top)
        and not _has_twin(project, plugin, top)
    ):
        message = "a `SKILL.md` at the root is passed over in a plugin with a `skills/` folder or a `skills` field; "
        message += (
            "take out that field, whose paths lead nowhere" if _only_lists_nothing(project, plugin) else _MOVE_DOWN
        )
        yield Finding(top_of(project, top), message, severity="info" if _has_skills(project, plugin) else "warning")


def _only_lists_nothing(project: Project, plugin: Plugin) -> bool:
    """Whether a `skills` field with no path that exists is all that hides the one skill, at the root."""
    listed = declared_paths(project, plugin, "skills")
    is_dead = bool(listed) and not any(map(project.kind, (*listed, plugin.path("skills"))))
    return is_dead and len(namesakes(project, plugin.root, SKILL_FILE)) == 1


def _miscased_bare_skills(project: Project, plugin: Plugin) -> Iterator[Finding]:
    entries = project.listing(plugin.root)
    inside = [plugin.path(name) for name, kind in entries.items() if kind == "folder" and SKILL_FILE not in entries]
    for folder in (plugin.root, *inside):
        names = project.listing(folder)
        wrong = next((name for name in MISCASED_SKILL_FILES if name in names), None)
        if wrong and SKILL_FILE not in names and looks_like_component(project, path := paths.child(folder, wrong)):
            finding = _misnamed(project, plugin, path)
            is_in_code = "/src/" in folder.removeprefix(repository_top(project, folder) or folder)
            is_in_place = (paths.name(paths.parent(folder)) == "skills" and not is_in_code) or folder in project.folders
            yield finding if is_in_place and not _is_listed_too(project, path) else finding._replace(severity="info")


def _is_listed_too(project: Project, path: str) -> bool:
    """Whether a marketplace around this bare skill has a plugin with a copy of it that loads."""
    name = paths.name(paths.parent(path))
    return any(
        any(paths.is_within(path, listing.root) for listing in other.listings)
        and _is_loaded(project, copy := other.path(f"skills/{name}/{SKILL_FILE}"))
        and repeats_body(project, copy, path)
        for other in project.holders(name)
    )


def _given_name(project: Project, path: str) -> str | None:
    source = project.peek(path)
    return frontmatter(source).intended.text("name") if source else None


def _has_twin(project: Project, plugin: Plugin, path: str) -> bool:
    """Whether a skill or command of its name loads, as where a copy is kept for other hosts."""
    place = paths.name(paths.parent(path)) if paths.name(path) == SKILL_FILE else paths.name(path).removesuffix(".md")
    names = (place, _given_name(project, path))
    return any(of_kind(name_index(project, plugin).get(name, ()), "skill") for name in names if name)


def _loose_skill_file(project: Project, plugin: Plugin, folder: str) -> Iterator[Finding]:
    path = paths.child(folder, SKILL_FILE)
    beside = [paths.join(folder, f"{name}/{SKILL_FILE}") for name in project.listing(folder)]
    if plugin.kind == "plugin" and any(project.is_file(each) and not _is_loaded(project, each) for each in beside):
        message = "a `SKILL.md` directly in `skills/` is taken for the only skill, so those beside it never load"
        yield Finding(top_of(project, path), f"{message}; move it into a folder of its own")
    elif plugin.kind == "project":
        message = "a `SKILL.md` directly in `skills/` never loads; move it into a folder of its own"
        is_meant = looks_like_component(project, path) and not _has_twin(project, plugin, path)
        severity: Severity = "info" if not is_meant else "warning" if any(map(project.is_file, beside)) else "error"
        yield Finding(top_of(project, path), message, severity=severity)


def _in_folder_of_skills(project: Project, plugin: Plugin, place: str) -> Iterator[Finding]:
    for name, kind in project.listing(place).items():
        path = paths.child(place, name)
        if name in MISCASED_SKILL_FILES and paths.name(place) != "skills":
            yield _misnamed(project, plugin, path)  # the manifest names this skill's own folder
        elif kind != "folder":
            if not is_document(path) and looks_like_component(project, path) and not _is_loaded(project, path):
                right = f"{_FILE_ENDING.sub('', path)}/{SKILL_FILE}"
                if not project.kind(right):
                    severity: Severity = "error" if _given_name(project, path) else "warning"
                    if is_copied_out(project, plugin, f"{paths.name(place)}/*.md"):
                        severity = "info"
                    yield _finding(project, plugin, path, "a skill needs a folder of its own", path, right, severity)
        elif SKILL_FILE not in project.listing(path) and name not in PRUNED and not name.startswith((".", "_")):
            yield from _folder_without_skill(project, plugin, path)


def _is_loaded(project: Project, path: str) -> bool:
    return path in loaded_paths(project)


def _folder_without_skill(project: Project, plugin: Plugin, folder: str) -> Iterator[Finding]:
    entries = project.listing(folder)
    if ".claude-plugin" in entries:
        return
    names = (
        "skill.md",
        "skills.md",
        f"{paths.name(folder).lower()}.md",
        "readme.md",
        "index.md",
        "skill.markdown",
        "skill.md.txt",
    )
    for path in (paths.child(folder, entry) for name in names for entry in entries if entry.lower() == name):
        is_meant = paths.name(path).lower().startswith("skill.")
        is_skill = is_meant or (looks_like_component(project, path) and not _nested(project, folder))
        if is_skill and not _is_loaded(project, path):
            yield _misnamed(project, plugin, path)
            return
    is_for_claude = paths.name(plugin.root) == ".claude" or declarations(project, plugin)
    chosen = serves_other_hosts(project, plugin) or not is_for_claude or bool(declared_paths(project, plugin, "skills"))
    for path in _nested(project, folder):
        if not _is_loaded(project, path):
            own = paths.parent(path)
            is_shared = _skill_folders(project, paths.parent(folder))[paths.name(own)] > 1
            right = paths.child(paths.parent(folder), paths.name(own))
            if is_shared and not project.kind(right):
                right = paths.child(paths.parent(folder), f"{paths.name(paths.parent(own))}-{paths.name(own)}")
            on_purpose = (
                chosen
                or links_nested_skills(project, plugin)
                or any(word in paths.relative(paths.parent(own), paths.parent(folder)).lower() for word in _PARKED)
            )
            severity: Severity = "info" if on_purpose else "warning" if _has_skills(project, plugin) else "error"
            yield _finding(project, plugin, path, "skills are found only one folder down", own, right, severity)


@query
def _skill_folders(project: Project, place: str) -> Counter[str]:
    """How many skills below a folder have each name."""
    return Counter(paths.name(paths.parent(path)) for path in namesakes(project, place, SKILL_FILE))


def _misnamed(project: Project, plugin: Plugin, path: str) -> Finding:
    folder, name = paths.parent(path), paths.name(path)
    why, right = f"only `{SKILL_FILE}` is read", paths.child(folder, SKILL_FILE)
    if name.lower() == SKILL_FILE.lower():
        return _finding(project, plugin, path, why, path, right, "warning")
    others = (paths.child(folder, other) for other in project.listing(folder) if other != name)
    is_one_of_many = any(looks_like_component(project, other) for other in others)
    severity: Severity = "info" if is_one_of_many else "error" if _given_name(project, path) else "warning"
    return _finding(project, plugin, path, why, path, right, severity)


def _has_skills(project: Project, plugin: Plugin) -> bool:
    """Beside skills that do load, nested ones may be kept for those to read."""
    return any(each.kind == "skill" for each in components(project, plugin)[:1])


def _nested(project: Project, folder: str) -> list[str]:
    """The outermost skills below a folder."""
    files = files_under(project, folder)
    homes = {paths.parent(path) for path in files if paths.name(path) == SKILL_FILE}
    owned = homes | {path.removesuffix("/" + MANIFEST) for path in files if path.endswith(MANIFEST)}

    def is_outermost(home: str) -> bool:
        while (home := paths.parent(home)) != folder and paths.is_within(home, folder):
            if home in owned:
                return False
        return True

    return [paths.child(home, SKILL_FILE) for home in sorted(homes) if is_outermost(home)]


def _finding(project: Project, plugin: Plugin, file: str, why: str, moved: str, to: str, severity: Severity) -> Finding:
    is_renamed = paths.parent(moved) == paths.parent(to) and paths.name(to) == SKILL_FILE
    advice = f"rename it to `{SKILL_FILE}`" if is_renamed else f"move it to `{paths.relative(to, plugin.base)}`"
    if paths.is_within(paths.parent(moved), to):
        advice = f"move its files up into `{paths.relative(to, plugin.base)}`"
    elif not is_renamed and project.kind(to):
        advice = f"`{paths.relative(to, plugin.base)}` is taken, so move it up under another name or remove it"
    is_miscased = is_renamed and paths.name(file).lower() == SKILL_FILE.lower()
    effect = "never loads on a case-sensitive disk" if is_miscased else "never loads"
    message = f"this skill {effect}, since {why}; {advice}"
    is_sample = paths.name(paths.parent(to) if paths.name(to) == SKILL_FILE else to).lower() in _SAMPLES
    if severity == "info" or is_sample or _has_twin(project, plugin, file) or _is_used_as_a_file(project, plugin, file):
        return Finding(top_of(project, file), message, severity="info")
    if severity == "error" and _is_named_by_code(project, plugin, file):
        severity = "warning"
    return Finding(top_of(project, file), message, move(project, plugin.base, moved, to), severity=severity)


def _is_used_as_a_file(project: Project, plugin: Plugin, file: str) -> bool:
    return is_read_by_path(project, plugin, file) or is_copied_out(project, plugin, paths.relative(file, plugin.base))


def _is_named_by_code(project: Project, plugin: Plugin, file: str) -> bool:
    ending = paths.relative(file, paths.parent(paths.parent(file)))
    code = (*file_types.SCRIPTS, "hooks.json", "settings.json")
    readers = texts_with(project, plugin, "skills", code) if ending.startswith("skills/") else ()
    return any(texts_with(project, plugin, ending, code)) or any(
        _ANY_LOOSE_FILE.search(each.text) and not _CHECKER.search(paths.relative(each.path, plugin.root))
        for each in readers
    )
