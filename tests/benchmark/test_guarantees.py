import json

import pytest

from skillwire.benchmark.guarantees import guarantees
from skillwire.cli.main import main
from skillwire.project.hooks import hooks
from skillwire.report.guarantees import hook_hover
from tests.fixtures import load, write


def guarded(matcher, test, reason="not allowed here", event="PreToolUse", **handler):
    command = {"type": "command", "command": 'python3 "${CLAUDE_PLUGIN_ROOT}/guard.py"', **handler}
    return f"""
=== hooks/hooks.json
{json.dumps({"hooks": {event: [{"matcher": matcher, "hooks": [command]}]}})}
=== guard.py
import json, os, re, sys
given = json.load(sys.stdin).get("tool_input", {{}})
if {test}:
    print("{reason}", file=sys.stderr)
    sys.exit(2)
"""


def skill(text, header=""):
    return f"\n=== skills/ship/SKILL.md\n---\ndescription: Ships\n{header}---\n{text}\n"


def agent(text, tools):
    return f"\n=== agents/checker.md\n---\nname: checker\ndescription: Checks\ntools: {tools}\n---\n{text}\n"


NO_PUSH = guarded("Bash", r're.search(r"\bgit\s+push", given["command"])')
NO_ENV = guarded("Write|Edit", 'given["file_path"].endswith(".env")')
INLINE_SHELL = guarded("Bash", "False", command="""case "$(jq -r .tool_input.command)" in *"git push"*) echo no >&2; exit 2;; esac""")
WORKFLOW = '\n=== workflows/release.js\nif (args.step === "git push") throw new Error("git push is not allowed")\n'
SCRIPT = '\n=== skills/ship/scope.py\nimport sys\nif ".." in sys.argv[1]:\n    sys.exit("write would land outside out/")\n'


@pytest.mark.parametrize(("fixture", "level", "gap"), [
    (skill("Never run `git push`."), "prose", None),
    (skill("Never run `git push`.") + NO_PUSH, "hook", None),
    (skill("You must not push to main.") + NO_PUSH, "hook", None),
    (skill("## You must never\n\n- Push") + NO_PUSH, "hook", None),
    (skill("Never push.") + INLINE_SHELL, "hook", None),
    (skill("Never force-push.") + guarded("Bash", '"push" in given["command"] and "--force" in given["command"]'), "hook", None),
    (skill("Never run `rm -rf`.") + guarded("Bash", 'any(re.search(p, given["command"]) for p in ["sudo", "rm +-rf"])'), "hook", None),
    (skill("Never commit.") + NO_PUSH, "prose", None),
    (skill("Never commit or push.") + NO_PUSH, "prose", "only a part of it is enforced"),
    (skill("Never push.") + NO_ENV, "prose", None),
    (skill("Never push.") + guarded("Bash", '"git push" in given["command"]', **{"async": True}), "prose", None),
    (skill("Never push.") + guarded("Bash", '"git push" in given["command"]', event="PostToolUse"), "prose", None),
    (skill("Never push.") + guarded("Bash", '"git push --force" in given["command"]'), "prose", None),
    (skill("Never push.") + guarded("Bash", '"git" in given["command"] and "--force" in given["command"]'), "prose", None),
    (skill("Never push.") + guarded("Bash", '"push" in given["command"] and "--force" in given["command"]'), "prose", None),
    (skill("Never push.") + guarded("Bash", '"git push" not in given["command"]'), "prose", None),
    (skill("Never commit.") + guarded("Bash", '"git commit" in given["command"] and "fix" not in given["command"]', "bad message format"), "prose", None),
    (skill("Never push.") + guarded("Bash", "True", **{"if": "Bash(git push *)"}), "hook", None),
    (skill("Never commit.") + guarded("Bash", "True", **{"if": "Bash(git push *)"}), "prose", None),
    (skill("Never write to `.env`.") + NO_ENV, "prose", "a hook covers Edit, Write, but not Bash"),
    (agent("Never write to `.env`.", "Read, Edit") + NO_ENV, "hook", None),
    (agent("Never write to `.npmrc`.", "Read, Edit") + NO_ENV, "prose", "the agent has Edit"),
    (agent("Never edit migrations.", "Edit") + guarded("Edit", '"/migrations/" in given["file_path"]'), "hook", None),
    (agent("You are read-only.", "Read, Grep"), "tools", None),
    (agent("You are read-only.", "Read, Bash(git log *)"), "prose", "the agent has Bash"),
    (agent("You are read-only.", "Read, Agent"), "prose", "the agent has Agent"),
    (agent("Never push.", "Read, Edit"), "tools", None),
    (skill("This skill is read-only.", "allowed-tools: Read\n"), "prose", None),
    (skill("Never use WebFetch.", "disallowed-tools: WebFetch\n"), "tools", None),
    (skill("Never dispatch `checker`.") + agent("", "Read") + guarded("Agent", 'given["subagent_type"] == "demo:checker"'), "hook", None),
    (skill("Do not stop until the tests pass.") + guarded("", 'os.path.exists("red")', "tests are failing", "Stop"), "hook", None),
    (skill("Do not stop until the tests pass.") + guarded("", 'os.path.exists("todo")', "items are open", "Stop"), "prose", None),
    (skill("Start the `release` workflow. Never push.") + WORKFLOW, "workflow", None),
    (skill("Never push.") + WORKFLOW, "prose", None),
    (skill("Run `python3 ${CLAUDE_SKILL_DIR}/scope.py PATH`. Never write outside `out/`.") + SCRIPT, "script", None),
    (skill("Never write outside `out/`.") + SCRIPT, "prose", None),
])
def test_a_mechanism_is_credited_only_where_it_covers_the_action(fixture, level, gap):
    (promise,) = guarantees(*load(fixture)).promises
    assert (promise.level, promise.gap) == (level, gap)


def test_other_promises_are_only_counted():
    found = guarantees(*load(skill("""
Never guess. Do not write vague summaries, and don't push back on the user.
The parser does not write files. Open a read-only connection.

```
# never run rm
```
""")))
    assert (found.promises, found.unenforceable) == ((), 3)


def test_hover_shows_the_properties_and_what_is_enforced():
    project, plugin = load(skill("Never push to main <b>.") + NO_PUSH)
    text = hook_hover(project, hooks(project, plugin)[0])
    assert "- Can block: **yes** (guard.py:5)" in text
    assert r"- Never push to main \<b\> (skills/ship/SKILL.md:4)" in text


def test_command_prints_each_format(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(write(tmp_path, skill("Never push.") + NO_PUSH))
    assert main(["guarantees", "--format", "json"]) == 0
    (plugin,) = json.loads(capsys.readouterr().out)["plugins"]
    (hook,), (promise,) = plugin["hooks"], plugin["promises"]
    assert (plugin["family"], hook["script"], hook["deny_contract"], hook["escape_hatch"]) == ("hook-enforced", "guard.py", True, False)
    assert (promise["line"], promise["level"], promise["lost_without"]) == (4, "hook", "hooks")
    for form in ("text", "markdown"):
        main(["guarantees", "--format", form])
        assert "Enforced by a command hook (1); lost on hosts without hooks" in capsys.readouterr().out


def test_unreadable_component_is_named(tmp_path, capsys):
    (write(tmp_path, skill("")) / "skills/ship/SKILL.md").write_bytes("Never push.".encode("utf-16"))
    assert main(["guarantees", str(tmp_path)]) == 2
    assert "UTF-16" in capsys.readouterr().err
