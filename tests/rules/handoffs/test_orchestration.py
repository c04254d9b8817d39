"""Skills and workflows that run other steps.

Rules: orchestrator-redoes-step, reuse-not-in-script, workflow-without-fallback.
"""

from tests.fixtures import check


def test_a_numbered_pipeline_is_an_orchestrator():
    check("orchestrator-redoes-step", """
        === skills/season/SKILL.md
        1. **survey**: invoke it first.
             ^^^^^^ `survey` is run again
        2. **plan**: order the repairs.
        === skills/survey/SKILL.md
        Write `.tides/stations.json`.
        === skills/plan/SKILL.md
    """)


def test_advice_on_what_to_run_next_is_no_orchestrator():
    check("orchestrator-redoes-step", """
        === skills/setup/SKILL.md
        ## Next steps
        1. Run `survey`.
        2. Run `plan`.
        === skills/survey/SKILL.md
        Write `.tides/stations.json`.
        === skills/plan/SKILL.md
    """)
