"""Building HTML. Whatever is not already `Markup` is escaped, so names and text from plugins stay text."""

from collections.abc import Iterable
from html import escape
from typing import Any
from urllib.parse import quote

from skillwire.report.terminal import printable

Json = dict[str, Any]


class Markup(str):
    __slots__ = ()


Content = str | float | None | Iterable["Content"]

_TONES = {"PASS": "good", "WORKED": "good", "FAIL": "bad", "FAILED": "bad", "INCONCLUSIVE": "mixed"}


def render(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if content is None:
        return Markup()
    if isinstance(content, str):
        return Markup(escape(printable(content)))
    if isinstance(content, int | float):
        return Markup(f"{round(content, 2):g}")
    return Markup("".join(map(render, content)))


def tag(selector: str, /, *content: Content, **attributes: str | float | None) -> Markup:
    """An element such as `td.number`. `data_path` gives `data-path`; an attribute that is None is left out."""
    name, *classes = selector.split(".")
    pairs = {"class": " ".join(classes) or None, **attributes}.items()
    written = "".join(f' {key.replace("_", "-")}="{render(value)}"' for key, value in pairs if value is not None)
    return Markup(f"<{name}{written}>{render(content)}</{name}>")


def table(head: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Markup:
    header = tag("thead", tag("tr", (tag("th", cell, scope="col") for cell in head)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div.scroll", tag("table", header, body))


def badge(verdict: str | None) -> Markup:
    return tag(f"span.badge.{_TONES.get(verdict, 'none')}", verdict) if verdict else tag("span.quiet", "no verdict")


def place(path: str, line: int | None = None, label: str | None = None) -> Markup:
    """A link to a file. An editor that shows the page opens `data-path` at `data-line`."""
    address = "./" + quote(path, errors="replace")
    text = label or (f"{path}:{line}" if line else path)
    return tag("a.place", text, href=address, data_path=path, data_line=line or 1)


def with_code(text: str) -> Content:
    """One of our own messages, with its back-ticked parts set as code."""
    return [tag("code", part) if index % 2 else part for index, part in enumerate(text.split("`"))]
