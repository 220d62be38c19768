"""Steps for students to work: which row, what is given, how close counts, and the usual slips."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import Derivation, Edge, Quantity, WorkedStep, backward, descent
from nnlecture.maths.expression import Expression, Operation

ROWS_TRIED = 20
ROWS_PRINTED = 8
GUARD_DIGITS = 2  # on a given, or its rounding would grow from answer to answer
WORKSHEET, PAGE, SPARE = range(3)  # turns: those from SPARE on are for other exercises

# For each kind of result, the kinds of operand that students leave out, and the slip's name.
_LEFT_OUT = {
    "a": {"spread": "no-spread"},
    "z": {"b": "no-bias"},
    "delta": {"slope": "no-slope"},
    "new": {"rate": "no-rate"},
}


def exercise_step(lesson: Lesson, turn: int = WORKSHEET) -> WorkedStep:
    return exercise_steps(lesson, turn + 1)[turn]


def exercise_steps(lesson: Lesson, turns: int) -> list[WorkedStep]:
    """Steps unlike the lecture's and unlike one another, on rows that the seed picks.

    With no row left for it, the worksheet takes the lecture's next step, and any other turn a
    made-up row, which is the only row of its `step.lesson`.
    """
    data = lesson.data
    others = np.flatnonzero((data.x != data.x[data.example]).any(axis=1) & data.complete)
    start = int(np.searchsorted(others, data.example)) + lesson.settings.seed % max(1, others.size)
    tried = _steps(lesson, np.roll(others, -start)[: ROWS_TRIED + turns - 1])
    first, *spare = tried or [descent.after_update(WorkedStep(lesson))]
    # The page is public, so it takes a row that the notes print anyway.
    printed = _steps(lesson, np.intersect1d(others, table_rows(data)))
    page = next((step for step in printed if not _same_inputs(step, first)), None)
    page = page or _made_up(lesson, PAGE)
    steps = [first, page, *(step for step in spare if not _same_inputs(step, page))][:turns]
    return steps + [_made_up(lesson, turn) for turn in range(len(steps), turns)]


def table_rows(data: Dataset) -> list[int]:
    """The rows that the notes print: the worked one, and others spaced out, as files are sorted."""
    whole = np.flatnonzero(data.complete)
    spaced = whole[np.linspace(0, len(whole) - 1, ROWS_PRINTED).astype(int)]
    return sorted([*dict.fromkeys([data.example, *spaced.tolist()])][:ROWS_PRINTED])


def _steps(lesson: Lesson, rows: NDArray[np.int64]) -> list[WorkedStep]:
    """Rows whose gradient is 0 come last, since they would leave half of the answers at 0."""
    _, distinct = np.unique(lesson.data.x[rows], axis=0, return_index=True)
    steps = [WorkedStep(lesson, int(row)) for row in rows[np.sort(distinct)]]
    return sorted(steps, key=lambda step: not step.record.layers[0].grad_weights.any())


def _same_inputs(step: WorkedStep, other: WorkedStep) -> bool:
    return np.array_equal(step.record.x, other.record.x)


def _made_up(lesson: Lesson, turn: int) -> WorkedStep:
    """The worked row, moved along each input."""
    data, row = lesson.data, [lesson.data.example]
    moves = np.random.default_rng(turn).uniform(-0.8, 0.8, data.x[row].shape)
    raw_x = np.vectorize(lambda value: float(f"{value:.4g}"))(
        data.x_scale.undo(data.x[row] + moves)
    )
    alone = replace(
        data, raw_x=raw_x, raw_y=data.raw_y[row], complete=data.complete[row], example=0
    )
    return WorkedStep(replace(lesson, data=alone), network=lesson.network)


def tolerance_of(answer: Quantity) -> float:
    """One unit in its last digit. An exact answer, such as 1, gets no whole unit of slack."""
    shown = answer.figure().last_digit
    return min(shown, 10.0**-answer.decimals) if answer.value.is_integer() else shown


@dataclass(frozen=True)
class Slip:
    """A usual mistake, which the script names under `slips.<kind>`, and the line that it gives."""

    kind: str
    line: Derivation

    @property
    def value(self) -> float:
        return self.line.result.value


def slips_of(line: Derivation, step: WorkedStep) -> list[Slip]:
    """Those whose results can be told from the right one, and from one another."""
    slips: list[Slip] = []
    apart = 2 * tolerance_of(line.result)
    for kind, expression in _mistakes(line, step):
        value = expression.evaluate(lambda quantity: quantity.value)
        if all(
            abs(value - other) > apart for other in (line.result.value, *(s.value for s in slips))
        ):
            wrong = replace(line, result=replace(line.result, value=value), expression=expression)
            slips.append(Slip(kind, wrong))
    return slips


def kind_of(quantity: Quantity) -> str:
    return quantity.name.partition(".")[0]


def _mistakes(line: Derivation, step: WorkedStep) -> Iterator[tuple[str, Expression]]:
    kind, expression = kind_of(line.result), line.expression
    if kind == "new" and isinstance(expression, Operation):
        (old, _), (move, _) = expression.operands
        yield "uphill", old + move
    else:
        yield "sign", -expression
    for operand, slip in _LEFT_OUT.get(kind, {}).items():
        yield slip, _without(expression, operand)
    if line.result.name.startswith("grad.w."):
        layer, source, neuron = map(int, line.result.name.split(".")[2:])
        edge = Edge(step.columns[layer][source], step.columns[layer + 1][neuron])
        yield "no-input", edge.neuron.delta
        yield "no-slope", edge.neuron.blame * edge.source.a
        if not edge.neuron.is_output:
            yield "no-slopes", backward.without_slopes(edge).expression


def _without(expression: Expression, kind: str) -> Expression:
    """With a term, a factor or a divisor of this kind left out."""
    if not isinstance(expression, Operation):
        return expression
    kept = [
        (_without(operand, kind), binding)
        for operand, binding in expression.operands
        if not (isinstance(operand, Quantity) and kind_of(operand) == kind)
    ]
    if len(kept) == len(expression.operands):
        return replace(expression, operands=tuple(kept))
    return kept[0][0] if kept else expression
