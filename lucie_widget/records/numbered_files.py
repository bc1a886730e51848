"""The files of one autosave: its main file, `today.lucie`, and `today-1.lucie` and so on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from lucie_widget.core import files
from lucie_widget.core.decoding import decode
from lucie_widget.core.errors import ParseError

_NUMBERED = re.compile(r"(.+)-([1-9][0-9]{0,8})")


def split_number(path: Path) -> tuple[Path, int]:
    """The main file to which a numbered one belongs, and its number. Any other file has 0."""
    found = _NUMBERED.fullmatch(path.stem)
    return (path.parent / f"{found[1]}{path.suffix}", int(found[2])) if found else (path, 0)


def numbered_files(main: Path) -> list[Path]:
    """Oldest first. Letter case does not count, since on many disks it does not."""
    numbers = {}
    with suppress(FileNotFoundError, NotADirectoryError):
        for path in main.parent.iterdir():
            its_main, number = split_number(path)
            if number and its_main.name.casefold() == main.name.casefold():
                numbers[path] = number
    return sorted(numbers, key=numbers.__getitem__)


@contextmanager
def new_numbered_file(main: Path) -> Iterator[Path]:
    """An empty file of our own, numbered after the others. If it stays empty, it is removed."""
    last = max((split_number(path)[1] for path in numbered_files(main)), default=0)
    for number in count(last + 1):
        path = main.with_stem(f"{main.stem}-{number}")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        yield path
    except BaseException:
        if not contents_of(path):
            path.unlink(missing_ok=True)
        raise


def find_game(main: Path, game_id: str, record: str, likeliest: Path) -> Path | None:
    """The file that has this Id or, as an older record has none, just this text."""
    for path in dict.fromkeys([likeliest, main, *reversed(numbered_files(main))]):
        with suppress(OSError, ParseError):
            text = decode(files.read(path))
            if text and (text == record or f"\nId: {game_id}" in text):
                return path
    return None


def contents_of(path: Path) -> bytes:
    """A file that does not exist is empty."""
    try:
        return files.read(path)
    except (FileNotFoundError, NotADirectoryError):
        return b""
