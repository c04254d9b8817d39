"""A contract's `next` names a skill that the model may not invoke.

With `disable-model-invocation: true` the Skill tool refuses the call, so the chain stops halfway. Write the name as
`/name` to say that the user types it, or remove that key from the other skill.

Flagged:
    === skills/plan/SKILL.md
    ---
    disable-model-invocation: true
    ---
    === skills/survey/SKILL.md
    ```yaml handoff
    next: [plan]
    ```

Accepted:
    === skills/plan/SKILL.md
    ---
    disable-model-invocation: true
    ---
    === skills/survey/SKILL.md
    Then ask the user to run the next command.
    ```yaml handoff
    next: [/plan]
    ```
"""

from collections.abc import Iterator

from skillwire.project.components import fields
from skillwire.project.database import Project
from skillwire.project.keys import is_refused
from skillwire.rules.contracts._subjects import ContractFile, each_contract, peers
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.text.edits import Edit
from skillwire.text.wording import code


@rule("user-only-next", "error", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    for name, target in peers(project, file.component, file.contract.next):
        if not name.text.startswith("/") and is_refused(project, target):
            pair = fields(project, target).pair("disable-model-invocation")
            yield Finding(
                name.span,
                f"only the user may invoke {code(name.text)}, so the model's call is refused; "
                f"write {code('/' + name.text)} and ask the user to run it",
                (Fix.choice("Leave it to the user", Edit(name.span, "/" + name.text)),),
                (Related(pair.span, "closed to the model here"),) if pair else (),
            )
