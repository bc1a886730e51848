from lucie_widget.core.jobs import finish
from lucie_widget.solver import trimming


class Brackets:
    """A line is as good as any other if it closes every bracket that it opens."""

    def after(self, depth, step):
        return depth + 1 if step == "(" else max(depth - 1, 0)

    def without_first(self, depth, line):
        for step in line[1:]:
            depth = self.after(depth, step)
        return line[1:] if depth == 0 else None


def test_a_step_goes_once_the_earlier_one_that_needed_it_has_gone():
    assert finish(trimming.sweep(Brackets(), 0, ["(", ")"])) == [")"]
    assert finish(trimming.trim(Brackets(), 0, ["(", ")"])) == []


def test_a_needed_step_stays():
    assert finish(trimming.trim(Brackets(), 1, ["(", ")", ")"])) == [")"]
