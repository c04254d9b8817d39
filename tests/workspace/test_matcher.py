from types import SimpleNamespace

from skillwire.workspace.matcher import StoppableMatcher


def test_patterns_are_javascript():
    matcher = StoppableMatcher()
    assert [matcher.search(pattern, "Write") for pattern in ("^Wr", "^wr", "(?i)write", "(?<n>W)")] == [
        True,
        False,
        None,
        True,
    ]


def test_a_runaway_pattern_is_stopped_and_the_next_still_answered():
    matcher = StoppableMatcher()
    assert matcher.search("(a+)+$", "a" * 60 + "!") is None
    assert matcher.search("(ab)+$", "abab") is True
    matcher.close()


def test_slow_patterns_share_one_allowance_that_comes_back(monkeypatch):
    now, matcher = 1000.0, StoppableMatcher()
    monkeypatch.setattr("skillwire.workspace.matcher.time", SimpleNamespace(monotonic=lambda: now))
    assert {matcher.search(f"(a+)+{number}", "a" * 60) for number in range(200)} == {None}
    assert (matcher.search("(ab)+$", "abab"), matcher.search("^ab", "abab")) == (None, True)
    assert "(ab)+$" in matcher.stopped
    now += 60
    assert matcher.search("(ab)+$", "abab") is True
    matcher.close()
