"""What a check returns: whether the work passed, what was found, and a picture of any fault."""

from dataclasses import dataclass

from lucie_widget.classroom.graphs import Graph
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, position_of
from lucie_widget.svg import html
from lucie_widget.svg.board import diagram


@dataclass(frozen=True, repr=False)
class Check:
    """True if no fault was found. That is evidence, not proof; a counterexample is proof.

    `text` says what was found, after `tried` positions. Those that were judged had these `sizes`
    (in cards) and `ranks`; `undecided` others were too hard to judge. `moves` are those at fault in
    the `counterexample`, and `win` is the winning line that shows the fault, if one does.
    """

    text: str
    tried: int  # positions
    counterexample: Position | None = None
    moves: tuple[Move, ...] = ()
    win: tuple[Move, ...] = ()
    sizes: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    undecided: int = 0

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        if self.counterexample is None:
            return self.text
        return f"{self.text}\n{self.counterexample}\n{self._the_win()}".rstrip()

    def __repr__(self) -> str:
        return f"<Check: {self.text}>"

    def _repr_html_(self) -> str:
        text = html.paragraph(self.text)
        if self.counterexample is None:
            return text
        picture = diagram(self.counterexample, arrows=self.moves or self.win[:1])
        return text + picture._repr_html_() + html.code(self._the_win())

    def _the_win(self) -> str:
        return f"The win: {' '.join(map(str, self.win))}" if self.win else ""


@dataclass(frozen=True, repr=False)
class SearchCheck:
    """True if no fault was found. That is evidence, not proof.

    `text` says what was found, after `tried` problems. The `counterexample` is a Position, a small
    graph, or a problem with a `position`: give it to `lucie.Search` to step through the fault.
    `path` is what the function returned there, with each action as text.
    """

    text: str
    tried: int
    counterexample: Position | Graph | MostCards | WithRedeals | None = None
    path: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Check: {self.text.splitlines()[0]}>"

    def _repr_html_(self) -> str:
        shown = "".join(map(html.paragraph, self.text.splitlines()))
        if self.counterexample is None or not self.tried:
            return shown
        if isinstance(self.counterexample, Graph):
            key = html.paragraph("The path that it returned is in bold.") if self.path else ""
            return shown + self.counterexample.picture(self.path) + key
        return shown + diagram(position_of(self.counterexample))._repr_html_()
