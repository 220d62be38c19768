"""Every line holds: against the engine, against a calculator, and against a real nudge."""

import re

import numpy as np
import pytest
from calculator import calculate, last_digit
from random_lessons import random_lesson

from nnlecture import Lesson
from nnlecture.lesson import EXAMPLES
from nnlecture.maths import Wording, WorkedStep, backward, forward, sections
from nnlecture.maths.experiments import check_gradient, loss_curve, nudged


@pytest.fixture(scope="module", params=[*EXAMPLES, *range(40)])
def step(request, tmp_path_factory):
    if request.param in EXAMPLES:
        return WorkedStep(Lesson.example(request.param))
    return WorkedStep(Lesson.load(random_lesson(request.param, tmp_path_factory.mktemp("lesson"))))


def lines_of(step):
    whole = sections(step, path_only=len(step.edges) > 40)
    lines = [line for section in whole for line in section.derivations]
    lines += [backward.chain_rule(step.last_edge), forward.error(step.path[-1])]
    lines += [check_gradient(step.first_edge).measured]
    if step.hidden:
        lines += [backward.hidden_chain(step.first_edge), backward.without_slopes(step.first_edge)]
    return lines


def test_a_calculator_gets_each_shown_result(step):
    for line in lines_of(step):
        if line.numbers:
            miss = abs(calculate(line.numbers) - calculate(line.answer))
            assert miss <= last_digit(line.answer) * 1.0001, line.latex


def test_each_derivation_comes_to_the_engines_value(step):
    for line in lines_of(step):
        if line.numbers:
            exact = line.expression.evaluate(lambda quantity: quantity.value)
            assert exact == pytest.approx(line.result.value, rel=1e-6, abs=1e-12), line.latex


def test_no_line_has_a_broken_number(step):
    for line in lines_of(step):
        assert not re.search(r"[-+] -|\\cdot -|-0\.0+\b|nan|inf", line.latex), line.latex
        assert (calculate(line.answer) == 0) == (line.result.value == 0), line.latex


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_show_the_numbers_of_every_line(name):
    lines = lines_of(WorkedStep(Lesson.example(name)))
    workable = [line for line in lines if line.operands and line.operands != (line.expression,)]
    assert [line.latex for line in workable if not line.numbers] == []


def test_the_loss_curve_passes_through_the_loss():
    for name in EXAMPLES:
        step = WorkedStep(Lesson.example(name))
        curve, h = loss_curve(step.path[-1]), 1e-6
        below, at, above = curve.heights(curve.x.value + np.array([-h, 0, h]))
        assert at == pytest.approx(step.loss.value)
        assert (above - below) / (2 * h) == pytest.approx(curve.slope, rel=1e-5)


def test_the_default_lessons_nudge_matches_its_gradient():
    step = WorkedStep(Lesson.load())
    weight, *_, loss = nudged(step.last_edge, 1e-6)
    assert loss.value / weight.value == pytest.approx(step.last_edge.gradient.value, rel=1e-4)
    assert check_gradient(step.first_edge).agrees
    assert Wording(step.lesson).prediction(step.outputs[0].record.a) == "a 42% chance of placement"


def test_the_short_form_is_called_equal_only_without_bends():
    linear = Lesson.load(None, ["network.activation=linear", "network.output=linear"])
    assert backward.without_slopes(WorkedStep(linear).first_edge).relation == "="
    assert backward.without_slopes(WorkedStep(Lesson.load()).first_edge).relation == r"\neq"


@pytest.mark.parametrize(
    ("notation", "symbols"),
    [
        ("from-to", ["W^{1}_{12}", "b_{12}", "O_{12}", "x_{1}"]),
        ("to-from", ["w^{[1]}_{21}", "b^{[1]}_{2}", "a^{[1]}_{2}", "a^{[0]}_{1}"]),
    ],
)
def test_the_notations(notation, symbols):
    second = WorkedStep(Lesson.load(None, [f"style.notation={notation}"])).hidden[0][1]
    edge = second.incoming[0]
    quantities = [edge.weight, second.bias, second.a, edge.source.a]
    assert [quantity.symbol.latex for quantity in quantities] == symbols


@pytest.mark.parametrize(
    ("labels", "outcome"),
    [
        ('"FALSE", "TRUE"', "“sick”"),
        ('"benign", "malign"', "malign"),
        ("0, 1", "“sick”"),
    ],
)
def test_a_chance_names_what_it_is_a_chance_of(labels, outcome, tmp_path):
    no, yes = labels.split(", ")
    rows = f"rows = [[1, {no}], [2, {yes}], [4, {yes}]]"
    (tmp_path / "l.toml").write_text(f'[data]\ncolumns = ["age", "sick"]\ntarget = "sick"\n{rows}')
    said = Wording(Lesson.load(tmp_path / "l.toml")).prediction(np.array([0.8]))
    assert said == f"an 80% chance of {outcome}"
