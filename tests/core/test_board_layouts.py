"""No silent misread: a board is read as it was meant, or refused."""

import json
import os
from itertools import zip_longest
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget import ParseError, Position
from lucie_widget.core.cards import DECK
from lucie_widget.core.fans import why_impossible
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
        (" KS  QS  JS;10S  KH\n QH  JH", "KS QS JS|TS KH|QH JH"),
        ("Game\n====\n-, -\nQS KS, KH", "||QS KS|KH"),
        ("(empty)\nKS\ngap", "|KS|"),
        ("KS | KH", "KS|KH"),
        ("| KS | KH |", "KS|KH"),
        ("KS\n\nKH\n\nKD", "KS|KH|KD"),
        ("KS QS JS\nKH  QH JH", "KS QS JS|KH QH JH"),
        (": KS KH KD KC", "KS KH KD KC"),
        ("Rules: fan | QS KS | -", "QS KS|"),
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
    fans = [DECK[n : n + 3] for n in range(1, 52, 3)]
    fans.insert(gap, ())
    text = "Founds: C-A\n" + "".join(" ".join(map(str, fan)) + "\n" for fan in fans)
    assert Position.parse(text, rules="fan") == Position(fans, rules="fan")
    assert Position.parse(text) == Position(filter(None, fans))


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (
            "KS KH KD KC\nQS QH QD QC",
            ["KS KH KD KC | QS", "KS QS | KH QH", "Fans in columns", "':'"],
        ),
        ("KS KH KD KC QS QH", ["KS KH KD KC QS QH", "KS KH KD | KC QS QH"]),
        ("TS JS QS KH KS", ["TS JS QS KH KS", "KS KH QS JS TS", "Top card first"]),
        ("KS,QS; KH", ["KS QS KH", "KS QS | KH", "one fan a line"]),
        ("KS QS, KH", ["KS QS KH", "KS QS | KH"]),
        ("KS, QS, JS   KH, QH", ["KS QS JS | KH QH", "KS | QS | JS KH"]),
        ("KS QS  KH", ["KS QS KH", "KS QS | KH"]),
        ("KS\nQS\n\nKH", ["KS | QS | KH", "KS QS | KH"]),
        ("KS | QS\n-", ["KS | QS | -", "KS QS | -"]),
        ("Rules: fan\nQS KS\nKH\n\nKD", ["KH | KD", "KH | - | KD", "line 4"]),
        ("Rules: fan\nQS,KS\nKH,\n,\nKD,", ["KH | KD", "KH | - | KD", "line 4"]),
        ("Rules: fan\nQS KS\n\nQH KH", ["QS KS | QH KH", "QS KS | - | QH KH"]),
        ("\n".join(map(str, DECK)), ["52 fans", "AC 2C 3C | 4C"]),
    ],
)
def test_a_board_with_two_readings_is_refused_with_both(text, facts):
    with pytest.raises(ParseError) as refusal:
        Position.parse(text)
    assert [fact for fact in facts if fact not in str(refusal.value)] == []


def test_a_keyword_can_say_that_a_board_with_a_spent_merci_is_a_last_pass():
    position = Position.parse("Rules: three-shuffles, Merci used\nKS QH\nKH", redeals_left=0)
    assert position.merci_spent


def played(random):
    """A position from any stage of a game, under any named rules."""
    rules = random.choice(list(lucie.RULES.values()))
    heights = dict.fromkeys("CDHS", random.choice((0, 0, 4, 8, 10, 11)))
    cards = [card for card in DECK if card.rank > heights[card.suit]]
    random.shuffle(cards)
    position = Position([cards[n : n + 3] for n in range(0, len(cards), 3)], rules=rules)
    for _ in range(random.choice((0, 3, 12))):
        if position.card_moves:
            position = position.play(random.choice(position.card_moves))
    return position


def typed(position, layout, random):
    """The position in a random mix of the layouts that docs/boards.md describes."""
    ten, gap = random.choice(("T", "10")), random.choice(("-", "empty"))
    fans = [[str(card).replace("T", ten) for card in fan] or [gap] for fan in position.fans]
    headings = [
        random.choice(("", "My game of 3 March", "# The 7H trap")),
        f"Rules: {position.rules}",
    ]
    if random.random() < 0.2:
        headings.append("Top card first")
        fans = [fan[::-1] for fan in fans]
    within = random.choice((" ", "  ", ",", ", ", ";", "\t"))
    if layout == "rows":
        label, end = (
            random.choice(("", "{}. ", "Fan {}: ")),
            random.choice(("\n", "\n\n", "\n,,\n")),
        )
        rows = [end.join(label.format(n) + within.join(fan) for n, fan in enumerate(fans, 1))]
    elif layout == "several":
        within, between = random.choice([*JOINTS, (" ", " | "), (", ", "; "), (" ", "; ")])
        texts, count = [within.join(fan) for fan in fans], random.choice((2, 3, 6, 18))
        rows = [between.join(texts[n : n + count]) for n in range(0, len(fans), count)]
    elif layout == "columns":
        headings.append("Fans in columns")
        columns = [[card.ljust(5) for card in fan] for fan in fans]
        rows = [within.join(row) for row in zip_longest(*columns, fillvalue="     ")]
    elif layout == "blocks":
        rows = ["\n\n".join("\n".join(fan) for fan in fans)]
    else:
        rows = ["| Cards |", "| --- |", in_markdown(fans)]
    text = "\n".join([*headings, *rows])
    return random.choice((text, text.lower(), text.replace("\n", "\r\n")))


@pytest.mark.parametrize(
    ("layout", "share_refused"),
    [("rows", 0), ("columns", 0), ("Markdown", 0), ("several", 0.25), ("blocks", 0.5)],
)
def test_no_generated_board_is_misread(layout, share_refused):
    """Only a layout that puts a fan on several lines, or several on one, may have two readings."""
    random, count, refused = Random(layout), int(os.environ.get("LUCIE_BOARDS", "150")), []
    for _ in range(count):
        position = played(random)
        if max(map(len, position.fans)) < 2:
            continue  # such a text may be, letter for letter, the clean file of another board
        text = typed(position, layout, random)
        try:
            assert Position.parse(text) == position, text
        except ParseError as error:
            refused.append((text, error))
    assert len(refused) <= share_refused * count, refused[0]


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
                "Fan,Bottom,Middle,Top",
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
        "Before the first redeal",
        "Last deal",
        "Second deal",
        "After the second shuffle",
        "1 shuffle left",
        "Kings may fill the gaps",
        "The merci is used up",
        "Listed top to bottom",
        "Never top card first",
        "bottom,top,middle",
        "card3,card2,card1",
    ],
)
def test_a_title_that_bears_on_the_game_is_refused(line):
    with pytest.raises(ParseError) as refusal:
        Position.parse(f"{line}\n{ENDING}")
    assert refusal.value.line == 1


def test_a_keyword_decides_what_a_title_mentions():
    assert Position.parse(f"Trefoil deal 5\n{ENDING}", rules="trefoil").rules.name == "trefoil"
    assert Position.parse(f"Second deal\n{ENDING}", redeals_left=1).redeals_left == 1


def test_columns_that_cannot_be_read_are_refused():
    with pytest.raises(ParseError, match="Fans in columns"):
        Position.parse(in_columns(" "))
    with pytest.raises(ParseError, match=r"line 1: .*order"):
        Position.parse("Fan 2,Fan 1\nKS,KH")
    with pytest.raises(ParseError, match="line 4: JS"):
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


@pytest.mark.slow
@settings(max_examples=150)
@given(hand_made())
def test_all_that_we_write_reads_back(position):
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
        assert not why_impossible(game.position.fans)
    assert Position.parse(str(game.position)) == game.position
    assert lucie.Game.parse(str(game)).position == game.position
