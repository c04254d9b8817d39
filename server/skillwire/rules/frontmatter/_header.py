"""What the frontmatter rules share: their subjects, the wording of a lost header, and quoting."""

from collections.abc import Iterable

from skillwire.project.components import components, is_document
from skillwire.project.database import Project
from skillwire.project.keys import header_keys
from skillwire.project.model import Component, ComponentKind, Plugin
from skillwire.rules.findings import Severity
from skillwire.rules.subjects import ComponentFile
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.nodes import Pair
from skillwire.syntax.tree_edits import quoted
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.source import Source
from skillwire.text.spans import Span
from skillwire.text.spelling import squash
from skillwire.text.wording import brief

MEANS_EVERY_TOOL = frozenset({"all", "inherit", "any", "default"})
TEXT_KEYS = ("description", "when_to_use", "argument-hint")
_COMMON_KEYS = ("name", "description", "model")
_PROSE_WORDS = frozenset({"Example", "Examples", "Context", "Note", "Important", "Usage", "Trigger", "Triggers"})
_SPEAKERS = frozenset({"user", "assistant", "User", "Assistant"})
_SHOWN = 40
_IN_NOTES = rx(r"(?:^|:)(?:references?|templates|examples|shared|fixtures|_[^:]*+):")
_TOOLS_KEY = rx(r"(?m)^[ \t]*+(?:tools|disallowedTools):")
_MANUAL = rx(r"(?m)^disable-model-invocation:[ \t]*+true\b")
_FIRST_LINE = rx(r"\ufeff?([^\r\n]*)")


def _each(project: Project, plugin: Plugin, kind: ComponentKind) -> Iterable[ComponentFile]:
    for component in components(project, plugin):
        if component.kind == kind and (source := project.source(component.path)):
            yield ComponentFile(component, source)


def each_agent(project: Project, plugin: Plugin) -> Iterable[ComponentFile]:
    return _each(project, plugin, "agent")


def each_skill(project: Project, plugin: Plugin) -> Iterable[ComponentFile]:
    return _each(project, plugin, "skill")


def is_damaged(project: Project, file: ComponentFile) -> bool:
    """Whether Claude Code loses all or part of the header."""
    header = frontmatter(file.source)
    return header.dropped or header.cut is not None


def has_further_keys(project: Project, file: ComponentFile) -> bool:
    """Whether the header holds more than the keys that every kind of component has."""
    return any(pair.key.value not in _COMMON_KEYS for pair in frontmatter(file.source).fields.pairs)


def is_aside(component: Component) -> bool:
    """Whether a file among the commands or agents is named or filed as notes, a template or a shared fragment."""
    return component.kind != "skill" and (
        is_document(component.path) or _IN_NOTES.search(component.location_name) is not None
    )


def changes_behaviour(project: Project, component: Component, name: str) -> bool:
    """Whether Claude Code reads the key for more than a label."""
    key = header_keys(project, component.kind).get(name)
    is_label = name == "argument-hint" or (name == "name" and component.kind != "agent")
    return bool(key and not is_label and key.type != "color" and (key.type != "any" or key.ignored_in_plugins))


def keys_written(source: Source, known: Iterable[str]) -> list[str]:
    """Those that stand anywhere in the header's text, in any letter case, whether or not it parses."""
    block = written(source, frontmatter(source).block).lower()
    return [key for key in known if f"{key.lower()}:" in block]


def loss_severity(project: Project, file: ComponentFile) -> Severity | None:
    """For a lost header. A command runs without one, so there it depends on the keys; an aside loses nothing."""
    component, source = file
    if is_aside(component):
        return "info"
    if component.kind != "command":
        return None
    keys = keys_written(source, header_keys(project, "command"))
    return None if any(changes_behaviour(project, component, key) for key in keys) else "warning" if keys else "info"


def when_dropped(file: ComponentFile) -> str:
    """What losing the whole header does to a component."""
    component, source = file
    block = written(source, frontmatter(source).block)
    if component.kind == "agent":
        if component.plugin.kind != "plugin":
            return "the agent does not load"
        limits_tools = _TOOLS_KEY.search(block)
        return f"the agent loses its description and {'gets every tool' if limits_tools else 'every other field'}"
    if _MANUAL.search(block):
        return "every field is lost, and without `disable-model-invocation` the model may start it"
    if "description" not in block.lower() and "when_to_use" not in block:
        return "every field is lost"
    if component.plugin.kind == "plugin":
        return f"every field is lost and the {component.kind} vanishes from the model's list"
    return f"every field is lost and the model sees only the {component.kind}'s first line"


def shown(text: str) -> str:
    """The start of a value, on one line, to quote in a message."""
    return f"`{brief(text, _SHOWN)}`"


def written(source: Source, span: Span) -> str:
    return source.text[span.start : span.end]


def first_line(source: Source) -> Span:
    """As `source.line_span(0)`, without indexing every line of the file."""
    line = _FIRST_LINE.match(source.text)
    return source.span(*line.span(1)) if line else source.span(0, 0)


def yaml_string(text: str) -> str:
    """The text in the quotes that need fewest escapes."""
    return f"'{text}'" if ('"' in text or "\\" in text) and "'" not in text else quoted(text)


def quote(source: Source, span: Span) -> Edit:
    return Edit(span, yaml_string(written(source, span)))


def is_prose_key(project: Project, name: str, value: str) -> bool:
    """Whether a `name: value` line after a description is more of the description."""
    if name in _SPEAKERS or (name in _PROSE_WORDS and value.lower() != "fork"):
        return True
    return " " in name and squash(name) not in map(squash, header_keys(project, "skill"))


def spilled_pairs(project: Project, source: Source) -> list[Pair]:
    """The entries right after `description` that are its own unindented lines."""
    pairs, found = frontmatter(source).fields.pairs, list[Pair]()
    after = next((index + 1 for index, pair in enumerate(pairs) if pair.key.value == "description"), len(pairs))
    for pair in pairs[after:]:
        name = pair.name
        if (name.islower() and " " not in name and name not in _SPEAKERS) or not is_prose_key(
            project, name, pair.value.string or ""
        ):
            break
        found.append(pair)
    return found
