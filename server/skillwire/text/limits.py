"""How much input is read. Each limit is far above real use; past it a file is refused by name."""

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_NESTING = 100
MAX_NODES = 200_000
"""Values in one JSON or YAML document, with aliases expanded."""
MAX_FOLDER_DEPTH = 64
MAX_PATTERN_LENGTH = 4096


class LimitError(Exception):
    """A file is past a limit. The audit lists it as skipped and checks the rest."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason
