"""Play the students' players against each other, on the same full deals and secret shuffles.

This runs their code with all your rights. It is not a sandbox.
"""

import argparse
import json
import os
import re
import secrets
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from random import Random

import lucie_widget as lucie
from lucie_widget.core.limits import Limit

COURSE = Path(__file__).parent


def own_cells(notebook):
    """The code that marking would run, less the checks and IPython's % and ! lines."""
    for cell in json.loads(notebook.read_text("utf-8"))["cells"]:
        is_check = re.search(r"\bMarker\.", "".join(cell["source"]))
        if cell["cell_type"] == "code" and not is_check:
            yield re.sub(r"(?m)^[%!].*", "", "".join(cell["source"]))


def player_of(notebook, seconds):
    """The notebook's `player`, if it has one. A cell that fails or loops is passed over."""
    names = {"__name__": "__main__"}
    for code in own_cells(notebook):
        with quiet(), suppress(Exception, SystemExit):
            Limit(seconds=seconds).run(exec, code, names)
    return names.get("player")


@contextmanager
def quiet():
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        yield


def play(players, deals, seconds, secret=None):
    """The results, with nothing that the players print."""
    with quiet():
        return lucie.simulate(players, deals, seconds=seconds, on_error="forfeit", secret=secret)


def entrants(seconds):
    """Each student's player, unless it forfeits both of two trial games."""
    for notebook in sorted(COURSE.glob("submitted/*/search/06_assignment.ipynb")):
        student = notebook.parents[1].name
        try:
            player = player_of(notebook, seconds)
        except (ValueError, KeyError):
            print(f"Left out: {student}, whose file is not a notebook")
            continue
        if not callable(player):
            print(f"Left out: {student}, who has no function called player")
        elif len(forfeits := play({student: player}, [1, 2], seconds)[student].forfeits) == 2:
            print(f"Left out: {forfeits[0].text}")
        else:
            yield student, player


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--seconds", type=float, default=3, help="a game; default: %(default)s")
    parser.add_argument("--secret", default=secrets.token_hex(8), help="to repeat a tournament")
    options = parser.parse_args()
    players = dict(entrants(options.seconds))
    if not players:
        parser.exit(1, "No player was found in submitted/STUDENT/search/06_assignment.ipynb\n")
    players["(the library's best play)"] = lucie.experiments.best_play
    deals = Random(options.secret).sample(range(1, 10**6), options.games)
    print(play(players, deals, options.seconds, options.secret))
    print(f"To repeat it: --secret {options.secret}")


if __name__ == "__main__":
    main()
