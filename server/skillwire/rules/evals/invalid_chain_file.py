"""A chain file does not follow its schema.

`skillwire benchmark` and `skillwire record` refuse the whole file. A fix guesses the key that was meant, so it is
unsafe.

Flagged:
    === skills/survey/SKILL.md
    === skills/plan/SKILL.md
    === chains.yaml
    version: 1
    chains:
      - {id: T-1, plugin: demo, from: survey, to: plan, prompt: [survey the coast]}

Accepted:
    === skills/survey/SKILL.md
    === skills/plan/SKILL.md
    === chains.yaml
    version: 1
    chains:
      - {id: T-1, plugin: demo, from: survey, to: plan, prompts: [survey the coast]}
"""

from collections.abc import Iterator

from skillwire.facts.chain_files import chain_file_faults
from skillwire.project.database import Project
from skillwire.rules.evals._chains import chain_files
from skillwire.rules.evals._shapes import finding
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.syntax.yaml_tree import yaml_file
from skillwire.text.source import Source

_LOST = "none of its chains can be run or judged"


@rule("invalid-chain-file", "warning", on=chain_files)
def check(project: Project, source: Source) -> Iterator[Finding]:
    if problem := yaml_file(source).problem:
        yield Finding(problem.span, f"this is not valid YAML ({problem.message}), so {_LOST}")
    yield from (finding(fault, _LOST) for fault in chain_file_faults(source, project.data("chains.schema")))
