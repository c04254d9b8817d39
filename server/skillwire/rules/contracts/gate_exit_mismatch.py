"""A contract's `exit` table disagrees with the codes that the gate's script really exits with.

A script that always exits 0 lets everything through. A listed code that never comes is a branch that is never taken,
and a code that is not listed leaves the model to improvise. A script with a computed exit code is left alone.

Flagged:
    === skills/plan/check.py
    import json, sys

    if not json.load(open(sys.argv[1])):
        sys.exit(3)
    === skills/plan/SKILL.md
    ```yaml handoff
    gate:
      run: python3 ${CLAUDE_SKILL_DIR}/check.py .tides/plan.json
      exit: {0: continue, 2: repair the plan}
    ```

Accepted:
    === skills/plan/check.py
    import json, sys

    if not json.load(open(sys.argv[1])):
        sys.exit(3)
    === skills/plan/SKILL.md
    ```yaml handoff
    gate:
      run: python3 ${CLAUDE_SKILL_DIR}/check.py .tides/plan.json
      exit: {0: continue, 3: repair the plan}
    ```
"""

from collections.abc import Iterator

from skillwire.project.database import Project
from skillwire.project.script_runs import exit_codes
from skillwire.project.shapes.schemas import named_file
from skillwire.rules.contracts._gates import gate_script
from skillwire.rules.contracts._subjects import ContractFile, each_contract
from skillwire.rules.findings import Finding, Related
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import replacements
from skillwire.text import paths
from skillwire.text.wording import code, listed


@rule("gate-exit-mismatch", "warning", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    gate = file.contract.gate
    name, decides = (gate and gate.run and gate_script(file.source, gate.run)) or (None, False)
    script = named_file(project, file.component, name.text) if name and decides else None
    if not (gate and name and script):
        return
    exits = exit_codes(project, script.path, file.component.plugin.base)
    real = {str(each.code): each.span for each in reversed(exits)}
    if not exits or "None" in real:
        return
    label = code(paths.name(script.path))
    if set(real) == {"0"}:
        message = f"{label} has no failing exit, so this gate passes bad data; exit non-zero on a failed check"
        yield Finding(name.span, message)
        return
    claimed = {each.text: each.span for each in gate.exits}
    unlisted = sorted(set(real) - set(claimed) - {"0"}) if claimed else []
    from_usage = ["2"] if "argparse" in script.text else []
    possible = {*real, "0", "other", *from_usage, *([] if unlisted else ["1"])}  # any script exits 1 when it crashes
    never = [each for each in claimed if each.isdecimal() and each not in possible]
    for each in never:
        meant = unlisted[0] if len(unlisted) == len(never) == 1 else None
        yield Finding(
            claimed[each],
            f"{label} never exits {each}, so this branch is never taken; it exits {listed(sorted(real))}",
            replacements(claimed[each], meant),
            tuple(Related(real[other], f"exits {other}") for other in unlisted),
        )
    if unlisted and not never and "other" not in claimed:
        yield Finding(
            gate.span,
            f"{label} also exits {listed(unlisted)}, which the model has no orders for; list it, or add `other`",
            related=tuple(Related(real[other], f"exits {other}") for other in unlisted),
        )
