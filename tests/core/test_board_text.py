import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget import ParseError, Position

CLEAN = "TD KS QH\nJD KD QS\nKH QD\n"
EXPECTED = Position([["TD", "KS", "QH"], ["JD", "KD", "QS"], ["KH", "QD"]])
SAME = {
    "10 and lower case": "10d ks qh\njd kd qs\nkh qd",
    "symbols and emoji": "10♦ K♠ Q♥\nJ♦\ufe0f K♦\ufe0f Q♠\ufe0f\nK❤\ufe0f Q♢",
    "tabs and semicolons": "TD\tKS\tQH\nJD; KD; QS\nKH,QD,",
    "spreadsheet": 'sep=,\n"bottom","middle","top"\r\n"TD","KS","QH"\r\n,,\r\n'
    '"JD","KD","QS"\r\n"KH","QD",""',
    "index column": ",0,1,2\n0,TD,KS,QH\n1,JD,KD,QS\n2,KH,QD,",
    "numbered columns": "1,2,3\nTD,KS,QH\nJD,KD,QS\nKH,QD,",
    "numbered": "Fan 1: TD KS QH\nFan 2: JD KD QS\nFan 3: KH QD",
    "as lblsolve prints it": "[ 0] 10♦ K♠ Q♥\n[ 1] J♦ K♦ Q♠\n[ 2] K♥ Q♦",
    "title": f"As dealt on 3 March\n=======\n\n{CLEAN}",
    "title after #": f"# Queen of Hearts: the 7H trap\n{CLEAN}",
    "bars": "TD KS QH|JD KD QS|KH QD",
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16 with no BOM": CLEAN.encode("utf-16-be"),
    "Windows-1252": f"Partie gagnée\n{CLEAN}".replace(" ", "\xa0").encode("cp1252"),
}


@pytest.mark.parametrize("name", SAME)
def test_boards_as_people_bring_them(name, tmp_path):
    text = SAME[name]
    (tmp_path / "board").write_bytes(text if isinstance(text, bytes) else text.encode())
    assert Position.parse(text) == lucie.load(tmp_path / "board").position == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "empty"),
        (CLEAN + "KS", "line 4: KS .* line 1"),
        (CLEAN.replace("JD ", ""), "line 1: JD"),
        (f"9X\n{CLEAN}", "line 1: '9X'"),
        (f"9DD\n{CLEAN}", "line 1: '9DD'"),
        (f"9D8D\n{CLEAN}", "line 1: '9D8D'"),
        (f"9\n{CLEAN}", "line 1: '9'"),
        (f"9 D\n{CLEAN}", "line 1: 'D'"),
        (f"nine of diamonds\n{CLEAN}", "line 1: 'nine'"),
        (CLEAN.replace("TD", "10"), "line 1: '10'"),
        (CLEAN + "the end", "line 4: 'the'"),
        (f"top,next,next\n{CLEAN}", "line 1: .*Top card first"),
        *((f"{slip}\nQS KS", "line 1: .*not a card") for slip in ("Q K", "KingH", "Q of H", "🂽 🂾")),
        *(
            (f"{line}\n{CLEAN}", "line 1: .*([Rr]edeal|rules)")
            for line in ("1 redeals gone", "Variant: mine")
        ),
        (" ".join(str(lucie.Game(13).position).split()), "line 1: .*8D KS 6S \\| 2D"),
        (f"9X 8X oops\n{CLEAN}", "line 1: '9X'"),
        ("AS oops\nKH", "line 1: 'oops'"),
        (f"Rules: fan\nRules: open\n{CLEAN}", "line 2: .*twice"),
        (f"Redeals left: 0\nRedeals left: 1\n{CLEAN}", "line 2: .*twice"),
        (f"Redeals left: 0, Merci: spent\n{CLEAN}", "line 1: .*merci"),
        ("1. KS\n3. KH", "line 2: .*2.*3"),
        (f"Rules: klondike\n{CLEAN}", "line 1: .*klondike"),
        (f"Rules: fan, Redeals left: 1\n{CLEAN}", "line 1: fan .*0"),
        (f"Redeals: one\n{CLEAN}", "line 1: .*Redeals left"),
        (f"Foundations: C-K D-8 H-J S-J\n{CLEAN}", "line 1: 9D"),
        ('{"tableau piles": [["KS"]', "line 1: .*JSON"),
        ('{"tableau piles": [["KS", 5]]}', "5.*card"),
        (b"PK\x03\x04\x14\0\x06\0\x08 a workbook", "CSV"),
    ],
)
def test_a_doubtful_board_is_refused_with_line_and_cause(text, message):
    with pytest.raises(ParseError, match=message):
        Position.parse(text)


@pytest.mark.parametrize("program", ["lucie", "lblsolve", "freecell-solver", "solvitaire"])
def test_each_format_reads_back(program):
    fans = [[], *EXPECTED.fans]
    expected = EXPECTED if program == "lblsolve" else Position(fans)
    assert Position.parse(Position(fans).to_text(program)) == expected


def test_a_keyword_overrides_the_text():
    text = f"Rules: open, Redeals left: 1\n{CLEAN}"
    assert repr(Position.parse(text)) == "<Position open, 44 up, 1 redeal left, playing>"
    assert Position.parse(text, rules="classic", redeals_left=2) == EXPECTED


@pytest.mark.slow
@settings(max_examples=500)
@given(st.one_of(st.binary(max_size=40), st.text('KQ10SH-:|.,{}[]" \n♠', max_size=30)))
def test_garbage_is_a_board_or_a_parse_error(text):
    with contextlib.suppress(ParseError):
        position = Position.parse(text)
        assert Position.parse(str(position)) == position
