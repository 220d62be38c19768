"""Derivations on screen: symbols, then the same line with numbers, then the result."""

from collections.abc import Sequence
from typing import NamedTuple

from manim import Animation

from nnlecture.maths import Derivation
from nnlecture.maths.forward import DOTS
from nnlecture.stage.layout import LARGE, NORMAL, ROOMY, Box, Points, point, put, shift
from nnlecture.stage.morph import Locator, fly, morph
from nnlecture.stage.motion import appear, change, fade_in, stress, together, vanish, write
from nnlecture.stage.pen import ROW_GAP, Pen
from nnlecture.stage.text import Formula, Piece
from nnlecture.terms import GOOD_BREAK

TIGHT = 0.32  # the least size at which a script of a script can still be read
SLACK = 0.3  # by which a line may overhang its area
GAP = 0.42  # between one derivation and the next


class Style(NamedTuple):
    size: float
    in_place: bool  # whether the numbers replace the symbols, or go under them
    substitutes: bool = True  # if not, the line goes from its symbols straight to the result


class Working:
    def __init__(
        self, pen: Pen, derivation: Derivation, style: Style, width: float, find: Locator
    ) -> None:
        self.result = result = derivation.result
        self.displaced: list[Working] = []  # earlier lines that stand where this one goes
        self.is_elided = any(operand.symbol == DOTS for operand in derivation.operands)
        self._pen, self._in_place, self._find = pen, style.in_place, find
        self._notes: list[Piece] = []
        self._shown: list[Piece] = []
        start, indent = (
            f"{result.term} {derivation.relation} ",
            pen.advance(result.term, style.size),
        )
        symbols, numbers = derivation.marked_symbols, derivation.marked_numbers
        numbers = numbers if style.substitutes else None
        ending = f" {GOOD_BREAK}= {result.number()}"

        def line(source: str) -> Formula:
            formula = pen.formula(source, style.size, width, indent)
            formula.latex = derivation.latex
            return formula

        self._numbers: list[Piece] = []
        if numbers is None:
            *self.symbols, equals, answer = line(start + symbols + ending).pieces
            if derivation.symbols == derivation.answer:
                *self.symbols, equals, answer = line(result.term + ending).pieces
        else:
            is_restated = derivation.symbols == derivation.symbol
            self.symbols = line(result.term if is_restated else start + symbols).pieces
            if style.in_place:
                second = line(start + numbers + ending)
            else:
                second = pen.formula("{}= " + numbers + ending, style.size, width - indent, 0)
                second.latex = derivation.latex
                drop = Box.of(*self.symbols).bottom - Box.of(second).top - ROW_GAP * style.size
                shift(second, point(indent, drop))
            *self._numbers, equals, answer = second.pieces
        self._ending = [equals, answer]
        self.breaks = pen.advance(start + (numbers or symbols), style.size) > width
        self.breaks |= pen.advance(start + symbols, style.size) > width

    @property
    def box(self) -> Box:
        return Box.of(*self._pieces)

    @property
    def answer(self) -> Piece:
        return self._ending[-1]

    @property
    def shown(self) -> list[Piece]:
        return list(self._shown)

    @property
    def symbols_shown(self) -> list[Piece]:
        return [piece for piece in self.symbols if piece in self._shown]

    @property
    def answers(self) -> list[Piece]:
        """The answer, unless another line has displaced it."""
        return [piece for piece in self._shown if piece is self.answer]

    @property
    def operands(self) -> list[Piece]:
        """Its terms that are on screen, apart from its own name."""
        return [piece for piece in self._shown[1:] if piece.key]

    def terms(self, *names: str) -> list[Piece]:
        return [piece for piece in self._shown if piece.subject in names]

    def in_role(self, role: str) -> list[Piece]:
        return [piece for piece in self.operands if piece.role == role]

    def move(self, by: Points) -> None:
        for piece in self._pieces + self._notes:
            shift(piece, by)

    def centre_symbols(self, at: Points) -> None:
        self.move(at - Box.of(*self.symbols).centre)

    def glide(self, area: Box) -> Animation:
        """Its symbols go to the middle of another area."""
        return change(self._shown + self._notes, lambda: self.centre_symbols(area.centre))

    def note(self, source: Working) -> Animation:
        """Keep another line's result under the symbol that it belongs to, until `substitute`."""
        (symbol,) = self.terms(source.result.name)
        (number,) = self._pen.formula(source.result.number(), NORMAL).pieces
        put(number, point(Box.of(symbol).centre[0], Box.of(*self.symbols).bottom - 0.3))
        if self._notes:
            shift(number, point(max(0, Box.of(*self._notes).right + 0.2 - Box.of(number).left), 0))
        self._notes.append(number)
        return fly([number], [Box.of(source.answer)])

    def write(self, out_of: Sequence[Piece] = (), keep: bool = False) -> Animation:
        """Show the symbols, afresh or by rearranging the pieces of another formula."""
        self._shown = list(self.symbols)
        entrance = morph(out_of, self.symbols, keep) if out_of else write(*self.symbols)
        in_the_way = [piece for line in self.displaced for piece in line.retire()]
        return together(vanish(*in_the_way), entrance, lag=1) if in_the_way else entrance

    def dissolve_from(self, lookalike: Formula) -> Animation:
        """Show the symbols where a formula of the same shape stands."""
        self._shown = list(self.symbols)
        return together(vanish(lookalike, run_time=1.2), fade_in(*self.symbols, run_time=1.2))

    def substitute(self) -> Animation:
        if not self._numbers:
            return together(stress(*self.symbols, run_time=0.8), vanish(*self._notes))
        self._shown = [*([] if self._in_place else self.symbols), *self._numbers]
        keep = not self._in_place
        numbers = morph(self.symbols, self._numbers, keep=keep, find=self._find, run_time=2)
        return together(numbers, vanish(*self._notes, run_time=0.6)) if self._notes else numbers

    def resolve(self) -> Animation:
        known = None if self._numbers else self._find(self.symbols[-1].subject)
        self._shown += self._ending
        if known:
            return together(
                write(*self._ending[:-1], run_time=0.5), fly([self.answer], [known], 0.9)
            )
        return appear(*self._ending, by=point(0.3, 0), lag=0.3, run_time=0.9)

    def retire(self) -> list[Piece]:
        shown, self._shown = self._shown, []
        return shown

    @property
    def _pieces(self) -> list[Piece]:
        return [*self.symbols, *self._numbers, *self._ending]


def lay_out(
    pen: Pen, derivations: Sequence[Derivation], area: Box, slow: int, find: Locator
) -> list[Working]:
    """One block, centred in `area`. The first `slow` lines keep their symbols, room permitting.

    Lines that run past the bottom start again at the top, and displace what is there.
    """
    fewer_stacked = ((NORMAL, count) for count in range(slow, -1, -1))
    for size, stacked in [(LARGE, slow), (ROOMY, slow), *fewer_stacked, (TIGHT, 0)]:
        lines = [
            Working(pen, derivation, Style(size, place >= stacked), area.width, find)
            for place, derivation in enumerate(derivations)
        ]
        height = sum(line.box.height for line in lines) + GAP * (len(lines) - 1)
        width = max(line.box.width for line in lines)
        fits = height <= area.height and width <= area.width
        if fits and not (size >= ROOMY and any(line.breaks for line in lines)):
            break
    bare = Style(TIGHT, True, substitutes=False)  # for numbers too long to fit, however they break
    lines = [
        Working(pen, derivation, bare, area.width, find)
        if line.box.width > area.width + SLACK
        else line
        for derivation, line in zip(derivations, lines, strict=True)
    ]
    left = area.centre[0] - max(line.box.width for line in lines) / 2
    top = area.top - max(0, area.height - height) / 2
    y = top
    for place, line in enumerate(lines):
        if y - line.box.height < area.bottom - 1e-6:
            y = top
        line.move(point(left, y) - line.box.at(0, 1))
        line.displaced = [
            other for other in lines[:place] if other.box.padded(0.2).overlaps(line.box)
        ]
        y -= line.box.height + GAP
    return lines
