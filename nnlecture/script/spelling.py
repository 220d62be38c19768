"""Turns numbers, symbols and column names into plain words, which is all that the voice gets.

The words come from the script's [speech] table.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from anyascii import anyascii

from nnlecture.script.catalogue import Catalogue
from nnlecture.script.numerals import numerals_of

type Rule = tuple[str, str | Callable[[re.Match[str]], str]]

_NUMBER = r"(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)"
_IN_WORD = r"(?:[^\W_]|[\u0900-\u0963\u0980-\u0dff])"  # \w lacks the vowel signs of India's scripts
_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_LOWERED = "[₀-₉]"
_LONGEST_WHOLE_NUMBER = 15  # digits; past the trillions, a number is read digit by digit
_TYPED_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "->": "→"}


def spell_out(text: str, say: Mapping[str, str], script: Catalogue) -> str:
    """`text` as letters and punctuation only. `say` has the lecturer's own pronunciations."""
    text = unicodedata.normalize("NFC", text)
    text = _replaced(_replaced(text, say), script.table("speech.phrases"))
    speller = _Speller(script)
    for pattern, replacement in (*speller.notation(), *speller.symbols(), *speller.words()):
        text = re.sub(pattern, replacement, text)
    return text.strip(" ,")


def _replaced(text: str, phrases: Mapping[str, str]) -> str:
    """Whole words, in either letter case."""
    written = sorted(filter(None, phrases), key=len, reverse=True)
    if not written:
        return text
    choices = "|".join(f"({re.escape(unicodedata.normalize('NFC', name))})" for name in written)
    whole_words = re.compile(rf"(?<!{_IN_WORD})(?:{choices})(?!{_IN_WORD})", re.IGNORECASE)
    return whole_words.sub(lambda found: phrases[written[(found.lastindex or 1) - 1]], text)


def _any_of(choices: Iterable[str]) -> str:
    """A pattern for the longest of them. With no choices, it matches nothing."""
    return f"(?:{'|'.join(map(re.escape, sorted(choices, key=len, reverse=True))) or '(?!)'})"


class _Speller:
    """Rules, in order: each may leave digits and symbols for the later ones."""

    def __init__(self, script: Catalogue) -> None:
        self.script = script
        self._point = numerals_of(script.locale).point
        self._to_point: Rule = rf"(?<=\d){re.escape(self._point)}(?=\d)", "."

    def notation(self) -> list[Rule]:
        """What the order of the signs means: thousands, units, indices, powers and dashes."""
        script = self.script
        separator = "[,_\u202f]" if self._point == "." else r"[._\s]"
        units = script.table("speech.units")
        long_units = _any_of(unit for unit in units if len(unit) > 1)
        # These are also symbols, so they count as units only where a unit would stand.
        short_units = _any_of(unit for unit in units if len(unit) == 1)
        word_letters = _any_of(letter.lower() for letter in script.table("speech.letter-names"))
        magnitude = _any_of(script("speech.magnitudes").split())
        return [
            (
                rf"(?<!\d)(?<!\d[.,])[1-9]\d{{0,2}}(?:{separator}\d\d)*(?:{separator}\d{{3}})+(?!\d)",
                lambda found: re.sub(r"\D", "", found[0]),
            ),
            self._to_point,
            (_any_of(_TYPED_SIGNS), lambda found: _TYPED_SIGNS[found[0]]),
            # Units: body_mass_g, "mass (g)", "3,750 g".
            (
                rf"(?:(?<=\w\w_)|(?<=\w \()|(?<=\d\s)){short_units}(?=[²³]|\b(?![′'’(-]))",
                lambda found: units[found[0]],
            ),
            (rf"(?<![^\W\d_]){long_units}(?![^\W\d_²³])", lambda found: units[found[0]]),
            (rf"([$£€₹¥])({_NUMBER}(?: {magnitude}(?!{_IN_WORD}))?)", r"\2 \1"),
            # A symbol that is also a word, as the letter a is in English.
            (
                rf"(?<![\w'’]){word_letters}(?=\d|{_RAISED}|{_LOWERED}|[_^′]| ?[=+×]| − )",
                lambda found: found[0].upper(),
            ),
            # Indices are read digit by digit: W²₁₁, W11.
            (
                rf"{_RAISED}*{_LOWERED}+{_RAISED}*|(?<=\b[Wwb])\d\d\b",
                lambda found: f" {self._digit_by_digit(found[0])} ",
            ),
            # Powers: 1.2e-5, 10⁻⁴, x^2.
            (r"(?<=\d)[eE]\+?(-?)0*(\d+)\b", r" × 10^\1\2"),
            (rf"(⁻?{_RAISED}+)", self._power),
            (rf"\^\{{?([-−]?{_NUMBER})\}}?", self._power),
            # Dashes: a range, a sign, a grade such as A-, and a mere joint as in 2-2-1.
            (rf"(?<![\w.-])({_NUMBER})([-–])({_NUMBER})(?!\.?\d|-\d)", self._range),
            (r"(?<![\w)%])[-–](?=\.?\d)|(?<=\d )-(?= \d)", "−"),
            (r"(?<![\w-])([A-Z]{1,2})[-–](?![\w-])", r"\1−"),
            (r"(?<=\d)-|-(?=\d)", " "),
            (r"\s[-–]+\s|—|…|\.\.\.", ", "),
            (r"/\s*(?=∂)", lambda _: f" {script('speech.derivative-by')} "),
            (r"(?<=[a-z]{2})/(?=[a-z]{2})", " "),
        ]

    def symbols(self) -> list[Rule]:
        symbols, greek = self.script.table("speech.symbols"), self.script.table("speech.greek")
        return [
            (
                r"(?<![Ά-ώ])[Α-Ωα-ω]{1,2}(?![Ά-ώ])",  # a longer run is a word
                lambda found: "".join(f" {greek.get(c, c)} " for c in found[0].lower()),
            ),
            (_any_of(symbols), lambda found: f" {symbols[found[0]]} "),
        ]

    def words(self) -> list[Rule]:
        """Leaves only what the voice can read."""
        letters = alphabet(self.script("speech.other-letters"))
        endings = _any_of(self.script("speech.ordinal-endings").split())
        return [
            (rf"\b(\d{{1,6}}){endings}\b", self._ordinal),
            self._to_point,  # the script has written the numbers of a power or a range its own way
            ("[।。]", "."),
            ("[¿¡\u200c\u200d]", ""),
            # A voice can't read other alphabets, but it can read them romanised.
            (rf"[^\x00-\x7f{letters}]+", lambda found: anyascii(found[0])),
            (_NUMBER, self._number),
            ("\xad", ""),  # ICU marks where a long word may break
            (r"(?<=[a-z]{2})(?=[A-Z][a-z])", " "),  # SepalLength
            # What is left goes unsaid, brackets and quotes included.
            (rf"[^{letters}\d'.,;:?!-]+|(?<![{letters}])['-]|['-](?![{letters}])", " "),
            (rf"\.(?=[{letters}]{{2}})", " "),
            (r"\s+", " "),
            (r" (?=[.,;:?!])", ""),
        ]

    def _whole(self, number: int) -> str:
        return self.script("speech.number", number=number).replace(",", "")

    def _digit_by_digit(self, digits: str) -> str:
        return " ".join(self._whole(unicodedata.digit(digit)) for digit in digits)

    def _digits(self, digits: str, most_together: int) -> str:
        if digits.startswith("0") or len(digits) > most_together:
            return self._digit_by_digit(digits)
        return self._whole(int(digits or 0))

    def _number(self, found: re.Match[str]) -> str:
        whole, _, decimals = found[0].partition(".")
        words = self._digits(whole, _LONGEST_WHOLE_NUMBER)
        if decimals:
            zeros, rest = (
                decimals[: len(decimals) - len(decimals.lstrip("0"))],
                decimals.lstrip("0"),
            )
            together = int(self.script("speech.decimals-together"))
            after = f"{self._digit_by_digit(zeros)} {rest and self._digits(rest, together)}"
            words = self.script("speech.decimal", whole=words, decimals=after)
        return f" {words} "

    def _ordinal(self, found: re.Match[str]) -> str:
        return self.script("speech.ordinal", number=int(found[1]))

    def _power(self, found: re.Match[str]) -> str:
        exponent = unicodedata.normalize("NFKC", found[1]).replace("-", "−")
        return f" {self.script('speech.power', exponent=exponent)} "

    def _range(self, found: re.Match[str]) -> str:
        low, dash, high = found.groups()
        if dash == "-" and float(low) >= float(high):
            return found[0]
        return self.script("speech.range", low=low, high=high)


def alphabet(other_letters: str) -> str:
    """The letters that the language's voice can read, as the inside of a pattern's [brackets]."""
    return "A-Za-z" + re.escape(other_letters).replace(r"\-", "-").strip("-")
