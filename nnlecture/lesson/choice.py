"""Which of a table's columns a lesson uses, and why it leaves out each of the others."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from nnlecture import limits
from nnlecture.engine import Array
from nnlecture.errors import InputError
from nnlecture.faults import Faults, listed, quoted
from nnlecture.lesson.settings import DataSettings
from nnlecture.tables import doubts, fates, totals
from nnlecture.tables.cells import folded, is_quantity, missing_marks
from nnlecture.tables.columns import Cells
from nnlecture.tables.pictures import Shape, numbered_pixels
from nnlecture.tables.table import Table


@dataclass(eq=False)
class Choice:
    targets: list[Cells]
    features: list[Cells] = field(default_factory=list)
    left_out: dict[Cells, str] = field(default_factory=dict)  # with the reason
    image: Shape | None = None
    decimal: str = "point"

    def read(self, column: Cells) -> Array:
        """Each row's number, or its place among the column's labels; nan where it has none."""
        if column.kind == "labels":
            return column.label_numbers(column.labels)
        return column.numbers(self.decimal)


def columns_of(table: Table, data: DataSettings) -> list[Cells]:
    marks = None if data.missing is None else missing_marks(data.missing)
    return [Cells(table, index, marks) for index in range(len(table.header))]


def choose_columns(table: Table, data: DataSettings) -> Choice:
    named, target_indices = _named(table, data)
    columns = columns_of(table, data)
    for column in columns:
        totals.refuse_totals_by_name(column)
    choice = Choice([columns[index] for index in target_indices])
    others = [c for c in columns if c not in choice.targets and (c.name or c.kind != "empty")]
    candidates = [columns[index] for index in named] or _fit(others, choice)
    pixels = _pixels(candidates if named else others, data, choice)
    is_given = bool(named or pixels)
    if is_given:
        candidates = pixels or candidates
        reason = "is not in data.features" if named else "is not part of the picture"
        choice.left_out = {c: fates.unfit(c) or reason for c in others if c not in candidates}

    numeric = [c for c in (*candidates, *choice.targets) if c.kind == "numbers"]
    choice.decimal = data.decimal or doubts.decimal_mark(numeric)
    if numeric and not pixels:
        doubts.refuse_line_of_words(numeric, choice.decimal)
    choice.features = candidates if is_given else _informative(candidates, choice)
    _check(choice, table, data)
    return choice


def inputs_of(column: Cells) -> int:
    """A category of two values is one input; of more, one for each."""
    return len(column.labels) if column.kind == "labels" and len(column.labels) > 2 else 1


def _named(table: Table, data: DataSettings) -> tuple[list[int], list[int]]:
    faults = Faults()
    found: dict[str, list[int]] = {"features": [], "target": []}
    for key, names in (("features", data.features), ("target", data.target)):
        for name in names:
            try:
                column = table.find(name)
            except InputError as error:
                faults.add(f"data.{key}: {error}")
                continue
            if column in found["features"] + found["target"]:
                faults.add(f"data.{key}: column {quoted(name)} is used twice. Name it only once.")
            found[key].append(column)
    faults.raise_any()
    return found["features"], found["target"]


def _fit(columns: Sequence[Cells], choice: Choice) -> list[Cells]:
    """The columns whose name and text allow them to be inputs."""
    names = {folded(column.name) for column in choice.targets}
    for column in columns:
        if not column.name:
            choice.left_out[column] = "has no name"
        elif folded(column.name) in names:
            choice.left_out[column] = "has the name of another column"
        elif reason := fates.unfit(column):
            choice.left_out[column] = reason
        names.add(folded(column.name))
    return [column for column in columns if column not in choice.left_out]


def _pixels(columns: Sequence[Cells], data: DataSettings, choice: Choice) -> list[Cells]:
    """The columns of the picture, if the rows hold one."""
    if data.image is False:
        return []
    shape = data.image
    names = {place: column.name for place, column in enumerate(columns)}
    if found := numbered_pixels(names, shape):
        pixels, shape = [columns[place] for place in found[0]], found[1]
    elif shape:
        pixels = [c for c in columns if c.kind != "labels" and c not in choice.left_out]
    else:
        return []
    if max(shape) > limits.PICTURE_SIDE:
        side = limits.PICTURE_SIDE
        raise InputError(
            f"the pictures have {shape[0]} × {shape[1]} pixels, and the limit is {side} × {side}. "
            "Make them smaller."
        )
    if len(pixels) != math.prod(shape):
        raise InputError(
            f"data.image: {shape[0]} × {shape[1]} is {math.prod(shape):,} pixels, but there are "
            f"{len(pixels):,} columns of numbers. Correct it, or list the pixels in data.features."
        )
    if data.features and len(pixels) < len(columns):  # what the lecturer names is used
        return []
    choice.image = shape
    return pixels


def _informative(columns: Sequence[Cells], choice: Choice) -> list[Cells]:
    """Those whose values can be read, and tell something that no earlier column does."""
    _check_width(sum(column.kind != "labels" for column in columns), columns, slack=2)
    answers = {target: choice.read(target) for target in choice.targets}
    kept: dict[Cells, Array] = {}
    doubtful = []  # left out, unless nothing else is left to learn from

    def copied(column: Cells, values: Array, others: dict[Cells, Array]) -> Cells | None:
        for other, theirs in others.items():
            if fates.are_copies(values, theirs, "labels" not in (column.kind, other.kind)):
                return other
        return None

    for column in columns:
        try:
            values = choice.read(column)
        except InputError as error:
            choice.left_out[column] = f"cannot be read as numbers: {str(error).removesuffix('.')}"
            continue
        if fates.is_constant(values):
            choice.left_out[column] = "is the same in every row"
        elif column.kind == "numbers" and fates.numbers_rows(column.name, values):
            choice.left_out[column] = "looks like an ID: it numbers the rows"
            doubtful.append(column)
        elif target := copied(column, values, answers):
            choice.left_out[column] = f"is a copy of the target, {quoted(target.name)}"
            doubtful.append(column)
        elif original := copied(column, values, kept):
            choice.left_out[column] = f"is a copy of {quoted(original.name)}"
        else:
            kept[column] = values
    features = list(kept) or doubtful[-1:]
    for column in sorted(features, key=inputs_of, reverse=True):
        choice.left_out.pop(column, None)
        if inputs_of(column) > 1 and sum(map(inputs_of, features)) > limits.FEATURES:
            features.remove(column)
            choice.left_out[column] = f"would take the inputs past the limit of {limits.FEATURES}"
    return features


def _check_width(inputs: int, columns: Sequence[Cells], slack: int = 1) -> None:
    if inputs > slack * limits.FEATURES:
        raise InputError(
            f"{columns[0].table.sheet.name} would give {inputs:,} inputs, and the limit is "
            f"{limits.FEATURES}. List fewer columns in data.features; or, if they are the pixels "
            "of a picture, give its rows and columns in data.image."
        )


def _check(choice: Choice, table: Table, data: DataSettings) -> None:
    source, faults = table.sheet.name, Faults()
    if not choice.image and not data.features:
        names = [column.name for column in choice.features]
        if names and all(map(is_quantity, names)):
            raise InputError(
                f"{source} seems to have no header: its columns would be {listed(table.header)}. "
                "Name them in data.columns; or, if those are their names, list them in "
                "data.features."
            )
    if not choice.features:
        reasons = [f"{quoted(c.name)} {reason}." for c, reason in choice.left_out.items()]
        advice = "Add one, or name one in data.features."
        raise InputError(" ".join([f"{source} has no column to learn from.", *reasons[:5], advice]))
    for key, columns in (("features", choice.features), ("target", choice.targets)):
        for column in columns:
            needs_numbers = bool(choice.image) if key == "features" else len(columns) > 1
            if cause := _unusable(column, needs_numbers, key == "features"):
                faults.add(f"data.{key}: column {quoted(column.name)} of {source} {cause}")
    faults.raise_any()
    if not choice.image:
        _check_width(sum(map(inputs_of, choice.features)), choice.features)


def _unusable(column: Cells, needs_numbers: bool, is_feature: bool) -> str | None:
    if column.kind == "empty":
        return "is empty. Fill it in, or leave it out."
    if column.kind != "labels":
        return None
    if needs_numbers:
        return "holds no numbers. Leave it out, or write it as numbers or as yes and no."
    if not is_feature:
        return None
    if column.holds_dates and not column.repeats:
        return "holds dates or times. Write them as numbers, such as years, or leave it out."
    count = len(column.labels)
    if count > limits.FEATURES or (count > limits.OUTPUTS and not column.repeats):
        return f"holds free text or names: {count:,} different values. Leave it out."
    return None
