"""`lucie publish`, and the sheets that a cell's output holds."""

import base64
import json
import re
import sys
import zlib

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

import lucie_widget as lucie
from lucie_widget.classroom import POSITIONS
from lucie_widget.cli import main, site_contents
from lucie_widget.cli.article import execute
from lucie_widget.widgets.picture import SavedOutput
from lucie_widget.widgets.recording import MOST_STEPS
from lucie_widget.widgets.sheets import MOST_PUZZLES
from tests.essay import notebook_of
from tests.helpers import LOSING_MOVES, WINNING_MOVES, WON_DEAL

WIDGET = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}, "text/plain": " 46%|##"}


@pytest.fixture
def publish(tmp_path, capsys):
    """Publishes these cells. Gives the page, or None if it was refused, and what was said."""

    def run(*cells, options=()):
        nbformat.write(notebook_of(*cells), tmp_path / "essay.ipynb")
        code = main(["publish", str(tmp_path / "essay.ipynb"), *options])
        out = tmp_path / "essay.html"
        assert out.exists() == (code == 0)
        page = None if code else BeautifulSoup(out.read_text("utf-8"), "html.parser")
        out.unlink(missing_ok=True)
        return page, capsys.readouterr().err

    return run


def showing(*data, source="shown", **options):
    outputs = [new_output("display_data", each) for each in data]
    return new_code_cell(source, outputs=outputs, execution_count=1, **options)


def output_of(thing):
    output = SavedOutput([thing.widget.model_id])
    thing.widget.appear_in(output)
    thing.widget.close()
    return output.as_json["data"]


def sheet_in(html):
    return json.loads(zlib.decompress(base64.b64decode(re.search('data-sheet="(.*?)"', html)[1])))


def test_an_unrun_cell_or_an_error_is_refused_by_name(publish):
    page, said = publish(new_markdown_cell("Prose"), "", "later = 2")
    assert page is None
    assert re.search("cell 3 .*later = 2.*--execute", said)
    failed = showing(source="1 / 0")
    failed.outputs = [new_output("error", ename="ZeroDivisionError", evalue="no", traceback=[])]
    assert re.search("cell 1 .*1 / 0.*ZeroDivisionError", publish(failed)[1])
    failed.metadata.tags = ["raises-exception"]
    assert "ZeroDivisionError" in publish(failed)[0].main.text


@pytest.mark.slow
def test_execute_runs_it_beside_its_files_and_leaves_it_as_it_was(publish, tmp_path):
    (tmp_path / "data.txt").write_text("forty-two")
    page, _ = publish("print(open('data.txt').read())", options=["--execute"])
    assert page.select_one(".output").text.strip() == "forty-two"
    assert nbformat.read(tmp_path / "essay.ipynb", 4).cells[0].outputs == []
    page, said = publish("1", "[][0]", "2", options=["--execute"])
    assert page is None
    assert re.search("cell 2 .*IndexError", said)


def test_the_page_never_replaces_a_notebook_and_a_bad_file_is_named(publish, tmp_path, capsys):
    assert publish(showing(), options=["-o", str(tmp_path / "essay.ipynb")])[0] is None
    assert nbformat.read(tmp_path / "essay.ipynb", 4).cells
    (tmp_path / "bad.ipynb").write_text("[1]")
    for name in "bad.ipynb", "missing.ipynb":
        assert main(["publish", str(tmp_path / name)]) == 2
        assert name in capsys.readouterr().err


def test_a_missing_library_is_named(publish, monkeypatch):
    monkeypatch.setitem(sys.modules, "latex2mathml", None)
    page, error = publish(showing())
    assert (page, "latex2mathml" in error, ".[publish]" in error) == (None, True, True)


def test_code_is_folded_unless_asked_for_and_tags_leave_things_out(publish):
    cells = [
        showing({"text/plain": "<b>out</b>"}, source="kept"),
        showing({"text/plain": "result"}, source="secret", metadata={"tags": ["remove-input"]}),
        showing({"text/plain": "secret"}, source="secret", metadata={"tags": ["remove-cell"]}),
        showing(WIDGET, {"text/plain": ""}),
    ]
    page, _ = publish(*cells)
    assert [output.text.strip() for output in page.select(".output")] == ["<b>out</b>", "result"]
    assert "secret" not in page.main.text
    assert not page.select(".code[open]")
    assert len(publish(*cells, options=["--code"])[0].select(".code[open]")) == 2


def test_mathematics_and_images_are_in_the_page_or_the_writer_is_told(publish, tmp_path):
    lucie.diagram(lucie.Game(13)).save(tmp_path / "deal.png")
    prose = r"# A <i>title</i>" "\n" r"$a<b \text{ if <b> & c}$, $\nonesuch$, [next](b.ipynb#top)"
    images = "![here](deal.png) ![far](https://example.org/far.png)"
    plot = {"image/png": base64.b64encode((tmp_path / "deal.png").read_bytes()).decode()}
    page, said = publish(
        new_markdown_cell(f"{prose} {images}"), showing(plot, {"text/latex": "$x^2$"})
    )
    assert page.title.text == "A title"
    assert page.select_one("math mtext").text.split() == ["if", "<b>", "&", "c"]
    assert page.select_one(".output math msup")
    assert [img["src"][:27] for img in page.select("img")] == ["data:image/png;base64,iVBOR"] * 2
    assert [a["href"] for a in page.select("a")] == ["b.html#top", "https://example.org/far.png"]
    assert "nonesuch" in said
    assert "far.png" in said


def test_an_answer_that_the_writer_folded_stays_folded(publish):
    folded = "<details>\n<summary>Answer</summary>\n\nIt is <b>four</b>.\n\n</details>"
    assert publish(new_markdown_cell(folded))[0].select_one(".prose details p b").text == "four"


def test_a_notebook_of_the_first_release_keeps_its_pictures_and_loses_their_banners(publish):
    old = "<p><strong>This is only a picture.</strong> For the live board, run this cell.</p>"
    old += '<img class="lucie-picture" alt="" src="data:image/svg+xml;base64,">'
    page, said = publish(showing({"text/html": old}, WIDGET))
    assert page.select_one("img.lucie-picture")
    assert "run this cell" not in page.main.text
    assert "--execute" in said


def test_a_site_has_a_page_for_each_notebook_which_leads_back_to_it(tmp_path):
    paths = [tmp_path / "first.ipynb", tmp_path / "more" / "not run.ipynb"]
    paths[1].parent.mkdir()
    for path in paths:
        nbformat.write(notebook_of("unrun = 1"), path)
    contents = site_contents.read(paths)
    site_contents.write_pages(contents, tmp_path / "pages")
    page = BeautifulSoup((tmp_path / "pages/more/not run.html").read_text("utf-8"), "html.parser")
    assert page.a["href"] == "../../lab/index.html?path=more/not%20run.ipynb"
    assert "unrun" in page.select_one(".code[open]").text
    assert [len(file.notebook.cells) for file in contents] == [1, 1]


def test_a_game_adds_little_to_a_notebook_and_to_a_page(publish):
    game = lucie.Game(WON_DEAL)
    game.play(*WINNING_MOVES)
    game.goto(0)
    data = output_of(game)
    assert len(sheet_in(data["text/html"])["moments"]) == len(WINNING_MOVES) + 1
    assert len(json.dumps(data)) < 1.2 * 24_000  # the size of a picture alone
    one, two = (len(str(publish(showing(*[data] * n))[0])) for n in (1, 2))
    assert two - one < 40_000


def my_bfs(problem):
    frontier = [(problem.start, [])]
    for state, path in frontier:
        if problem.is_goal(state):
            return path
        frontier += [
            (problem.result(state, each), [*path, each]) for each in problem.actions(state)
        ]
    return None


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["astar", "mcts", my_bfs])
def test_a_long_search_keeps_its_first_steps_as_they_were_and_is_not_run_again(algorithm):
    calls = []
    options = {"heuristic": lambda p: calls.append(p) or 0} if algorithm == "astar" else {}
    search = lucie.Search(lucie.Game(13), algorithm, **options)
    seen = {}
    for step in 1, 40, MOST_STEPS, 400:
        search.goto(step)
        seen[step] = search.widget.view
    made = len(calls)
    sheet = sheet_in(output_of(search)["text/html"])
    assert (len(calls), search.steps) == (made, 400)
    assert re.search(f"{MOST_STEPS} of 400", sheet["note"])
    view, compared = {}, []
    for frame in sheet["frames"]:
        view |= frame
        if live := seen.get(view["step"]):
            compared.append(view["step"])
            for key in live.keys() - {"rev", "running", "furthest", "earlier"}:
                assert view[key] == json.loads(json.dumps(live[key]))
    assert (compared, len(sheet["frames"])) == (list(seen), MOST_STEPS + 2)


def test_a_searchs_sheet_has_its_backtracks():
    search, stops = lucie.Search(POSITIONS["greedy-detour"], "astar"), []
    while not search.verdict:
        search.run("backtrack")
        stops.append(search.steps)
    assert sheet_in(output_of(search)["text/html"])["backtracks"] == stops[:-1] != []


def test_a_large_set_keeps_its_first_puzzles_and_says_so():
    puzzle = lucie.Puzzle(
        lucie.Position.parse(
            "8C TD 7D | KD QD | KC | QC 5D | 4D 6D | 9C KH | KS TC | 8D QH JC | JD 9D",
            redeals_left=0,
        )
    )
    html = output_of(lucie.Puzzles([puzzle] * 3000))["text/html"]
    assert len(sheet_in(html)["exercises"]) == MOST_PUZZLES
    assert f"{MOST_PUZZLES} puzzles of 3,000" in html
    assert str(puzzle.answer) not in html


def test_a_review_holds_its_errors_unless_its_game_has_left_the_line():
    game = lucie.Game(13)
    game.play(*LOSING_MOVES)
    review = lucie.review(game)
    sheet = sheet_in(review._repr_html_())
    assert [error["why"] for error in sheet["errors"]] == [step.why for step in review.errors]
    assert len(sheet["exercises"]) == 3
    review.game.goto(0)
    review.game.play("redeal")
    assert "data-sheet" not in review._repr_html_()


@pytest.mark.slow
def test_a_finished_progress_bar_leaves_nothing_in_the_notebook(tmp_path):
    code = "lucie.simulate(lucie.experiments.random_play, [1, 2], progress=True);"
    notebook = notebook_of(f"import lucie_widget as lucie\n_ = {code}")
    execute(notebook, tmp_path / "essay.ipynb")
    assert [output.data for output in notebook.cells[0].outputs] == [{"text/plain": ""}]


def test_a_diagram_is_saved_as_a_png_with_its_caption(tmp_path):
    for caption in "One", "Two":
        lucie.diagram(lucie.Game(13), caption=caption).save(tmp_path / f"{caption}.PNG")
    one, two = ((tmp_path / f"{caption}.PNG").read_bytes() for caption in ("One", "Two"))
    assert one.startswith(b"\x89PNG")
    assert one != two
    with pytest.raises(lucie.LucieError, match="png"):
        lucie.diagram(lucie.Game(13)).save(tmp_path / "deal.pdf")
