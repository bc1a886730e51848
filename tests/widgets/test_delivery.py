"""Intents that arrive twice, late or not at all, and handlers that are interrupted."""

import pytest
from hypothesis import given

import lucie_widget as lucie
from lucie_widget.records.node import id_of
from tests.helpers import board, choices
from tests.widgets.page import deliver, intent_for, listening, send


class Page:
    """A page that hears no reply, so that each intent names the moves sent before it."""

    def __init__(self, game):
        self.game, view = game, game.widget.view
        self.place = {
            "node": view["node"],
            "tip": view["tip"],
            "newest": view["newest"],
            "since": [],
        }

    def send(self, kind, **fields):
        return send(self.game, kind, place=self.place, **fields)

    def move(self, kind, **fields):
        reply = self.send(kind, **fields)
        self.place = {**self.place, "since": [*self.place["since"], {"type": kind, **fields}]}
        return reply

    def click(self, card, to, **fields):
        return self.move("click", card=card, to=to, **fields)


def history(game):
    return " ".join(map(str, game.history))


def interrupt(*_arguments):
    raise KeyboardInterrupt


@given(choices)
def test_quick_intents_mean_what_calls_would_and_repeats_do_no_harm(picks):
    game, meant = lucie.Game(13, rules="open"), lucie.Game(13, rules="open")
    page, sent = Page(game), []
    for pick in picks:
        if pick % 3 and meant.legal_moves:
            move = meant.legal_moves[pick % len(meant.legal_moves)]
            kind, fields = "play", {"move": str(move)}
            meant.play(move)
        else:
            kind, fields = "step", {"by": pick % 5 - 3}
            meant.ply = max(meant.ply + fields["by"], 0)
        sent.append((kind, {**fields, "place": page.place}))
        page.move(kind, **fields)
        assert game.history == meant.history
    record = str(game)
    for kind, fields in sent:
        assert "refused" not in send(game, kind, again=True, **fields)
    assert (game.history, str(game)) == (meant.history, record)
    game.widget.close()


def test_a_repeat_is_answered_with_all_that_can_have_changed():
    game = lucie.Game(13)
    click = intent_for(game.widget, "play", move="TD-JD", place=Page(game).place)
    deliver(game.widget, click)
    for message in {**click, "id": "2", "again": True}, {"type": "ping", "id": "3"}:
        with listening(game.widget) as updates:
            deliver(game.widget, message)
        assert {"view", "move_list", "coach"} <= set(updates[0]) - {"setup"} == set(updates[0])
        assert updates[-1]["reply"] == {"id": message["id"]}
    assert history(game) == "TD-JD"


def test_repeated_edits_find_their_work_done():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    node, root = id_of(game.node), game.widget.view["game"]
    for kind, fields, moves in [
        ("delete", {"node": node}, "TD-JD"),
        ("restore", {"node": node}, "TD-JD AD"),
        ("newDeal", {"number": "", "rules": "fan", "leaving": root}, ""),
    ]:
        for _ in range(2):
            assert "refused" not in send(game, kind, **fields)
        assert history(game) == moves
    assert game.previous.deal == 13


@pytest.mark.parametrize("change", [lambda game: game.play("2H-3H"), lucie.Game.new_deal])
def test_clicks_made_before_a_cells_change_are_refused_and_the_page_is_sent_the_board(change):
    game = lucie.Game(13)
    page = Page(game)
    click = intent_for(game.widget, "play", move="2S-3S", place=page.place)
    change(game)
    node = game.node
    with listening(game.widget) as updates:
        deliver(game.widget, click)
    assert updates[0]["view"]["node"] == id_of(node)
    assert "refused" in page.move("play", move="TD-JD")
    assert "refused" in page.move("play", move="AD")
    assert "refused" in page.send("ask", question="hint")
    assert game.node is node


def test_a_waiting_click_is_read_where_the_earlier_ones_lead():
    game = lucie.Game(board("KS QS JS|QH KH|-|-", "fan"))
    page = Page(game)
    assert "KH" in page.click("QH", 1)["refused"]
    page.click("JS", 0)
    assert "refused" not in page.click("JS", 0)  # impatience
    assert page.click("KH", 1)["held"] == "KH"
    page.click(None, None)  # Escape
    page.click("KH", 1)
    page.click(None, 3)
    page.click("QS", 0, chooses=True)
    page.move("drop", card="KS", to="up", **{"from": 0})
    assert history(game) == "JS KH-gap4 QS KS"


def test_a_waiting_click_builds_a_card_that_could_go_up_if_the_player_chooses():
    game = lucie.Game(board("KS QS|KH", "shamrocks"))
    page = Page(game)
    page.click("QS", 0, chooses=True)
    page.click("KH", 1)
    assert history(game) == "QS-KH"


def test_only_a_waiting_click_right_on_its_place_spends_the_draw():
    game = lucie.Game(board("QS KS|KH", "three-shuffles"))
    page = Page(game)
    for is_exact, moves in (False, ""), (True, "draw QS"):
        page.move("drop", card="QS", to="up", isExact=False, **{"from": 0})
        page.click("QS", 0)
        page.click(None, "up", isExact=is_exact)
        assert history(game) == moves


def test_a_waiting_redeal_asks_first_if_a_card_can_move():
    game = lucie.Game(13)
    assert Page(game).move("redeal", left=2, unlessMovable=True)["isUnsure"]
    assert game.ply == 0


@pytest.mark.parametrize("is_played", [True, False])
def test_a_note_goes_where_the_waiting_clicks_led_or_nowhere(is_played):
    game = lucie.Game(13)
    game.play("TD-JD")
    game.annotate("Old.")
    game.undo()
    page = Page(game)
    if not is_played:
        game.play("2S-3S")
    page.move("play", move="TD-JD")
    for again in False, True:
        page.send("addComment", text="New.", again=again)
    page.move("play", move="AD")
    reply = page.send("mark", mark="!")
    first = game.line[0].children[0]
    assert first.comment == "Old.\nNew."
    assert [node.mark for node in first.children] == (["!"] if is_played else [])
    assert ("refused" not in reply) == ("node" in page.send("find")) == is_played


def test_an_interrupted_intent_is_answered(monkeypatch):
    game = lucie.Game(13)
    monkeypatch.setattr(lucie.Game, "new_deal", lambda *_, **__: interrupt())
    assert "interrupted" in send(game, "newDeal", number="", rules="fan")["refused"]


def test_an_interrupted_observer_is_a_warning():
    game = lucie.Game(13)
    game.observe(interrupt, "position")
    assert "refused" not in send(game, "redeal")
    assert "KeyboardInterrupt" in game.widget.warning["text"]
