from skillwire.workspace.matcher import StoppableMatcher


def test_patterns_are_javascript():
    matcher = StoppableMatcher()
    assert [matcher.search(pattern, "Write") for pattern in ("^Wr", "^wr", "(?i)write", "(?<n>W)")] == [True, False, None, True]


def test_a_runaway_pattern_is_stopped_and_the_next_still_answered():
    matcher = StoppableMatcher()
    assert matcher.search("(a+)+$", "a" * 60 + "!") is None
    assert matcher.search("(ab)+$", "abab") is True
    matcher.close()
