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
from nnlecture.publish.exercises import GUARD_DIGITS, exercise_step, kind_of
from nnlecture.publish.phrases import Maths, Phrase, number, phrase, symbol
from nnlecture.publish.plain import in_latex
from nnlecture.publish.print.diagrams import network_drawing
from nnlecture.publish.print.documents import handout
from nnlecture.publish.print.picture_panels import with_worked_pixel
from nnlecture.publish.print.puzzles import puzzles_of
from nnlecture.publish.summary import nouns
from nnlecture.publish.working import is_small, worked_sections
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.words import Words
from nnlecture.terms import TERM


def write_worksheet(lesson: Lesson, folder: Path) -> None:
    script, step = lesson.script, exercise_step(lesson)
    data = sheet_of(step, worked_sections(step)) | {"puzzles": puzzles_of(lesson)}
    for name, kind, solved in (
        ("worksheet.pdf", script("worksheet.kind"), False),
        ("answers.pdf", script("worksheet.kind-solved"), True),
    ):
        document = handout(lesson, kind, ["worksheet.typ"], data | {"solved": solved})
        (folder / name).write_bytes(document)


def answers_of(lesson: Lesson) -> dict[str, str]:
    """Each question's answer, under its number and its symbol."""
    answers = {}
    for place, line in enumerate(_lines(worked_sections(exercise_step(lesson))), 1):
        asked = line.result.symbol.words.text
        if line.relation != "=":
            asked = lesson.script("worksheet.new-value", symbol=asked)
        answers[f"{place}. {asked}"] = line.result.figure().text
    return answers


def _lines(sections: list[SceneWorking]) -> list[Derivation]:
    return [line for section in sections for line in section.derivations]


def sheet_of(step: WorkedStep, sections: list[SceneWorking]) -> dict[str, Any]:
    places, script, data = count(1), step.lesson.script, step.lesson.data
    has_spread = step.lesson.settings.data.scale == "standard"
    return {
        "words": {
            "name": script("worksheet.name"),
            "date": script("worksheet.date"),
            "given": script("worksheet.given"),
            "think": script("puzzle.heading"),
        },
        "task": _task(step),
        "picture": with_worked_pixel(step) if data.image else None,
        "network": network_drawing(step, along=lambda edge: symbol(edge.weight)),
        "givens": [Maths(given) for given in _givens(_lines(sections))],
        "sections": [
            {
                "title": section.title,
                "note": script("worksheet.spread") if has_spread and section is sections[0] else "",
                "questions": [_question(script, next(places), x) for x in section.derivations],
            }
            for section in sections
        ],
        "check": _check(step),
    }


def _task(step: WorkedStep) -> Phrase:
    lesson = step.lesson
    cases = [
        "next-step" if step.row == lesson.data.example else "another-row",
        "scaled-truth" if any(map(is_rescaled, step.outputs)) else "truth",
        *([] if is_small(step) else ["one-path"]),
        *(["pixel"] if lesson.data.image else []),
        "digits",
    ]
    values = {"truth": Wording(lesson).truth(step.row), "y": Maths("y"), **nouns(lesson)}
    values["pixel"] = symbol(step.path[0].a)
    sentences = (phrase(lesson.script, f"worksheet.task.{case}", **values) for case in cases)
    return [piece for sentence in sentences for piece in (*sentence, " ")]


def _question(script: Catalogue, place: int | None, line: Derivation) -> dict[str, Any]:
    local = [operand for operand in line.operands if _is_local(operand)]
    givens = [_given(operand, [line]) for operand in local if operand.symbol != DOTS]
    rest = [_figure(operand, [line]) for operand in local if operand.symbol == DOTS]
    stated = "" if line.symbols == line.symbol else f" {line.relation} {line.symbols}"
    if not line.operands:  # the slope of a linear function, whose formula would be its answer
        stated, givens = "", [f"{form_of('linear').latex}(z) = z"]
    return {
        "number": place,
        "symbols": Maths(line.symbol + stated),
        "numbers": line.numbers and Maths(line.numbers),
        "answer": Maths(line.answer),
        "givens": [Maths(given) for given in givens],
        "rest": phrase(script, "quiz.rest", rest=Maths(rest[0])) if rest else None,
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
    kind = kind_of(operand)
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
    script = step.lesson.script
    name = Symbol(rf"L_{{\text{{{in_latex(script('worksheet.check.new'))}}}}}", Words.of("L"))
    try:
        line = replace(loss(after), result=replace(new, symbol=name))
    except ValueError:  # a prediction of exactly 0 or 1 has no logarithm to take by hand
        return None
    question = _question(script, None, line)
    if not is_small(step):  # the student has updated one path, and cannot run the whole network
        predictions = [operand for operand in line.operands if operand.role == "activation"]
        question["givens"] = [Maths(_given(operand, [line])) for operand in predictions]
    task = "worksheet.check.run-again" if is_small(step) else "worksheet.check.given"
    change = "fell" if new.value < old.value else "rose" if new.value > old.value else "stayed"
    return {
        "heading": script("worksheet.check.heading"),
        "task": script(task, **nouns(step.lesson)),
        "question": question,
        "why": script("worksheet.check.why"),
        "because": phrase(script, f"worksheet.check.{change}", before=number(old)),
    }
