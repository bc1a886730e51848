from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

import lucie_widget as lucie
from lucie_widget.observed import state_of
from lucie_widget.records.node import id_of, walk
from tests.helpers import choices
from tests.records.trees import everything
from tests.widgets.page import send

HOSTILE = "</script><script>window.hacked=1</script>\n>>> \"\"\" ''' {}\\ <!-- & \x07"


def rebuilt(widget):
    """Run the code that Copy would give, as a cell would."""
    names = {}
    code = widget.move_list["code"] + widget.view["added"]["code"]
    exec(TransformerManager().transform_cell(code), names)
    return names["game"]


@given(choices, st.integers(1, 50))
def test_the_page_always_holds_the_whole_tree_and_its_code(picks, number):
    game = lucie.Game(number, rules="open")
    widget = game.widget
    with state_of(game).lock:  # which keeps the snapshot from being renewed meanwhile
        for pick in picks:
            if pick % 4 == 0 or not game.legal_moves:
                nodes = list(walk(game.line[0]))
                game.goto(nodes[pick % len(nodes)])
            else:
                game.play(game.legal_moves[pick % len(game.legal_moves)])
            state_of(game).lock.announce_now()
        rows = widget.move_list["nodes"] + widget.view["added"]["nodes"]
        assert sorted(row[0] for row in rows) == sorted(map(id_of, walk(game.line[0])))
        assert everything(rebuilt(widget))[:4] == everything(game)[:4]
    widget.close()


def test_hostile_text_stays_text():
    game = lucie.Game(13)
    game.title = HOSTILE
    send(game, "comment", node=id_of(game.node), text=HOSTILE)
    assert (rebuilt(game.widget).title, rebuilt(game.widget).node.comment) == (HOSTILE, HOSTILE)
    svg = ElementTree.fromstring(str(lucie.diagram(game, arrows="TD-JD AD", highlights="KS")))
    assert "</script><script>window.hacked=1</script>" in list(svg.itertext())


def test_a_viewer_refuses_to_change_the_game():
    game = lucie.Game(13)
    game.play("TD-JD")
    viewer, before = game.replay(), str(game)
    assert "read-only" in send(viewer, "delete", node=id_of(game.node))["refused"]
    assert "read-only" in send(viewer, "redeal")["refused"]
    send(viewer, "step", by=5)
    assert (viewer.ply, str(game)) == (1, before)


def test_the_code_keeps_a_redeal_that_was_typed_in():
    game = lucie.Game(lucie.Position.parse("QS KS|QH KH"), seed=1)
    widget = game.widget
    with state_of(game).lock:  # which keeps the snapshot from being renewed meanwhile
        game.redeal("KH QH KS|QS")
        state_of(game).lock.announce_now()
        assert rebuilt(widget).position == game.position
