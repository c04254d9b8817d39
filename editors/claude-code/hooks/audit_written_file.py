"""Audits the file that Claude has just written, and hands it the errors and warnings.

Notes are held back: a model acts on all it is told, and would pad every skill. This runs on whatever `python3` the
system has, so it uses the standard library alone.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_FINDINGS = 20
MARKERS = (".claude-plugin", "SKILL.md", "hooks/hooks.json")
MISSING = (
    "The skillwire plugin checks nothing, because `skillwire` is not on PATH. "
    "Run `uv tool install .` or `pipx install .` in a checkout of skillwire."
)


def may_be_ours(file):
    """A quick screen, so that writing ordinary code does not start an audit."""
    if ".claude" in file.parts or file.name == ".mcp.json":
        return True
    return any(
        any((folder / marker).exists() for marker in MARKERS) or is_in_settings(file, folder) for folder in file.parents
    )


def is_in_settings(file, folder):
    name = os.fsencode(file.relative_to(folder).as_posix())
    settings = (folder / ".claude" / each for each in ("settings.json", "settings.local.json"))
    return any(each.is_file() and name in each.read_bytes() for each in settings)


def tell_user_once(event, message):
    key = hashlib.sha256(ascii((event.get("session_id"), message)).encode()).hexdigest()[:16]
    folder = Path(os.environ.get("CLAUDE_PLUGIN_DATA") or tempfile.gettempdir())
    folder.mkdir(parents=True, exist_ok=True)
    try:
        (folder / f"skillwire-told-{key}").touch(exist_ok=False)
    except FileExistsError:
        return
    print(json.dumps({"systemMessage": message}))


def tell_model(audit):
    lines = [f"{each['path']}: not checked: {each['reason']}" for each in audit["skipped"]]
    for severity in ("error", "warning"):
        lines += [
            "{path}:{line}:{column}: {severity}: {message} [{rule}]".format_map(found)
            for found in audit["findings"]
            if found["severity"] == severity
        ]
    if not lines:
        return
    if len(lines) > MOST_FINDINGS:
        lines[MOST_FINDINGS:] = [f"and {len(lines) - MOST_FINDINGS} more"]
    heading = "skillwire found problems in the file just written. Mend them, unless a file still to be written will:"
    output = {"hookEventName": "PostToolUse", "additionalContext": "\n".join([heading, *lines])}
    print(json.dumps({"hookSpecificOutput": output}))


def main():
    event = json.loads(sys.stdin.buffer.read())
    file = Path(event["cwd"], event["tool_input"]["file_path"])
    if not (file.is_file() and may_be_ours(file)):
        return
    program = shutil.which("skillwire")
    if not program:
        tell_user_once(event, MISSING)
        return
    command = [program, "audit", "--format", "json", str(file)]
    done = subprocess.run(command, cwd=event["cwd"], capture_output=True, encoding="utf-8", errors="replace")
    if done.stdout.startswith("{"):
        tell_model(json.loads(done.stdout))
    else:
        cause = done.stderr.strip().rpartition("\n")[2] or f"exit status {done.returncode}"
        tell_user_once(event, f"The skillwire plugin could not check what Claude wrote. {cause}")


if __name__ == "__main__":
    main()
