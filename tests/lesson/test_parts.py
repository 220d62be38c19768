"""A loaded lesson stands alone, and a scene's part of it holds only what that scene may read."""

import pickle

import pytest
from chapters import CHAPTERS

from nnlecture.lesson import Lesson
from nnlecture.lesson.examples import copy_example
from nnlecture.script.outline import Chapter

*_, LOSS, _, _, TRAINING = CHAPTERS
EVERY_SCENE = {chapter.slug for chapter in CHAPTERS}


def test_a_lesson_needs_its_files_no_more(load, table, tmp_path):
    overrides = ["data.example=2", "network.hidden=[5]", "data.features=[cgpa]"]
    expected = load(table, *overrides)
    sent = pickle.dumps(load(table))
    for file in tmp_path.iterdir():
        file.unlink()
    assert pickle.loads(sent).changed(overrides).fingerprint() == expected.fingerprint()


def test_the_fingerprint_follows_the_data_and_not_its_place(tmp_path):
    lesson_file, data_file = copy_example("placement", tmp_path)
    assert Lesson.load(lesson_file).fingerprint() == Lesson.load().fingerprint()
    data_file.write_text(data_file.read_text().replace("122,8.7", "122,8.8"))
    assert Lesson.load(lesson_file).fingerprint() != Lesson.load().fingerprint()


@pytest.mark.parametrize(
    ("override", "redrawn"),
    [
        ("training.learning_rate=0.3", {"inputs", "update", "training-over-time"}),
        ("narration.loss.gap=Mind it.", {"loss"}),
        ("title=Other", {"inputs"}),
        ("cards.course=Other", {"inputs", "training-over-time"}),
        ("youtube.title=Other", set()),
        ("training.loss=half-squared", EVERY_SCENE),
        ("words.names.iq=wit", EVERY_SCENE),
        ("voice.speed=1.1", EVERY_SCENE),
    ],
)
def test_a_change_reaches_only_the_scenes_that_may_read_it(override, redrawn):
    before, after = Lesson.load(), Lesson.load(None, [override])
    assert redrawn == {
        chapter.slug
        for chapter in CHAPTERS
        if before.part_for(chapter).fingerprint() != after.part_for(chapter).fingerprint()
    }


def test_a_part_cannot_read_the_rest():
    lesson = Lesson.example("xor")
    training = lesson.training
    part = pickle.loads(pickle.dumps(lesson.part_for(LOSS)))
    for owner, name in [
        (part, "updated"),
        (part, "training"),
        (part, "files"),
        (part.settings, "title"),
        (part.settings, "youtube"),
        (part.settings.training, "epochs"),
    ]:
        with pytest.raises(AttributeError):
            getattr(owner, name)
    assert part.step.loss == lesson.step.loss
    assert part.part_for(LOSS).fingerprint() == part.fingerprint()
    assert lesson.part_for(TRAINING).training is training
    assert lesson.part_for(Chapter("mine", "Recap")).settings.title == lesson.settings.title
