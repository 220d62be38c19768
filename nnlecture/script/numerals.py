"""Numbers as a language writes them. The code makes them with a decimal point, as Python does."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from icu4py.messageformat import MessageFormat

_POINT = re.compile(r"(?<=\d)\.(?=\d)")
_BETWEEN_INDICES = re.compile(r"(?<=\d),(?=\d)")  # it would pass for a decimal comma
_TEXT_OR_MARK = re.compile(rf"\\text\{{[^}}]*\}}|{_POINT.pattern}|(?<!\\),(?= )")


@dataclass(frozen=True)
class Numerals:
    """A language's marks in numbers.

    >>> numerals_of("fr").written("−0.42")
    '−0,42'
    """

    locale: str
    point: str  # before the decimals

    def written(self, value: str) -> str:
        """A number, or several. Anything with a letter in it is a name, and stays as typed."""
        if self.point == "." or any(character.isalpha() for character in value):
            return value
        return self._with(self.point, value)

    def in_latex(self, formula: str) -> str:
        r"""The braces keep TeX from spacing a comma as it would in a list. \text is left alone."""
        if self.point == ".":
            return formula
        return self._with(f"{{{self.point}}}", _BETWEEN_INDICES.sub(";", formula))

    def forms_of(self, number: float) -> tuple[str, str]:
        """As ICU writes it in a message, and as we do.

        We keep to the digits 0 to 9, as formulas do. Where a point would part the thousands, and
        so pass for a decimal point, a thin space parts them.
        """
        ours = _formatted(number, _with_our_digits(self.locale))
        return _formatted(number, self.locale), ours if self.point == "." else ours.replace(
            ".", "\u202f"
        )

    @staticmethod
    def _with(point: str, text: str) -> str:
        """Beside decimal commas, a list is parted by semicolons."""
        if not _POINT.search(text):
            return text
        marks = {".": point, ",": ";"}
        return _TEXT_OR_MARK.sub(lambda found: marks.get(found[0], found[0]), text)


@cache
def numerals_of(locale: str) -> Numerals:
    return Numerals(locale, point=_formatted(1.5, _with_our_digits(locale))[1])


def _with_our_digits(locale: str) -> str:
    return f"{locale.replace('-', '_')}@numbers=latn"


@lru_cache(1000)
def _formatted(number: float, locale: str) -> str:
    return MessageFormat("{number, number}", locale).format({"number": number})
