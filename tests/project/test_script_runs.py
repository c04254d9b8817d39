from skillwire.project.hooks import hooks
from skillwire.project.script_runs import hook_summary
from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, memory_tree

HEADER = """---
hooks:
  {event}:
    - matcher: {matcher}
      hooks:
        - type: command
          command: bash ${{CLAUDE_PLUGIN_ROOT}}/guard.sh
---
"""


def test_a_script_is_followed_once_for_all_that_register_it_alike():
    registrations = [("PreToolUse", "Edit|Write"), ("PreToolUse", "Write|Edit"), ("PreToolUse", "Bash"), ("PostToolUse", "Bash")]
    skills = (f"=== skills/s{n}/SKILL.md\n" + HEADER.format(event=event, matcher=matcher) for n, (event, matcher) in enumerate(registrations))
    project, found = open_project(memory_tree("".join(skills) + "=== guard.sh\nexit 2\n"), [ROOT])
    first, second, third, fourth = (hook_summary(project, hook) for hook in hooks(project, found.selected[0]))
    assert first.runs and first is second
    assert len({id(first), id(third), id(fourth)}) == 3
