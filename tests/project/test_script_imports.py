from skillwire.project.script_imports import with_imports
from tests.fixtures import ROOT, load


def imported(fixture, script):
    project, _ = load(fixture)
    return sorted(path.removeprefix(ROOT + "/") for path in with_imports(project, f"{ROOT}/{script}", ROOT)[1:])


def test_python_modules_beside_above_and_relative():
    assert imported("""
        === hooks/guard.py
        import json, near
        from lib import gates
        === hooks/near.py
        === hooks/json.py
        === scripts/lib/gates.py
        from .errors import Refused
        === scripts/lib/errors.py
        import near
    """, "hooks/guard.py") == ["hooks/near.py", "scripts/lib/errors.py", "scripts/lib/gates.py"]


def test_sourced_shell_files():
    assert imported("""
        === hooks/guard
        #!/usr/bin/env bash
        source "$(dirname "$0")/common.sh"
        . "${CLAUDE_PLUGIN_ROOT}/lib/more.sh"
        === hooks/common.sh
        === lib/more.sh
    """, "hooks/guard") == ["hooks/common.sh", "lib/more.sh"]


def test_relative_specifiers_only():
    assert imported("""
        === hooks/guard.ts
        import { deny } from "./reply.js";
        const fs = require("fs"), lib = require("../lib");
        === hooks/reply.ts
        === hooks/fs.js
        === lib/index.js
    """, "hooks/guard.ts") == ["hooks/reply.ts", "lib/index.js"]
