import pytest

from tests.benchmark.sessions import PLUGIN, benchmark, command, score, surveyed
from tests.fixtures import write

SOUND = """
    === skills/survey/SKILL.md
    Write the findings to `out/survey.json`, in this shape:

    ```json
    {"site": "<id>", "depth": 0}
    ```

    Then run the `demo:plan` skill.
    === skills/plan/SKILL.md
    Read `out/survey.json`. Write the plan to `out/plan.json`, in this shape:

    ```json
    {"site": "<id>", "days": 0}
    ```

    Then run the `demo:survey` skill.
"""


def check(folder, *more):
    return command("benchmark", folder / "plugin", "--chains", folder / "chains.yaml", "--check", *more)[0]


def test_check_fails_on_a_fail_or_an_unscored_run_but_not_on_an_axis_without_input(tmp_path):
    statuses = []
    for session in (surveyed().skill("plan", "ks-2041"), surveyed().skill("plan"), surveyed()):
        score(tmp_path, session, plugin=SOUND)
        statuses.append(check(tmp_path, "--transcripts", tmp_path / "runs"))
    assert (statuses, check(tmp_path)) == ([0, 1, 1], 0)
    assert command("benchmark", write(tmp_path / "bare", PLUGIN), "--check")[0] == 1


def test_wiring_stands_beside_the_verdict_and_never_in_for_it(tmp_path):
    score(tmp_path, surveyed(), plugin=SOUND)
    handoffs = benchmark(tmp_path / "plugin", "--chains", tmp_path / "chains.yaml")["plugins"][0]["handoffs"]
    assert (handoffs["chains"][0]["wiring"], handoffs["ratio"], handoffs["verdict"]) == ("prose", None, "UNSCORED")


def test_a_reference_has_figures_and_no_verdict_and_an_unreadable_one_is_unscored(tmp_path):
    plugin, other = write(tmp_path / "a", SOUND), write(tmp_path / "b", PLUGIN)
    _, reference, absent = benchmark(plugin, "--reference", other, "--reference", tmp_path / "gone")["plugins"]
    assert (reference["family"], reference["structure"]["verdict"], reference["handoffs"]["verdict"]) == ("reference", None, None)
    assert reference["structure"]["n"] > 0
    assert (absent["structure"]["verdict"], absent["structure"]["median"]) == ("UNSCORED", None)


@pytest.mark.parametrize("style", ["text", "markdown", "html"])
def test_reports_name_thin_evidence_and_an_unparsed_contract(tmp_path, style):
    score(tmp_path, surveyed().skill("plan"), plugin=SOUND)
    assert check(tmp_path, "--transcripts", tmp_path / "runs", "--format", style, "--output", tmp_path / "report") == 1
    report = (tmp_path / "report").read_text(encoding="utf-8").lower()
    assert "thin" in report
    assert "documented contract, nothing downstream parses" in report


def test_names_stay_text(tmp_path):
    write(tmp_path, PLUGIN + '    === .claude-plugin/plugin.json\n    {"name": "<b>|[x](y)\\u001b[2J"}')
    assert "\x1b" not in command("benchmark", tmp_path)[1]
    assert "\\<b\\>\\|\\[x\\](y)" in command("benchmark", tmp_path, "--format", "markdown")[1]


@pytest.mark.parametrize(("text", "message"), [
    ("version: 2\nlinks: []", "chains.yaml:1: unknown version 2"),
    ("chains: []", "has no `version`"),
    ("version: 1\nchains:\n- {id: ../x, plugin: demo, from: a, to: b}", "chains.yaml:3: `id` is `../x`"),
    ("version: 1\nchains: [", "not valid YAML"),
    ("", "is empty"),
])
def test_a_bad_chain_file_is_refused_by_name(tmp_path, capsys, text, message):
    (write(tmp_path / "plugin", SOUND).parent / "chains.yaml").write_text(text)
    assert check(tmp_path) == 2
    assert message in capsys.readouterr().err
