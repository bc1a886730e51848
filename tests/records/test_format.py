import contextlib
import pickle
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget import Game, ParseError
from lucie_widget.records.format import MAX_NESTING
from tests.helpers import board
from tests.records.trees import everything, games

VERSION_1 = Path(__file__).parent / "data" / "version1.lucie"  # never edit this file
TEXT = VERSION_1.read_text("utf-8")
HEAD = "Lucie record 1\nDeal: 13\n"


def test_a_version_1_record_opens_whole():
    game = lucie.load(VERSION_1)
    deal = game.line[0]
    main, variation = deal.children
    assert (game.title, game.seed) == ('A \\ title, "quoted" {braced}', 7)
    assert deal.position == board("KH 8C QS|7C 9C QC|QH TC KS|KC JC|-", "three-shuffles", 1)
    assert deal.comment == "Before the first move,\non two lines: {braces}, a \\ and a tab\t."
    assert (str(main.move), main.mark, main.comment) == ("JC-QC", "?!", "Tempting.")
    assert str((main.arrows, main.highlights)) == "((7C, QS-KS, KH-gap5), (7C, 8C))"
    assert [str(node.move) for node in main.children + variation.children] == [
        "QS-KS",
        "KS",
        "redeal",
    ]
    assert game.node is variation
    assert [str(node.move) for node in game.line[1:]] == ["QS", "redeal", "7C", "draw KS"]
    assert str(game.line[-1].position).splitlines()[1:] == ["KH 8C", "9C QC QH", "TC KC", "JC"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", lucie.RULES)
@given(data=st.data())
def test_random_trees_round_trip(rules, data):
    game = data.draw(games(rules))
    for twin in Game.parse(str(game).encode()), game.copy(), pickle.loads(pickle.dumps(game)):
        assert everything(twin) == everything(game)


def test_a_record_is_easy_to_type():
    game = Game.parse("lucie record 1\ndeal: 13\n10♦-j♦, ad! {Good} redeal\nend")
    expected = Game(13)
    expected.play("TD-JD", "AD", "redeal")
    assert (game.position, game.line[2].mark) == (expected.position, "!")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        TEXT.replace("\n", "  \n").encode("utf-16"),
        f"\n\n{TEXT}\n\n".encode("utf-16-be"),
    ],
    ids=["Windows", "CR", "padded UTF-16", "UTF-16 with no mark"],
)
def test_a_record_saved_again_is_the_same(saved):
    assert everything(Game.parse(saved)) == everything(Game.parse(TEXT))


def test_a_comment_in_another_code_page_is_refused_and_not_garbled(tmp_path):
    path = tmp_path / "my.lucie"
    path.write_bytes(f"{HEAD}TD-JD {{Хороший ход, освобождает туза}} end".encode("cp1251"))
    with pytest.raises(ParseError, match=r"UTF-8.*my\.lucie"):
        lucie.load(path)
    path.write_bytes(f"{HEAD}TD-JD {{Libère l'as, très joli}} end".encode("cp1252"))
    assert lucie.load(path).node.comment == "Libère l'as, très joli"


def test_a_record_cut_anywhere_is_refused_or_whole():
    for length in range(len(TEXT)):
        with contextlib.suppress(ParseError):
            assert everything(Game.parse(TEXT[:length])) == everything(Game.parse(TEXT))


@pytest.mark.slow
@settings(max_examples=1500)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 40),
    st.text("{}[]()\\\n .:-|!?019AKQCHredal\0♥", max_size=3),
)
def test_a_mangled_record_is_refused_or_valid_and_never_shorter(start, length, insert):
    mangled = TEXT[:start] + insert + TEXT[start + length :]
    with contextlib.suppress(ParseError):
        game = Game.parse(mangled)
        assert everything(Game.parse(str(game))) == everything(game)
        assert "end of 7 moves" in str(game) or "end of 7 moves" not in mangled


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Lucie record 4\n", "line 1: .* newer"),
        (HEAD + "Opened as: deal 7\nend", "line 3: .*opened as"),
        ("Lucie record 1,,\nDeal: 13,,\nend,,", "line 1: .*spreadsheet"),
        ("Lucie record 1\nend", "Deal:.*Board:"),
        ("Lucie record 1\nDeal: 0\nend", "line 2: .*deal"),
        (HEAD + "Rules: chess\nend", "line 3: .*chess"),
        (HEAD + "Player: me\nend", "line 3: .*player"),
        (HEAD + "TD-JD\nKS\nend", "line 4: move 2.*KS.*6S"),
        (HEAD + "TD-JD {oh\nAD {well}\nend", "line 3: .*comment"),
        (HEAD + "TD-JD (2S-3S\nend", "line 4: .*variation.*1"),
        (HEAD + "TD-JD (TD-JD) end", "line 3: .*1. TD-JD"),
        (HEAD + "TD-JD 3. AD end", "line 3: .*2.*3"),
        (HEAD + "TD-JD!!! end", "line 3: .*!!!"),
        (HEAD + "TD-JD {C:\\games} end", "line 3: .*backslash"),
        (HEAD + "TD-JD end AD", "line 3: .*AD"),
        (HEAD + "TD-JD", "cut short"),
        (HEAD + "redeal [board KS] end", "line 3: .*AC"),
        pytest.param(HEAD + " " * 5_000_000, "5 MB", id="too large"),
    ],
)
def test_a_doubtful_record_is_refused_with_line_and_cause(text, message):
    with pytest.raises(ParseError, match=message):
        Game.parse(text)


def nested(depth):
    """A game in which every move but the last has a variation that carries on."""
    game = Game(board("KC QH|KD|KS|JH KH", "shamrocks"), seed=0)
    for ply in range(depth):
        game.play("QH-KS")
        game.undo()
        game.play("QH-KC" if ply % 2 else "QH-KD")
    return game


@pytest.mark.slow
def test_nesting_is_limited_but_not_by_recursion(tmp_path):
    game = nested(MAX_NESTING)
    game.save(tmp_path / "deep.lucie")
    assert everything(lucie.load(tmp_path / "deep.lucie")) == everything(game)
    deeper = nested(MAX_NESTING + 1)
    with pytest.raises(lucie.LucieError, match="promote"):
        deeper.save(tmp_path / "deep.lucie")
    with pytest.raises(ParseError, match="1000"):
        Game.parse(str(deeper))


def test_keywords_override_a_record():
    assert Game.parse(HEAD + "TD-JD end", rules="open", redeals_left=1).position == board(
        str(Game(13).position.play("TD-JD")), "open", 1
    )
