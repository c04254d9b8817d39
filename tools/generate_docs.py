"""Writes `docs/rules/` from the rules' docstrings: `python -m tools.generate_docs`."""

from pathlib import Path

from skillwire.rules.pages import index_markdown, page_markdown
from skillwire.rules.registry import all_rules


def pages() -> dict[str, str]:
    return {"README.md": index_markdown()} | {f"{name}.md": page_markdown(rule) for name, rule in all_rules().items()}


def main() -> None:
    folder = Path(__file__).parents[1] / "docs" / "rules"
    folder.mkdir(parents=True, exist_ok=True)
    current = pages()
    for file in folder.iterdir():
        if file.name not in current:
            file.unlink()
    for name, text in current.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
