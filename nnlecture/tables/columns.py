"""Turning the columns of a table into numbers and labels, and refusing what is ambiguous."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice

import numpy as np

from nnlecture import limits
from nnlecture.engine import Array
from nnlecture.errors import InputError
from nnlecture.faults import counted, quoted
from nnlecture.tables.cells import (
    decimal_shown_by,
    folded,
    is_missing,
    is_quantity,
    number,
    yes_or_no,
)
from nnlecture.tables.table import Table
from nnlecture.tables.totals import SUMMARY

_SAMPLE = 1000  # cells by which a column's kind is judged
_PLAIN = {"point": re.compile(r"-?[0-9]{1,15}(?:\.[0-9]*)?"), "comma": re.compile(r"-?[0-9]{1,15}")}
_ID_NAME = re.compile(r"(^|[\W_])(?i:id)($|[\W_])|[a-z](Id|ID)$|^(?i:index|idx|row|#)$")
_SERIAL_NAME = re.compile(r"(?i)(^|[\W_])(no|nr|num|number|roll|serial|code|sno)\.?$")
_COUNTING_ROWS = 8  # fewer values than this may well go up in ones by chance


def is_yes_no(cells: Sequence[str]) -> bool:
    def is_other(cell: str) -> bool:
        return yes_or_no(cell) is None and not is_missing(cell)

    return not any(map(is_other, cells)) and not all(map(is_missing, cells))


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether a column was meant to hold numbers, though some of its cells may not."""
    present = list(islice(filterfalse(is_missing, cells), _SAMPLE))
    return bool(present) and 2 * sum(map(is_quantity, present)) >= len(present)


def decimal_mark(table: Table, columns: Sequence[int]) -> str:
    """Whether these columns are written with a decimal "point" or a decimal "comma"."""
    if table.sheet.delimiter is None:
        return "point"
    marked = (row[c] for row in table.rows for c in columns if "," in row[c] or "." in row[c])
    if shown := decimal_shown_by(marked):
        return shown
    usual, doubtful = ("comma", ".") if table.sheet.delimiter == ";" else ("point", ",")
    for n, row in enumerate(table.rows):
        for cell in (row[c] for c in columns if doubtful in row[c]):
            if number(cell, usual) is not None:
                raise InputError(
                    f"{table.place(n)}: the mark in {quoted(cell)} may be for decimals or for "
                    'thousands. Set data.decimal to "point" or "comma".'
                )
    return usual


def read_numbers(table: Table, column: int, decimal: str) -> Array:
    """A column's values, with nan where one is missing. Yes and no are 1 and 0."""
    cells, name = table.cells(column), quoted(table.header[column])
    yes_no = is_yes_no(cells)
    # numpy reads the plain cells, which keeps a long table quick.
    others = {
        cell: _value(cell, decimal, yes_no)
        for cell in dict.fromkeys(filterfalse(_PLAIN[decimal].fullmatch, cells))
    }
    if refused := [cell for cell, value in others.items() if value is None]:
        row = cells.index(refused[0])
        problem = _problem_with(refused[0], table.rows[row], decimal)
        if len(refused) > 1:
            problem += f" The column has {counted(len(refused) - 1, 'other such value')}."
        raise InputError(f"{table.place(row)}: {quoted(refused[0])} in column {name} {problem}")

    numbers = np.array(list(map(others.get, cells, cells, strict=False)), dtype=np.float64)
    if 0 < np.abs(np.nan_to_num(numbers)).max() < limits.SMALLEST_COLUMN:
        raise InputError(
            f"{table.sheet.name}: all of column {name} is below {limits.SMALLEST_COLUMN:g}. "
            "Use a smaller unit."
        )
    return numbers


def _value(cell: str, decimal: str, yes_no: bool) -> float | None:
    if is_missing(cell) or cell.lower() == "none":
        return math.nan
    value = yes_or_no(cell) if yes_no else number(cell, decimal)
    return value if value is not None and abs(value) <= limits.LARGEST_VALUE else None


def _problem_with(cell: str, row: list[str], decimal: str) -> str:
    if number(cell, decimal) is not None:
        return f"is beyond the limit of ±{limits.LARGEST_VALUE:g}. Use a larger unit."
    if decimal_shown_by([cell]):
        return f"does not use the decimal {decimal}. Write all the numbers in one way."
    if SUMMARY.fullmatch(cell) or not any(map(is_quantity, row)):
        return "is not a number. If the line holds units, totals, a heading or a note, delete it."
    return "is not a plain, finite number. Correct it, or empty the cell to leave its row out."


def read_labels(table: Table, column: int) -> tuple[Array, tuple[str, ...]]:
    """Each row's class (nan where it is missing), and the classes in sorted order."""
    cells = table.cells(column)
    label_of = {cell: folded(cell).rstrip(".") for cell in set(cells) if not is_missing(cell)}
    spellings: dict[str, str] = {}  # each label is shown as it is most often typed
    for cell, _ in Counter(cell for cell in cells if cell in label_of).most_common():
        spellings.setdefault(label_of[cell], " ".join(cell.split()))
    order = {label: n for n, label in enumerate(sorted(spellings))}
    indices = [order[label_of[cell]] if cell in label_of else math.nan for cell in cells]
    return np.array(indices, dtype=np.float64), tuple(spellings[label] for label in order)


def looks_like_id(name: str, values: Array, is_only_feature: bool) -> bool:
    values = np.sort(values[~np.isnan(values)])
    steps = np.diff(values)
    if _ID_NAME.search(name):
        return True
    if (values % 1).any() or not steps.all():
        return False
    is_counting = len(values) >= _COUNTING_ROWS and bool((steps == 1).all())
    return bool(_SERIAL_NAME.search(name)) or (is_counting and not is_only_feature)
