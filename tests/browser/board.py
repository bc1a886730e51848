"""One view of a board, as a player meets it."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.records.node import MARKS
from lucie_widget.widgets import static_text

# The buttons that lie behind each disclosure.
BEHIND = {
    "More": {
        *("Restart", "Choose deal…", "Winnable deal", "Why am I stuck?", "Show solution"),
        *("Win chance", "Review", "Rules", "Options", "Today's deal"),
    },
    "Notes": {*MARKS, "Promote", "Delete…", "Copy"},
}
# Where some points of a card, which is 64 by 90 and may be turned, lie in the window.
POINTS_ON = """(card, points) => {
    const {x, y, width, height} = card.getBoundingClientRect();
    const {a, b, c, d} = new DOMMatrix(getComputedStyle(card).transform);
    const unit = card.offsetWidth / 64;
    return points.map(([across, down]) => [(across - 32) * unit, (down - 45) * unit])
        .map(([u, v]) => [x + width / 2 + a * u + c * v, y + height / 2 + b * u + d * v]);
}"""


def written(text):
    """A text as the page shows it: TD-JD reads 10♦ → J♦."""
    text = re.sub(r"(?<=[CDHS])-(?=[2-9TJQKA][CDHS]|gap)", " → ", text).replace("→ gap", "→ gap ")
    signs = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})
    return re.sub(r"\b[2-9TJQKA][CDHS]\b", lambda card: card[0].translate(signs), text)


def says(element, *facts):
    """Assert that an element's text has each of these, with cards as the page writes them."""
    for fact in facts:
        expect(element).to_contain_text(written(str(fact)))


class Board:
    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".lucie").nth(index)
        self.message = self.root.locator(".lucie-message")
        self.voice = self.root.get_by_role("status")
        expect(self.root.locator(".lucie-card")).to_have_count(52)

    def card(self, name):
        return self.root.locator(f'[data-card="{name}"]')

    def fan(self, number):
        return self.root.locator(f'[data-fan="{number - 1}"]')

    def in_sight(self, name):
        """The buttons of this name that show just now."""
        if isinstance(name, str):
            name = re.compile(r"^Redeal \d") if name == "Redeal" else written(name)
        return self.root.get_by_role("button", name=name, exact=True)

    def button(self, name):
        """A button. If it lies behind a disclosure, that is opened first."""
        for disclosure, names in BEHIND.items():
            if name in names:
                self.open(disclosure)
                return self.in_sight(name).last
        return self.in_sight(name)

    def open(self, disclosure):
        if self.in_sight(disclosure).get_attribute("aria-expanded") == "false":
            self.in_sight(disclosure).click()

    def comment_box(self):
        self.open("Notes")
        return self.root.get_by_label("Comment")

    def marked(self, mark):
        cards = self.root.locator(f".lucie-card.lucie-{mark}")
        return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def settle(self):
        self.root.evaluate(
            "root => Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished))"
        )

    def point_on(self, name):
        """A place on the part of a card that shows even when it is covered."""
        self.card(name).scroll_into_view_if_needed()
        return self.card(name).evaluate(POINTS_ON, [[9, 18]])[0]

    def click(self, name):
        self.settle()
        self.page.mouse.click(*self.point_on(name))

    def drag(self, name, target, drop=True):
        self.settle()
        self.page.mouse.move(*self.point_on(name))
        self.page.mouse.down()
        if isinstance(target, str):  # a card, which may be covered
            self.page.mouse.move(*self.point_on(target), steps=4)
        else:
            box = target.bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=4)
        if drop:
            self.page.mouse.up()

    def refuses(self, *facts):
        """Assert that a refusal is on show, and that it has these facts."""
        says(self.message, *facts)
        expect(self.message).to_have_attribute("data-tone", "refused")

    def at(self, ply):
        expect(self.root).to_have_attribute("data-ply", str(ply))

    def shows(self, position):
        """Assert that every card is drawn in the fan in which the position has it."""
        places = {str(card): str(n) for n, fan in enumerate(position.fans) for card in fan}
        drawn = self.root.locator('.lucie-card:not([data-place="up"])').evaluate_all(
            "cards => cards.map(card => [card.dataset.card, card.dataset.place])"
        )
        assert dict(drawn) == places


def middle_of(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def show(notebook, arguments="13", *more_cells):
    """Display `game = lucie.Game(arguments)` and return its board."""
    notebook.run(f"import lucie_widget as lucie\ngame = lucie.Game({arguments})\ngame", *more_cells)
    return Board(notebook.page)


def given(board, rules="classic", redeals_left=0):
    """The arguments for a game that begins at this board."""
    lucie.Position.parse(board)
    return f"lucie.Position.parse({board!r}, rules={rules!r}, redeals_left={redeals_left}), seed=1"


def serious_faults(page):
    found = Axe().run(page, context=".lucie").response["violations"]
    return [
        (fault["id"], [node["html"][:200] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def restyled_by_other_widgets(root):
    """The parts of a widget that would look different if another kind were shown after it.

    A notebook's stylesheets are all in one page, and each brings its own copy of the shared rules.
    """
    sheets = [static_text(f"{name}.css") for name in ("game", "journal", "puzzle", "stepper")]
    script = """(root, sheets) => {
        const parts = [root, ...root.querySelectorAll("[class]:not(svg *), input, select, p")];
        const looks = () => parts.map(part => [null, "::after"].map(pseudo => {
            const style = getComputedStyle(part, pseudo);
            const names = ["background", "border", "box-shadow", "color", "cursor", "display",
                           "font", "gap", "margin", "min-height", "opacity", "padding"];
            return names.map(name => style.getPropertyValue(name));
        }).join());
        const before = looks();
        return [...new Set(sheets.flatMap(sheet => {
            const style = document.head.appendChild(document.createElement("style"));
            style.textContent = sheet;
            const after = looks();
            style.remove();
            return parts.filter((_, n) => after[n] !== before[n]).map(part => part.className);
        }))];
    }"""
    return root.evaluate(script, sheets)
