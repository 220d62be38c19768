"""What the text of a cell means: a number, a yes or no, a name, or nothing."""

import re
import unicodedata
from collections.abc import Iterable

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", ".", "-", "--", "–", "—"}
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


def folded(name: str) -> str:
    """A name or a label as it is compared: spacing and letter case make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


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
