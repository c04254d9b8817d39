"""A draft chain file: the pairs of components worth running, with prompts from the plugin's README."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from skillwire.facts.readme_prompts import Prompt, readme_prompts
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.handoffs.graph import handoff_graph
from skillwire.project.handoffs.wiring import wiring
from skillwire.project.model import Component, Plugin
from skillwire.project.resolve import references_in, resolve_name
from skillwire.report.terminal import printable
from skillwire.syntax.outline import outline
from skillwire.text.source import Source

Pair = tuple[Component, Component]

_NEARBY = 400


def _subject(project: Project, plugin: Plugin, readme: Source, prompt: Prompt, stop: int) -> Component | None:
    """The component that a prompt invokes, else the one that its line, the text after it, or its heading names."""
    if prompt.text.startswith("/"):
        return resolve_name(project, plugin, prompt.text[1:].partition(" ")[0], "skill").component
    line, section = readme.line_span(prompt.start), outline(readme).section_at(prompt.start)
    after = prompt.end, min(stop, section.end, prompt.end + _NEARBY)
    references = references_in(project, plugin, readme.path)
    for start, end in (line[1:], readme.line_span(section.start)[1:], after):
        for reference, resolution in references:
            if start <= reference.span.start < end and resolution.component:
                return resolution.component
    return None


def _prompts(project: Project, plugin: Plugin) -> dict[Component, str]:
    """Each component's first example, in the README's order."""
    readme = project.peek(plugin.path("README.md"))
    prompts = readme_prompts(readme) if readme else ()
    found: dict[Component, str] = {}
    for prompt, following in zip(prompts, (*prompts[1:], None), strict=False):
        stop = following.start if following else prompt.end + _NEARBY
        subject = _subject(project, plugin, readme, prompt, stop) if readme else None
        if subject and subject.plugin == plugin:
            is_bare = subject in found and " " not in found[subject]
            found[subject] = prompt.text if is_bare else found.get(subject, prompt.text)
    return found


def _pairs(project: Project, plugin: Plugin, examples: list[Component]) -> list[Pair]:
    """Those that share a file, a writer of an unread file with its likely followers, then those with no edge."""
    graph = handoff_graph(project, plugin)
    pairs = [(edge.source, edge.target) for edge in graph.edges if edge.artifact]
    writers = {writer for artifact in graph.artifacts for writer in artifact.producers}
    for edge in graph.edges:
        if edge.artifact is None and (edge.source in writers or edge.target.kind == "agent" or edge.depth != "prose"):
            pairs.append((edge.source, edge.target))
        elif edge.artifact is None:
            pairs.append((edge.target, edge.source) if edge.target in writers else (edge.source, edge.target))
    skills = [each for each in graph.components if each.kind != "agent"]
    pairs += pairwise(examples if len(examples) > 1 else skills if plugin.kind != "skills" else [])
    return [pair for pair in dict.fromkeys(pairs) if pair[0].plugin == pair[1].plugin == plugin]


def _scalar(text: str) -> str:
    """A JSON string is a YAML one too, as long as no surrogate pair is spelt out in it."""
    return json.dumps(printable(text), ensure_ascii=False)


def _entries(project: Project, plugin: Plugin, pairs: list[Pair] | None, first: int) -> Iterator[str]:
    prompts = _prompts(project, plugin)
    stem = "".join(each if each.isascii() and each.isalnum() else "-" for each in plugin.name).strip("-") or "chain"
    for number, (producer, consumer) in enumerate(pairs or _pairs(project, plugin, list(prompts)), first):
        lines = [
            f"  - id: {_scalar(f'{stem}-{number}')}  # wiring: {wiring(project, producer, consumer).depth}",
            f"    plugin: {_scalar(plugin.name)}",
            f"    from: {_scalar(component_name(project, producer))}",
            f"    to: {_scalar(component_name(project, consumer))}",
        ]
        spoken = [each for each in (producer, consumer) if each.kind != "agent" or each in prompts]
        if spoken and all(each in prompts for each in spoken):
            lines += ["    prompts:", *(f"      - {_scalar(prompts[each])}" for each in spoken)]
        else:
            lines.append("    # The README lacks an example for this pair. Add `prompts` before recording it.")
            lines += [f"    # One that it has: {_scalar(prompts[each])}" for each in spoken if each in prompts]
        yield "\n".join(lines)


def chains_draft(project: Project, plugins: Iterable[Plugin], pairs: list[Pair] | None = None) -> str:
    """With `pairs`, only those are drafted."""
    entries: list[str] = []
    for plugin in plugins:
        entries += list(_entries(project, plugin, pairs, len(entries) + 1))
    heading = "# A draft. Keep the pairs that a user would run one after the other, and delete the rest.\nversion: 1"
    return "\n".join([heading, "chains:" if entries else "chains: []", *entries])
