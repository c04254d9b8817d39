"""Replies that the caller does not read."""

import pytest

from tests.fixtures import check, diagnose, memory_tree

GAUGE = "=== skills/gauge/SKILL.md\n## Outputs\n\n1. **height_cm**: the level\n2. **trend**: where it is going\n"


def test_a_list_of_outputs_that_no_caller_names():
    check("unread-reply", """
        === skills/gauge/SKILL.md
        ## Outputs

        1. **height_cm**: the level
             ^^^^^^^^^ info: `warn` names no field of this reply
        2. **trend**: where it is going
        === skills/warn/SKILL.md
        Invoke `gauge`, and warn if the trend is bad.
    """)


@pytest.mark.parametrize("rest", [
    "=== skills/warn/SKILL.md\nInvoke `gauge`, and warn if `trend` is bad.",
    "=== skills/warn/SKILL.md\nFor one reading, use `gauge` instead.",
    "=== skills/warn/SKILL.md\nInvoke `gauge`. Pipe its reply to `python3 ${CLAUDE_SKILL_DIR}/w.py`.\n=== skills/warn/w.py\nr['height_cm']",
    "```yaml handoff\nproduces: [{path: reply, for: user}]\n```\n=== skills/warn/SKILL.md\nInvoke `gauge`.",
])
def test_a_reply_that_is_used_uncalled_or_delivered_stays_quiet(rest):
    assert diagnose(memory_tree(GAUGE + rest), "unread-reply") == []


def test_a_legend_of_symbols_is_no_shape():
    check("unread-reply", """
        === skills/gauge/SKILL.md
        ## Output

        - `F`: falling
        - `R`: rising
        === skills/warn/SKILL.md
        Invoke `gauge`.
    """)
