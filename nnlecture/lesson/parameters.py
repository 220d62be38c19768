"""The network that a lesson starts from: its shape, and its weights and biases."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from nnlecture import limits
from nnlecture.engine import Network
from nnlecture.faults import Faults
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.settings import NetworkSettings

Matrix = tuple[tuple[float, ...], ...]

_FOR_PICTURES = 16  # hidden neurons
_FEW_WEIGHTS = 12
_LARGEST_BIAS = 0.4
_SIGMOID_GAIN = 2.5  # makes up for its low slope, or a deep network would learn nothing


def network_of(settings: NetworkSettings) -> Network:
    weights, biases = map(np.array, settings.weights), map(np.array, settings.biases)
    return Network(tuple(weights), tuple(biases), settings.activation, settings.output)


def completed_network(
    settings: NetworkSettings, output: str, data: Dataset, seed: int
) -> NetworkSettings:
    """[network] with its defaults chosen, and its shapes checked."""
    inputs, outputs = data.raw_x.shape[1], data.y.shape[1]
    hidden = settings.hidden if settings.gives("hidden") else _hidden(settings, data)
    shapes = list(pairwise((inputs, *hidden, outputs)))
    _check_shapes(settings, shapes)

    weights, biases = _drawn(shapes, settings.activation, seed)
    if settings.gives("weights"):  # an exercise that gives no biases means none
        biases = tuple((0.0,) * len(layer) for layer in biases)
    return settings.completed(hidden=hidden, output=output, weights=weights, biases=biases)


def _hidden(settings: NetworkSettings, data: Dataset) -> tuple[int, ...]:
    if settings.weights:
        return tuple(len(layer[0]) if layer else 0 for layer in settings.weights[:-1])
    if settings.biases:
        return tuple(map(len, settings.biases[:-1]))
    return (_FOR_PICTURES if data.image else max(3, data.y.shape[1], min(len(data.features), 6)),)


def _drawn(
    shapes: list[tuple[int, int]], activation: str, seed: int
) -> tuple[tuple[Matrix, ...], Matrix]:
    """Weights and biases that are easy to work with by hand: round, and never 0."""
    random = Random(seed).random  # the one method whose sequence Python promises to keep

    def draw(count: int, largest: float, unit: float) -> tuple[float, ...]:
        sizes = [unit * math.ceil((1 - random()) * largest / unit) for _ in range(count)]
        return tuple(round(size if random() < 0.5 else -size, 2) for size in sizes)

    weights, biases = [], []
    for layer, (sources, neurons) in enumerate(shapes):
        unit = 0.05 if sources * neurons <= _FEW_WEIGHTS else 0.01
        largest = math.sqrt((6 if activation == "relu" else 3) / sources)  # keeps z's spread
        if activation == "sigmoid" and 0 < layer < len(shapes) - 1:
            largest *= _SIGMOID_GAIN
        weights.append(tuple(draw(neurons, largest, unit) for _ in range(sources)))
        biases.append(draw(neurons, _LARGEST_BIAS, unit))
    if activation == "relu":  # a positive bias keeps a ReLU from starting dead
        biases = [tuple(map(abs, layer)) for layer in biases]
    return tuple(weights), tuple(biases)


def _check_shapes(settings: NetworkSettings, shapes: list[tuple[int, int]]) -> None:
    faults = Faults()
    widths = [columns for _, columns in shapes]
    network = "-".join(map(str, [shapes[0][0], *widths]))
    if len(shapes) > limits.HIDDEN_LAYERS + 1 or not all(1 <= n <= limits.WIDTH for n in widths):
        faults.add(
            f"network.weights or network.biases make a {network} network. Keep to "
            f"{limits.HIDDEN_LAYERS} hidden layers of 1 to {limits.WIDTH} neurons."
        )
    given = [[len(row) for row in layer] for layer in settings.weights]
    if settings.gives("weights") and given != [[columns] * rows for rows, columns in shapes]:
        expected = ", then ".join(f"{rows}×{columns}" for rows, columns in shapes)
        found = ", then ".join(map(_shape_of, given)) or "none"
        faults.add(
            f"network.weights: a {network} network needs a matrix for each layer, of shape "
            f"{expected}, with a row for each source neuron; found {found}. Change them, or "
            "leave out weights and biases to have them drawn."
        )
    if settings.gives("biases") and list(map(len, settings.biases)) != widths:
        faults.add(
            f"network.biases: a {network} network needs a list for each layer, of lengths "
            f"{widths}; found {list(map(len, settings.biases))}."
        )
    faults.raise_any()


def _shape_of(row_lengths: list[int]) -> str:
    if len(set(row_lengths)) == 1:
        return f"{len(row_lengths)}×{row_lengths[0]}"
    return f"rows of lengths {row_lengths}"
