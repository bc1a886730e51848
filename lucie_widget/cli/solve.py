"""Solve a deal, a board or a record: the verdict, a line, why it is lost, and the odds."""

import argparse
import json
import os
import sys
import textwrap
from pathlib import Path
from typing import Any

from lucie_widget.coach.explanations import explain
from lucie_widget.coach.odds import odds, why_no_odds
from lucie_widget.coach.reviews import review
from lucie_widget.coach.solve import Verdict, solve
from lucie_widget.core.deals import read_typed_number
from lucie_widget.core.decoding import MAX_BYTES, decode
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.fans import fans_in_rows
from lucie_widget.core.formatting import counted
from lucie_widget.core.rules import RULES
from lucie_widget.game import Game, GameState
from lucie_widget.records.format import is_record, read_game
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE|NUMBER",
        help="a board, a record or a deal number; - for standard input",
    )
    parser.add_argument(
        "--rules",
        metavar="NAME",
        help=f"{', '.join(RULES)}, or such as 'classic with 3 redeals';"
        " default: the file's own, else classic",
    )
    parser.add_argument("--redeals-left", type=int, metavar="N")
    parser.add_argument("--peek", action="store_true", help="seek a win, knowing the shuffles")
    parser.add_argument("--review", action="store_true", help="list the errors in a record")
    parser.add_argument("--positions", type=int, default=DEFAULT_POSITIONS, metavar="N")
    parser.add_argument(
        "--seconds", type=float, metavar="S", help="the most time to search, in all"
    )
    parser.add_argument("--json", action="store_true")


def run(options: argparse.Namespace) -> int:
    game, kind = _read(options)
    if options.peek and kind == "board" and game.position.redeals_left:
        raise ArgumentError("--peek needs a deal number or a record: a board has no shuffles")
    report, paragraphs = _analysis(game, options)
    if options.json:
        board = _fields(game.position, "fans", "cards_up", "redeals_left", "merci_spent")
        report["read"] = {"kind": kind, "deal": game.deal, "ply": game.ply, **board}
        report["warnings"] = []  # a doubtful board is refused, but scripts may still read the key
        print(json.dumps(report, indent=2, default=str))  # cards and moves are written as text
    else:
        wrapped = [_wrapped(text) for text in paragraphs if text]
        print("\n\n".join([_reading_in_words(game, kind), *wrapped]))
    return 0


def _analysis(game: Game, options: argparse.Namespace) -> tuple[dict[str, Any], list[str]]:
    """The answers, both for JSON and in paragraphs. A review gets at least half of the time."""
    positions = options.positions
    clock = Budget(positions, options.seconds)
    verdict_clock = Budget(positions, clock.seconds_left / 2) if options.review else clock
    solution = solve(
        game, peek=options.peek, positions=positions, seconds=verdict_clock.seconds_left
    )
    report: dict[str, Any] = {"rules": game.rules, **vars(solution)}
    paragraphs = [str(solution), " ".join(map(str, solution.moves))]
    if solution.verdict is Verdict.UNWINNABLE:
        why = explain(game, positions=positions, seconds=verdict_clock.seconds_left)
        if why:
            report["explanation"] = _fields(why, "text", "cause", "cards", "never_up")
            paragraphs.append(why.text)
    if reason := why_no_odds(game.position):
        report["why_no_odds"] = reason
        paragraphs.append(f"No odds: {reason}.")
    else:
        found = odds(game, positions=positions, seconds=verdict_clock.seconds_left)
        chances = {str(move): chance for move, chance in found.moves.items()}
        report["odds"] = {**vars(found), "moves": chances}
        paragraphs.append(str(found))
    if options.review:
        judged = review(game, positions=positions, seconds=clock.seconds_left)
        report["unjudged"] = judged.unjudged
        names = "ply", "move", "cost", "better", "why"
        report["errors"] = [_fields(step, *names) for step in judged.errors]
        paragraphs.append(str(judged))
        for step in judged.errors:
            paragraphs.append(f"{step.ply}. {step.move}{step.mark} {step.comment}")
    return report, paragraphs


def _fields(answer: object, *names: str) -> dict[str, Any]:
    return {name: getattr(answer, name) for name in names}


def _read(options: argparse.Namespace) -> tuple[Game, str]:
    """The game that the options name, and what it came from: "deal", "record" or "board"."""
    rules, left = options.rules, options.redeals_left
    number = read_typed_number(options.source)
    if number is not None:
        return Game.parse(str(Game(number, rules=rules)), redeals_left=left), "deal"
    contents = _contents(options.source)
    name = "standard input" if options.source == "-" else Path(options.source).name
    game = Game(GameState(read_game(contents, rules, left, name)))
    return game, "record" if is_record(decode(contents)) else "board"


def _contents(source: str) -> bytes:
    """Read once, and follow no link by hand: the source may be a pipe."""
    if source == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(os.path.expanduser(source)).open("rb") as file:  # noqa: PTH111 (Path's may raise)
        return file.read(MAX_BYTES + 1)


def _reading_in_words(game: Game, kind: str) -> str:
    """What was read, so that a user can see that it is what they meant."""
    position = game.position
    source = f"deal {game.deal}" if kind == "deal" else f"a {kind}"
    if kind == "record":
        source += f" of deal {game.deal}" if game.deal else ""
        source += f", at move {game.ply}"
    gaps = position.fans.count(())
    facts = [f"{position.rules} rules", counted(len(position.fans) - gaps, "fan")]
    if gaps:
        facts.append(counted(gaps, "gap"))
    facts.append(f"{counted(position.cards_up, 'card')} up")
    facts.append(f"{counted(position.redeals_left, 'redeal')} left")
    if position.merci_spent:
        facts.append("merci spent")
    lines = [f"  {row}" for row in fans_in_rows(position.fans)]
    return "\n".join([_wrapped(f"Read {source}: {', '.join(facts)}."), *lines])


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 80, break_on_hyphens=False)
