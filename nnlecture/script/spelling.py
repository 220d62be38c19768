"""Turns numbers, symbols and column names into plain words, which is all that the voice gets."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from anyascii import anyascii
from num2words import num2words

_SYMBOLS = {
    "ŷ": "y hat",
    "∂": "d",
    "∇": "gradient",
    "∑": "the sum of",
    "√": "the square root of",
    "∞": "infinity",
    "ᵀ": "transpose",
    "′": "prime",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "×": "times",
    "·": "times",
    "⊙": "times",
    "*": "times",
    "÷": "divided by",
    "/": "over",
    "½": "one half",
    "=": "equals",
    "≠": "is not",
    "≈": "is about",
    "~": "about",
    "<": "less than",
    ">": "greater than",
    "≤": "at most",
    "≥": "at least",
    "←": "becomes",
    "→": "to",
    "%": "percent",
    "°": "degrees",
    "&": "and",
    "@": "at",
    "#": "number",
    "$": "dollars",
    "£": "pounds",
    "€": "euros",
    "₹": "rupees",
    "¥": "yen",
}
_UNITS = {
    "mm": "millimetres",
    "cm": "centimetres",
    "km": "kilometres",
    "mg": "milligrams",
    "kg": "kilograms",
    "ml": "millilitres",
    "sqft": "square feet",
    "kWh": "kilowatt hours",
}
# These are also symbols, so they count as units only where a unit would stand.
_LETTER_UNITS = {"g": "grams", "m": "metres", "s": "seconds", "h": "hours"}

_NUMBER = r"(?:(?:\d{1,3}(?:[,_]\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)"
_RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_LOWERED = "[₀-₉]"
_LONGEST_WHOLE_NUMBER = 15  # digits; past the trillions, a number is read digit by digit


def spell_out(text: str, say: Mapping[str, str]) -> str:
    """`text` as letters and punctuation only. `say` has the lecturer's own pronunciations."""
    text = _as_lecturer_says(unicodedata.normalize("NFC", text), say)
    for pattern, replacement in _RULES:
        text = re.sub(pattern, replacement, text)
    return text.strip(" ,")


def _as_lecturer_says(text: str, say: Mapping[str, str]) -> str:
    written = sorted(filter(None, say), key=len, reverse=True)
    if not written:
        return text
    choices = "|".join(f"({re.escape(unicodedata.normalize('NFC', name))})" for name in written)
    whole_words = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.IGNORECASE)
    return whole_words.sub(lambda found: say[written[(found.lastindex or 1) - 1]], text)


def _digit_by_digit(digits: str) -> str:
    return " ".join(num2words(unicodedata.digit(digit)) for digit in digits)


def _number(found: re.Match[str]) -> str:
    whole, _, decimals = re.sub("[,_]", "", found[0]).partition(".")
    if whole.startswith("0") or len(whole) > _LONGEST_WHOLE_NUMBER:
        words = _digit_by_digit(whole)
    else:
        words = num2words(int(whole or 0)).replace(",", "")
    return f" {words} point {_digit_by_digit(decimals)} " if decimals else f" {words} "


def _power(found: re.Match[str]) -> str:
    exponent = unicodedata.normalize("NFKC", found[1]).replace("-", "−")
    return {"2": " squared ", "3": " cubed "}.get(exponent, f" to the {exponent} ")


def _greek_letters(found: re.Match[str]) -> str:
    names = " ".join(unicodedata.name(letter, "").rpartition(" ")[2] for letter in found[0])
    return f" {names.lower().replace('lamda', 'lambda')} "


# In order: each rule may leave digits and symbols for the later ones.
_RULES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\be\.g\.", "for example"),
    (r"\bi\.e\.", "that is"),
    # Units: body_mass_g, "mass (g)", "3,750 g".
    (
        rf"(?:(?<=\w\w_)|(?<=\w \()|(?<=\d ))[{''.join(_LETTER_UNITS)}](?=[²³]|\b(?![′'(-]))",
        lambda found: _LETTER_UNITS[found[0]],
    ),
    (rf"(?<![A-Za-z])(?:{'|'.join(_UNITS)})(?![A-Za-z])", lambda found: _UNITS[found[0]]),
    (rf"([$£€₹¥])({_NUMBER}(?: (?:thousand|million|billion))?)", r"\2 \1"),
    # The letter a, which the voice would take for the article.
    (rf"(?<![\w'’])a(?=\d|{_RAISED}|{_LOWERED}|[_^′]| ?[=+×])", "A"),
    # Indices are read digit by digit: W²₁₁, W11.
    (
        rf"{_RAISED}*{_LOWERED}+{_RAISED}*|(?<=\b[Wwb])\d\d\b",
        lambda found: f" {_digit_by_digit(found[0])} ",
    ),
    # Powers: 1.2e-5, 10⁻⁴, x^2.
    (r"(?<=\d)[eE]\+?(-?)0*(\d+)\b", r" × 10^\1\2"),
    (rf"(⁻?{_RAISED}+)", _power),
    (rf"\^\{{?([-−]?{_NUMBER})\}}?", _power),
    (r"\^", " to the "),
    # Dashes: a range, a sign, and a mere joint as in 2-2-1.
    (r"(?<=\d)–(?=\d)", " to "),
    (r"(?<![\w)%])[-–](?=\.?\d)|(?<=\d )-(?= \d)", "−"),
    (r"(?<=\d)-|-(?=\d)", " "),
    (r"\s[-–]+\s|—|…|\.\.\.", ", "),
    (r"/\s*(?=∂)", " by "),
    (r"(?<=[a-z]{2})/(?=[a-z]{2})", " "),
    (r"(?<![Ά-ώ])[Α-Ωα-ω]{1,2}(?![Ά-ώ])", _greek_letters),  # a longer run is a word
    (f"[{re.escape(''.join(_SYMBOLS))}]", lambda found: f" {_SYMBOLS[found[0]]} "),
    # An English voice can't read other scripts, but it can read them romanised.
    (r"[^\x00-\x7f]+", lambda found: anyascii(found[0])),
    (r"\b(\d{1,6})(?:st|nd|rd|th)\b", lambda found: num2words(found[1], to="ordinal")),
    (_NUMBER, _number),
    (r"(?<=[a-z]{2})(?=[A-Z][a-z])", " "),  # SepalLength
    # What is left goes unsaid, brackets and quotes included.
    (r"[^A-Za-z'.,;:?!-]+|(?<![A-Za-z])['-]|['-](?![A-Za-z])|\.(?=[A-Za-z]{2})", " "),
    (r"\s+", " "),
    (r" (?=[.,;:?!])", ""),
]
