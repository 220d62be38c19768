"""Phrases that follow the lesson: what its rows are called, its question, its predictions."""

from collections.abc import Sequence

import numpy as np

from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.maths.expression import Quantity
from nnlecture.maths.rounding import as_typed, figure, percent
from nnlecture.maths.step import Neuron

MOST_LISTED = 3


def in_own_units(output: Neuron) -> str:
    """An output of a regression, with the scaling undone."""
    value = output.step.lesson.data.y_scale.undo(output.record.a)[output.index]
    return figure(value, output.a.decimals).text


def listed(names: Sequence[str], others: str = "more") -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    if len(names) > MOST_LISTED:
        names = [*names[:2], f"{len(names) - 2} {others}"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def counted(count: int, one: str, many: str = "") -> str:
    return f"one {one}" if count == 1 else f"{count} {many or one + 's'}"


class Wording:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._data = lesson.data
        self._words = lesson.settings.words
        self.row: str = self._words.row
        self.rows: str = self._words.rows
        self.all_rows = counted(len(self._data.x), self.row, self.rows)
        names = [column.name for column in self._data.features]
        self.features = listed(names) if len(names) <= MOST_LISTED else f"{len(names)} measurements"
        self.target = listed([column.name for column in self._data.targets], "other columns")

    @property
    def question(self) -> str:
        return self._words.question or f"Can we predict {self.target} from {self.features}?"

    @property
    def architecture(self) -> str:
        inputs, *hidden, outputs = self._lesson.network.sizes
        layers = f"{len(hidden)} hidden layers" if hidden else "no hidden layer"
        if len(hidden) == 1:
            layers = f"a hidden layer of {counted(hidden[0], 'neuron')}"
        return f"{counted(inputs, 'input')}, {layers}, and {counted(outputs, 'output')}"

    @property
    def summary(self) -> str:
        return (
            f"{self.question} A neural network with {self.architecture} learns the answer from "
            f"{self.all_rows}. We work one training step by hand (forward pass, loss, "
            "backpropagation and update) and then watch the network train."
        )

    @property
    def output_names(self) -> list[str]:
        """What each output neuron stands for."""
        if self._data.task == "classes":
            return list(self._data.classes)
        if self._data.task == "binary":
            name = self.target if self._data.classes[1] == "yes" else self._data.classes[1]
            return [name.removesuffix("?") + "?"]
        return [column.name for column in self._data.targets]

    @property
    def gives_chances(self) -> bool:
        return self._data.task != "regression"

    @property
    def batches(self) -> str:
        """How training takes the rows."""
        batch, count = self._lesson.settings.training.batch, len(self._data.x)
        if count == 1:
            return "again and again"
        if batch == 1:
            return f"one {self.row} at a time"
        group = (
            f"all {self.all_rows}"
            if isinstance(batch, str) or batch >= count
            else f"{batch} {self.rows} at a time"
        )
        return f"averaging the gradients over {group}"

    @property
    def loss_slope_rule(self) -> str:
        return {
            "squared": "The square brings down a 2, and the minus before ŷ flips the sign.",
            "half-squared": "The 2 cancels the half, and the minus before ŷ flips the sign.",
            "cross-entropy": "The slope of a logarithm is 1 over what is inside it.",
        }[self._lesson.settings.training.loss]

    def specialities(self, neurons: Sequence[Neuron]) -> str | None:
        """Such as "low age and high pay", if each first-layer neuron heeds one input alone."""
        found = []
        for neuron in neurons:
            *others, chief = sorted(neuron.incoming, key=lambda edge: abs(edge.weight.value))
            if any(3 * abs(edge.weight.value) > abs(chief.weight.value) for edge in others):
                return None
            level = "high" if chief.weight.value > 0 else "low"
            found.append(f"{level} {self._data.features[chief.source.index].name}")
        return listed(found) if len(set(found)) == len(found) <= MOST_LISTED else None

    @staticmethod
    def meaning_of(gradient: Quantity) -> str:
        if gradient.value == 0:
            return "So a small change to this weight makes no difference."
        sign, effect = ("negative", "lower") if gradient.value < 0 else ("positive", "raise")
        return f"It is {sign}, so a slightly higher weight would {effect} the loss."

    def outcome(self, label: int) -> str:
        """What follows "a 42% chance of"."""
        name = self._data.classes[label]
        if self._data.task == "classes":
            return name
        return self._words.outcome or (f"“{self.target}” being yes" if name == "yes" else name)

    def prediction(self, outputs: Array) -> str:
        """The network's answer in plain words, as a noun phrase."""
        decimals = self._lesson.settings.style.decimals
        if self._data.task == "regression":
            values = self._data.y_scale.undo(outputs)
            return self._amounts([figure(value, decimals).text for value in values])
        top = int(np.argmax(outputs))
        outcome = self.outcome(top if self._data.task == "classes" else 1)
        chance = percent(outputs[top]).text
        if chance[0].isdigit():
            chance = f"{'an' if chance.startswith(('8', '11%', '18%')) else 'a'} {chance}"
            return f"{chance} chance of {outcome}"
        return f"{chance.replace(' ', ' a ')} chance of {outcome}"

    def truth(self, row: int) -> str:
        if self._data.labels is not None:
            return self._data.classes[int(self._data.labels[row])]
        return self._amounts([as_typed(value).text for value in self._data.raw_y[row]])

    def guess(self, output: Neuron) -> str:
        """The prediction, but of amounts only the one at this output, with no name."""
        if self._data.classes:
            return self.prediction(output.record.a)
        return self._amount(in_own_units(output), output.index)

    def answer(self, output: Neuron) -> str:
        """What `guess` should have been."""
        row = output.step.row
        if self._data.classes:
            return f"“{self.truth(row)}”"
        return self._amount(as_typed(self._data.raw_y[row, output.index]).text, output.index)

    def _amount(self, value: str, target: int) -> str:
        return " ".join(filter(None, [value, self._data.targets[target].unit]))

    def _amounts(self, values: list[str]) -> str:
        amounts = [
            f"{self._amount(value, target)} for {column.name}"
            for target, (value, column) in enumerate(zip(values, self._data.targets, strict=True))
        ]
        return listed(amounts, "other values")
