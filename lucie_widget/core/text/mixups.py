"""Advice for a file's name that is given as text, and for text that is given as a file's name."""

import os
import re

from lucie_widget.core.cards import read_card
from lucie_widget.core.errors import ArgumentError, quoted

_FILE_NAME = re.compile(r"[^\n|]*\.[A-Za-z]\w{1,7}|(~|\.{1,2}|[A-Za-z]:)?[/\\][^\n|]*")


def advice_on_text(source: object) -> str:
    """What to add to the refusal of a board, if it seems to be something else."""
    text = source.strip() if isinstance(source, str) else ""
    if isinstance(source, os.PathLike) or _FILE_NAME.fullmatch(text) or _exists(text):
        return f"; if {quoted(source)} is a file, lucie.load reads it"
    if text.lower().startswith("lucie record"):
        return "; this is a record, which Game.parse reads"
    return ""


def refuse_text(path: object) -> None:
    """Refuse a record or a board that is given in place of a file's name."""
    if not isinstance(path, str) or _exists(path):
        return
    words = re.findall(r"[^\s,;|]+", path)
    is_cards = len(words) > 1 and all(word == "-" or read_card(word) for word in words)
    if is_cards or "\n" in path.strip() or path.startswith('{"'):
        raise ArgumentError(f"load takes a file's name; Game.parse reads text like {quoted(path)}")


def _exists(name: str) -> bool:
    return os.path.exists(name)  # noqa: PTH110 (Path's own raises if the name is too long)
