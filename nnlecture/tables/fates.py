"""Why a column that nobody chose should not be an input. Each reason follows its column's name."""

import re

import numpy as np

from nnlecture.engine import Array
from nnlecture.tables.columns import Cells

MOST_VALUES = 20  # of a category that nobody chose
_NEARLY_ALL = 0.99  # of the rows; scaling would make the few others huge
_SAMPLE = 1000  # values
_LONGEST_LABEL = 6  # words, on average
_COUNTING_ROWS = 8  # fewer values than this may well go up in ones by chance
_REPEATS = 7  # rows that must repeat a pairing of two columns' values, for it not to be chance
_ID_NAME = re.compile(r"\b(id|uuid)\b|^(index|idx|rows?|rownames|#)$")
_SERIAL_NAME = re.compile(r"\b(no|nr|num|number|roll|serial|code|sno|key|ticket)\.?$")
_CODE_NAME = re.compile(r"\b(zip|post(al)? ?code|zipcode|pin ?code|(tele)?phone( no| number)?)$")


def words_of(name: str) -> list[str]:
    """The words in a name such as body_mass or RollNumber."""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z])|_", " ", name).split()


def unfit(column: Cells) -> str | None:
    """What its text alone shows."""
    rows = len(column.codes)
    if column.kind == "empty":
        return "is empty"
    if 2 * column.gaps > rows:
        return f"is mostly empty: {column.gaps:,} of {rows:,} rows lack a value"
    if column.holds_dates:
        return "holds dates or times"
    name = " ".join(words_of(column.name)).lower()
    if _ID_NAME.search(name) and column.kind != "yes-no":
        return "looks like an ID"
    if column.kind == "numbers" and _holds_codes(column, name):
        return "holds codes, such as postcodes or phone numbers, that measure nothing"
    return _free_text(column) if column.kind == "labels" else None


def _holds_codes(column: Cells, name: str) -> bool:
    texts = [column.texts[code] for code in np.flatnonzero(~column.missing)[:_SAMPLE]]
    if min(map(len, texts)) < 4 or not all(map(str.isdigit, texts)):
        return False
    return bool(_CODE_NAME.search(name)) or any(text.startswith("0") for text in texts)


def _free_text(column: Cells) -> str | None:
    if len(column.texts) > 10 * MOST_VALUES:  # too many for other spellings to explain
        return f"holds free text or names: {len(column.present):,} different values"
    count, rows = len(column.labels), len(column.codes) - column.gaps
    words = sum(len(label.split()) for label in column.labels) / count
    is_varied = count > 0.6 * rows and (count > 2 or count == rows)
    if is_varied or words > _LONGEST_LABEL:
        return f"holds free text or names: {count:,} different values in {rows:,} rows"
    if count > MOST_VALUES:
        return f"has {count} different values, too many for a category"
    if count > 1 and column.counts[~column.missing].max() > _NEARLY_ALL * rows:
        return "is the same in nearly every row"
    return None


def is_constant(values: Array) -> bool:
    return len(values) > 1 and bool(np.nanmin(values) == np.nanmax(values))


def numbers_rows(name: str, values: Array) -> bool:
    """Whether these are whole numbers, all different, that count in ones or are called a number."""
    if (np.nan_to_num(values) % 1).any():
        return False
    steps = np.diff(np.sort(values[~np.isnan(values)]))
    is_counting = len(steps) + 1 >= _COUNTING_ROWS and bool((steps == 1).all())
    is_named = bool(_SERIAL_NAME.search(" ".join(words_of(name)).lower()))
    return is_counting or (is_named and len(steps) > 0 and bool(steps.all()))


def are_copies(first: Array, second: Array, are_amounts: bool) -> bool:
    """Whether two columns say the same: in other units if both are amounts, or by other names."""
    stride = 1 + len(first) // (5 * _SAMPLE)  # long columns are judged by some of their rows
    first, second = first[::stride], second[::stride]
    both = ~np.isnan(first + second)
    if both.sum() < max(2, 0.9 * min(np.isfinite(first).sum(), np.isfinite(second).sum())):
        return False
    first, second = first[both], second[both]
    if are_amounts:
        if not (np.ptp(first) and np.ptp(second)):
            return False
        unexplained = 1 - np.corrcoef(first, second)[0, 1] ** 2
        if unexplained > 1e-4:
            return False
        if len(set(first[:_SAMPLE].tolist())) > 2:  # two values always lie on a line
            return len(first) >= (4 if unexplained < 1e-12 else 20)
    pairs = set(zip(first.tolist(), second.tolist(), strict=True))
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({b for _, b in pairs})
    commonest = int(np.unique_counts(first).counts.max()) if is_one_to_one else 0
    return is_one_to_one and len(first) - len(pairs) >= _REPEATS and len(first) - commonest >= 3
