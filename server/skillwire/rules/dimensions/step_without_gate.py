r"""No program decides pass or fail for a step of a hook-enforced plugin.

The plugin has a guard, but the guard neither names this file nor can deny a call that the file asks for, and the
file runs no script whose failure stops it. A plugin with no blocking hook is left out. A hook is the firmer remedy,
since the model may skip a script. The fix scaffolds a script that validates the file's sidecar.

Flagged:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Skill", "hooks": [
      {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}]}]}}
    === hooks/guard.sh
    if grep -q 'demo:plan' && [ ! -f .tides/stations.json ]; then
      echo "demo:plan needs the stations" >&2
      exit 2
    fi
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    Write the stations to `.tides/stations.json`.
    === skills/plan/SKILL.md
    ---
    name: plan
    ---
    Read `.tides/stations.json` and return `{"station": "north", "repair": "dredge"}` to the user.

Accepted:
    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"matcher": "Skill", "hooks": [
      {"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh\""}]}]}}
    === hooks/guard.sh
    if grep -q 'demo:plan' && [ ! -f .tides/stations.json ]; then
      echo "demo:plan needs the stations" >&2
      exit 2
    fi
    === skills/survey/SKILL.md
    ---
    name: survey
    ---
    Write the stations to `.tides/stations.json`.
    Run `sh ${CLAUDE_SKILL_DIR}/check.sh` and stop on a non-zero exit.
    === skills/survey/check.sh
    [ -s .tides/stations.json ] || exit 1
    === skills/plan/SKILL.md
    ---
    name: plan
    ---
    Read `.tides/stations.json` and return `{"station": "north", "repair": "dredge"}` to the user.
"""

from collections.abc import Iterator

from skillwire.facts.titles import title_span
from skillwire.project.components import component_name
from skillwire.project.database import Project
from skillwire.project.dimensions.needs import is_unmet
from skillwire.rules.contracts._fixes import gate_fixes
from skillwire.rules.dimensions._missing import is_step
from skillwire.rules.findings import Finding
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component


@rule("step-without-gate", "info", on=each_component, when=is_step)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    component = file.component
    if is_unmet(project, component, "exit"):
        name = component_name(project, component)
        yield Finding(
            title_span(file.source),
            f"no hook or script decides pass or fail for `{name}`, so the model alone judges its result; "
            "cover it in the guard, or stop on a checking script's exit code",
            gate_fixes(project, component),
        )
