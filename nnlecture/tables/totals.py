"""Telling a row of totals or averages from a row of data."""

import math
import re

import numpy as np

from nnlecture.engine import Array
from nnlecture.errors import InputError
from nnlecture.tables.columns import Cells
from nnlecture.tables.table import Table

SUMMARY = re.compile(r"(?i)(grand |sub-?)?(totals?|sum|mean|average|avg|median)[.:]?")
_FOOTER_ROWS = 3
_SUMMED_ROWS = 4  # fewer rows than this may well add up to the next by chance
_COINCIDENCE = 1e-3  # a match that is likelier than this is taken for data
_SAMPLE = 1000  # values by which the steps of a column are judged


def refuse_totals_by_name(column: Cells) -> None:
    """A subtotal, or a lone "Total" or "Mean" at an end. Elsewhere such a word is a label."""
    at_ends = {column.codes[0], *column.codes[-_FOOTER_ROWS:]}
    for code in column.worded:
        word = column.texts[code].lower()
        if not SUMMARY.fullmatch(word):
            continue
        is_lone = code in at_ends and column.counts[code] == 1
        # Among labels that repeat, "Average" is a grade; its numbers are still checked.
        is_grade = word == "average" and column.kind == "labels" and column.repeats
        if word.startswith("sub") or (is_lone and not is_grade):
            raise _totals_error(column.table, column.first_row(code))


def refuse_totals_by_sum(table: Table, features: Array) -> None:
    """A first or last row in which every feature is the sum of all the others."""
    if len(features) <= _SUMMED_ROWS:
        return
    for row in (0, len(features) - 1):
        others = features[:-1] if row else features[1:]
        is_sum = np.isclose(features[row], list(map(np.nansum, others.T)), rtol=1e-6, atol=0).all()
        if is_sum and (np.abs(features[row]) > np.abs(np.nan_to_num(others)).max(axis=0)).any():
            raise _totals_error(table, row)


def refuse_totals_by_value(table: Table, numbers: Array) -> None:
    """A row at an end in which each number is its column's mean or sum, to the digits it has."""
    complete = np.isfinite(numbers.sum(axis=1))
    footer = range(len(numbers))[-_FOOTER_ROWS:]
    for row, others in [(0, slice(1, None)), *((row, slice(row)) for row in footer)]:
        enough = complete[others].sum() >= _SUMMED_ROWS
        if complete[row] and enough and _summarises(numbers[row], numbers[others]):
            raise InputError(
                f"{table.place(row)} looks like a row of totals or averages: each number is the "
                "sum or the mean of its column. Delete it; if it is data, move it among the rest."
            )


def _summarises(row: Array, others: Array) -> bool:
    units = []
    for value, column in zip(row, others.T, strict=True):
        units.append(max(10.0 ** -len(_decimals(value)), 1e-9 * np.nanmax(np.abs(column))))
        summaries = np.array([np.nanmean(column), np.nansum(column)])
        if np.abs(summaries - value).min() > 0.501 * units[-1]:
            return False
    unit = np.array(units)
    return _chance_of_match(row, others[np.isfinite(others).all(axis=1)], unit) < _COINCIDENCE


def _decimals(value: float) -> str:
    return np.format_float_positional(value).partition(".")[2]


def _chance_of_match(row: Array, others: Array, unit: Array) -> float:
    """How often a row of normal data would fall on the mean. Coarse or linked columns often do."""
    offsets = np.round((others - row) / unit)
    offsets = offsets[:, np.ptp(offsets, axis=0) > 0]
    if not offsets.size:
        return 1.0
    # Counted in each column's own steps, since one of 10, 20 and 30 has few values to choose from.
    steps = offsets / [math.gcd(*map(int, column[:_SAMPLE])) or 1 for column in offsets.T]
    # Along their principal axes, so that linked columns count once. Rounding adds the 1/12.
    variances = np.linalg.eigvalsh(np.atleast_2d(np.cov(steps.T))).clip(min=0) + 1 / 12
    return float(np.prod((2 * np.pi * variances) ** -0.5))


def _totals_error(table: Table, row: int) -> InputError:
    return InputError(f"{table.place(row)} looks like a row of totals or averages. Delete it.")
