"""Small pieces of HTML for objects that show themselves. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape


def paragraph(text: str) -> str:
    """A paragraph that is narrow enough to read."""
    return f'<p style="max-width:55em">{escape(text)}</p>'


def code(text: str) -> str:
    """A paragraph in a fixed-width font; nothing for no text."""
    style = "max-width:60em;font-family:monospace"
    return f'<p style="{style}">{escape(text)}</p>' if text else ""


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table with one row of headings."""

    def row(tag: str, cells: Sequence[object]) -> str:
        inside = "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells)
        return f"<tr>{inside}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', header)}</thead><tbody>{body}</tbody></table>"


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The same table for a terminal."""
    lines = [[str(cell) for cell in cells] for cells in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
