"""The content of the neuron maps and the bent plane, against the engine's own predictions."""

from functools import cache

import numpy as np
import pytest

from nnlecture.lesson import Lesson
from nnlecture.maths.bending import BentPlane
from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.planes import RowPlane, in_square
from nnlecture.maths.regions import Regions
from nnlecture.maths.replay import Replay
from nnlecture.maths.sampling import apart, dot_radius


@cache
def example(name, *changes):
    return Lesson.example(name, ["training.epochs=400", *changes])


def nearest(spots):
    distances = np.linalg.norm(spots[:, np.newaxis] - spots, axis=-1)
    return (distances + np.eye(len(spots))).min(axis=1)


def test_piled_rows_are_parted_and_lone_ones_stay():
    piles = np.repeat([[0.2, 0.2], [0.2, 1.0]], 150, axis=0)
    spots = apart(np.vstack([piles, [[0.9, 0.5]]]))
    assert nearest(spots).min() > dot_radius(len(spots))
    assert (np.abs(spots - 0.5) <= 0.5).all()
    assert np.linalg.norm(spots[:-1] - piles, axis=1).max() < 0.2
    assert spots[-1].tolist() == [0.9, 0.5]


def test_a_plot_keeps_each_row_close_to_its_values():
    data = example("placement").data
    plane = RowPlane.of(data)
    exact = in_square(data.raw_x, plane.across, plane.up)
    assert np.abs(plane.spots - exact).max() < 0.035
    assert np.array_equal(plane.spot(7), plane.spots[7])


@pytest.mark.parametrize("name", ["placement", "three-classes"])
def test_the_network_is_undecided_on_a_border(name):
    lesson = example(name)
    plane, network = RowPlane.of(lesson.data), lesson.training.final
    border = np.vstack(Regions(lesson.data, plane.across, plane.up).answers(network).borders())
    chances = network.predict(lesson.data.x_scale.apply(plane.own_units(border)))
    if name == "placement":
        chances = np.hstack([chances, 1 - chances])
    second, best = np.sort(chances)[:, -2:].T
    assert (best - second).max() < 0.08


def test_a_map_holds_the_neurons_output_with_the_first_input_across():
    lesson = example("placement")
    network = lesson.training.final
    maps = NeuronMaps(lesson.data, network)
    bottom_right = lesson.data.x_scale.apply([maps.plane.across[1], maps.plane.up[0]])
    expected = 1 / (1 + np.exp(-(bottom_right @ network.weights[0] + network.biases[0])))
    assert maps.levels(network)[1][0, -1] == pytest.approx(expected)


def test_a_neuron_heeds_the_input_that_sways_it_not_the_largest_weight():
    weights = "network.weights=[[[-0.5, 0.01], [2, 3]], [[1], [1]]]"
    lesson = example("placement", 'data.scale="none"', weights, "network.biases=[[0, 0], [0]]")
    maps = NeuronMaps(lesson.data, lesson.network)
    assert maps.heed(0)[:2] == (0, False)  # IQ varies some 14 times as much as CGPA
    assert maps.heed(1) == (1, True, True)


def test_a_blend_runs_from_one_answer_for_all_to_the_trained_network():
    lesson = example("three-classes")
    x, trained = lesson.data.x, lesson.training.final
    maps = NeuronMaps(lesson.data, trained)
    assert np.ptp(maps.blended(np.zeros(3)).predict(x), axis=0) == pytest.approx(0)
    assert maps.blended(np.ones(3)).predict(x) == pytest.approx(trained.predict(x))


def test_a_wanted_neuron_of_a_wide_layer_is_shown():
    lesson = example("placement", "network.hidden=[9]")
    least = NeuronMaps(lesson.data, lesson.network).ranked(1)[-1]
    assert least not in NeuronMaps(lesson.data, lesson.network).shown[1]
    assert least in NeuronMaps(lesson.data, lesson.network, [(0, least)]).shown[1]


@pytest.mark.parametrize(
    "lesson",
    [
        ("placement",),
        ("xor",),
        ("three-classes",),
        ("three-classes", "network.hidden=[1]"),
        ("placement", "network.hidden=[6, 5]"),
        ("linear-regression", "network.hidden=[4]"),
    ],
    ids=" ".join,
)
def test_the_flat_view_loses_nothing_that_decides_the_answer(lesson):
    lesson = example(*lesson)
    bent, x = BentPlane(lesson.data, lesson.training.final), lesson.data.x
    for network in lesson.network, lesson.training.final:
        view = bent.view(network)
        assert view.outputs(view.spots(x)) == pytest.approx(network.predict(x), abs=1e-9)
        assert np.abs(view.spots(x) - 0.5).max() <= 0.5


def test_the_curved_boundary_lands_on_a_straight_line():
    lesson = Lesson.example("placement")
    bent = BentPlane(lesson.data, lesson.training.final)
    (border,) = bent.regions.answers(lesson.training.final).borders()

    def crookedness(line):
        along, across = np.linalg.svd(line - line.mean(axis=0), compute_uv=False)
        return across / along

    assert crookedness(border) > 0.3
    assert crookedness(bent.landing(border, bent.trained)) < 0.01


@pytest.mark.parametrize("seed", range(6))
def test_the_plane_turns_onto_its_two_sums_and_is_never_turned_over(seed):
    lesson = example("placement", f"seed={seed}")
    network, corners = lesson.network, np.array([[0.0, 0], [1, 0], [0, 1]])
    bent = BentPlane(lesson.data, network)
    x = lesson.data.x_scale.apply(bent.plane.own_units(corners))
    sums = (x @ network.weights[0] + network.biases[0])[:, list(bent.neurons)]
    assert bent.turned(corners, 0) == pytest.approx(corners)
    assert bent.turned(corners, 1) == pytest.approx(in_square(sums, *bent.sum_ranges))
    for stage in np.linspace(0, 1, 9):
        origin, *others = bent.turned(corners, stage)
        assert np.linalg.det(others - origin) > 0


def test_squashed_rows_stay_within_the_sigmoids_range():
    lesson = Lesson.example("placement")
    bent = BentPlane(lesson.data, lesson.training.final)
    low, high = np.transpose([bent.trained.across, bent.trained.up])
    outputs = low + bent.rows(bent.trained) * (high - low)
    assert np.abs(outputs - 0.5).max() <= 0.5 + 1e-9
    assert nearest(bent.rows(bent.trained)).min() > dot_radius(len(outputs))


def test_a_short_diverging_run_shows_every_epoch():
    replay = Replay(example("linear-regression", "training.learning_rate=5", "training.epochs=4"))
    assert [replay.epoch_at(share) for share in (0, 0.3, 0.5, 0.7, 0.9, 1)] == [0, 1, 2, 3, 4, 4]
