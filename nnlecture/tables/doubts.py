"""Refusing what could be read in two ways. Each message names the cell, and the key to set."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import median

import numpy as np

from nnlecture.errors import InputError
from nnlecture.faults import quoted
from nnlecture.tables.cells import decimal_shown_by, is_quantity, number, yes_or_no
from nnlecture.tables.columns import Cells, label_of

_SAMPLE = 200  # different cells of a column by which its marks are judged
_NINES = re.compile(r"-9+(\.9+)?|99+(\.9+)?")
_FAR = 3  # times the range of the other values
_MARK = {"point": ".", "comma": ","}


def decimal_mark(columns: Sequence[Cells]) -> str:
    """Whether these columns of numbers have a decimal "point" or a decimal "comma"."""
    delimiter = columns[0].table.sheet.delimiter if columns else None
    if delimiter is None:
        return "point"
    marked = {column: _marked(column) for column in columns}
    shown = Counter(decimal_shown_by([c.digits(n)]) for c, codes in marked.items() for n in codes)
    del shown[None]
    if shown:
        return str(shown.most_common(1)[0][0])
    usual = "comma" if delimiter == ";" else "point"
    for column, codes in marked.items():
        if codes and _may_be_thousands(column, codes, usual):
            raise InputError(
                f"{column.cited(codes[0])} has a mark that may be for decimals or for thousands. "
                'Set data.decimal to "point" or "comma".'
            )
    return usual


def _marked(column: Cells) -> list[int]:
    """Its first numbers that have a point or a comma."""
    codes: list[int] = []
    for code, text in enumerate(column.texts):
        if ("." in text or "," in text) and not column.missing[code]:
            if any(number(column.digits(code), mark) is not None for mark in _MARK):
                codes.append(code)
            if len(codes) == _SAMPLE:
                break
    return codes


def _may_be_thousands(column: Cells, codes: list[int], usual: str) -> bool:
    """Every mark has three digits after it. That is doubtful in 1.200 beside 850, or 120.000."""
    marked = [column.digits(code) for code in codes]
    if not all(_MARK[usual] in text for text in marked):
        return True
    if column.table.sheet.delimiter != "," and all(text.endswith("000") for text in marked):
        return True
    wholes = [abs(int(text)) for text in column.present if re.fullmatch(r"-?\d{1,3}", text)]
    decimals = median(abs(number(text, usual) or 0) for text in marked)
    return bool(wholes) and max(wholes) > 10 * decimals


def refuse_stand_in(column: Cells, decimal: str) -> None:
    """Surveys write a row of nines, far from every real value, for one that is missing."""
    values = column.values(decimal)
    known = values[np.isfinite(values)]
    if column.marks is not None or not len(known):
        return
    for end in (known.min(), known.max()):
        others = known[known != end]
        if len(others) < 2 or not _NINES.fullmatch(typed := f"{end:.15g}"):
            continue
        is_far = np.abs(others - end).min() > _FAR * np.ptp(others)
        if is_far or (end <= -99 and others.min() >= 0):
            raise InputError(
                f"{column.cited(int(np.argmax(values == end)))} is far from the other values, and "
                f'may stand for a missing one. If it does, set data.missing = ["{typed}", ""]; '
                'if it is real, set data.missing = [""].'
            )


def refuse_mark_as_class(column: Cells) -> None:
    """In a target, taking NA for a gap may lose a class, and taking it for a class may make one."""
    doubtful = [code for code in column.label_like_marks if column.texts[code].isalpha()]
    if column.marks is None and column.kind == "labels" and len(column.labels) == 1:
        doubtful += [int(code) for code in np.flatnonzero(column.missing) if column.texts[code]]
    if doubtful:
        raise InputError(
            f"{column.cited(doubtful[0])} may be a class or a missing value. For a class, set "
            f'data.missing = [""]; otherwise, data.missing = ["{column.texts[doubtful[0]]}", ""].'
        )


def refuse_slips(column: Cells, meant: Collection[str], is_target: bool) -> None:
    """A rare label that is one keystroke from yes or no, or from a common class of the target."""
    counts: Counter[str] = Counter()
    present: list[int] = np.flatnonzero(~column.missing).tolist()
    for code in present:
        counts[label_of(column.texts[code])] += int(column.counts[code])
    answers = sum(count for label, count in counts.items() if yes_or_no(label) is not None)
    common = {"yes", "no", "true", "false"} if answers > 0.7 * counts.total() else set()
    if is_target:
        common |= {label for label, count in counts.items() if count >= 5 and len(label) >= 5}
    for code in present:
        label = label_of(column.texts[code])
        is_rare = counts[label] <= max(1, counts.total() // 100)
        if not is_rare or label in meant or label in common or yes_or_no(label) is not None:
            continue
        if near := sorted(other for other in common if _is_slip(label, other)):
            raise InputError(
                f"{column.cited(code)} may be a slip for {quoted(near[0])}. Correct it, or list it "
                "in data.missing; if it is meant, give it a name in words.classes."
            )


def _is_slip(typed: str, meant: str) -> bool:
    """One letter more, fewer, changed or swapped, in a word: "type a" is no slip for "type b"."""

    def shortened(word: str) -> set[str]:
        return {word, *(word[:n] + word[n + 1 :] for n in range(len(word)))}

    differing = set(typed.split()) ^ set(meant.split())
    is_word = " " not in meant or all(len(word) > 3 for word in differing)
    has_digits = any(map(str.isdigit, "".join(differing)))
    return is_word and not has_digits and not shortened(typed).isdisjoint(shortened(meant))


def refuse_line_of_words(columns: Sequence[Cells], decimal: str) -> None:
    """A line with words in its columns of numbers, and no number: units, a heading or a note."""
    strays = sum(np.isinf(column.values(decimal))[column.codes].astype(int) for column in columns)
    for row in np.flatnonzero(strays)[:_SAMPLE].tolist():
        table = columns[0].table
        cells = table.rows[row]
        is_sparse = sum(map(bool, cells)) < len(cells) or cells == table.header
        if not any(map(is_quantity, cells)) and (len(columns) > 1 or is_sparse):
            raise InputError(
                f"{table.place(row)} holds no number. If it is a line of units, a heading or a "
                "note, delete it."
            )
