

def test_examples_are_copied_but_never_over_edits(tmp_path):
    notebook = tmp_path / "new" / "01_play.ipynb"
    assert notebook in copy_examples(tmp_path / "new")
    notebook.write_text("mine")
    assert copy_examples(tmp_path / "new") == []
    assert notebook.read_text() == "mine"
