import re

import numpy as np
import pytest

from nnlecture import Lesson
from nnlecture.maths.rounding import ever_shorter


def table(tmp_path, rows, *overrides):
    path = tmp_path / "lesson.toml"
    path.write_text(
        f'[data]\ncolumns = ["x", "y"]\ntarget = "y"\nrows = {rows}\n[network]\nhidden = []\n'
    )
    return Lesson.load(path, overrides)


def test_the_average_miss_is_that_of_the_least_squares_line(tmp_path):
    x, y = np.array([1, 2, 3, 4, 5.5]), np.array([120, 350, 290, 610, 555.5])
    miss = np.abs(np.polyval(np.polyfit(x, y, 1), x) - y).mean()
    lesson = table(tmp_path, np.c_[x, y].tolist())
    assert lesson.score.training == pytest.approx(miss)


def test_a_row_on_the_wrong_side_is_counted_and_a_better_one_is_named(tmp_path):
    rows = [[9, "no"], [1, "no"], [2, "no"], [3, "no"], *([x, "yes"] for x in range(6, 12))]
    start = "network.weights=[[[-1.0]]]"
    lesson = table(tmp_path, rows, start, "data.example=1")
    assert (lesson.score.on_all.right, lesson.score.on_all.rows) == (9, 10)
    (note,) = lesson.notes()
    better = table(tmp_path, rows, start, re.search(r"data\.example = \d+", note)[0])
    assert better.notes() == []


@pytest.mark.parametrize("value", [-0.0261, -0.0074, 0.00051, -0.49, -12.345])
def test_any_modest_value_has_a_form_of_four_characters(value):
    assert min(map(len, ever_shorter(value, 2))) <= 4
