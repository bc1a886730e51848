"""Intents that arrive twice, late or not at all, and handlers that are interrupted."""

import pytest

import lucie_widget as lucie
from lucie_widget.records.node import id_of
from tests.widgets.page import deliver, intent_for, listening, send


def interrupt(*_arguments):
    raise KeyboardInterrupt


def test_an_intent_sent_again_is_obeyed_once_and_answered_with_all_the_state():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    click = intent_for(game.widget, "step", by=-1, lane="clicks", serial=1)
    deliver(game.widget, click)
    reached = id_of(game.node)
    game.play("2S-3S")
    with listening(game.widget) as updates:
        deliver(game.widget, {**click, "again": 1})
    assert str(game.node.move) == "2S-3S"
    assert {"reply": {"id": click["id"], "node": reached, "again": 1}} in updates
    assert any({"view", "move_list", "coach"} <= set(update) for update in updates)


def test_an_overtaken_note_does_not_replace_a_later_one():
    game = lucie.Game(13)
    for serial, text in (2, "New"), (1, "Old"):
        send(game, "comment", node=id_of(game.node), text=text, lane="note", serial=serial)
    assert game.node.comment == "New"


def test_a_page_that_missed_a_position_is_sent_it():
    game = lucie.Game(13)
    click = intent_for(game.widget, "undo")
    game.play("TD-JD")
    with listening(game.widget) as updates:
        deliver(game.widget, click)
    assert updates[0]["view"]["ply"] == 1


@pytest.mark.usefixtures("trips_at_once")
def test_an_interrupted_intent_is_answered_and_not_run_again():
    calls = []
    search = lucie.Search(lucie.Game(13), "bfs", prune=lambda *_: interrupt(calls.append(1)))
    for again in {}, {"again": 1}:
        reply = send(search, "run", until="solution", lane="clicks", serial=1, **again)
        assert "interrupted" in reply["refused"]
    assert (len(calls), search.steps) == (1, 1)  # the start was expanded, and that is kept


def test_an_interrupted_observer_is_a_warning():
    game = lucie.Game(13)
    game.observe(interrupt, "position")
    assert "refused" not in send(game, "redeal")
    assert "KeyboardInterrupt" in game.widget.warning["text"]


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_parting_notes_go_where_their_click_led_or_nowhere(is_overtaken):
    game = lucie.Game(13)
    game.play("TD-JD")
    game.annotate("Old.")
    game.undo()
    click = intent_for(game.widget, "play", move="TD-JD", autoUp=False)
    if is_overtaken:
        game.redo()
    deliver(game.widget, click)
    game.play("AD")
    send(game, "parting", after=click["id"], text="New.", mark="!")
    notes = [node.mark + node.comment for node in game.line]
    assert notes == ["", "Old." if is_overtaken else "!Old.\nNew.", ""]
