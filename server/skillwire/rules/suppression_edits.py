"""Writing a `skillwire: ignore[...]` comment where it changes nothing else."""

from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import frontmatter
from skillwire.syntax.launchers import language_of
from skillwire.syntax.outline import outline
from skillwire.text import paths
from skillwire.text.edits import Edit, insert
from skillwire.text.patterns import rx
from skillwire.text.source import Source

_OPEN_LIST = rx(r"skillwire:[ \t]*ignore\[[\w, \t-]*(?=\])")
_TOP_KEY = rx(r"[\w-]+:")
_TEXT_NODES = ("string", "raw_string", "template_string", "comment", "jsx_element")


def suppression_edit(source: Source, rule: str, offset: int) -> Edit | None:
    """A comment above the line of `offset`. None where it would become data, as in JSON or inside a string."""
    lines = source.lines
    line = lines.line_of(offset)
    start, text, above = lines.start(line), lines.text(line), lines.text(line - 1) if line else ""
    if existing := _OPEN_LIST.search(above):
        return insert(source.path, lines.start(line - 1) + existing.end(), f", {rule}")
    form = None if above.endswith("\\") or text.startswith("#!") else _comment_form(source, start, text)
    indent = text[: len(text) - len(text.lstrip())]
    return insert(source.path, start, indent + form.format(f"skillwire: ignore[{rule}]") + "\n") if form else None


def _comment_form(source: Source, start: int, line: str) -> str | None:
    suffix = paths.suffix(source.path)
    if suffix in (".yaml", ".yml"):
        return "# {}" if _TOP_KEY.match(line) else None
    if suffix == ".md":
        return _markdown_form(source, start, line)
    language = language_of(source.path, source.text)
    if language is None or language == "other" or _is_inside_text(source, start + len(line) - len(line.lstrip())):
        return None
    return "# {}" if language in ("python", "shell") else "// {}"


def _markdown_form(source: Source, start: int, line: str) -> str | None:
    header = frontmatter(source).block
    if line.startswith("---") or (header.end and start < header.start):
        return None
    if start < header.end:
        return "# {}" if _TOP_KEY.match(line) else None
    fence = outline(source).fence_at(start)
    if fence and start >= fence.content_start:
        return "# {}" if fence.language in (*fence_languages.SHELL, "python", "yaml") else None
    return None if line.lstrip().startswith("|") else "<!-- {} -->"


def _is_inside_text(source: Source, offset: int) -> bool:
    """Whether `offset` lies in a string or here-document that began on an earlier line, or cannot be told not to."""
    import ast

    from skillwire.scripts.parsing import parse_python, parse_sitter

    language, line = language_of(source.path, source.text), source.lines.line_of(offset)
    if language == "python":
        tree = parse_python(source)
        strings = (n for n in ast.walk(tree.module) if isinstance(n, ast.Constant | ast.JoinedStr)) if tree else ()
        return tree is None or any(node.lineno <= line < (node.end_lineno or 0) for node in strings)
    at = len(source.text[:offset].encode(errors="replace"))
    node = parse_sitter(source, language or "shell").root.descendant_for_byte_range(at, at + 1)
    while node and not (node.type.startswith("heredoc") or (node.type in _TEXT_NODES and node.start_byte < at)):
        node = node.parent
    return node is not None
