"""What is no longer shown, and no longer held, is freed."""

import builtins
import gc
import weakref

import ipywidgets
import pytest
from anywidget import AnyWidget
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets.widget import _instances as OPEN_WIDGETS  # noqa: N812
from traitlets.config import Config

import lucie_widget as lucie
from lucie_widget.observed import state_of
from lucie_widget.widgets import task
from tests.widgets.page import send, wait_for_jobs

SEARCH = "search = lucie.Search(lucie.classroom.ending(9)); search.run(); made.append(ref(search))"


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delattr(builtins, "_", raising=False)  # doctest leaves it, and IPython defers to it
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, user_ns={})
    shell.push({"lucie": lucie, "ref": weakref.ref, "made": [], "HBox": ipywidgets.HBox})
    yield shell
    shell.cleanup()
    InteractiveShell.clear_instance()


def run(shell, code, cell_id=None):
    shell.run_cell(code, store_history=True, cell_id=cell_id).raise_error()


def alive(shell):
    wait_for_jobs()
    gc.collect()
    return [reference() is not None for reference in shell.user_ns["made"]]


def played(tmp_path):
    game = lucie.Game(13, autosave=tmp_path / "my.lucie")
    send(game, "chances", live=True)
    send(game, "play", move="TD-JD", autoUp=False)
    return game


def stepped(tmp_path):
    search = lucie.Search(lucie.Game(13), "bfs")
    send(search, "seek", to=50)
    return search


@pytest.mark.parametrize("make", [played, stepped, lambda tmp_path: played(tmp_path).replay()])
def test_it_lives_while_its_widget_is_open_and_no_longer(make, tmp_path, shell):
    shown = make(tmp_path)
    shown.widget._ipython_display_()
    box, reference = ipywidgets.HBox([shown.widget]), weakref.ref(state_of(shown))
    del shown
    gc.collect()
    assert reference() is not None
    box.children[0].close()
    wait_for_jobs()
    gc.collect()
    assert reference() is None
    assert "closed" in repr(box)


def test_a_viewer_that_nothing_holds_is_not_kept_by_its_game():
    game = lucie.Game(13)
    viewer = weakref.ref(game.replay())
    gc.collect()
    game.play("TD-JD")
    assert viewer() is None


@pytest.mark.parametrize(
    "last_line", ["search", "search.widget", "display(search)", "HBox([search.widget])"]
)
def test_running_a_cell_again_frees_the_search_that_it_showed(shell, last_line):
    for n in range(3):
        run(shell, f"{SEARCH}\n{last_line}  # {n}", "cell")
    assert alive(shell) == [False, False, True]
    run(shell, "6 * 7")
    assert shell.user_ns["_"] == 42


@pytest.mark.parametrize("make", ["lucie.Search(lucie.Game(13))", "lucie.Journal(folder)"])
@pytest.mark.parametrize(
    ("ids", "is_open"), [((None, None), True), (("a", "b"), True), (("a", "a"), False)]
)
def test_a_cell_is_known_by_its_id_and_never_by_its_text(shell, tmp_path, make, ids, is_open):
    """The id comes as JupyterLite gives it: in the request alone. nbclient gives none."""
    shell.push({"folder": tmp_path})
    before = set(OPEN_WIDGETS)
    for cell_id in ids:
        run(shell, f"shown = {make}")
        shell.parent_header = {"metadata": {"cellId": cell_id}}
        run(shell, "shown")
        shell.parent_header = {}
    new = [OPEN_WIDGETS[key] for key in OPEN_WIDGETS.keys() - before]
    still_open = [widget for widget in new if isinstance(widget, AnyWidget)]
    assert len(still_open) == 1 + is_open
    for widget in still_open:
        widget.close()


def test_a_search_that_another_cell_shows_stays_open_and_one_in_a_variable_stays_whole(shell):
    run(shell, f"{SEARCH}\nsearch", "first")
    run(shell, "kept = search\nkept", "second")
    kept = shell.user_ns["kept"]
    widget = kept.widget
    run(shell, f"{SEARCH}\nsearch", "first")
    assert widget.comm is not None
    run(shell, "1", "second")
    assert widget.comm is None
    assert shell.user_ns["kept"].widget.view["step"] == kept.steps > 0


def test_the_end_of_a_cell_brings_the_move_list_up_to_date(shell, monkeypatch):
    monkeypatch.setattr(task, "_QUIET_SECONDS", 3600)  # so that no pause ever comes
    run(shell, "game = lucie.Game(13); widget = game.widget; game.play('TD-JD')")
    assert "TD-JD" in shell.user_ns["widget"].move_list["code"]


def test_a_stepper_asked_for_between_cells_belongs_to_neither(shell):
    widget = lucie.Search(lucie.Game(13)).widget  # as a button's handler would
    for _ in range(2):
        run(shell, "1 + 1", "unrelated")
    assert widget.is_open
