import json

import pytest

from skillwire.report.html import benchmark_html
from skillwire.workspace.benchmark import as_html, run_benchmark
from tests.fixtures import ROOT, load
from tests.programs import chromium

HOSTILE = "<img src=x onerror=alert(1)>"
PLUGIN = f"""
=== .claude-plugin/plugin.json
{json.dumps({"name": HOSTILE})}
=== skills/survey/SKILL.md
---
name: survey
---
Write the stations to `.tides/stations.json` for the next step. </pre><script>alert(1)</script>

Never edit source files.
Then invoke the `plan` skill.
=== skills/plan/SKILL.md
Plan the repairs.
=== skills/a"b/SKILL.md
Stands alone.
"""
RUN = {"transcript": "javascript:alert(1)", "verdict": "FAILED", "route": None, "evidence": f"`{HOSTILE}` was not used"}
CHAIN = {"id": "T-1", "from": "survey", "to": "plan", "control": False, "wiring": "none", "runs": [RUN]}

EVALS = {
    "plugin": "tides", "skill": "survey", "cases": 4, "cases_passed": 3, "assertions": 9, "assertions_passed": 8,
    "not_applicable": 0, "score_with": 0.9, "score_without": 0.5, "delta": 0.4, "exact_verdicts": 7, "judge_verdicts": 2,
    "consistent_failures": [], "flaky_failures": [{"case": HOSTILE, "assertion": "lists all", "failed": 1, "runs": 3}],
    "pass_without_plugin": [], "lost": [], "stability": None, "agreement": None, "known_wrong": None,
}


def page_text():
    project, plugin = load(PLUGIN)
    benchmark = run_benchmark(project, [plugin], ROOT)
    benchmark["plugins"][0]["handoffs"] |= {"chains": [CHAIN], "scored": 1, "ratio": 0, "verdict": "FAIL"}
    benchmark["problems"].append({"path": "runs/1.jsonl", "line": 7, "reason": "the line is not JSON"})
    benchmark["evals"].append(EVALS)
    return as_html(project, [plugin], ROOT, benchmark)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, tmp_path):
    """The report, opened from disk. A request, a dialog or a console message fails the test."""
    file = tmp_path / "benchmark.html"
    file.write_text(page_text(), encoding="utf-8")
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.goto(file.as_uri())
    yield page
    page.close()
    assert events == [file.as_uri()]


def test_names_and_text_stay_text(page):
    assert page.inner_text("h1") == HOSTILE
    assert page.locator("img, script").count() == 0
    assert all(link.get_attribute("href").startswith(("./", "#")) for link in page.locator("a").all())
    assert page.locator("a[data-path='skills/a\"b/SKILL.md']").count() == 1


def test_evidence_is_one_click_away(page):
    row = page.locator("details.file", has_text="survey").first
    link = row.locator("dd a").last
    assert not link.is_visible()
    row.locator("summary").click()
    assert link.is_visible()
    assert (link.get_attribute("data-path"), link.get_attribute("data-line")) == ("skills/survey/SKILL.md", "4")
    assert "</pre><script>" in row.locator("pre").last.inner_text()


def test_the_axes_stand_side_by_side(page):
    structure, handoffs = (each.bounding_box() for each in page.locator(".axes > section").all())
    assert structure["y"] == handoffs["y"]
    assert structure["x"] + structure["width"] <= handoffs["x"]


def test_broken_wires_the_ladder_and_problems_are_shown(page):
    assert "stations.json" in page.locator("svg .orphan").text_content()
    assert page.locator("svg .cross").count() == 2
    assert "edit source files" in page.locator(".ladder").text_content()
    assert "runs/1.jsonl:7" in page.inner_text("main")


def test_evals_are_shown(page):
    text = page.locator("section", has_text="Evals").inner_text()
    assert "+0.40" in text
    assert f"in {HOSTILE} failed 1 of 3 runs" in text


def test_it_follows_the_colour_scheme(page):
    colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_a_benchmark_of_nothing_is_still_a_page():
    assert "0 plugins" in benchmark_html({"version": 1, "plugins": [], "evals": [], "problems": []})
