"""What the reader and the writer of records agree on. docs/records.md is the specification."""

import re

from lucie_widget.core.errors import ParseError, quoted

VERSION = 2  # the latest; a record is written in the earliest version that has all its fields
MAX_NESTING = 1000

# Control characters, surrogates and other line ends, which a file would not keep; and spaces at
# the end of a line, which editors trim.
_FRAGILE = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]|[^\S\n](?=\n)"
_IN_COMMENT = re.compile(rf"[\\{{}}]|{_FRAGILE}")
_IN_TITLE = re.compile(rf"[\\\n]|^\s|\s\Z|{_FRAGILE}")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.?)", re.DOTALL)


def escape_comment(text: str) -> str:
    """A comment as it is written between braces."""
    return _IN_COMMENT.sub(_escaped, text)


def escape_title(text: str) -> str:
    """A title as it is written on one line."""
    return _IN_TITLE.sub(_escaped, text)


def _escaped(found: re.Match[str]) -> str:
    """A backslash or a brace gets a backslash before it; any other character, its code."""
    return f"\\{found[0]}" if found[0] in "\\{}" else f"\\u{ord(found[0]):04x}"


def unescape(text: str) -> str:
    """The comment or title that was written as `text`. Bare spaces at line ends are dropped."""
    *lines, last = text.split("\n")
    return _ESCAPE.sub(_unescaped, "\n".join([*(line.rstrip() for line in lines), last]))


def _unescaped(found: re.Match[str]) -> str:
    if len(found[1]) == len("u0000"):
        return chr(int(found[1][1:], 16))
    if found[1] not in ("\\", "{", "}"):
        raise ParseError(f"{quoted(found[0])} is not an escape; write a backslash as two")
    return found[1]
