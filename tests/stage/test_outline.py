"""Cutting beats and scenes, and adding one's own."""

import random

import numpy as np
import pytest
from chapters import BUILT_IN
from PIL import Image
from stills import stills_of, worst_block

from nnlecture import Lesson
from nnlecture.preview.rehearsal import cast, rehearse
from nnlecture.stage.text import pieces_of

QUICK = ["training.epochs=60"]


def ids_of(lesson, *slugs):
    chapters = [BUILT_IN[slug] for slug in slugs]
    return [beat.id for scene in rehearse(lesson, chapters) for beat in scene.beats]


@pytest.mark.parametrize("slug", BUILT_IN)
def test_any_beats_can_be_skipped_and_the_rest_look_as_before(slug):
    whole = Lesson.load(None, QUICK)
    before, _ = stills_of(whole, BUILT_IN[slug])
    chance = random.Random(slug)
    for share in (0.3, 0.7):
        # An answer goes with its question, and then the stage is never set for it.
        skip = [beat for beat in before if chance.random() < share and "your-turn" not in beat]
        after, faults = stills_of(whole.changed([f"outline.skip={skip}"]), BUILT_IN[slug])
        assert faults == []
        assert list(after) == [beat for beat in before if beat not in skip]
        for beat, still in after.items():
            assert worst_block(still, before[beat]) <= 2, (beat, skip)


@pytest.mark.parametrize("off", ["outline.questions=false", "outline.skip=['update.your-turn']"])
def test_a_question_takes_its_answer_with_it(off):
    assert "update.your-answer" in ids_of(Lesson.load(None, QUICK), "update")
    assert not [
        beat for beat in ids_of(Lesson.load(None, [*QUICK, off]), "update") if "your" in beat
    ]


@pytest.mark.parametrize("row", [1, 2, 3, 6])
def test_the_answers_follow_the_numbers(row):
    lesson = Lesson.load(None, [*QUICK, f"data.example={row}", "style.derivations=false"])
    scenes = rehearse(lesson, [BUILT_IN[s] for s in ("weighted-sum", "backward-pass", "update")])
    asked = [beat.question for scene in scenes for beat in scene.beats if beat.question]
    old, new = lesson.network.weights[-1][0, 0], lesson.updated.weights[-1][0, 0]
    assert [question.choices[question.right] for question in asked] == [
        "down" if lesson.network.weights[0].min() < 0 else "up",
        "negative" if new > old else "positive",
        "up" if new > old else "down",
    ]


def test_a_skipped_beat_is_never_seen():
    scene = cast(
        Lesson.load(None, ["outline.skip=['backward-pass.common-mistake']"]),
        BUILT_IN["backward-pass"],
    )
    seen = set()
    scene.after_play.append(lambda: seen.update(piece.text for piece in pieces_of(scene.mobjects)))
    scene.perform()
    assert "every slope is 1" not in seen
    assert "wrong: no slopes" not in seen
    assert "uphill" in seen


def test_the_cards_move_to_the_first_and_last_scenes_that_play():
    skip = (
        "outline.skip=['inputs', 'weighted-sum', 'backward-pass', 'update', 'training-over-time']"
    )
    scenes = rehearse(Lesson.load(None, [skip, "cards.closing=Bye."]))
    assert [scene.slug for scene in scenes] == ["hidden-outputs", "final-output", "loss"]
    assert scenes[0].beats[0].id == "inputs.title"
    assert scenes[-1].beats[-1].text == "Bye."


def test_an_added_beat_shows_its_own_things_and_leaves_the_stage_as_it_was(tmp_path):
    Image.new("RGB", (300, 200), (255, 0, 0)).save(tmp_path / "red.png")
    added = (
        "outline.add=[{after='loss.square', say='Learn this {loss} [1].', formula='L = e^2'},"
        f"{{after='loss.square', say='Look.', image='{tmp_path / 'red.png'}'}}]"
    )
    lesson, loss = Lesson.load(None, [added]), BUILT_IN["loss"]
    (scene,) = rehearse(lesson, [loss])
    first, second = scene.beats[2:4]
    assert (first.id, second.id) == ("loss.square-added", "loss.square-added-2")
    assert (first.text, first.formulas) == ("Learn this 0.34 [1].", ["L = e^2"])
    stills, faults = stills_of(lesson, loss)
    assert faults == []
    assert np.all(stills[second.id] == (255, 0, 0), axis=-1).mean() > 0.3
    assert worst_block(stills["loss.curve"], stills_of(Lesson.load(), loss)[0]["loss.curve"]) == 0


def test_cutting_a_definition_is_noted():
    notes = Lesson.load(
        None, [*QUICK, "outline.skip=['backward-pass.blame', 'loss.curve']"]
    ).notes()
    assert [note for note in notes if "outline.skip" in note] == [
        'outline.skip: backward-pass.blame defines "blame", which later beats use.'
    ]


def test_no_layout_outlasts_a_minute_and_a_half():
    lesson = Lesson.load()
    for slug in ("weighted-sum", "hidden-outputs", "final-output", "loss", "backward-pass"):
        scene, since = cast(lesson, BUILT_IN[slug]), {}

        def look(scene=scene, since=since):
            if scene.layout not in since:
                since.clear()
            assert scene.frames - since.setdefault(scene.layout, scene.frames) < 90 * 60

        scene.after_play.append(look)
        scene.perform()
        assert since
