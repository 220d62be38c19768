"""What each neuron has learnt: its output all over the data, and what it listens to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset, Rows
from nnlecture.maths.planes import Range, RowPlane
from nnlecture.maths.regions import Regions, layers_of
from nnlecture.maths.sampling import lanes, sampled_rows, sunflower

Form = Literal["plane", "curves", "rows"]

MOST_MAPS = 4  # of one layer
MOST_INPUTS = 7
SAMPLES = 97  # along a curve
MAP_SIZE = 56
MAP_DOTS = 120
_ALONE = 3  # times the pull of any other input
_FANS = 20  # the rows that excite a neuron most are at most so many, and a fifth of all
_RANGES: dict[str, Range] = {"sigmoid": (0, 1), "tanh": (-1, 1)}


class Heed(NamedTuple):
    """The input that a neuron of the first layer listens to most."""

    input: int
    rises: bool  # its output rises with that input
    alone: bool  # it hardly hears the others


class NeuronMaps:
    """Each neuron's output: over the plane of two inputs, along one input, or on each row.

    >>> maps = NeuronMaps(lesson.data, lesson.training.final)
    >>> inputs, hidden, outputs = maps.levels(lesson.training.final)
    >>> hidden[..., maps.shown[1][0]]  # the first drawn neuron's map, from 0 to 1
    """

    def __init__(
        self, data: Dataset, trained: Network, wanted: Sequence[tuple[int, int]] = ()
    ) -> None:
        """`wanted` are hidden neurons, by layer and place, that must be among those shown."""
        self.data, self.trained = data, trained
        count = data.x.shape[1]
        self.form: Form = "curves" if count == 1 else "plane" if count == 2 else "rows"
        self.plane = RowPlane.of(data, of_inputs=True)
        self.regions = Regions(data, self.plane.across, self.plane.up, MAP_SIZE)
        self.rows = sampled_rows(data, MAP_DOTS)  # those in a map of the "rows" form
        self.heights = lanes(data, self.rows)
        self._on_rows = layers_of(trained, data.x)
        self._sway = [
            (layer.std(axis=0) if len(layer) > 1 else np.abs(layer[0]))[:, np.newaxis] * weights
            for layer, weights in zip(self._on_rows, trained.weights, strict=False)
        ]
        # For the inputs and each hidden layer, those that sway the next layer most.
        self.shown: list[list[int]] = []
        for column in reversed(range(len(trained.weights))):
            first = [place for layer, place in wanted if layer == column - 1]
            if not column:
                first = [self.heed(n).input for n in (self.shown[0] if self.shown else [0])]
            ranked = list(dict.fromkeys([*first, *self.ranked(column)]))
            self.shown.insert(0, sorted(ranked[: MOST_MAPS if column else MOST_INPUTS]))

    def ranked(self, column: int) -> list[int]:
        """The inputs (column 0) or a hidden layer, by how much they sway the next layer."""
        sways = np.abs(self._sway[column]).sum(axis=1)
        order = np.argsort(-sways, kind="stable")
        return [int(index) for index in order]

    def outputs(self, network: Network) -> list[Array]:
        """The inputs and then each layer, with neurons along the last axis."""
        if self.form == "plane":
            return self.regions.maps(network)
        if self.form == "rows":
            return layers_of(network, self.data.x[self.rows])
        along = np.linspace(*self.plane.across, SAMPLES)[:, np.newaxis]
        return layers_of(network, self.data.x_scale.apply(along))

    def levels(self, network: Network) -> list[Array]:
        """The `outputs`, from 0 at the least that a neuron gives to 1 at the most."""
        functions = ["linear", *(function.name for function in network.functions)]
        return [
            brightness(layer, function)
            for layer, function in zip(self.outputs(network), functions, strict=True)
        ]

    def heed(self, neuron: int) -> Heed:
        sway = self._sway[0][:, neuron]
        pulls = np.abs(sway)
        *others, chief = np.argsort(pulls, kind="stable")
        alone = all(_ALONE * pulls[others] < pulls[chief])
        return Heed(int(chief), bool(sway[chief] > 0), alone)

    def responds(self, neuron: int) -> bool:
        """Whether a neuron of the first layer tells any two rows apart."""
        return bool(np.ptp(self._on_rows[1][:, neuron]) > 1e-3)

    def fans(self, neuron: int) -> Rows:
        """Of the rows in its map, those that excite a neuron of the first layer most."""
        z = self.data.x[self.rows] @ self.trained.weights[0][:, neuron]
        count = min(_FANS, max(1, len(self.rows) // 5))
        order = np.argsort(-z, kind="stable")
        fans: Rows = self.rows[order[:count]]
        return fans

    def blended(self, shares: Array) -> Network:
        """The trained network, hearing only this share of each neuron of its last hidden layer.

        What it does not hear of a neuron is held at that neuron's mean over the rows.
        """
        *weights, last = self.trained.weights
        *biases, bias = self.trained.biases
        held = ((1 - shares) * self._on_rows[-2].mean(axis=0)) @ last
        weights.append(shares[:, np.newaxis] * last)
        return replace(self.trained, weights=tuple(weights), biases=(*biases, bias + held))


def brightness(outputs: Array, function: str) -> Array:
    """From 0 to 1 over the function's own range; if it has none, over what each neuron gives."""
    flat = outputs.reshape(-1, outputs.shape[-1])
    low, high = _RANGES.get(function) or (flat.min(axis=0), flat.max(axis=0))
    low = 0 if function == "relu" else low
    span: Array = np.asarray(high - low).clip(min=1e-12)
    above: Array = outputs - low
    return above / span


def corners(count: int) -> Array:
    """A point on the unit circle for each class, clockwise from the top."""
    places = np.arange(count) + 0.5 * (count % 2 == 0)
    turns = 2 * np.pi * places / count
    across, up = np.sin(turns), np.cos(turns)
    return np.column_stack([across, up])


def huddle(labels: Rows) -> Array:
    """A place in the unit disc for each row, clear of the others of its class."""
    places = np.zeros((len(labels), 2))
    for label, count in enumerate(np.bincount(labels).tolist()):
        seeds = sunflower(count + 1)[1:] @ [1, 1j]
        turn = np.exp(2.4j * label)
        turned = seeds * turn
        order = np.random.default_rng(label).permutation(turned)
        places[labels == label] = np.column_stack([order.real, order.imag])
    radius: float = np.linalg.norm(places, axis=1).max()
    return places / radius
