"""A whole game as one HTML file, drawn by the board's own front end with no kernel."""

import json
from html import escape

from lucie_widget.drawing.board import as_img, board_svg, describe, xml_text
from lucie_widget.records.node import id_of, walk
from lucie_widget.records.tree import Place
from lucie_widget.ui import static_text, view
from lucie_widget.ui.move_list import row
from lucie_widget.ui.picture import label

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
    styles, script = static_text("board.css"), static_text("page.js")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{escape(_POLICY)}">
<title>{xml_text(tree.title or f"La Belle Lucie, {tree.name}")}</title>
<style>:root{{color-scheme:light dark}}main{{max-width:1300px;margin:auto}}{styles}</style>
<main><noscript>{advice}{as_img(board_svg(start), describe(start))}</noscript></main>
<script type="application/json" id="game">{data}</script>
<script type="module">{script}</script>
</html>
"""
