"""Loss functions. Each gives one term for each output; the loss is the sum of the terms."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine.activations import Activation, log_softmax, sigmoid, trained_as
from nnlecture.engine.arrays import Array, frozen

PROBABILITY_OUTPUTS = ("sigmoid", "step", "softmax")
_TINY = 1e-300  # stands in for a probability that has underflowed to 0


class Loss(Protocol):
    @property
    def name(self) -> str: ...

    def of_prediction(self, output: Activation, a: Array, y: Array) -> Array:
        """The terms as a textbook writes them."""

    def terms(self, output: Activation, z: Array, a: Array, y: Array) -> Array:
        """The same terms, exact even where `a` has rounded to 0 or 1."""

    def gradients(
        self, output: Activation, z: Array, a: Array, slope: Array, y: Array
    ) -> tuple[Array, Array]:
        """∂L/∂a and δ = ∂L/∂z at the output layer."""


@dataclass(frozen=True)
class SquaredError:
    name: str
    factor: float

    def of_prediction(self, output: Activation, a: Array, y: Array) -> Array:
        return self.factor * np.square(y - a)

    def terms(self, output: Activation, z: Array, a: Array, y: Array) -> Array:
        return self.of_prediction(output, a, y)

    def gradients(
        self, output: Activation, z: Array, a: Array, slope: Array, y: Array
    ) -> tuple[Array, Array]:
        grad_a = -2.0 * self.factor * (y - a)
        return grad_a, output.delta(z, slope, grad_a)


@dataclass(frozen=True)
class CrossEntropy:
    """Categorical for a softmax, whose targets sum to 1; yes or no for each sigmoid."""

    name: str

    def of_prediction(self, output: Activation, a: Array, y: Array) -> Array:
        if _is_categorical(output):
            return -y * np.log(_above_zero(a))
        log_yes: Array = np.log(_above_zero(a))
        log_no: Array = np.log(_above_zero(1.0 - a))
        return -y * log_yes - (1.0 - y) * log_no

    def terms(self, output: Activation, z: Array, a: Array, y: Array) -> Array:
        if _is_categorical(output):
            return -y * log_softmax(z)
        return y * np.logaddexp(0.0, -z) + (1.0 - y) * np.logaddexp(0.0, z)

    def gradients(
        self, output: Activation, z: Array, a: Array, slope: Array, y: Array
    ) -> tuple[Array, Array]:
        grad_a = -y / _above_zero(a)
        if not _is_categorical(output):
            grad_a += (1.0 - y) / _above_zero(sigmoid(-z))
        return grad_a, a - y  # the slope cancels against the denominators


def _is_categorical(output: Activation) -> bool:
    if output.name not in PROBABILITY_OUTPUTS:
        raise ValueError(f"cross-entropy needs probabilities, which {output.name} does not give")
    return output.name == "softmax"


def _above_zero(probability: Array) -> Array:
    return np.maximum(probability, _TINY)


LOSSES: dict[str, Loss] = {
    loss.name: loss
    for loss in (
        SquaredError("squared", 1.0),
        SquaredError("half-squared", 0.5),
        CrossEntropy("cross-entropy"),
    )
}


def loss_of_prediction(loss: str, output: str, prediction: ArrayLike, target: ArrayLike) -> Array:
    """One output's term of the loss, for each of an array of predictions."""
    return LOSSES[loss].of_prediction(trained_as(output), frozen(prediction), frozen(target))
