"""The mean loss over a flat slice through the weights, and where training runs on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nnlecture.engine import Array, Network, mean_loss
from nnlecture.lesson import Lesson

type Course = Literal["descends", "jolts", "stays", "rests", "climbs"]

GRID = 41  # networks along each side
_MARGIN = 1.6  # the side of the map, against the extent of what it must hold
_WIDE_VIEW = 5.0  # how far weights must move to matter
_WORK = 9000  # rows × neurons for each network of the grid
_WEIGHTS_PER_NEURON = 150  # so many products cost as much as one activation
_FEWEST_ROWS = 60
_RUNAWAY = 100  # times the first loss: a run is followed no further
_HIGHEST = 1e300
_LITTLE = 0.05  # of the first loss


@dataclass(frozen=True, eq=False)
class Surface:
    """The loss over a square of a plane. On the map, each coordinate runs from −1 to 1."""

    centre: Array
    reach: float  # half the side
    losses: Array  # [up, across]
    loss_at: Callable[[Array], float]  # any point of the plane

    @classmethod
    def around(cls, points: Array, loss_at: Callable[[Array], float], least: float = 0) -> Surface:
        """Both axes have one scale, so that the steepest way down crosses the contours squarely."""
        centre = (points.min(axis=0) + points.max(axis=0)) / 2
        reach = max(least, _MARGIN * float(np.ptp(points, axis=0).max()) / 2) or 1.0
        sides = np.linspace(-reach, reach, GRID)
        with np.errstate(over="ignore", invalid="ignore"):
            losses = [[loss_at(centre + np.array([u, v])) for u in sides] for v in sides]
        return cls(centre, reach, np.nan_to_num(losses, nan=_HIGHEST).clip(max=_HIGHEST), loss_at)

    def on_map(self, points: ArrayLike) -> Array:
        return np.asarray((np.asarray(points) - self.centre) / self.reach)

    def reading(self, place: Array) -> tuple[Array, float]:
        """The point of the plane at a place on the map, and its loss."""
        point = self.centre + self.reach * place
        with np.errstate(over="ignore", invalid="ignore"):
            return point, float(np.nan_to_num(self.loss_at(point), nan=_HIGHEST))

    @cached_property
    def heights(self) -> Array:
        """From 0 to 1. Losses far above the usual are pressed down, or they would hide the rest."""
        above = self.losses - self.losses.min()
        heights = np.arcsinh(above / (np.quantile(above, 0.4) or above.max() or 1))
        return np.asarray(heights / (heights.max() or 1))


@dataclass(frozen=True, eq=False)
class Landscape:
    """A training run, on the plane through its start and its end that stays closest to it.

    >>> landscape = Landscape.of(Lesson.load())
    >>> landscape.surface.losses.shape, landscape.parameters
    ((41, 41), 9)
    """

    surface: Surface
    path: Array  # on the map: the nearest point to the network of each of `epochs`
    epochs: NDArray[np.int64]
    history: Array  # the true mean loss at every epoch, as far as the path goes
    parameters: int  # how many dimensions the whole landscape has
    course: Course

    @classmethod
    def of(cls, lesson: Lesson) -> Landscape:
        training, settings = lesson.training, lesson.settings.training
        epochs = np.array(list(training.snapshots))
        ran_away = np.flatnonzero(training.history[epochs] / _RUNAWAY > training.history[0])
        if len(ran_away) and lesson.verdict == "diverged":
            epochs = epochs[: ran_away[0] + 1]
        first = training.snapshots[0]
        start = _flattened(first)
        moves = np.stack([_flattened(training.snapshots[int(e)]) - start for e in epochs])
        axes = _closest_plane(moves)
        x, y = affordable_rows(lesson, first)

        def loss_at(point: Array) -> float:
            return mean_loss(_shaped_like(first, start + point @ axes), settings.loss, x, y)

        points = moves @ axes.T
        history, course = training.history[: epochs[-1] + 1], _course_of(lesson)
        # Seen from close by, a run that got nowhere would seem to come down a mountain.
        surface = Surface.around(points, loss_at, _WIDE_VIEW * (course in ("stays", "rests")))
        trained = len(start) if settings.train_biases else sum(w.size for w in first.weights)
        return cls(surface, surface.on_map(points), epochs, history, trained, course)

    @property
    def is_whole(self) -> bool:
        """With so few parameters, the slice leaves nothing out."""
        return self.parameters <= 2


def affordable_rows(lesson: Lesson, network: Network) -> tuple[Array, Array]:
    """The inputs and targets of every row, or of a fixed sample where a grid would take long."""
    cost = sum(network.sizes[1:]) + sum(w.size for w in network.weights) / _WEIGHTS_PER_NEURON
    order = np.random.default_rng(0).permutation(len(lesson.data.x))
    rows = np.sort(order[: max(_FEWEST_ROWS, int(_WORK / cost))])
    return lesson.data.x[rows], lesson.data.y[rows]


def jolts(history: Array) -> bool:
    """Whether the loss ever rises by enough to see."""
    return bool((history - np.minimum.accumulate(history)).max() > _LITTLE * history[0])


def _course_of(lesson: Lesson) -> Course:
    history = lesson.training.history
    if lesson.verdict == "diverged":
        return "climbs"
    if history[-1] >= (1 - _LITTLE) * history[0]:
        return "rests" if lesson.verdict == "trained-already" else "stays"
    return "jolts" if jolts(history) else "descends"


def _closest_plane(moves: Array) -> Array:
    """Two unit directions at right angles: to the last move, and the chief one of what is left."""
    moves = moves / (np.abs(moves).max() or 1)
    # A run that is straight, or still, leaves a direction open. A trace of noise settles it.
    noise = 1e-12 * np.random.default_rng(0).normal(size=(2, moves.shape[1]))
    along = _unit(moves[-1] + noise[0])
    rest = np.vstack([moves, 1e6 * noise[1]])
    rest -= np.outer(rest @ along, along)
    aside = np.linalg.eigh(rest @ rest.T).eigenvectors[:, -1] @ rest
    aside *= np.sign(rest.sum(axis=0) @ aside) or 1
    return np.array([along, _unit(aside)])


def _unit(vector: Array) -> Array:
    return vector / float(np.linalg.norm(vector))


def _flattened(network: Network) -> Array:
    return np.concatenate([part.ravel() for part in (*network.weights, *network.biases)])


def _shaped_like(network: Network, values: Array) -> Network:
    parts, used = [], 0
    for old in (*network.weights, *network.biases):
        parts.append(values[used : used + old.size].reshape(old.shape))
        used += old.size
    layers = len(network.weights)
    return replace(network, weights=tuple(parts[:layers]), biases=tuple(parts[layers:]))
