"""The cells of a text table or an xlsx file, as text."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce

from nnlecture import limits
from nnlecture.errors import InputError, suggestion
from nnlecture.faults import listed
from nnlecture.tables.cells import is_quantity
from nnlecture.tables.files import decode, unpacked

_DELIMITERS = "\t;|,"  # the comma is last, since it loses a tie: it may be a decimal mark
_SAMPLE = 100_000  # characters by which the delimiter is chosen
_SHARED_CELLS = 1024  # equal cells share one string, or a table of pixels would fill the memory


@dataclass(frozen=True)
class Sheet:
    name: str  # for messages
    rows: dict[int, list[str]]  # by line number; cells are stripped, and blank rows left out
    delimiter: str | None = None  # None where the cells came with their types

    @classmethod
    def of_values(cls, name: str, rows: Iterable[Iterable[object]]) -> Sheet:
        texts = ([_as_text(value) for value in row] for row in rows)
        return cls(name, {line: row for line, row in enumerate(texts, 1) if any(row)})

    def place(self, line: int) -> str:
        return f"{self.name} {'line' if self.delimiter else 'row'} {line}"


def read_sheet(content: bytes, name: str, sheet: str | None = None) -> Sheet:
    if name.lower().endswith(".xlsx"):
        return _read_workbook(content, name, sheet)
    if name.lower().endswith(".gz"):
        content = unpacked(content, name, limits.FILE_BYTES)
    if name.lower().endswith((".xls", ".ods", ".numbers")) or content.startswith(b"PK\3\4"):
        raise InputError(f"{name} is in a form that is not read. Save it as .xlsx or as CSV.")
    return _read_text(decode(content, name), name)


def _check_size(name: str, rows: int, columns: int, most_cells: int = limits.CELLS) -> None:
    for count, limit, what in (
        (rows - 1, limits.ROWS, "rows"),  # the header is not counted
        (columns, limits.COLUMNS, "columns"),
        (rows * columns, most_cells, "cells"),
    ):
        if count > limit:
            raise InputError(f"{name} has {count:,} {what}; the limit is {limit:,}. Use fewer.")


def _as_text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()


def _read_text(text: str, name: str) -> Sheet:
    delimiter = _delimiter_of(text[:_SAMPLE])
    if delimiter == " ":
        text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    else:  # a strict reader refuses spaces after a closing quote
        text = re.sub(rf'" +(?=[{delimiter}\n]|$)', '"', text)
    # Spreadsheets may save a million blank rows, and a Markdown page puts a fence round a table.
    blank = re.compile(rf"(?:[{delimiter} ]*|```\w*)\n?")

    def lines() -> Iterator[str]:
        for line in re.finditer(r".*\n|.+", text):
            yield "\n" if blank.fullmatch(line[0]) else line[0]

    marks = [line.count(delimiter) for line in lines() if line != "\n"]
    if marks:  # roughly, before the slow part
        _check_size(name, len(marks), sum(marks) // len(marks) + 1)

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    stripped = lru_cache(_SHARED_CELLS)(str.strip)
    rows, line = {}, 1
    try:
        for cells in reader:
            if any(row := list(map(stripped, cells))):
                rows[line] = row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name} line {line} cannot be split into cells ({error}). Check that its quotes pair."
        ) from None
    _check_size(name, len(rows), max(map(len, rows.values()), default=0))
    return Sheet(name, rows, delimiter)


def _delimiter_of(sample: str) -> str:
    def split(lines: Iterable[str], mark: str) -> list[list[str]]:
        return list(csv.reader(lines, delimiter=mark, skipinitialspace=True))

    alike = {mark: _rows_alike(split(io.StringIO(sample), mark)) for mark in _DELIMITERS}
    # Text has spaces too, so they part a row only if no other mark stands between its cells.
    spaced = split((" ".join(line.split()) for line in sample.split("\n")), " ")
    alike[" "] = _rows_alike(row for row in spaced if not any(map(_holds_delimiter, row)))
    return max(alike, key=alike.__getitem__)


def _holds_delimiter(cell: str) -> bool:
    return bool(re.search("[,;|]", cell)) and " " not in cell and not is_quantity(cell)


def _rows_alike(rows: Iterable[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _read_workbook(content: bytes, name: str, wanted: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _check_workbook_size(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if wanted and wanted not in book.sheet_names:
            hint = suggestion(wanted, book.sheet_names) or f" It has {listed(book.sheet_names)}."
            raise InputError(f'data.sheet: {name} has no sheet "{wanted}".{hint}')
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        titles = [wanted] if wanted else visible
        sheets = {t: book.get_sheet_by_name(t, load_merged_cells=False) for t in titles}
    except CalamineError, zipfile.BadZipFile, zlib.error:
        raise InputError(f"{name} is damaged, or is not an xlsx file. Save it again.") from None

    tables = [title for title, sheet in sheets.items() if sheet.height > 1 and sheet.width > 1]
    if len(tables) > 1:
        raise InputError(f"{name} has tables on sheets {listed(tables)}. Choose with data.sheet.")
    if not tables:
        raise InputError(f"{name} holds no table. It needs a header, a row and two columns.")
    return Sheet.of_values(name, sheets[tables[0]].to_python(skip_empty_area=False))


def _check_workbook_size(content: bytes, name: str) -> None:
    """The library builds a sheet's whole rectangle, so one far-off cell could fill the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            megabytes = limits.UNPACKED_BYTES // 10**6
            raise InputError(f"{name} unpacks to over {megabytes} MB. Save its table as CSV.")
        for part in archive.namelist():
            filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', archive.read(part))
            if filled:
                letters = max({column for column, _ in filled}, key=lambda c: (len(c), c))
                columns = reduce(lambda n, letter: 26 * n + letter - ord("A") + 1, letters, 0)
                _check_size(name, int(filled[-1][1]), columns, limits.WORKBOOK_CELLS)
