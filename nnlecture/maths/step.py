"""The engine's record of one step, seen as neurons and edges that know their quantities."""

import itertools
from dataclasses import dataclass, field
from functools import cached_property
from typing import SupportsFloat

import numpy as np

from nnlecture.engine import LayerStep, Network, Step, backpropagate
from nnlecture.lesson import Lesson
from nnlecture.maths.expression import Quantity, Symbol
from nnlecture.maths.notation import NOTATIONS, lettered, named, ratio

LOSS = lettered("L")


class WorkedStep:
    """One row of the lesson's data, taken through its first network or through `network`."""

    def __init__(
        self, lesson: Lesson, row: int | None = None, network: Network | None = None
    ) -> None:
        self.lesson = lesson
        self.row = lesson.data.example if row is None else row
        self.network = network or lesson.network
        self.loss_name: str = lesson.settings.training.loss
        self.notation = NOTATIONS[lesson.settings.style.notation]
        x, y = lesson.data.x[self.row], lesson.data.y[self.row]
        with np.errstate(over="ignore", invalid="ignore"):
            self.record: Step = backpropagate(self.network, self.loss_name, x, y)
        self.columns = [
            [Neuron(self, layer, index) for index in range(size)]
            for layer, size in enumerate(self.network.sizes, start=-1)
        ]
        self.inputs, *self.hidden, self.outputs = self.columns

    def through(self, network: Network) -> WorkedStep:
        return WorkedStep(self.lesson, self.row, network)

    def quantity(self, name: str, value: SupportsFloat, symbol: Symbol, role: str) -> Quantity:
        return Quantity(name, float(value), symbol, role, self.lesson.settings.style.decimals)

    def named(self, word: str) -> Symbol:
        """A word of the script, as a symbol."""
        return named(self.lesson.script(f"symbol.{word}"))

    def gradient(self, of: Quantity, value: SupportsFloat) -> Quantity:
        return self.quantity(f"grad.{of.name}", value, ratio(LOSS, of.symbol), "gradient")

    @property
    def loss(self) -> Quantity:
        return self.quantity("loss", self.record.loss, LOSS, "loss")

    @cached_property
    def path(self) -> list[Neuron]:
        """One neuron of each column, to work in full: the first ones that carry a signal."""
        last = self.outputs[0]
        if self.lesson.data.task == "classes":
            last = max(self.outputs, key=lambda neuron: neuron.target.value)
        first = max(self.leading(self.inputs), key=lambda neuron: neuron.a.value != 0)
        live = [
            max(column, key=lambda neuron: (neuron.delta.value != 0, neuron.a.value != 0))
            for column in self.hidden
        ]
        return [first, *live, last]

    def leading(self, column: list[Neuron]) -> list[Neuron]:
        """In the order in which they are written out: for pixels, the inked ones come first."""
        return self._pixels_by_ink if self.lesson.data.image and column[0].is_input else column

    @cached_property
    def _pixels_by_ink(self) -> list[Neuron]:
        """Equally dark ones are shuffled, so that a few of them come from all over the picture."""
        shuffled = np.random.default_rng(0).permutation(len(self.inputs))
        return [self.inputs[n] for n in shuffled[np.argsort(-self.record.x[shuffled], stable=True)]]

    @property
    def first_edge(self) -> Edge:
        return self.route[0]

    @property
    def last_edge(self) -> Edge:
        return self.route[-1]

    @property
    def route(self) -> list[Edge]:
        return [Edge(*pair) for pair in itertools.pairwise(self.path)]

    @property
    def neurons(self) -> list[Neuron]:
        """All but the inputs."""
        return [neuron for column in self.columns[1:] for neuron in column]

    @property
    def biased(self) -> list[Neuron]:
        """The neurons whose biases are trained."""
        return self.neurons if self.lesson.settings.training.train_biases else []

    @property
    def parameter_count(self) -> int:
        """Of the weights, and the biases that are trained."""
        return sum(matrix.size for matrix in self.network.weights) + len(self.biased)

    @property
    def edges(self) -> list[Edge]:
        return [edge for neuron in self.neurons for edge in neuron.incoming]


@dataclass(frozen=True)
class Neuron:
    """A neuron, or an input. It equals the same neuron in any other step."""

    step: WorkedStep = field(compare=False, repr=False)
    layer: int  # -1 for an input
    index: int

    @property
    def is_input(self) -> bool:
        return self.layer < 0

    @property
    def is_output(self) -> bool:
        return self.layer == len(self.step.record.layers) - 1

    @property
    def column(self) -> list[Neuron]:
        return self.step.columns[self.layer + 1]

    @property
    def siblings(self) -> list[Neuron]:
        return [neuron for neuron in self.column if neuron != self]

    @property
    def incoming(self) -> list[Edge]:
        return [Edge(source, self) for source in self.step.leading(self.step.columns[self.layer])]

    @property
    def outgoing(self) -> list[Edge]:
        return [Edge(self, neuron) for neuron in self.step.columns[self.layer + 2]]

    @property
    def function(self) -> str:
        return self.step.network.functions[self.layer].name

    @property
    def record(self) -> LayerStep:
        return self.step.record.layers[self.layer]

    def within(self, step: WorkedStep) -> Neuron:
        return Neuron(step, self.layer, self.index)

    def quantity(self, kind: str, value: SupportsFloat, symbol: Symbol, role: str) -> Quantity:
        return self.step.quantity(self.name_of(kind), value, symbol, role)

    def name_of(self, kind: str) -> str:
        return f"{kind}.{self.layer + 1}.{self.index}"

    def symbol(self, letter: str) -> Symbol:
        return self.step.notation.of_neuron(letter, self.layer, self.index)

    def output_symbol(self, letter: str) -> Symbol:
        return lettered(letter, self.index + 1) if self.siblings else lettered(letter)

    @property
    def bias(self) -> Quantity:
        return self.quantity("b", self.record.biases[self.index], self.symbol("b"), "weight")

    @property
    def z(self) -> Quantity:
        return self.quantity("z", self.record.z[self.index], self.symbol("z"), "z")

    @property
    def a(self) -> Quantity:
        """What it passes on: an input's value, a hidden output, or the prediction."""
        notation = self.step.notation
        if self.is_input:
            value = self.step.record.x[self.index]
            return self.quantity("a", value, notation.input(self.index), "input")
        symbol = self.symbol(notation.output_letter)
        if self.is_output:
            symbol = self.output_symbol("yhat")
        return self.quantity("a", self.record.a[self.index], symbol, "activation")

    @property
    def target(self) -> Quantity:
        return self.quantity("y", self.step.record.y[self.index], self.output_symbol("y"), "target")

    @property
    def blame(self) -> Quantity:
        return self.step.gradient(self.a, self.record.grad_a[self.index])

    @property
    def delta(self) -> Quantity:
        value = self.record.delta[self.index]
        return self.quantity("delta", value, self.symbol("delta"), "gradient")

    @property
    def bias_gradient(self) -> Quantity:
        return self.step.gradient(self.bias, self.record.grad_biases[self.index])


@dataclass(frozen=True)
class Edge:
    source: Neuron
    neuron: Neuron

    @property
    def place(self) -> tuple[int, int, int]:
        return self.neuron.layer, self.source.index, self.neuron.index

    @property
    def weight_name(self) -> str:
        return "w.{}.{}.{}".format(*self.place)

    @property
    def weight(self) -> Quantity:
        step, (layer, i, j) = self.neuron.step, self.place
        symbol = step.notation.weight(layer, i, j)
        return step.quantity(self.weight_name, self.neuron.record.weights[i, j], symbol, "weight")

    @property
    def gradient(self) -> Quantity:
        value = self.neuron.record.grad_weights[self.source.index, self.neuron.index]
        return self.neuron.step.gradient(self.weight, value)

    def with_weight(self, value: float) -> Edge:
        """The same edge in a step where its weight, and nothing else, has been changed."""
        step = self.neuron.step
        return self.within(step.through(step.network.with_weight(*self.place, value)))

    def within(self, step: WorkedStep) -> Edge:
        return Edge(self.source.within(step), self.neuron.within(step))
