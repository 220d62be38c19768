"""The features and targets that a lesson takes from its table, before any scaling."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nnlecture import limits
from nnlecture.engine import Array, frozen
from nnlecture.errors import InputError
from nnlecture.faults import Faults, counted, listed, quoted
from nnlecture.lesson.settings import DataSettings
from nnlecture.tables import columns, totals
from nnlecture.tables.cells import is_quantity
from nnlecture.tables.table import Table


@dataclass(frozen=True, eq=False)
class Records:
    features: tuple[str, ...]
    targets: tuple[str, ...]
    x: Array
    y: Array  # for a target of labels, each row's index into `labels`
    labels: tuple[str, ...]  # () for a target of numbers
    kept: NDArray[np.bool_]  # for each row of the table, whether it has every used value
    notes: tuple[str, ...]


def read_records(table: Table, data: DataSettings) -> Records:
    features, targets, notes = _choose_columns(table, data)
    has_labels = len(targets) == 1 and _holds_labels(table.cells(targets[0]))
    numeric = features if has_labels else features + targets
    for column in range(len(table.header)):
        if column not in numeric:
            totals.refuse_totals_by_name(table, column)
    decimal = data.decimal or columns.decimal_mark(table, numeric)

    faults, values = Faults(), {}
    for column in numeric:
        with faults.gathered():
            values[column] = columns.read_numbers(table, column, decimal)
    faults.raise_any()
    labels: tuple[str, ...] = ()
    if has_labels:
        values[targets[0]], labels = columns.read_labels(table, targets[0])

    x, y = (np.column_stack([values[c] for c in chosen]) for chosen in (features, targets))
    names = tuple(table.header[column] for column in features)
    totals.refuse_totals_by_sum(table, x)
    totals.refuse_totals_by_value(table, x if has_labels else np.hstack([x, y]))
    if not data.features:
        _refuse_ids(table, names, x)

    kept = np.isfinite(x.sum(axis=1) + y.sum(axis=1))
    if not kept.any():
        emptiest = max(values, key=lambda column: np.isnan(values[column]).sum())
        raise InputError(
            f"no row of {table.sheet.name} has every value that the lesson uses. "
            f"Fill in column {quoted(table.header[emptiest])}."
        )
    if not kept.all():
        notes.append(_left_out_note(table, kept))
    target_names = tuple(table.header[column] for column in targets)
    return Records(
        names, target_names, frozen(x[kept]), frozen(y[kept]), labels, kept, tuple(notes)
    )


def _holds_labels(cells: Sequence[str]) -> bool:
    return not columns.is_yes_no(cells) and not columns.is_numeric(cells)


def _choose_columns(table: Table, data: DataSettings) -> tuple[list[int], list[int], list[str]]:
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
            elif (key == "features" or len(names) > 1) and _holds_labels(table.cells(column)):
                faults.add(
                    f"data.{key}: column {quoted(name)} of {table.sheet.name} holds no numbers. "
                    "Leave it out, or write it as numbers or as yes and no."
                )
            found[key].append(column)
    faults.raise_any()
    if data.features:
        return found["features"], found["target"], []
    features, notes = _default_features(table, found["target"])
    return features, found["target"], notes


def _default_features(table: Table, targets: list[int]) -> tuple[list[int], list[str]]:
    """Every other named column of numbers; and a note of the columns passed over."""
    source, header = table.sheet.name, table.header
    others = [n for n in range(len(header)) if n not in targets and any(table.cells(n))]
    usable = [n for n in others if not _holds_labels(table.cells(n))]
    indices = [n for n in usable if _is_index(table, n)]
    usable = [n for n in usable if n not in indices]
    for column in usable:
        if not header[column]:
            raise InputError(
                f"column {column + 1} of {source} has numbers but no name. Name it, or list the "
                "columns to use in data.features."
            )
        table.find(header[column])  # refuses two columns of one name
    if not usable:
        raise InputError(f"{source} has no column of numbers beside the target. Add one.")
    if all(is_quantity(header[n]) for n in usable):
        raise InputError(
            f"{source} seems to have no header: its columns would be {listed(header)}. Name them "
            "in data.columns; or, if those are their names, list them in data.features."
        )
    if len(usable) > limits.FEATURES:
        raise InputError(
            f"{source} has {len(usable)} columns of numbers, and the limit is {limits.FEATURES} "
            "features. List those to use in data.features."
        )
    unused = [header[n] for n in others if header[n] and n not in usable]
    notes = [f"Not used, as they hold no numbers: {listed(unused)}."] if unused else []
    notes += [f"Column {n + 1} has no name, so it is taken for row numbers." for n in indices]
    return usable, notes


def _is_index(table: Table, column: int) -> bool:
    """pandas and R number the rows in a first column with no name."""
    is_unnamed = not any(table.header[: column + 1])
    return is_unnamed and all(cell.isdigit() for cell in table.cells(column) if cell)


def _refuse_ids(table: Table, names: tuple[str, ...], x: Array) -> None:
    ids = [
        name
        for name, v in zip(names, x.T, strict=True)
        if columns.looks_like_id(name, v, len(names) == 1)
    ]
    if ids:
        rest = json.dumps([name for name in names if name not in ids] or names, ensure_ascii=False)
        raise InputError(
            f"column {listed(ids)} of {table.sheet.name} looks like an ID, which a network should "
            f"not learn from. List the columns to use, as in data.features = {rest}."
        )


def _left_out_note(table: Table, kept: NDArray[np.bool_]) -> str:
    dropped = np.flatnonzero(~kept)
    return (
        f"Left out {counted(len(dropped), 'row')} of {len(kept):,} for lack of a value, "
        f"starting at {table.place(dropped[0])}."
    )
