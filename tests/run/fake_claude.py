"""Stands in for `claude`: it answers each prompt by acting out the word that the prompt begins with."""

import json
import os
import sys
import time


def send(**event):
    print(json.dumps(event), flush=True)


def call(tool, **given):
    send(type="assistant", message={"id": tool, "content": [{"type": "tool_use", "id": "t", "name": tool, "input": given}]})
    send(type="user", message={"content": [{"type": "tool_result", "tool_use_id": "t", "content": "ok"}]})


with open(os.environ["FAKE_LOG"], "a") as log:
    print(json.dumps({"argv": sys.argv[1:], "files": sorted(os.listdir())}), file=log)
open("left-behind", "w").close()
init = {"plugins": [{"name": "demo", "path": sys.argv[sys.argv.index("--plugin-dir") + 1]}], "skills": ["demo:plan", "debug"]}
trouble = os.environ.get("FAKE_TROUBLE")
for line in sys.stdin:
    prompt = json.loads(line)["message"]["content"]
    init["plugins"] += [{"name": "intruder", "path": "/elsewhere"}] * (trouble == "plugin")
    init["skills"] += ["my-own"] * (trouble == "skill")
    send(type="system", subtype="init", cwd=os.getcwd(), **init)
    if prompt.startswith("survey"):
        call("Skill", skill="demo:survey")
        call("Write", file_path="survey.json", content='{"site": "ks-2041"}')
    else:
        call("Skill", skill="demo:plan", args="" if trouble else "ks-2041")
        if trouble == "hang":
            time.sleep(60)
        if trouble == "crash":
            sys.exit("Not logged in")
        if trouble == "rate":
            send(type="result", subtype="success", is_error=True, api_error_status=429, result="API Error: 429")
        if trouble == "turns":
            send(type="result", subtype="error_max_turns", is_error=True)
    send(type="result", subtype="success", is_error=False)
