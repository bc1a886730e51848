import shutil

from tests.node import ROOT, run_node


def test_scripts_in_an_environment_inside_the_checkout_are_not_taken_for_modules(tmp_path):
    """Node goes by the nearest package.json, and JupyterLab's scripts have none of their own."""
    shutil.copy(ROOT / "package.json", tmp_path)
    script = tmp_path / ".venv" / "script.js"
    script.parent.mkdir()
    script.write_text("console.log(typeof require)")
    assert run_node(script) == "function\n"
