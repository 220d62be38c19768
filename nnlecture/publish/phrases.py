"""Sentences of the script with formulas in them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nnlecture.maths import Quantity
from nnlecture.script.catalogue import Catalogue

_MARK = "\x1f"  # stands round a formula's name while the sentence is filled


@dataclass(frozen=True)
class Maths:
    latex: str


Phrase = list[str | Maths]


def phrase(script: Catalogue, key: str, /, **values: Any) -> Phrase:
    """The entry in pieces: text, and between it the values that are not text or numbers."""
    kept = {name: v for name, v in values.items() if not isinstance(v, str | int | float)}
    pieces = script(key, **values | {name: _MARK + name + _MARK for name in kept}).split(_MARK)
    return [kept.get(piece, piece) if n % 2 else piece for n, piece in enumerate(pieces) if piece]


def number(quantity: Quantity) -> Maths:
    return Maths(quantity.figure().latex)


def symbol(quantity: Quantity) -> Maths:
    return Maths(quantity.symbol.latex)


def stated(quantity: Quantity, extra: int = 0) -> Maths:
    return Maths(f"{quantity.symbol.latex} = {quantity.figure(extra).latex}")


def in_a_row(formulas: Iterable[Maths]) -> Phrase:
    """With commas between them, where a line may break."""
    return [part for formula in formulas for part in (", ", formula)][1:]
