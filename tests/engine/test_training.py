import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnlecture.engine import (
    Descent,
    Network,
    Scale,
    backpropagate,
    descend,
    mean_loss,
    outline,
    train,
)

LINE = Network(([[0.5]],), ([0.0],), "linear", "linear")
X = np.linspace(-1, 2, 7)[:, np.newaxis]
Y = np.sin(X) + 1


def test_descent_finds_the_least_squares_line():
    final = train(LINE, X, Y, Descent("squared", 0.2), 200).final
    assert_allclose(
        [final.weights[0].item(), final.biases[0].item()], np.polyfit(X[:, 0], Y[:, 0], 1)
    )


@pytest.mark.parametrize("batch", [None, 3])
def test_history_is_the_loss_of_each_snapshot(batch):
    training = train(LINE, X, Y, Descent("squared", 0.05, batch), 30)
    assert (training.epochs, training.diverged) == (30, False)
    assert training.snapshots[0] is LINE
    for epoch, network in training.snapshots.items():
        assert training.history[epoch] == pytest.approx(np.mean((Y - network.predict(X)) ** 2))


@pytest.mark.parametrize("train_biases", [True, False])
def test_an_epoch_is_the_step_that_the_lecture_works(train_biases):
    network = Network(([[0.5, -1]], [[0.3], [0.8]]), ([0.1, 0.2], [0.4]), "tanh", "linear")
    trained = train(network, X, Y, Descent("squared", 0.1, train_biases=train_biases), 3).final
    for _ in range(3):
        network = descend(backpropagate(network, "squared", X, Y), 0.1, train_biases)
    for kind in ("weights", "biases"):
        for found, expected in zip(getattr(trained, kind), getattr(network, kind), strict=True):
            assert_array_equal(found, expected)


def test_an_epoch_of_batches_uses_every_row_once():
    # With one input for each row, only that row's gradient can move its weight.
    network = Network((np.zeros((5, 1)),), ([0.0],), "linear", "linear")
    descent = Descent("half-squared", 1.0, batch=2, train_biases=False)
    final = train(network, np.eye(5), np.ones((5, 1)), descent, 1).final
    assert sorted(final.weights[0][:, 0]) == [0.5, 0.5, 0.5, 0.5, 1]
    assert final.biases[0] == 0


def test_the_seed_decides_the_shuffling():
    first, again, other = (
        train(LINE, X, Y, Descent("squared", 0.1, 2, seed=seed), 5).history for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert first[-1] != other[-1]


@pytest.mark.filterwarnings("error")
def test_divergence_stops_at_the_last_finite_loss():
    training = train(LINE, X, Y, Descent("squared", 1000.0), 500)
    assert training.diverged
    assert training.epochs < 500
    assert 1e290 < training.history[-1] == mean_loss(training.final, "squared", X, Y) < np.inf


def test_long_training_keeps_few_snapshots():
    epochs = list(train(LINE, X, Y, Descent("squared", 0.1), 3000).snapshots)
    assert len(epochs) <= 300
    assert epochs == sorted(epochs)
    assert epochs[:20] == list(range(20))
    assert epochs[-1] == 3000


@pytest.mark.parametrize(
    ("method", "expected"),
    [("standard", [-(1.5**0.5), 0, 1.5**0.5]), ("minmax", [0, 0.5, 1]), ("none", [2, 4, 6])],
)
def test_scaling(method, expected):
    rows = np.array([[2, 0.1], [4, 0.1], [6, 0.1]])
    scale = Scale.fit(method, rows)
    assert_allclose(scale.apply(rows)[:, 0], expected)
    assert_allclose(scale.undo(scale.apply(rows)), rows)
    assert (scale.apply(rows)[:, 1] == (0.1 if method == "none" else 0)).all()


def test_a_long_curve_keeps_its_ends_and_its_spikes():
    history = np.linspace(1, 0.5, 10_001)
    history[4321] = 9
    curve = outline(history, 120)
    assert len(curve) < 125
    assert {(0, 1), (4321, 9), (10_000, 0.5)} <= set(curve)
