"""The answers to every worksheet, a row for each variant.

It is a workbook, since a spreadsheet reads a CSV's 007 as a number and its =A1 as a formula.
"""

from datetime import datetime
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from nnlecture.batch.summary import Outcome
from nnlecture.tables.cells import number

MARKING = "answers.xlsx"


def write_marking(outcomes: list[Outcome], folder: Path) -> None:
    answers = [outcome.summary.answers if outcome.summary else {} for outcome in outcomes]
    labels = list(dict.fromkeys(label for given in answers for label in given))
    keys = list(dict.fromkeys(key for outcome in outcomes for key in outcome.variant.settings))
    with Workbook(folder / MARKING) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that its bytes repeat
        sheet = book.add_worksheet("Answers")
        sheet.add_write_handler(str, Worksheet.write_string)  # never a formula or a link
        sheet.write_row(0, 0, ["name", "folder", *keys, *labels], book.add_format({"bold": True}))
        for row, (outcome, given) in enumerate(zip(outcomes, answers, strict=True), 1):
            variant = outcome.variant
            settings = [variant.settings.get(key) for key in keys]
            figures = [_as_number(given[label]) if label in given else None for label in labels]
            sheet.write_row(row, 0, [variant.name, variant.folder, *settings, *figures])
        sheet.freeze_panes(1, 1)
        sheet.autofit()


def _as_number(figure: str) -> float | str:
    value = number(figure, "point")
    return figure if value is None else value
