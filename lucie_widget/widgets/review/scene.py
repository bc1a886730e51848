"""What a review says and offers at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field

from lucie_widget.core.cards import Card
from lucie_widget.core.moves import Move
from lucie_widget.widgets.messages import Json


@dataclass(frozen=True)
class Scene:
    heading: str  # the line above the cards
    text: str  # the words under them
    _: KW_ONLY
    arrow: Move | None = None
    lit: Iterable[Card] = ()
    actions: Mapping[str, str] = field(default_factory=dict)  # each with why it is disabled, if so
    urged: str = ""  # the action that is most likely wanted
    verdict: str = (
        ""  # "error" on a move of the game; on a second try, "right", "wrong" or "unsure"
    )

    def view(self) -> Json:
        """What takes the place of the game's own words, arrows and lit cards."""
        arrows = [str(self.arrow)] if self.arrow and self.arrow.card else []
        advice = {"text": self.text, "arrows": arrows, "highlights": list(map(str, self.lit))}
        blank: Json = {"said": "", "arrows": [], "highlights": [], "isOwnWin": False}
        return {**blank, "stateOfPlay": self.heading, "advice": advice}

    def controls(self) -> Json:
        return {"actions": dict(self.actions), "urged": self.urged, "verdict": self.verdict}
