"""What the pictures must show, whatever the lesson."""

import numpy as np
import pytest
from random_lessons import random_lesson

from nnlecture import Lesson
from nnlecture.maths import WorkedStep
from nnlecture.maths.forward import worked_features
from nnlecture.scenes.pictures.nudge import LinkedLines, magnification
from nnlecture.scenes.pictures.table import LEFT_OUT, Table
from nnlecture.stage.layout import DIAGRAM, WORK, Box, Layout
from nnlecture.stage.motion import leaves
from nnlecture.stage.network.labels import lettered_columns
from nnlecture.stage.network.placement import with_gaps
from nnlecture.stage.text import pieces_of
from nnlecture.stage.widgets.plot import Plot
from nnlecture.terms import GOOD_BREAK, POOR_BREAK, term


def texts(*things):
    return [piece.text for piece in pieces_of(leaves(things))]


def lesson_with(folder, columns, hidden):
    """Its seventh column is far larger than the rest."""
    x = np.random.default_rng(0).uniform(1, 2, (20, columns))
    x[:, 6:7] *= 1000
    rows = [",".join(f"{v:.2f}" for v in row) + f",{n % 2}" for n, row in enumerate(x)]
    header = ",".join(f"c{n}" for n in range(1, columns + 1)) + ",y"
    (folder / "data.csv").write_text("\n".join([header, *rows]))
    (folder / "lesson.toml").write_text(
        f'[data]\nfile = "data.csv"\ntarget = "y"\n[network]\nhidden = [{hidden}]\n'
    )
    return WorkedStep(Lesson.load(folder / "lesson.toml"))


def test_each_run_that_is_left_out_leaves_one_gap():
    assert with_gaps(range(1, 8), [5, 1, 2]) == [1, 2, None, 5, None]


def test_a_wide_table_shows_its_gaps_and_the_column_that_is_scaled(pen, tmp_path):
    table = Table(pen, lesson_with(tmp_path, 13, 6), DIAGRAM)
    head = texts(table.head)
    assert {"c7", "y"} <= set(head)
    numbers = [int(name[1:]) if name[0] == "c" else name for name in head[:-1]]
    assert numbers == [n or LEFT_OUT for n in with_gaps(range(1, 14), numbers)]


def test_a_category_is_one_column_of_names_until_it_is_encoded(pen, tmp_path):
    rows = [[n % 7, ["red", "green", "blue"][n % 3], n % 2] for n in range(12)]
    (tmp_path / "lesson.toml").write_text(
        f'[data]\ncolumns = ["size", "colour", "y"]\nrows = {rows}\ntarget = "y"\n'
    )
    step = WorkedStep(Lesson.load(tmp_path / "lesson.toml"))
    table = Table(pen, step, DIAGRAM)
    assert texts(table.head) == ["size", "colour", "y"]
    names = [texts(row)[1] for row in table.rows[:-1]]
    table.encode("colour", [column.value for column in step.lesson.data.features].index("red"))
    assert [texts(row)[1] for row in table.rows[:-1]] == [str(int(n == "red")) for n in names]


def test_a_wide_network_draws_a_few_neurons_that_hold_their_values(pen, tmp_path):
    step = lesson_with(tmp_path, 13, 6)
    columns, _ = lettered_columns(pen, step, Layout.BESIDE)
    assert all(column.roomy for column in columns)
    assert [bool(column.dots) for column in columns] == [True, True, False]
    drawn = {neuron for column in columns for neuron in column.centres}
    assert drawn >= {*step.path, *worked_features(step)}


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_a_nudge_moves_every_dot_plainly(pen, seed, tmp_path):
    step = WorkedStep(Lesson.load(random_lesson(seed, tmp_path)))
    lines = LinkedLines(pen, step.last_edge, WORK)
    nudge = lines.nudge(1)
    dots = nudge.mobject.submobjects[: len(lines.readouts)]
    before = [Box.of(dot).centre[0] for dot in dots]
    nudge.finish()
    for dot, start, readout in zip(dots, before, lines.readouts, strict=True):
        assert readout.counter.text == "0" or abs(Box.of(dot).centre[0] - start) > 0.3


def test_a_line_states_its_magnification(pen):
    assert [magnification(reach, pen.script) for reach in (0.1, 0.005, 0.5)] == [
        "",
        "zoom × 20",
        "zoom ÷ 5",
    ]


def test_a_narrow_plot_keeps_its_last_number(pen):
    assert "10000" in texts(Plot(pen, Box(0, 0, 2.35, 3), (0, 10000), (0, 0.3)).axes)


def heights(formula, *names):
    return [round(Box.of(*formula.terms(name)).bottom, 2) for name in names]


def test_a_bracketed_sum_breaks_at_a_sign_and_not_inside_a_product(pen):
    a, b, c, d = (term(name, "z", "1234") for name in "abcd")
    source = rf"({a} {POOR_BREAK}\cdot {b} {POOR_BREAK}+ {c} {POOR_BREAK}\cdot {d})"
    first, second, third, last = heights(
        pen.formula(source, width=pen.advance(source) - 0.1), *"abcd"
    )
    assert first == second > third == last


def test_a_product_moves_down_whole_rather_than_leave_a_stub(pen):
    name, a, b, c = map(term, "nabc", ["z"] * 4, ["111", "1", "1" * 14, "1"], strict=False)
    source = rf"{name} = {a} {POOR_BREAK}\cdot {b}"
    width = pen.advance(source) - 0.1
    formula = pen.formula(f"{source} {GOOD_BREAK}= {c}", width=width)
    first, second, third = heights(formula, *"nab")
    assert first > second == third
    assert Box.of(formula).width <= width
