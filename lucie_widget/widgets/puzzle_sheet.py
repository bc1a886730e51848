"""A puzzle's sheet: all that the page needs to set it, judge it and refuse what is illegal.

The page walks a sheet and knows no rule, so one script serves the live board and the export.
js/puzzle/walk.js gives the shape.
"""

from collections.abc import Iterator

from lucie_widget.coach.exercises import Choice, Exercise, Feedback, choice_job
from lucie_widget.core.cards import Card
from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import why_immobile, why_not
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Gaps
from lucie_widget.svg.board import board_svg, describe
from lucie_widget.widgets import view, words
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.picture import Picture

_GAPS = {Gaps.KINGS: "Kings fill gaps", Gaps.ANY: "any card fills a gap"}


def sheet_job(exercise: Exercise) -> Job[Json]:
    """Work out an exercise, and write down each of its choices. The first comes first."""
    choices = [(yield from choice_job(exercise))]
    pages, positions = [], []
    for choice in choices:  # which grows as later choices are met
        outcomes = {}
        for move, outcome in choice.feedback.items():
            line = list(_positions_along(choice.position, move, outcome))
            positions += line
            outcomes[str(move)] = _outcome(move, outcome, line)
            if outcome.then:
                if outcome.then not in choices:
                    choices.append(outcome.then)
                outcomes[str(move)]["next"] = choices.index(outcome.then)
            yield
        pages.append({**_question(choice), "outcomes": outcomes})
    return {**cover(exercise), "spreads": view.spreads(positions), "choices": pages}


def cover(exercise: Exercise) -> Json:
    """The part of a sheet that takes no work, and so can be shown at once."""
    position = exercise.position
    return {
        **view.layout(position),
        "label": getattr(exercise, "level", ""),  # a retry's task says where it comes from
        "facts": _facts(position),
        "brief": _brief(position),
        "choices": [],
    }


def picture_of(exercise: Exercise, number: int, count: int) -> Picture:
    """An exercise as it is set, with no trace of its answer."""
    position = exercise.position
    parts = f"Puzzle {number:,} of {count:,}", _label(exercise)
    caption = " · ".join(part for part in parts if part)
    svg = board_svg(position, caption=caption)
    return Picture(svg, f"{caption}. {describe(position)}", f"{caption}\n{position}")


def _label(exercise: Exercise) -> str:
    """A retry says where it comes from, and a puzzle how hard it is."""
    return str(getattr(exercise, "label", "") or getattr(exercise, "level", "") or "")


def _brief(position: Position) -> str:
    """The rules, less those about deals and draws that are past."""
    rules = position.rules.but(aces_start_up=False)
    if not position.redeals_left:
        rules = rules.but(
            redeals=0, redeal_only_when_stuck=False, kings_to_bottom=False, merci=position.can_draw
        )
    return " ".join(words.rules_in_brief(rules))


def _facts(position: Position) -> str:
    """What bears on a choice, and cannot be seen in the cards."""
    rules, left = position.rules, position.redeals_left
    facts = {
        f"{counted(left, 'redeal')} left": left,
        "only when stuck": left and rules.redeal_only_when_stuck,
        "no redeal left" if rules.redeals else "no redeal": not left,
        "merci unspent: one buried card may be drawn": position.can_draw,
        "one draw in the last pass": rules.merci and left,
        "merci spent: no draw left": position.merci_spent,
        _GAPS.get(rules.gaps, ""): rules.gaps in _GAPS,
        "up or down in any suit": rules.build_any_suit,
        f"at most {rules.fan_limit} cards to a fan": rules.fan_limit,
    }
    return " · ".join(fact for fact, holds in facts.items() if holds)


def _positions_along(position: Position, move: Move, outcome: Feedback) -> Iterator[Position]:
    """The position before a move, and after each move of its line. No shuffle is shown."""
    yield position
    for each in () if move.is_redeal else (move, *outcome.line):
        position = position.play(each)
        yield position


def _outcome(move: Move, outcome: Feedback, positions: list[Position]) -> Json:
    facts = [_facts(position) for position in positions]
    return {
        "isRight": outcome.is_right,
        "text": outcome.text,
        "cards": [str(card) for card in outcome.cards],
        "line": [] if move.is_redeal else [str(each) for each in (move, *outcome.line)],
        "facts": {str(n): facts[n] for n in range(1, len(facts)) if facts[n] != facts[n - 1]},
        "wins": positions[-1].status is Status.WON,
    }


def _question(choice: Choice) -> Json:
    position = choice.position
    moves = view.destinations(position)
    for places in moves.values():
        # A click sends a card up if that is its first move. Put last, it is one choice of several.
        places.sort(key=lambda place: place["to"] == "up")
    is_only_answer = all(
        outcome.is_right is False
        for move, outcome in choice.feedback.items()
        if move != choice.answer
    )
    answer = "to redeal" if choice.answer.is_redeal else choice.answer
    return {
        "fans": view.fans(position),
        "facts": _facts(position),
        "task": choice.task,
        "moves": moves,
        "redeals": position.redeals_left,
        "refusals": _refusals(position),
        "answer": str(choice.answer),
        "answerText": f"{'The' if is_only_answer else 'One'} answer is {answer}.",
    }


def _refusals(position: Position) -> dict[str, str]:
    """Why not, for each illegal move that a hand can try. A card with no move has one reason."""
    draws = {move.card: move.draw for move in position.card_moves}
    refusals = {}
    tries = [REDEAL]
    for card in (card for fan in position.fans for card in fan):
        if card in draws:
            tries += _moves_to_every_place(position, card, draws[card])
        else:
            refusals[str(card)] = why_immobile(position, card)
    return refusals | {str(move): why for move in tries if (why := why_not(position, move))}


def _moves_to_every_place(position: Position, card: Card, draw: bool) -> Iterator[Move]:
    yield Move(card, draw=draw)
    for number, fan in enumerate(position.fans, 1):
        yield Move(card, fan[-1], draw=draw) if fan else Move(card, gap=number, draw=draw)
