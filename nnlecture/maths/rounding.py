"""How a number is rounded and written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from nnlecture.script.words import Words

RAISED = str.maketrans("-0123456789[]", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_EXTRA = 12  # digits


@dataclass(frozen=True)
class Figure:
    """A number as it is shown: `digits`, times ten to the `exponent`."""

    digits: str
    exponent: int = 0

    @property
    def value(self) -> float:
        return float(f"{self.digits}e{self.exponent}")

    @property
    def last_digit(self) -> float:
        """What one unit in the last shown digit is worth."""
        return float(f"1e{self.exponent - len(self.digits.partition('.')[2])}")

    @property
    def text(self) -> str:
        power = f"×10{str(self.exponent).translate(RAISED)}" if self.exponent else ""
        return self.digits.replace("-", "−") + power

    @property
    def latex(self) -> str:
        return self.digits + (rf"{{\times}}10^{{{self.exponent}}}" if self.exponent else "")

    @property
    def words(self) -> Words:
        return Words.of(self.text)


def figure(value: float, decimals: int, extra: int = 0) -> Figure:
    """Round to `decimals` places but at least two significant digits, then `extra` more."""
    value = float(value)
    if value == 0:
        return Figure("0")
    magnitude = math.floor(math.log10(abs(value)))
    if magnitude >= 6 or magnitude < -max(4, decimals):
        digits, exponent = f"{value:.{1 + extra}e}".split("e")
        is_exact = math.isclose(value, float(f"{digits}e{exponent}"), rel_tol=1e-14)
        return Figure(digits.rstrip("0").rstrip(".") if is_exact else digits, int(exponent))
    if value.is_integer():
        return Figure(f"{value:.0f}")
    places = extra + (0 if magnitude >= 3 else max(decimals, 1 - magnitude))
    # A number that ends soon is shown whole and unpadded: 0.125, and 0.05 rather than 0.050.
    for exact in range(min(decimals, places), places + 2):
        if math.isclose(value, round(value, exact), rel_tol=1e-14):
            return Figure(f"{value:.{exact}f}")
    return Figure(f"{value:.{places}f}")


def figure_within(value: float, spread: float, decimals: int) -> Figure:
    """Rounded finely enough to tell apart values that differ by a tenth of `spread`."""
    if 1e6 <= abs(value) < 1e9 and spread >= 10:
        return Figure(f"{round(value, 2 - math.floor(math.log10(min(spread, abs(value))))):.0f}")
    for extra in range(_MOST_EXTRA):
        shown = figure(value, decimals, extra)
        if not spread or shown.last_digit <= spread / 10 or shown.value == value:
            break
    return shown


def steady(value: float, settled: Figure, decimals: int, extra: int = 0) -> str:
    """A moving value, to the places of the figure that it settles on, so as not to jitter."""
    if settled.exponent or abs(value) >= 1000:
        return figure(value, decimals).text
    places = max(decimals, len(settled.digits.partition(".")[2])) + extra
    return Figure(f"{value:.{places}f}" if round(value, places) else "0").text


def ever_shorter(value: float, decimals: int) -> list[str]:
    """Ways to write a value where room is short, the best first."""
    texts = [figure(value, places).text for places in (decimals, min(decimals, 2), 0)]
    if abs(value) >= 1e4:
        return [*texts, "≪0" if value < 0 else "≫0"]
    coarse = [Figure(f"{value:.{places}f}").text for places in (2, 1, 0) if round(value, places)]
    return [*texts, *coarse, *(["≈0"] if abs(value) < 0.5 else [])]


def as_typed(value: float) -> Figure:
    """A number from the lecturer's own file, with no zeros added."""
    if float(value).is_integer() and 1e6 <= abs(value) < 1e9:
        return Figure(f"{value:.0f}")
    return figure(value, decimals=0, extra=3)


def alike(values: Iterable[float]) -> list[str]:
    """A column of the lecturer's numbers, padded to the same number of places."""
    figures = [as_typed(value) for value in values]
    places = max(0 if each.exponent else len(each.digits.partition(".")[2]) for each in figures)
    return [(f if f.exponent else Figure(f"{f.value:.{places}f}")).text for f in figures]


def digits_to_tell_apart(first: float, second: float, decimals: int) -> int:
    """The extra digits that it takes for a change from `first` to `second` to show."""
    for extra in range(5):
        shown = figure(second, decimals, extra)
        if first == second or abs(first - second) >= 2 * shown.last_digit:
            return extra
    return 5


def percent(share: float) -> Words:
    """A probability or a share, never rounded up to all or down to none."""
    rounded = round(100 * share)
    if rounded == 100 and share < 1:
        return Words.of(">99%")
    if rounded == 0 and share > 0:
        return Words.of("<1%")
    return Words.of(f"{rounded}%")


def round_step(span: float, count: int) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that cuts `span` into `count` or fewer."""
    power = 10.0 ** math.floor(math.log10(span / count))
    return next(step * power for step in (1, 2, 5, 10) if step * power * count >= span * 0.999)
