"""What stands in for a widget where there is no kernel: a picture, and a sheet for a web page.

They make an output of their own, just before the widget's: nothing else survives in every viewer.
The output holds no script. Where a page has js/page/main.js, that puts the sheet on show.
"""

import json
import re
import zlib
from base64 import b64encode
from typing import NamedTuple

from lucie_widget.core.rules import Rules
from lucie_widget.svg.document import xml_text
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.words import rules_in_brief

# With no kernel, a picture hides the "model not found" of the output after it. With one, the widget
# hides the picture. The advice to run the cell is for Jupyter, and not for a published page.
_STYLE = (
    "<style>.jp-OutputArea-child:has(img.lucie-picture)+.jp-OutputArea-child"
    ":not(:has(.lucie,.widget-container)),"
    ".jp-OutputArea-child:has(img.lucie-picture):has(+* .widget-container),"
    ".lucie-label:not(.jp-NotebookPanel *){display:none}</style>"
)
_LABEL_STYLE = "margin:0 0 6px;padding:6px 10px;background-color:#fff3cd;color:#2b2100"
_NOTATION = (
    "A card is its rank (T is 10) and its suit. AH sends the Ace of hearts up to its foundation,"
    " and 2C-3C puts the Two of clubs on the Three. ! marks a good move, and ? an error."
)
_BREAKS_A_URL = re.compile(r"[%#&\t\r\n]")


class Sheet(NamedTuple):
    """All that a view needs in order to work with no kernel, and the gist of it in words."""

    kind: str  # one of the KINDS in js/page/main.js
    data: Json
    gist: str  # HTML, for where scripts do not run
    name: str  # such as "Deal 13"
    rules: tuple[Rules, ...]  # none for a search that is not about cards


class Picture(NamedTuple):
    svg: str
    description: str  # for those who cannot see it
    text: str  # for a terminal
    stands_for: str = "board"

    def as_img(self) -> str:
        """Small in a notebook's JSON: no base 64, and no double quotes to need backslashes."""
        svg = self.svg.replace("'", "&#39;").replace('"', "'")
        svg = _BREAKS_A_URL.sub(lambda found: f"%{ord(found[0]):02X}", svg)
        return (
            f'<img class="lucie-picture" alt="{xml_text(self.description)}" style="max-width:100%"'
            f' src="data:image/svg+xml,{svg}">'
        )


def label(advice: str) -> str:
    """What stands above a picture, so that nobody takes it for the real thing."""
    words = f"<strong>This is only a picture.</strong> {advice}"
    return f'<p class="lucie-label" style="{_LABEL_STYLE}">{words}</p>'


def figure(still: str, sheet: Sheet | None) -> str:
    """HTML that holds a sheet. Until a script shows that, it is `still` and the sheet's gist.

    The sheet is deflated, which keeps it small, and the page's source free of answers. MathJax is
    kept out, since a dollar sign in a comment is only that.
    """
    if sheet is None:
        return f"<div>{still}</div>"
    text = json.dumps(sheet.data, separators=(",", ":"))
    packed = b64encode(zlib.compress(text.encode())).decode()
    return (
        f'<div class="lucie-figure mathjax_ignore tex2jax_ignore" data-lucie="{sheet.kind}"'
        f' data-sheet="{packed}"><div class="lucie-still">{still}{sheet.gist}</div>'
        f"{_about(sheet)}</div>"
    )


def _about(sheet: Sheet) -> str:
    """The figure's name, with the rules and the notation one click away."""
    if not sheet.rules:
        return ""
    sets = (f"La Belle Lucie, {each}. {' '.join(rules_in_brief(each))}" for each in sheet.rules)
    text = "".join(f"<p>{xml_text(each)}</p>" for each in (*sets, _NOTATION))
    summary = f"<summary>{xml_text(sheet.name)} · Rules and notation</summary>"
    return f'<details class="lucie-about">{summary}{text}</details>'


class SavedOutput:
    """The output that stands in for one widget, or for all of those in a box.

    A page that can put each new version in place itself asks to be sent it (js/hosts.js says why).
    Until one does, as under nbconvert, Jupyter is asked to update the output.
    """

    def __init__(self, models: list[str], is_linked: bool = False) -> None:
        """`models` has the id of each widget. Steppers that are linked step together."""
        self.id = "+".join(models)
        self._figures = dict.fromkeys(models, "")
        self._texts = dict.fromkeys(models, "")
        self._classes = "lucie-figures lucie-linked" if is_linked else "lucie-figures"
        self._label = ""

    def take(self, model: str, picture: Picture, sheet: Sheet | None) -> None:
        """Note how one of the widgets now stands."""
        self._figures[model], self._texts[model] = figure(picture.as_img(), sheet), picture.text
        advice = f"For the live {picture.stands_for}, run this cell in Jupyter (▶ or Shift+Enter)."
        self._label = label(advice)

    @property
    def as_json(self) -> Json:
        """As in a notebook's file."""
        html = f'{self._label}<div class="{self._classes}">{"".join(self._figures.values())}</div>'
        return {
            "output_type": "display_data",
            "data": {"text/html": html + _STYLE, "text/plain": "\n\n".join(self._texts.values())},
            "metadata": {"lucie": {"picture": self.id}},
        }

    def show(self, is_update: bool = False) -> None:
        """Display it, or update every copy that has been displayed."""
        from IPython.display import display  # so that a script which only exports loads no Jupyter

        output = self.as_json
        data, metadata = output["data"], output["metadata"]
        display(data, raw=True, metadata=metadata, display_id=self.id, update=is_update)
