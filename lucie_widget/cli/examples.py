"""Where the notebooks that come with the package are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def examples() -> list[Path]:
    """The example notebooks in order: those of a wheel, or else those of a checkout."""
    installed = PACKAGE / "examples"
    source = installed if installed.is_dir() else PACKAGE.parent / "examples"
    return sorted(source.glob("*.ipynb"))
