"""One scene, edited at random and rendered by workers that stay warm."""

import io
import random
from threading import Event

import av
import numpy as np
import pytest
from PIL import Image

from nnlecture import Lesson, publish, render
from nnlecture.cache import digests_in
from nnlecture.errors import InputError
from nnlecture.rendering.jobs.previews import beat_still, beat_video
from nnlecture.rendering.jobs.shift import Cancelled
from nnlecture.rendering.jobs.workers import Workers

LESSON = Lesson.example("perceptron", ["voice.speed=2", "seed=5"])
WORDS = ["so", "the", "gap", "tells", "us", "how", "far", "off", "this", "one", "guess", "was"]


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


@pytest.fixture
def make(workers, tmp_path, monkeypatch):
    """Renders the scene, without the class material."""
    for name in dir(publish):
        if name.startswith("write_from"):
            monkeypatch.setattr(publish, name, lambda *_: None)
    options = {"quality": "l", "scenes": ["loss"], "voice": False, "progress": False}
    return lambda lesson=LESSON, into="out", **more: render(
        lesson, tmp_path / into, workers=workers, **options | more
    )


def ids_of(rendered):
    return [beat.id for beat in rendered.timeline.scenes[0].beats]


def beats_drawn(rendered):
    return {piece.beat for piece in rendered.drawn} - {None}


def frames_of(video):
    with av.open(video) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def edited(rng, ids):
    def words():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 14))).capitalize() + "."

    formula = rng.choice(["", ", formula = 'x^2'", ", formula = 'y^3'"])
    return LESSON.changed(
        [
            *(f'narration."{beat}"="{words()}"' for beat in rng.sample(ids, rng.randint(0, 2))),
            f"outline.skip={rng.sample(ids, rng.randint(0, 2))}",
            f'outline.add=[{{after = "{rng.choice(ids)}", say = "{words()}"{formula}}}]',
        ]
    )


def test_whatever_is_cached_the_video_is_the_one_drawn_afresh(make):
    rng, ids, reused = random.Random(1), ids_of(make()), 0
    for _ in range(4):
        lesson = edited(rng, ids)
        patched, fresh = make(lesson), make(lesson, "fresh", fresh=True)
        assert patched.video.read_bytes() == fresh.video.read_bytes()
        reused += len(fresh.drawn) - len(patched.drawn)
    assert reused >= 8


def test_an_edit_draws_only_the_beats_that_it_changes(make):
    first, second, third, *_ = ids_of(make())

    def drawn_after(edit):
        return beats_drawn(make(LESSON.changed([edit])))

    assert drawn_after(f'narration."{first}"="{"Go on and on " * 19}here."') == {first}
    assert drawn_after(f'narration."{first}"="{"Go on and on " * 19}more."') == set()  # as long
    assert drawn_after(f'outline.skip=["{second}"]') <= {third}  # it opens with a dissolve
    assert drawn_after(f'outline.add=[{{after = "{first}", say = "Mine."}}]') == {f"{first}-added"}


def test_a_beats_video_is_its_frames_of_the_lecture_and_ends_on_its_still(make, workers, tmp_path):
    rendered = make()
    beat = rendered.timeline.scenes[0].beats[1]
    beat_video(LESSON, beat.id, tmp_path / "beat.mp4", voiced=False, workers=workers)
    frames = frames_of(tmp_path / "beat.mp4")
    assert np.array_equal(frames, frames_of(rendered.video)[beat.start : beat.end])
    still = Image.open(io.BytesIO(beat_still(LESSON, beat.id, quality="l", workers=workers)))
    gaps = [np.abs(np.asarray(still, int) - frames[at]).mean(axis=2).max() for at in (-1, 0)]
    assert gaps[0] < 60 < gaps[1]  # a video has half the colour resolution


def test_a_beats_video_has_its_sound(workers, tmp_path):
    lesson = LESSON.changed(['narration."loss.square"="One. Two."'])
    beat = beat_video(lesson, "loss.square", tmp_path / "beat.mp4", workers=workers)
    with av.open(tmp_path / "beat.mp4") as container:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    loud = np.flatnonzero(np.abs(sound) > 0.02) / 48000
    starts = loud[np.diff(loud, prepend=-1) > 0.4]
    assert starts == pytest.approx([sentence.offset for sentence in beat.sentences], abs=0.08)


@pytest.mark.parametrize("typed", ["loss.squar", "los.square"])
def test_a_mistyped_beat_is_named(workers, typed):
    with pytest.raises(InputError, match=r'Did you mean "loss\.square"'):
        beat_still(LESSON, typed, workers=workers)


def test_progress_rises_to_the_end_of_each_stage(make):
    seen = []
    make(fresh=True, on_progress=seen.append)
    stages = ["rehearsing", "drawing", "writing"]
    assert seen == sorted(seen, key=lambda progress: (stages.index(progress.stage), progress.share))
    assert list(dict(seen).values()) == pytest.approx([1, 1, 1])


def test_a_cancelled_render_leaves_the_output_and_keeps_its_work(make):
    before, cancel = digests_in(make().folder), Event()
    other = LESSON.changed(["style.theme=light"])

    def stop_after_one_piece(progress):
        if progress.stage == "drawing" and progress.share:
            cancel.set()

    with pytest.raises(Cancelled):
        make(other, cancel=cancel, on_progress=stop_after_one_piece)
    assert digests_in(make().folder) == before
    assert len(make(other).drawn) < len(make(other, fresh=True).drawn)


def test_a_column_that_is_not_used_stays_out_of_the_timeline(make, tmp_path):
    rows = '[["Ada", 1, 0], ["Bo", 2, 1], ["Cy", 3, 1]]'
    data = f'columns = ["name", "x", "y"]\nrows = {rows}\nfeatures = ["x"]\ntarget = "y"'
    (tmp_path / "lesson.toml").write_text(f"[data]\n{data}\n[style]\nderivations = false\n")
    timeline = (make(tmp_path / "lesson.toml").folder / "timeline.json").read_text("utf-8")
    assert '"target"' in timeline
    assert "Ada" not in timeline
