from skillwire.text.wording import brief, code, counted, listed


def test_brief_is_one_line_and_never_longer_than_asked():
    assert brief("a\n  b") == "a b"
    assert brief("one two three", 9) == "one two…"


def test_code_shows_blank_text_and_other_values_as_json():
    assert [code("low"), code(" "), code(None), code([1])] == ["`low`", '`" "`', "`null`", "`[1]`"]


def test_listed_drops_repeats_and_counts_what_does_not_fit():
    assert [listed([]), listed("a"), listed("abac", "and")] == ["nothing", "`a`", "`a`, `b` and `c`"]
    assert listed(range(10)).endswith("`7` or 2 more")


def test_counted():
    assert [counted(1, "file"), counted(1200, "file")] == ["1 file", "1,200 files"]
