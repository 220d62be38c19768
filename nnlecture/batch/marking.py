"""The answers to every worksheet, a row for each variant.

It is a workbook, since a spreadsheet reads a CSV's 007 as a number and its =A1 as a formula.
"""

import re
from datetime import datetime
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from nnlecture.batch.summary import Outcome
from nnlecture.script.catalogue import Catalogue
from nnlecture.tables.cells import number

MARKING = "answers.xlsx"


def write_marking(outcomes: list[Outcome], script: Catalogue, folder: Path) -> None:
    answers = [outcome.summary.answers if outcome.summary else {} for outcome in outcomes]
    labels = list(dict.fromkeys(label for given in answers for label in given))
    keys = list(dict.fromkeys(key for outcome in outcomes for key in outcome.variant.settings))
    with Workbook(folder / MARKING) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that its bytes repeat
        sheet = book.add_worksheet(_sheet_name(script("batch.table.sheet")))
        sheet.add_write_handler(str, Worksheet.write_string)  # never a formula or a link
        headings = [script("batch.table.name"), script("batch.table.folder"), *keys, *labels]
        sheet.write_row(0, 0, headings, book.add_format({"bold": True}))
        for row, (outcome, given) in enumerate(zip(outcomes, answers, strict=True), 1):
            variant = outcome.variant
            settings = [variant.settings.get(key) for key in keys]
            figures = [_as_number(given[label]) if label in given else None for label in labels]
            sheet.write_row(row, 0, [variant.name, variant.folder, *settings, *figures])
        sheet.freeze_panes(1, 1)
        sheet.autofit()


def _sheet_name(name: str) -> str:
    """As Excel allows it."""
    return re.sub(r"[][:*?/\\']", " ", name)[:31]


def _as_number(figure: str) -> float | str:
    value = number(figure, "point")
    return figure if value is None else value
