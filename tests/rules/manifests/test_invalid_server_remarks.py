from tests.fixtures import check


def test_a_key_that_starts_with_a_hash_is_a_remark():
    check("invalid-server", """
        === .mcp.json
        {"mcpServers": {"# about": "Starts the index.", "index": {"command": "index"}}}
    """)


def test_a_hash_further_on_makes_no_remark():
    check("invalid-server", """
        === .mcp.json
        {"mcpServers": {"c#": "index"}}
                              ^^^^^^^ error
    """)
