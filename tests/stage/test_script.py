"""The words follow the lesson and its numbers."""

import re
from functools import cache

import pytest
from chapters import CHAPTERS
from random_lessons import random_lesson

from nnlecture import Lesson
from nnlecture.preview.rehearsal import cast, rehearse

SCENES = {chapter.slug: chapter for chapter in CHAPTERS}
FRAMES_A_MINUTE = 60 * 60


def beats_of(lesson, *slugs):
    scenes = rehearse(lesson, [SCENES[slug] for slug in slugs or SCENES])
    return {beat.id: beat for scene in scenes for beat in scene.beats}


@cache
def default_scenes(*overrides):
    return rehearse(Lesson.load(None, overrides))


def test_the_default_lecture_has_its_length():
    def minutes(scenes):
        return sum(scene.frames for scene in scenes) / FRAMES_A_MINUTE

    assert 10 <= minutes(default_scenes()) < 14.8  # the real voice is within 1% of this
    assert 5 <= minutes(default_scenes("style.derivations=false")) < 7.9


def test_beat_ids_are_distinct_and_name_their_scene():
    ids = [(scene.slug, beat.id) for scene in default_scenes() for beat in scene.beats]
    assert len(set(ids)) == len(ids)
    assert all(beat.startswith(f"{slug}.") for slug, beat in ids)


@pytest.mark.parametrize("seed", [2, 7, 8])
def test_the_voice_gets_only_words_and_the_statements_hold(seed, tmp_path):
    lesson = Lesson.load(random_lesson(seed, tmp_path))
    beats = beats_of(lesson)
    for sentence in (sentence for beat in beats.values() for sentence in beat.sentences):
        assert re.fullmatch(r"[A-Za-z ,.:;?!'-]+", sentence.spoken), sentence.spoken
        assert not re.search(r"\b(nan|inf)\b|−0\.0+\b", sentence.text)
    history = lesson.training.history
    assert ("update.loss-falls" in beats) == (lesson.step_after.loss < lesson.step.loss)
    assert ("update.loss-rises" in beats) == (lesson.step_after.loss > lesson.step.loss)
    assert "training-over-time.learns" not in beats or history[-1] < history[0]


def test_a_regression_never_speaks_of_students_or_chances():
    text = " ".join(beat.text for beat in beats_of(Lesson.example("linear-regression")).values())
    assert not re.search("student|chance|probabilit", text)


def test_a_rate_that_is_too_high_is_explained():
    lesson = Lesson.example("linear-regression", ["training.learning_rate=5"])
    beats = beats_of(lesson, "inputs", "update", "training-over-time")
    told = {"inputs.glimpse-of-failure", "update.loss-rises", "training-over-time.diverges"}
    assert told <= beats.keys()
    assert not re.search(r"\b(nan|inf)\b", " ".join(beat.text for beat in beats.values()))


@pytest.mark.parametrize(
    ("trouble", "overrides"),
    [
        ("dead", ["network.activation=relu", "network.biases=[[0.1, -9], [0]]"]),
        ("saturated", ["data.scale=none"]),
        (
            "twins",
            ["network.weights=[[[1, 1], [2, 2]], [[1], [1]]]", "network.biases=[[0, 0], [0]]"],
        ),
    ],
)
def test_trouble_is_explained_only_where_there_is_some(trouble, overrides):
    beat = f"backward-pass.{trouble}"
    assert beat in beats_of(Lesson.load(None, overrides), "backward-pass")
    assert beat not in [each.id for scene in default_scenes() for each in scene.beats]


def test_a_step_output_says_why_it_trains_through_a_sigmoid():
    lesson = Lesson.load(None, ["network.output=step"])
    assert "no slope" in beats_of(lesson, "final-output")["final-output.step-has-no-slope"].text


def test_a_worked_result_stays_for_two_seconds():
    scene = cast(Lesson.load(), SCENES["loss"])
    ends = {}
    scene.after_play.append(lambda: scene.beats and ends.update({scene.beats[-1].id: scene.frames}))
    scene.perform()
    gap = scene.beats[0]  # its last animation writes the result
    assert gap.end - ends[gap.id] >= 2 * FRAMES_A_MINUTE / 60
