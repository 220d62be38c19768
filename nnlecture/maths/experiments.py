"""What happens if one weight changes: each answer is a real run of the engine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from nnlecture.engine import PROBABILITY_OUTPUTS, Array, loss_of_prediction, mean_loss
from nnlecture.maths.backward import dependants
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Quantity, Symbol
from nnlecture.maths.notation import lettered
from nnlecture.maths.rounding import digits_to_tell_apart
from nnlecture.maths.step import Edge, Neuron
from nnlecture.script.words import Words

NUDGE = 0.1


def change_in(quantity: Quantity, amount: float) -> Quantity:
    symbol = Symbol(rf"\Delta {quantity.symbol.latex}", Words.of(f"Δ{quantity.symbol.words.text}"))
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


def _measure(edge: Edge, size: float) -> GradientCheck:
    old, claimed = edge.neuron.step.loss, edge.gradient.figure()
    value = edge.with_weight(edge.weight.value + size).neuron.step.loss.value
    old = replace(old, extra=digits_to_tell_apart(old.value, value, old.decimals) + 1)
    word = edge.neuron.step.named("new").latex
    new = replace(old, name="nudged", value=value, symbol=Symbol(f"L_{{{word}}}", Words.of("L")))
    nudge, change = change_in(edge.weight, size), new - old
    slope = change.evaluate(lambda quantity: quantity.value) / nudge.value
    ratio = Words.of(f"ΔL/{nudge.symbol.words.text}")
    symbol = Symbol(rf"\frac{{\Delta L}}{{{nudge.symbol.latex}}}", ratio)
    result = replace(edge.gradient, name="measured", value=slope, symbol=symbol)
    weight = replace(
        edge.weight, name="nudged weight", value=edge.weight.value + nudge.value, extra=5
    )
    agrees = abs(slope - edge.gradient.value) <= min(claimed.last_digit, abs(claimed.value) / 10)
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


def cross_entropy_curve(output: Neuron) -> Callable[[Any], Array] | None:
    """What cross-entropy would make of each prediction, where classes are scored by squares."""
    step = output.step
    is_chance = step.network.output in PROBABILITY_OUTPUTS and bool(step.lesson.data.classes)
    if step.loss_name == "cross-entropy" or not is_chance:
        return None
    return partial(
        loss_of_prediction, "cross-entropy", step.network.output, target=output.target.value
    )


def with_input_raised(edge: Edge, by: float) -> tuple[Quantity, Quantity]:
    """An input, and the sum that it feeds, once it has grown."""
    step, source, neuron = edge.neuron.step, edge.source, edge.neuron
    x = step.record.x + by * (np.arange(len(step.inputs)) == source.index)
    sums = step.network.forward(x)[0][0]
    return replace(source.a, value=x[source.index]), replace(neuron.z, value=sums[neuron.index])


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
    return replace(neuron.z, symbol=lettered("z")), replace(
        neuron.a, symbol=neuron.step.named("output")
    )


def loss_along(edge: Edge, weights: Array) -> Array:
    """The worked row's loss for each value of one weight."""
    step = edge.neuron.step
    networks = (step.network.with_weight(*edge.place, weight) for weight in weights)
    x, y = step.record.x, step.record.y
    return np.array([mean_loss(network, step.loss_name, x, y) for network in networks])
