"""Keeps requirements.txt as it is from the audit until an upgrade is approved."""

import json
import os
import sys
from pathlib import Path


def deny(reason):
    decision = {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": reason,
    }
    print(json.dumps({"hookSpecificOutput": decision}))


def main():
    if os.environ.get("UPGRADES_GUARD") == "off":
        return
    event = json.load(sys.stdin)
    folder = Path(event["cwd"]) / ".upgrades"
    if not (folder / "audit.json").exists():
        return
    if Path(event["tool_input"]["file_path"]).name != "requirements.txt":
        return
    if not (folder / "approved").exists():
        deny("upgrades:apply needs an approved plan: run upgrades:plan first. Set UPGRADES_GUARD=off to edit by hand.")


try:
    main()
except Exception as error:
    print(f"The upgrades guard failed, so the edit is blocked: {error!r}", file=sys.stderr)
    sys.exit(2)
