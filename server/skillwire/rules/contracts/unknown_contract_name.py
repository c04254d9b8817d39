"""A name under `next`, `from` or `for` is no skill, command or agent.

The model is sent to something that is not there, and the chain stops. A name with the prefix of a plugin that is not
in the workspace is left alone. Outside a plugin the user's own setup could supply a bare name, so there it is a
warning. The fix guesses the nearest name, so it is unsafe.

Flagged:
    === skills/plan-repairs/SKILL.md
    === skills/survey/SKILL.md
    ```yaml handoff
    next: [plan-repair]
    ```

Accepted:
    === skills/plan-repairs/SKILL.md
    === skills/survey/SKILL.md
    ```yaml handoff
    next: [plan-repairs]
    ```
"""

from collections.abc import Iterator

from skillwire.project.components import component_name
from skillwire.project.database import Project, query
from skillwire.project.model import Plugin
from skillwire.project.resolve import name_index
from skillwire.project.resolve_workflows import workflow_names
from skillwire.rules.contracts._subjects import ContractFile, each_contract, resolve_peer
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import replacements
from skillwire.text.spelling import nearest
from skillwire.text.wording import MOST_LISTED, code


@query
def _names_with(project: Project, plugin: Plugin, prefix: str) -> tuple[str, ...]:
    return tuple(prefix + each for each in name_index(project, plugin))


@rule("unknown-contract-name", "error", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    contract, plugin = file.contract, file.component.plugin
    for name in (*(peer for entry in (*contract.consumes, *contract.produces) for peer in entry.peers), *contract.next):
        status, _, owner = resolve_peer(project, file.component, name)
        prefix, colon, bare = name.text.removeprefix("/").rpartition(":")
        is_elsewhere = status == "unknowable" and (colon or bare in workflow_names(project, plugin))
        if status in ("found", "ambiguous") or is_elsewhere:
            continue
        home, own = owner or plugin, component_name(project, file.component)
        names = _names_with(project, home, prefix + colon)
        itself = prefix + colon + own if home == plugin else None
        others = [each for each in names[: MOST_LISTED + 1] if each != itself]
        close = nearest(name.text.removeprefix("/"), names)
        meant = close if close != itself else None
        remedy = (
            f"write {code(meant)}" if meant else "name one that it has, or write `plugin:name` for another plugin's"
        )
        yield Finding(
            name.span,
            f"{code(home.name)} has no {code(bare)}, so this handoff leads nowhere; {remedy}",
            replacements(name.span, meant, others),
            severity=None if home.kind == "plugin" else "warning",
        )
