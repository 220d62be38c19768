"""The derivations of the forward pass, from a raw value to the loss."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TypeVar

import numpy as np

from nnlecture.engine import Array
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Constant, Expression, Quantity, Symbol
from nnlecture.maths.functions import ONE, applied, exp, ln
from nnlecture.maths.step import Edge, Neuron, WorkedStep
from nnlecture.script.words import Words
from nnlecture.terms import GOOD_BREAK, term

Term = TypeVar("Term")

MOST_TERMS = 4
VARIED = 10  # different values, in a column that is plainly an amount
SWAMPS = 8  # times another column's size
HALF = Constant(0.5, r"\frac{1}{2}")
DOTS = Symbol(r"\cdots", Words.of("⋯"))


def written_out[Term](terms: Sequence[Term], most: int = MOST_TERMS) -> Sequence[Term]:
    """The terms of a sum that are shown one by one."""
    return terms if len(terms) <= most else terms[: most // 2]


def total(step: WorkedStep, terms: Sequence[Expression], most: int = MOST_TERMS) -> Expression:
    """A sum. A long one ends in dots, whose number is all the remaining terms together."""
    shown = list(written_out(terms, most))
    if rest := terms[len(shown) :]:
        value = sum(each.evaluate(lambda quantity: quantity.value) for each in rest)
        shown.append(step.quantity("rest", value, DOTS, "muted"))
    return reduce(operator.add, shown)


def raw_value(neuron: Neuron) -> Quantity:
    """An input, or an output's target, as it stands in the data."""
    data = neuron.step.lesson.data
    table, role = (data.raw_x, "input") if neuron.is_input else (data.raw_y, "target")
    value = neuron.quantity(
        "raw", table[neuron.step.row, neuron.index], neuron.step.named("value"), role
    )
    return replace(value, decimals=0, extra=3)


def worked_features(step: WorkedStep) -> list[Neuron]:
    """The inputs whose scaling is worked out: those of the widest and the narrowest columns."""
    data = step.lesson.data
    variety = {n: min(VARIED, len(np.unique(data.raw_x[:, n.index]))) for n in step.inputs}
    amounts = [n for n in step.inputs if variety[n] >= sorted(variety.values())[-2:][0]]
    by_size = sorted(amounts, key=lambda neuron: _raw_sizes(neuron).max())
    return [neuron for neuron in step.inputs if neuron in (by_size[0], by_size[-1])]


def drowned_out(step: WorkedStep) -> tuple[Neuron, Neuron] | None:
    """Of the worked inputs, the one that would swamp the other in a raw sum, and that other."""
    small, *others = sorted(worked_features(step), key=lambda neuron: _raw_sizes(neuron).mean())
    for large in others:
        if _raw_sizes(large).mean() > SWAMPS * _raw_sizes(small).mean():
            return large, small
    return None


def _raw_sizes(neuron: Neuron) -> Array:
    """How far from 0 an input is in each row, before scaling."""
    column: Array = neuron.step.lesson.data.raw_x[:, neuron.index]
    return np.abs(column)


def _scale_of(neuron: Neuron) -> tuple[Quantity, Quantity]:
    lesson = neuron.step.lesson
    scale = lesson.data.x_scale if neuron.is_input else lesson.data.y_scale
    standard = lesson.settings.data.scale == "standard"
    offset, spread = map(
        neuron.step.named, ("mean", "spread") if standard else ("minimum", "range")
    )
    return (
        neuron.quantity("offset", scale.offset[neuron.index], offset, "text"),
        neuron.quantity("spread", scale.spread[neuron.index], spread, "text"),
    )


def scaling(neuron: Neuron) -> Derivation:
    """Of an input, or of an output's target."""
    offset, spread = _scale_of(neuron)
    scaled = neuron.a if neuron.is_input else neuron.target
    return Derivation(scaled, (raw_value(neuron) - offset) / spread)


def is_rescaled(output: Neuron) -> bool:
    offset, spread = _scale_of(output)
    return (offset.value, spread.value) != (0, 1)


def in_own_units(output: Neuron) -> Derivation:
    offset, spread = _scale_of(output)
    value = output.step.lesson.data.y_scale.undo(output.record.a)[output.index]
    result = output.quantity("unscaled", value, output.step.named("prediction"), "activation")
    return Derivation(result, offset + spread * output.a)


def product(edge: Edge) -> Expression:
    return edge.weight * edge.source.a


def weighted_sum(neuron: Neuron) -> Derivation:
    products = total(neuron.step, [product(edge) for edge in neuron.incoming])
    return Derivation(neuron.z, products + neuron.bias)


def sum_of_products(neuron: Neuron) -> Derivation:
    """The weighted sum, with all its products as one number."""
    value = neuron.record.products[:, neuron.index].sum()
    products = neuron.quantity("products", value, neuron.step.named("products"), "z")
    return Derivation(neuron.z, products + neuron.bias)


def running_total(neuron: Neuron) -> list[Quantity]:
    """The sum so far, after each term that `weighted_sum` shows."""
    so_far = np.cumsum(
        [neuron.record.products[e.source.index, neuron.index] for e in neuron.incoming]
    )
    values = list(so_far[: len(written_out(neuron.incoming))])
    if len(values) < len(so_far):
        values.append(so_far[-1])
    return [*(replace(neuron.z, value=float(value)) for value in values), neuron.z]


def activation(neuron: Neuron) -> Derivation:
    if neuron.function != "softmax":
        return Derivation(neuron.a, applied(neuron.function, neuron.z))
    top = max(neuron.column, key=lambda other: other.z.value).z
    # Where the powers would overflow a calculator, each z is measured from the largest.
    powers = [exp(n.z - top if abs(top.value) > 200 else n.z) for n in neuron.column]
    return Derivation(neuron.a, powers[neuron.index] / total(neuron.step, powers))


def error(output: Neuron) -> Derivation:
    value = output.step.record.error[output.index]
    result = output.quantity("error", value, output.step.named("error"), "text")
    return Derivation(result, output.target - output.a)


def loss(step: WorkedStep) -> Derivation:
    if step.loss_name == "cross-entropy":
        counted = step.path[-1:] if step.network.output == "softmax" else step.outputs
        return Derivation(step.loss, total(step, [_surprise(output) for output in counted], most=2))
    squares = total(step, [error(output).expression.squared() for output in step.outputs])
    return Derivation(step.loss, HALF * squares if step.loss_name == "half-squared" else squares)


def _surprise(output: Neuron) -> Expression:
    y, a = output.target, output.a
    if y.value in (0, 1):
        return -ln(a if y.value else ONE - a)
    return -(y * ln(a)) - (ONE - y) * ln(ONE - a)


def general_loss(step: WorkedStep) -> str:
    """The loss in LaTeX, for no output or target in particular."""
    y, a = term("y", "target", "y"), term("prediction", "activation", r"\hat{y}")
    summed = r"\Sigma\," if len(step.outputs) > 1 else ""
    formula = {
        "squared": f"{summed}({y} - {a})^{{2}}",
        "half-squared": rf"\frac{{1}}{{2}}{summed}({y} - {a})^{{2}}",
        "cross-entropy": rf"-{summed}{y} \ln {a}",
    }[step.loss_name]
    if step.loss_name == "cross-entropy" and step.network.output != "softmax":
        formula = rf"-{summed}[{y} \ln {a} {GOOD_BREAK}+ (1 - {y}) \ln(1 - {a})]"
    return f"{step.loss.term} = {formula}"
