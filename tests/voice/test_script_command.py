import json
import re

import pytest
from chapters import CHAPTERS

from nnlecture.lesson import Lesson
from nnlecture.preview.rehearsal import rehearse
from nnlecture.voice import prepare
from nnlecture.voice.takes import recording_name

OWN_WORDS = 'narration."loss.square"="so the [bold] loss is {loss}. That is all."'
SKIP = f"outline.skip={[chapter.slug for chapter in CHAPTERS if chapter.slug != 'loss']}"


def beats_of(lesson, *slugs):
    chapters = [chapter for chapter in CHAPTERS if chapter.slug in slugs]
    return [beat for scene in rehearse(lesson, chapters) for beat in scene.beats]


@pytest.fixture(scope="module")
def listed(cli):
    return json.loads(cli("script", "--json", "--set", OWN_WORDS, "--set", SKIP).stdout)


def test_it_lists_what_the_scenes_say_and_the_files_that_they_look_for(listed):
    lesson = Lesson.load(None, [OWN_WORDS, SKIP])
    for beat in beats_of(lesson, "loss"):
        expected = (beat.id, beat.text, f"{recording_name(beat.id, beat.text)}.wav")
        assert expected in [(line["id"], line["text"], line["recording"]) for line in listed]
    (own,) = (line for line in listed if line["id"] == "loss.square")
    assert own["text"] == f"So the [bold] loss is {lesson.step.loss:.2f}. That is all."
    assert own["placeholders"]["loss"] == f"{lesson.step.loss:.2f}"


def test_missing_leaves_out_what_is_recorded(cli, listed, tmp_path):
    for line in listed:
        (tmp_path / line["recording"]).touch()
    printed = cli(
        "script", "--missing", "--set", SKIP, "--set", f"voice.recordings='{tmp_path}'"
    ).stdout
    assert re.findall(r"^\S+", printed, re.MULTILINE) == ["loss.square"]


def test_words_for_a_beat_that_this_lesson_skips_get_only_a_note(capsys):
    ids = ["update.loss-falls", "update.loss-rises", "hidden-outputs.layer-3"]
    lesson = Lesson.load(None, [f'narration."{beat_id}"="Look."' for beat_id in ids])
    prepare(lesson, False, lambda stock: beats_of(stock, "update"))
    assert re.findall(r'narration\."(.*)"', capsys.readouterr().err) == ["update.loss-rises"]
