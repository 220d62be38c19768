"""The landscape, the race and the real test: what is said is what the run did, and is shown."""

import pytest

from nnlecture.lesson import Lesson
from nnlecture.preview.faults import layout_faults
from nnlecture.scenes.race import race
from nnlecture.scenes.training.landscape import landscape
from nnlecture.scenes.training.real_test import real_test
from nnlecture.stage.motion import leaves
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.silent import SilentRenderer
from nnlecture.stage.text import pieces_of
from nnlecture.voice import narrator_for

FORMS = ["style.derivations=true", "style.derivations=false"]


def perform(part, lesson):
    """All that is said, and the texts on screen at the end."""
    name = "Update" if part is race else "TrainingOverTime"
    kind = type(name, (LectureScene,), {"construct": part})
    scene = kind(lesson, narrator_for(lesson, voiced=False), renderer=SilentRenderer())
    faults = []
    scene.after_play.append(lambda: faults.extend(layout_faults(scene.mobjects)))
    scene.setup()
    scene.construct()
    assert not faults
    said = " ".join(sentence.text for beat in scene.beats for sentence in beat.sentences)
    return said, {piece.text for piece in pieces_of(leaves(scene.mobjects))}


@pytest.mark.parametrize("form", FORMS)
def test_the_counts_on_screen_are_those_that_are_said(form):
    lesson = Lesson.example("placement", ["training.epochs=30", form])
    right, guessed = lesson.score.on_unseen.right, lesson.score.guessing.right
    said, shown = perform(real_test, lesson)
    assert f"Of those 12, the network gets {right} right." in said
    assert f"gets {guessed}." in said
    assert {"12", f"{right} of 12 right", f"{guessed} of 12 right"} <= shown


@pytest.mark.parametrize(
    ("name", "overrides", "words"),
    [
        ("placement", ["training.learning_rate=1e-7"], "Training stalled"),
        ("placement", ["data.test=0"], "it trained on these very students"),
        ("linear-regression", [], "typically misses"),
        ("linear-regression", ["training.learning_rate=3"], "nothing to test"),
        ("xor", [], "too few"),
        ("mazur", ["training.epochs=50"], "only ever seen one"),
    ],
)
def test_the_test_follows_the_run(name, overrides, words):
    assert words in perform(real_test, Lesson.example(name, overrides))[0]


@pytest.mark.parametrize("form", FORMS)
def test_the_landscape_is_called_a_slice_and_ends_on_the_loss_that_is_said(form):
    lesson = Lesson.example("placement", [form])
    said, shown = perform(landscape, lesson)
    last = f"{lesson.training.history[-1]:.2g}"
    assert all(words in said for words in ("slice", "9 dimensions", f"to {last}."))
    assert last in shown


def test_the_race_blames_a_rate_that_is_too_large():
    said, shown = perform(race, Lesson.example("linear-regression", ["training.learning_rate=3"]))
    assert "Our own rate, 3, overshoots" in said
    assert {"3", "ours"} <= shown


def test_a_skipped_beat_leaves_the_same_last_picture():
    skip = 'outline.skip=["update.rates", "update.race", "update.rate-middle"]'
    whole, cut = (perform(race, Lesson.example("placement", each))[1] for each in ([], [skip]))
    assert cut == whole


def test_a_picture_lesson_shows_what_it_gets_wrong():
    lesson = Lesson.example("digits", ["training.epochs=2"])
    marks = lesson.score.on_unseen
    said, shown = perform(real_test, lesson)
    assert f"Here are 12 of the {marks.rows - marks.right} that it gets wrong" in said
    given = {int(text.removeprefix("says ")) for text in shown if text.startswith("says")}
    assert given
    assert all(marks.counts[:, answer].sum() > marks.counts[answer, answer] for answer in given)
