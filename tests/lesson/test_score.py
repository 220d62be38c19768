"""The test on unseen rows, the verdict, and the row and the inputs that are shown."""

import pickle

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from nnlecture.engine import mean_loss
from nnlecture.lesson import Lesson


def table(x, y):
    header = [*(f"f{n}" for n in range(x.shape[1])), "placed"]
    rows = ([*row, answer] for row, answer in zip(x.round(4), y, strict=True))
    return "\n".join(",".join(map(str, row)) for row in [header, *rows])


def normal(rows, columns, seed=0):
    return np.random.default_rng(seed).normal(size=(rows, columns))


def test_the_split_keeps_the_shares_and_is_scaled_by_its_seen_rows_alone(load):
    x, y = normal(100, 2), np.repeat(["a", "b", "c"], [60, 30, 10])
    lesson = load(table(x, y), "training.epochs=20")
    test, data = lesson.test, lesson.data
    assert np.bincount(test.unseen.labels).tolist() == [12, 6, 2]
    assert sorted(test.seen.numbers + test.unseen.numbers) == list(range(1, 101))
    assert test.seen.numbers[test.seen.example] == lesson.settings.data.example
    seen = np.delete(data.raw_x, test.unseen_rows, axis=0)
    assert test.unseen.x == pytest.approx(
        (data.raw_x[test.unseen_rows] - seen.mean(0)) / seen.std(0)
    )

    right = test.training.final.predict(test.unseen.x).argmax(axis=1) == test.unseen.labels
    assert (lesson.score.test, lesson.score.baseline) == (right.mean(), 0.6)
    epochs, losses = test.unseen_history
    last = mean_loss(test.training.final, "cross-entropy", test.unseen.x, test.unseen.y)
    assert (epochs[-1], losses[-1]) == (20, last)

    assert lesson.changed(["seed=8"]).test.unseen.numbers != test.unseen.numbers
    untested = lesson.changed(["data.test=0"])
    assert untested.test is None
    assert untested.training.history.tolist() == lesson.training.history.tolist()


def test_under_thirty_rows_are_scored_as_they_are(load):
    x = normal(29, 1)
    y = (10 * x[:, 0] ** 2).round(2)
    score = load(table(x, y), "training.epochs=1").score
    assert score.test is None
    assert score.baseline == pytest.approx(np.abs(y - y.mean()).mean())


def test_a_file_of_further_rows_tests_the_lectures_own_network(load, refusal, tmp_path):
    rows = "a,port,placed\n1,x,no\n2,y,no\n8,z,yes\n9,x,yes\n3,y,no\n7,z,yes"
    further = tmp_path / "more.csv"
    further.write_text("Placed,port,a\nyes,z,10\nno,y,0\nno,z,9\nyes,new,8")
    lesson = load(rows, "data.test=more.csv")
    assert lesson.test.unseen.raw_x.tolist() == [[10, 0, 0, 1], [0, 0, 1, 0], [9, 0, 0, 1]]
    assert lesson.test.training is lesson.training
    assert lesson.score.test == pytest.approx(2 / 3)
    assert further in lesson.files
    further.write_text("a,port,placed\n1,x,0\n2,x,1\n3,x,7")
    assert 'class "7"' in refusal(rows, "data.test=more.csv")
    further.write_text("a,placed\n1,no")
    assert 'no column "port"' in refusal(rows, "data.test=more.csv")
    assert "share of the rows" in refusal(rows, "data.test=20")


@pytest.mark.parametrize("seed", range(4))
def test_coin_flips_are_memorised(load, seed):
    x = normal(40, 9, seed)
    lesson = load(table(x[:, 1:], x[:, 0] > 0))
    assert lesson.score.training >= 0.9
    assert lesson.verdict == "memorised"
    assert "memorises" in " ".join(lesson.notes())


def test_always_the_commonest_class_is_guessing(load):
    rows = "".join(f"{age},{'yes' if n == 0 else 'no'}\n" for age in range(6) for n in range(5))
    lesson = load(f"age,placed\n{rows}")
    assert lesson.verdict == "guesses"
    assert lesson.score.on_all.counts.tolist() == [[24, 0], [6, 0]]


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ([], "learnt"),
        (["training.learning_rate=1e-6"], "stalled"),
        (
            ["network.activation=linear", "network.output=linear", "training.learning_rate=5"],
            "diverged",
        ),
        (
            [
                "network={weights=[[[14,-14],[14,-14]],[[16],[16]]],biases=[[-7,21],[-24]]}",
                "data.scale=none",
            ],
            "trained-already",
        ),
    ],
)
def test_the_verdict_follows_the_run(keys, verdict):
    assert Lesson.example("xor", keys).verdict == verdict


def test_default_training_does_as_well_as_logistic_regression(load):
    x = normal(400, 7)
    lesson = load(table(x[:, 1:], x[:, 1:4].sum(axis=1) + x[:, 0] > 0))
    seen, unseen = lesson.test.seen, lesson.test.unseen
    sides = 2 * seen.labels - 1
    fit = minimize(lambda w: -np.log(expit(sides * (seen.x @ w[1:] + w[0]))).sum(), np.zeros(7)).x
    logistic = np.mean((unseen.x @ fit[1:] + fit[0] > 0) == unseen.labels)
    assert lesson.verdict == "learnt"
    assert lesson.score.test >= logistic - 0.04


@pytest.mark.parametrize("seed", range(3))
def test_the_worked_row_is_wrong_at_first_and_right_at_the_end_whatever_the_rate(load, seed):
    x = normal(50, 3, seed)
    lesson = load(table(x, x[:, 0] + x[:, 1] > 0), f"seed={seed}")
    data = lesson.data
    first, last = (
        data.classify(n.predict(lesson.step.x)) for n in (lesson.network, lesson.training.final)
    )
    assert first != last == data.labels[data.example]
    other = lesson.changed(
        ["training={learning_rate=1e-5, epochs=2, batch=3, loss='cross-entropy'}"]
    )
    assert other.data.example == data.example


def test_the_plotted_inputs_are_those_that_tell_the_most_together(load):
    x = normal(200, 6)
    assert sorted(load(table(x, x[:, 2] * x[:, 4] > 0), "data.example=1").data.plotted) == [2, 4]
    assert load(table(x, x[:, 1] + 3 * x[:, 5]), "data.example=1").data.plotted == (5, 1)


def test_weights_given_alone_have_no_biases(load):
    assert load("a,placed\n2,1", "network.weights=[[[0.5]]]").step.layers[0].z.tolist() == [1]


def test_adopted_runs_are_not_trained_again():
    trained, fresh = Lesson.load(), Lesson.load()
    fresh.adopt(runs := pickle.loads(pickle.dumps(trained.runs)))
    assert fresh.test.training is runs.second
    assert fresh.score.test == trained.score.test
