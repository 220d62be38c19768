"""A table with a row for each student or section: a name, and lesson keys."""

from dataclasses import dataclass
from pathlib import Path

from nnlecture.errors import InputError
from nnlecture.lesson.validation import KEYS
from nnlecture.tables.cells import decimal_shown_by, folded, number
from nnlecture.tables.table import read_table


@dataclass(frozen=True)
class Row:
    name: str
    place: str  # the file and line, for messages
    settings: dict[str, str]  # by key, as they would be typed after --set


def read_roster(path: Path) -> list[Row]:
    table = read_table(path, known=["name"])
    name_column = table.find("name")
    key_columns = {}
    for column, heading in enumerate(table.header):
        key = folded(heading) if folded(heading) in KEYS else heading
        if key in key_columns:
            raise InputError(f"{path}: {key} has two columns. Delete one.")
        if key and column != name_column:  # a column with no heading numbers the rows
            key_columns[key] = column
    rows = [
        Row(
            " ".join(cells[name_column].split()),
            table.place(index),
            {key: _as_typed(cells[column]) for key, column in key_columns.items() if cells[column]},
        )
        for index, cells in enumerate(table.rows)
    ]
    if nameless := [row.place for row in rows if not row.name]:
        raise InputError(f"{nameless[0]} has no name. Give it one, or delete the row.")
    if rows[-1].name.lower().rstrip(":") in ("total", "totals", "grand total"):
        raise InputError(f"{rows[-1].place} looks like a row of totals. Delete it.")
    return rows


def _as_typed(cell: str) -> str:
    """A spreadsheet may write 0.5 as 0,5 and 3 as 3.0."""
    mark = decimal_shown_by([cell])
    return str(number(cell, mark)).removesuffix(".0") if mark else cell
