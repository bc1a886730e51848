"""What has been answered already, so that an intent which is sent again is obeyed only once.

A page sends its intents in lanes, each with a serial number. It waits only for the latest in each
lane, so that is the only one to remember.
"""

from collections.abc import Callable

from lucie_widget.widgets.messages import Json

INTERRUPTED = "the kernel was interrupted, so that was cut short"


class Ledger:
    def __init__(self) -> None:
        self._latest: dict[str, tuple[int, Json]] = {}  # a serial and its outcome, by lane

    def once(self, lane: str, serial: int, obey: Callable[[], Json]) -> Json:
        """The outcome of an intent. `obey` is called only if the intent is a new one."""
        latest, outcome = self._latest.get(lane, (-1, {}))
        if serial < latest:
            return {"refused": "a later message has overtaken that one"}
        if serial > latest:
            self._latest[lane] = serial, {"refused": INTERRUPTED}  # in case `obey` never returns
            outcome = obey()
            self._latest[lane] = serial, outcome
        return outcome
