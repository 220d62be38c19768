"""The part of the worksheet that takes thought: a sign, a slip, and three loss curves."""

import math
from itertools import permutations

import numpy as np

from nnlecture.engine import Descent, train
from nnlecture.lesson import Lesson
from nnlecture.maths import Derivation, WorkedStep, backward, descent, forward
from nnlecture.maths.landscape import affordable_rows
from nnlecture.maths.rounding import as_typed
from nnlecture.publish.exercises import SPARE, exercise_step, slips_of
from nnlecture.publish.phrases import Maths, Phrase, in_a_row, phrase, stated, symbol
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.print.training_panels import race_charts
from nnlecture.publish.summary import nouns

STEPS = 30
LETTERS = "ABC"
PLANTED = ("no-bias", "no-slope", "uphill")  # the slips that show in a line's numbers
_CRAWL = 0.35  # of the best fall in the loss
_PLAIN = 0.2  # of it, for a rise or a shortfall that the eye cannot miss


def puzzles_of(lesson: Lesson) -> list[Drawing]:
    """On a row of their own. One that this lesson's numbers would leave unclear is left out."""
    step = exercise_step(lesson, SPARE)
    return [puzzle for puzzle in (sign(step), slip(step), rates(lesson)) if puzzle]


def sign(step: WorkedStep) -> Drawing | None:
    """Through a hidden neuron if only one path leads from it, or else at the output."""
    script, last = step.lesson.script, step.last_edge
    output, edge = last.neuron, step.route[-2:][0]
    between = [last.weight]
    if edge == last or not backward.has_one_path(edge) or backward.slope_of(edge.neuron).value <= 0:
        edge, between = last, []
    factors = [output.a.value - output.target.value, *(q.value for q in (*between, edge.source.a))]
    shown_apart = output.a.figure().value != output.target.figure().value
    if not (shown_apart and math.prod(factors) * edge.gradient.value > 0):
        return None
    error = Maths(f"{output.a.symbol.latex} - {output.target.symbol.latex}")
    names = [error, *map(symbol, between), symbol(edge.source.a)]
    product = r" \cdot ".join(f"({name.latex})" if name is error else name.latex for name in names)
    signs = r" \cdot ".join("({+})" if factor > 0 else "({-})" for factor in factors)
    return _puzzle(
        phrase(script, "puzzle.sign.ask", weight=symbol(edge.weight), **nouns(step.lesson)),
        phrase(
            script,
            "puzzle.sign.falls" if edge.gradient.value > 0 else "puzzle.sign.rises",
            product=Maths(product),
            signs=Maths(signs),
        ),
        givens=in_a_row(map(stated, [output.target, output.a, *between, edge.source.a])),
    )


def slip(step: WorkedStep) -> Drawing | None:
    """Three lines that do not feed one another, in numbers alone. The seed picks the wrong one."""
    script, neuron, after = step.lesson.script, step.path[1], descent.after_update(step)
    signal = backward.error_signal if neuron.is_output else backward.error_signal_in_full
    lines = [
        forward.weighted_sum(neuron),
        signal(neuron),
        descent.new_weight(step.last_edge, after),
    ]
    lines = [line for line in lines if math.isfinite(line.result.value) and line.numbers]
    planted = [
        (place, each)
        for place, line in enumerate(lines)
        for each in slips_of(line, step)
        if each.kind in PLANTED and each.line.numbers
    ]
    if not planted:
        return None
    place, wrong = planted[step.lesson.settings.seed % len(planted)]
    operands = {q.name: q for line in lines for q in line.operands if q.symbol != forward.DOTS}
    has_dots = any(q.symbol == forward.DOTS for line in lines for q in line.operands)
    cases = ["ask", "rest"] if has_dots else ["ask"]
    shown = [wrong.line if n == place else line for n, line in enumerate(lines)]
    return _puzzle(
        [" ".join(script(f"puzzle.slip.{case}", **nouns(step.lesson)) for case in cases)],
        phrase(
            script,
            "puzzle.slip.answer",
            letter=LETTERS[place],
            why=script(f"slips.{wrong.kind}"),
            line=_in_numbers(lines[place]),
        ),
        givens=in_a_row(stated(operand, 1) for operand in operands.values()),
        lines=list(zip(LETTERS, map(_in_numbers, shown), strict=False)),
    )


def rates(lesson: Lesson) -> Drawing | None:
    script, runs = lesson.script, _runs(lesson)
    falls = {rate: losses[0] - losses[-1] for rate, losses in runs.items()}
    rises = {rate: np.diff(losses).max(initial=0) for rate, losses in runs.items()}
    steady = [rate for rate in runs if len(runs[rate]) > STEPS and rises[rate] <= 0]
    good = max(steady, key=falls.__getitem__, default=None)
    if good is None or falls[good] < _PLAIN * runs[good][0]:
        return None
    plain = _PLAIN * falls[good]
    # The lecture's own rate had far more steps, so it is not the one to call too small.
    below = min(good, lesson.settings.training.learning_rate)
    small = [rate for rate in steady if rate < below and falls[rate] < _CRAWL * falls[good]]
    large = [r for r in runs if r > good and min(rises[r], falls[good] - falls[r]) > plain]
    if not small or not large:
        return None
    chosen = {"small": max(small), "good": good, "large": min(large)}
    order = list(permutations(chosen))[lesson.settings.seed % 6]
    numbers = {name: Maths(as_typed(rate).latex) for name, rate in chosen.items()}
    letters = {f"{name}_curve": letter for name, letter in zip(order, LETTERS, strict=True)}
    named = [(letter, runs[chosen[name]]) for name, letter in zip(order, LETTERS, strict=True)]
    return _puzzle(
        phrase(script, "puzzle.rates.ask", steps=STEPS, **numbers),
        phrase(script, "puzzle.rates.answer", **numbers, **letters),
        charts=race_charts(lesson, STEPS, named),
    )


def _runs(lesson: Lesson) -> dict[float, np.ndarray]:
    """The losses from the lecture's start, for round rates far to either side of its own."""
    training, rows = lesson.settings.training, affordable_rows(lesson, lesson.network)
    middle = round(math.log10(training.learning_rate))
    tried = [float(f"{n}e{power}") for power in range(middle - 3, middle + 3) for n in (1, 2, 5)]
    descents = [Descent(training.loss, rate, None, training.train_biases) for rate in tried]
    return {how.rate: train(lesson.network, *rows, how, STEPS).history for how in descents}


def _in_numbers(line: Derivation) -> Maths:
    return Maths(f"{line.symbol} {line.relation} {line.numbers} = {line.answer}")


def _puzzle(question: Phrase, answer: Phrase, **shown: object) -> Drawing:
    return {"question": question, "answer": answer, "givens": [], "lines": [], "charts": []} | shown
