"""A game or a set of puzzles as one HTML file, drawn by its board's front end with no kernel."""

import json
import zlib
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from lucie_widget.coach.exercises import Exercise
from lucie_widget.core.jobs import finish
from lucie_widget.records.node import id_of, walk
from lucie_widget.records.tree import Place
from lucie_widget.svg.board import as_img, board_svg, describe, xml_text
from lucie_widget.svg.html import paragraph
from lucie_widget.widgets import static_text, view
from lucie_widget.widgets.move_list import row
from lucie_widget.widgets.picture import label
from lucie_widget.widgets.puzzle_sheet import picture_of, sheet_job

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def page(place: Place) -> str:
    tree, start = place.tree, place.tree.root.position
    nodes = list(walk(tree.root))
    game = {
        "setup": {"art": view.art(), "readOnly": True},
        "move_list": {"nodes": [row(node) for node in nodes]},
        "common": {**view.heading(tree), "spreads": view.spreads(n.position for n in nodes)},
        "moments": {id_of(node): view.moment(node) for node in nodes},
    }
    data = json.dumps(game, separators=(",", ":")).replace("<", "\\u003c")
    advice = label("To step through the game, open this file in a browser that runs JavaScript.")
    return _document(
        title=tree.title or f"La Belle Lucie, {tree.name}",
        styles="main{max-width:1300px;margin:auto}" + static_text("game.css"),
        main=f"<noscript>{advice}{as_img(board_svg(start), describe(start))}</noscript>",
        data=f'<script type="application/json" id="game">{data}</script>',
        script=static_text("page.js"),
    )


def puzzle_page(exercises: Sequence[Exercise], title: str) -> str:
    """The sheets are packed, which keeps the page small and its source free of answers."""
    sheets = [finish(sheet_job(each)) for each in exercises]
    puzzles = {"art": view.art(), "sheets": sheets}
    packed = b64encode(zlib.compress(json.dumps(puzzles, separators=(",", ":")).encode())).decode()
    advice = label("To solve the puzzles, open this file in a browser that runs JavaScript.")
    first = picture_of(exercises[0], 1, len(exercises))
    rules = paragraph(sheets[0]["brief"])
    fallback = f"<noscript>{advice}{as_img(first.svg, first.description)}{rules}</noscript>"
    return _document(
        title=title,
        styles=static_text("game.css") + static_text("puzzle.css"),
        main=f'<h1 class="lucie-puzzles-title">{xml_text(title)}</h1>{fallback}',
        data=f'<script type="text/plain" id="puzzles">{packed}</script>',
        script=static_text("puzzle-page.js"),
    )


def _document(*, title: str, styles: str, main: str, data: str, script: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{escape(_POLICY)}">
<title>{xml_text(title)}</title>
<style>:root{{color-scheme:light dark}}{styles}</style>
<main>{main}</main>
{data}
<script type="module">{script}</script>
</html>
"""
