"""Numeric questions on one training step, kept in the output folder for `nnlecture export`."""

import math
from functools import partial
from itertools import count

from pydantic import BaseModel

from nnlecture.lesson import Lesson
from nnlecture.maths import Derivation, WorkedStep, sections
from nnlecture.maths.expression import Quantity
from nnlecture.maths.forward import DOTS
from nnlecture.maths.rounding import as_typed
from nnlecture.publish.exercises import (
    GUARD_DIGITS,
    SPARE,
    exercise_steps,
    kind_of,
    slips_of,
    tolerance_of,
)
from nnlecture.publish.phrases import Maths, Phrase, in_a_row, phrase, stated, symbol
from nnlecture.publish.summary import shape_of

QUIZ = "answers.json"
MOST_DIGITS = 8  # beyond an operand's usual ones
DEFINITIONS = ("a", "loss", "unscaled")  # results that nobody could find without their formula


class Answer(BaseModel):
    value: float
    tolerance: float
    feedback: str


class Exercise(BaseModel):
    name: str
    question: list[Phrase]  # paragraphs
    right: Answer
    slips: list[Answer]
    hint: Phrase
    solution: Phrase


class Quiz(BaseModel):
    title: str
    locale: str
    exercises: list[Exercise]


def quiz_of(lesson: Lesson) -> Quiz:
    """A question for each line on the worked path.

    Each is on a row of its own, so that what one gives is never what another, or the worksheet,
    asks for.
    """
    wanted = len(_lines(WorkedStep(lesson)))
    exercises, numbers = [], count(1)
    for place, step in enumerate(exercise_steps(lesson, SPARE + 1 + wanted)[SPARE + 1 :]):
        for title, line in _lines(step)[place : place + 1]:
            if extra := _digits_needed(line):
                name = lesson.script(
                    "quiz.name",
                    number=f"{next(numbers):02}",
                    scene=title,
                    symbol=line.result.symbol.words.text,
                )
                exercises.append(_exercise(name, line, step, extra))
    return Quiz(title=lesson.settings.title, locale=lesson.script.locale, exercises=exercises)


def _lines(step: WorkedStep) -> list[tuple[str, Derivation]]:
    parts = sections(step, path_only=True)
    return [(part.title, line) for part in parts for line in part.derivations if line.operands]


def _as_shown(extra_digits: int, quantity: Quantity) -> float:
    return quantity.figure(extra_digits).value


def _digits_needed(line: Derivation) -> int | None:
    """The extra digits on its givens with which a calculator comes well within the tolerance."""
    if not all(math.isfinite(each.value) for each in (line.result, *line.operands)):
        return None
    for extra in range(GUARD_DIGITS, MOST_DIGITS):
        try:
            typed_in = line.expression.evaluate(partial(_as_shown, extra))
        except ArithmeticError, ValueError:
            continue
        if abs(typed_in - line.result.value) <= tolerance_of(line.result) / 4:
            return extra
    return None


def _exercise(name: str, line: Derivation, step: WorkedStep, extra: int) -> Exercise:
    lesson, result = step.lesson, line.result
    script, kind, tolerance = lesson.script, kind_of(result), tolerance_of(result)
    formula = Maths(f"{line.symbol} {line.relation} {line.symbols}")
    givens = [stated(operand, extra) for operand in line.operands if operand.symbol != DOTS]
    question = [
        phrase(
            script,
            "quiz.network",
            title=lesson.settings.title,
            shape=shape_of(lesson),
            loss=script(f"settings.losses.{step.loss_name}"),
        ),
        [script("quiz.given"), " ", *in_a_row(givens)],
    ]
    rest = [operand for operand in line.operands if operand.symbol == DOTS]
    if rest or kind in DEFINITIONS:
        question.append([formula])
    question += [phrase(script, "quiz.rest", rest=Maths(r.figure(extra).latex)) for r in rest]
    within = Maths(as_typed(tolerance).latex)
    asked = "quiz.find-new" if kind == "new" else "quiz.find"
    question.append(phrase(script, asked, symbol=symbol(result), tolerance=within))

    def answer(worked: Derivation, feedback: str) -> Answer:
        value = worked.result.figure(GUARD_DIGITS).value
        return Answer(value=value, tolerance=tolerance, feedback=feedback)

    return Exercise(
        name=name,
        question=question,
        right=answer(line, script("quiz.right")),
        slips=[answer(slip.line, script(f"slips.{slip.kind}")) for slip in slips_of(line, step)],
        hint=phrase(script, "quiz.hint", formula=formula),
        solution=[Maths(line.latex)],
    )
