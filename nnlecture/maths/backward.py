"""The derivations of the backward pass, from the loss to every gradient."""

import operator
from dataclasses import replace
from functools import reduce

import numpy as np

from nnlecture.engine import ACTIVATIONS
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Constant, Expression, Quantity, Symbol, function
from nnlecture.maths.forward import total
from nnlecture.maths.functions import ONE, form_of
from nnlecture.maths.notation import ratio
from nnlecture.maths.step import Edge, Neuron
from nnlecture.script.words import Words
from nnlecture.terms import EQUALS, POOR_BREAK, term


def is_coupled(output: Neuron) -> bool:
    """Whether its z reaches the loss through the other outputs too, so that no one chain holds."""
    return output.function == "softmax" and output.step.loss_name != "cross-entropy"


def slope_of(neuron: Neuron) -> Quantity:
    symbol = ratio(neuron.a.symbol, neuron.z.symbol)
    if neuron.function not in ("softmax", "linear"):
        latex = f"{form_of(neuron.function).latex}'({neuron.z.symbol.latex})"
        symbol = Symbol(latex, Words.of(f"f′({neuron.z.symbol.words.text})"))
    return neuron.quantity("slope", neuron.record.slope[neuron.index], symbol, "z")


def slope(neuron: Neuron) -> Derivation:
    result, form = slope_of(neuron), form_of(neuron.function)
    if form.slope:
        return Derivation(result, form.slope(neuron.a))
    if neuron.function == "linear":
        return Derivation(result, ONE)
    exact = ACTIVATIONS[neuron.function].slope
    name = neuron.step.named("step" if neuron.function == "relu" else "slope").latex
    return Derivation(result, function(name + "(@)", lambda z: exact(np.array(z)), neuron.z))


def blame(neuron: Neuron) -> Derivation:
    """How the loss changes with the neuron's output."""
    if not neuron.is_output:
        paths = [edge.weight * edge.neuron.delta for edge in neuron.outgoing]
        return Derivation(neuron.blame, total(neuron.step, paths))
    y, a = neuron.target, neuron.a
    if neuron.step.loss_name == "squared":
        return Derivation(neuron.blame, Constant(-2) * (y - a))
    if neuron.step.loss_name == "half-squared":
        return Derivation(neuron.blame, -(y - a))
    if neuron.function == "softmax" or y.value == 1:
        return Derivation(neuron.blame, -(y / a))
    if y.value == 0:
        return Derivation(neuron.blame, ONE / (ONE - a))
    return Derivation(neuron.blame, (a - y) / (a * (ONE - a)))


def error_signal(neuron: Neuron) -> Derivation:
    if neuron.is_output and is_coupled(neuron):
        average = total(neuron.step, [other.blame * other.a for other in neuron.column])
        return Derivation(neuron.delta, neuron.a * (neuron.blame - average))
    if neuron.is_output and neuron.step.loss_name == "cross-entropy":
        return Derivation(neuron.delta, neuron.a - neuron.target)
    return Derivation(neuron.delta, neuron.blame * slope_of(neuron))


def error_signal_in_full(neuron: Neuron) -> Derivation:
    """For a hidden neuron, straight from the next layer's."""
    return Derivation(neuron.delta, blame(neuron).expression * slope_of(neuron))


def gradient(edge: Edge) -> Derivation:
    return Derivation(edge.gradient, edge.neuron.delta * edge.source.a)


def bias_gradient(neuron: Neuron) -> Derivation:
    return Derivation(neuron.bias_gradient, neuron.delta)


def dependants(edge: Edge) -> list[Quantity]:
    """An output weight, and what a change in it changes in turn."""
    output = edge.neuron
    between = [] if is_coupled(output) else [output.a]
    return [edge.weight, output.z, *between, output.step.loss]


def _link(top: Quantity, bottom: Quantity, same_as: Quantity) -> Quantity:
    """A link of the chain rule. It keeps the name of the number that it turns out to be."""
    return replace(same_as, symbol=ratio(top.symbol, bottom.symbol))


def links(edge: Edge) -> list[Quantity]:
    """The chain rule's factors for an output weight, from the loss back to the weight."""
    output = edge.neuron
    to_z = [output.blame, _link(output.a, output.z, slope_of(output))]
    if is_coupled(output):
        to_z = [_link(output.step.loss, output.z, output.delta)]
    return [*to_z, _link(output.z, edge.weight, edge.source.a)]


def signal_defined(output: Neuron) -> str:
    sides = [output.delta.term, _link(output.step.loss, output.z, output.delta).term]
    if not is_coupled(output):
        sides.append(r" \cdot ".join(link.term for link in links(output.incoming[0])[:-1]))
    return " = ".join(sides)


def chain_rule(edge: Edge) -> Derivation:
    factors: list[Expression] = [*links(edge)]
    return Derivation(edge.gradient, reduce(operator.mul, factors))


def last_link(edge: Edge) -> Derivation:
    return Derivation(links(edge)[-1], edge.source.a)


def blame_links(neuron: Neuron) -> tuple[str, str]:
    """The link across a hidden neuron's first outgoing edge, and the chain that it completes."""
    edge, *others = neuron.outgoing
    across = _link(edge.neuron.z, neuron.a, edge.weight).term
    later = _link(neuron.step.loss, edge.neuron.z, edge.neuron.delta).term
    more = r" + \cdots" if others else ""
    return (
        f"{across} = {term('same', 'weight', edge.weight.symbol.latex)}",
        rf"{neuron.blame.term} = {across} \cdot {later}{more}",
    )


def has_one_path(edge: Edge) -> bool:
    """Whether a hidden weight reaches the loss by a single route."""
    return len(edge.neuron.outgoing) == 1 and edge.neuron.outgoing[0].neuron.is_output


def hidden_chain(edge: Edge) -> Derivation:
    """Every factor of a hidden weight's gradient."""
    return Derivation(edge.gradient, reduce(operator.mul, _factors(edge, slopes=True)))


def without_slopes(edge: Edge) -> Derivation:
    """The short form. It is the gradient only if every slope on the way is 1, and says if not."""
    short = reduce(operator.mul, _factors(edge, slopes=False))
    result = replace(edge.gradient, value=short.evaluate(lambda quantity: quantity.value))
    if result.figure() == edge.gradient.figure():
        return Derivation(result, short)
    return Derivation(replace(result, role="negative"), short, r"\neq")


def hidden_links(edge: Edge) -> str:
    """The chain rule whose links `hidden_chain` works out, each named as its factor there."""
    neuron = edge.neuron
    chain = [neuron.blame]
    if has_one_path(edge):
        (onward,) = neuron.outgoing
        chain = [*links(onward)[:-1], _link(onward.neuron.z, neuron.a, onward.weight)]
    chain += [
        _link(neuron.a, neuron.z, slope_of(neuron)),
        _link(neuron.z, edge.weight, edge.source.a),
    ]
    return f"{edge.gradient.term} {EQUALS} " + rf" {POOR_BREAK}\cdot ".join(
        link.term for link in chain
    )


def _factors(edge: Edge, slopes: bool) -> list[Expression]:
    def through(neuron: Neuron) -> list[Expression]:
        return [slope_of(neuron)] if slopes else []

    factors: list[Expression] = [edge.neuron.blame]
    if has_one_path(edge):
        (onward,) = edge.neuron.outgoing
        factors = [blame(onward.neuron).expression, *through(onward.neuron), onward.weight]
    return [*factors, *through(edge.neuron), edge.source.a]


def blame_by_name(neuron: Neuron) -> Quantity:
    return replace(neuron.blame, symbol=neuron.step.named("blame"))


def share_of_blame(edge: Edge) -> float:
    return edge.weight.value * edge.neuron.delta.value
