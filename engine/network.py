"""A fully connected network and its forward pass."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine.activations import ACTIVATIONS, Activation, trained_as
from nnlecture.engine.arrays import Array, frozen


def forward(
    w: Sequence[Array], b: Sequence[Array], f: Sequence[Activation], x: Array
) -> tuple[list[Array], list[Array]]:
    """Each layer's z; and x followed by each layer's a. `x` is a row or a matrix of rows."""
    z, a = [], [x]
    for n in range(len(w)):
        z.append(a[n].dot(w[n]) + b[n])
        a.append(f[n].apply(z[n]))
    return z, a


@dataclass(frozen=True, eq=False)
class Network:
    weights: tuple[Array, ...]  # weights[layer][source, neuron]
    biases: tuple[Array, ...]  # biases[layer][neuron]
    activation: str  # of the hidden layers
    output: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", tuple(map(frozen, self.weights)))
        object.__setattr__(self, "biases", tuple(map(frozen, self.biases)))

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then of neurons in each layer."""
        return (len(self.weights[0]), *map(len, self.biases))

    @property
    def functions(self) -> list[Activation]:
        """The activation that each layer computes with."""
        hidden_layers = len(self.weights) - 1
        return [ACTIVATIONS[self.activation]] * hidden_layers + [trained_as(self.output)]

    def forward(self, x: Array) -> tuple[list[Array], list[Array]]:
        return forward(self.weights, self.biases, self.functions, x)

    def predict(self, x: ArrayLike) -> Array:
        _, a = self.forward(np.asarray(x, dtype=np.float64))
        return a[-1]

    def with_weight(self, layer: int, source: int, neuron: int, value: float) -> Network:
        weights = [matrix.copy() for matrix in self.weights]
        weights[layer][source, neuron] = value
        return replace(self, weights=tuple(weights))
