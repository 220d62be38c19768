"""The derivations of the update."""

from dataclasses import replace

from nnlecture.engine import descend
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Quantity
from nnlecture.maths.notation import lettered
from nnlecture.maths.rounding import digits_to_tell_apart
from nnlecture.maths.step import Edge, Neuron, WorkedStep


def rate_of(step: WorkedStep) -> Quantity:
    value = step.lesson.settings.training.learning_rate
    return replace(step.quantity("rate", value, lettered("eta"), "text"), decimals=0, extra=3)


def after_update(step: WorkedStep) -> WorkedStep:
    training = step.lesson.settings.training
    return step.through(descend(step.record, training.learning_rate, training.train_biases))


def changed(old: Quantity, value: float) -> Quantity:
    """The same quantity with a new value, and enough digits for the change to show."""
    extra = digits_to_tell_apart(old.value, value, old.decimals)
    return replace(old, name=f"new.{old.name}", value=value, extra=extra)


def _update(step: WorkedStep, old: Quantity, new: Quantity, gradient: Quantity) -> Derivation:
    result = changed(old, new.value)
    return Derivation(result, old - rate_of(step) * gradient, r"\leftarrow")


def new_weight(edge: Edge, after: WorkedStep) -> Derivation:
    return _update(after, edge.weight, edge.within(after).weight, edge.gradient)


def new_bias(neuron: Neuron, after: WorkedStep) -> Derivation:
    return _update(after, neuron.bias, neuron.within(after).bias, neuron.bias_gradient)


def told_apart(old: Quantity, new: Quantity) -> tuple[Quantity, Quantity]:
    """Both, with the digits that show the change from one to the other."""
    new = changed(old, new.value)
    return replace(old, extra=new.extra), new
