"""What the text of a cell means: a number, a yes or no, a name, or nothing."""

import re
import unicodedata
from collections.abc import Iterable

_SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!")
_NO_VALUE = ("", "na", "n/a", "n.a.", "<na>", "nan", "null", "?", ".", "-", "--", "–", "—")
USUAL_MISSING = frozenset((*_NO_VALUE, *_SPREADSHEET_ERRORS))
_YES_NO = {
    **dict.fromkeys(("no", "n", "false", "0", "0.0"), 0.0),
    **dict.fromkeys(("yes", "y", "true", "1", "1.0"), 1.0),
}


def _number_pattern(mark: str, other_mark: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?:(?:[{other_mark}\s'’]\d{{2}})*[{other_mark}\s'’]\d{{3}})+"
    digits = rf"(?:\d+|{thousands})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+−]?\d+)?")


_NUMBER = {"point": _number_pattern(".", ","), "comma": _number_pattern(",", ".")}
_NOT_PART_OF_VALUE = {"point": re.compile(r"[,\s'’]"), "comma": re.compile(r"[.\s'’]")}
_QUANTITY = re.compile(
    r"[-+−(']?[$€£¥₹]?\s?[-+−]?[.,]?\d[\d.,\s'’]*(?:[eE][-+−]?\d+)?"
    r"(?!st$|nd$|rd$|th$)[$€£¥₹%°)]?[^\W\d]{0,4}"
    r"|[-+−]?(?i:inf|infinity|∞)"
)
_WITH_UNIT = re.compile(
    r"(?P<sign>[-+−]?)(?P<before>[$€£¥₹]\s?)?(?P<digits>[-+−]?[.,]?\d(?:[\d.,\s'’]*\d)?)"
    r"(?(before)|(?P<after>\s?(?:[$€£¥₹%]|°[CF]?)|\s[^\W\d][^\s\d]{0,7}))"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s?(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}"
    r"|(?:19|20)\d\d(?:[-/](?:0[1-9]|1[0-2])|(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]))"
    rf"|(?:\d\d?[-\s])?{_MONTH}[-\s](?:\d\d?,?\s)?(?:\d\d){{1,2}}|\d\d?[-\s]{_MONTH})"
    rf"(?:[T\s]{_TIME})?|{_TIME}",
    re.IGNORECASE,
)


def folded(name: str) -> str:
    """A name or a label as it is compared: spacing and letter case make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def missing_marks(typed: Iterable[str]) -> frozenset[str]:
    """The marks in lower case, with the other ways in which a whole number may be saved."""
    marks = {"", *(mark.strip().lower().replace("−", "-") for mark in typed)}
    wholes = [mark for mark in marks if re.fullmatch(r"-?\d+", mark)]
    marks |= {f"{n}{point}{'0' * zeros}" for n in wholes for point in ".," for zeros in range(1, 7)}
    return frozenset(marks | {mark.replace("-", "−") for mark in marks})


def unquoted(cell: str) -> str:
    """Some programs put each label in single quotes."""
    return cell[1:-1].strip() if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


def without_unit(cell: str) -> tuple[str, str]:
    """The number and the unit of a cell such as 85%, $5 or 3 kg. Any other has no unit."""
    found = _WITH_UNIT.fullmatch(cell)
    if not found:
        return cell, ""
    return found["sign"] + found["digits"], (found["before"] or found["after"] or "").strip()


def is_date(cell: str) -> bool:
    """Whether a cell is a date or a time of day."""
    return _DATE.fullmatch(cell) is not None


def yes_or_no(cell: str) -> float | None:
    return _YES_NO.get(cell.lower())


def is_quantity(cell: str) -> bool:
    """Whether a cell was meant as a number, even one that is refused, such as 5 kg or inf."""
    return _QUANTITY.fullmatch(cell) is not None


def number(cell: str, decimal: str) -> float | None:
    """A cell's value, where the decimal mark is a "point" or a "comma"."""
    if not _NUMBER[decimal].fullmatch(cell):
        return None
    return float(_NOT_PART_OF_VALUE[decimal].sub("", cell).replace(",", ".").replace("−", "-"))


def decimal_shown_by(cells: Iterable[str]) -> str | None:
    """The mark of the first cell that reads only one way: 6,8 does, and 1,234 does not."""
    for cell in cells:
        marks = [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
        if len(marks) == 1:
            return marks[0]
    return None
