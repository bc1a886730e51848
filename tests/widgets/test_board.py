import re
from types import MethodType
from unittest.mock import Mock
from urllib.parse import unquote
from xml.etree.ElementTree import canonicalize

import pytest

import lucie_widget as lucie
from lucie_widget.observed import state_of
from lucie_widget.svg import deck
from tests.helpers import board
from tests.widgets.page import deliver, intent_for, listening, send


def test_the_first_drawing_includes_earlier_moves():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    assert "AD" not in game.widget.view["fans"]
    assert game.widget is game.widget


@pytest.mark.parametrize("message", [None, "undo", [], {}, {"id": 1, "type": "undo", "rev": 0}])
def test_a_message_that_cannot_be_answered_is_ignored(message):
    game = lucie.Game(13)
    game.play("TD-JD")
    with listening(game.widget) as updates:
        deliver(game.widget, message)
    assert (updates, game.ply) == ([], 1)


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ({}, "'type'"),
        ({"type": "step"}, "'by'"),
        ({"type": "step", "by": False}, "'by'"),
        ({"type": "step", "by": -1, "place": []}, "'place'"),
        ({"type": "close"}, "'type'"),
        ({"type": ["step"]}, "'type'"),
        ({"type": "play", "move": 7}, "'move'"),
        ({"type": "play", "move": "KS"}, "6S"),
        ({"type": "newDeal", "number": "-1", "rules": "classic"}, "-1"),
        ({"type": "newDeal", "number": "0", "rules": "classic"}, "0"),
        ({"type": "newDeal", "number": "1", "rules": "chess"}, "chess"),
        ({"type": "return", "game": -1}, "game"),
        ({"type": "goto", "node": -1}, "move"),
        ({"type": "ask", "question": "life"}, "life"),
    ],
)
def test_a_bad_intent_changes_nothing_and_its_refusal_is_sent(message, reason):
    game = lucie.Game(13)
    game.play("TD-JD")
    before = game.node
    with listening(game.widget) as updates:
        deliver(game.widget, {"id": "a", **message})
    [update] = updates
    assert (game.node, list(update), update["reply"]["id"]) == (before, ["reply"], "a")
    assert reason in update["reply"]["refused"]


def test_the_new_view_travels_with_the_reply():
    widget = lucie.Game(13).widget
    message = intent_for(widget, "play", move="TD-JD", autoUp=True)
    with listening(widget) as updates:
        deliver(widget, message)
    assert updates[0]["reply"] == {"id": message["id"]}
    assert (updates[0]["view"]["ply"], updates[0]["view"]["rev"]) == (2, message["rev"] + 1)


def test_the_page_cannot_write_the_view():
    widget = lucie.Game(13).widget
    before = widget.view
    widget.set_state({"view": {"fans": ""}})
    assert widget.view == before


def test_sending_up_follows_a_click_and_never_spends_the_merci():
    game = lucie.Game(board("KS QS JS|QH KH", "three-shuffles"))
    send(game, "play", move="JS", autoUp=True)
    assert [str(move) for move in game.history] == ["JS", "QS", "KS"]
    send(game, "step", by=-1)
    assert game.ply == 2


def test_a_game_in_progress_survives_any_number_of_new_deals():
    game = lucie.Game(13)
    game.play("TD-JD")
    for _ in range(20):
        send(game, "newDeal", number="", rules="classic")
    [earlier] = game.widget.view["earlier"]
    send(game, "return", game=earlier["game"])
    assert (game.deal, game.ply) == (13, 1)


def test_a_viewer_still_follows_a_game_that_was_left_and_taken_up_again():
    game = lucie.Game(13)
    game.play("TD-JD")
    viewer = game.replay()
    game.new_deal(7)
    send(game, "return", game=game.widget.view["earlier"][0]["game"])
    game.play("AD")
    assert (viewer.widget.view["length"], viewer.line) == (2, game.line)


def test_a_late_comment_goes_to_the_game_that_it_was_about():
    game = lucie.Game(13)
    game.play("TD-JD")
    node = game.widget.view["node"]
    game.new_deal(7)
    send(game, "comment", node=node, text="Late")
    assert (game.previous.node.comment, game.node.comment) == ("Late", "")


def test_an_error_in_an_observer_is_shown_but_not_as_a_refusal():
    game = lucie.Game(13)
    game.observe(lambda change: 1 / 0, "position")
    reply = send(game, "redeal")
    assert ("refused" in reply, game.widget.view["redeals"]) == (False, 1)
    assert game.widget.warning["id"] == reply["id"]
    assert "ZeroDivisionError" in game.widget.warning["text"]


def test_the_page_is_sent_the_deck_that_pictures_have():
    sent = lucie.Game(1).widget.setup["art"]["sprite"]
    assert canonicalize(sent) == canonicalize(deck.sprite())


def test_going_back_to_a_game_swaps_it_with_the_present_one():
    game = lucie.Game(13)
    game.play("TD-JD")
    game.new_deal(7)
    game.title = "Only a title, yet worth keeping"
    assert game.widget.view["title"] == game.title
    send(game, "return", game=game.widget.view["earlier"][0]["game"])
    assert [earlier["name"] for earlier in game.widget.view["earlier"]] == ["deal 7"]


def test_a_change_is_announced_once_and_only_by_the_present_tree():
    game = lucie.Game(13)
    game.new_deal(7)
    widget, heard = game.widget, Mock()
    listener = MethodType(heard, widget)
    state_of(game).changed.subscribe(listener)
    game.previous.play("TD-JD")
    assert heard.call_count == 0
    game.play(game.legal_moves[0], "redeal")
    assert heard.call_count == 1
    game.title = "New"
    assert widget.view["title"] == "New"


def test_what_a_screen_reader_is_told():
    game, said = lucie.Game(13), []
    widget = game.widget
    for step in lambda: game.play("TD-JD", "AD"), game.undo, lambda: game.new_deal(7):
        step()
        said.append(widget.view["said"])
    facts = "10 of diamonds.*Jack of diamonds.*Ace of diamonds", "Und.*Ace of diamonds", "deal 7"
    assert all(map(re.search, facts, said))


def test_a_step_ends_the_look_at_another_node():
    search = lucie.Search(lucie.Game(13), "bfs")
    search.step(5)
    send(search, "inspect", node=1)
    assert search.widget.view["inspecting"]
    search.step()
    assert not search.widget.view["inspecting"]


def test_a_house_rule_is_still_offered_after_a_game_by_other_rules():
    house = lucie.RULES["classic"].but(redeals=3, name="ours")
    game = lucie.Game(13, rules=house)
    send(game, "newDeal", number="7", rules="fan")
    assert list(game.widget.view["house"]) == ["ours"]
    send(game, "newDeal", number="7", rules="ours")
    assert game.rules == house


def test_clicks_that_python_reads_pick_another_card_or_find_one_covered():
    game = lucie.Game(board("QH KH|-|QS KS|-", "fan"))
    place = {name: game.widget.view[name] for name in ("node", "tip", "newest")}
    place["since"] = [{"type": "click", "card": "KH", "to": 0}]
    assert send(game, "click", card="KS", to=2, place=place)["held"] == "KS"
    clicked = send(game, "click", card="QS", to=2, place=place)["refused"]
    dropped = send(game, "drop", card="KH", onto="QS", to=2, **{"from": 0})["refused"]
    assert all(fact in why for why in (clicked, dropped) for fact in ("QS", "covered", "KS"))
    assert game.ply == 0


def test_a_saved_picture_is_the_same_drawing_whatever_its_caption_holds():
    game = lucie.Game(13)
    game.annotate("""It's "100%" #1 <b> & more""")
    picture = game.widget.picture()
    [source] = re.findall(r'src="data:image/svg\+xml,([^"#&]*)">$', picture.as_img())
    assert canonicalize(unquote(source)) == canonicalize(picture.svg)
