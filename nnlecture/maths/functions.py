"""How each activation function is written and described."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnlecture.engine import ACTIVATIONS
from nnlecture.maths.expression import Constant, Expression, function

ONE = Constant(1)


@dataclass(frozen=True)
class Form:
    title: str
    latex: str
    # Each is None where the function's name says all there is to say.
    spelt_out: Callable[[Expression], Expression] | None = None  # from z
    slope: Callable[[Expression], Expression] | None = None  # from the function's own output
    effect: str = "bends it"
    slope_rule: str = ""
    high_end: str = "the output is at the right-hand end of the curve"
    low_end: str = "it is at the left-hand end"
    letter: str = ""  # where its LaTeX is a letter rather than its name

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [self.title.split()[0], self.letter]))

    @property
    def introduction(self) -> str:
        return f"{self.title}, written {self.letter}" if self.letter else self.title


def exp(power: Expression) -> Expression:
    return function("e^{@}", math.exp, power)


def ln(argument: Expression) -> Expression:
    return function(r"\ln(@)", math.log, argument)


_FORMS = {
    "sigmoid": Form(
        "sigmoid",
        r"\sigma",
        spelt_out=lambda z: ONE / (ONE + exp(-z)),
        slope=lambda a: a * (ONE - a),
        letter="σ",
        effect="squeezes it between 0 and 1",
        high_end="the power of e shrinks away, and the output nears 1",
        low_end="the bottom of the fraction is huge, and the output nears 0",
        slope_rule="Its derivative has two factors: the output, and 1 minus the output.",
    ),
    "tanh": Form(
        "tanh",
        r"\tanh",
        slope=lambda a: ONE - a.squared(),
        effect="squeezes it between −1 and 1",
        high_end="the output levels off just under 1",
        low_end="it levels off just above −1",
        slope_rule="It is always 1 minus the output squared.",
    ),
    "relu": Form(
        "ReLU",
        r"\operatorname{ReLU}",
        spelt_out=lambda z: function(r"\max(0, @)", lambda value: max(0.0, value), z),
        effect="keeps it if it is positive, and gives 0 if not",
        slope_rule="That is a step: 1 for a positive z, and 0 otherwise.",
        high_end="the output is simply z itself",
        low_end="the output is exactly 0, and the neuron is silent",
    ),
    "linear": Form(
        "linear function",
        "f",
        spelt_out=lambda z: z,
        effect="leaves it as it is",
        high_end="the output is just as large",
        low_end="it is just as negative",
        slope_rule="That is the same everywhere.",
    ),
    "softmax": Form(
        "softmax",
        r"\operatorname{softmax}",
        slope=lambda a: a * (ONE - a),
        slope_rule="As with a sigmoid, that is the output, times 1 minus the output.",
    ),
}


def form_of(name: str) -> Form:
    """A function with no entry above is written by its name."""
    return _FORMS.get(name) or Form(name, rf"\operatorname{{{name}}}")


def applied(name: str, z: Expression) -> Expression:
    form, activation = form_of(name), ACTIVATIONS[name]
    if form.spelt_out:
        return form.spelt_out(z)
    return function(form.latex + "(@)", lambda value: activation.apply(np.array(value)), z)
