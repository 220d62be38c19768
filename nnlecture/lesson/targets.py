"""What kind of question a target asks: yes or no, which class, or how much."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nnlecture import limits
from nnlecture.engine import Array
from nnlecture.errors import InputError
from nnlecture.faults import listed, quoted
from nnlecture.lesson.records import Records

Task = Literal["binary", "classes", "regression"]

_YES_NO_OUTPUTS = ("sigmoid", "step")
_RANGES = {"sigmoid": (0, 1), "step": (0, 1), "tanh": (-1, 1), "relu": (0, np.inf)}
_OTHER_CODES = ([-1, 1], [1, 2])  # for two classes, besides 0 and 1


@dataclass(frozen=True, eq=False)
class Targets:
    task: Task
    output: str  # the output activation
    names: tuple[str, ...]
    labels: tuple[str, ...]  # () for regression
    y: Array  # a column for each output
    notes: tuple[str, ...] = ()


def encode_targets(records: Records, output: str | None) -> Targets:
    """The targets as the outputs should give them. With no `output`, one that suits them."""
    y, names = records.y, records.targets
    if len(y) > 1 and not np.ptp(y, axis=0).any():
        raise InputError(
            f"data.target: {listed(names)} is the same in every row, so there is only one class "
            "or value to learn. Add rows with another."
        )
    if len(names) > 1:
        return _several_columns(records, output)
    values = _distinct(y)
    if len(y) == 1 and values[0] in (0, 1) and not records.labels:
        values = [0, 1]
    if records.labels or output == "softmax" or _is_two_classes(y, values, output):
        return _classes(records, values, output)
    return _amounts(records, output or "linear")


def _is_two_classes(y: Array, values: list[float], output: str | None) -> bool:
    """Whether a column of numbers is a code for two classes, rather than an amount."""
    if output is None:
        return values == [0, 1] or (values in _OTHER_CODES and len(y) > 2)
    return (
        output in _YES_NO_OUTPUTS
        and len(values) == 2
        and (values == [0, 1] or not _fits(y, output))
    )


def _several_columns(records: Records, output: str | None) -> Targets:
    y, names = records.y, records.targets
    is_yes_no = bool(np.isin(y, (0, 1)).all())
    is_one_hot = is_yes_no and bool((y.sum(axis=1) == 1).all())
    if is_one_hot and output in (None, "softmax"):
        return Targets("classes", "softmax", names, names, y)
    if output == "softmax":
        raise InputError(
            "network.output: a softmax needs one target column of labels, or columns that have a "
            'single 1 in each row and 0 elsewhere. Use "linear" or "sigmoid".'
        )
    return _amounts(records, output or ("sigmoid" if is_yes_no else "linear"))


def _classes(records: Records, values: list[float], output: str | None) -> Targets:
    name = quoted(records.targets[0])
    labels = tuple(records.labels[int(v)] if records.labels else f"{v:.15g}" for v in values)
    if not 2 <= len(labels) <= limits.OUTPUTS:
        raise InputError(
            f"data.target: a lesson has 2 to {limits.OUTPUTS} classes, and {name} has "
            f"{len(labels):,}: {listed(labels)}. Change its labels, or predict another column."
        )
    y = (records.y == values).astype(np.float64)
    lone = [label for label, count in zip(labels, y.sum(axis=0), strict=True) if count == 1]
    is_odd = lone and len(y) > 5 * len(labels)
    notes = (f"Only one row has the label {listed(lone)}. Check its spelling.",) if is_odd else ()

    output = output or ("sigmoid" if len(labels) == 2 else "softmax")
    if output == "softmax":
        return Targets("classes", output, records.targets, labels, y, notes)
    if len(labels) == 2 and output in _YES_NO_OUTPUTS:
        return Targets("binary", output, records.targets, labels, y[:, 1:], notes)
    # Any other output gives no chances: it scores each class, aiming at 1 or 0.
    first = 1 if len(labels) == 2 else 0
    return Targets("regression", output, labels[first:], (), y[:, first:], notes)


def _amounts(records: Records, output: str) -> Targets:
    y, names = records.y, records.targets
    if not _fits(y, output):
        raise InputError(
            f"network.output: a {output} output cannot reach the values of {listed(names)}, which "
            f'run from {y.min():g} to {y.max():g}. Use "linear", or "softmax" for classes.'
        )
    distinct = len(_distinct(y))
    could_be_classes = not (y % 1).any() and distinct <= limits.OUTPUTS and len(y) >= 5 * distinct
    note = (
        f"{listed(names)} is taken as an amount. If its numbers stand for classes, set "
        'network.output = "softmax".'
    )
    notes = (note,) if could_be_classes and len(names) == 1 else ()
    return Targets("regression", output, names, (), y, notes)


def _distinct(y: Array) -> list[float]:
    return sorted(set(y.ravel().tolist()))  # np.unique would take 15 ms to import numpy.ma


def _fits(y: Array, output: str) -> bool:
    low, high = _RANGES.get(output, (-np.inf, np.inf))
    return bool(low <= y.min() and y.max() <= high)
