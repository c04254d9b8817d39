"""Writes `docs/rules/` from the rules' docstrings, and the index of their scopes: `python -m tools.generate_docs`."""

import json
from collections.abc import Callable
from pathlib import Path

from skillwire.rules.pages import index_markdown, page_markdown
from skillwire.rules.registry import all_rules

INDEX = Path(__file__).parents[1] / "server" / "skillwire" / "rules" / "index.py"
_INDEX_HEAD = '''\
"""The rules by their `on=`, `when=` and `target=`. Written by `python -m tools.generate_docs`."""

# fmt: off
SCOPES: dict[tuple[str, str | None, str | None], list[str]] = {
'''


def pages() -> dict[str, str]:
    return {"README.md": index_markdown()} | {f"{name}.md": page_markdown(rule) for name, rule in all_rules().items()}


def _path(function: Callable[..., object]) -> str:
    return f"{function.__module__.removeprefix('skillwire.')}.{function.__name__}"


def index() -> str:
    scopes: dict[str, list[str]] = {}
    for name, rule in all_rules().items():
        parts = (_path(rule.subjects), rule.screen and _path(rule.screen), rule.target)
        scope = ", ".join(json.dumps(part) if part else "None" for part in parts)
        scopes.setdefault(scope, []).append(f'        "{name}",\n')
    entries = (f"    ({scope}): [\n{''.join(lines)}    ],\n" for scope, lines in sorted(scopes.items()))
    return _INDEX_HEAD + "".join(entries) + "}\n"


def main() -> None:
    folder = Path(__file__).parents[1] / "docs" / "rules"
    folder.mkdir(parents=True, exist_ok=True)
    current = pages()
    for file in folder.iterdir():
        if file.name not in current:
            file.unlink()
    for name, text in current.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
    INDEX.write_text(index(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
