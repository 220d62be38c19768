import numpy as np
from chapters import BUILT_IN

from nnlecture import Lesson
from nnlecture.preview.rehearsal import cast
from nnlecture.stage.layout import NORMAL, Box, point
from nnlecture.stage.morph import fly


def test_a_number_flies_round_the_text_in_its_way_and_lands_in_place(pen):
    scene = cast(Lesson.load(), BUILT_IN["loss"])
    row = [pen.label("obstacle", point(x, 0), NORMAL) for x in (-1.6, 0, 1.6)]
    scene.add(*row)
    number = pen.label("0.42", point(4, 0), NORMAL)
    home = number.points.copy()
    flight = fly([number], [Box.around(point(-4, 0), 0.7, 0.25)])
    flight._setup_scene(scene)
    for alpha in np.linspace(0, 1, 200):
        flight.interpolate(alpha)
        assert not any(Box.of(number).overlaps(Box.of(word)) for word in row), alpha
    assert np.array_equal(number.points, home)
    assert number.background_stroke_width == 0
