"""One training step to work on the page: its boxes, the answers that pass, and the usual slips."""

from collections.abc import Collection, Iterator
from typing import Any

from nnlecture.lesson import Lesson
from nnlecture.maths import Derivation, Quantity, Wording, WorkedStep
from nnlecture.maths.forward import DOTS
from nnlecture.publish.exercises import GUARD_DIGITS, PAGE, exercise_step, slips_of, tolerance_of
from nnlecture.publish.working import is_small, worked_sections

_EDGE = 1 + 1e-9  # so that an answer at the very end of its range passes


def practice_of(lesson: Lesson, scenes: Collection[str]) -> dict[str, Any] | None:
    """The parts of the step that these scenes teach. What the others would find is given."""
    step = exercise_step(lesson, PAGE)
    sections = [section for section in worked_sections(step) if section.slug in scenes]
    asked = {line.result.name for section in sections for line in section.derivations}
    if not asked:
        return None
    case = "real" if step.lesson is lesson else "made-up"
    row, truth = Wording(lesson).row, Wording(step.lesson).truth(step.row)
    return {
        "introduction": lesson.script(f"page.practice.rows.{case}", row=row, truth=truth),
        "is_whole": is_small(step),
        "count": len(asked),
        "places": lesson.settings.style.decimals,
        "sections": [
            {
                "title": section.title,
                "boxes": [_box(line, step, asked) for line in section.derivations],
            }
            for section in sections
        ],
    }


def formulas_in(practice: dict[str, Any]) -> Iterator[str]:
    for section in practice["sections"]:
        for box in section["boxes"]:
            yield from (box["question"], box["worked"])
            yield from (operand["symbol"] for operand in box["operands"])


def _box(line: Derivation, step: WorkedStep, asked: set[str]) -> dict[str, Any]:
    # A formula with no operands, such as the slope of a straight line, would be its own answer.
    is_stated = line.operands and line.symbols != line.symbol
    return {
        "name": line.result.name,
        "role": line.result.role,
        "symbol": line.result.symbol.words.text,
        "question": f"{line.symbol} {line.relation} {line.symbols}" if is_stated else line.symbol,
        "operands": [_operand(operand, line, asked) for operand in line.operands],
        "worked": line.latex,
        "answer": line.result.figure().text,
        "passes": _passing(line.result),
        "slips": [
            {
                "range": _passing(slip.line.result),
                "words": step.lesson.script(f"slips.{slip.kind}"),
            }
            for slip in slips_of(line, step)
        ],
    }


def _operand(operand: Quantity, line: Derivation, asked: set[str]) -> dict[str, Any]:
    """With enough digits for a calculator to pass the box. An earlier answer waits for its box."""
    slack = tolerance_of(line.result) / 4

    def is_enough(extra: int) -> bool:
        try:
            typed_in = line.expression.evaluate(lambda each: each.figure(extra).value)
        except ArithmeticError, ValueError:
            return False
        return abs(typed_in - line.result.value) <= slack

    extra = next(filter(is_enough, range(GUARD_DIGITS, 12)), GUARD_DIGITS)
    return {
        "symbol": operand.symbol.latex,
        "role": operand.role,
        "value": operand.figure(extra).text,
        "box": operand.name if operand.name in asked and operand.symbol != DOTS else None,
    }


def _passing(answer: Quantity) -> tuple[float, float]:
    """Round the figure that is printed, which is how a student checks against the answers."""
    centre, reach = answer.figure().value, _EDGE * tolerance_of(answer)
    return centre - reach, centre + reach
