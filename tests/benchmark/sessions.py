"""Builds small transcripts in the form that Claude Code writes, and scores them through the command."""

import contextlib
import io
import json

from skillwire.cli.main import main
from tests.fixtures import write

PLUGIN = """
    === skills/survey/SKILL.md
    Survey the coast.
    === skills/plan/SKILL.md
    Plan the repairs. Northgate floods first.
    === skills/other/SKILL.md
    Something else.
    === agents/diver.md
    Dive.
    === scripts/load.py
    import json
    print(json.load(open("out/survey.json"))["site"])
    === scripts/save.py
    import json
    json.dump({"site": 1}, open("out/survey.json", "w"))
"""
SURVEY = '{"site": "ks-2041", "depth": 12.50, "near": ["Northgate"]}'


class Session:
    """A stream-json transcript. Each method adds rows and returns the session."""

    def __init__(self):
        self.rows = [{"type": "system", "subtype": "init", "cwd": "/project"}]
        self.thread = self.last_call = None

    def add(self, kind, content, **extra):
        message = {"id": f"msg_{len(self.rows)}", "content": content}
        self.rows.append({"type": kind, "message": message, "parent_tool_use_id": self.thread, **extra})
        return self

    def typed(self, text, **extra):
        return self.add("user", text, **extra)

    def slash(self, name, arguments=""):
        return self.typed(f"<command-message>{name}</command-message>\n<command-name>/{name}</command-name>\n<command-args>{arguments}</command-args>")

    def say(self, text):
        return self.add("assistant", [{"type": "text", "text": text}])

    def ask(self, tool, **given):
        self.last_call = f"toolu_{len(self.rows)}"
        return self.add("assistant", [{"type": "tool_use", "id": self.last_call, "name": tool, "input": given}])

    def answer(self, text="ok", error=False, call=None, **extra):
        block = {"type": "tool_result", "tool_use_id": call or self.last_call, "content": text, "is_error": error}
        return self.add("user", [block], **extra)

    def skill(self, name, args=""):
        return self.ask("Skill", skill=name, args=args).answer()

    def write(self, path, content):
        return self.ask("Write", file_path=path, content=content).answer()

    def read(self, path, shown="ok"):
        return self.ask("Read", file_path=path).answer(shown)

    def bash(self, command, printed=""):
        return self.ask("Bash", command=command).answer(printed)

    def agent(self, name, prompt="Go", final="Done.", work=lambda session: None):
        call = self.ask("Agent", subagent_type=name, prompt=prompt).last_call
        self.thread = call
        work(self)
        self.thread = None
        detail = {"agentId": "a" + call, "content": [{"type": "text", "text": final}]}
        return self.answer("framed\nagentId: a1234\ntool_uses: 0\nduration_ms: 2380", call=call, tool_use_result=detail)

    def api_error(self):
        return self.add("assistant", [{"type": "text", "text": "API Error: 429"}], is_api_error_message=True)

    def text(self, finished=True):
        rows = [*self.rows, {"type": "result", "subtype": "success", "is_error": False}] if finished else self.rows
        return "".join(json.dumps(row) + "\n" for row in rows)


def surveyed():
    return Session().skill("demo:survey").write("/project/out/survey.json", SURVEY)


def command(*arguments):
    """The exit status and the standard output."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main([str(argument) for argument in arguments])
    return status, printed.getvalue()


def benchmark(*arguments):
    return json.loads(command("benchmark", *arguments, "--format", "json")[1])


def score(folder, session, ends=("survey", "plan"), prompts=(), plugin=PLUGIN, options=()):
    """The whole report on one run of one chain."""
    write(folder / "plugin", plugin)
    chain = {"id": "T-1", "plugin": "demo", "from": ends[0], "to": ends[1], "prompts": list(prompts)}
    (folder / "chains.yaml").write_text(json.dumps({"version": 1, "chains": [chain]}))
    (folder / "runs/T-1").mkdir(parents=True, exist_ok=True)
    (folder / "runs/T-1/run.jsonl").write_text(session if isinstance(session, str) else session.text())
    return benchmark(folder / "plugin", "--chains", folder / "chains.yaml", "--transcripts", folder / "runs", *options)
