"""The tree of everything tried in one deal, what the player did in it, and places in it."""

from __future__ import annotations

import datetime
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, NamedTuple

from lucie_widget.core import deals
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.deals import Shuffler
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, Status, position_of, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.records.node import (
    NO_NOTES,
    Node,
    details_of,
    find_child,
    id_of,
    is_own,
    is_own_win,
    own_children,
    path_to,
    successors,
    walk,
)

Start = int | Position | HasPosition | None
_DELETIONS_KEPT = 50


class Aid(StrEnum):
    """What keeps a game from being unaided."""

    ANALYSIS = "analysis"  # the solver was asked something before the end
    CODE = "code"  # a move came from a cell, and not from the board
    UNDO = "undo"  # a move was taken back before the end, or a lost game was tried again


class Result(StrEnum):
    """What the player's moves have come to. Only a loss can change: to a win on a retry."""

    WON = "won"
    LOST = "lost"
    WON_ON_RETRY = "won on a retry"


@dataclass(frozen=True, slots=True)
class Header:
    """What a record says about its game. None or empty text stands for what it does not say.

    To add a field to the record, add it here and to `FIELDS` in format.py, under the next version.
    It is saved and merged as the title is, unless you list it in `_BOOKKEEPING`.
    """

    title: str = ""
    id: str = ""  # given by an autosave; every copy of the game has it
    date: datetime.date | None = None  # of the first move, where the player was
    time: datetime.time | None = None  # of that move, with its offset from UTC
    aids: frozenset[Aid] | None = None
    opened_as: str = ""  # in an autosave's file: the call of `Game` that resumes it
    is_set_aside: bool = False  # in an autosave's file: the player has left it for another game

    def written_by_hand(self) -> dict[str, Any]:
        """The fields that a user has filled in, such as the title."""
        return {name: value for name in _BY_HAND if (value := getattr(self, name))}


_BOOKKEEPING = "id", "date", "time", "aids", "opened_as", "is_set_aside"  # the package sets these
_BY_HAND = [field.name for field in fields(Header) if field.name not in _BOOKKEEPING]


class Deletion(NamedTuple):
    """A node that was removed with all that follows it."""

    node: Node
    rank: int  # among its siblings
    last_played: Node  # the tree's, at the time


class Tree:
    """A deal or a given board, and every line played from it.

    Every change is a call of one of these methods, and is announced by `changed`. What the player
    did is noted as it happens, so promoting or deleting a line does not rewrite it.
    """

    def __init__(
        self, position: Position, shuffler: Shuffler, deal: int | None, header: Header
    ) -> None:
        self.root = Node(None, None, position, shuffler)
        self.deal, self.seed, self.header = deal, shuffler.seed, header
        self.nodes = {id_of(self.root): self.root}  # in the order in which they were attached
        self.last_played = self.root  # the player's latest move
        self.edits = 0  # counts every change but the attaching of a node
        self.deletions: deque[Deletion] = deque(maxlen=_DELETIONS_KEPT)  # latest last
        self.changed = Announcer()
        self._result: Result | None = None
        self._first_ending: Node | None = None

    @property
    def name(self) -> str:
        return "a given board" if self.deal is None else f"deal {self.deal}"

    @property
    def title(self) -> str:
        return self.header.title

    @property
    def is_untouched(self) -> bool:
        """Whether there is nothing to keep: no move, note, title or result, and none deleted."""
        if len(self.nodes) > 1 or self._result or self.deletions:
            return False
        return details_of(self.root).notes == NO_NOTES and not self.header.written_by_hand()

    def __contains__(self, node: Node) -> bool:
        return id_of(node) in self.nodes

    # What the player did.

    @property
    def is_played(self) -> bool:
        """Whether it holds any move of the player's."""
        return self.last_played is not self.root

    @property
    def labels_solver(self) -> bool:
        """Whether the solver's moves are sure to be labelled. Version 1 wrote them as others."""
        return self.header.aids is not None

    @property
    def result(self) -> Result | None:
        """None until a move of the player's has ended the game."""
        self._note_ending()
        return self._result

    @property
    def first_ending(self) -> Node | None:
        """The move with which the player first won or lost, unless it has been deleted."""
        self._note_ending()
        return self._first_ending if self._first_ending and self._first_ending in self else None

    def set_result(self, result: Result | None, first_ending: Node | None) -> None:
        """Take over what a record says."""
        self._result, self._first_ending = result, first_ending

    def play(self, line: Sequence[Node], *, by_hand: bool, is_timed: bool) -> None:
        """Attach a line of `successors` as the player's. `is_timed` notes a first move's time."""
        if line[0].parent is not self.last_played:
            self._note_ending()
        new = [node for node in line if node not in self or not is_own(node)]
        if new and not self.is_played and self.header.aids is not None:
            moment = now()
            self.set_header(date=moment.date(), time=moment.timetz() if is_timed else None)
        if new:
            self._note_aid_of_move(new[0], by_hand)
        self.last_played = line[-1]
        self.attach(*line)
        for node in new:
            self._make_own(node)

    def note_aid(self, aid: Aid) -> None:
        """Note that the player had this aid, unless the game has ended."""
        if self._is_new_aid(aid) and self.result is None:
            self._add_aid(aid)

    def _note_ending(self) -> None:
        """Take note if the latest move ended the game.

        That takes a look at the legal moves, which would slow a script down at every move. So it
        waits until the result is asked for, or the player turns to another line.
        """
        node, so_far = self.last_played, self._result
        if not self.is_played or so_far in (Result.WON, Result.WON_ON_RETRY):
            return
        if is_own_win(node):
            self._result = Result.WON_ON_RETRY if so_far else Result.WON
        elif so_far is None and node.position.status is Status.LOST:
            self._result = Result.LOST
        if self._result and so_far is None:
            self._first_ending = node

    def _note_aid_of_move(self, node: Node, by_hand: bool) -> None:
        """Only a win puts a game beyond the reach of later moves."""
        assert node.parent is not None
        if self._result in (Result.WON, Result.WON_ON_RETRY):
            return
        is_retry = self._result is Result.LOST and node.parent.position.status is not Status.LOST
        if not by_hand:
            self._add_aid(Aid.CODE)
        elif is_retry or own_children(node.parent):
            self._add_aid(Aid.UNDO)

    def _is_new_aid(self, aid: Aid) -> bool:
        """A record that has never said what aid there was goes on saying nothing.

        Nor is more noted once a cell has moved: code can take any aid unseen, and a script's
        record should not change because it asked a question.
        """
        known = self.header.aids
        return known is not None and aid not in known and Aid.CODE not in known

    def _add_aid(self, aid: Aid) -> None:
        if self._is_new_aid(aid):
            self.set_header(aids=frozenset({aid, *(self.header.aids or ())}))

    def _make_own(self, node: Node) -> None:
        """Make a move the player's, and put it before any of the solver's from the same place."""
        assert node.parent is not None
        siblings = details_of(node.parent).children
        up_to_it = siblings[: siblings.index(node) + 1]
        if solvers := [each for each in up_to_it if not is_own(each)]:
            details_of(node).by_solver = False
            _put_at(siblings.index(solvers[0]), node)
            self._edited()

    # Moves and notes.

    def attach(self, *nodes: Node) -> None:
        """Make each `successor` part of the tree, after any moves already tried there."""
        for node in nodes:
            if node.parent and node not in self:
                details_of(node.parent).children.append(node)
                self.nodes[id_of(node)] = node
        self.changed.announce()

    def grow(self, node: Node, moves: Iterable[Move | str]) -> Node:
        """Attach a line of the solver's, and return its last node. On an error, attach none of it.

        Moves that are in the tree already stay whose they were.
        """
        line = [node, *successors(node, moves)]
        for each in line:
            if each not in self:
                details_of(each).by_solver = True
        self.attach(*line)
        return line[-1]

    def set_header(self, **values: Any) -> None:
        """Set some fields of the Header, and leave the rest."""
        if any(getattr(self.header, name) != value for name, value in values.items()):
            self.header = replace(self.header, **values)
            self._edited()

    def annotate(self, node: Node, **notes: Any) -> None:
        """Set some fields of a node's Notes, and leave the rest."""
        details = details_of(node)
        details.notes = replace(details.notes, **notes)
        self._edited()

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        for each in path_to(node)[1:]:
            _put_at(0, each)
        self._edited()

    def delete(self, node: Node) -> None:
        """Remove a node, and all that follows it."""
        if node.parent is None:
            raise ArgumentError("the deal itself cannot be deleted; name a move")
        self._note_ending()
        siblings = details_of(node.parent).children
        self.deletions.append(Deletion(node, siblings.index(node), self.last_played))
        siblings.remove(node)
        for gone in walk(node):
            del self.nodes[id_of(gone)]
        if self.last_played not in self:
            self.last_played = next(filter(is_own, reversed(self.nodes.values())))
        self._edited()

    def restore(self) -> Node:
        """Bring back what was last deleted, in its old place, and return its first node.

        Some of its moves may have been played again since. Those keep both sets of notes.
        """
        self._note_ending()
        deleted, rank, last_played = self.deletions.pop()
        twins = self._copy_in(deleted)
        _put_at(rank, twins[deleted])
        self.last_played = twins.get(last_played, self.last_played)
        if self._first_ending in twins:
            self._first_ending = twins[self._first_ending]
        self._edited()
        return twins[deleted]

    # Two trees of the same game.

    def has_all_moves_of(self, other: Tree) -> bool:
        """Whether every move that the player made in `other` is in this tree too."""
        twins: dict[Node | None, Node | None] = {other.root: self.root}
        for node in walk(other.root):
            if node.parent:
                parent = twins[node.parent]
                twins[node] = parent and find_child(parent, node.move, node.position)
                if is_own(node) and not twins[node]:
                    return False
        return True

    def merge(self, other: Place) -> Place:
        """Take in the moves, notes and aids of another tree. Return its place, in this one."""
        tree = other.tree
        is_behind = not self.is_played or not self.has_all_moves_of(tree)
        twins = self._copy_in(tree.root)
        if is_behind:
            self.last_played = twins[tree.last_played]
            self.set_result(tree.result, tree.first_ending and twins[tree.first_ending])
        if self.header.aids is not None and tree.header.aids:
            self.set_header(aids=self.header.aids | tree.header.aids)
        self.set_header(**tree.header.written_by_hand() | self.header.written_by_hand())
        self._edited()
        return Place(self, twins[other.node], twins[other.tip])

    def _copy_in(self, top: Node) -> dict[Node, Node]:
        """Copy in `top`, the way to it and all that follows it. Return each node's twin here."""
        root, *way = path_to(top)
        twins = {root: self.root}
        for old in way[:-1]:
            twins[old] = self._twin(old, twins)
        for old in walk(top):
            twins[old] = self._twin(old, twins)
            if (notes := details_of(old).notes) is not NO_NOTES:
                details = details_of(twins[old])
                details.notes = notes.merged_with(details.notes)
        return twins

    def _twin(self, old: Node, twins: dict[Node, Node]) -> Node:
        """The node here that makes the same move as `old`. It is added if there is none."""
        if old.parent is None:
            return self.root
        parent, details = twins[old.parent], details_of(old)
        if twin := find_child(parent, old.move, old.position):
            details_of(twin).by_solver &= details.by_solver
            return twin
        twin = Node(parent, old.move, old.position, details.shuffler)
        details_of(twin).by_solver = details.by_solver
        details_of(parent).children.append(twin)
        self.nodes[id_of(twin)] = twin
        return twin

    def _edited(self) -> None:
        self.edits += 1
        self.changed.announce()


def _put_at(rank: int, node: Node) -> None:
    """Move a node among its siblings. The main move has rank 0."""
    assert node.parent is not None
    siblings = details_of(node.parent).children
    siblings.remove(node)
    siblings.insert(rank, node)


def now() -> datetime.datetime:
    """The player's own date and time, to the second."""
    return datetime.datetime.now().astimezone().replace(microsecond=0)


class Place(NamedTuple):
    """Where a player stands in a tree, and the end of the line that they are on."""

    tree: Tree
    node: Node
    tip: Node

    def copy(self) -> Place:
        """The same place in an independent tree."""
        tree, root = self.tree, self.tree.root
        return Tree(root.position, details_of(root).shuffler, tree.deal, tree.header).merge(self)

    def up_to_date(self) -> Place:
        """The place after the tree has changed: off deleted moves, and with the whole line."""
        tree, node, tip = self
        while tip.parent and tip not in tree:
            tip = tip.parent
        if node not in tree:
            node = tip
        while children := details_of(tip).children:
            tip = children[0]
        return Place(tree, node, tip)


def new_game(start: Start, rules: Rules | str | None = None, seed: int | None = None) -> Place:
    """A game with no moves yet. The arguments are those of `Game`."""
    seed = None if seed is None else deals.checked_seed(seed, "seed")
    if isinstance(start, str):
        raise ArgumentError(
            f"expected a deal number or a Position, not the text {quoted(start)};"
            " Game.parse reads text, and load reads a file"
        )
    if isinstance(start, Position) or hasattr(start, "position"):
        number, position = None, position_of(start)  # type: ignore[arg-type]
        position = position if rules is None else under_rules(position, rules)
        seed = getattr(start, "seed", None) if seed is None else seed
        shuffler = Shuffler(deals.random_number() if seed is None else seed)
    else:
        number = deals.random_number(seed) if start is None else deals.checked_deal_number(start)
        if start is not None and seed not in (None, number):
            raise ArgumentError(f"deal {number} has its own redeals; a seed is for a Position")
        position, shuffler = deals.deal(number, Rules.parse(CLASSIC if rules is None else rules))
    tree = Tree(position, shuffler, number, Header(date=now().date(), aids=frozenset()))
    return Place(tree, tree.root, tree.root)


def players_line(place: Place) -> tuple[Node, ...]:
    """The line by which to judge the player, from the deal to a move of theirs.

    That is the current line, unless the solver made its last move. Then it is the line that the
    player played last. Either may have moves of the solver's on the way: see `is_own`.
    """
    end = place.tip if is_own(place.tip) else place.tree.last_played
    while onward := own_children(end):
        end = onward[0]
    return tuple(path_to(end))


class Cursor:
    """A place that can be moved, and that stays sound as its tree changes.

    `changed` announces each move of the cursor and each change to its tree. Hold `lock` to use it.
    """

    tree: Tree
    node: Node
    line: list[Node]  # from the deal to the last move; `line[node.ply]` is `node`

    def __init__(self, place: Place, lock: ChangeLock) -> None:
        self.lock = lock
        self.changed = Announcer()
        self._enter(place)

    @property
    def place(self) -> Place:
        return Place(self.tree, self.node, self.line[-1])

    def find(self, where: Node | int | None) -> Node:
        """A node of this tree: the one given, the one at a ply of the line, or the present one."""
        if where is None:
            return self.node
        if isinstance(where, Node):
            if where not in self.tree:
                raise ArgumentError(f"{where} is not part of this game, or has been deleted")
            return where
        if whole_number(where, "a ply") >= len(self.line):
            raise ArgumentError(f"this line ends at ply {len(self.line) - 1}, not {quoted(where)}")
        return self.line[where]

    def move_to(self, node: Node) -> None:
        """Go to a node of the tree, and make the line pass through it."""
        branch = []
        fork = node
        while fork.parent and not (fork.ply < len(self.line) and self.line[fork.ply] is fork):
            branch.append(fork)
            fork = fork.parent
        if branch:
            self.line[fork.ply + 1 :] = reversed(branch)
        self.node = node
        self._update()

    def switch_to(self, place: Place) -> None:
        """Leave this tree for a place in another."""
        self.tree.changed.unsubscribe(self._update)
        self._enter(place)
        self._update()

    def _enter(self, place: Place) -> None:
        self.tree, self.node, tip = place.up_to_date()
        self.line = path_to(tip)
        self.tree.changed.subscribe(self._update)

    def _update(self) -> None:
        """Drop the line's deleted moves, and run it on to its end by the main moves."""
        line = self.line
        while line[-1] not in self.tree:
            line.pop()
        if self.node.ply >= len(line):
            self.node = line[-1]
        while children := details_of(line[-1]).children:
            line.append(children[0])
        self.lock.before_release(self.changed.announce)
