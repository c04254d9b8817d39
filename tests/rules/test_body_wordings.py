"""Faults of paths, names and placeholders as several authors would write them, each with what only looks like it."""

import pytest

from tests.fixtures import diagnose, memory_tree

OWN = "=== skills/sync/scripts/pull.py\n=== guide.md\n=== skills/sync/SKILL.md\n"
CACHE = ".claude/plugins/cache/harbour"
PROJECT = "=== .claude/skills/seed/scripts/load.py\n=== .claude/skills/seed/SKILL.md\n"
COMMAND = PROJECT + "Seed it.\n=== .claude/commands/reset.md\n"
TWO = "=== commands/trim.md\n---\nargument-hint: <branch> <tag>\n---\n"
GATED = "=== skills/deploy/SKILL.md\n---\ndisable-model-invocation: true\n---\n=== skills/build/SKILL.md\n"
MENU = "=== skills/plan/SKILL.md\nPlan.\n=== skills/menu/SKILL.md\n"
TABLE = MENU + "| When | Go to |\n|---|---|\n| No plan | `demo:plan` |\n"


def shell(code):
    return f"```bash\n{code}\n```\n"


FAULTS = {
    "home-path-in-body": [
        OWN + shell(f"python3 ~/{CACHE}/demo/1.0.0/skills/sync/scripts/pull.py"),
        OWN + f'Run `python3 "$HOME/{CACHE}/demo/9f3c2ab/skills/sync/scripts/pull.py"`.',
        OWN + f"Read `${{HOME}}/{CACHE}/demo/skills/sync/scripts/pull.py`.",
        OWN + r"Open `C:\Users\ines\demo\guide.md` and follow it.",
        OWN + shell(r'python "D:\\Users\\ines\\src\\skills\\sync\\scripts\\pull.py"'),
        OWN + "Run `python C:/Users/ines/demo/skills/sync/scripts/pull.py`.",
        OWN + "Run `python /c/Users/ines/demo/skills/sync/scripts/pull.py`.",
        OWN + "Run `python /mnt/c/Users/ines/demo/skills/sync/scripts/pull.py`.",
        OWN + r"Read `C:\Users\ines\Documents\rates.csv`.",
    ],
    "missing-bundled-file": [
        PROJECT + "Run `python3 .claude/skills/seed/scripts/fill_db.py`.",
        PROJECT + "Read `.claude/skills/seed/references/tables.md` first.",
        PROJECT + shell("./.claude/skills/seed/scripts/wipe.sh --all"),
        PROJECT + shell("uv run .claude/skills/seed/scripts/fill_db.py"),
        PROJECT + "The loader is `.claude/skills/seed/load.py`.",
        COMMAND + shell("bash .claude/skills/seed/scripts/wipe.sh"),
    ],
    "argument-in-code": [
        TWO + shell(r"perl -pe 's/v(\d+)/$1/' CHANGES"),
        TWO + r"Run `perl -i.bak -pe 's{(\w+)_old}{$1}g' list.txt`.",
        TWO + shell(r"git tag | ruby -ne 'puts $1 if /^v(\d+)/'"),
        TWO + shell(r"git tag | perl -ne 'print $1 if /^v(\d+)/'"),
        TWO + shell("""node -e 'console.log(process.version.replace(/v(.*)/, "$1"))'"""),
        TWO + shell("cat > check.sh <<'EOF'\n#!/bin/sh\ngrep -q WIP \"$1\"\nEOF"),
    ],
    "user-only-handoff": [
        GATED + "Without asking the user, run `/demo:deploy` yourself.",
        GATED + "When the build passes, automatically run `/demo:deploy`.",
        GATED + "Immediately invoke `demo:deploy`.",
        GATED + "**REQUIRED SUB-SKILL:** Use demo:deploy",
        GATED + "You **must** use `demo:deploy`.",
        GATED + "**Last step:** Invoke `demo:deploy`.",
        GATED + "Once the tag exists, invoke\n`demo:deploy` and wait.",
        GATED + "- Once the tag exists,\n  invoke the\n  `demo:deploy` skill.",
        GATED + "> Tag it and\n> invoke `demo:deploy`.",
    ],
    "dangling-reference": [
        TABLE + "| Approved | `demo:announce` |\n",
        TABLE + "| Approved | `/demo:announce` |\n",
        MENU + "| Skill | Purpose |\n|---|---|\n| **demo:announce** | Tells the team |\n",
        MENU + "## Related skills\n\n- `demo:rollback` - for a bad release\n",
        MENU + "Related agents:\n\n- demo:checker (reads the diff)\n",
        MENU + "1. `demo:plan`: first\n2. `demo:announce`: last\n",
    ],
}
LOOKALIKES = {
    "home-path-in-body": [
        OWN + shell(f"python3 ~/{CACHE}/other/1.0.0/skills/sync/scripts/pull.py"),
        OWN + shell(f"python3 ~/{CACHE}/demo/*/skills/sync/scripts/pull.py"),
        OWN + shell(f"ls ~/{CACHE}/demo/"),
        OWN + r"Read `C:\Users\you\demo\guide.md`.",
        OWN + r"Read `C:\Users\Public\rates.csv`.",
        OWN + r"Read `C:\Users\<name>\demo\guide.md`.",
        OWN + "Open https://example.org/home/ines/guide.md.",
    ],
    "missing-bundled-file": [
        PROJECT + "Run `python3 .claude/skills/seed/scripts/load.py`.",
        PROJECT + "Run `python3 .claude/skills/vendor/scripts/fill_db.py`.",
        PROJECT + "Write the totals to `.claude/skills/seed/totals.md`. Then read `.claude/skills/seed/totals.md`.",
        PROJECT + "Read `.claude/skills/seed/notes.md` if it exists.",
        OWN + "Run `python3 .claude/skills/sync/scripts/fill_db.py`.",
    ],
    "argument-in-code": [
        TWO + shell(r"perl -pe 's/v(\d+)/\$1/' CHANGES"),
        TWO + shell(r"perl -pe 's/VERSION/$1/' CHANGES"),
        TWO + shell(r"perl -pe 's/v(\d+)/$0/' CHANGES"),
        TWO + shell("""node -e 'require("./tag.js").make("$1")'"""),
        TWO + shell("""node -e 'fetch("https://example.org/tags").then(r => show("$1"))'"""),
        TWO + shell("cat > notes.txt <<'EOF'\nTagged $1\nEOF"),
    ],
    "user-only-handoff": [
        GATED + "Run `/demo:deploy` yourself.",
        GATED + "Without asking the user, never run `/demo:deploy`.",
        GATED + "Do not automatically run `/demo:deploy`.",
        GATED + "**For releases:** Use `demo:deploy`",
        GATED + "Tell the user to tag it and\ninvoke `demo:deploy`.",
    ],
    "dangling-reference": [
        TABLE + "| `demo:approved` | `demo:plan` |\n",
        TABLE + "| Approved | `demo:announce` (TODO) |\n",
        MENU + "## Labels\n\n- `demo:blocked` - waits for a person\n",
        MENU + "## Planned skills\n\n- `demo:rollback`\n",
        MENU + "- `demo:plan`\n\nStates:\n\n- `demo:blocked`\n",
        MENU + "| Old name | Skill |\n|---|---|\n| `demo:sketch` | `demo:plan` |\n",
    ],
}


def warnings(rule, fixture):
    return [each for each in diagnose(memory_tree(fixture), rule) if each.severity in ("error", "warning")]


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in FAULTS for each in FAULTS[rule]])
def test_a_fault_warns(rule, fixture):
    assert len(warnings(rule, fixture)) == 1


@pytest.mark.parametrize(("rule", "fixture"), [(rule, each) for rule in LOOKALIKES for each in LOOKALIKES[rule]])
def test_a_lookalike_does_not(rule, fixture):
    assert not warnings(rule, fixture)


@pytest.mark.parametrize("drive", ["C:", "/c", "/mnt/c"])
def test_the_drive_is_part_of_a_home_path(drive):
    (found,) = warnings("home-path-in-body", OWN + f"Read `{drive}/Users/ines/demo/guide.md`.")
    assert found.finding.message.startswith(f"`{drive}/Users/")
