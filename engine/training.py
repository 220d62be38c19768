"""Gradient descent over many epochs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from nnlecture.engine.arrays import Array, Record
from nnlecture.engine.backpropagation import backward, total_loss, updated
from nnlecture.engine.losses import LOSSES
from nnlecture.engine.network import Network, forward

Parameters = tuple[tuple[Array, ...], tuple[Array, ...]]  # the weights, and the biases


@dataclass(frozen=True)
class Descent:
    """How to train."""

    loss: str
    rate: float
    batch: int | None = None  # rows in each update; None is all of them
    train_biases: bool = True
    seed: int = 0  # for shuffling the rows into batches


@dataclass(frozen=True, eq=False)
class Training(Record):
    history: Array  # the mean loss before the first epoch, then after each
    snapshots: dict[int, Network]  # by epoch, in order: the first, the last and some between
    diverged: bool  # the loss overflowed, and training stopped at the last finite one

    @property
    def epochs(self) -> int:
        return len(self.history) - 1

    @property
    def final(self) -> Network:
        return self.snapshots[self.epochs]


def train(network: Network, x: Array, y: Array, descent: Descent, epochs: int) -> Training:
    wanted = _snapshot_epochs(epochs)
    history: list[float] = []
    kept: dict[int, Parameters] = {}
    with np.errstate(over="ignore", invalid="ignore"):
        for epoch, (trained, loss) in enumerate(islice(_run(network, x, y, descent), epochs + 1)):
            if not math.isfinite(loss):
                break
            history.append(loss)
            final = trained
            if epoch in wanted:
                kept[epoch] = trained
    if not history:
        raise OverflowError("the loss overflows before training starts")
    kept[len(history) - 1] = final
    snapshots = {
        epoch: replace(network, weights=w, biases=b) if epoch else network
        for epoch, (w, b) in kept.items()
    }
    return Training(np.array(history), snapshots, diverged=len(history) <= epochs)


def outline(history: Array, most: int) -> list[tuple[int, float]]:
    """About `most` epochs of a loss curve, each with its loss.

    They are the lowest and highest of each stretch, since every nth could hide an oscillation.
    """
    epochs = {0, len(history) - 1}
    for stretch in np.array_split(np.arange(len(history)), min(len(history), most // 2)):
        losses = history[stretch]
        epochs |= {int(stretch[losses.argmin()]), int(stretch[losses.argmax()])}
    return [(epoch, float(history[epoch])) for epoch in sorted(epochs)]


def _run(network: Network, x: Array, y: Array, how: Descent) -> Iterator[tuple[Parameters, float]]:
    """The parameters and their mean loss: at the start, then after each epoch, without end.

    It works on bare arrays, since a frozen `Step` costs a small network as much as its arithmetic.
    """
    w, b = list(network.weights), list(network.biases)
    f, loss = network.functions, LOSSES[how.loss]

    def update(z: list[Array], a: list[Array], targets: Array) -> None:
        for n, (_, _, delta) in enumerate(backward(w, f, loss, z, a, targets)):
            w[n], b[n] = updated(w[n], b[n], a[n], delta, how.rate, how.train_biases)

    random = np.random.default_rng(how.seed)
    while True:
        z, a = forward(w, b, f, x)
        yield (tuple(w), tuple(b)), total_loss(loss.terms(f[-1], z[-1], a[-1], y))
        if how.batch is None or how.batch >= len(x):
            update(z, a, y)
        else:
            for rows in np.split(random.permutation(len(x)), range(how.batch, len(x), how.batch)):
                update(*forward(w, b, f, x[rows]), y[rows])


def _snapshot_epochs(epochs: int) -> set[int]:
    """About 300 at most: close together early, when most changes, and then evenly spread."""
    early = np.geomspace(1, epochs + 1, 150) - 1
    return {round(epoch) for epoch in (*range(20), *early, *np.linspace(0, epochs, 130))}
