"""The defaults, the examples, and what is found wrong with a network."""

import numpy as np
import pytest
from random_lessons import random_lesson
from scipy.optimize import linprog

from nnlecture.lesson import EXAMPLES, Lesson


def accuracy(lesson):
    data = lesson.data
    return np.mean(data.classify(lesson.training.final.predict(data.x)) == data.labels)


def kinds(findings):
    return [(finding.kind, finding.layer, finding.neurons) for finding in findings]


@pytest.mark.parametrize("name", sorted(set(EXAMPLES) - {"digits"}))
def test_each_example_learns(name):
    lesson = Lesson.example(name)
    assert lesson.notes() == []
    assert lesson.step_after.loss < lesson.step.loss
    assert lesson.training.history[-1] < lesson.training.history[0] / 10
    assert lesson.data.labels is None or accuracy(lesson) == 1


@pytest.mark.parametrize("name", sorted(set(EXAMPLES) - {"mazur", "digits"}))
def test_each_examples_data_is_learnt_with_the_defaults(name):
    lesson = Lesson.example(name, ["network={}", "training={}", "seed=7"])
    assert lesson.step_after.loss < lesson.step.loss
    assert lesson.training.history[-1] < lesson.training.history[0] / 4
    assert lesson.data.labels is None or accuracy(lesson) >= 0.9


def test_the_default_lesson_tells_its_story():
    lesson = Lesson.load()
    assert lesson.step.x == pytest.approx([0.8, 1.2])
    assert (lesson.step.y.item(), round(lesson.step.layers[-1].a.item(), 2)) == (1, 0.42)
    assert lesson.training.final.predict(lesson.step.x) > 0.95
    # No line has every placed student on one side and all the others on the other.
    sides = 2 * lesson.data.y - 1
    margins = sides * np.column_stack([lesson.data.x, np.ones(len(sides))])
    line = linprog(np.zeros(3), A_ub=-margins, b_ub=-np.ones(len(sides)), bounds=(None, None))
    assert "infeasible" in line.message


def test_the_weights_in_the_default_lessons_comment_are_the_drawn_ones():
    lesson = Lesson.load()
    lines = lesson.files[0].read_text("utf-8").splitlines()
    keys = [f"network.{line[2:]}" for line in lines if line.startswith(("# weights", "# biases"))]
    assert len(keys) == 2
    assert lesson.changed(keys).fingerprint() == lesson.fingerprint()


@pytest.mark.parametrize(
    ("targets", "output", "expected"),
    [
        ("0 1 1 0", None, ("binary", "sigmoid", "squared", 1)),
        ("-1 1 1 -1", None, ("binary", "sigmoid", "squared", 1)),
        ("b a c a", None, ("classes", "softmax", "cross-entropy", 3)),
        ("3 5 9 5", None, ("regression", "linear", "squared", 1)),
        ("3 5 9 5", "softmax", ("classes", "softmax", "cross-entropy", 3)),
        ("3 5 3 5", "step", ("binary", "step", "squared", 1)),
        ("0 1 1 0", "linear", ("regression", "linear", "squared", 1)),
        ("0.2 0.9 0.5 0", "sigmoid", ("regression", "sigmoid", "squared", 1)),
        ("b a c a", "sigmoid", ("regression", "sigmoid", "squared", 3)),
    ],
)
def test_the_target_decides_the_task(load, targets, output, expected):
    table = "a,placed\n" + "\n".join(f"{n},{y}" for n, y in enumerate(targets.split()))
    lesson = load(table, *([f"network.output={output}"] if output else []))
    network, loss = lesson.network, lesson.settings.training.loss
    assert (lesson.data.task, network.output, loss, network.sizes[-1]) == expected
    is_scaled = not np.array_equal(lesson.data.y, lesson.data.raw_y)
    assert is_scaled == (network.output == "linear")


def test_an_output_that_cannot_reach_the_target_is_refused(refusal):
    assert "from 3 to 9" in refusal("a,placed\n1,3\n2,5\n3,9", "network.output=sigmoid")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(36))
def test_a_chosen_rate_goes_downhill(tmp_path, seed):
    path = random_lesson(seed, tmp_path)
    assert np.isfinite(Lesson.load(path).training.history).all()
    lines = [line for line in path.read_text().splitlines() if "learning_rate" not in line]
    path.write_text("\n".join(lines))
    lesson = Lesson.load(path)
    assert lesson.step_after.loss <= lesson.step.loss
    assert lesson.training.history[-1] <= lesson.training.history[0]


def test_saturation_is_found():
    keys = ["data.scale=none"]
    assert kinds(Lesson.load(None, keys).findings) == [("saturated", 0, (0, 1))]
    # Cross-entropy learns well from a flat output.
    keys = ["network.biases=[[-9]]", "training.epochs=1"]
    assert kinds(Lesson.example("perceptron", keys).findings) == [("saturated", 0, (0,))]
    assert not Lesson.example("perceptron", [*keys, "training.loss=cross-entropy"]).findings


def test_a_dead_relu_is_found_and_told_once():
    lesson = Lesson.example("xor", ["network.activation=relu", "network.biases=[[0.1, -9], [0]]"])
    assert kinds(lesson.findings) == [("dead", 0, (1,))]
    assert ("dead", 0, (1,)) in kinds(lesson.training_findings)
    assert sum("dead" in note for note in lesson.notes()) == 1


@pytest.mark.parametrize(("outgoing", "expected"), [(0.5, [("twins", 0, (0, 1))]), (0.6, [])])
def test_twins_share_their_weights_both_in_and_out(outgoing, expected):
    weights = f"network.weights=[[[0.3, 0.3], [0.2, 0.2]], [[0.5], [{outgoing}]]]"
    lesson = Lesson.load(None, [weights, "network.biases=[[0, 0], [0]]", "training.epochs=200"])
    assert kinds(lesson.findings) == kinds(lesson.training_findings) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rate", "expected", "overflows"),
    [
        (1e-6, ["stalled"], False),
        (1.1, ["overshoot", "diverged"], False),
        (1e5, ["overshoot", "diverged"], True),
    ],
)
def test_a_bad_rate_is_found(rate, expected, overflows):
    lesson = Lesson.example("linear-regression", [f"training.learning_rate={rate}"])
    assert [finding.kind for finding in lesson.training_findings] == expected
    assert lesson.training.diverged == overflows


def test_a_network_that_can_only_guess_is_called_so():
    (finding,) = Lesson.example("xor", ["network.hidden=[]", "seed=2"]).training_findings
    assert "always guessing" in finding.message


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
def test_drawn_weights_let_a_deep_network_learn(activation):
    keys = ["network.hidden=[6, 6, 6, 6]", f"network.activation={activation}", "training={}"]
    assert accuracy(Lesson.load(None, [*keys, "training.epochs=1000"])) >= 0.95
