"""From the bytes of a file to text: for boards, records and the journal alike."""

import json
import re
from contextlib import suppress

from lucie_widget.core.errors import ArgumentError, ParseError, quoted

MAX_BYTES = 5_000_000

# Nearly any bytes decode as Windows-1252. But Russian then comes out as "õîä", and Polish as
# "b³¹d", which are words of no language that Windows-1252 was made for. charset-normalizer
# cannot be left to judge: it lets both of those pass, and refuses "créée".
_ALPHABETS = (
    "àâçéèêëîïôœùûü",  # French
    "äåéöüßšž",  # German, Swedish and Finnish
    "áàâãçéèêíïñóòôõúüªº",  # Spanish, Portuguese and Catalan
    "àèéìòóù",  # Italian
    "áéèëíïóöúü",  # Dutch
    "áæåðéíóöøúýþ",  # Danish, Norwegian and Icelandic
)
_ONE_LETTER_WORDS = "àáåèéíóöøªºµ"
_MISPLACED_LETTER = re.compile(r"œ(?![iu])|ñ(?![aeiouáéíóú])|õ(?!e)|ì\B")
_PUNCTUATION = "\xa0\xad\u2018\u2019\u201a\u2039\u203a\u2013\xb4“”„«»—…•·°²€™©®¡¿"
# ASCII letters, and all beyond ASCII but punctuation. An opening mark follows no letter.
# The group is atomic because Python 3.11.2 mismatches `(?:...)++`.
_WORD = re.compile(rf"(?>[a-z]|[^\0-\x7f{_PUNCTUATION}]|(?<=[a-z])[¿„\u201a])++")


def decode(source: str | bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with no BOM and with LF line ends."""
    if not isinstance(source, str | bytes):
        raise ArgumentError(f"expected text; if {quoted(source)} is a file, lucie.load reads it")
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
    """Unicode is read exactly. Other bytes are read only if every word is Western European."""
    with suppress(UnicodeDecodeError):
        return data.decode(json.detect_encoding(data))
    with suppress(UnicodeDecodeError):
        text = data.decode("cp1252")
        if all(map(_is_western, set(_WORD.findall(text.lower())))):
            return text
    return None


def _is_western(word: str) -> bool:
    others = [letter for letter in word if not letter.isascii()]
    if not others:
        return True
    if len(word) == 1:
        return word in _ONE_LETTER_WORDS or not word.isalpha()
    if len(others) == len(word) or _MISPLACED_LETTER.search(word):
        return False
    return any(set(others) <= set(alphabet) for alphabet in _ALPHABETS)
