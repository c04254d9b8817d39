"""Fixtures with a cursor, written `‸`."""

from skillwire.workspace.loading import open_project
from tests.fixtures import ROOT, memory_tree

CURSOR = "‸"


def place(fixture):
    """Returns the tree, and the project, path and offset that the editor features take."""
    tree = memory_tree(fixture)
    ((path, text),) = ((path, source.text) for path, source in tree.files.items() if CURSOR in source.text)
    tree.write(path, text.replace(CURSOR, ""))
    return tree, (open_project(tree, [ROOT]).project, path, text.index(CURSOR))


def shown(tree, spans):
    """Each span as `path:line:text`."""
    sources = [tree.read(span.path) for span in spans]
    return [
        f"{span.path.removeprefix(ROOT + '/')}:{source.line_number(span.start)}:{source.text[span.start : span.end]}"
        for span, source in zip(spans, sources, strict=True)
    ]


CHAIN = """
=== agents/scout.md
---
name: scout
description: Looks *around*
---
=== skills/survey/references/terms.md
=== skills/survey/SKILL.md
---
name: survey
description: Surveys the coast
---
Write `.tides/stations.json` with this schema:

```json
{"stations": [{"id": "string", "risk": "low | high"}]}
```

Then run the `demo:plan` skill. See [terms](references/terms.md).
=== skills/plan/SKILL.md
---
name: plan
description: Plans repairs
---
Read `.tides/stations.json` and rank the stations.
=== hooks/guard.py
=== hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Write", "hooks": [
  {"type": "command", "command": "python3 \\"${CLAUDE_PLUGIN_ROOT}/hooks/guard.py\\""}]}]}}
"""


def in_chain(marked):
    """`CHAIN` with the cursor where `marked` has it."""
    assert marked.replace(CURSOR, "") in CHAIN
    return place(CHAIN.replace(marked.replace(CURSOR, ""), marked, 1))
