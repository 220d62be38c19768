"""Small expressions over named quantities, which can be written in symbols or in numbers."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from nnlecture.maths.rounding import Figure, figure
from nnlecture.script.words import Words
from nnlecture.terms import GOOD_BREAK, POOR_BREAK, plain, term, unbroken

NUMBER = "="  # ends the name of a term that shows a value rather than a symbol


class Binding(IntEnum):
    """How tightly written maths holds together. What is too loose for its place gets brackets."""

    SIGNED = 0
    SUM = 1
    PRODUCT = 2
    ATOM = 3


class Written(NamedTuple):
    source: str
    binding: Binding


class Symbol(NamedTuple):
    latex: str
    words: Words


# The figure to show for each quantity, or None to show symbols.
Figures = Callable[["Quantity"], Figure] | None


class Expression:
    def write(self, figures: Figures) -> Written:
        raise NotImplementedError

    def evaluate(self, value_of: Callable[[Quantity], float]) -> float:
        raise NotImplementedError

    def quantities(self) -> Iterator[Quantity]:
        yield from ()

    def __add__(self, other: Expression) -> Expression:
        return self._joined(f" {GOOD_BREAK}+ ", other, operator.add)

    def __sub__(self, other: Expression) -> Expression:
        return self._joined(f" {GOOD_BREAK}- ", other, operator.sub)

    def __mul__(self, other: Expression) -> Expression:
        operands = ((self, Binding.PRODUCT), (other, Binding.PRODUCT))
        return Operation(rf"@ {POOR_BREAK}\cdot @", operands, operator.mul, Binding.PRODUCT)

    def __truediv__(self, other: Expression) -> Expression:
        operands = ((self, Binding.SIGNED), (other, Binding.SIGNED))
        return Operation(r"\frac{@}{@}", operands, operator.truediv, Binding.ATOM, breaks=False)

    def __neg__(self) -> Expression:
        return Operation("-@", ((self, Binding.PRODUCT),), operator.neg, Binding.SIGNED)

    def squared(self) -> Expression:
        operands = ((self, Binding.ATOM),)
        return Operation("@^{2}", operands, lambda v: v * v, Binding.ATOM, breaks=False)

    def _joined(self, sign: str, other: Expression, compute: Callable[..., float]) -> Operation:
        operands = ((self, Binding.SIGNED), (other, Binding.PRODUCT))
        return Operation(f"@{sign}@", operands, compute, Binding.SUM)


@dataclass(frozen=True)
class Quantity(Expression):
    """One number from the engine, with all that it takes to draw it and to say it."""

    name: str
    value: float
    symbol: Symbol
    role: str
    decimals: int
    extra: int = 0

    def figure(self, extra: int = 0) -> Figure:
        return figure(self.value, self.decimals, self.extra + extra)

    @property
    def term(self) -> str:
        return term(self.name, self.role, self.symbol.latex)

    def number(self, shown: Figure | None = None) -> str:
        return term(self.name + NUMBER, self.role, (shown or self.figure()).latex)

    def write(self, figures: Figures) -> Written:
        if figures is None:
            raised = "^" in self.symbol.latex
            return Written(self.term, Binding.PRODUCT if raised else Binding.ATOM)
        shown = figures(self)
        bare = shown.value >= 0 and not shown.exponent
        return Written(self.number(shown), Binding.ATOM if bare else Binding.SIGNED)

    def evaluate(self, value_of: Callable[[Quantity], float]) -> float:
        return value_of(self)

    def quantities(self) -> Iterator[Quantity]:
        yield self


@dataclass(frozen=True)
class Constant(Expression):
    value: float
    latex: str = ""

    def write(self, figures: Figures) -> Written:
        return Written(self.latex or f"{self.value:g}", Binding.ATOM)

    def evaluate(self, value_of: Callable[[Quantity], float]) -> float:
        return self.value


@dataclass(frozen=True)
class Operation(Expression):
    pattern: str  # LaTeX, with an @ for each operand
    operands: tuple[tuple[Expression, Binding], ...]  # each with the binding that its place needs
    compute: Callable[..., float]
    binding: Binding
    breaks: bool = True

    def write(self, figures: Figures) -> Written:
        source, *rest = self.pattern.split("@")
        for (operand, needed), after in zip(self.operands, rest, strict=True):
            inner, binding = operand.write(figures)
            source += (inner if binding >= needed else _bracketed(inner)) + after
        return Written(source if self.breaks else unbroken(source), self.binding)

    def evaluate(self, value_of: Callable[[Quantity], float]) -> float:
        return float(self.compute(*(operand.evaluate(value_of) for operand, _ in self.operands)))

    def quantities(self) -> Iterator[Quantity]:
        for operand, _ in self.operands:
            yield from operand.quantities()


def _bracketed(source: str) -> str:
    """A short sum in brackets stays in one piece, and a long one breaks only if it must."""
    is_short = source.count(GOOD_BREAK) < 2 and len(plain(source)) < 30
    return f"({unbroken(source) if is_short else source.replace(GOOD_BREAK, POOR_BREAK)})"


def function(pattern: str, compute: Callable[..., Any], argument: Expression) -> Expression:
    """A function of one argument, such as `\\ln(@)`."""
    return Operation(pattern, ((argument, Binding.SIGNED),), compute, Binding.ATOM, breaks=False)
