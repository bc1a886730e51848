"""Solve a deal, a board or a record: the verdict, a line, why it is lost, and the odds."""

import argparse
import json
import os
import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lucie_widget.coach.explanations import Explanation, explain
from lucie_widget.coach.judging import Step
from lucie_widget.coach.odds import Odds, odds, why_no_odds
from lucie_widget.coach.reviews import review
from lucie_widget.coach.solve import Verdict, solve
from lucie_widget.core.deals import read_typed_number
from lucie_widget.core.decoding import MAX_BYTES, decode
from lucie_widget.core.errors import ArgumentError, ParseError
from lucie_widget.core.fans import fans_text
from lucie_widget.core.formatting import counted
from lucie_widget.core.rules import RULES
from lucie_widget.game import Game
from lucie_widget.records.format import is_record
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget

_FANS_TO_A_LINE = 6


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
        # A doubtful board is refused, so "warnings" is empty. Scripts may still read the key.
        report |= {"read": _reading_as_json(game, kind), "warnings": []}
        print(json.dumps(report, indent=2))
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
    moves = _names(solution.moves)
    report: dict[str, Any] = {"rules": str(game.rules), **vars(solution), "moves": moves}
    paragraphs = [str(solution), " ".join(moves)]
    if solution.verdict is Verdict.UNWINNABLE:
        why = explain(game, positions=positions, seconds=verdict_clock.seconds_left)
        if why:
            report["explanation"] = _explanation_as_json(why)
            paragraphs.append(why.text)
    if reason := why_no_odds(game.position):
        report["why_no_odds"] = reason
        paragraphs.append(f"No odds: {reason}.")
    else:
        found = odds(game, positions=positions, seconds=verdict_clock.seconds_left)
        report["odds"] = _odds_as_json(found)
        paragraphs.append(str(found))
    if options.review:
        judged = review(game, positions=positions, seconds=clock.seconds_left)
        report["unjudged"] = judged.unjudged
        report["errors"] = [_error_as_json(step) for step in judged.errors]
        paragraphs.append(str(judged))
        for step in judged.errors:
            paragraphs.append(f"{step.ply}. {step.move}{step.mark} {step.comment}")
    return report, paragraphs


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
    best = str(found.best) if found.best else None
    return {**vars(found), "moves": chances, "best": best, "undecided": _names(found.undecided)}


def _error_as_json(step: Step) -> dict[str, Any]:
    return {
        "ply": step.ply,
        "move": str(step.move),
        "cost": step.cost,
        "better": _names(step.better),
        "why": step.why,
    }


def _read(options: argparse.Namespace) -> tuple[Game, str]:
    """The game that the options name, and what it came from: "deal", "record" or "board"."""
    rules, left = options.rules, options.redeals_left
    number = read_typed_number(options.source)
    if number is not None:
        return Game.parse(str(Game(number, rules=rules)), redeals_left=left), "deal"
    contents = _contents(options.source)
    try:
        game = Game.parse(contents, rules=rules, redeals_left=left)
    except ParseError as error:
        name = "standard input" if options.source == "-" else Path(options.source).name
        raise ParseError(f"{error.reason} (in {name})", error.line) from None
    return game, "record" if is_record(decode(contents)) else "board"


def _contents(source: str) -> bytes:
    """Read once, and follow no link by hand: the source may be a pipe."""
    if source == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(os.path.expanduser(source)).open("rb") as file:  # noqa: PTH111 (Path's may raise)
        return file.read(MAX_BYTES + 1)


def _reading_as_json(game: Game, kind: str) -> dict[str, Any]:
    position = game.position
    return {
        "kind": kind,
        "deal": game.deal,
        "ply": game.ply,
        "fans": [_names(fan) for fan in position.fans],
        "cards_up": position.cards_up,
        "redeals_left": position.redeals_left,
        "merci_spent": position.merci_spent,
    }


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
    fans = position.fans
    rows = (fans[n : n + _FANS_TO_A_LINE] for n in range(0, len(fans), _FANS_TO_A_LINE))
    lines = [f"  {fans_text(row)}" for row in rows]
    return "\n".join([_wrapped(f"Read {source}: {', '.join(facts)}."), *lines])


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 80, break_on_hyphens=False)
