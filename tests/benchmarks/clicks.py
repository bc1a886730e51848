"""Click to redraw in JupyterLab, beside a minimal anywidget counter."""

from statistics import median, quantiles

from tests.browser.jupyter import Notebook, chromium, new_page, serve

COUNTER = '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
      const button = el.appendChild(document.createElement("button"));
      button.className = "counter";
      button.onclick = () => model.send({});
      model.on("change:n", () => { button.textContent = button.dataset.ply = model.get("n") });
      button.textContent = "0";
    } }"""
    n = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "n", counter.n + 1))
counter
'''
# Under these rules 5H can go to and fro between the sixes for ever.
GAME = """
import lucie_widget as lucie
rest = [r + s for r in "A23456789TJQK" for s in "CDHS" if r + s not in ("5H", "6C", "6S", "KS")]
fans = [["6C", "5H"], ["6S"], *zip(rest[::3], rest[1::3], rest[2::3]), ["KS"]]
{name} = lucie.Game(lucie.Position(fans, rules="shamrocks"))
{name}.play(*["5H-6S", "5H-6C"] * {pairs})
{name}
"""
# From the release of the button to the changed DOM, and to the end of the frame that shows it.
TIMER = """element => {
  window.timing = new Promise(resolve => {
    let start;
    addEventListener("pointerup", () => { start = performance.now() }, {once: true, capture: true});
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const changed = performance.now() - start;
      requestAnimationFrame(() => setTimeout(() => resolve([changed, performance.now() - start])));
    }).observe(element, {attributeFilter: ["data-ply"]});
  });
}"""
ROUNDS, CLICKS = 10, 10


def time_click(page, root, target):
    """The milliseconds until a click on the target is redrawn, and until it is painted."""
    page.wait_for_timeout(400)  # point, press and release at a brisk player's pace
    root.evaluate(TIMER)
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(80)
    page.mouse.down()
    page.wait_for_timeout(70)
    page.mouse.up()
    page.wait_for_timeout(60)  # so that reading the result does not delay it
    return page.evaluate("window.timing")


def main(options):
    games = [GAME.format(name=f"game{pairs}", pairs=pairs) for pairs in (5, 500)]
    with chromium() as browser, serve() as server:
        page = new_page(browser, viewport={"width": 1400, "height": 1100})
        Notebook(page, server).run(COUNTER, *games)
        boards = page.locator(".lucie")
        subjects = {
            "minimal counter": (page.locator(".counter"), page.locator(".counter")),
            "board at move 10": (boards.nth(0), boards.nth(0).locator('[data-card="5H"]')),
            "board at move 1,000": (boards.nth(1), boards.nth(1).locator('[data-card="5H"]')),
        }
        compare(subjects)


def compare(subjects):
    """Time clicks on each (root, target) in turn, and print them beside the first subject's."""
    times = {name: [] for name in subjects}
    for _ in range(ROUNDS):
        for name, (root, target) in subjects.items():
            root.scroll_into_view_if_needed()
            for _ in range(CLICKS):
                times[name].append(time_click(root.page, root, target))
    base = [median(column) for column in zip(*next(iter(times.values())), strict=True)]
    for name, rows in times.items():
        changed, painted = zip(*rows, strict=True)
        print(
            f"{name:20} redrawn {median(changed):5.1f} ms ({median(changed) / base[0]:.2f}x,"
            f" p95 {quantiles(changed, n=20)[-1]:.0f}), painted {median(painted):5.1f} ms"
            f" ({median(painted) / base[1]:.2f}x), {len(rows)} clicks"
        )
