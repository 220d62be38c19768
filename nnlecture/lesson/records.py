"""The inputs and targets that a lesson takes from its table, before any scaling."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, frozen
from nnlecture.errors import InputError, suggestion
from nnlecture.faults import Faults, counted, quoted
from nnlecture.lesson.choice import Choice, choose_columns, columns_of
from nnlecture.lesson.settings import DataSettings
from nnlecture.tables import doubts, totals
from nnlecture.tables.cells import folded
from nnlecture.tables.columns import Cells
from nnlecture.tables.pictures import Shape
from nnlecture.tables.table import Table

_FEW_ROWS, _FEW_SHARE = 5, 0.1  # that columns which nobody chose may cost a lesson


@dataclass(frozen=True)
class Field:
    """How a used column is read."""

    name: str
    labels: dict[str, str]  # as compared, and as typed; {} for numbers
    is_yes_no: bool  # whether its 1 and 0 are typed as words
    unit: str  # that its cells carry
    filler: float | None  # what its gaps are filled with, if they are

    @property
    def ones(self) -> range:
        """The labels that have an input. Of two, the first is that input's 0."""
        return range(len(self.labels) == 2, len(self.labels))


@dataclass(frozen=True, eq=False)
class Records:
    features: tuple[Field, ...]
    targets: tuple[Field, ...]
    x: Array  # a column for each input
    y: Array  # for a target of labels, each row's place among them
    kept: NDArray[np.bool_]  # for each row of the table, whether it is in x and y
    complete: NDArray[np.bool_]  # and whether it is there with no gap filled
    image: Shape | None
    decimal: str
    left_out: dict[str, str]  # each unused column, with the reason
    notes: tuple[str, ...]


def read_records(table: Table, data: DataSettings, meant: Collection[str]) -> Records:
    """`meant` are the labels that the lesson names, and so are not slips."""
    choice = choose_columns(table, data)
    _refuse_doubts(choice, meant)
    x, y = (_side_by_side(choice, columns) for columns in (choice.features, choice.targets))
    if not choice.image:
        _refuse_totals(table, choice, x, y)

    gaps = np.isnan(x)
    answered = ~np.isnan(y).any(axis=1)
    filled = _columns_to_fill(choice, gaps[answered], data)
    features = tuple(
        _field(column, _filler(column, x[answered, n]) if n in filled else None)
        for n, column in enumerate(choice.features)
    )
    kept = _fill(x, features) & answered
    if not kept.any():
        emptiest = max((*choice.features, *choice.targets), key=lambda column: column.gaps)
        raise InputError(
            f"no row of {table.sheet.name} has every value that the lesson uses. "
            f"Fill in column {quoted(emptiest.name)}."
        )
    left_out = {
        _name_of(column, table): reason
        for column, reason in sorted(choice.left_out.items(), key=lambda item: item[0].index)
    }
    notes = [f"Left out {quoted(name)}, which {reason}." for name, reason in left_out.items()]
    notes = [] if data.features else notes
    notes += [_filling_note(features[n], int(gaps[kept, n].sum())) for n in filled]
    notes += _left_out_notes(table, kept)
    return Records(
        features=features,
        targets=tuple(_field(column, None) for column in choice.targets),
        x=_inputs(x if kept.all() else x[kept], features, choice.image),
        y=frozen(y[kept]),
        kept=kept,
        complete=kept & ~gaps.any(axis=1),
        image=choice.image,
        decimal=choice.decimal,
        left_out=left_out,
        notes=tuple(notes),
    )


def read_further(table: Table, data: DataSettings, like: Records) -> tuple[Array, Array, list[str]]:
    """The x and y of more rows, read as the lesson's own were; and notes."""
    columns = columns_of(table, data)
    x_columns, y_columns = (
        [columns[table.find(field.name)] for field in fields]
        for fields in (like.features, like.targets)
    )
    for column in columns:
        totals.refuse_totals_by_name(column)
    numeric = [column for column in (*x_columns, *y_columns) if column.kind == "numbers"]
    decimal = data.decimal or doubts.decimal_mark(numeric)

    def read(column: Cells, field: Field) -> Array:
        if field.labels:
            return column.label_numbers(field.labels)
        if not like.image:
            doubts.refuse_stand_in(column, decimal)
        return column.numbers(decimal)

    x = np.column_stack(list(map(read, x_columns, like.features, strict=True)))
    y = np.column_stack(list(map(read, y_columns, like.targets, strict=True)))
    if np.isinf(y).any():
        unknown = int(y_columns[0].codes[np.isinf(y).argmax()])
        raise InputError(f"{y_columns[0].cited(unknown)} is not a class of the lesson. Correct it.")
    kept = _fill(x, like.features) & np.isfinite(y).all(axis=1)
    if not kept.any():
        raise InputError(f"no row of {table.sheet.name} has every value that the lesson uses.")
    return _inputs(x[kept], like.features, like.image), y[kept], _left_out_notes(table, kept)


def _refuse_doubts(choice: Choice, meant: Collection[str]) -> None:
    faults = Faults()
    for column in (*([] if choice.image else choice.features), *choice.targets):
        is_target = column in choice.targets
        with faults.gathered():
            if is_target:
                doubts.refuse_mark_as_class(column)
            if column.kind == "labels":
                doubts.refuse_slips(column, meant, is_target)
            else:
                doubts.refuse_stand_in(column, choice.decimal)
    faults.raise_any()


def _side_by_side(choice: Choice, columns: Sequence[Cells]) -> Array:
    values, faults = np.empty((len(columns), len(columns[0].codes))), Faults()
    for place, column in enumerate(columns):
        with faults.gathered():
            values[place] = choice.read(column)
    faults.raise_any()
    return values.T


def _refuse_totals(table: Table, choice: Choice, x: Array, y: Array) -> None:
    are_numbers = [column.kind != "labels" for column in choice.features]
    inputs = x if all(are_numbers) else x[:, are_numbers]
    numbers = inputs if choice.targets[0].kind == "labels" else np.hstack([inputs, y])
    if inputs.size:
        totals.refuse_totals_by_sum(table, inputs)
        totals.refuse_totals_by_value(table, numbers)


def _columns_to_fill(choice: Choice, gaps: NDArray[np.bool_], data: DataSettings) -> list[int]:
    """A few rows with gaps are left out. If nobody chose the columns, many rows are not."""
    names = [column.name for column in choice.features]
    places = {folded(name): place for place, name in enumerate(names)}
    for name in data.fill:
        if folded(name) not in places:
            raise InputError(f"data.fill: {quoted(name)} is not an input.{suggestion(name, names)}")
    lost = gaps.any(axis=1).sum()
    is_few = lost <= max(_FEW_ROWS, _FEW_SHARE * len(gaps)) and 2 * lost < len(gaps)
    wanted = [places[folded(name)] for name in data.fill]
    if not (data.gives("fill") or data.features or is_few):
        wanted = list(range(len(names)))
    return [place for place in dict.fromkeys(wanted) if 0 < gaps[:, place].sum() < len(gaps)]


def _filler(column: Cells, values: Array) -> float:
    """The commonest label, or the median: a value that some row really has."""
    known = np.sort(values[~np.isnan(values)])
    if column.kind == "labels":
        return float(np.bincount(known.astype(int)).argmax())
    return float(known[(len(known) - 1) // 2])


def _field(column: Cells, filler: float | None) -> Field:
    labels = column.labels if column.kind == "labels" else {}
    is_yes_no = column.kind == "yes-no" and any(map(str.isalpha, column.present))
    return Field(column.name, labels, is_yes_no, column.unit, filler)


def _fill(x: Array, fields: Sequence[Field]) -> NDArray[np.bool_]:
    """Fills the gaps that are to be filled, and tells which rows can then be used."""
    has_any = ~np.isnan(x).all(axis=1)
    for values, field in zip(x.T, fields, strict=True):
        if field.filler is not None:
            values[np.isnan(values)] = field.filler
    return np.asarray(has_any & np.isfinite(x).all(axis=1))


def _inputs(x: Array, fields: Sequence[Field], image: Shape | None) -> Array:
    if image:  # whole-number pixels lose nothing in half the memory
        small = x.astype(np.float32, order="C")
        x = cast("Array", small) if np.array_equal(small, x) else np.ascontiguousarray(x)
        x.setflags(write=False)
        return x
    parts = [
        values[:, np.newaxis] == np.array(field.ones) if field.labels else values
        for values, field in zip(x.T, fields, strict=True)
    ]
    return frozen(np.ascontiguousarray(np.column_stack(parts)))


def _name_of(column: Cells, table: Table) -> str:
    is_own = column.name and table.header.index(column.name) == column.index
    return column.name if is_own else f"{column.name} (column {column.index + 1})".strip()


def _filling_note(field: Field, gaps: int) -> str:
    filler = field.filler or 0
    labels = list(field.labels.values())
    value = f"commonest value, {quoted(labels[int(filler)])}" if labels else f"median, {filler:g}"
    return (
        f"Filled {counted(gaps, 'gap')} in {quoted(field.name)} with its {value}. To leave those "
        "rows out instead, set data.fill = []."
    )


def _left_out_notes(table: Table, kept: NDArray[np.bool_]) -> list[str]:
    if kept.all():
        return []
    return [
        f"Left out {counted(int((~kept).sum()), 'row')} of {len(kept):,} for lack of a value, "
        f"starting at {table.place(int(kept.argmin()))}."
    ]
