"""One column of a table: what kind it is, and its values as numbers or as labels."""

import math
import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import count, filterfalse
from operator import itemgetter
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nnlecture import limits
from nnlecture.engine import Array
from nnlecture.errors import InputError
from nnlecture.faults import counted, quoted
from nnlecture.tables.cells import (
    USUAL_MISSING,
    decimal_shown_by,
    folded,
    is_date,
    number,
    unquoted,
    without_unit,
    yes_or_no,
)
from nnlecture.tables.table import Table

Kind = Literal["empty", "yes-no", "numbers", "labels"]

_SAMPLE = 500  # different cells by which a column's kind is judged
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]*)?")
_INFINITY = re.compile(r"(?i)[-+−]?(inf|infinity|∞)")


class Cells:
    """A column as its different `texts`, and each row's index into them.

    Each rule then looks at a text once, however many rows hold it.

    >>> age = Cells(table, table.find("age"))
    >>> age.kind, age.numbers("point")
    ('numbers', array([22., nan, 26.]))
    """

    def __init__(self, table: Table, index: int, marks: frozenset[str] | None = None) -> None:
        """`marks` are those of a missing cell, if the lesson gives its own."""
        self.table, self.index, self.name, self.marks = table, index, table.header[index], marks
        cells = map(itemgetter(index), table.rows)
        code_of: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(table.rows))
        self.codes = codes.astype(np.min_scalar_type(len(code_of)))
        self.counts = np.bincount(self.codes).astype(np.int32)
        self.texts = list(code_of)
        self._values: dict[str, Array] = {}
        # The texts that are more than a plain number, which numpy reads quickly.
        self.worded = [code_of[text] for text in filterfalse(_PLAIN.fullmatch, code_of)]
        for code in self.worded:
            self.texts[code] = unquoted(self.texts[code])

    def first_row(self, code: int) -> int:
        return int(np.argmax(self.codes == code))

    def cited(self, code: int) -> str:
        """Where a text first stands, for a message."""
        place = self.table.place(self.first_row(code))
        return f"{place}: {quoted(self.texts[code])} in column {quoted(self.name)}"

    @cached_property
    def kind(self) -> Kind:
        present = np.flatnonzero(~self._marked)[:_SAMPLE]
        if not len(present):
            return "empty"
        texts, counts = [self.texts[code] for code in present], self.counts[present]
        if all(yes_or_no(text) is not None for text in texts):
            return "yes-no"
        numeric = np.array([_is_number(text) for text in texts])
        units = {without_unit(text)[1] for text in texts} - {""}
        if 2 * counts[numeric].sum() < counts.sum() or (len(units) > 1 and self.repeats):
            return "labels"
        # A scale such as 0, 1, 2, 3+ is a few labels, each of which comes again and again.
        is_scale = len(texts) <= limits.OUTPUTS and counts.sum() >= 3 * len(texts)
        steps = [text[0].isdigit() or text == "more" for text in np.array(texts)[~numeric]]
        return "labels" if is_scale and steps and all(steps) and counts.min() > 1 else "numbers"

    @property
    def repeats(self) -> bool:
        """Whether its values come several times each, as a category's do."""
        counts = self.counts[~self._marked]
        return bool(len(counts) <= 0.6 * counts.sum())

    @property
    def holds_dates(self) -> bool:
        present = np.flatnonzero(~self._marked)[:_SAMPLE]
        dates = sum(is_date(self.texts[code]) for code in present)
        return dates > 0.9 * len(present)

    @cached_property
    def _marked(self) -> NDArray[np.bool_]:
        marks = USUAL_MISSING if self.marks is None else self.marks
        marked = np.zeros(len(self.texts), bool)
        for code in range(len(marked)) if any(map(_PLAIN.fullmatch, marks)) else self.worded:
            marked[code] = self.texts[code].lower() in marks
        return marked

    @cached_property
    def label_like_marks(self) -> list[int]:
        """The usual marks of a missing cell that fit among these labels: - by +, or NA by EU."""
        if self.marks is not None or self.kind != "labels":
            return []
        labels = [text for text, mark in zip(self.texts, self._marked, strict=True) if not mark]
        like = {"-"} if "+" in labels else set()
        like |= {"NA"} if all(re.fullmatch("[A-Z]{2,5}", text) for text in labels) else set()
        if not any(len(text) == len("NA") for text in labels):
            like -= {"NA"}
        return [code for code, text in enumerate(self.texts) if text in like]

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        """For each text, whether it stands for no value."""
        missing = self._marked.copy()
        missing[self.label_like_marks] = False
        if self.marks is None and self.kind != "labels":
            missing[[code for code in self.worded if self.texts[code].lower() == "none"]] = True
        return missing

    @property
    def present(self) -> list[str]:
        return [self.texts[code] for code in np.flatnonzero(~self.missing)]

    @property
    def gaps(self) -> int:
        """How many rows lack a value."""
        return int(self.counts[self.missing].sum())

    @cached_property
    def unit(self) -> str:
        """The sign or unit that most of its numbers carry, if any."""
        if self.kind != "numbers":
            return ""
        sample = np.flatnonzero(~self.missing)[:_SAMPLE]
        return Counter(without_unit(self.texts[code])[1] for code in sample).most_common(1)[0][0]

    def digits(self, code: int) -> str:
        """A text without the column's unit."""
        digits, unit = without_unit(self.texts[code])
        return digits if unit == self.unit else self.texts[code]

    def values(self, decimal: str) -> Array:
        """Each text's number: nan if it is missing, and inf if it cannot be read."""
        if decimal not in self._values:
            self._values[decimal] = self._read(decimal)
        return self._values[decimal]

    def _read(self, decimal: str) -> Array:
        texts: list[str | float] = list(self.texts)
        for code in self.worded if decimal == "point" and not self.unit else range(len(texts)):
            texts[code] = self._value(code, decimal)
        values = np.array(texts, dtype=np.float64)
        if self.kind == "yes-no":
            values = np.array([yes_or_no(text) for text in self.texts], dtype=np.float64)
        values[self.missing] = math.nan
        return values

    def _value(self, code: int, decimal: str) -> float:
        value = number(self.digits(code), decimal)
        lacks_unit = without_unit(self.texts[code])[1] != self.unit and value
        if value is None or lacks_unit or abs(value) > limits.LARGEST_VALUE:
            return math.inf
        return value

    def numbers(self, decimal: str) -> Array:
        """Each row's value, or nan. Yes and no are 1 and 0."""
        values = self.values(decimal)
        if len(refused := np.flatnonzero(np.isinf(values))):
            others = counted(len(refused) - 1, "other such value")
            more = f" The column has {others}." if len(refused) > 1 else ""
            problem = self._problem_with(int(refused[0]), decimal)
            raise InputError(f"{self.cited(int(refused[0]))} {problem}{more}")
        if 0 < np.abs(np.nan_to_num(values)).max() < limits.SMALLEST_COLUMN:
            raise InputError(
                f"{self.table.sheet.name}: all of column {quoted(self.name)} is below "
                f"{limits.SMALLEST_COLUMN:g}. Use a smaller unit."
            )
        return values[self.codes]

    def _problem_with(self, code: int, decimal: str) -> str:
        value = number(self.digits(code), decimal)
        if value is not None and abs(value) > limits.LARGEST_VALUE:
            return f"is beyond the limit of ±{limits.LARGEST_VALUE:g}. Use a larger unit."
        if value is not None:
            return f"lacks the {self.unit} of the others. Write all the numbers in one way."
        if decimal_shown_by([self.digits(code)]):
            return f"does not use the decimal {decimal}. Write all the numbers in one way."
        return "is not a plain, finite number. Correct it, or list it in data.missing."

    @cached_property
    def labels(self) -> dict[str, str]:
        """The labels as they are compared, in sorted order; each as it is most often typed."""
        spellings: dict[str, str] = {}
        for code in np.argsort(-self.counts, kind="stable"):
            if not self.missing[code]:
                text = self.texts[code]
                spellings.setdefault(label_of(text), " ".join(text.split()))
        return dict(sorted(spellings.items(), reverse=set(spellings) == {"-", "+"}))

    def label_numbers(self, labels: dict[str, str]) -> Array:
        """Each row's place among these labels: nan if it has no value, and inf if another."""
        places = {label: place for place, label in enumerate(labels)}
        values = np.array([places.get(label_of(text), math.inf) for text in self.texts], float)
        values[self.missing & (np.isinf(values) | (labels is self.labels))] = math.nan
        return values[self.codes]


def label_of(text: str) -> str:
    """A label as it is compared."""
    return folded(text).rstrip(".")


def _is_number(text: str) -> bool:
    digits = without_unit(text)[0]
    is_read = any(number(digits, mark) is not None for mark in ("point", "comma"))
    return is_read or _INFINITY.fullmatch(text) is not None
