from skillwire.text.offsets import char_offsets


def test_every_width_of_character_is_counted_back():
    text = "a?é?語🙂z"
    convert = char_offsets(text, 10)
    assert [convert(len(text[:count].encode())) for count in range(8)] == list(range(10, 18))
