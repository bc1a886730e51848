"""Telling a title or a header above a board from a first fan that is mistyped.

To skip a mistyped fan would be to lose its cards in silence, since absent cards count as being on
the foundations. So a line is skipped only when it is plainly not meant as cards.
"""

import re

from lucie_widget.core.cards import read_card
from lucie_widget.core.errors import ParseError

_RANK = "(10|[1-9TJQKA])"
_SUIT = "[CDHS]"

# A word, in capitals, that is probably meant as a card.
_CARD_LIKE = re.compile(
    rf"""
      [TJQK]                         # a rank alone: Q
    | {_RANK} .{{1,2}}               # a rank with a wrong suit: 9X, 9DD
    | .{{1,2}} {_SUIT}               # a suit with a wrong rank: XD, 11D
    | {_SUIT} {_RANK}                # the suit first: D9
    | ({_RANK} {_SUIT} \W?)+ .{{0,3}}  # cards run together: 9D8D, 9D/8D
    | (ACE|TEN|JACK|QUEEN|KING) {_SUIT}  # a rank in words: KINGH
    | [\U0001f0a0-\U0001f0ff]+       # Unicode's pictures of cards
    """,
    re.VERBOSE,
)
# A card that is spread over several words.
_SPELT_OUT = re.compile(
    rf"""
      \b (club|diamond|heart|spade) s? \b       # nine of diamonds
    | \b {_RANK} ([ ]of[ ] | [ -]) {_SUIT} \b   # Q of H, 9 D, 9-D
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A heading which surely says that each fan is listed from its top card.
_TOP_FIRST = re.compile(
    r"""
      \b (top|topmost|exposed|playable|free) [ ] (cards?[ ])? (is[ ]|comes[ ]|listed[ ])?
         (first | (on[ ]the[ ]|at[ ]the[ ])? left) \b
    | \b bottom [ ] (cards?[ ])? (is[ ]|comes[ ]|listed[ ])? (last | (on[ ]the[ ])? right) \b
    | \b top [ ] (card[ ])? middle [ ] (card[ ])? bottom \b    # columns in that order
    | \b (each|every) [ ] (fan|pile) \b [a-z ]{0,30} \b (top[ -]to[ -]bottom | from[ ]the[ ]top)
    """,
    re.VERBOSE | re.IGNORECASE,
)
# One that may say so, or may be about the order of the lines.
_MAYBE_TOP_FIRST = re.compile(
    r"""
      \b top [ ->]+ (to[ -])? (bottom|down) \b | \b from [ ] (the[ ])? top \b
    | \b middle [ ] bottom \b | \b right [ -] to [ -] left \b | \b reversed? [ ] order \b
    | \b top [ ] middle \b | \b card [ ]? [23] [ ] card [ ]? 1 \b
    | \b top-first \b | ^ \W* reversed \W* $ | \b first [ ] card [ ] is [ ] (the[ ]|on[ ])? top \b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BEGINS_WITH_TOP = re.compile(r"(fan )?top\b(?!.*\b(last|right))", re.IGNORECASE)
_BOTTOM_FIRST = re.compile(r"\bbottom (cards? )?first\b|\btop (cards? )?last\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(not|never)\b", re.IGNORECASE)
_NUMBERED_FANS = r"((fan|pile)[ ]?\#?[0-9]{1,2}[ ]?){2,}"  # a header: Fan 1, Fan 2, ...
_IN_COLUMNS = re.compile(
    rf"""
      \b (fans|piles) [ ] (are[ ])? (in|as|by) [ ] columns? \b
    | \b (fan|pile) [ ] (per|a|to[ ]a|in[ ]each|is[ ]a) [ ] column \b
    | \b column [ ] (per|is[ ]a|is[ ]one|for[ ]each) [ ] (fan|pile) \b
    | ^ {_NUMBERED_FANS} $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CARDS_THAT_ARE_WORDS = ("AS", "AD", "AH")
_LONGEST_CARD = len("10D")


def is_comment(line: str) -> bool:
    """Whether a line starts with "# ", and holds a word too long to be a card.

    The second test keeps "# 1 KS QH", which is a numbered fan.
    """
    words = line.split()
    if not words or words[0] != "#":
        return False
    return any(len(word) > _LONGEST_CARD and not word.isdigit() for word in words)


def is_title(text: str, after_label: str) -> bool:
    """Whether a line is safe to skip. `after_label` is the line without any fan number."""
    is_gap = after_label in ("", "-")
    if is_gap or _SPELT_OUT.search(text):
        return False
    words = after_label.upper().split()
    cards = [word for word in words if read_card(word)]
    card_like = [word for word in words if _is_card_like(word)]  # true cards too
    ordinary = [word for word in words if _is_ordinary(word)]
    if cards:
        # "As dealt on Monday" is a title, though its first word is the Ace of spades.
        may_be_a_word = len(cards) == 1 and cards[0] in _CARDS_THAT_ARE_WORDS
        return may_be_a_word and len(ordinary) > len(card_like)
    if ordinary:
        return len(ordinary) >= len(card_like)
    if card_like:
        return False
    # Only numbers and signs are left: column numbers, a date or an underline. But one short word
    # may be a card that has lost its suit.
    return len(text.split()) > 1 or len(text) > 4 or text.startswith("==")


def puts_top_first(title: str) -> bool:
    """Whether a title says that fans are listed from the top card, the reverse of our order."""
    return bool(_TOP_FIRST.search(title)) and not _DENIAL.search(title)


def puts_fans_in_columns(title: str) -> bool:
    """Whether a title says that each column is a fan."""
    return bool(_IN_COLUMNS.search(title)) and not _DENIAL.search(title)


def check_numbers(title: str) -> None:
    """Refuse a header that numbers the fans out of order."""
    if re.fullmatch(_NUMBERED_FANS, title, re.IGNORECASE):
        numbers = [int(number) for number in re.findall("[0-9]+", title)]
        if numbers != sorted(numbers):
            raise ParseError("the fans are numbered out of order")


def check_order(title: str, is_comment: bool) -> None:
    """Refuse a title that speaks of the order of the cards, but leaves it in doubt."""
    if puts_top_first(title) or _BOTTOM_FIRST.search(title):
        return
    begins_with_top = not is_comment and _BEGINS_WITH_TOP.match(title)
    if begins_with_top or _TOP_FIRST.search(title) or _MAYBE_TOP_FIRST.search(title):
        raise ParseError(
            "this heading may put top cards first; make it 'Top card first' or 'Bottom card first'"
        )


def _is_card_like(word: str) -> bool:
    return bool(_CARD_LIKE.fullmatch(word)) and not word.isdigit()


def _is_ordinary(word: str) -> bool:
    """Whether this is a word of some language, and no attempt at a card."""
    has_letter = any(character.isalpha() for character in word)
    return has_letter and len(word) > 2 and not _is_card_like(word)
