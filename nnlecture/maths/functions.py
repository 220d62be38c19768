"""How each activation function is written and named."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnlecture.engine import ACTIVATIONS
from nnlecture.maths.expression import Constant, Expression, function
from nnlecture.script.catalogue import Catalogue

ONE = Constant(1)


@dataclass(frozen=True)
class Form:
    latex: str
    # Each is None where the function's name says all there is to say.
    spelt_out: Callable[[Expression], Expression] | None = None  # from z
    slope: Callable[[Expression], Expression] | None = None  # from the function's own output
    letter: str = ""  # shown beside its name, where formulas call it by one


def exp(power: Expression) -> Expression:
    return function("e^{@}", math.exp, power)


def ln(argument: Expression) -> Expression:
    return function(r"\ln(@)", math.log, argument)


_FORMS = {
    "sigmoid": Form(r"\sigma", lambda z: ONE / (ONE + exp(-z)), lambda a: a * (ONE - a), "σ"),
    "tanh": Form(r"\tanh", slope=lambda a: ONE - a.squared()),
    "relu": Form(
        r"\operatorname{ReLU}", lambda z: function(r"\max(0, @)", lambda value: max(0.0, value), z)
    ),
    "linear": Form("f", lambda z: z),
    "softmax": Form(r"\operatorname{softmax}", slope=lambda a: a * (ONE - a)),
}


def form_of(name: str) -> Form:
    """A function with no entry above is written by its name."""
    return _FORMS.get(name) or Form(rf"\operatorname{{{name}}}")


def title_of(name: str, script: Catalogue) -> str:
    return script.table("function").get(name, name)


def applied(name: str, z: Expression) -> Expression:
    form, activation = form_of(name), ACTIVATIONS[name]
    if form.spelt_out:
        return form.spelt_out(z)
    return function(form.latex + "(@)", lambda value: activation.apply(np.array(value)), z)
