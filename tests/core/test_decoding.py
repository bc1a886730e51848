from itertools import product

import pytest

import lucie_widget as lucie
from lucie_widget.core.decoding import MAX_BYTES, decode

RECORD = str(lucie.Game(13))
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_exactly_however_short_or_odd(encoding):
    for text in "KS", "K♠", "K♠ Q♥ | K♥ Q♠", "# Сдача\nKS QH | KH QS", RECORD + "{😀 ★→ 好棋 ÉÉÉ}":
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "comment",
    [
        *["é", "café", "créée", "CRÉÉE", "cœur", "größer", "ações", "così", "¿Añadir?", "blåbær"],
        *["très bien \u2013 “déjà vu”…", "à l\u2019as", "KS\xa0QH", "£5, ½, 2\xd73, 20°C, nº 1"],
    ],
)
def test_windows_1252_is_read(comment):
    text = f"{RECORD}TD-JD {{{comment}}}\n"
    assert decode(text.encode("cp1252")) == text


RUSSIAN = ["Хороший ход", "ход", "ошибка", "да", "Туз!", "ещё", "чего", "я", "QH - ход"]
CENTRAL = [
    "Zażółć gęślą jaźń",
    "błąd",
    "źle",
    "może",
    "świetnie",
    "koń",
    "špatně",
    "příliš",
    "erős",
]


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        *product(RUSSIAN, ["cp1251", "koi8-r"]),
        *product(CENTRAL, ["cp1250"]),
        *product(["Renée", "später"], ["cp850"]),
        ("λάθος", "cp1253"),
    ],
)
def test_a_comment_in_another_code_page_is_refused(comment, encoding):
    with pytest.raises(lucie.ParseError, match="UTF-8"):
        decode(f"{RECORD}TD-JD {{{comment}}}\n".encode(encoding))


@pytest.mark.parametrize(
    "data",
    [b"PK\3\4\x14\0\0\0\x08\0", "KS QH".encode("utf-16")[:-1], b" " * (MAX_BYTES + 1)],
    ids=["zip", "cut short", "too large"],
)
def test_what_is_no_text_is_refused(data):
    with pytest.raises(lucie.ParseError):
        decode(data)


def test_line_ends_become_lf():
    assert decode(b"a\r\nb\rc\r\r\nd\n") == "a\nb\nc\nd\n"
