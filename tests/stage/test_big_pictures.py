"""What the hook and the last scene say and draw, for runs that go well and badly."""

import numpy as np
import pytest

from nnlecture.lesson import Lesson
from nnlecture.preview.faults import layout_faults
from nnlecture.preview.rehearsal import cast
from nnlecture.scenes.hook import hook
from nnlecture.stage.layout import STAGE, Box
from nnlecture.stage.text import pieces_of
from nnlecture.stage.widgets.predictions import prediction_view
from nnlecture.stage.widgets.scatter import lines_within, thinned

SHORT = "training.epochs=300"


def played(lesson, slug, part=None):
    """The scene, its beats by the last word of their ids, and its layout faults."""
    scene, faults = cast(lesson, next(c for c in lesson.outline.chapters if c.slug == slug)), set()
    scene.after_play.append(lambda: faults.update(layout_faults(scene.mobjects)))
    scene.setup()
    (part or type(scene).construct)(scene)
    return scene, {beat.id.split(".")[1]: beat for beat in scene.beats}, faults


def test_the_hook_shows_the_figure_that_it_says():
    lesson = Lesson.example("placement")
    scene, beats, faults = played(lesson, "inputs", hook)
    chance = f"{lesson.training.final.predict(lesson.data.x[lesson.data.example])[0]:.0%}"
    assert chance in beats["glimpse"].text
    assert chance in {piece.text for piece in pieces_of(scene.mobjects)}
    assert "right" in beats["glimpse"].cases
    assert not faults


def test_a_picture_lessons_hook_ends_on_the_worked_picture_and_its_answer():
    lesson = Lesson.example("digits", ["training.epochs=3"])
    scene, _, faults = played(lesson, "inputs", hook)
    chances = lesson.training.final.predict(lesson.data.x[lesson.data.example])
    texts = {piece.text: Box.of(piece).centre[1] for piece in pieces_of(scene.mobjects)}
    assert texts[f"{chances.max():.0%}"] == pytest.approx(texts[str(chances.argmax())], abs=0.05)
    assert not faults


def test_the_hook_admits_a_wrong_answer():
    lesson = Lesson.example("placement", ["network.hidden=[]", SHORT])
    answers = lesson.data.classify(lesson.training.final.predict(lesson.data.x))
    wrong = np.flatnonzero(answers != lesson.data.labels)[0]
    _, beats, _ = played(lesson.changed([f"data.example={wrong + 1}"]), "inputs", hook)
    assert "wrong" in beats["glimpse"].cases


@pytest.mark.parametrize(
    ("name", "changes", "said", "unsaid"),
    [
        ("placement", [], {"features": "two", "bend": "sigmoid", "straight": "line-all"}, []),
        ("three-classes", ["network.hidden=[5, 6]"], {"bend": "flat"}, []),
        ("digits", ["training.epochs=3"], {"features": "pixels", "straight": "many-classes"}, []),
        ("xor", ["network.hidden=[]"], {"features": "no-hidden"}, ["learns", "bend"]),
        ("xor", ['network.activation="linear"'], {"straight": "unbent"}, ["learns", "blend"]),
        ("xor", ["training.epochs=2"], {"straight": "failed"}, ["learns", "features"]),
        ("linear-regression", ["network.hidden=[3]"], {"blend": "curve", "straight": "fit"}, []),
        (
            "linear-regression",
            ["network.hidden=[2]", "training.learning_rate=9"],
            {"diverges": "say"},
            ["learns", "bend", "first-row"],
        ),
    ],
)
def test_the_last_scene_follows_the_run(name, changes, said, unsaid):
    _, beats, faults = played(Lesson.example(name, changes), "training-over-time")
    assert {beat: case for beat, case in said.items() if case in beats[beat].cases} == said
    assert beats.keys().isdisjoint(unsaid)
    assert not faults


def test_only_the_rows_that_a_network_gets_wrong_are_hollow(pen):
    lesson = Lesson.example("placement", [SHORT])
    view, data = prediction_view(pen, lesson.data, STAGE), lesson.data
    view.show(lesson.training.final)
    is_right = (lesson.training.final.predict(data.x)[:, 0] > 0.5) == data.labels
    solid = np.vstack([dots.points for dots in view.cloud[:2]]).reshape(-1, 16, 3).mean(axis=1)
    assert 0 < is_right.sum() < len(is_right)
    assert np.sort(solid[:, 0]) == pytest.approx(np.sort(view.spots[is_right, 0]))


def test_thinned_lines_keep_their_corners_and_stay_apart():
    along = np.linspace(0, 1, 41)
    bent = np.column_stack([along, np.maximum(along, 0.5)]).repeat(2, axis=0)
    spots, starts = thinned([bent, np.column_stack([along, 0 * along])])
    assert spots.tolist() == [[0, 0.5], [0.5, 0.5], [1, 1], [0, 0], [1, 0]]
    assert starts.tolist() == [True, False, False, True, False]
    assert not len(lines_within(Box(0, 0, 1, 1), []))
