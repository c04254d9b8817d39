"""Keys by which authors put remarks into JSON, which has no comments."""

REMARK_MARKS = ("$", "_", "/", "#")
"""A key that starts so holds a remark or a sample."""
REMARK_KEYS = frozenset({"comment", "comments", "note", "notes"})
ABOUT_THE_FILE = REMARK_KEYS | {"name", "version", "description"}


def is_remark(key: str) -> bool:
    return key in ABOUT_THE_FILE or key.startswith(REMARK_MARKS)
