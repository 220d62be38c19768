"""Recordings and [narration] that lecturers made for version 0.1.

released_lectures.json has what b9bd6f2 gave: each beat's placeholders, and for several lessons each
recording's name and the numbers in it. released_recordings.json has names from before that, which
it also accepted. Neither file ever changes.
"""

import errno
import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile

from nnlecture import Lesson
from nnlecture.errors import InputError
from nnlecture.preview.rehearsal import rehearse
from nnlecture.script.template import fill
from nnlecture.voice import as_recorded, narrator_for, prepare
from nnlecture.voice.lines import Line, lines_of
from nnlecture.voice.recordings import Recordings
from nnlecture.voice.released import released_beats, wordings
from nnlecture.voice.takes import Take

RELEASED = json.loads(Path(__file__).with_name("released_lectures.json").read_text("utf-8"))
EARLIER = json.loads(Path(__file__).with_name("released_recordings.json").read_text("utf-8"))
PLACEMENT = RELEASED["lessons"]["placement"]
SQUARE = "We square the gap, and get a loss of 0.34. Learning means shrinking it."
# Lead-ins that ran on from one beat to the next, and stood for part of a sentence.
CARRIED_ON = {"truth"}


@pytest.fixture(scope="module")
def beats():
    return [beat for scene in rehearse(Lesson.load()) for beat in scene.beats]


def recorded(folder, names, *overrides):
    time = np.arange(4_000)
    for name in names:
        wavfile.write(folder / name, 4_000, (np.sin(time) * np.hanning(len(time))).astype("f"))
    return Lesson.load(None, [f"voice.recordings='{folder}'", *overrides])


def is_named_for(name, words):
    return name.endswith(f"-{hashlib.sha256(words.encode()).hexdigest()[:6]}.wav")


@pytest.mark.parametrize("given", RELEASED["lessons"].values(), ids=RELEASED["lessons"])
def test_the_words_of_every_take_are_found_from_its_name(given):
    lesson = Lesson.example(given["example"], given["set"])
    for name, numbers in given["takes"].items():
        texts = wordings(lesson, name.rpartition("-")[0], numbers, None)
        assert any(is_named_for(name, text) for text in texts), name


@pytest.mark.parametrize("names", [PLACEMENT["takes"], EARLIER["placement"]], ids=["last", "first"])
def test_a_recorded_lecture_plays_on_in_its_own_words(names, beats, tmp_path):
    lesson = as_recorded(recorded(tmp_path, names), voiced=True)
    sounds = {path: path.read_bytes() for path in tmp_path.iterdir()}
    played = [beat for beat in beats if lesson.outline.plays(beat.id)]
    assert prepare(lesson, True, lambda _: played) == "recorded"

    narrator, captions = narrator_for(lesson, True), []
    for beat in played:
        heard = narrator.speak(beat.id, fill(beat.text, {}, {}, lesson.script), beat)
        captions.append(" ".join(sentence.text for sentence in heard))
    assert SQUARE in captions
    unheard = [name for name in names if not any(is_named_for(name, c) for c in captions)]
    assert {name.rpartition("-")[0] for name in unheard} <= set(lesson.script.table("retired"))
    assert {path: path.read_bytes() for path in sounds} == sounds
    assert sorted(Take.at(p).transcript().words for p in sounds if p.name not in unheard) == sorted(
        captions
    )


def line_of(beats, beat_id, **values):
    (beat,) = (beat for beat in beats if beat.id == beat_id)
    return Line(beat.id, "Reworded.", "Reworded.", beat.placeholders | values, beat.cases)


def test_a_read_only_folder_plays_as_it_is(beats, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    lesson = recorded(tmp_path, PLACEMENT["takes"])
    monkeypatch.setattr(Path, "write_text", refuse)  # permissions don't bind root
    Recordings(lesson).transcribe([line_of(beats, "loss.square")])
    assert Recordings(lesson).find(line_of(beats, "loss.square")).words == SQUARE
    assert {path.name for path in tmp_path.iterdir()} == set(PLACEMENT["takes"])


@pytest.mark.parametrize(
    ("beat_id", "change", "values", "status"),
    [
        ("loss.square", "seed=0", {"loss": "0.337"}, "recorded"),
        ("loss.square", "seed=0", {"loss": "0.35"}, "out-of-date"),
        ("loss.square", "seed=0", {"loss": "0.3"}, "out-of-date"),
        ("loss.square", "training.loss=half-squared", {}, "out-of-date"),
        ("loss.square", 'narration."loss.square"="Mine."', {}, "out-of-date"),
        ("weighted-sum.indices", "style.notation=to-from", {}, "out-of-date"),
        ("hidden-outputs.ends", "network.activation=tanh", {}, "out-of-date"),
        ("training-over-time.learns", "training.epochs=20", {}, "out-of-date"),
    ],
)
def test_a_take_is_out_of_date_once_its_words_are_untrue(
    beats, tmp_path, beat_id, change, values, status
):
    lesson = recorded(tmp_path, PLACEMENT["takes"])
    Recordings(lesson).transcribe([line_of(beats, beat_id)])
    assert Recordings(lesson.changed([change])).status(line_of(beats, beat_id, **values)) == status


def test_a_newer_beat_plays_once_it_is_recorded(beats, tmp_path):
    new = next(beat for beat in beats if beat.id.endswith("your-turn"))
    lesson = recorded(tmp_path, PLACEMENT["takes"])
    assert not as_recorded(lesson, voiced=True).outline.plays(new.id)
    assert as_recorded(lesson, voiced=True).notes() == lesson.notes()
    assert as_recorded(lesson.changed(["voice.mix=true"]), voiced=True).outline.plays(new.id)
    recorded(tmp_path, [Line.of(new, new.text).recording])
    assert as_recorded(lesson, voiced=True).outline.plays(new.id)


def with_words(words):
    return Lesson.load(
        None, [f"narration={{{','.join(f'{k!r}={v!r}' for k, v in words.items())}}}"]
    )


def test_every_id_is_accepted_with_every_placeholder_that_was_a_value(beats):
    words = dict.fromkeys(released_beats().keys() - {"hidden-outputs.layer"}, "Mine.")
    for beat_id, names in RELEASED["placeholders"].items():
        pieces = released_beats().get(beat_id, {})
        values = {name for name in names if name not in pieces and name not in CARRIED_ON}
        words[beat_id] = "Mine: {row} {rows} " + " ".join(f"{{{name}}}" for name in values)
    del words["training-over-time.first-row"]  # its placeholders differ with the task
    lines = lines_of(with_words(words), lambda _: beats)
    kept = [line for line in lines if line.id in words]
    assert len(kept) > 70 and all(line.text.startswith("Mine") for line in kept)


def test_a_placeholder_that_was_part_of_a_sentence_gets_the_new_line(beats):
    (step,) = (beat for beat in beats if beat.id == "update.step")
    with pytest.raises(InputError, match=r"\{moves\} stood for part of a sentence") as refusal:
        lines_of(with_words({"update.step": "It is {moves} {value}."}), lambda _: beats)
    assert step.template in str(refusal.value)


def test_words_for_a_beat_that_is_gone_get_a_note(beats, capsys):
    lines_of(with_words({"weighted-sum.same": "Out comes {z}."}), lambda _: beats)
    assert '"weighted-sum.same" is not spoken: that beat is gone' in capsys.readouterr().err


def test_added_beats_are_lines_and_their_faults_are_listed_together(beats):
    (square,) = (beat for beat in beats if beat.id == "loss.square")
    ids = ["loss.square-added", "loss.square-added-2"]
    played = [square.model_copy(update={"id": beat_id, "cases": []}) for beat_id in ids]

    def adding(*words):
        items = ",".join(f'{{after="loss.square",say="{say}"}}' for say in words)
        return lines_of(Lesson.load(None, [f"outline.add=[{items}]"]), lambda _: played)

    assert [line.text for line in adding("Mind {loss}.", "Do.")] == ["Mind 0.34.", "Do."]
    with pytest.raises(InputError, match=r"(?s)item 1.*\{los\}.*item 2.*\{gap\}"):
        adding("{los}", "{gap}")
