"""The worksheet's sign, slip and rates; and the rows that exercises are set on."""

import re
from itertools import combinations

import numpy as np
import pytest
from calculator import calculate, last_digit
from random_lessons import random_lesson

from nnlecture.engine import mean_loss
from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep
from nnlecture.publish.exercises import PAGE, exercise_steps, table_rows
from nnlecture.publish.print import puzzles


def text_of(phrase):
    return "".join(getattr(piece, "latex", piece) for piece in phrase)


@pytest.mark.parametrize("example", ["placement", "xor", "mazur"])
def test_no_two_exercises_share_a_row(example):
    lesson = Lesson.example(example)
    steps = exercise_steps(lesson, 8)
    assert all((a.record.x != b.record.x).any() for a, b in combinations(steps, 2))
    page = steps[PAGE]
    assert page.lesson is not lesson or page.row in table_rows(lesson.data)


def test_the_signs_answer_agrees_with_nudging_the_weight(tmp_path):
    answers = []
    for seed in range(25):
        step = WorkedStep(Lesson.load(random_lesson(seed, tmp_path)))
        if puzzle := puzzles.sign(step):
            [edge] = [e for e in step.route if e.weight.symbol.latex in text_of(puzzle["question"])]
            lower, higher = (
                mean_loss(network, step.loss_name, step.record.x, step.record.y)
                for by in (-1e-5, 1e-5)
                for network in [step.network.with_weight(*edge.place, edge.weight.value + by)]
            )
            answers.append(text_of(puzzle["answer"]).split(".")[0])
            assert answers[-1] == ("The weight rises" if higher < lower else "The weight falls")
    assert len(answers) >= 15 and len(set(answers)) == 2


@pytest.mark.parametrize("seed", range(3))
def test_one_line_is_wrong_though_its_arithmetic_is_right(seed):
    lesson = Lesson.load(overrides=[f"seed={seed}"])
    puzzle, first = puzzles.slip(WorkedStep(lesson)), lesson.step.layers[0]
    truths = first.z[0], first.delta[0], lesson.updated.weights[1][0, 0]
    wrong = []
    for (letter, line), truth in zip(puzzle["lines"], truths, strict=True):
        _, numbers, result = re.split(r" = | \\leftarrow ", line.latex)
        assert calculate(numbers) == pytest.approx(float(result), abs=last_digit(result))
        wrong += letter * bool(abs(float(result) - truth) > last_digit(result))
    assert wrong == ["ABC"[seed]] and text_of(puzzle["answer"]).startswith(f"Line {wrong[0]}.")


@pytest.mark.parametrize("seed", [0, 3])
@pytest.mark.parametrize("example", ["placement", "linear-regression", "three-classes"])
def test_the_key_names_each_rates_curve(example, seed):
    puzzle = puzzles.rates(Lesson.example(example, [f"seed={seed}"]))
    curves = {chart["name"]: chart["curves"][0][:, 1] for chart in puzzle["charts"]}
    good, small, large = (curves[n] for n in re.findall(r"urve (\w)", text_of(puzzle["answer"])))
    assert np.diff(good).max() <= 0 and np.diff(small).max() <= 0 < np.diff(large).max()
    assert good[-1] < min(small[-1], large[-1])
