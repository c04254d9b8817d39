import pytest

from skillwire.project.database import Interrupted
from skillwire.workspace.preview import LARGE_PLUGIN
from skillwire.workspace.session import Session
from tests.fixtures import write

HEADER = "---\ndescription: Surveys\n---\n"
BODY = 'Write `.tides/stations.json` for the next step:\n\n```json\n{"id": "n1"}\n```\n\nThen invoke `demo:s1`.\n'


def opened(folder, size):
    write(folder, "".join(f"=== skills/s{number}/SKILL.md\n{HEADER}Go.\n" for number in range(size)))
    session, path = Session(), f"{folder.as_posix()}/skills/s0/SKILL.md"
    session.open(path, HEADER + BODY)
    session.current_diagnostics(path)
    session.edit(path, HEADER.replace("Surveys", "Surveys\nargument-hint: [a] [b]") + BODY)
    session.sync()
    return session, path


def places(diagnostics):
    return {(each.rule, each.finding.span) for each in diagnostics if each.severity in ("error", "warning")}


def test_a_large_plugin_shows_new_local_findings_and_moves_the_others_along(tmp_path):
    session, path = opened(tmp_path, LARGE_PLUGIN + 1)
    early = places(session.preview(path))
    assert {rule for rule, _ in early} == {"unquoted-value", "unconsumed-sidecar"}
    assert early == places(session.current_diagnostics(path))


def test_a_small_plugin_has_no_preview(tmp_path):
    session, path = opened(tmp_path, 3)
    assert session.preview(path) is None


@pytest.mark.parametrize("steps", [0, 5, 40, 150])
def test_an_interrupted_check_ends_with_the_same_result(tmp_path, steps):
    session, path = opened(tmp_path, 3)
    session.project.should_stop = iter([False] * steps + [True]).__next__
    with pytest.raises(Interrupted):
        session.current_diagnostics(path)
    session.project.should_stop = None
    assert places(session.current_diagnostics(path)) == places(opened(tmp_path, 3)[0].current_diagnostics(path))
