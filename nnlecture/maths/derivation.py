"""One line of working: a result, in symbols, then in numbers that a calculator bears out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nnlecture.maths.expression import Expression, Quantity
from nnlecture.terms import plain

MOST_EXTRA_DIGITS = 5


@dataclass(frozen=True)
class Derivation:
    result: Quantity
    expression: Expression
    relation: str = "="  # between the result's symbol and the expression

    @property
    def operands(self) -> tuple[Quantity, ...]:
        return tuple(dict.fromkeys(self.expression.quantities()))

    @property
    def marked_symbols(self) -> str:
        return self.expression.write(None).source

    @property
    def statement(self) -> str:
        """The line in symbols, with its terms marked."""
        return f"{self.result.term} {self.relation} {self.marked_symbols}"

    @cached_property
    def marked_numbers(self) -> str | None:
        """None when there is nothing to work out, or no short operands give the result."""
        if isinstance(self.expression, Quantity) or not self.operands:
            return None
        extra = extra_digits([self])
        if extra is None:
            return None
        return self.expression.write(lambda quantity: quantity.figure(extra)).source

    def adds_up(self, extra: int, units: float) -> bool:
        """Whether operands with `extra` digits give the result, to `units` in its last digit."""
        try:
            typed_in = self.expression.evaluate(lambda quantity: quantity.figure(extra).value)
        except ArithmeticError, ValueError:
            return False
        answer = self.result.figure()
        # An exact answer such as 1 is not allowed a whole unit of slack.
        unit = min(answer.last_digit, abs(answer.value) / 10 or 1e-12)
        return abs(typed_in - answer.value) <= units * unit

    @property
    def symbol(self) -> str:
        return self.result.symbol.latex

    @property
    def symbols(self) -> str:
        return plain(self.marked_symbols)

    @property
    def numbers(self) -> str | None:
        return self.marked_numbers and plain(self.marked_numbers)

    @property
    def answer(self) -> str:
        return self.result.figure().latex

    @property
    def latex(self) -> str:
        symbols = None if self.symbols == self.symbol else self.symbols
        sides = dict.fromkeys(filter(None, [symbols, self.numbers, self.answer]))
        return f"{self.symbol} {self.relation} {' = '.join(sides)}"


def extra_digits(lines: Sequence[Derivation]) -> int | None:
    """The fewest extra digits on the operands with which all these lines add up."""
    # Best of all is that the student's answer rounds to ours; one unit off is allowed.
    tries = [(0, 0.5), (1, 0.5), *((extra, 1.0) for extra in range(MOST_EXTRA_DIGITS + 1))]
    good = (extra for extra, units in tries if all(line.adds_up(extra, units) for line in lines))
    return next(good, None)
