"""[narration] and voice.recordings, on a lecture of two beats."""

import numpy as np
import pytest
from scipy.io import wavfile

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.catalogue import built_in
from nnlecture.script.template import fill
from nnlecture.script.words import Words
from nnlecture.timeline import Beat
from nnlecture.voice import fingerprint, narrator_for, prepare
from nnlecture.voice.lines import lines_of
from nnlecture.voice.narrator import SilentNarrator
from nnlecture.voice.recordings import Recordings
from nnlecture.voice.takes import recording_name

ENGLISH = built_in("en")


def two_beats(lesson):
    assert not lesson.settings.narration
    rate = {"rate": str(lesson.settings.training.learning_rate)}
    return [beat("loss.first", "Look."), beat("update.second", "The rate is {rate}.", **rate)]


def beat(id, template, cases=("say",), **values):
    words = fill(template, {name: Words.of(text) for name, text in values.items()}, {}, ENGLISH)
    said = {
        "sentences": SilentNarrator(1, ENGLISH).speak(id, words),
        "cases": cases,
        "formulas": [],
    }
    return Beat(id=id, start=0, end=1, template=template, placeholders=values, **said)


def reworded(words):
    return Lesson.load(None, [f'narration."{id}"="{text}"' for id, text in words.items()])


def record(path, pitch=20):
    time = np.arange(16_000)
    wavfile.write(path, 16_000, (np.sin(time / pitch) * np.hanning(len(time))).astype(np.float32))


@pytest.fixture
def recorded(tmp_path):
    lesson = Lesson.load(None, [f"voice.recordings='{tmp_path}'", "training.learning_rate=0.5"])
    for line in lines_of(lesson, two_beats):
        record(tmp_path / line.recording)
    return lesson


def test_own_words_keep_the_numbers_live():
    lesson = reworded({"update.second": "We step by {rate}."})
    lines = lines_of(lesson.changed(["training.learning_rate=0.25"]), two_beats)
    assert [line.text for line in lines] == ["Look.", "We step by 0.25."]


@pytest.mark.parametrize("voiced", [True, False])
def test_all_faults_in_own_words_are_listed_together(voiced):
    lesson = reworded({"loss.frist": "Hello.", "update.second": "{rat} and {size}"})
    with pytest.raises(InputError) as refusal:
        prepare(lesson, voiced, two_beats)
    heading, wrong_id, near, far = str(refusal.value).splitlines()
    assert heading.endswith(".toml has 3 faults:")
    assert '"loss.frist"' in wrong_id and 'Did you mean "loss.first"?' in wrong_id
    assert '"update.second"' in near and 'Did you mean "rate"?' in near
    assert "{size}" in far and "has {rate}" in far


def test_a_plain_lesson_is_not_rehearsed():
    assert prepare(Lesson.load(), True, beats=None) == "synthetic"
    assert prepare(Lesson.load(), False, beats=None) == "none"


def test_recording_names_are_the_same_in_every_release():
    # From `printf 'ŷ is 0.42.' | sha256sum`.
    assert recording_name("loss.gap", "ŷ is 0.42.") == "loss.gap-9e1848af"
    assert recording_name("loss.gap", "y\u0302 is 0.42.") == "loss.gap-9e1848af"


def test_a_recorded_lecture_needs_no_synthetic_voice(recorded, tmp_path):
    lesson = recorded.changed([f"voice.name='{tmp_path}/missing.onnx'"])
    assert prepare(lesson, True, two_beats) == "recorded"
    (sentence,) = narrator_for(lesson, True).speak("loss.first", fill("Look.", {}, {}, ENGLISH))
    assert 0.5 < sentence.seconds <= 1 and sentence.audio.exists()


def test_a_recording_of_other_numbers_is_never_used(recorded):
    lesson = recorded.changed(["training.learning_rate=0.1"])
    with pytest.raises(InputError) as refusal:
        prepare(lesson, True, two_beats)
    message = str(refusal.value)
    assert lines_of(lesson, two_beats)[1].recording in message
    assert "other words or numbers" in message and "The rate is 0.1." in message
    assert "loss.first" not in message
    with pytest.raises(InputError, match=r"has no update\.second-"):
        narrator_for(lesson, True).speak("update.second", fill("The rate is 0.1.", {}, {}, ENGLISH))
    assert prepare(lesson, False, two_beats) == "none"


def test_the_synthetic_voice_fills_in_when_asked(recorded, capsys):
    lesson = recorded.changed(["training.learning_rate=0.1", "voice.mix=true"])
    assert prepare(lesson, True, two_beats) == "mixed"
    assert "1 of the 2 lines" in capsys.readouterr().err
    line = ("update.second", fill("The rate is 0.1.", {}, {}, ENGLISH))
    synthetic = narrator_for(Lesson.load(), True).speak(*line)
    assert narrator_for(lesson, True).speak(*line) == synthetic


def test_faulty_recordings_are_listed_together(recorded, tmp_path):
    first, second = sorted(tmp_path.iterdir())
    first.write_text("not sound")
    record(second.with_suffix(".mp3"))
    with pytest.raises(InputError, match=r"can't be read as sound.*\n.*Keep one of them"):
        prepare(recorded, True, two_beats)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        prepare(Lesson.load(None, [f"voice.recordings='{tmp_path}/nowhere'"]), True, two_beats)


def test_a_new_take_changes_only_its_own_scene(recorded, tmp_path):
    before = [fingerprint(recorded, True, slug) for slug in ("loss", "update")]
    record(next(tmp_path.glob("loss.*")), pitch=10)
    assert fingerprint(recorded, True, "loss") != before[0]
    assert fingerprint(recorded, True, "update") == before[1]


def saying(template, cases=("say",), rate="0.5"):
    return lambda _: [beat("update.second", template, cases, rate=rate, unused=template)]


def test_a_take_outlives_a_rewording_but_not_a_change_of_number_or_case(recorded):
    before = fingerprint(recorded, True, "update")
    prepare(recorded, True, two_beats)
    assert fingerprint(recorded, True, "update") == before

    reworded = saying("We step. The step is small.")
    assert prepare(recorded, True, reworded) == "recorded"
    (now,) = reworded(recorded)
    heard = narrator_for(recorded, True).speak(now.id, fill(now.text, {}, {}, ENGLISH), now)
    assert [sentence.text for sentence in heard] == ["The rate is 0.5."]

    for changed in (saying("We step.", rate="0.6"), saying("We step.", cases=["rises"])):
        assert Recordings(recorded).status(*lines_of(recorded, changed)) == "out-of-date"
    own = recorded.changed(['narration."update.second"="Mine is {rate}."'])
    assert Recordings(own).status(lines_of(own, two_beats)[1]) == "out-of-date"


def test_the_captions_follow_an_edit_of_the_words_beside_a_take(recorded, tmp_path):
    prepare(recorded, True, two_beats)
    before = fingerprint(recorded, True, "loss")
    (transcript,) = tmp_path.glob("loss.*.toml")
    transcript.write_text(transcript.read_text().replace("Look.", "Now look."))
    assert Recordings(recorded).find(lines_of(recorded, two_beats)[0]).words == "Now look."
    assert fingerprint(recorded, True, "loss") != before
    transcript.write_text("words = ")
    with pytest.raises(InputError, match=transcript.name):
        prepare(recorded, True, two_beats)


def test_saving_a_take_keeps_every_earlier_one_and_a_refused_one_changes_nothing(tmp_path):
    folder = tmp_path / "takes"
    folder.mkdir()
    lesson = Lesson.load(None, [f"voice.recordings='{folder}'"])
    recordings, (line, other) = Recordings(lesson), lines_of(lesson, two_beats)
    saved = []
    for pitch in (10, 20, 30):
        record(tmp_path / "new.wav", pitch)
        saved.append(recordings.save(line, (tmp_path / "new.wav").read_bytes()).read_bytes())
    with pytest.raises(InputError, match="The recording can't be read as sound"):
        recordings.save(line, b"not sound")
    assert recordings.find(line).take.path.read_bytes() == saved[2]
    assert [path.read_bytes() for path in sorted(folder.glob("earlier/*/*.wav"))] == saved[:2]
    assert len(set(saved)) == 3
    assert [recordings.status(each) for each in (line, other)] == ["recorded", "missing"]
