"""Starting points that pass the audit as they are. They are in the snippet syntax of the protocol."""

from collections.abc import Iterator

from skillwire.facts.contracts import contract_fences
from skillwire.ide.documents import Document, header_range
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.patterns import rx
from skillwire.text.records import NamedTuple

_STOP = rx(r"\$\{\d:([^}]*)\}|\$\d")
_UNSAFE = rx(r"[^\w-]")

_SKILL = """\
---
name: NAME
description: ${1:Summarises a folder of notes}. Use when ${2:the user asks for a summary of their notes}.
---

# ${3:Summarise notes}

1. ${4:Read the notes that the user names.}
2. ${5:Give the user the main points.}
$0"""

_AGENT = """\
---
name: NAME
description: ${1:Reviews a change for mistakes}. Use when ${2:a change is ready for review}.
tools: Read, Grep, Glob
---

You are read-only. ${3:Read the files that you are given and report each mistake with its file and line.}
$0"""

_GUARD = '''\
#!/usr/bin/env python3
"""A PreToolUse guard for Write and Edit."""

import json
import os
import sys
from pathlib import Path


def deny(reason):
    output = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    print(json.dumps({"hookSpecificOutput": output}))
    sys.exit(0)


def main():
    if os.environ.get("${1:SKIP_GUARD}") == "1":  # the way out
        return
    if not (Path(os.environ.get("CLAUDE_PROJECT_DIR", ".")) / "${2:.guarded}").exists():  # only where it is wanted
        return
    event = json.load(sys.stdin)
    if event["tool_input"]["file_path"].endswith("${3:.lock}"):
        deny("${4:Lock files are generated; change the manifest instead.} Set ${1:SKIP_GUARD}=1 to allow it.")


try:
    main()
except Exception as error:  # a guard that crashes would let the call through
    deny(f"The guard failed: {error}")
$0'''

_CONTRACT = """\
```yaml handoff
produces:
  - path: ${1:reply}
    schema:
      type: object
      required: [${2:status}]
      properties:
        ${2:status}: {enum: [${3:done, blocked}]}
    for: ${4:user}
next: [$5]
```
$0"""


class Snippet(NamedTuple):
    label: str
    doc: str
    body: str


def filled_in(body: str) -> str:
    """A snippet as plain text, for an editor that has no tab stops."""
    return _STOP.sub(lambda stop: stop[1] or "", body)


def snippets(document: Document, offset: int) -> Iterator[Snippet]:
    """Those that fit a line that begins at `offset`."""
    source, component = document.source, document.component
    is_first = not source.text[:offset].strip("\ufeff")
    if component is None:
        if source.path.endswith(".py") and len(source.text.split()) <= 1:
            doc = "A PreToolUse hook that denies validly, waits for a marker file, fails closed and has a way out."
            yield Snippet("guard", doc, _GUARD)
    elif is_first and not header_range(source):
        name = _UNSAFE.sub("-", paths.name(component.location_name.replace(":", "/")))
        if component.kind == "agent":
            yield Snippet("read-only agent", "An agent whose tools cannot change files.", _AGENT.replace("NAME", name))
        else:
            body = _SKILL.replace("name: NAME\n", f"name: {name}\n" if component.kind == "skill" else "")
            yield Snippet("skill", "A header that says when to use it, and numbered steps.", body)
    elif not is_first and not contract_fences(source) and not outline(source).fence_at(offset):
        yield Snippet("handoff contract", "Declares what this component produces, and what comes next.", _CONTRACT)
