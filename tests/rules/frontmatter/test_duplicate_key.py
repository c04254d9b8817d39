from tests.fixtures import check


def test_the_lost_value_is_marked():
    check("duplicate-key", """
        === agents/scout.md
        ---
        tools: Read
        ^^^^^ error: `tools` is written twice
        tools: Grep
        ---
    """)


def test_a_value_that_would_change_nothing_draws_a_note():
    check("duplicate-key", """
        === agents/scout.md
        ---
        color: red
        ^^^^^ info: `color` is written twice, so this value is lost
        model: opus
        ^^^^^ info: `model` is written twice, which strict
        tools:
        ^^^^^ info: `tools` is written twice, which strict
        color: blue
        model: opus
        tools: Grep
        ---
    """)
