"""From the bytes of a file, however it was saved, to text with plain line ends."""

import codecs
import re

from lucie_widget.core.errors import ArgumentError, ParseError, quoted
from lucie_widget.core.text.mixups import advice_on_text

MAX_BYTES = 5_000_000
# A BOM is the few bytes at the start of a file that name its encoding. UTF-32's come first here,
# because one of them begins with one of UTF-16's.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(source: str | bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with no BOM and with LF line ends."""
    if not isinstance(source, str | bytes):
        raise ArgumentError(f"expected text, not {quoted(source)}{advice_on_text(source)}")
    if len(source) > MAX_BYTES:
        raise ParseError(f"the text is larger than the limit of {MAX_BYTES // 10**6} MB")
    text = source if isinstance(source, str) else _from_bytes(source)
    if "\0" in text:
        raise ParseError("this is not a text file; save a spreadsheet as CSV")
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff"))


def _from_bytes(data: bytes) -> str:
    for encoding in _candidates(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ParseError("this is not a text file, or it is damaged; save it as UTF-8")


def _candidates(data: bytes) -> list[str]:
    """The encodings to try, in order."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return [encoding]
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:  # UTF-16 with no BOM: ASCII leaves every other byte zero
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp1252"]
