"""Solve a deal, a board or a record: the verdict, a line, why it is lost, and the odds."""

import argparse
import json
import textwrap
from collections.abc import Iterable
from typing import Any

from lucie_widget.analysis.explanation import Explanation, explain
from lucie_widget.analysis.odds import Odds, odds
from lucie_widget.analysis.reviews import Step, review
from lucie_widget.analysis.solution import Verdict, solve
from lucie_widget.core import files
from lucie_widget.core.deals import read_typed_number
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.rules import RULES
from lucie_widget.core.text.decoding import decode
from lucie_widget.game import Game, load
from lucie_widget.records.header import is_record
from lucie_widget.solver.budget import DEFAULT_POSITIONS
from lucie_widget.solver.chances import has_odds


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE|NUMBER", help="a board, a record or a deal number")
    parser.add_argument("--rules", choices=RULES, help="default: the file's own, else classic")
    parser.add_argument("--redeals-left", type=int, metavar="N")
    parser.add_argument("--peek", action="store_true", help="seek a win, knowing the shuffles")
    parser.add_argument("--review", action="store_true", help="list the errors in a record")
    parser.add_argument("--positions", type=int, default=DEFAULT_POSITIONS, metavar="N")
    parser.add_argument("--seconds", type=float, metavar="S")
    parser.add_argument("--json", action="store_true")


def run(options: argparse.Namespace) -> int:
    game = _game(options)
    budget = {"positions": options.positions, "seconds": options.seconds}
    solution = solve(game, peek=options.peek, **budget)
    moves = _names(solution.moves)
    report: dict[str, Any] = {"rules": str(game.rules), **vars(solution), "moves": moves}
    paragraphs = [str(solution), " ".join(moves)]
    if solution.verdict is Verdict.UNWINNABLE and (why := explain(game, **budget)):
        report["explanation"] = _explanation_as_json(why)
        paragraphs.append(why.text)
    if has_odds(game.rules):
        found = odds(game)
        report["odds"] = _odds_as_json(found)
        paragraphs.append(str(found))
    if options.review:
        judged = review(game, positions=options.positions)
        report["errors"] = [_error_as_json(step) for step in judged.errors]
        paragraphs.append(str(judged))
        for step in judged.errors:
            paragraphs.append(f"{step.ply}. {step.move}{step.mark} {step.comment}")
    wrapped = (textwrap.fill(text, 80, break_on_hyphens=False) for text in paragraphs if text)
    print(json.dumps(report, indent=2) if options.json else "\n\n".join(wrapped))
    return 0


def _names(items: Iterable[object]) -> list[str]:
    return [str(item) for item in items]


def _explanation_as_json(why: Explanation) -> dict[str, Any]:
    return {
        "text": why.text,
        "cause": why.cause,
        "cards": _names(why.cards),
        "never_up": _names(why.never_up),
    }


def _odds_as_json(found: Odds) -> dict[str, Any]:
    chances = {str(move): chance for move, chance in found.moves.items()}
    return {**vars(found), "moves": chances, "best": str(found.best) if found.best else None}


def _error_as_json(step: Step) -> dict[str, Any]:
    return {
        "ply": step.ply,
        "move": str(step.move),
        "cost": step.cost,
        "better": _names(step.better),
    }


def _game(options: argparse.Namespace) -> Game:
    number = read_typed_number(options.source)
    if number is None:
        game = load(options.source, rules=options.rules, redeals_left=options.redeals_left)
        shuffled = options.peek and game.position.redeals_left
        if shuffled and not is_record(decode(files.read(options.source))):
            raise ArgumentError("--peek needs a deal number or a record: a board has no shuffles")
        return game
    dealt = Game(number, rules=options.rules)
    return Game.parse(str(dealt), redeals_left=options.redeals_left)
