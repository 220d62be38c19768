"""Finding the header of a sheet, and the rows below it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice
from pathlib import Path

from nnlecture import limits
from nnlecture.errors import InputError, suggestion
from nnlecture.faults import counted, listed, quoted
from nnlecture.tables.cells import folded, is_quantity, unquoted
from nnlecture.tables.files import read_bytes
from nnlecture.tables.sheets import Sheet, read_sheet

_HEADER_WITHIN = 30  # rows from the top
_UNNAMED = re.compile(r"^Unnamed: \d+$")  # what pandas calls a column with no name


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: list[str]  # "" for a column with no name
    rows: list[list[str]]  # each as long as the header
    lines: list[int]  # where each row is in the file

    def place(self, row: int) -> str:
        """The file and line of a row, for a message."""
        return self.sheet.place(self.lines[row])

    def find(self, name: str) -> int:
        """The column of this name, whatever its spacing and letter case."""
        found = [n for n, other in enumerate(self.header) if folded(other) == folded(name)]
        if len(found) > 1:
            found = [n for n in found if self.header[n] == name] or found
        if len(found) > 1:
            raise InputError(
                f"{self.sheet.name} has two columns called {quoted(name)} (columns "
                f"{found[0] + 1} and {found[1] + 1}). Rename one."
            )
        if not found:
            names = [other for other in self.header if other]
            hint = suggestion(name, names) or f" Its columns are {listed(names)}."
            if any(map(is_quantity, names)):
                hint += " If it has no header, name the columns in data.columns."
            raise InputError(f"{self.sheet.name} has no column {quoted(name)}.{hint}")
        return found[0]


def read_table(path: Path, known: Sequence[str] = ()) -> Table:
    """The table in a CSV, TSV or xlsx file. `known` names that its header should hold."""
    return with_header(read_sheet(read_bytes(path, limits.FILE_BYTES), path.name), known)


def with_header(sheet: Sheet, known: Sequence[str]) -> Table:
    """Any title above the header is passed over."""
    wanted = set(map(folded, known))

    def likeness_to_header(line: int) -> tuple[bool, int]:
        cells = [cell for cell in sheet.rows[line] if cell]
        has_known = len(cells) > 1 and not wanted.isdisjoint(map(folded, map(unquoted, cells)))
        return has_known, sum(not is_quantity(cell) for cell in cells)

    top = list(islice(sheet.rows, _HEADER_WITHIN))
    if not top:
        raise InputError(f"{sheet.name} is empty. Give it a header and at least one row.")
    start = max(top, key=likeness_to_header)
    header = [_UNNAMED.sub("", " ".join(unquoted(name).split())) for name in sheet.rows[start]]
    is_surely_header, _ = likeness_to_header(start)
    for line in top[: top.index(start)]:
        numbers = sum(map(is_quantity, sheet.rows[line]))
        if is_surely_header and numbers >= max(2, len(header) - 1):
            raise InputError(
                f"{sheet.place(line)} looks like data, but is above the header on line {start}. "
                "Move the header to the top; or, if there is none, set data.columns."
            )
    lines = [line for line in sheet.rows if line > start]
    if sheet.delimiter == " " and all(
        len(sheet.rows[line]) == len(header) + 1 and sheet.rows[line][0] == str(n)
        for n, line in enumerate(lines, 1)
    ):
        header = ["", *header]  # R numbers the rows in a column that has no heading
    return _table(sheet, header, lines)


def with_columns(sheet: Sheet, columns: Sequence[str]) -> Table:
    """The table of a sheet whose columns the lesson names."""

    def is_heading(line: int) -> bool:
        cells = [folded(cell) for cell in sheet.rows[line] if cell]
        is_title = len(cells) == 1 and not is_quantity(cells[0])
        return is_title or cells == [folded(name) for name in columns]

    lines = list(dropwhile(is_heading, sheet.rows))
    if lines and (widest := max(len(sheet.rows[line]) for line in lines)) < len(columns):
        raise InputError(
            f"data.columns has {len(columns)} names, but the rows of {sheet.name} have "
            f"{counted(widest, 'cell')}. Give one name for each column."
        )
    return _table(sheet, [name.strip() for name in columns], lines)


def _table(sheet: Sheet, header: list[str], lines: list[int]) -> Table:
    if not lines:
        raise InputError(f"{sheet.name} has no rows of data. Give it at least one.")
    rows, width = [], len(header)
    for line in lines:
        row = sheet.rows[line]
        if len(row) != width:
            # Editors drop the empty cells that end a line; a typed row that is short is a slip.
            if any(row[width:]) or (len(row) < width and not sheet.delimiter):
                raise InputError(
                    f"{sheet.place(line)} has {counted(len(row), 'cell')} for "
                    f"{counted(width, 'column')}. Give each column one name and one cell, with "
                    "quotes round a cell that holds a comma."
                )
            row = (row + [""] * width)[:width]
        rows.append(row)
    return Table(sheet, header, rows, lines)
