"""Sheets, and the pages that hold them.

A sheet is all that a view needs in order to work with no kernel, as JSON. A game's has each of its
positions. An exercise's has the feedback on each legal move, and the reason against each illegal
one. So the page knows no rule, and the same views serve a notebook and a published page.
"""

import json
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate

from lucie_widget.coach.exercises import Choice, Exercise, Feedback, choice_job
from lucie_widget.core.cards import Card
from lucie_widget.core.formatting import counted
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.legality import why_immobile, why_not
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status
from lucie_widget.core.rules import Gaps
from lucie_widget.records.node import Node, id_of, walk
from lucie_widget.records.tree import Place
from lucie_widget.svg.board import board_svg, describe
from lucie_widget.svg.document import xml_text
from lucie_widget.svg.html import paragraph
from lucie_widget.widgets import static_text, view, words
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.move_list import row
from lucie_widget.widgets.picture import Picture, Sheet, figure

MOST_MOVES, MOST_PUZZLES = 1000, 20  # in what a cell shows; `export_html` has no limit
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline';"
    " img-src data: blob:; media-src data:"
)
_GAPS = {Gaps.KINGS: "Kings fill gaps", Gaps.ANY: "any card fills a gap"}


# Pages.


def embed_viewer() -> None:
    """Make a notebook's figures live in a page from nbconvert, Quarto or MyST-NB.

    Call it once, in any cell. It shows nothing, but puts the figures' script and the card art in
    that cell's output. `lucie publish` does not need it.

    >>> import lucie_widget as lucie
    >>> lucie.embed_viewer()  # doctest: +SKIP
    """
    from IPython.display import display  # so that a script which only exports loads no Jupyter

    display({"text/html": _viewer(), "text/plain": ""}, raw=True)


def game_page(place: Place) -> str:
    """A game as one HTML file, in which a reader steps through its moves."""
    tree, start = place.tree, place.tree.root.position
    picture = Picture(board_svg(start), describe(start), "")
    sheet = game_sheet(Place(tree, tree.root, tree.root))
    title = tree.title or f"La Belle Lucie, {tree.name}"
    return _export(title, "step through the game", figure(picture.as_img(), sheet))


def puzzle_page(exercises: Sequence[Exercise], title: str) -> str:
    """Puzzles or retries as one HTML file, in which a reader solves them."""
    picture = exercise_picture(exercises[0], 1, len(exercises))
    sheet = puzzles_sheet(exercises, len(exercises))
    sheet.data["showsRules"] = True
    heading = f'<h1 class="lucie-puzzles-title">{xml_text(title)}</h1>'
    return _export(title, "solve the puzzles", heading + figure(picture.as_img(), sheet))


def _export(title: str, purpose: str, body: str) -> str:
    advice = f"This is only a picture. To {purpose}, open it in a browser that runs JavaScript."
    main = f'<main class="lucie-export"><noscript>{paragraph(advice)}</noscript>{body}</main>'
    return page(title, main)


def page(title: str, body: str, style: str = "") -> str:
    """A whole HTML file with live figures. Its policy forbids it to ask any host for anything."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="{escape(_POLICY)}">
<title>{xml_text(title)}</title>
<style>{style}</style>
{body}
{_viewer()}
</html>
"""


def _viewer() -> str:
    """The script, its styles and the card art. They stand once, however many the figures."""
    assets = {"art": view.art(), "css": static_text("page.css")}
    text = json.dumps(assets, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<script type="application/json" id="lucie-assets">{text}</script>'
        f'<script type="module">{static_text("page.js")}</script>'
    )


# A game's sheet.


def game_sheet(place: Place) -> Sheet:
    """The move list, what the board shows at each node, and where to begin."""
    tree = place.tree
    nodes = list(walk(tree.root))
    data = {
        "nodes": [row(node) for node in nodes],
        "common": {**view.heading(tree), "spreads": view.spreads(n.position for n in nodes)},
        "moments": {id_of(node): view.moment(node) for node in nodes},
        "start": {"node": id_of(place.node), "tip": id_of(place.tip)},
    }
    rules = tree.root.position.rules
    return Sheet("game", data, _moves_in_words(tree.root), tree.name.capitalize(), (rules,))


def _moves_in_words(root: Node) -> str:
    """HTML of the moves and comments. Variations are in brackets, after the move they replace."""
    parts: list[str] = []
    stack: list[Node | str] = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, str):
            parts.append(node)
            continue
        if node.move:
            parts.append(f" {node.ply}. {node.move}{node.mark}")
        if node.comment:
            parts.append(f" <i>{'<br>'.join(xml_text(node.comment).splitlines())}</i>")
        stack += node.children[:1]
        if node.parent and node.parent.children[0] is node:
            for variation in reversed(node.parent.children[1:]):
                stack += " )", variation, " ("
    return f"<p>{''.join(parts)}</p>"


# An exercise's sheet. js/puzzle/attempt.js gives its shape.


def puzzles_sheet(exercises: Sequence[Exercise], most: int = MOST_PUZZLES) -> Sheet:
    """The sheets of a set's first exercises."""
    kept = exercises[:most]
    sheets = [finish(exercise_sheet_job(each)) for each in kept]
    is_cut = len(kept) < len(exercises)
    note = f"These are the first {most} puzzles of {len(exercises):,}." if is_cut else ""
    tasks = (
        f"Puzzle {n}. {sheet['choices'][0]['task']} Fans: {sheet['fans'].replace('|', ' | ')}"
        for n, sheet in enumerate(sheets, 1)
    )
    gist = "".join(f"<p>{xml_text(text)}</p>" for text in (*tasks, note) if text)
    rules = tuple(dict.fromkeys(each.position.rules for each in kept))
    data = {"exercises": dict(enumerate(sheets)), "note": note}
    labels = [getattr(each, "label", "") for each in kept]
    name = "; ".join(labels) if all(labels) else counted(len(kept), "puzzle")
    return Sheet("puzzles", data, gist, name, rules)


def exercise_sheet_job(exercise: Exercise) -> Job[Json]:
    """Work out an exercise, and write down its choices in the order in which they come."""
    choice: Choice | None = yield from choice_job(exercise)
    choices, positions = [], []
    while choice:
        feedback = {}
        for move, each in choice.feedback.items():
            line = () if move.is_redeal else (move, *each.line)  # no shuffle is shown
            along = list(accumulate(line, Position.play, initial=choice.position))
            positions += along
            feedback[str(move)] = _feedback(each, line, along)
            yield
        choices.append({**_question(choice), "feedback": feedback})
        choice = choice.feedback[choice.answer].then
    return {**unsolved_sheet(exercise), "spreads": view.spreads(positions), "choices": choices}


def unsolved_sheet(exercise: Exercise) -> Json:
    """The part of an exercise's sheet that takes no work, and so can be shown at once."""
    position = exercise.position
    return {
        **view.layout(position),
        "level": getattr(exercise, "level", ""),
        "facts": _facts(position),
        "rules": _rules_in_force(position),
        "choices": [],
    }


def exercise_picture(exercise: Exercise, number: int, count: int) -> Picture:
    """An exercise as it is set, with no trace of its answer."""
    position = exercise.position
    about = getattr(exercise, "label", "") or getattr(exercise, "level", "")
    caption = f"Puzzle {number:,} of {count:,}" + (f" · {about}" if about else "")
    svg = board_svg(position, caption=caption)
    return Picture(svg, f"{caption}. {describe(position)}", f"{caption}\n{position}")


def _question(choice: Choice) -> Json:
    position = choice.position
    moves = view.destinations(position)
    for places in moves.values():
        # A click sends a card up if that is its first move. Put last, it is one choice of several.
        places.sort(key=lambda place: place["to"] == "up")
    is_only_answer = sum(each.is_right is not False for each in choice.feedback.values()) == 1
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


def _feedback(feedback: Feedback, line: Sequence[Move], positions: Sequence[Position]) -> Json:
    """`positions` has the one before the line, and the one after each of its moves."""
    facts = [_facts(position) for position in positions]
    return {
        "verdict": {True: "right", False: "wrong", None: "undecided"}[feedback.is_right],
        "text": feedback.text,
        "cards": [str(card) for card in feedback.cards],
        "line": [str(move) for move in line],
        "facts": {str(n): facts[n] for n in range(1, len(facts)) if facts[n] != facts[n - 1]},
        "wins": positions[-1].status is Status.WON,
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


def _rules_in_force(position: Position) -> str:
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
