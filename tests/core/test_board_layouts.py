"""No silent misread: a board is read as it was meant, or refused, or read with a warning."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget import ParseError, Position
from lucie_widget.core.cards import DECK
from lucie_widget.core.text import shapes
from tests.helpers import choices, deal_numbers, wander

pytestmark = pytest.mark.filterwarnings("error")

DEAL = lucie.Game(7).position
FANS = [[str(card) for card in fan] for fan in DEAL.fans]
ENDING = "KS QH\nKH QS"


def fans_of(text, **keywords):
    return "|".join(" ".join(map(str, fan)) for fan in Position.parse(text, **keywords).fans)


def in_rows(count, within, between):
    fans = [within.join(fan) for fan in FANS]
    return "\n".join(between.join(fans[n : n + count]) for n in range(0, 18, count))


def in_columns(between):
    return "\n".join(between.join(fan[n] for fan in FANS if n < len(fan)) for n in range(3))


def in_markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


BACKWARDS = "\n".join(" ".join(reversed(fan)) for fan in FANS)
JOINTS = [(" ", ", "), (" ", ","), (" ", "\t"), (" ", "  "), (",", ";"), (",", " "), (",", ",,")]
LAYOUTS = {
    **{f"{n} to a row, {pair}": in_rows(n, *pair) for n in (2, 5, 18) for pair in JOINTS},
    "wide spaces and tens": in_rows(3, " ", "  ").replace("T", "10"),
    "bars between cards": in_rows(1, " | ", ""),
    "Markdown": in_markdown(FANS),
    "Markdown, headed": in_markdown([["bottom", "middle", "top"], [":--", "--", "--:"], *FANS]),
    "Markdown, numbered": in_markdown([str(n), " ".join(fan)] for n, fan in enumerate(FANS, 1)),
    "Markdown, a fan to a cell": in_markdown(map(" ".join, FANS[n : n + 6]) for n in (0, 6, 12)),
    "a block of code": f"```text\n{DEAL}\n```",
    "JSON in a block of code": f"```json\n{DEAL.to_text('solvitaire')}```",
    "a card a line": "\n\n".join("\n".join(fan) for fan in FANS),
    "columns": f"Fans in columns\n{in_columns(' ')}".replace("T", "10"),
    "columns, headed": ",".join(f"Fan {n}" for n in range(1, 19)) + f"\n{in_columns(',')}",
    "top first": f"# top card first\n{BACKWARDS}",
    "top first, in a header": f"Fan,Top,Middle,Bottom\n{BACKWARDS}",
    "top first, in words": f"Every fan runs from top to bottom\n{BACKWARDS}",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_that_shows_is_read(name):
    assert Position.parse(LAYOUTS[name]) == DEAL


@pytest.mark.parametrize(
    ("text", "fans"),
    [
        ("KS QH, KH, -, QS", "KS QH|KH||QS"),
        (" KS  QS  JS,10S  KH\n QH  JH", "KS QS JS|TS KH|QH JH"),
        ("KS, QS, JS   KH, QH", "KS QS JS|KH QH"),
        ("Game\n====\n-, -\nQS KS, KH", "||QS KS|KH"),
        ("(empty)\nKS\ngap", "|KS|"),
        ("KS | KH", "KS|KH"),
        ("| KS | KH |", "KS|KH"),
        ("KS\n\nKH\n\nKD", "KS|KH|KD"),
        ("KS  QS  JS\nKH  QH JH", "KS QS JS|KH QH JH"),
        ("Fans in columns\nKS  KH  KD\n    QH", "KS|KH QH|KD"),
        ("Foundations: KC KD QH JS\nQS KS KH", "QS KS KH"),
        ('{"tableau piles": [["13s", "12S"]], "foundations": ["13c","13d","13h","11s"]}', "KS QS"),
        (
            "--- Foundations ---------\nKC\tKD\tJH\tQS\t\n--- Tableau Piles -------\n"
            "KS\t[]\tKH\t\n\t\tQH\t\n===================================",
            "KS||KH QH",
        ),
    ],
)
def test_small_boards(text, fans):
    assert fans_of(text) == fans


@pytest.mark.parametrize("gap", [0, 5, 17])
def test_a_blank_line_in_an_export_is_a_gap_where_that_matters(gap):
    fans = [*shapes.in_threes(DECK[1:])]
    fans.insert(gap, ())
    text = "Founds: C-A\n" + "".join(" ".join(map(str, fan)) + "\n" for fan in fans)
    assert Position.parse(text, rules="fan") == Position(fans, rules="fan")
    assert Position.parse(text) == Position(filter(None, fans))


@pytest.mark.parametrize(
    ("text", "fans", "likelier"),
    [
        ("KS KH KD KC\nQS QH QD QC", "KS KH KD KC|QS QH QD QC", r"'KS QS \| KH QH .*in columns"),
        ("KS KH KD KC QS QH", "KS KH KD KC QS QH", r"'KS KH KD \| KC QS QH'"),
        ("TS JS QS KH KS", "TS JS QS KH KS", "'KS KH QS JS TS'.*Top card first"),
        ("KS,QS; KH", "KS QS KH", r"'KS QS \| KH'"),
        ("KS QS, KH", "KS QS KH", r"'KS QS \| KH'"),
        ("KS\nQS\n\nKH", "KS|QS|KH", r"'KS QS \| KH'"),
        ("KS | QS\n-", "KS|QS|", r"'KS QS \| -'"),
        ("Rules: fan\nQS KS\nKH\n\nKD", "QS KS|KH|KD", "1 gap"),
        ("\n".join(map(str, DECK)), "|".join(map(str, DECK)), r"52 fans.*'AC 2C 3C \| 4C"),
    ],
)
def test_a_suspect_board_keeps_its_plain_reading_and_warns(text, fans, likelier):
    with pytest.warns(UserWarning, match=likelier):
        assert fans_of(text) == fans


def test_the_warning_points_at_the_users_line(tmp_path):
    (tmp_path / "board").write_text(text := "KS KH KD KC")
    for read, source in (
        (Position.parse, text),
        (lucie.Game.parse, text),
        (lucie.load, tmp_path / "board"),
    ):
        with pytest.warns(UserWarning, match="check this board") as caught:
            read(source)
        assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("line", "rules", "left"),
    [
        ("Rule: fan", "fan", 0),
        ("Variant = Open; one redeal left", "open", 1),
        ("Game: Fan", "fan", 0),
        ("Three Shuffles and a Draw (last pass)", "three-shuffles", 0),
        ("Shamrocks\nRules: shamrocks", "shamrocks", 0),
        ("0 redeals left", "classic", 0),
        ("No redeal", "classic", 0),
        ("Redeals remaining: 1", "classic", 1),
        ("# Rules: fan\nRules: open", "open", 2),
        ("Trefoil deal 5\nRules: trefoil", "trefoil", 2),
        *(
            (title, "classic", 2)
            for title in (
                "La Belle Lucie (classic rules)",
                "Winnable without a redeal",
                "Before the first redeal",
                "Fan,Bottom,Middle,Top",
                "An open question from a fan",
                "# Redeals: 2",
            )
        ),
    ],
)
def test_settings_in_other_words(line, rules, left):
    position = Position.parse(f"{line}\n{ENDING}")
    assert (position.rules.name, position.redeals_left, len(position.fans)) == (rules, left, 2)


@pytest.mark.parametrize(
    "line",
    [
        "# Rules: fan",
        "# Redeals: 1",
        "Redeal: 1",
        "Trefoil deal 5",
        "Fan deal 5",
        "My game (strict)",
        "After the second redeal",
        "Monday, 1 redeal left",
        "Pass 3",
        "Kings may fill the gaps",
        "The merci is used up",
        "Listed top to bottom",
        "Never top card first",
        "bottom,top,middle",
        "card3,card2,card1",
    ],
)
def test_a_title_that_bears_on_the_game_is_refused(line):
    with pytest.raises(ParseError, match=r"line 1: (cannot read the settings|this heading may)"):
        Position.parse(f"{line}\n{ENDING}")


def test_a_keyword_decides_what_a_title_mentions():
    assert Position.parse(f"Trefoil deal 5\n{ENDING}", rules="trefoil").rules.name == "trefoil"


def test_columns_that_cannot_be_read_are_refused():
    with pytest.raises(ParseError, match="Fans in columns"):
        Position.parse(in_columns(" "))
    with pytest.raises(ParseError, match="line 1: the fans are numbered out of order"):
        Position.parse("Fan 2,Fan 1\nKS,KH")
    with pytest.raises(ParseError, match="line 4: JS has no card above it"):
        Position.parse("Fans in columns\nKS,KH\nQS,\n,JS")


@st.composite
def hand_made(draw):
    """Any cards, cut anywhere into fans and gaps, under any rules."""
    heights = {suit: draw(st.integers(0, 13)) for suit in "CDHS"}
    cards = draw(st.permutations([card for card in DECK if card.rank > heights[card.suit]]))
    fans, most = [], draw(st.sampled_from([1, 3, 5, 15]))
    while cards or not fans:
        size = draw(st.integers(0 if len(fans) + len(cards) < 52 else 1, most))
        fans.append(cards[:size])
        cards = cards[size:]
    rules = draw(st.sampled_from(list(lucie.RULES.values())))
    left = draw(st.integers(0, rules.redeals))
    spent = rules.merci and not left and draw(st.booleans())
    return Position(fans, rules=rules, redeals_left=left, merci_spent=spent)


@settings(max_examples=150)
@given(hand_made())
def test_all_that_we_write_reads_back_with_no_warning(position):
    assert Position.parse(str(position)) == Position.parse(position.to_text()) == position
    assert lucie.Game.parse(str(lucie.Game(position))).position == position
    for program in "freecell-solver", "solvitaire":
        assert Position.parse(position.to_text(program), rules=position.rules).fans == position.fans
    if fans := tuple(filter(None, position.fans)):
        assert Position.parse(position.to_text("lblsolve"), rules=position.rules).fans == fans
    piles = json.loads(position.to_text("solvitaire"))["tableau piles"]
    assert len(piles) == max(len(position.fans), 18)


@given(deal_numbers, st.sampled_from(list(lucie.RULES)), choices)
def test_play_never_reaches_a_suspect_shape(number, rules, picks):
    game = lucie.Game(number, rules=rules)
    for _ in wander(game, picks):
        assert shapes.is_possible(game.position.fans)
    assert Position.parse(str(game.position)) == game.position
    assert lucie.Game.parse(str(game)).position == game.position


@pytest.mark.parametrize(
    "title",
    ["Last deal", "Second deal", "After the second shuffle", "1 shuffle left"],
)
def test_a_title_that_counts_the_deals_or_shuffles_is_not_dropped(title):
    with pytest.raises(ParseError, match="line 1: cannot read the settings"):
        Position.parse(f"{title}\nQS KS")
    assert Position.parse(f"{title}\nQS KS", redeals_left=1).redeals_left == 1
