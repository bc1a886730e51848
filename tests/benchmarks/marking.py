"""The time and memory that nbgrader takes to mark one submission."""

import resource
import tempfile
from pathlib import Path
from time import perf_counter

import nbformat

from tests.assignment import answers
from tests.assignment.course import STUDENT, Course, submission


def processor_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main(options):
    notebooks = {
        "untouched": nbformat.read(STUDENT, 4),  # the baseline: nbgrader and a kernel
        "perfect": submission(),
        "looping": submission(heuristic=answers.FILLS_MEMORY, prune=answers.NEVER_ENDS),
    }
    with tempfile.TemporaryDirectory() as folder:
        course = Course(Path(folder))
        course.hand_in({f"{name}_1_.ipynb": notebook for name, notebook in notebooks.items()})
        for name in notebooks:
            start, used = perf_counter(), processor_seconds()
            _, megabytes = course.run(f"nbgrader autograde search --student {name}_1")
            seconds, used = perf_counter() - start, processor_seconds() - used
            print(f"{name}: {seconds:.1f} s ({used:.1f} s of CPU), {megabytes:.0f} MB at the peak")
        course.run("nbgrader export --to marks.csv")
        print("marks:", course.marks())
