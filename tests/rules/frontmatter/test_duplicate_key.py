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
