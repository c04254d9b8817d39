import pytest

from skillwire.facts.read_only import read_only_claim
from skillwire.text.source import Source


def claim(text):
    span = read_only_claim(Source("/a.md", text))
    return span and text[span.start : span.end]


@pytest.mark.parametrize(("text", "words"), [
    ("---\ndescription: Read-only code reviewer\n---\n", "Read-only"),
    ("---\ndescription: Lists licences without changing anything.\n---\n", "without changing anything"),
    ("İ🙂 You are a **read-only** analyst.", "read-only"),
    ("Advice only — does not modify files or commit.", "not modify files"),
    ("Use when a build fails. Do not modify files.", "not modify files"),
    ("- NEVER create, edit or delete any files.\r\n", "NEVER create, edit or delete any files"),
])
def test_claims_about_the_whole_agent(text, words):
    assert claim(text) == words


@pytest.mark.parametrize("text", [
    "Run read-only queries against the replica.",
    "Keep the reference decks\nread-only.",
    "Never modify files\noutside the output folder.",
    "If the tests fail, do not edit files.",
    "- If the plan is missing, print `No plan found. Make one first.` and do not modify any files.",
    "## Phase 1\n\nYou are read-only.",
    "```\nYou are read-only.\n```",
    "You are read-only.\n\nWrite your findings to `report.md`.",
])
def test_claims_about_a_part_or_about_something_else(text):
    assert claim(text) is None
