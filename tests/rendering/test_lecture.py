"""Whole renders, of the shortest lecture that there is."""

import pickle
import shutil
from base64 import b64encode
from pathlib import Path

import av
import numpy as np
import pytest
from chapters import CHAPTERS

import nnlecture
from nnlecture.cache import digests_in
from nnlecture.errors import InputError
from nnlecture.rendering.jobs.pieces import PACKETS
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.tasks import RESULT
from nnlecture.rendering.result import read_timeline

SHORT = ["style.derivations=false", "voice.speed=2"]
FOLDER = "Zoë's 講義: 100% [draft]"
FOREIGN_CONFIG = "[CLI]\nframe_height = 3\nupto_animation_number = 1\nlog_to_file = True\n"


@pytest.fixture(scope="module")
def home(tmp_path_factory, cli):
    """A lecturer's folder, with Manim settings of their own, after one render."""
    home = tmp_path_factory.mktemp("home") / FOLDER
    cli("init", home, "--example", "perceptron")
    for folder in (home, home / ".config/manim"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "manim.cfg").write_text(FOREIGN_CONFIG)
    before = set(home.iterdir())
    options = ["-q", "l", "--no-voice", *(f"--set={each}" for each in SHORT)]
    cli("render", "lesson.toml", *options, cwd=home, env={"HOME": str(home)})
    assert set(home.iterdir()) - before == {home / "out"}
    return home


@pytest.fixture
def out(home, tmp_path):
    return shutil.copytree(home / "out", tmp_path / "out")


@pytest.fixture
def lesson(home):
    return nnlecture.Lesson.load(home / "lesson.toml", SHORT)


def render(lesson, out, **options):
    return nnlecture.render(lesson, out, **{"quality": "l", "voice": False} | options)


def packets_of(video):
    with av.open(video) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


def test_the_lecture_is_its_eight_scenes_as_the_timeline_has_them(out):
    timeline = read_timeline(out)
    scenes = [packets_of(out / f"scenes/{n}-{c.slug}.mp4") for n, c in enumerate(CHAPTERS, 1)]
    assert [len(scene) for scene in scenes] == [scene.frames for scene in timeline.scenes]
    assert packets_of(out / "lecture.mp4") == [packet for scene in scenes for packet in scene]
    with av.open(out / "lecture.mp4") as container:
        marks = [
            (c["metadata"]["title"], c["start"] * c["time_base"]) for c in container.chapters()
        ]
    starts = [(title, round(start * timeline.fps)) for title, start in marks]
    assert starts == [(scene.title, scene.start) for scene in timeline.scenes]
    assert all(scene.beats[-1].end <= scene.frames for scene in timeline.scenes)
    assert (out / "lecture.srt").read_text("utf-8").count("-->") > 20


def test_with_nothing_changed_nothing_is_written(lesson, out):
    written = (out / "lecture.mp4").stat().st_mtime_ns
    rendered = render(lesson, out)
    assert (rendered.redrawn, rendered.video.stat().st_mtime_ns) == ((), written)
    assert rendered.timeline == read_timeline(out)


@pytest.mark.parametrize("name", ["description.txt", "timeline.json"])
def test_with_nothing_changed_an_edit_is_kept(lesson, out, name):
    timeline = read_timeline(out)
    (out / name).write_text("mine")
    assert render(lesson, out).timeline == timeline
    assert (out / name).read_text() == "mine"


def test_a_damaged_piece_is_redrawn_to_the_same_bytes_under_any_manim_config(lesson, out, tmp_path):
    (job,) = Plan(lesson, "l", ["loss"], voiced=False).jobs
    piece = pickle.loads((job.entry.folder / RESULT).read_bytes()).pieces[2]
    (piece.entry.folder / PACKETS).write_bytes(b"cut off")
    assert [drawn[:2] for drawn in render(lesson, tmp_path / "again").drawn] == [
        ("loss", piece.beat)
    ]
    assert digests_in(tmp_path / "again") == digests_in(out)


def test_an_excerpt_goes_beside_a_whole_lecture(lesson, out):
    before = digests_in(out)
    rendered = render(lesson, out, scenes=["loss"])
    assert before.items() <= digests_in(out).items()
    assert rendered.video == out / "excerpt/lecture.mp4"
    assert packets_of(rendered.video) == packets_of(out / "scenes/5-loss.mp4")


def test_a_reworded_line_redraws_its_beat_alone(lesson, out):
    beat = read_timeline(out).scenes[4].beats[0]
    rendered = render(lesson.changed([f"narration.{beat.id}='Other words.'"]), out)
    assert {drawn.beat for drawn in rendered.drawn} == {beat.id}
    assert "Other words." in (out / "lecture.srt").read_text("utf-8")


def test_a_cached_render_sounds_like_a_fresh_one(lesson, tmp_path):
    def voiced(name, **options):
        return render(lesson, tmp_path / name, scenes=["loss"], voice=True, **options)

    first, cached, fresh = voiced("first"), voiced("cached"), voiced("fresh", fresh=True)
    assert (cached.redrawn, fresh.redrawn) == ((), ("loss",))
    assert first.video.read_bytes() == cached.video.read_bytes() == fresh.video.read_bytes()
    with av.open(cached.video) as container:
        sound = np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    for beat in cached.timeline.scenes[0].beats:
        for sentence in beat.sentences:
            start = round((beat.start / 15 + sentence.offset) * 48000)
            before, after = sound[max(0, start - 4800) : start], sound[start : start + 14400]
            assert np.abs(before[:-1600]).max(initial=0) < 0.01 < np.abs(after).max()


def test_somebody_elses_file_stops_the_render_before_it_starts(lesson, tmp_path):
    (tmp_path / "index.html").write_text("my course")
    with pytest.raises(InputError, match=r"index\.html"):
        render(lesson, tmp_path, quality="k")
    assert (tmp_path / "index.html").read_text() == "my course"


def test_jupyter_shows_the_video(lesson, out, monkeypatch):
    rendered = render(lesson, out)
    monkeypatch.chdir(out.parent)
    assert '<video controls width="100%" src="out/lecture.mp4?' in rendered._repr_html_()
    monkeypatch.chdir(Path(__file__).parent)
    assert b64encode(rendered.video.read_bytes()).decode() in rendered._repr_html_()
