import pytest
from chapters import CHAPTERS
from random_lessons import random_lesson

from nnlecture import Lesson
from nnlecture.preview.faults import layout_faults
from nnlecture.preview.storyboard import inspect
from nnlecture.stage.layout import SMALL, point


def faults(*things):
    return list(layout_faults(things))


def test_text_with_room_has_no_fault(pen):
    line = pen.line(point(-3, 0.5), point(3, 0.5))
    assert faults(pen.label("one"), pen.label("two", point(0, 1)), line) == []


def test_overlapping_text_is_caught(pen):
    assert faults(pen.label("one"), pen.label("two", point(0.2, 0))) == ['"one" overlaps "two"']


def test_a_line_through_text_is_caught_unless_a_plate_hides_it(pen):
    line = pen.line(point(-3, -2), point(3, 2))
    assert faults(pen.label("one"), line) == ['"one" is crossed by a line']
    assert faults(pen.plated(pen.label("one")), line) == []


def test_text_off_the_frame_is_caught(pen):
    assert faults(pen.label("one", point(7.05, 0))) == ['"one" leaves the frame']


def test_text_in_the_caption_band_is_caught(pen):
    assert faults(pen.label("one", point(0, -3.2))) == ['"one" enters the caption band']


def test_small_text_is_caught(pen):
    assert faults(pen.label("12", size=0.23)) == ['"12" is too small']
    assert faults(pen.label("12").scale(0.8)) == ['"12" is too small']
    assert faults(pen.formula("z_{1}", SMALL)) == []
    assert faults(pen.formula("e^{z_{1}}", SMALL)) == ['"e^{z_{1}}" is too small']


@pytest.mark.parametrize("seed", [3, 5, 19])
def test_random_lessons_have_no_fault(seed, tmp_path):
    lesson = Lesson.load(random_lesson(seed, tmp_path))
    assert [fault for chapter in CHAPTERS for fault in inspect(lesson, chapter)] == []


def test_the_storyboard_draws_every_scene_of_the_default_lesson(cli, tmp_path):
    cli("storyboard", "-o", tmp_path)
    scenes = {sheet.stem.rpartition("-")[0] for sheet in tmp_path.glob("*.png")}
    assert scenes == {f"{n}-{chapter.slug}" for n, chapter in enumerate(CHAPTERS, start=1)}


def test_the_storyboard_refuses_an_unknown_beat(cli, tmp_path):
    done = cli("storyboard", "-o", tmp_path, "--set", "narration.loss.sqare='Hi.'", status=2)
    assert "loss.square" in done.stderr
