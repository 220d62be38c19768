"""What kind of question a target asks: yes or no, which class, or how much."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nnlecture import limits
from nnlecture.engine import Array, frozen
from nnlecture.errors import InputError
from nnlecture.faults import listed, quoted
from nnlecture.lesson.records import Records
from nnlecture.lesson.settings import NetworkSettings

Task = Literal["binary", "classes", "regression"]

_YES_NO_OUTPUTS = ("sigmoid", "step")
_RANGES = {"sigmoid": (0, 1), "step": (0, 1), "tanh": (-1, 1), "relu": (0, np.inf)}


@dataclass(frozen=True, eq=False)
class Targets:
    task: Task
    output: str  # the output activation
    names: tuple[str, ...]
    labels: tuple[str, ...]  # () for regression
    codes: tuple[float, ...] = ()  # the target's value that each output stands for, if any
    notes: tuple[str, ...] = ()

    def encoded(self, y: Array) -> Array:
        """Targets as the outputs should give them: a column for each."""
        return frozen(y == self.codes if self.codes else y)


def targets_of(records: Records, network: NetworkSettings) -> Targets:
    """What the outputs stand for. With no `network.output`, one that suits the target."""
    y, names = records.y, _names(records)
    output = network.output if network.gives("output") else None
    if len(y) > 1 and not np.ptp(y, axis=0).any():
        raise InputError(
            f"data.target: {listed(names)} is the same in every row, so there is only one class "
            "or value to learn. Add rows with another."
        )
    if len(names) > 1:
        return _several_columns(records, output)
    values = _distinct(y)
    has_labels = bool(records.targets[0].labels)
    if len(y) == 1 and values[0] in (0, 1) and not has_labels:
        values = [0, 1]
    if has_labels or output == "softmax":
        return _classes(records, values, output)
    is_two_codes = len(values) == 2 and (values == [0, 1] or not _fits(y, output or "linear"))
    if output in _YES_NO_OUTPUTS and is_two_codes:
        return _classes(records, values, output)
    # Given parameters for a single output cannot be meant for three classes.
    last_layer = network.biases[-1:] or [row for layer in network.weights[-1:] for row in layer]
    is_one_output = len(values) > 2 and any(len(row) == 1 for row in last_layer)
    if output is None and _are_codes(values, records) and not is_one_output:
        return _classes(records, values, output)
    return _amounts(records, output or "linear")


def _are_codes(values: list[float], records: Records) -> bool:
    """Whether a column of numbers stands for classes: a few whole numbers, each in several rows."""
    count, rows = len(values), len(records.y)
    if values == [0, 1] or (values in ([-1, 1], [1, 2]) and rows > 2):
        return True
    if not 2 <= count <= limits.OUTPUTS or any(v % 1 for v in values) or records.targets[0].unit:
        return False
    is_compact = values[-1] - values[0] < 2 * count
    if records.image or (count <= 3 and rows >= 2 * count):
        return True
    return rows >= 3 * count and (count <= 5 or is_compact)


def _names(records: Records) -> tuple[str, ...]:
    return tuple(field.name for field in records.targets)


def _several_columns(records: Records, output: str | None) -> Targets:
    y, names = records.y, _names(records)
    is_yes_no = bool(np.isin(y, (0, 1)).all())
    is_one_hot = is_yes_no and bool((y.sum(axis=1) == 1).all())
    if is_one_hot and output in (None, "softmax"):
        return Targets("classes", "softmax", names, names)
    if output == "softmax":
        raise InputError(
            "network.output: a softmax needs one target column of labels, or columns that have a "
            'single 1 in each row and 0 elsewhere. Use "linear" or "sigmoid".'
        )
    return _amounts(records, output or ("sigmoid" if is_yes_no else "linear"))


def _classes(records: Records, values: list[float], output: str | None) -> Targets:
    names, typed = _names(records), list(records.targets[0].labels.values())
    name = quoted(names[0])
    labels = tuple(typed[int(v)] if typed else f"{v + 0:.15g}" for v in values)
    if not 2 <= len(labels) <= limits.OUTPUTS:
        raise InputError(
            f"data.target: a lesson has 2 to {limits.OUTPUTS} classes, and {name} has "
            f"{len(labels):,}: {listed(labels)}. Change its labels, or predict another column."
        )
    y, codes = records.y == values, tuple(values)
    lone = [label for label, count in zip(labels, y.sum(axis=0), strict=True) if count == 1]
    is_odd = lone and len(y) > 5 * len(labels)
    notes: tuple[str, ...] = (
        (f"Only one row has the label {listed(lone)}. Check its spelling.",) if is_odd else ()
    )
    if not typed and not output and not records.image and values != [0, 1]:
        notes += (f'{name} is taken for classes. For an amount, set network.output = "linear".',)

    output = output or ("sigmoid" if len(labels) == 2 else "softmax")
    if output == "softmax":
        return Targets("classes", output, names, labels, codes, notes)
    if len(labels) == 2 and output in _YES_NO_OUTPUTS:
        return Targets("binary", output, names, labels, codes[1:], notes)
    # Any other output gives no chances: it scores each class, aiming at 1 or 0.
    first = 1 if len(labels) == 2 else 0
    return Targets("regression", output, labels[first:], (), codes[first:], notes)


def _amounts(records: Records, output: str) -> Targets:
    y, names = records.y, _names(records)
    if not _fits(y, output):
        raise InputError(
            f"network.output: a {output} output cannot reach the values of {listed(names)}, which "
            f'run from {y.min():g} to {y.max():g}. Use "linear", or "softmax" for classes.'
        )
    return Targets("regression", output, names, ())


def _distinct(y: Array) -> list[float]:
    return sorted(set(y.ravel().tolist()))  # np.unique would take 15 ms to import numpy.ma


def _fits(y: Array, output: str) -> bool:
    low, high = _RANGES.get(output, (-np.inf, np.inf))
    return bool(low <= y.min() and y.max() <= high)
