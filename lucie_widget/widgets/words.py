"""What the board says: the rules in brief, and each move aloud."""

from collections.abc import Iterable

from lucie_widget.core.position import Status
from lucie_widget.core.rules import Gaps, Rules, full_name
from lucie_widget.records.node import Node, is_own, is_own_win

_GAPS = {
    Gaps.NONE: "An emptied fan is a gap, and is never refilled.",
    Gaps.KINGS: "A King may move into the gap that an emptied fan leaves.",
    Gaps.ANY: "Any top card may move into the gap that an emptied fan leaves.",
}
_SHUTTLING = "cards can only move to and fro"
NAMES_CLASH = (
    "Names clash. Lovely Lucy and Midnight Oil are the classic game, and Clover Leaves is Trefoil."
    " Some guides also call the classic game The Fan, Trefoil or Three Shuffles and a Draw, and"
    " call our open game Shamrocks."
)
DIFFERENCES = {
    "classic": "two redeals, whenever you choose",
    "strict": "redeal only when stuck",
    "three-shuffles": "draw one buried card in the last pass",
    "trefoil": "Aces start up",
    "fan": "Kings fill gaps; no redeal",
    "open": "any card fills a gap",
    "shamrocks": "up or down in any suit; no redeal",
}


def rule_sets(sets: Iterable[Rules]) -> dict[str, dict[str, object]]:
    """By name: what Choose deal says of each of these, and the sentences of its rules panel."""
    return {
        str(rules): {"differs": _difference(rules), "brief": rules_in_brief(rules)}
        for rules in sets
    }


def _difference(rules: Rules) -> str:
    if rules.name != full_name(rules):  # it is a user's own label
        return full_name(rules)
    return DIFFERENCES.get(rules.name, "house rules")


def rules_in_brief(rules: Rules) -> list[str]:
    build = (
        "one rank higher or lower in any suit (King and Ace are not adjacent)"
        if rules.build_any_suit
        else "of the same suit and one rank higher"
    )
    when = "only when no card can move" if rules.redeal_only_when_stuck else "whenever you choose"
    times = {1: "Once", 2: "Twice"}.get(rules.redeals, f"{rules.redeals} times")
    deals = "each deal and redeal" if rules.redeals else "the deal"
    draw = "Once, in the last pass," if rules.redeals else "Once a game,"
    sentences = {
        "Win by building each foundation in suit, from Ace to King.": True,
        "The Aces start on the foundations.": rules.aces_start_up,
        f"At {deals}, Kings go to the bottom of their fans.": rules.kings_to_bottom,
        f"Only a fan's top (rightmost) card moves: up, or onto a top card {build}.": True,
        f"A fan holds at most {rules.fan_limit} cards.": rules.fan_limit,
        _GAPS[rules.gaps]: True,
        f"{times} a game, {when}, the fans may be shuffled and dealt again.": rules.redeals,
        "There is no redeal.": not rules.redeals,
        f"{draw} any buried card may be drawn out and played.": rules.merci,
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def state_of_play(node: Node) -> str:
    """The state of play, where it needs saying."""
    position = node.position
    if is_own_win(node):
        return "You won! All 52 cards are up."
    if position.status is Status.WON:
        return "The solver's moves put all 52 cards up."
    if position.status is Status.STUCK:
        why = _SHUTTLING if position.card_moves else "no card can move"
        return f"Stuck: {why}. Redeal, or undo."
    if position.status is Status.LOST:
        why = _SHUTTLING if position.card_moves else "no move and no redeal is left"
        return f"Lost: {why}. Review, undo or take a new deal."
    if not position.can_draw:
        return ""
    opening = "Last pass: you" if position.rules.redeals else "You"
    return f"{opening} may draw one buried card."


def announce(nodes: list[Node]) -> str:
    """The moves that led to these nodes, for a screen reader."""
    return " ".join(_spoken(node) if is_own(node) else f"Solver: {_spoken(node)}" for node in nodes)


def _spoken(node: Node) -> str:
    move = node.move
    if move is None or move.card is None:
        return f"Redealt, {node.position.redeals_left} left."
    card = f"Drew {move.card.name}" if move.draw else move.card.name
    if move.goes_up:
        return f"{card} to its foundation."
    return f"{card} onto {move.onto.name}." if move.onto else f"{card} into gap {move.gap}."
