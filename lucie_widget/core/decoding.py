"""From the bytes of a file to text: for boards, records and the journal alike."""

import json
import re

from lucie_widget.core.errors import ArgumentError, ParseError, quoted

MAX_BYTES = 5_000_000


def decode(source: str | bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with no BOM and with LF line ends."""
    if not isinstance(source, str | bytes):
        raise ArgumentError(f"expected text, not {quoted(source)}; lucie.load reads a file")
    if len(source) > MAX_BYTES:
        raise ParseError(f"the text is larger than the limit of {MAX_BYTES // 10**6} MB")
    text = source if isinstance(source, str) else _from_bytes(source)
    if text is None or "\0" in text:
        raise ParseError(
            "this is not a text file in Unicode or Windows-1252, or it is damaged;"
            " save it as UTF-8, and a spreadsheet as CSV"
        )
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff"))


def _from_bytes(data: bytes) -> str | None:
    """Unicode is read exactly. Only other bytes are judged by whether they look like words."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        import charset_normalizer

    # A record is mostly moves, among which one garbled comment would pass unnoticed.
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    is_western = charset_normalizer.from_bytes(lines, cp_isolation=["cp1252"]).best()
    return data.decode("cp1252") if is_western else None
