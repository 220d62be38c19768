"""What goes wrong in a network. Lecturers set these up on purpose, so the lecture explains them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nnlecture.engine import Array, Network, Step, Training, loss_of_prediction, mean_loss
from nnlecture.faults import counted
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.score import Verdict

_FLAT = 0.04  # of the steepest slope: a sigmoid beyond about z = ±4.6


@dataclass(frozen=True)
class Finding:
    kind: str  # saturated, dead, twins, overshoot, left-behind, or any verdict but learnt
    layer: int | None
    neurons: tuple[int, ...]
    message: str


def at_start(step: Step, loss: str, x: Array) -> tuple[Finding, ...]:
    return (*_saturated(step, loss), *_dead(step.network, x, ""), *_twins(step.network, ""))


def in_training(
    step: Step, after: Step, training: Training, loss: str, data: Dataset, verdict: Verdict
) -> tuple[Finding, ...]:
    findings = []
    if after.loss > step.loss:
        message = (
            f"The worked step overshoots: the loss rises from {step.loss:.3g} to {after.loss:.3g}. "
            "A smaller training.learning_rate would lower it."
        )
        findings.append(Finding("overshoot", None, (), message))

    if verdict != "learnt":
        findings.append(Finding(verdict, None, (), _note_on(verdict, training)))
        if verdict == "diverged":
            return tuple(findings)
    elif mean_loss(training.final, loss, step.x, step.y) > step.loss:
        findings.append(
            Finding("left-behind", None, (), _left_behind(loss, step.network, training, data))
        )
    when = " after training"
    return (*findings, *_dead(training.final, data.x, when), *_twins(training.final, when))


def _left_behind(loss: str, first: Network, training: Training, data: Dataset) -> str:
    """Suggests the row in the middle of those that training improves."""
    before, after = (
        loss_of_prediction(loss, network.output, network.predict(data.x), data.y).sum(axis=1)
        for network in (first, training.final)
    )
    gains = before - after
    improved = np.argsort(-gains)[: max(1, np.count_nonzero(gains > 0))]
    return (
        "The worked row ends further from its answer than it began, and the lecture says so. "
        f"For a row that improves, set data.example = {data.numbers[improved[len(improved) // 2]]}."
    )


def _note_on(verdict: Verdict, training: Training) -> str:
    first, last = training.history[[0, -1]]
    course = f"from {first:.3g} to {last:.3g} in {counted(training.epochs, 'epoch')}"
    stop = ", then overflows, so training stops there" if training.diverged else ""
    return {
        "diverged": f"Training diverges: the loss goes {course}{stop}. Lower "
        "training.learning_rate.",
        "stalled": f"Training stalls: the loss goes {course}. Try another training.learning_rate, "
        "more training.epochs, or another network.",
        "guesses": "The trained network does no better than always guessing, and the lecture says "
        "so. Try another network, other data.features, or more rows.",
        "memorised": "The network memorises its rows: little of what it gains carries over to "
        "unseen ones, and the lecture says so. Try more rows, fewer data.features or fewer "
        "training.epochs.",
        "trained-already": "The network is trained already, so little changes, and the lecture "
        "says so. To watch it learn, start from other network.weights.",
    }[verdict]


def _saturated(step: Step, loss: str) -> Iterator[Finding]:
    """Neurons far out on a flat end of their curve, on the worked row."""
    # Cross-entropy cancels the output's slope, so a flat output does no harm.
    layers = step.layers[:-1] if loss == "cross-entropy" else step.layers
    for n, (layer, f) in enumerate(zip(layers, step.network.functions, strict=False)):
        # A curve with two flat ends is flat at −z as well; a ReLU is not.
        slopes = np.maximum(f.slope(layer.z), f.slope(-layer.z))
        flat = np.flatnonzero(slopes < _FLAT * f.slope(np.zeros_like(layer.z))).tolist()
        if flat and f.name != "softmax":
            message = (
                f"{_subject(step.network, n, flat)} saturated on the worked row: the {f.name} is "
                "nearly flat there, so little gradient passes. Scale the data, or use smaller "
                "weights."
            )
            yield Finding("saturated", n, tuple(flat), message)


def _dead(network: Network, x: Array, when: str) -> Iterator[Finding]:
    if "relu" not in (network.activation, network.output):
        return
    for n, (z, f) in enumerate(zip(network.forward(x)[0], network.functions, strict=True)):
        dead = np.flatnonzero((z <= 0).all(axis=0)).tolist()
        if dead and f.name == "relu":
            message = (
                f"{_subject(network, n, dead)} dead{when}: z is never above 0, so the ReLU passes "
                "no gradient. Another seed, a larger bias or a smaller rate may avoid it."
            )
            yield Finding("dead", n, tuple(dead), message)


def _twins(network: Network, when: str) -> Iterator[Finding]:
    """Hidden neurons with the same weights in and out, and the same bias."""
    for n in range(len(network.weights) - 1):
        wiring = np.vstack([network.weights[n], network.biases[n], network.weights[n + 1].T]).T
        alike = np.isclose(wiring[:, np.newaxis], wiring, rtol=1e-9, atol=0).all(axis=-1)
        for group in sorted({tuple(np.flatnonzero(row).tolist()) for row in alike}):
            if len(group) > 1:
                message = (
                    f"{_subject(network, n, list(group))} twins{when}: equal weights get equal "
                    "gradients, so they act as one neuron. Start them with different weights."
                )
                yield Finding("twins", n, group, message)


def _subject(network: Network, layer: int, neurons: list[int]) -> str:
    where = "the output layer" if layer == len(network.weights) - 1 else f"hidden layer {layer + 1}"
    *others, last = (str(neuron + 1) for neuron in neurons)
    if others:
        return f"Neurons {', '.join(others)} and {last} of {where} are"
    return f"Neuron {last} of {where} is"
