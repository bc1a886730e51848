"""The `lucie` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from lucie_widget.cli import lab, publish, site, solve
from lucie_widget.core.errors import LucieError

_COMMANDS = {"lab": lab, "publish": publish, "site": site, "solve": solve}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="lucie", description="La Belle Lucie solitaire.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        about = module.__doc__
        module.describe(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    arguments, extra = parser.parse_known_args(argv)
    if extra and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    try:
        if arguments.command == "lab":
            return lab.run(extra)
        return int(_COMMANDS[arguments.command].run(arguments))
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (LucieError, OSError) as error:
        print(f"lucie: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
