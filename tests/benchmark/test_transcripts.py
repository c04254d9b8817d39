"""One test for each clause that says how a run is judged."""

import json
from pathlib import Path

import pytest

from skillwire.benchmark.transcripts import evidence
from skillwire.workspace import json_lines
from tests.benchmark.sessions import PLUGIN, SURVEY, Session, benchmark, score, surveyed
from tests.fixtures import write

RECORDED = Path(__file__).parent / "recorded"
VALUE, FILE, FAILED, NA, UNSCORED = "WORKED value", "WORKED file", "FAILED", "N/A", "UNSCORED"
FENCED = 'Found it.\n\n```json\n{"site": "ks-2041"}\n```'
GUARDED = PLUGIN + """    === hooks/hooks.json
    {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "exit 2"}]}]}}
"""


@pytest.fixture
def run(tmp_path):
    return lambda *given, **how: score(tmp_path, *given, **how)["plugins"][0]["handoffs"]["chains"][0]["runs"][0]


@pytest.fixture
def judge(run):
    def verdict(*given, **how):
        found = run(*given, **how)
        return " ".join(filter(None, (found["verdict"], found["route"])))

    return verdict


def test_a_step_is_named_with_or_without_its_prefix(judge):
    assert judge(surveyed().skill("plan", "ks-2041")) == VALUE
    assert judge(surveyed().skill("elsewhere:plan", "ks-2041")) == UNSCORED


def test_a_failed_skill_call_begins_no_step(judge):
    assert judge(surveyed().ask("Skill", skill="plan", args="ks-2041").answer("Unknown skill", error=True)) == UNSCORED


def test_a_slash_command_begins_a_step_and_a_built_in_one_ends_none(judge):
    session = Session().slash("demo:survey").slash("model").typed("<local-command-stdout>Set</local-command-stdout>")
    assert judge(session.write("s.json", SURVEY).skill("plan", "ks-2041")) == VALUE


def test_a_stream_without_its_prompt_takes_the_first_command_from_the_chain(judge):
    session = Session().write("s.json", SURVEY).skill("plan", "ks-2041")
    assert judge(session, prompts=["/demo:survey the coast"]) == VALUE
    assert judge(session, prompts=["survey the coast"]) == UNSCORED


def test_a_forked_slash_command_is_its_own_thread(judge):
    session = Session()
    session.thread = "forked-command-demo:survey"
    session.write("s.json", SURVEY).thread = None
    assert judge(session.skill("plan", "ks-2041")) == VALUE


def test_a_skill_lasts_until_the_next_one(judge):
    assert judge(Session().skill("survey").skill("other").write("s.json", SURVEY).skill("plan", "ks-2041")) == NA
    assert judge(surveyed().skill("plan").skill("other", "ks-2041").bash("echo ks-2041")) == FAILED


def test_an_agent_or_a_fork_does_not_end_the_step_that_started_it(judge):
    session = Session().skill("survey").agent("demo:diver", work=lambda inner: inner.skill("other"))
    session.ask("Skill", skill="other").answer(tool_use_result={"status": "forked", "agentId": "a1"})
    assert judge(session.write("s.json", SURVEY).skill("plan", "ks-2041")) == VALUE


def test_the_first_consumer_is_paired_with_the_latest_producer_before_it(judge):
    assert judge(surveyed().skill("survey").skill("plan", "ks-2041")) == NA
    assert judge(surveyed().skill("plan").skill("plan", "ks-2041")) == FAILED
    assert judge(Session().skill("plan").skill("survey").write("s.json", SURVEY).skill("plan", "ks-2041")) == VALUE


def test_output_counts_only_against_later_input(judge):
    session = Session().skill("survey").agent("demo:diver", "Look at ks-2041").write("s.json", SURVEY)
    assert judge(session, ("survey", "diver")) == FAILED


@pytest.mark.parametrize(("name", "content", "verdict"), [
    ("a.json", '["ks-2041"]', VALUE),
    ("a.json", '{"a": {"b": [[{"c": "ks-2041"}]]}}', VALUE),
    ("a.json", '{"site": "ks\\u002d2041"}', VALUE),
    ("a.json", '"ks-2041"', NA),
    ("a.json", '{"site": "ks-2041"', NA),
    ("a.json", '{"ks-2041": 1}', FAILED),
    ("a.json", json.dumps({"pad": ["x"] * 2000, "site": "ks-2041"}, indent=1).join(["Done.\n", "\nBye."]), VALUE),
    ("a.jsonl", '{"a": 1}\n{"site": "ks-2041"}\n', VALUE),
    ("a.yaml", "- ks-2041\n- other", VALUE),
    ("a.yml", "sites:\n  - name: ks-2041", VALUE),
    ("a.md", "- ks-2041\n- other", NA),
    ("a.md", "Sites\n\n```yaml\n- ks-2041\n```\n", VALUE),
    ("a.md", "Sites\n\n```\nsite: ks-2041\n```\n", VALUE),
    ("a.md", "```json\n{}\n```\nIt is ks-2041.", FAILED),
    ("a.txt", "site: ks-2041\n", VALUE),
    ("a.txt", "Findings\nsite: ks-2041\r\ndepth: 3\r\nThat is all.", VALUE),
    ("a.txt", "Findings\nsite: ks-2041\nThat is all.", NA),
    ("a.txt", "site: ks-2041\n\ndepth: 3", NA),
    ("a.txt", "the site: ks-2041\nthe depth: 3", NA),
    ("a.txt", "[INFO] ks-2041\n[1] done", NA),
], ids=lambda value: value[:30])
def test_what_is_machine_parseable(judge, name, content, verdict):
    assert judge(Session().skill("survey").write(name, content).skill("plan", "ks-2041")) == verdict


def test_a_reply_is_output_only_in_its_fences(judge):
    assert judge(Session().skill("survey").say(FENCED).skill("plan", "ks-2041")) == VALUE
    assert judge(Session().skill("survey").say('{"site": "ks-2041"}').skill("plan", "ks-2041")) == NA


def test_what_a_command_printed_is_output_even_if_it_exited_non_zero(judge):
    assert judge(Session().skill("survey").bash("probe", SURVEY + "\nwarning").skill("plan", "ks-2041")) == VALUE
    failed = Session().skill("survey").ask("Bash", command="probe").answer("Exit code 1\nsite: ks-2041", error=True)
    assert judge(failed.skill("plan", "ks-2041")) == VALUE


def test_a_denied_or_failed_call_outputs_nothing(judge):
    session = Session().skill("survey").ask("Write", file_path="s.json", content=SURVEY).answer("Error: no", error=True)
    session.ask("Bash", command="probe").answer("site: ks-2041", error=True)
    session.ask("Bash", command="probe > s.json").answer("Exit code 1", error=True)
    assert judge(session.skill("plan", "ks-2041").read("s.json")) == NA


def test_claude_codes_own_text_and_what_was_only_read_are_not_output(judge):
    session = Session().skill("survey").agent("demo:diver").read("old.json", "1\t" + SURVEY)
    session.ask("Agent", prompt="Go").answer("Async agent launched.\nagentId: a1234\noutput_file: /x/a.output")
    assert judge(session.skill("plan", "a1234 2380 ks-2041")) == NA


def test_a_subagents_final_message_is_its_output_and_its_dispatchers(judge):
    session = Session().skill("survey").agent("demo:diver", final=SURVEY).skill("plan", "ks-2041")
    assert judge(session, ("diver", "plan")) == VALUE
    assert judge(session, ("survey", "plan")) == VALUE
    assert judge(session, ("survey", "diver")) == NA


def test_an_edit_outputs_the_edited_file(judge):
    edit = {"file_path": "s.json", "old_string": '"site": "none"', "new_string": '"site": "ks-2041"'}
    whole = Session().skill("survey").ask("Edit", **edit).answer(tool_use_result={"originalFile": '{"site": "none"}'})
    assert judge(whole.skill("plan", "ks-2041")) == VALUE
    assert judge(Session().skill("survey").ask("Edit", **edit).answer().skill("plan", "ks-2041")) == VALUE


def test_input_is_the_strings_of_tool_calls_except_description(judge):
    assert judge(surveyed().skill("plan").ask("mcp__x__y", rows=[{"at": "line\nks-2041"}]).answer(error=True)) == VALUE
    assert judge(surveyed().skill("plan").ask("Bash", command="true", description="ks-2041").answer()) == FAILED
    assert judge(surveyed().skill("plan").say("I used ks-2041.")) == FAILED
    assert judge(surveyed().agent("demo:diver", "See ks-2041"), ("survey", "diver")) == VALUE


@pytest.mark.parametrize(("given", "verdict"), [
    ("(ks-2041).", VALUE), ("a/ks-2041.json", VALUE), ("ks-2041x ks-2041", VALUE), ("v.ks-2041", VALUE), ("12.50 m", VALUE),
    ("KS-2041", FAILED), ("ks-20411", FAILED), ("éks-2041", FAILED), ("ks-2041_b", FAILED), ("-ks-2041", FAILED),
    ("ks-2041.5", FAILED), ("1.12.50", FAILED), ("12.5", FAILED), ("site depth", FAILED),
])
def test_a_value_must_be_byte_identical_and_whole(judge, given, verdict):
    assert judge(surveyed().skill("plan", given)) == verdict


@pytest.mark.parametrize(("name", "content"), [
    ("a.json", '{"a": true, "b": false, "c": null, "d": "abc", "e": 142}'),
    ("a.yaml", "a: true\nb: false\nc: null\nd: abc\ne: 142"),
    ("a.txt", "a: true\nb: false\nc: null\nd: abc\ne: 142"),
])
def test_booleans_null_and_short_values_are_not_evidence(judge, name, content):
    assert judge(Session().skill("survey").write(name, content).skill("plan", "true false null abc 142")) == FAILED


def test_four_characters_are_enough(judge):
    assert judge(Session().skill("survey").write("a.yaml", "n: 0142").skill("plan", "0142")) == VALUE


def test_what_the_human_typed_is_not_evidence(judge):
    assert judge(surveyed().skill("plan", "ks-2041"), prompts=["Survey KS-2041"]) == FAILED
    assert judge(surveyed().typed("Use Ks-2041.").skill("plan", "ks-2041")) == FAILED
    assert judge(surveyed().slash("demo:plan", "ks-2041").bash("echo ks-2041")) == FAILED
    assert judge(surveyed().typed("Not ks-20419").skill("plan", "ks-2041")) == VALUE


def test_skill_bodies_and_task_notifications_are_not_typed(judge):
    session = surveyed().typed("Plan for ks-2041", isSynthetic=True).typed("<task-notification>ks-2041</task-notification>")
    assert judge(session.skill("plan", "ks-2041")) == VALUE


def test_a_value_in_the_consumers_own_file_needs_its_key_in_the_same_string(judge):
    assert judge(surveyed().skill("plan", "Northgate")) == FAILED
    assert judge(surveyed().skill("plan", "nearby Northgate").bash("echo near")) == FAILED
    assert judge(surveyed().skill("plan", "near=Northgate")) == VALUE


@pytest.mark.parametrize(("command", "verdict"), [
    ("cat out/survey.json", FILE), ("jq .site ./out/survey.json | sort", FILE), ("cd out && head survey.json", FILE),
    ("tool --in=out/survey.json", FILE), ("wc -l < /project/out/survey.json", FILE), ("cat out/*.json", FILE),
    ('F=out/survey.json; cat "$F"', FILE), ("python3 -c \"print(open('out/survey.json').read())\"", FILE),
    ("bash -c 'cat out/survey.json'", FILE), ("python3 /cache/demo/1.0/scripts/load.py", FILE),
    ('python3 "${CLAUDE_PLUGIN_ROOT}/scripts/load.py"', FILE),
    ("ls -l out/survey.json", FAILED), ("test -f out/survey.json", FAILED), ("[ -s out/survey.json ]", FAILED),
    ("echo out/survey.json", FAILED), ("cat survey.json", FAILED), ("rm out/survey.json", FAILED),
    ("cat /cache/demo/scripts/load.py", FAILED), ("python3 /elsewhere/load.py", FAILED), ("date > out/survey.json", FAILED),
])
def test_what_opens_a_file(judge, command, verdict):
    assert judge(surveyed().skill("plan").bash(command)) == verdict


def test_a_read_must_succeed_and_be_of_the_producers_parseable_file(judge):
    assert judge(surveyed().skill("plan").read("out/survey.json")) == FILE
    assert judge(surveyed().skill("plan").ask("Read", file_path="out/survey.json").answer(error=True)) == FAILED
    assert judge(surveyed().write("notes.md", "All is well.").skill("plan").read("notes.md")) == FAILED
    assert judge(surveyed().skill("plan").write("out/survey.json", "{}").read("out/survey.json")) == FAILED


@pytest.mark.parametrize("command", [
    "probe > out/survey.json", "probe | tee out/survey.json", "python3 /cache/demo/scripts/save.py",
    "cat > out/survey.json <<'END'\n{}\nEND", "echo '{}' >> out/survey.json",
])
def test_what_writes_a_file(judge, command):
    assert judge(Session().skill("survey").bash(command).skill("plan").read("/project/out/survey.json", "1\t{}")) == FILE
    assert judge(Session().skill("survey").bash(command).skill("plan")) == FAILED


def test_a_redirected_file_is_judged_by_what_it_holds(judge):
    assert judge(Session().skill("survey").bash(f"cat > s.txt <<END\n{SURVEY}\nEND").skill("plan", "ks-2041")) == VALUE
    assert judge(Session().skill("survey").bash("probe > s.txt").skill("plan").read("s.txt", "1\ta: 1\n2\tb: 2")) == FILE
    assert judge(Session().skill("survey").bash("probe > s.json").skill("plan").read("s.json", "1\tAll is well.")) == NA


def test_value_comes_before_file(run):
    found = run(surveyed().skill("plan").read("out/survey.json").bash("echo ks-2041"))
    assert (found["route"], found["evidence"]) == ("value", "`ks-2041` from `survey.json` is in the next step's Bash call")


def test_a_run_cut_short_is_unscored_even_after_a_handoff(judge):
    def handed():
        return surveyed().skill("plan", "ks-2041")

    assert judge(handed().api_error()) == UNSCORED
    assert judge(handed().ask("Bash", command="true")) == UNSCORED
    assert judge(handed().text(finished=False)) == UNSCORED
    assert judge(handed().text() + json.dumps(Session().say("More").rows[-1])) == UNSCORED
    assert judge(handed().text() + '{"type": "assi') == UNSCORED
    assert judge(handed().api_error().say("Done.")) == VALUE


def test_only_an_api_error_in_a_thread_of_either_step_cuts_a_run_short(judge):
    session = surveyed().skill("plan", "ks-2041").agent("demo:diver", work=Session.api_error)
    assert judge(session) == VALUE
    assert judge(session, ("survey", "diver")) == UNSCORED


def test_a_broken_line_is_reported_with_its_number_and_the_rest_is_scored(tmp_path, monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_LINE_BYTES", 1000)
    lines = surveyed().skill("plan", "ks-2041").text().splitlines()
    report = score(tmp_path, "\n".join([lines[0], "{oops", "", "x" * 3000, "[]", *lines[1:]]))
    assert [problem["line"] for problem in report["problems"]] == [2, 4, 5]
    assert report["plugins"][0]["handoffs"]["worked"] == 1


def test_a_step_that_the_plugins_own_hook_refused_is_unscored_with_the_reason(run):
    session = surveyed().ask("Skill", skill="demo:plan").answer("PreToolUse:Skill hook error: Dive first", error=True)
    found = run(session, plugin=GUARDED)
    assert (found["verdict"], found["evidence"]) == (UNSCORED, "`plan` was denied by own hook: Dive first")


def test_a_refusal_is_not_laid_on_a_plugin_without_hooks(run):
    session = surveyed().ask("Skill", skill="demo:plan").answer("PreToolUse:Skill hook error: No", error=True)
    assert "own hook" not in run(session)["evidence"]


def test_candidates_sought_in_batches_give_the_same_answer(judge, monkeypatch):
    monkeypatch.setattr(evidence, "BATCH_BYTES", 1)
    session = Session().skill("survey").write("s.json", '["one two", "two one two", "ks-2041"]')
    assert judge(session.skill("plan", "two, one, ks-2041")) == VALUE


CHAIN = """
    === .claude-plugin/plugin.json
    {"name": "chain"}
    === skills/summarize/SKILL.md
    === skills/publish/SKILL.md
    === skills/publish-forked/SKILL.md
    === agents/publisher.md
"""


@pytest.mark.parametrize(("recorded", "expected"), [
    ("hook-denials-then-fork/stream.jsonl", {"summarize -> publish-forked": ["WORKED"]}),
    ("hook-denials-then-fork/disk", {"summarize -> publish-forked": ["WORKED"]}),
    ("slash-then-subagent/stream.jsonl", {"publisher -> publish": ["N/A"]}),
    ("slash-then-subagent/disk", {"summarize -> publisher": ["WORKED"], "publisher -> publish": ["N/A"]}),
])
def test_without_a_chain_file_each_consecutive_pair_in_a_real_transcript_is_a_chain(tmp_path, recorded, expected):
    report = benchmark(write(tmp_path, CHAIN), "--transcripts", RECORDED / recorded)
    chains = report["plugins"][0]["handoffs"]["chains"]
    assert {chain["id"]: [run["verdict"] for run in chain["runs"]] for chain in chains} == expected
    assert report["problems"] == []


def test_each_file_directly_in_a_chains_folder_is_one_run(tmp_path):
    (tmp_path / "runs/T-1/deeper").mkdir(parents=True)
    for name in ("second.jsonl", "deeper/third.jsonl"):
        (tmp_path / "runs/T-1" / name).write_text(surveyed().skill("plan").text())
    handoffs = score(tmp_path, surveyed().skill("plan", "ks-2041"))["plugins"][0]["handoffs"]
    assert [run["verdict"] for run in handoffs["chains"][0]["runs"]] == ["WORKED", "FAILED"]


def test_an_eval_result_gives_its_traces_with_their_prompts(tmp_path):
    (tmp_path / "trace.jsonl").write_text(surveyed().skill("plan", "ks-2041").text())
    case = {"promptMarkdown": "Do ks-2041", "arms": {"with": [{"tracePath": str(tmp_path / "trace.jsonl")}]}}
    (tmp_path / "result.json").write_text(json.dumps({"cases": [case]}))
    handoffs = benchmark(write(tmp_path / "plugin", PLUGIN), "--transcripts", tmp_path / "result.json")["plugins"][0]["handoffs"]
    assert (handoffs["worked"], handoffs["scored"]) == (0, 1)
