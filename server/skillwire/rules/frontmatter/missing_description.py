"""A component has no description that Claude Code can use.

The model chooses skills and agents by their descriptions. A plugin's skill without one is absent from the model's list,
a plugin's agent is listed with generic text, and a project's agent does not load. A list or a mapping counts as none. A
plugin's skill or agent that never had one still runs when it is named, so that is a warning.

It is a note where little is lost:

- A command works from the slash menu, and a skill outside a plugin that has no frontmatter is listed by its first line.
- Another component or a script calls it by name, a component reads it by its path, or a README offers it as a slash
  command. A plugin's agent is on the model's list in any case, so it is enough that another of the plugin's texts or
  scripts speaks of it.
- A comment in the header says that it is meant to have none, or a bare skill's is a `{{blank}}` to be filled in.
- The file is empty, or is plain text such as a README, an index of the plugin's commands, a role or a template.

The fix quotes a description that YAML took for a list or a mapping. It is unsafe.

Flagged:
    === skills/ship/SKILL.md
    ---
    description: [Ships a release]
    ---

Accepted:
    === skills/ship/SKILL.md
    ---
    description: Ships a release
    ---
"""

from collections.abc import Iterator

from skillwire.facts.references import PROSE
from skillwire.project.components import component_name, components, is_document
from skillwire.project.copies import is_surely_loaded
from skillwire.project.database import Project, query
from skillwire.project.keys import boolean
from skillwire.project.model import SKILL_FILE, Component, Plugin
from skillwire.project.named_files import is_read_by_path
from skillwire.project.readmes import is_kept_in_a_claude_folder, readmes_of
from skillwire.project.resolve import component_references
from skillwire.project.texts import texts_with
from skillwire.rules.findings import Finding, Fix, Severity
from skillwire.rules.frontmatter._header import first_line, is_aside
from skillwire.rules.frontmatter._meant_keys import slips
from skillwire.rules.frontmatter._mending import text_value
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Scalar, Sequence
from skillwire.text import paths
from skillwire.text.file_types import SCRIPTS
from skillwire.text.lines import BOM
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file

_ROLE_TITLE = rx(r"(?i)\s*+#(?:[^\n]{0,80}\b(?:role|persona|template)\b| agents\.md\s*?(?:\n|[-—:]))")
_HYPHENATED = rx(r"(?<![\w-])\w++-[\w-]++")
_QUALIFIED = rx(r"(?<![\w-])[\w-]++:[\w-]++")
_SLASH_COMMAND = rx(r"/(?<![^\s`(*|]/)([\w:-]++)(?![/.]\w)")
_READS_SKILLS = rx(r"(?i)\bread\b[^\n]{0,60}SKILL\.md")
_WORKING_TEXTS = (".md", *SCRIPTS)
_LEFT_OUT = rx(
    r"(?im)^#(?!.*todo)(?=.*(?:inte(?:rn|nt)|delibera|purpose|prevent))"
    r".*\b(?:no|without(?: a)?) description\b"
)
_UNFENCED = rx(r"\ufeff?(?:#[^\n]*+\s++)?(?:(?:\w*name|version):[^\n]*+\n){0,2}description:")
_BLANK = rx(r"\{\{[^{}]*+\}\}\s*+")
_COMMENTED_OUT = rx(r"[ \t]++#\S")


@rule("missing-description", "error", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    (component, source), header = file, frontmatter(file.source)
    fields, pair = header.fields, header.fields.pair("description")
    if pair and isinstance(pair.value, Scalar) and pair.value.value is not None and str(pair.value.value).strip():
        return
    if header.dropped or header.cut or (pair and _COMMENTED_OUT.match(source.text, pair.value.span.end)):
        return
    if any(slip.meant == "description" for slip in slips(project, component.kind, source)):
        return
    if component.kind == "agent" and component.plugin.kind == "project" and is_document(source.path):
        return
    effect, severity = _effect(project, file)
    if pair and not isinstance(pair.value, Scalar):
        shape = "list" if isinstance(pair.value, Sequence) else "mapping"
        span = pair.value.span
        if source.text[pair.key.span.end : span.start].count("\n"):
            span = span._replace(start=source.text.index(":", pair.key.span.end) + 1)
        fix = Fix.unsafe("Make it text", *text_value(source, span))
        message = f"this description is a YAML {shape}, not text, so {effect}; quote it"
        is_a_blank = _BLANK.fullmatch(source.text, span.start, span.end) and component.plugin.kind == "skills"
        severity = "info" if is_a_blank else "warning" if severity == "info" else severity
        yield Finding(pair.value.span, message, (fix,), severity=severity)
        return
    in_plugin = component.plugin.kind == "plugin"
    if fields.text("when_to_use") and (in_plugin or component.kind != "agent"):
        return
    if component.kind != "agent" and boolean(fields.get("disable-model-invocation")):
        return
    place = pair.key.span if pair else first_line(source)
    is_bare = header.status == "absent"
    if is_bare and (is_aside(component) or source.path.endswith(("-README.md", ".README.md"))):
        if in_plugin:
            result = "an agent with every tool" if component.kind == "agent" else "a command"
            message = f"every Markdown file here is loaded, so this one becomes {result}; move it out"
            yield Finding(place, message, severity="info")
        return
    lacks = "frontmatter" if is_bare else "description"
    name = "a `name`, and " if component.kind == "agent" and not in_plugin and not fields.text("name") else ""
    message = f"this {component.kind} has no {lacks}, so {effect}; add {name}a `description` that says when to use it"
    if is_bare and _UNFENCED.match(source.text):
        message = f"this header lacks its `---` lines, so {effect}; put one on line 1 and one after the last field"
    is_plain_text = is_bare and component.kind == "skill"
    is_plain_text = is_plain_text and (not in_plugin or is_kept_in_a_claude_folder(project, component.plugin))
    loses_little = severity == "info" or is_plain_text or not source.text.removeprefix(BOM).strip()
    is_meant = _LEFT_OUT.search(source.text, *header.block[1:]) is not None
    if is_meant or loses_little or _serves_as_text(project, file) or _is_called(project, component):
        severity = "info"
    elif in_plugin or not fields.text("name"):
        severity = "warning"
    yield Finding(place, message, severity=severity)


def _serves_as_text(project: Project, file: ComponentFile) -> bool:
    component, source = file
    is_bare_agent = component.kind == "agent" and frontmatter(source).status == "absent"
    if is_aside(component) or (is_bare_agent and (":" in component.location_name or _ROLE_TITLE.match(source.text))):
        return True
    is_at_the_root = component.kind == "skill" and component.folder == component.plugin.root
    if is_at_the_root and frontmatter(source).status == "absent" and _lists_commands(project, file):
        return True
    if is_bare_agent and component.plugin.kind == "project" and not is_surely_loaded(project, component.plugin):
        return True
    return is_read_by_path(project, component.plugin, component.path)


def _lists_commands(project: Project, file: ComponentFile) -> bool:
    """Whether it offers several of its plugin's commands, as a README does."""
    names = {each.location_name for each in components(project, file.component.plugin) if each.kind == "command"}
    return len(names & {name.rpartition(":")[2] for name in _slash_commands(file.source)}) > 1


def _is_called(project: Project, component: Component) -> bool:
    """Whether another component or a script of its plugin spells out a call to it, which needs no description."""
    if component.plugin.kind != "plugin":
        return False
    if component in _called(project, component.plugin):
        return True
    if component.kind == "agent":
        return _is_spoken_of(project, component)
    name = f"{component.plugin.name}:{component.location_name}"
    scripts = texts_with(project, component.plugin, name, SCRIPTS)
    if any(name in _QUALIFIED.findall(each.text) for each in scripts):
        return True
    return _is_typed(project, component) or _is_opened(project, component)


def _is_opened(project: Project, skill: Component) -> bool:
    """Whether another text both names it and has skills' files read, by a path that it builds."""
    found = texts_with(project, skill.plugin, skill.location_name, (".md",))
    others = (each.text for each in found if not paths.is_within(each.path, skill.folder))
    return any(_READS_SKILLS.search(text) and skill.location_name in _HYPHENATED.findall(text) for text in others)


def _is_typed(project: Project, skill: Component) -> bool:
    """Whether a README offers it as a slash command."""
    names = (skill.location_name, f"{skill.plugin.name}:{skill.location_name}")
    return any(not _slash_commands(source).isdisjoint(names) for source in readmes_of(project, skill.plugin))


@per_file
def _slash_commands(source: Source) -> frozenset[str]:
    return frozenset(_SLASH_COMMAND.findall(source.text))


def _is_spoken_of(project: Project, agent: Component) -> bool:
    """A name with a hyphen is no everyday word, so it counts wherever it stands. Any other needs a prefix."""
    name = component_name(project, agent).rpartition(":")[2]
    sources = (each for each in texts_with(project, agent.plugin, name, _WORKING_TEXTS) if each.path != agent.path)
    if "-" in name:
        return any(name in _HYPHENATED.findall(source.text) for source in sources)
    files = [f"{mark}{name}.md" for mark in "/'\""]
    return any(
        f"{agent.plugin.name}:{name}" in _QUALIFIED.findall(source.text) or any(each in source.text for each in files)
        for source in sources
    )


@query
def _called(project: Project, plugin: Plugin) -> frozenset[Component]:
    return frozenset(
        target
        for caller in components(project, plugin)
        for reference, resolution in component_references(project, caller)
        if (target := resolution.component) and target != caller
        if reference.syntax not in PROSE or reference.wanted == target.kind == "agent"
    )


def _effect(project: Project, file: ComponentFile) -> tuple[str, Severity]:
    kind, in_plugin = file.component.kind, file.component.plugin.kind == "plugin"
    if kind == "agent":
        return "the model is not told when to use it" if in_plugin else "it does not load", "error"
    is_absent = in_plugin or _is_linked_into_a_plugin(project, file.component)
    effect = "it is absent from the model's list" if is_absent else "the model sees only its first line"
    return effect, "info" if kind == "command" else "error" if in_plugin else "warning"


def _is_linked_into_a_plugin(project: Project, skill: Component) -> bool:
    """Whether a bare skill is the very file that a plugin loads through a symbolic link."""
    if skill.plugin.kind != "skills":
        return False
    name, real = skill.location_name, project.real_path(skill.path)
    holders = (other for other in project.holders(name) if other.kind == "plugin")
    return any(project.real_path(other.path(f"skills/{name}/{SKILL_FILE}")) == real for other in holders)
