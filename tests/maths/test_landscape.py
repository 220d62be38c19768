"""The loss landscape, the race of rates and the test's picture, against plain recomputation."""

import io
import math

import numpy as np
import pytest
from PIL import Image

from nnlecture.engine import mean_loss
from nnlecture.lesson import Lesson
from nnlecture.maths.landscape import Landscape, Surface
from nnlecture.maths.race import Race
from nnlecture.maths.real_test import RealTest
from nnlecture.maths.relief import landscape_picture
from nnlecture.maths.terrain import Sight, Terrain, View
from nnlecture.theme import rgb

WILD = ["training.learning_rate=3"]


@pytest.fixture(scope="module")
def placement():
    return Lesson.example("placement")


@pytest.fixture(scope="module")
def ridge():
    """A wall across the middle of the map, with level ground before and behind it."""
    corners = np.array([[-1.0, -1.0], [1.0, 1.0]])
    return Terrain(Surface.around(corners, lambda p: 1e-3 * p[0] ** 2 + math.exp(-9 * p[1] ** 2)))


@pytest.mark.parametrize("name", ["placement", "three-classes", "linear-regression", "mazur"])
def test_both_ends_of_the_path_have_their_true_loss(name):
    lesson = Lesson.example(name, ["training.epochs=200"])
    land = Landscape.of(lesson)
    ends = [land.surface.reading(place)[1] for place in land.path[[0, -1]]]
    assert ends == pytest.approx(lesson.training.history[[0, -1]], rel=1e-6)
    assert np.abs(land.path).max() < 1


def test_two_parameters_give_the_whole_landscape():
    lesson = Lesson.example("linear-regression")
    land = Landscape.of(lesson)
    assert land.is_whole
    losses = [land.surface.reading(place)[1] for place in land.path]
    assert losses == pytest.approx(lesson.training.history[land.epochs], rel=1e-6)


def test_the_grid_lies_as_the_map_does(placement):
    surface = Landscape.of(placement).surface
    assert surface.losses[0, -1] == pytest.approx(surface.reading(np.array([1, -1]))[1])


def test_a_diverging_run_is_followed_until_it_has_plainly_run_away():
    land = Landscape.of(Lesson.example("linear-regression", WILD))
    assert land.course == "climbs"
    assert land.history[-1] > 100 * land.history[0] > land.history[-2]
    assert np.isfinite(Terrain(land.surface).heights).all()


def test_a_run_that_gets_nowhere_is_a_speck_on_its_map():
    land = Landscape.of(Lesson.example("placement", ["training.learning_rate=1e-7"]))
    assert land.course == "stays"
    assert np.ptp(land.path, axis=0).max() < 0.01


def test_every_rate_does_gradient_descent_from_the_same_start(placement):
    race, data = Race.of(placement), placement.data
    places = [tuple(map(int, axis.name.split(".")[1:])) for axis in race.slice.axes]

    def loss(values):
        network = placement.network
        for place, value in zip(places, values, strict=True):
            network = network.with_weight(*place, value)
        return mean_loss(network, "squared", data.x, data.y)

    start = [placement.network.weights[layer][i, j] for layer, i, j in places]
    for run in race.runs:
        assert run.path[0] == pytest.approx(start)
        assert len(run.path) == race.steps + 1
        assert run.losses == pytest.approx([loss(point) for point in run.path])
        for here, following in zip(run.path[:5], run.path[1:], strict=False):
            slopes = np.array([loss(here + h) - loss(here - h) for h in 1e-6 * np.eye(2)]) / 2e-6
            assert following == pytest.approx(here - run.rate * slopes, abs=1e-6)


@pytest.mark.parametrize("name", ["placement", "linear-regression", "xor"])
def test_a_good_rate_wins_its_race(name):
    lesson = Lesson.example(name)
    race = Race.of(lesson)
    small, middle, large = race.runs
    assert small.rate < middle.rate == lesson.settings.training.learning_rate < large.rate
    assert middle.losses[-1] < min(small.losses[-1], large.losses[-1])
    assert (np.diff(middle.losses) <= 0).all()
    assert [race.outcome(small), race.outcome(middle), race.moral] == [
        "crawls",
        "descends",
        "balance",
    ]


def test_a_lesson_whose_rate_is_too_large_races_as_the_large_one():
    race = Race.of(Lesson.example("linear-regression", WILD))
    assert race.ours is race.runs[2]
    assert (race.ours.rate, race.outcome(race.ours), race.moral) == (3, "explodes", "too-large")
    assert race.outcome(race.runs[1]) == "descends"


def test_a_rate_is_not_praised_for_suiting_two_weights_alone(tmp_path):
    file = tmp_path / "lesson.toml"
    file.write_text(
        '[data]\ncolumns = ["area", "price"]\ntarget = "price"\n'
        "rows = [[50, 120], [80, 210], [65, 160], [120, 330], [95, 240], [40, 95]]\n"
        "[training]\nlearning_rate = 0.9\n"
    )
    assert Race.of(Lesson.load(file)).moral in ("only-for-two", "too-large")


def test_level_ground_has_no_race():
    dead = ['network.activation="relu"', "network.biases=[[-99, -99], [0]]"]
    assert Race.of(Lesson.example("placement", dead)) is None


def test_a_ridge_hides_what_lies_close_behind_it(ridge):
    places = np.array([[0, -0.6], [0, -0.35], [0, 0.5]])
    for turn, seen in ((0.3, [True, True, False]), (math.pi + 0.3, [False, False, True])):
        assert Sight(ridge, View(turn), 200).sees(ridge.lifted(places)).tolist() == seen


def test_each_pixel_shows_the_ground_that_projects_to_it(ridge):
    sight, side = Sight(ridge, View(0.6), 200), len(ridge.heights)
    cells = sight.cells(rows=200)
    seen = ridge.lifted(np.random.default_rng(0).uniform(-0.9, 0.9, (300, 2)))
    seen = seen[(seen[:, 1] < -0.1) & sight.sees(seen)]
    right, level, _ = sight.view.project(seen).T
    columns = np.interp(right, (sight.left, sight.right), (0, 199)).round().astype(int)
    rows = np.interp(level, (sight.bottom, sight.top), (0, 199)).round().astype(int)
    v, u = np.divmod(cells[columns, rows], side)
    assert len(seen) > 50
    assert np.abs(np.column_stack([u, v]) / (side - 1) * 2 - 1 - seen[:, :2]).max() < 0.03


def test_a_step_over_a_valley_is_a_hop_and_one_downhill_is_not():
    bowl = Terrain(Surface.around(np.array([[-1.0, -1.0], [1.0, 1.0]]), lambda p: float(p @ p)))
    for end, hops in ((-0.1, False), (0.6, True)):
        points = bowl.route(np.array([[-0.6, 0], [end, 0]])).points
        assert (np.max(points[:, 2] - bowl.lifted(points[:, :2])[:, 2]) > 0.05) == hops


def test_the_picture_has_a_clear_background_and_the_path_in_its_colour(placement):
    png = landscape_picture(Landscape.of(placement), placement.theme)
    pixels = np.asarray(Image.open(io.BytesIO(png)))
    path = np.abs(pixels[..., :3] - 255 * rgb(placement.theme["gradient"])).max(axis=-1) < 2
    assert pixels[0, 0, 3] == 0
    assert (pixels[..., 3] == 255).mean() > 0.4
    assert path.sum() > 1000


@pytest.mark.parametrize("name", ["placement", "linear-regression"])
def test_a_refitted_network_gives_the_same_answers(name):
    lesson = Lesson.example(name)
    shown, data, trained = RealTest.of(lesson.test), lesson.data, lesson.training.final
    expected = data.y_scale.undo(trained.predict(data.x_scale.apply(shown.data.raw_x)))
    given = shown.data.y_scale.undo(shown.refitted(trained, data).predict(shown.data.x))
    assert given == pytest.approx(expected)


def test_the_rows_that_are_crossed_are_those_that_are_counted():
    lesson = Lesson.example("placement", ["training.epochs=30"])
    shown, marks = RealTest.of(lesson.test), lesson.score.on_unseen
    assert len(shown.unseen) == marks.rows
    assert shown.wrong.sum() == marks.rows - marks.right > 0


def test_where_the_worked_weights_hardly_matter_others_race():
    race = Race.of(Lesson.example("digits", ["training.epochs=2"]))
    assert race.runs[1].losses[-1] < race.runs[0].losses[-1] < race.runs[0].losses[0]
