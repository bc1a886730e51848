"""The settings of this course. Run nbgrader in this folder, and it reads them."""

import os
import secrets
from pathlib import Path

c = get_config()  # noqa: F821 (nbgrader provides it)

c.CourseDirectory.course_id = "lucie"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # your code goes here"}

# The cells in which students try things out earn no marks, so a loop there should cost nothing.
c.Execute.skip_cells_with_tag = "not-marked"
c.OverwriteCells.add_missing_cells = True

# limits.py stops a cell by the work that it does, so that a busy machine costs nobody marks.
# The time-out, in seconds by the clock, is for a cell that waits instead.
c.Execute.extra_arguments = [
    f"--IPKernelApp.exec_files={Path(__file__).with_name('limits.py')}",
    "--HistoryManager.hist_file=:memory:",
]
c.Execute.timeout = 300

# The secret decides the players' deals and shuffles. It is kept, so that marking can be repeated.
secret = Path(__file__).with_name("secret.txt")
if not secret.exists():
    secret.write_text(secrets.token_hex(16), "utf-8")
os.environ["LUCIE_SECRET"] = secret.read_text("utf-8").strip()
