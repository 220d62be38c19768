"""What happens if one weight changes: each answer is a real run of the engine."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nnlecture.engine import Array, Network, backpropagate, loss_of_prediction, mean_loss
from nnlecture.maths.backward import dependants
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Expression, Quantity, Symbol
from nnlecture.maths.notation import lettered, named
from nnlecture.maths.rounding import digits_to_tell_apart
from nnlecture.maths.sampling import sampled_rows
from nnlecture.maths.step import Edge, Neuron
from nnlecture.script.words import Words

NUDGE = 0.1
_FARTHEST_STEP = 15
_MOST_STEPS = 300
_LEVEL = 0.1  # of the first slope: near enough to the bottom


def change_in(quantity: Quantity, amount: float) -> Quantity:
    words = quantity.symbol.words
    said = Words(f"Δ{words.text}", f"the change in {words.spoken}")
    symbol = Symbol(rf"\Delta {quantity.symbol.latex}", said)
    return replace(quantity, name=f"change.{quantity.name}", value=amount, symbol=symbol)


def nudged(edge: Edge, by: float) -> list[Quantity]:
    """How far an output weight and each of its dependants move."""
    after = dependants(edge.with_weight(edge.weight.value + by))
    moves = [new.value - old.value for old, new in zip(dependants(edge), after, strict=True)]
    return list(map(change_in, dependants(edge), [by, *moves[1:]], strict=True))


@dataclass(frozen=True)
class GradientCheck:
    nudge: Quantity
    weight: Quantity  # once nudged
    measured: Derivation
    agrees: bool


def check_gradient(edge: Edge) -> GradientCheck:
    """Measure a gradient, with the largest round nudge that gives its shown digits."""
    checks = [_measure(edge, 10.0**-places) for places in range(3, 8)]
    same = (c for c in checks if c.measured.result.figure().value == edge.gradient.figure().value)
    return next(same, None) or next((check for check in checks if check.agrees), checks[0])


def nudge_ratio(edge: Edge) -> GradientCheck:
    """What the visible nudge of an output weight makes of its gradient."""
    nudge, *_, change = nudged(edge, NUDGE)
    return _compared(edge, nudge, change, tolerance=abs(edge.gradient.value) / 10)


def _measure(edge: Edge, size: float) -> GradientCheck:
    old, claimed = edge.neuron.step.loss, edge.gradient.figure()
    value = edge.with_weight(edge.weight.value + size).neuron.step.loss.value
    old = replace(old, extra=digits_to_tell_apart(old.value, value, old.decimals) + 1)
    new = replace(old, name="nudged", value=value, symbol=Symbol(r"L_{\text{new}}", Words.of("L")))
    tolerance = min(claimed.last_digit, abs(claimed.value) / 10)
    return _compared(edge, change_in(edge.weight, size), new - old, tolerance)


def _compared(edge: Edge, nudge: Quantity, change: Expression, tolerance: float) -> GradientCheck:
    slope = change.evaluate(lambda quantity: quantity.value) / nudge.value
    symbol = Symbol(rf"\frac{{\Delta L}}{{{nudge.symbol.latex}}}", Words.of("the slope"))
    result = replace(edge.gradient, name="measured", value=slope, symbol=symbol)
    weight = replace(
        edge.weight, name="nudged weight", value=edge.weight.value + nudge.value, extra=5
    )
    agrees = abs(slope - edge.gradient.value) <= tolerance
    return GradientCheck(nudge, weight, Derivation(result, change / nudge), agrees)


@dataclass(frozen=True)
class Curve:
    """How `y` follows from `x` over a span, and the slope where they stand."""

    x: Quantity
    y: Quantity
    slope: float
    span: tuple[float, float]
    heights: Callable[[Any], Array]


def loss_curve(output: Neuron) -> Curve:
    """The loss for any prediction at this output, with the other outputs held still."""
    step, now, target = output.step, output.a.value, output.target.value
    others = step.loss.value - float(step.record.losses[output.index])
    reach = 1.6 * abs(now - target) or 1
    span = (target - reach, target + reach)
    if step.loss_name == "cross-entropy":
        span = (min(0.02, max(now, 1e-12)), 1 if target == 1 else max(0.98, min(now, 1 - 1e-12)))
    elif output.function in ("sigmoid", "softmax"):
        span = (min(0, target), max(1, target))

    def heights(predictions: Array) -> Array:
        own = loss_of_prediction(step.loss_name, step.network.output, predictions, target)
        return own + others

    return Curve(output.a, step.loss, output.blame.value, span, heights)


def activation_curve(neuron: Neuron) -> Curve:
    """The neuron's output for any z, with the other neurons held still."""
    function, record = neuron.step.network.functions[neuron.layer], neuron.record
    reach = max(4.0, 1.2 * float(np.abs(record.z).max()))

    def heights(zs: Array) -> Array:
        is_own = np.arange(len(record.z)) == neuron.index
        return function.apply(np.where(is_own, np.expand_dims(zs, -1), record.z))[..., neuron.index]

    return Curve(neuron.z, neuron.a, record.slope[neuron.index], (-reach, reach), heights)


def unnumbered(neuron: Neuron) -> tuple[Quantity, Quantity]:
    """Its z and its output, as those of no neuron in particular."""
    return replace(neuron.z, symbol=lettered("z")), replace(neuron.a, symbol=named("output"))


def loss_along(edge: Edge, weights: Array) -> Array:
    """The worked row's loss for each value of one weight."""
    step = edge.neuron.step
    networks = (step.network.with_weight(*edge.place, weight) for weight in weights)
    x, y = step.record.x, step.record.y
    return np.array([mean_loss(network, step.loss_name, x, y) for network in networks])


class Valley:
    """The mean loss over the rows against one output weight, and single steps along it."""

    def __init__(self, edge: Edge) -> None:
        step, (_, self._source, self._neuron) = edge.neuron.step, edge.place
        data, network = step.lesson.data, step.network
        rows = sampled_rows(data)
        self._inputs, self._y = network.forward(data.x[rows])[1][-2], data.y[rows]
        self._head = Network(network.weights[-1:], network.biases[-1:], "linear", network.output)
        self._loss_name = step.loss_name
        self.start = edge.weight.value
        self.slope = self._slope_at(self.start)

    def loss(self, weight: float) -> float:
        return mean_loss(self._head_with(weight), self._loss_name, self._inputs, self._y)

    def descent(self, rate: float) -> list[float]:
        """The weight after each of many steps; none, unless they all keep going downhill."""
        weights = [self.start]
        while len(weights) <= _MOST_STEPS:
            slope = self._slope_at(weights[-1])
            if slope * self.slope < 0:
                return []
            if abs(slope) < _LEVEL * abs(self.slope):
                break
            weights.append(weights[-1] - rate * slope)
        return weights[1:]

    def _slope_at(self, weight: float) -> float:
        record = backpropagate(self._head_with(weight), self._loss_name, self._inputs, self._y)
        return float(record.layers[0].grad_weights[self._source, self._neuron])

    def _head_with(self, weight: float) -> Network:
        return self._head.with_weight(0, self._source, self._neuron, weight)

    def landing(self, rate: float) -> float:
        return self.start - rate * self.slope

    def overshoots(self, rate: float) -> bool:
        return self.loss(self.landing(rate)) > self.loss(self.start) * (1 + 1e-6)

    def too_large(self) -> float | None:
        """The least round rate that lands clearly higher, or very far off. None if it is flat."""
        before = lowest = self.loss(self.start)
        for power, digit in itertools.product(range(-18, 7), (1, 2, 5)):
            rate = float(f"{digit}e{power}")
            after = self.loss(self.landing(rate))
            lowest = min(lowest, after)
            is_clearly_higher = self.overshoots(rate) and after - before > (before - lowest) / 4
            if is_clearly_higher or abs(rate * self.slope) > _FARTHEST_STEP:
                return rate
        return None
