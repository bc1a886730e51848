"""The board: it shows a game, and does what the page's intents ask of it.

`Board._obey` takes each intent. Those that play or browse moves are read by `route.py`; the rest
change the game as a cell would. An intent may come twice, so it must name what it is about.
docs/architecture.md follows a click from end to end.
"""

from __future__ import annotations

from lucie_widget.coach.odds import why_no_odds
from lucie_widget.core.deals import read_typed_number
from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.core.legality import why_not
from lucie_widget.core.moves import REDEAL
from lucie_widget.core.rules import RULES, Rules
from lucie_widget.game import Game, GameView
from lucie_widget.observed import state_of
from lucie_widget.records.autosave import where_kept
from lucie_widget.records.node import MARKS, Node, id_of
from lucie_widget.svg.board import board_svg, describe
from lucie_widget.widgets import static_text, view, words
from lucie_widget.widgets.advice import Adviser
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.messages import Json, field, malformed
from lucie_widget.widgets.move_list import MoveList
from lucie_widget.widgets.picture import Picture, Sheet
from lucie_widget.widgets.review_board import BoardReview
from lucie_widget.widgets.route import BROWSING, PLAYING, Route, node_in
from lucie_widget.widgets.sheets import MOST_MOVES, game_sheet

_CHANGED = "the board changed before that click arrived, so it was not played"
_MOVES_SPOKEN = 52
_EARLIER_SHOWN = 8


class ReplayBoard(Widget):
    """The board of a Replay: the reader moves through the game, and changes nothing."""

    _esm = static_text("game.js")
    _css = static_text("game.css")

    setup = synced(is_fixed=True)
    move_list = synced()

    def __init__(self, game: GameView) -> None:
        state = self._state = state_of(game)
        self._viewed, self._cursor = game, state.cursor
        self._moves = MoveList(state.cursor)
        self._shown_node, self._shown_tree = state.cursor.node, state.cursor.tree
        self._revision = 0  # counts the positions shown
        self._said = ""
        super().__init__(
            state, setup=self._setup(), view=self._view(), move_list=self._moves.snapshot
        )

    def _obey(self, intent: Json) -> Json | None:
        if field(intent, "type", str) not in BROWSING:
            raise LucieError("this viewer is read-only")
        return self._move(intent)

    def _route(self, intent: Json) -> Route:
        """The way to the place where an intent was made. One that names none is made here."""
        if "place" in intent:
            return Route.to(self._cursor.tree, field(intent, "place", dict))
        return Route(*self._cursor.place)

    def _move(self, intent: Json) -> Json:
        """Play or browse, provided that the game stands where the intent was made."""
        route, here = self._route(intent), self._cursor.node
        start, played = route.node, route.follow(intent)
        is_in_tree = route.node in self._cursor.tree
        if start is not here and not (intent["type"] in ("seek", "goto") and is_in_tree):
            if route.node is here or (intent.get("again") and is_in_tree):
                return {}  # its work is done already
            raise LucieError(_CHANGED)
        if played:
            with self._state.by_hand():
                self._state.play(played)
        elif route.node is not here:
            self._viewed.goto(route.node)
        if route.held:
            return {"held": str(route.held)}
        return {"isUnsure": True} if route.is_unsure else {}

    def _redraw(self) -> None:
        node = self._cursor.node
        has_moved = node is not self._shown_node
        if has_moved:
            self._revision += 1
            self._said = self._announcement(self._shown_node, node)
            self._shown_node, self._shown_tree = node, self._cursor.tree
        self._moves.follow()
        self._publish()

    def _redraw_at_pause(self) -> None:
        self._moves.renew()
        self._publish()
        super()._redraw_at_pause()

    def _publish(self) -> None:
        with self.hold_sync():
            if self.move_list is not self._moves.snapshot:
                self.move_list = self._moves.snapshot
            self.view = self._view()

    def _setup(self) -> Json:
        """What the page needs only once."""
        return {"art": view.art(), "readOnly": True}

    def _view(self) -> Json:
        cursor = self._cursor
        return {
            **view.heading(cursor.tree),
            **view.moment(cursor.node),
            "spreads": view.spreads([cursor.node.position]),
            "rev": self._revision,
            "said": self._said,
            "added": self._moves.additions(),
            "tip": id_of(cursor.line[-1]),
            "newest": next(reversed(cursor.tree.nodes)),
            "length": len(cursor.line) - 1,
        }

    def _announcement(self, old: Node, new: Node) -> str:
        """What a screen reader says of the step from one node to another."""
        if self._cursor.tree is not self._shown_tree:
            return f"Now playing {self._cursor.tree.name}."
        if old.parent is new:
            return f"Undid: {words.announce([old])}"
        line = self._cursor.line
        if 0 < new.ply - old.ply <= _MOVES_SPOKEN and old in line[old.ply : old.ply + 1]:
            return words.announce(line[old.ply + 1 : new.ply + 1])
        return f"At move {new.ply}." if new.ply else "Back at the deal."

    def picture(self) -> Picture:
        node, tree = self._cursor.node, self._cursor.tree
        after = f"after {node.ply}. {node.move}{node.mark}" if node.move else "at the start"
        caption = f"{tree.title or tree.name.capitalize()}, {after}\n{node.comment}"
        svg = board_svg(node.position, node.arrows, node.highlights, caption)
        return Picture(svg, describe(node.position), str(node.position))

    def sheet(self) -> Sheet | None:
        is_small = len(self._cursor.tree.nodes) <= MOST_MOVES + 1
        return game_sheet(self._cursor.place) if is_small else None

    def _let_go(self) -> None:
        del self._viewed, self._state, self._cursor, self._moves, self._shown_node, self._shown_tree

    def __repr__(self) -> str:
        return f"<Board of {self._viewed!r}>" if self.is_open else "<Board, closed>"


class Board(ReplayBoard):
    """The board of a Game: the player also moves cards, writes notes and asks for advice."""

    coach = synced()
    review = synced()
    review_sheet = synced()

    def __init__(self, game: Game) -> None:
        self._game = game
        self._adviser = Adviser(game, self._advise)
        self._review = BoardReview(game, self._show_review)
        self._house_rules: dict[str, Rules] = {}  # by name, all that this board has played by
        for earlier in state_of(game).earlier:
            self._keep_rules(earlier.cursor.node.position.rules)
        super().__init__(game)

    def _obey(self, intent: Json) -> Json | None:
        game, tree = self._game, self._cursor.tree
        match kind := field(intent, "type", str):
            case _ if kind in BROWSING + PLAYING:
                return self._move(intent)
            case "newDeal" | "return" if intent.get("leaving") not in (None, id_of(tree.root)):
                pass  # a game is left once, however often the player asks
            case "newDeal":
                self._new_deal(field(intent, "number", str).strip(), field(intent, "rules", str))
            case "return":
                self._return_to(field(intent, "game", int))
            case "ask":
                if self._route(intent).node is not game.node:
                    raise LucieError(_CHANGED)
                self._adviser.ask(field(intent, "question", str))
            case "chances":
                self._adviser.show_chances(field(intent, "live", bool))
            case "review":
                self._review.obey(intent)
            case "find":
                found = self._find(intent)
                return {"node": id_of(found[1])} if found else {}
            case "comment" | "addComment" | "mark":
                self._annotate(intent)
            case "promote":
                game.promote(node_in(tree, intent))
            case "delete":
                if node := tree.nodes.get(field(intent, "node", int)):
                    game.delete(node)
            case "restore":
                self._restore(field(intent, "node", int))
            case _:
                raise malformed("type")
        return None

    def _new_deal(self, text: str, rules: str) -> None:
        number = read_typed_number(text)
        if text and number is None:
            raise ArgumentError(f"a deal number is a whole number from 1 up, not {quoted(text)}")
        self._game.new_deal(number, rules=self._house_rules.get(rules, rules))

    def _return_to(self, wanted: int) -> None:
        for earlier in self._state.earlier:
            if id_of(earlier.cursor.tree.root) == wanted:
                return self._state.return_to(earlier)
        raise ArgumentError("that game is no longer kept")

    def _find(self, intent: Json) -> tuple[Game, Node] | None:
        """The move that a note is about, and its game, which a new deal may have replaced."""
        place = intent if intent.get("node") is not None else field(intent, "place", dict)
        for state in self._state, *self._state.earlier:
            tree = state.cursor.tree
            if node := tree.nodes.get(field(place, "node", int)):
                node = node if place is intent else Route.to(tree, place).node
                if node in tree:
                    return self._game if state is self._state else Game(state), node
        return None

    def _annotate(self, intent: Json) -> None:
        is_mark = intent["type"] == "mark"
        text = field(intent, "mark" if is_mark else "text", str)
        if not (found := self._find(intent)):
            raise LucieError(f"that move is not in the game, so this note is not saved: {text}")
        game, node = found
        if is_mark:
            game.annotate(mark=text, at=node)
        elif intent["type"] == "comment" or not node.comment:
            game.annotate(text, at=node)
        elif not (intent.get("again") and text in node.comment):
            game.annotate(f"{node.comment}\n{text}", at=node)  # the player had not seen that one

    def _restore(self, wanted: int) -> None:
        tree = self._cursor.tree
        deleted = [id_of(deletion.node) for deletion in tree.deletions]
        if wanted in deleted[:-1]:
            raise ArgumentError("other moves have been deleted since: bring those back first")
        if wanted in deleted:
            self._game.goto(tree.restore())

    def _redraw(self) -> None:
        revision = self._revision
        self._review.follow()
        super()._redraw()
        if self._revision != revision:
            self._adviser.start_afresh()

    def _advise(self, advice: Json) -> None:
        self.coach = {**advice, "rev": self._revision} if any(advice.values()) else {}

    def _show_review(self, review: Json, sheet: Json) -> None:
        with self.hold_sync():
            self.review, self.review_sheet = review, sheet

    def _keep_rules(self, rules: Rules) -> None:
        if rules.name not in RULES:
            self._house_rules[rules.name] = rules

    def _setup(self) -> Json:
        autosave = self._state.autosave
        return {
            **super()._setup(),
            "readOnly": False,
            "rules": words.rule_sets(RULES.values()),
            "namesClash": words.NAMES_CLASH,
            "marks": MARKS,
            "footnote": where_kept(autosave.path) if autosave else "",
        }

    def _view(self) -> Json:
        state, node = self._state, self._cursor.node
        self._keep_rules(node.position.rules)
        latest_first = (game.cursor for game in reversed(state.earlier[-_EARLIER_SHOWN:]))
        earlier = [
            {**view.heading(cursor.tree), "ply": cursor.node.ply}
            for cursor in latest_first
            if not cursor.tree.is_untouched
        ]
        return {
            **super()._view(),
            "moves": view.destinations(node.position),
            "stateOfPlay": words.state_of_play(node),
            "whyNoOdds": why_no_odds(node.position),
            "hasRedeals": node.position.rules.redeals > 0,
            "whyNoRedeal": why_not(node.position, REDEAL) or "",
            "house": words.rule_sets(self._house_rules.values()),
            "notice": state.autosave.notice if state.autosave else "",
            "earlier": earlier,
            "deleted": self._last_deleted(),
        }

    def _last_deleted(self) -> Json | None:
        """The first of the moves that the board offers to bring back."""
        if not (deletions := self._cursor.tree.deletions):
            return None
        node = deletions[-1].node
        return {"node": id_of(node), "name": f"{node.ply}. {node.move}{node.mark}"}

    def _let_go(self) -> None:
        self._adviser.stop()
        self._review.close()
        del self._game, self._adviser, self._review
        super()._let_go()


def board_for(game: GameView) -> ReplayBoard:
    return Board(game) if isinstance(game, Game) else ReplayBoard(game)
