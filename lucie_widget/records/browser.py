"""What is different about files where Python runs in a web page, as in JupyterLite."""

from pathlib import Path

from lucie_widget.core import files

# The browser's storage. JupyterLite can offer it only through a service worker, which needs https
# and is refused by some private windows. Any other file is in memory, and goes with the page.
STORAGE = Path("/drive")


def where_kept(path: Path) -> str:
    """What a visitor should know about games that are kept at this path. Empty on a real disk."""
    if not files.IN_BROWSER:
        return ""
    if not path.is_relative_to(STORAGE):
        return (
            "This browser is not keeping your games: they go when the page is closed or reloaded."
            " To keep them, open the site by https, and not in a private window."
        )
    return (
        "Your games are kept in this browser only. To download them, select them in the file"
        " browser, right-click and choose Download."
    )
