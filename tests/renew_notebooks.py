"""Run example notebooks and store their outputs: `python -m tests.renew_notebooks PATH ...`."""

import sys
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

for path in sys.argv[1:]:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:  # so that no game is left beside the examples
        options = {"timeout": 900, "store_widget_state": False, "record_timing": False}
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, resources=resources, coalesce_streams=True, **options).execute()
    nbformat.write(notebook, path)
