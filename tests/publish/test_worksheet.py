import math
import re

import pytest
from pypdf import PdfReader
from random_lessons import random_lesson

from nnlecture import publish
from nnlecture.engine import descend
from nnlecture.lesson import Lesson
from nnlecture.publish.exercises import exercise_step
from nnlecture.publish.print.worksheet import sheet_of
from nnlecture.publish.working import worked_sections


def number(text):
    digits = text.replace("−", "-").replace(r"{\times}10^{", "e").rstrip("}")
    return float(digits)


def loss_by_hand(weights, biases, x, y):
    """The default lesson's network, written out with nothing from the engine."""
    for matrix, bias in zip(weights, biases, strict=True):
        sums = [sum(v * row[j] for v, row in zip(x, matrix, strict=True)) for j in range(len(bias))]
        x = [1 / (1 + math.exp(-z - b)) for z, b in zip(sums, bias, strict=True)]
    return (y - x[0]) ** 2


def test_the_answers_agree_with_nudging_each_weight():
    lesson = Lesson.load(overrides=["style.decimals=5"])
    row, rate = exercise_step(lesson).row, lesson.settings.training.learning_rate
    assert row != lesson.data.example
    given = lesson.network.biases, lesson.data.x[row], lesson.data.y[row, 0]
    weights = [matrix.tolist() for matrix in lesson.network.weights]
    loss, expected = loss_by_hand(weights, *given), []
    for matrix in weights:
        for neuron in range(len(matrix[0])):
            for source in matrix:
                source[neuron] += 1e-7
                slope = (loss_by_hand(weights, *given) - loss) / 1e-7
                source[neuron] -= 1e-7
                expected.append(source[neuron] - rate * slope)
    answers = publish.answers_of(lesson)
    found = [number(answer) for label, answer in answers.items() if "new W" in label]
    assert found == pytest.approx(expected, abs=1e-5)


def test_only_the_answer_sheet_gives_the_answers(tmp_path):
    lesson = Lesson.load(overrides=["style.decimals=5"])
    publish.write_worksheet(lesson, tmp_path)
    answers = publish.answers_of(lesson)
    blank, solved = (
        "".join(page.extract_text() for page in PdfReader(tmp_path / name).pages)
        for name in ("worksheet.pdf", "answers.pdf")
    )
    worked_out = [answer for answer in answers.values() if not answer.endswith("000")]
    assert len(worked_out) > 30
    assert all(answer in solved and answer not in blank for answer in worked_out)


@pytest.mark.parametrize("seed", range(25))
def test_any_worksheet_can_be_solved_in_order_from_what_it_gives(seed, tmp_path):
    step = exercise_step(Lesson.load(random_lesson(seed, tmp_path)))
    sections = worked_sections(step)
    sheet = sheet_of(step, sections)
    lines = [line for section in sections for line in section.derivations]
    questions = [question for section in sheet["sections"] for question in section["questions"]]
    known = dict(given.latex.split(" = ") for given in sheet["givens"])
    for line, question in zip(lines, questions, strict=True):
        hints = dict(given.latex.split(" = ") for given in question["givens"])
        hints[r"\cdots"] = question["rest"] and question["rest"][1].latex
        for operand in line.operands:
            shown = (known | hints)[operand.symbol.latex]
            assert number(shown) == pytest.approx(operand.value, rel=0.05, abs=1e-300)
        assert not question["symbols"].latex.endswith(f"= {line.answer}"), "it answers itself"
        if line.relation == "=":
            assert line.symbol not in known, "an answer is given away"
            known[line.symbol] = line.answer
    assert len(lines) <= 90


def pages_of(lesson, folder, name):
    publish.write_worksheet(lesson, folder)
    return [" ".join(page.extract_text().split()) for page in PdfReader(folder / name).pages]


def test_students_are_asked_whether_the_loss_fell_and_only_the_key_says(tmp_path):
    lesson = Lesson.load(overrides=["style.decimals=5"])
    step = exercise_step(lesson)
    new = descend(step.record, lesson.settings.training.learning_rate, True)
    loss = loss_by_hand(new.weights, new.biases, step.record.x, step.record.y[0])
    blank, solved = (
        " ".join(pages_of(lesson, tmp_path, n)) for n in ("worksheet.pdf", "answers.pdf")
    )
    assert "Did the loss fall?" in blank and "it fell" not in blank and f"{loss:.5f}" not in blank
    assert "it fell" in solved and f"{loss:.5f}" in solved


def test_the_key_says_when_the_step_overshoots(tmp_path):
    lesson = Lesson.example("linear-regression", ["training.learning_rate=5"])
    assert "it rose" in " ".join(pages_of(lesson, tmp_path, "answers.pdf"))


@pytest.mark.parametrize("hidden", ["[]", "[2]", "[6]", "[2,2]"])
def test_the_closing_question_shares_its_page_with_others(hidden, tmp_path):
    lesson = Lesson.example("three-classes", [f"network.hidden={hidden}", "training.epochs=1"])
    pages = pages_of(lesson, tmp_path, "worksheet.pdf")
    [closing] = [page for page in pages if "Did the loss fall?" in page]
    assert closing.count("←") >= 2 and "Think it through" in pages[-1]


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_spread_is_defined_where_it_is_used(scale, tmp_path):
    first = pages_of(Lesson.load(overrides=[f"data.scale={scale}"]), tmp_path, "worksheet.pdf")[0]
    assert ("standard deviation" in first) == ("spread" in first) == (scale == "standard")


def test_each_seed_sets_another_row_even_with_fixed_weights():
    lesson = Lesson.load()
    rows = {exercise_step(lesson.changed([f"seed={seed}"])).row for seed in range(20)}
    assert len(rows - {lesson.data.example}) == 20


def test_a_lesson_of_one_row_asks_for_the_second_step(tmp_path):
    lesson = Lesson.example("mazur", ["style.decimals=6"])
    publish.write_worksheet(lesson, tmp_path)
    answers = publish.answers_of(lesson)
    [loss] = [answer for label, answer in answers.items() if re.fullmatch(r"\d+\. L", label)]
    assert loss == "0.291028"  # as Mazur publishes it, after his first step
    assert "Take the next one" in PdfReader(tmp_path / "worksheet.pdf").pages[0].extract_text()


def test_a_student_who_scales_with_the_givens_gets_the_unrounded_input():
    step = exercise_step(Lesson.example("linear-regression"))
    question = sheet_of(step, worked_sections(step))["sections"][0]["questions"][0]
    value, mean, spread = (number(given.latex.rpartition(" = ")[2]) for given in question["givens"])
    assert (value - mean) / spread == pytest.approx(step.record.x[0], abs=1e-4)
