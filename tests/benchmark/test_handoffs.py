import pytest

from skillwire.benchmark.handoffs import ChainRuns, tally
from skillwire.benchmark.transcripts.runs import Run
from skillwire.facts.chain_files import Chain

WORDS = {"W": "WORKED", "F": "FAILED", "N": "N/A", "U": "UNSCORED", "c": "FAILED", "C": "WORKED"}


def figures(family, outcomes, has_schema=False):
    """One letter a run; `c` and `C` are controls."""
    chains = [ChainRuns(Chain("id", "p", "a", "b", control=each in "cC"), [Run("t", WORDS[each], None, "")]) for each in outcomes]
    return tally(family, chains, has_schema)


@pytest.mark.parametrize(("family", "worked", "verdict"), [
    ("hook-enforced", 500, "PASS"), ("hook-enforced", 499, "INCONCLUSIVE"),
    ("hook-enforced", 251, "INCONCLUSIVE"), ("hook-enforced", 250, "FAIL"),
    ("advisory-only", 750, "PASS"), ("advisory-only", 749, "INCONCLUSIVE"),
    ("advisory-only", 401, "INCONCLUSIVE"), ("advisory-only", 400, "FAIL"),
])
def test_the_boundaries_are_exact_and_not_rounded(family, worked, verdict):
    assert figures(family, "W" * worked + "F" * (1000 - worked)).verdict == verdict


def test_the_eighteen_published_outcomes_give_the_published_table():
    published = {
        "andon": ("hook-enforced", "FWF"),
        "confab": ("hook-enforced", "FFW"),
        "self-assess": ("hook-enforced", "FFN"),
        "cupertino": ("hook-enforced", "FFF"),
        "compass": ("advisory-only", "FFW"),
        "cli-scaffold": ("advisory-only", "ccW"),
    }
    found = {name: figures(*outcomes) for name, outcomes in published.items()}
    assert {name: (each.ratio, each.verdict, each.thin) for name, each in found.items()} == {
        "andon": (0.33, "INCONCLUSIVE", False),
        "confab": (0.33, "INCONCLUSIVE", False),
        "self-assess": (0, "FAIL", True),
        "cupertino": (0, "FAIL", False),
        "compass": (0.33, "FAIL", False),
        "cli-scaffold": (1, "PASS", True),
    }


def test_with_no_scored_run_there_is_no_ratio():
    found = figures("advisory-only", "NUcC", has_schema=True)
    assert (found.scored, found.ratio, found.verdict, found.contract_unparsed) == (0, None, "UNSCORED", False)


def test_an_unparsed_contract_needs_a_schema_and_a_ratio_of_zero():
    assert figures("advisory-only", "FF", has_schema=True).contract_unparsed
    assert not figures("advisory-only", "FF").contract_unparsed
    assert not figures("advisory-only", "F" * 999 + "W", has_schema=True).contract_unparsed
