"""One training step to work by hand, on a row that the lecture did not use, and its answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from nnlecture.lesson import Lesson
from nnlecture.maths import Derivation, Quantity, SceneWorking, Wording, WorkedStep, descent
from nnlecture.maths.expression import Symbol
from nnlecture.maths.forward import DOTS, is_rescaled, loss
from nnlecture.maths.functions import form_of
from nnlecture.publish.exercises import GUARD_DIGITS, exercise_step
from nnlecture.publish.print.diagrams import network_drawing, symbol
from nnlecture.publish.print.documents import Maths, compile_document
from nnlecture.publish.prose import spread_defined
from nnlecture.publish.working import is_small, worked_sections
from nnlecture.publish.youtube.description import byline
from nnlecture.script.words import Words
from nnlecture.terms import TERM

NEW_LOSS = Symbol(r"L_{\text{new}}", Words.of("the new loss"))


def write_worksheet(lesson: Lesson, folder: Path) -> None:
    step = exercise_step(lesson)
    data = sheet_of(step, worked_sections(step))
    for name, solved in (("worksheet.pdf", False), ("answers.pdf", True)):
        document = compile_document(["handout.typ", "worksheet.typ"], data | {"solved": solved})
        (folder / name).write_bytes(document)


def answers_of(lesson: Lesson) -> dict[str, str]:
    """Each question's answer, under its number and its symbol."""
    answers = {}
    for number, line in enumerate(_lines(worked_sections(exercise_step(lesson))), 1):
        symbol = line.result.symbol.words.text
        asked = symbol if line.relation == "=" else f"new {symbol}"
        answers[f"{number}. {asked}"] = line.result.figure().text
    return answers


def _lines(sections: list[SceneWorking]) -> list[Derivation]:
    return [line for section in sections for line in section.derivations]


def sheet_of(step: WorkedStep, sections: list[SceneWorking]) -> dict[str, Any]:
    numbers = count(1)
    lesson, wording = step.lesson, Wording(step.lesson)
    return {
        "title": lesson.settings.title,
        "byline": byline(lesson),
        "row": wording.row,
        "truth": wording.truth(step.row),
        "rescaled": any(map(is_rescaled, step.outputs)),
        "second_step": step.row == lesson.data.example,
        "network": network_drawing(
            step, inside=lambda neuron: symbol(neuron.a), along=lambda edge: symbol(edge.weight)
        ),
        "givens": [Maths(given) for given in _givens(_lines(sections))],
        "sections": [
            {
                "title": section.title,
                "note": spread_defined(lesson) if section.slug == "inputs" else "",
                "questions": [_question(next(numbers), line) for line in section.derivations],
            }
            for section in sections
        ],
        "check": _check(step),
    }


def _question(number: int | None, line: Derivation) -> dict[str, Any]:
    local = [operand for operand in line.operands if _is_local(operand)]
    givens = [_given(operand, [line]) for operand in local if operand.symbol != DOTS]
    rest = [_figure(operand, [line]) for operand in local if operand.symbol == DOTS]
    stated = "" if line.symbols == line.symbol else f" {line.relation} {line.symbols}"
    if not line.operands:  # the slope of a linear function, whose formula would be its answer
        stated, givens = "", [f"{form_of('linear').latex}(z) = z"]
    return {
        "number": number,
        "symbols": Maths(line.symbol + stated),
        "numbers": line.numbers and Maths(line.numbers),
        "answer": Maths(line.answer),
        "givens": [Maths(given) for given in givens],
        "rest": Maths(rest[0]) if rest else None,
    }


def _is_local(operand: Quantity) -> bool:
    """Whether its symbol, such as "mean" or a sum's dots, stands for another number elsewhere."""
    return operand.symbol == DOTS or operand.symbol.latex.startswith(r"\text")


def _givens(lines: list[Derivation]) -> Iterator[str]:
    """Every operand that is not the answer to a question."""
    answered = {line.result.name for line in lines}
    operands = {operand.name: operand for line in lines for operand in line.operands}
    for name, operand in sorted(operands.items(), key=lambda item: _table_order(item[1])):
        if name not in answered and not _is_local(operand):
            yield _given(operand, lines)


def _table_order(operand: Quantity) -> tuple[int, str]:
    kinds = ["w", "b", "a", "z", "delta", "y"]
    kind = operand.name.partition(".")[0]
    place = kinds.index(kind) if kind in kinds else len(kinds)
    return -1 if operand.role == "input" else place, operand.name


def _given(operand: Quantity, lines: list[Derivation]) -> str:
    return f"{operand.symbol.latex} = {_figure(operand, lines)}"


def _figure(operand: Quantity, lines: list[Derivation]) -> str:
    """Its value, with as many digits as any line of the answers needs."""
    figures = [
        term["latex"]
        for line in lines
        for term in TERM.finditer(line.marked_numbers or "")
        if term["name"] == f"{operand.name}="
    ]
    return max([operand.figure(GUARD_DIGITS).latex, *figures], key=len)


def _check(step: WorkedStep) -> dict[str, Any] | None:
    """The closing question, whether the loss fell; unless the new loss overflows."""
    after = descent.after_update(step)
    if not np.isfinite(after.loss.value):
        return None
    old, new = descent.told_apart(step.loss, after.loss)
    try:
        line = replace(loss(after), result=replace(new, symbol=NEW_LOSS))
    except ValueError:  # a prediction of exactly 0 or 1 has no logarithm to take by hand
        return None
    question = _question(None, line)
    if not is_small(step):  # the student has updated one path, and cannot run the whole network
        predictions = [operand for operand in line.operands if operand.role == "activation"]
        question["givens"] = [Maths(_given(operand, [line])) for operand in predictions]
    return {
        "question": question,
        "before": Maths(old.figure().latex),
        "change": int(np.sign(new.value - old.value)),
    }
