import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from nnlecture.lesson import Lesson
from nnlecture.maths.planes import RowPlane
from nnlecture.publish.web import explorer, rates
from nnlecture.publish.web.explorer import explorer_of
from nnlecture.publish.web.panels import Panels
from nnlecture.publish.web.rates import best_of, ladder

SHORT = ["training.epochs=80"]


def points_of(path):
    """In the unit square."""
    lines = [np.array(re.findall(r"-?\d+", part), int) for part in path.split("M")[1:]]
    points = np.vstack([line.reshape(-1, 2).cumsum(axis=0) for line in lines])
    return points * [1, -1] / 1000 + [0, 1]


@pytest.mark.parametrize(
    ("name", "rate"),
    [("placement", 0.5), ("placement", 1e-4), ("three-classes", 0.1), ("linear-regression", 30)],
)
def test_the_rates_run_from_one_that_crawls_to_one_that_fails(name, rate):
    runs = ladder(Lesson.example(name, [*SHORT, f"training.learning_rate={rate}"]))
    courses = [run.course(best_of(runs)) for run in runs]
    assert rate in [run.rate for run in runs]
    assert courses[0] == "crawls"
    assert courses[-1] in ("fails", "diverges")
    assert {"works", "jumpy"} & set(courses)
    assert len(runs) <= rates.MOST_RUNS


def test_each_run_is_the_lecture_s_at_that_rate():
    lesson = Lesson.example("textbook", ["training.epochs=12"])
    runs = ladder(lesson)
    assert len({run.losses[0] for run in runs}) == 1
    for run in runs:
        other = lesson.changed([f"training.learning_rate={run.rate}"])
        assert np.array_equal(run.losses[1:], other.training.history)


def test_a_long_lesson_s_runs_are_all_cut_at_the_same_epoch(monkeypatch):
    monkeypatch.setattr(rates, "MOST_UPDATES", 25)
    lesson = Lesson.example("xor", ["training.epochs=81"])
    assert {len(run.losses) for run in ladder(lesson)} == {27}
    assert explorer_of(lesson)["is_cut_short"]


def test_the_boundary_and_the_maps_are_the_network_s():
    lesson = Lesson.example("placement")
    data, network, plane = lesson.data, lesson.training.final, RowPlane.of(lesson.data)
    answers, *neurons = Panels(lesson, network).films([lesson.network, network])
    on_boundary = data.x_scale.apply(plane.own_units(points_of(answers["lines"][1])))
    assert network.predict(on_boundary) == pytest.approx(0.5, abs=0.04)

    top_left = data.x_scale.apply(plane.own_units([0.02, 0.98]))
    hidden = 1 / (1 + np.exp(-(top_left @ network.weights[0] + network.biases[0])))
    dark, bright = (int(lesson.theme[role][3:5], 16) for role in ("background", "activation"))
    for film, level in zip(neurons, hidden, strict=True):
        sheet = Image.open(BytesIO(b64decode(film["sheet"].partition(",")[2])))
        green = sheet.getpixel((sheet.height + 1, 1))[1]
        assert (green - dark) / (bright - dark) == pytest.approx(level, abs=0.05)


def test_with_many_inputs_each_dot_stands_on_the_side_of_its_answer():
    lesson = Lesson.example("textbook", ["training.epochs=5"])
    network = lesson.training.final
    places = b64decode(Panels(lesson, network).films([network])[0]["dots"])
    says_yes = network.predict(lesson.data.x)[:, 0] >= 0.5
    assert [place >= 128 for place in places] == says_yes.tolist()


def test_only_a_change_that_it_shows_draws_it_again(monkeypatch):
    lesson = Lesson.example("perceptron", ["training.epochs=3"])
    first = explorer_of(lesson)
    monkeypatch.setattr(explorer, "_explorer", lambda lesson: {"again": True})
    assert explorer_of(lesson.changed(['narration."update.rates"=Race!', "title=Other"])) == first
    for change in ("training.epochs=4", "style.theme=light", "data.example=2"):
        assert explorer_of(lesson.changed([change])) == {"again": True}
