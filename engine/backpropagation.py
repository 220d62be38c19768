"""One step of learning, with every intermediate kept.

The same code serves one row and a batch. For a batch each array gains a first axis, of rows,
and the loss and the gradients of the parameters are means over the rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine.activations import Activation
from nnlecture.engine.arrays import Array, Record, frozen
from nnlecture.engine.losses import LOSSES, Loss
from nnlecture.engine.network import Network


@dataclass(frozen=True, eq=False)
class LayerStep(Record):
    inputs: Array
    weights: Array
    biases: Array
    z: Array
    a: Array
    slope: Array  # f′(z)
    grad_a: Array  # ∂L/∂a
    delta: Array  # ∂L/∂z

    @property
    def products(self) -> Array:
        """inputs[i] × weights[i, j]: the terms that z[j] adds up."""
        return self.inputs[..., np.newaxis] * self.weights

    @property
    def grad_weights(self) -> Array:
        return weight_gradient(_as_rows(self.inputs), _as_rows(self.delta))

    @property
    def grad_biases(self) -> Array:
        return bias_gradient(_as_rows(self.delta))


@dataclass(frozen=True, eq=False)
class Step(Record):
    network: Network
    x: Array
    y: Array
    losses: Array  # one term for each output
    layers: tuple[LayerStep, ...]

    @property
    def loss(self) -> float:
        return total_loss(self.losses)

    @property
    def error(self) -> Array:
        """y − ŷ."""
        return self.y - self.layers[-1].a


def backward(
    w: Sequence[Array],
    f: Sequence[Activation],
    loss: Loss,
    z: list[Array],
    a: list[Array],
    y: Array,
) -> list[tuple[Array, Array, Array]]:
    """The chain rule. Gives each layer's f′(z), ∂L/∂a and δ = ∂L/∂z."""
    links: list[tuple[Array, Array, Array]] = []
    for n in reversed(range(len(w))):
        slope = f[n].slope(z[n])
        if not links:  # the output layer answers to the loss
            grad_a, delta = loss.gradients(f[n], z[n], a[-1], slope, y)
        else:  # a hidden layer takes the next layer's blame, in proportion to the weights
            grad_a = delta.dot(w[n + 1].T)
            delta = f[n].delta(z[n], slope, grad_a)
        links.insert(0, (slope, grad_a, delta))
    return links


def weight_gradient(inputs: Array, delta: Array) -> Array:
    """∂L/∂W[i, j] = inputs[i] × δ[j], as a mean over the rows."""
    mean: Array = inputs.T.dot(delta) / len(delta)
    return mean


def bias_gradient(delta: Array) -> Array:
    """∂L/∂b[j] = δ[j], as a mean over the rows."""
    mean: Array = delta.sum(axis=0) / len(delta)
    return mean


def backpropagate(network: Network, loss_name: str, x: ArrayLike, y: ArrayLike) -> Step:
    x, y = frozen(x), frozen(y)
    loss, f, w, b = LOSSES[loss_name], network.functions, network.weights, network.biases
    z, a = network.forward(x)
    layers = (
        LayerStep(a[n], w[n], b[n], z[n], a[n + 1], *links)
        for n, links in enumerate(backward(w, f, loss, z, a, y))
    )
    return Step(network, x, y, loss.terms(f[-1], z[-1], a[-1], y), tuple(layers))


def updated(
    w: Array, b: Array, inputs: Array, delta: Array, rate: float, train_biases: bool
) -> tuple[Array, Array]:
    """The update rule, for one layer: W ← W − η ∂L/∂W, and the same for b."""
    w = w - rate * weight_gradient(inputs, delta)
    return w, b - rate * bias_gradient(delta) if train_biases else b


def descend(step: Step, rate: float, train_biases: bool = True) -> Network:
    """The network after one update."""
    layers = [
        updated(n.weights, n.biases, _as_rows(n.inputs), _as_rows(n.delta), rate, train_biases)
        for n in step.layers
    ]
    weights, biases = zip(*layers, strict=True)
    return Network(weights, biases, step.network.activation, step.network.output)


def mean_loss(network: Network, loss_name: str, x: Array, y: Array) -> float:
    """The loss from a forward pass alone."""
    z, a = network.forward(x)
    return total_loss(LOSSES[loss_name].terms(network.functions[-1], z[-1], a[-1], y))


def total_loss(losses: Array) -> float:
    """The sum over the outputs, and the mean over the rows."""
    return float(losses.sum()) / len(_as_rows(losses))


def _as_rows(values: Array) -> Array:
    return values if values.ndim == 2 else values[np.newaxis]
