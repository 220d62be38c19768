import json
import re
from itertools import pairwise

import pytest
from timelines import timeline_saying

from nnlecture import publish
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.publish.youtube.description import describe
from nnlecture.publish.youtube.listing import listing

LONG, SHORT = ["Some twelve seconds of speech. " * 6], ["Brief."]


def lesson_with(**values):
    values = {"training__epochs": 2} | values
    pairs = ((key.replace("__", "."), value) for key, value in values.items())
    return Lesson.load(overrides=[f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in pairs])


def listing_of(lesson, scenes=(LONG,) * 8):
    publish.check(lesson)
    timeline = timeline_saying(*scenes, lesson=lesson)
    return listing(timeline, describe(lesson, timeline))


def chapters_in(description):
    found = re.findall(r"^(\d\d):(\d\d) (.*)", description, re.MULTILINE)
    return {60 * int(minutes) + int(seconds): title for minutes, seconds, title in found}


def test_the_listing_follows_the_lesson_and_is_private():
    found = listing_of(lesson_with(training__learning_rate=0.125, youtube__language="en-GB"))
    assert (found.title, found.language) == ("How a neural network learns", "en-GB")
    assert (found.privacy, found.notify_subscribers) == ("private", False)
    assert "Learning rate: 0.125\n" in found.description
    assert "Inputs: IQ, CGPA\n" in found.description
    assert list(chapters_in(found.description).values()) == [f"Scene {n}" for n in range(1, 9)]


@pytest.mark.parametrize(("batch", "shown"), [(1, "1 row"), (8, "8 rows"), ("all", "all rows")])
def test_the_batch_is_counted_in_rows(batch, shown):
    assert f"Batch: {shown}\n" in listing_of(lesson_with(training__batch=batch)).description


def test_a_short_scene_shares_a_chapter_wherever_it_falls():
    scenes = [SHORT, LONG, LONG, SHORT, SHORT, LONG, LONG, SHORT]
    timeline = timeline_saying(*scenes)
    chapters = chapters_in(describe(Lesson.load(), timeline))
    starts = [*chapters, timeline.frames / timeline.fps]
    assert starts[0] == 0 and len(chapters) == 4
    assert all(later - earlier >= 10 for earlier, later in pairwise(starts))
    assert " / ".join(chapters.values()) == " / ".join(scene.title for scene in timeline.scenes)


def test_derived_text_is_made_to_fit():
    title, name = "<b>1 < 2</b> " + "word " * 30, "<ü>" * 900
    found = listing_of(lesson_with(title=title, words__names__iq=name, words__question=name))
    assert len(found.title) <= 100 and found.title.endswith("word…")
    assert len(found.description.encode()) <= 5000
    assert not set("<>") & set(found.title + found.description)


@pytest.mark.parametrize(
    ("key", "most", "too_much"),
    [
        ("title", "é" * 100, "é" * 101),
        ("title", "a ‹ b", "a < b"),
        ("description", "é" * 2300, "é" * 2450),
        ("description", "a › b", "a > b"),
        ("tags", ["x" * 249, "y" * 250], ["x" * 250, "y" * 250]),
        ("tags", ["a " + "x" * 496], ["a " + "x" * 497]),
        ("language", "zh-Hant", "English, mostly"),
    ],
    ids=range(7),
)
def test_the_lecturers_own_values_are_kept_or_refused(key, most, too_much):
    found = listing_of(lesson_with(**{f"youtube__{key}": most}))
    assert getattr(found, key)[: len(most)] == most
    assert len(found.description.encode()) <= 5000 and chapters_in(found.description)
    with pytest.raises(InputError, match=f"youtube.{key}"):
        publish.check(lesson_with(**{f"youtube__{key}": too_much}))


def test_an_edited_description_is_used_and_checked():
    timeline = timeline_saying(LONG, lesson=Lesson.load())
    assert listing(timeline, "My own words").description == "My own words"
    with pytest.raises(InputError, match=r"description\.txt takes 5,001 bytes"):
        listing(timeline, "x" * 5001)


def test_the_description_gives_the_scores_beside_guessing():
    lesson = Lesson.load()
    unseen, network = lesson.test.unseen, lesson.test.training.final
    right = int((network.predict(unseen.x).round() == unseen.y).sum())
    description = listing_of(lesson).description
    assert f"with 12 of them held back, it gets {right} of those right" in description
    assert "gets 6 of the 12 right" in description and "The network learns." in description


@pytest.mark.parametrize(
    ("example", "overrides", "words"),
    [
        ("placement", ["training.learning_rate=1e-6"], "Training stalls"),
        ("linear-regression", ["training.learning_rate=5"], "Training diverges"),
        ("xor", [], "no test on unseen data"),
    ],
)
def test_the_description_claims_no_more_than_the_run_shows(example, overrides, words):
    description = listing_of(Lesson.example(example, overrides)).description
    assert words in description and ("The network learns." in description) == (not overrides)
