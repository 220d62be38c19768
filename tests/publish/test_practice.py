import pytest

from nnlecture.lesson import Lesson
from nnlecture.publish.exercises import PAGE, WORKSHEET, exercise_step
from nnlecture.publish.web.practice import practice_of
from nnlecture.publish.working import worked_sections

EXAMPLES = ["placement", "xor", "mazur", "three-classes", "linear-regression", "textbook"]
RAISED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def boxes_of(lesson, without=()):
    scenes = [chapter.slug for chapter in lesson.outline.chapters if chapter.slug not in without]
    return [box for part in practice_of(lesson, scenes)["sections"] for box in part["boxes"]]


def number(shown):
    return float(shown.replace("×10", "e").translate(RAISED))


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_calculator_passes_every_box_from_the_numbers_beside_it(name):
    lesson = Lesson.example(name)
    sections = worked_sections(exercise_step(lesson, PAGE))
    lines = [line for section in sections for line in section.derivations]
    earlier = set()
    for box, line in zip(boxes_of(lesson), lines, strict=True):
        shown = dict(zip(line.operands, (number(o["value"]) for o in box["operands"]), strict=True))
        low, high = box["passes"]
        assert low <= line.expression.evaluate(shown.get) <= high
        assert low <= number(box["answer"]) <= high
        assert not any(low <= sum(slip["range"]) / 2 <= high for slip in box["slips"])
        assert {operand["box"] for operand in box["operands"]} - {None} <= earlier
        earlier.add(box["name"])


@pytest.mark.parametrize("name", ["placement", "xor", "mazur"])
def test_it_gives_away_neither_the_worksheet_nor_the_lecture(name):
    lesson = Lesson.example(name)
    on_the_page = {box["name"]: box["answer"] for box in boxes_of(lesson)}
    for step in (exercise_step(lesson, WORKSHEET).record, lesson.step):
        sums = [number(on_the_page[f"z.1.{neuron}"]) for neuron in (0, 1)]
        assert sums != pytest.approx(step.layers[0].z, abs=0.002)


def test_a_made_up_row_is_called_so():
    assert "made up" in practice_of(Lesson.example("mazur"), ["loss"])["introduction"]
    assert "made up" not in practice_of(Lesson.example("xor"), ["loss"])["introduction"]


def test_what_a_skipped_scene_would_find_is_given():
    boxes = {box["name"]: box for box in boxes_of(Lesson.load(), without=["hidden-outputs"])}
    assert "a.1.0" not in boxes
    assert [operand["box"] for operand in boxes["z.2.0"]["operands"]] == [None] * 5
