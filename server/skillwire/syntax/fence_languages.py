"""The names that authors give to the language of a fence."""

DATA = frozenset({"json", "jsonc", "json5", "jsonl", "yaml", "yml"})
MARKDOWN = frozenset({"markdown", "md", "mdx"})
PLAIN = frozenset({"", "text", "txt", "plaintext"})
PROSE = MARKDOWN | PLAIN
SHELL = frozenset({"bash", "sh", "shell", "zsh"})
