"""Everything that a user's program can name, with its signature.

At a release, `python -m tests.api.surface` rewrites the record that test_released.py holds us to.
"""

import contextlib
import inspect
import io
import json
import re
from pathlib import Path

import traitlets

import lucie_widget as lucie
from lucie_widget import classroom, experiments
from lucie_widget.cli import main

RECORD = Path(__file__).with_name("released.json")
INHERITED = {name for base in (traitlets.HasTraits, tuple, str, Exception) for name in dir(base)}


def exported():
    """What the three public modules export, by its full name."""
    modules = {"lucie": lucie, "classroom": classroom, "experiments": experiments}
    return {
        f"{prefix}.{name}": getattr(module, name)
        for prefix, module in modules.items()
        for name in module.__all__
    }


def held():
    """One of each kind of object that a user can come to hold."""
    game = lucie.Game(13)
    game.play("TD-JD")
    search = lucie.Search(classroom.ending(6))
    search.run()
    results = lucie.simulate(experiments.most_cards, [1, 2])
    score, review = results["most_cards"], lucie.review(game)
    comparison = classroom.compare(classroom.ending(6), "bfs")
    return {
        "card": lucie.Card(1, "S"),
        "suit": lucie.Suit.CLUBS,
        "status": lucie.Status.WON,
        "verdict": lucie.Verdict.UNKNOWN,
        "move": game.history[0],
        "rules": game.rules,
        "position": game.position,
        "game": game,
        "replay": game.replay(),
        "node": game.node,
        "diagram": lucie.diagram(game),
        "solution": lucie.solve(game),
        "explanation": lucie.explain(game),
        "odds": lucie.odds(game),
        "review": review,
        "journal": lucie.Journal(Path(__file__).parents[1] / "records" / "data"),
        "review step": review.steps[0],
        "retry": review.retries[0],
        "puzzles": lucie.puzzles(1, level="easy", seed=1),
        "puzzle": lucie.puzzles(1, level="easy", seed=1)[0],
        "search": search,
        "counts": search.counts,
        "search node": search.node,
        "event": search.event,
        "problem": search.problem,
        "check": classroom.check_admissible(classroom.zero, positions=1),
        "search check": classroom.check_search(lambda problem: [], like="bfs"),
        "comparison": comparison,
        "comparison row": comparison.rows[0],
        "results": results,
        "score": score,
        "played": score.games[0],
        "forfeit": lucie.simulate({"a": str}, [1], on_error="forfeit")["a"].forfeits[0],
        "interval": score.interval,
        "difference": results.difference("most_cards", "most_cards"),
        "illegal move": lucie.IllegalMoveError("why"),
        "parse error": lucie.ParseError("why"),
    }


def members(thing):
    """An object's own public attributes, by name."""
    names = {*dir(thing), *getattr(type(thing), "__members__", ())}
    own = set(vars(type(thing))) | (names - INHERITED)
    return sorted(name for name in own if not name.startswith("_"))


def parameters(function):
    """Each parameter as "name", "*name" or "name=default", with "*" before the keywords."""
    written = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in written:
            written.append("*")
        written.append(str(parameter.replace(annotation=parameter.empty)))
    return written


def flags(command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main([command, "--help"])
    return re.findall(r"^  (--[\w-]+)", printed.getvalue(), re.MULTILINE)


def surface():
    """Each public name, with its parameters if it is ours to call."""
    found = {}
    for name, thing in exported().items():
        ours = inspect.isfunction(thing) or inspect.isfunction(getattr(thing, "__init__", None))
        is_made_for_us = thing is lucie.Node or hasattr(thing, "__members__")
        found[name] = parameters(thing) if callable(thing) and ours and not is_made_for_us else None
    found["lucie.Card"] = parameters(lucie.Card)
    found["classroom.Event"] = parameters(classroom.Event)
    for kind, thing in held().items():
        for name in members(thing):
            is_method = inspect.isfunction(getattr(type(thing), name, None))
            found[f"{kind}.{name}"] = parameters(getattr(thing, name)) if is_method else None
    for command in "lab", "site", "solve":
        found |= dict.fromkeys(f"lucie {command} {flag}" for flag in flags(command))
    return found


if __name__ == "__main__":
    rows = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items())
    RECORD.write_text("{\n" + ",\n".join(rows) + "\n}\n")
