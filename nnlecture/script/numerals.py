"""Numbers as a language writes them. The code makes them with a decimal point, as Python does."""

import re
from dataclasses import dataclass
from functools import cache

from icu4py.messageformat import MessageFormat

THIN_SPACE = "\u202f"
_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_TEXT_OR_POINT = re.compile(rf"(\\text\{{[^}}]*\}})|{_POINT.pattern}")


@dataclass(frozen=True)
class Numerals:
    """A language's marks in numbers.

    >>> numerals_of("fr").written("−0.42")
    '−0,42'
    """

    point: str  # before the decimals
    separator: str  # between thousands

    def written(self, value: str) -> str:
        """A number, or several. Anything with a letter in it is a name, and stays as typed."""
        if self.point == "." or any(character.isalpha() for character in value):
            return value
        return _POINT.sub(self.point, value)

    def in_latex(self, formula: str) -> str:
        r"""The braces keep TeX from spacing a comma as it would in a list. \text is left alone."""
        if self.point == ".":
            return formula
        return _TEXT_OR_POINT.sub(lambda found: found[1] or f"{{{self.point}}}", formula)


@cache
def numerals_of(locale: str) -> Numerals:
    sample = MessageFormat("{n, number}", icu_locale(locale)).format({"n": 1234567.5})
    return Numerals(point=sample[-2], separator=re.sub(r"\d", "", sample[:-2])[:1])


def icu_locale(locale: str) -> str:
    """Every language gets the digits 0 to 9, as its formulas do."""
    return f"{locale.replace('-', '_')}@numbers=latn"
