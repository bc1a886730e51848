"""How many errors get a short reason, and how many of the reasons a plain search confirms."""

from itertools import islice

import lucie_widget as lucie
from tests.coach.claim_checker import Checker, TooLargeError
from tests.coach.errors import HOUSE_RULES, random_errors

MOST_POSITIONS_CHECKED = 5_000
WHOLE_DEALS = dict.fromkeys(["classic", "strict", "three-shuffles", "trefoil", "fan"], 50)
WHOLE_DEALS["open"] = (
    20  # a whole deal of shamrocks takes many seconds for each error that it gives
)
ENDINGS = dict.fromkeys(lucie.RULES, 30) | dict.fromkeys(HOUSE_RULES, 10)


def main(options):
    for cards, counts in (52, WHOLE_DEALS), (26, ENDINGS):
        print(f"Games of up to {cards} cards")
        for rules, count in counts.items():
            errors = list(islice(random_errors(rules, cards), count))
            short = sum(error.reason.is_short for error in errors)
            verdicts = [is_true(*error) for error in errors]
            print(
                f"{rules:32} {count} errors, {short} short; {verdicts.count(True)} confirmed,"
                f" {verdicts.count(False)} false, {verdicts.count(None)} too large to check",
                flush=True,
            )


def is_true(position, move, reason):
    try:
        return not Checker(position, move, MOST_POSITIONS_CHECKED).faults(reason)
    except TooLargeError:
        return None
