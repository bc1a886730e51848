"""Random annotated trees, and a way to compare two of them."""

from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget.core.cards import DECK
from lucie_widget.core.fans import lay_out
from lucie_widget.observed import state_of
from lucie_widget.records.node import MARKS, details_of, walk
from lucie_widget.records.tree import players_line
from tests.helpers import deal_numbers

texts = st.text(
    st.one_of(st.sampled_from("{}\\\n\r \"'[]()u0<"), st.characters(exclude_categories=())),
    max_size=12,
)
cards = st.lists(st.sampled_from(DECK), min_size=2, max_size=2, unique=True)
ACTIONS = ["play"] * 8 + ["jump", "jump", "annotate", "annotate", "promote", "delete", "typed"]
ACTIONS += ["solver"]


@st.composite
def games(draw, rules):
    game = lucie.Game(draw(deal_numbers), rules=rules)
    if draw(st.booleans()):
        game = lucie.Game(game.position, seed=draw(st.integers(0, 10**6)))
    game.title = draw(texts)
    for action in draw(st.lists(st.sampled_from(ACTIONS), min_size=10, max_size=50)):
        if action == "play" and game.legal_moves:
            game.play(draw(st.sampled_from(game.legal_moves)))
        elif action == "jump":
            game.goto(draw(st.sampled_from(list(walk(game.line[0])))))
        elif action == "annotate":
            mark, pair = draw(st.sampled_from(MARKS)) if game.ply else "", draw(cards)
            game.annotate(draw(texts), mark=mark, arrows=[tuple(pair), pair[0]], highlights=pair)
        elif action == "promote":
            game.promote()
        elif action == "delete" and game.ply:
            game.delete()
        elif action == "typed" and lucie.Move() in game.legal_moves:
            game.redeal(lucie.Position(lay_out(sorted(sum(game.position.fans, ())))))
        elif action == "solver" and game.legal_moves:
            state_of(game).lay_ahead([draw(st.sampled_from(game.legal_moves))])
            game.redo()
    return game


def everything(game):
    """All that a record must keep, found without writing one."""
    nodes = list(walk(game.line[0]))
    tree = [
        (
            n.ply,
            n.move,
            n.position,
            n.comment,
            n.mark,
            n.arrows,
            n.highlights,
            details_of(n).shuffler,
            details_of(n).by_solver,
        )
        for n in nodes
    ]
    place = state_of(game).cursor.place
    ends = game.node, game.line[-1], players_line(place)[-1], place.tree.last_played
    marked = [end and nodes.index(end) for end in (*ends, place.tree.first_ending)]
    return game.deal, place.tree.header, place.tree.result, tree, marked
