"""Kinds of file, by their suffix."""

YAML = (".yaml", ".yml")
JSON_LINES = (".jsonl", ".ndjson")
JSON = (".json", *JSON_LINES)
DATA = (*JSON, *YAML)
"""What a schema can describe."""
STRUCTURED = (*DATA, ".csv", ".tsv", ".sarif", ".toml")
DOCUMENTS = (".md", ".txt", ".html")
SCRIPTS = (".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts")


def suffix_pattern(*suffixes: str) -> str:
    """A regular expression for any of them. It starts with the dot, so that a search is quick."""
    return r"\.(?:" + "|".join(sorted((each[1:] for each in suffixes), key=len, reverse=True)) + ")"
