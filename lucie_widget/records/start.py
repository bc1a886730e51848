"""The ways in which a game can begin: a number, a position, or text."""

from lucie_widget.core import files
from lucie_widget.core.deals import Shuffler, checked_deal_number, checked_seed, random_number
from lucie_widget.core.errors import ArgumentError, ParseError, quoted
from lucie_widget.core.position import HasPosition, Position, position_of, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.core.text.decoding import decode
from lucie_widget.records import reader
from lucie_widget.records.header import is_record
from lucie_widget.records.occasion import Occasion, now
from lucie_widget.records.tree import Place, Tree

Start = int | Position | HasPosition | None


def is_position(start: Start) -> bool:
    return isinstance(start, Position) or hasattr(start, "position")


def begin(start: Start, rules: Rules | str | None, seed: int | None) -> Place:
    """A game with no moves yet."""
    seed = None if seed is None else checked_seed(seed, "seed")
    if isinstance(start, str):
        raise ArgumentError(
            f"expected a deal number or a Position, not the text {quoted(start)};"
            " Game.parse reads text, and load reads a file"
        )
    if start is not None and not isinstance(start, int) and is_position(start):
        position = position_of(start)
        position = position if rules is None else under_rules(position, rules)
        seed = getattr(start, "seed", None) if seed is None else seed
        tree = Tree(position, Shuffler(random_number() if seed is None else seed))
    else:
        number = random_number(seed) if start is None else checked_deal_number(start)
        if start is not None and seed not in (None, number):
            raise ArgumentError(f"deal {number} has its own redeals; a seed is for a Position")
        tree = Tree.dealt(number, Rules.parse(CLASSIC if rules is None else rules))
    tree.set_occasion(Occasion(now().date(), aids=frozenset()))
    return Place(tree, tree.root, tree.root)


def from_text(source: str | bytes, rules: Rules | str | None, redeals_left: int | None) -> Place:
    """A game from a record or a board."""
    text = decode(source)
    if is_record(text):
        return reader.read(text, None if rules is None else Rules.parse(rules), redeals_left)
    return begin(Position.parse(text, rules=rules, redeals_left=redeals_left), None, None)


def from_file(
    contents: bytes,
    path: files.PathLike,
    rules: Rules | str | None = None,
    redeals_left: int | None = None,
) -> Place:
    """The same from a file's contents, naming the file in any error."""
    try:
        return from_text(contents, rules, redeals_left)
    except ParseError as error:
        raise ParseError(f"{error.reason} (in {files.resolved(path).name})", error.line) from None
