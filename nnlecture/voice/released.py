"""Finds the words of a recording made with version 0.1, whose name holds only their hash.

We list all that 0.1 could have said for the beat, given this lesson's numbers. If one of those
texts has the hash, it is what was recorded, and its numbers still hold.
"""

import itertools
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from nnlecture.assets import ASSETS
from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Column
from nnlecture.lesson.score import Marks

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_PLAIN_NUMBER = re.compile(r"−?\d+(\.\d+)?(×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")
_TYPED, _WRITTEN = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_MOST_LISTED = 3
_DEFAULT_SOURCE = "The data is made up for this lecture."  # the default lesson now says more


@cache
def released_beats() -> dict[str, dict[str, Any]]:
    return tomllib.loads((ASSETS / "released_lines.toml").read_text("utf-8"))


def wordings(
    lesson: Lesson, beat_id: str, values: Mapping[str, str], own_words: str | None
) -> Iterator[str]:
    """Every text that the beat may have had. `values` are its placeholders today."""
    pieces = released_beats().get(lesson.script.entry_for(beat_id), {})
    facts = _Facts(lesson)

    def choices(name: str) -> list[str]:
        piece = pieces.get(name)
        if isinstance(piece, dict):
            piece = piece.get(_texts(facts, piece["by"])[0], piece.get("other", []))
        if piece is not None:
            return [text for item in np.atleast_1d(piece) for text in filled(str(item))]
        return _texts(facts, name) or (_restated(values[name]) if name in values else [])

    def filled(template: str) -> Iterator[str]:
        parts = PLACEHOLDER.split(template)  # text and names in turn
        options = [dict.fromkeys(choices(p)) if n % 2 else [p] for n, p in enumerate(parts)]
        return map("".join, itertools.product(*options))

    for template in pieces.get("lines", []) if own_words is None else [own_words]:
        yield from (" ".join(text.split()) for text in filled(template))


def _roundings(value: float) -> list[str]:
    """The number to any precision of two digits or more, or to fewer if it has no more."""
    if not np.isfinite(value):
        return []
    forms = [f"{value:.{places}f}" for places in range(9)]
    if not 1e-4 <= abs(value) < 1e6:
        forms += [f"{value:.{places}e}" for places in range(6)]
    return [
        _written(form)
        for form in forms
        if len(form.partition("e")[0].replace(".", "").lstrip("-0")) >= 2
        or np.isclose(float(form), value, rtol=1e-12, atol=0)
    ]


def _written(number: str) -> str:
    digits, _, exponent = number.partition("e")
    power = (
        f"×10{str(int(exponent)).translate(str.maketrans(_TYPED, _WRITTEN))}" if exponent else ""
    )
    return digits.replace("-", "−") + power


def _restated(value: str) -> list[str]:
    """A value as it is today and, if it is a number, with fewer digits or with one more."""
    if not (number := _PLAIN_NUMBER.fullmatch(value)):
        return [value]
    typed = value.replace("−", "-").replace("×10", "e").translate(str.maketrans(_WRITTEN, _TYPED))
    texts = [value, *_roundings(float(typed))]
    if number[1] and not number[2] and len(typed.replace(".", "").lstrip("-0")) >= 2:
        places = len(number[1])  # one more than it has
        texts += [_written(f"{float(typed) + n / 10**places:.{places}f}") for n in range(-5, 6)]
    return texts


def _listed(names: Sequence[str], others: str) -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[:2], f"{len(names) - 2} {others}"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _counted(count: int, one: str, many: str = "") -> str:
    return f"one {one}" if count == 1 else f"{count} {many or one + 's'}"


def _namings(columns: Sequence[Column]) -> list[list[str]]:
    """0.1 showed a column by the lecturer's name for it, or else as the table has it."""
    return [[column.name for column in columns], [column.key for column in columns]]


def _percent(share: float) -> str:
    rounded = round(100 * share)
    if rounded == 100 and share < 1:
        return "over 99%"
    return "under 1%" if rounded == 0 and share > 0 else f"{rounded}%"


def _sign(value: float) -> str:
    return "negative" if value < 0 else "positive" if value > 0 else "zero"


def _texts(facts: _Facts, name: str) -> list[str]:
    """The ways in which a fact may have been written. There are none, if it is no fact."""
    fact: str | list[str] = [] if name.startswith("_") else getattr(facts, name, list)()
    return [fact] if isinstance(fact, str) else fact


class _Facts:
    """What 0.1 took from a lesson, by placeholder. Each is worked out only if a line needs it."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._data, self._settings = lesson, lesson.data, lesson.settings
        self._truth = self._data.y[self._data.example]
        # The output that it worked in full.
        self._output = int(self._truth.argmax()) if self._data.task == "classes" else 0

    def title(self) -> str:
        return self._settings.title

    def closing(self) -> str:
        return self._settings.cards.closing or ""

    def source(self) -> list[str]:
        source = self._settings.words.source or ""
        return [source, _DEFAULT_SOURCE] if source.endswith(_DEFAULT_SOURCE) else [source]

    def row(self) -> str:
        return self._settings.words.row

    def rows(self) -> str:
        return self._settings.words.rows

    def all_rows(self) -> str:
        return _counted(len(self._data.x), self.row(), self.rows())

    def task(self) -> str:
        return self._data.task

    def scale(self) -> str:
        return self._data.scaling

    def notation(self) -> str:
        return self._settings.style.notation

    def activation(self) -> str:
        network = self._lesson.network
        return network.activation if len(network.sizes) > 2 else "none"

    def output_function(self) -> str:
        return self._lesson.network.output.replace("step", "sigmoid")

    def loss_function(self) -> str:
        return self._settings.training.loss

    def biases(self) -> str:
        return "trained" if self._settings.training.train_biases else "fixed"

    def batch(self) -> str:
        batch, count = self._settings.training.batch, len(self._data.x)
        if count == 1 or batch == 1:
            return "only" if count == 1 else "one"
        return "all" if isinstance(batch, str) or batch >= count else str(batch)

    def features(self) -> list[str]:
        if len(self._data.features) > _MOST_LISTED:
            return [f"{len(self._data.features)} measurements"]
        return [_listed(names, "") for names in _namings(self._data.features)]

    def targets(self) -> list[str]:
        return [_listed(names, "other columns") for names in _namings(self._data.targets)]

    def first_target(self) -> list[str]:
        return [names[0] for names in _namings(self._data.targets)]

    def name(self) -> list[str]:
        return [name for names in _namings(self._data.features) for name in names]

    def question(self) -> list[str]:
        pairs = itertools.product(self.targets(), self.features())
        own = self._settings.words.question
        return [own] if own else [f"Can we predict {y} from {x}?" for y, x in pairs]

    def architecture(self) -> str:
        inputs, *hidden, outputs = self._lesson.network.sizes
        layers = f"{len(hidden)} hidden layers" if hidden else "no hidden layer"
        if len(hidden) == 1:
            layers = f"a hidden layer of {_counted(hidden[0], 'neuron')}"
        return f"{_counted(inputs, 'input')}, {layers}, and {_counted(outputs, 'output')}"

    def z_sign(self) -> str:
        return _sign(self._lesson.step.layers[-1].z[0])

    def gradient_sign(self) -> str:
        """Of the weight into the output from the first neuron that carries a signal."""
        *hidden, last = self._lesson.step.layers
        carries = (last.inputs != 0) + (2 * (hidden[-1].delta != 0) if hidden else 0)
        return _sign(last.grad_weights[carries.argmax(), self._output])

    def decision(self) -> list[str]:
        return self._class(int(self.z_sign() != "negative"))

    def answer(self) -> list[str]:
        if self._data.labels is None:
            return self._amounts(self._data.raw_y[self._data.example], 0)
        return [f"“{name}”" for name in self._class(self._data.labels[self._data.example])]

    def prediction(self) -> list[str]:
        if self._data.classes:
            return self.before()
        values = self._data.y_scale.undo(self._first_outputs)
        named = len(values) if len(values) <= _MOST_LISTED else 2
        rest = [""] * (len(values) - named)
        return [
            _listed(
                [*map("{} for {}".format, amounts, names[:named], strict=True), *rest],
                "other values",
            )
            for names in _namings(self._data.targets)
            for amounts in itertools.product(*(self._amounts(values, n) for n in range(named)))
        ]

    def before(self) -> list[str]:
        return self._guess(self._first_outputs)

    def after(self) -> list[str]:
        return self._guess(self._last_outputs)

    def first_chance(self) -> str:
        return _percent(self._first_outputs[self._output])

    def chance(self) -> str:
        return _percent(self._last_outputs[self._output])

    def old(self) -> list[str]:
        return _roundings(self._lesson.step.loss)

    def new(self) -> list[str]:
        return _roundings(self._lesson.step_after.loss)

    def epochs(self) -> str:
        return _counted(self._lesson.training.epochs, "epoch")

    def first(self) -> list[str]:
        return _roundings(self._lesson.training.history[0])

    def last(self) -> list[str]:
        return _roundings(self._lesson.training.history[-1])

    def right_of_all(self) -> str:
        marks = self._marks
        some = "all" if marks.right == marks.rows else f"{marks.right:,} of the"
        return f"{some} {marks.rows:,}"

    def miss(self) -> list[str]:
        return self._amounts(np.array([self._marks.value]), 0)

    def spotted(self) -> list[str]:
        weights = self._lesson.training.final.weights[0]
        chiefs = [(int(np.abs(w).argmax()), w[np.abs(w).argmax()] > 0) for w in weights.T]
        return [
            _listed([f"{'high' if high else 'low'} {names[n]}" for n, high in some], "")
            for names in _namings(self._data.features)
            for count in (2, 3)
            for some in itertools.combinations(chiefs[:8], count)
        ]

    @property
    def _marks(self) -> Marks:
        return Marks.of_network(self._data, self._lesson.training.final)

    @property
    def _first_outputs(self) -> Array:
        return self._lesson.step.layers[-1].a

    @property
    def _last_outputs(self) -> Array:
        return self._lesson.training.final.predict(self._data.x[self._data.example])

    def _class(self, label: int) -> list[str]:
        name = self._data.classes[label]
        return [name, name.removeprefix("class ")]

    def _amounts(self, values: Array, target: int) -> list[str]:
        unit = self._data.targets[target].unit or ""
        units = dict.fromkeys([unit, ""])  # 0.1 took none from a column's name
        return [f"{n} {u}".strip() for n in _roundings(values[target]) for u in units]

    def _guess(self, outputs: Array) -> list[str]:
        if not self._data.classes:
            return self._amounts(self._data.y_scale.undo(outputs), 0)
        top = int(outputs.argmax())
        outcomes = self._class(top if self._data.task == "classes" else 1)
        if self._data.task == "binary":
            outcomes += [f"“{target}” being yes" for target in self.targets()]
            outcomes += filter(None, [self._settings.words.outcome])
        chance = _percent(outputs[top])
        chances = [f"a {chance}", f"an {chance}", chance.replace(" ", " a ")]
        return [f"{chance} chance of {outcome}" for chance in chances for outcome in outcomes]
