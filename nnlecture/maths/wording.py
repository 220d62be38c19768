"""Phrases that follow the lesson: what its rows are called, its question, its predictions."""

from collections.abc import Sequence

import numpy as np

from nnlecture.engine import Array
from nnlecture.lesson import Column, Lesson
from nnlecture.maths.rounding import Figure, as_typed, figure_within
from nnlecture.maths.step import Neuron
from nnlecture.script.numerals import numerals_of

MOST_LISTED = 3
_CURRENCIES = set("$€£¥₹")


class Wording:
    """A lesson's data in words.

    >>> wording = Wording(Lesson.example("placement"))
    >>> wording.all_rows, wording.prediction(np.array([0.42]))
    ('60 students', 'a 42% chance of placement')
    """

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._data, self._script = lesson, lesson.data, lesson.script
        self._words = lesson.settings.words
        self.row: str = self._words.row
        self.rows: str = self._words.rows

    @property
    def all_rows(self) -> str:
        return self._script(
            "wording.rows", count=len(self._data.raw_x), row=self.row, rows=self.rows
        )

    @property
    def features(self) -> str:
        """The table's columns that are used: a category counts once."""
        data = self._data
        names = [column.name for column in dict.fromkeys(c.category or c for c in data.features)]
        if data.image:
            return self._script("wording.pixels", count=len(names))
        if len(names) <= MOST_LISTED:
            return self._listed(names)
        if any(column.category for column in data.features):
            return self._script("wording.facts", count=len(names))
        return self._script("wording.measurements", count=len(names))

    @property
    def target(self) -> str:
        return self._listed([column.name for column in self._data.targets])

    @property
    def question(self) -> str:
        data = self._data
        if data.image and data.classes:
            case = "digit" if data.shows_digits else "picture"
        elif self.target.lower() in self._script("wording.blank-headings").split():
            case = "class" if data.classes else "value"
        else:
            case = "yes-no" if self._is_yes_no else "named"
        return self._words.question or self._script(
            f"wording.question.{case}", target=self.target.removesuffix("?"), features=self.features
        )

    @property
    def architecture(self) -> str:
        inputs, *hidden, outputs = self._lesson.network.sizes
        sizes = {"inputs": inputs, "layers": len(hidden), "neurons": sum(hidden)}
        return self._script("wording.architecture", outputs=outputs, **sizes)

    @property
    def output_names(self) -> list[str]:
        """What each output neuron stands for."""
        data = self._data
        if data.task == "classes":
            return list(data.short_classes if data.shows_digits else data.classes)
        if data.task == "binary":
            name = self.target if self._is_yes_no else data.classes[1]
            return [self._script("wording.whether", name=name.removesuffix("?"))]
        return [column.name for column in data.targets]

    @property
    def gives_chances(self) -> bool:
        return self._data.task != "regression"

    def prediction(self, outputs: Array) -> str:
        """The network's answer in plain words, as a noun phrase."""
        if not self.gives_chances:
            values = enumerate(self._data.y_scale.undo(outputs))
            return self._amounts([self.figure(value, target) for target, value in values])
        top = int(np.argmax(outputs))
        percent = round(100 * outputs[top])
        case = "exact"
        if percent in (0, 100) and 0 < outputs[top] < 1:
            case = "nearly-all" if percent else "nearly-none"
        return self._script(f"wording.chance.{case}", percent=percent, outcome=self._outcome(top))

    def truth(self, row: int) -> str:
        if self._data.labels is not None:
            return self._data.classes[int(self._data.labels[row])]
        return self._amounts([self._typed(row, n) for n in range(len(self._data.targets))])

    def guess(self, output: Neuron) -> str:
        """The prediction, but of amounts only the one at this output, with no name."""
        if self._data.classes:
            return self.prediction(output.record.a)
        value = self._data.y_scale.undo(output.record.a)[output.index]
        return self.amount(self.figure(value, output.index), self._data.targets[output.index])

    def answer(self, output: Neuron) -> str:
        """What `guess` should have been."""
        row = output.step.row
        if self._data.classes:
            return self._script("wording.quoted", name=self.truth(row))
        return self.amount(self._typed(row, output.index), self._data.targets[output.index])

    def figure(self, value: float, target: int = 0) -> Figure:
        """A value of a target, to enough digits to place it among the target's other values."""
        spread = float(self._data.raw_y[:, target].std())
        return figure_within(value, spread, self._lesson.settings.style.decimals)

    def amount(self, value: Figure, column: Column) -> str:
        """A figure with its column's unit: "3750 g", "85%" or "$1,211,000"."""
        number = value.text
        if not value.exponent and abs(value.value) >= 10_000:
            separator = "," if numerals_of(self._script.locale).point == "." else "\u202f"
            places = len(value.digits.partition(".")[2])
            number = Figure(f"{value.value:,.{places}f}".replace(",", separator)).text
        unit = column.unit or ""
        case = "money" if unit in _CURRENCIES else "sign" if unit in ("%", "°") else "unit"
        return self._script(f"wording.amount.{case if unit else 'bare'}", number=number, unit=unit)

    @property
    def _is_yes_no(self) -> bool:
        return self._data.task == "binary" and self._data.classes[1] == self._script("names.yes")

    def _outcome(self, output: int) -> str:
        """What follows "a 42% chance of"."""
        if self._data.task == "classes":
            return self._data.classes[output]
        if self._is_yes_no and not self._words.outcome:
            return self._script("wording.quoted", name=self.target.removesuffix("?"))
        return self._words.outcome or self._data.classes[1]

    def _typed(self, row: int, target: int) -> Figure:
        value = self._data.raw_y[row, target]
        typed = as_typed(value)
        if typed.value == value:
            return typed
        return min(typed, self.figure(value, target), key=lambda shown: shown.last_digit)

    def _amounts(self, values: Sequence[Figure]) -> str:
        return self._listed(
            [
                self._script("wording.named", amount=self.amount(value, column), name=column.name)
                for value, column in zip(values, self._data.targets, strict=True)
            ]
        )

    def _listed(self, names: Sequence[str]) -> str:
        """Such as "a, b and c", or "a, b and 5 more"."""
        first, second, third, *_ = (*names, "", "")
        some = {"first": first, "second": second, "third": third}
        return self._script("wording.list", count=len(names), more=len(names) - 2, **some)
