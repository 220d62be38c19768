import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from chapters import CHAPTERS
from manim import Camera
from PIL import Image

from nnlecture import Lesson
from nnlecture.preview.rehearsal import cast
from nnlecture.stage.layout import Layout
from nnlecture.stage.painted import Bitmap

ROOT = Path(__file__).parents[2]


def picture(mobjects):
    camera = Camera(pixel_width=480, pixel_height=270)
    camera.capture_mobjects(mobjects)
    return camera.pixel_array.astype(int)


@pytest.mark.parametrize("name", ["placement", "three-classes", "perceptron"])
def test_a_scene_opens_on_the_picture_that_the_last_closed_on(name):
    lesson, ends = Lesson.example(name), []
    for chapter in CHAPTERS:
        scene = cast(lesson, chapter)
        scene.opens_in, scene.phase = Layout.NETWORK, None  # as it stands before it moves
        scene.setup()
        opening = picture([thing for thing in scene.mobjects if thing is not scene.header.title])
        scene = cast(lesson, chapter)
        scene.perform()
        ends.append((chapter.slug, opening, picture(scene.mobjects)))
    for (_, _, closing), (slug, opening, _) in itertools.pairwise(ends):
        assert np.abs(closing - opening).max() <= 40, slug


def test_the_cards_show_the_course_and_the_logo(tmp_path):
    Image.new("RGB", (64, 64), (255, 0, 0)).save(tmp_path / "logo.png")
    cards = [f"cards.logo='{tmp_path / 'logo.png'}'", "cards.course=ML 101", "cards.closing=Bye."]
    lesson = Lesson.load(None, [*cards, "training.epochs=20"])
    for chapter, beat in (
        (CHAPTERS[0], "inputs.title"),
        (CHAPTERS[-1], "training-over-time.closing"),
    ):
        scene, seen = cast(lesson, chapter), {}
        scene.after_beat.append(lambda b, s=scene, seen=seen: seen.update({b.id: list(s.mobjects)}))
        scene.perform()
        assert "ML 101" in [vars(thing).get("text") for thing in seen[beat]]
        assert any(isinstance(thing, Bitmap) for thing in seen[beat])


def test_plain_manim_gives_a_narrated_scene_twice(tmp_path):
    command = [
        sys.executable,
        "-m",
        "manim",
        "-ql",
        "--media_dir",
        tmp_path,
        "scenes/loss.py",
        "Loss",
    ]
    for _ in range(2):
        subprocess.run(command, cwd=ROOT, env=os.environ, check=True, capture_output=True)
        (video,) = tmp_path.glob("videos/loss/*/Loss.mp4")
        with av.open(video) as movie:
            sound = np.concatenate([frame.to_ndarray()[0] for frame in movie.decode(audio=0)])
        assert np.sqrt(np.mean(sound**2)) > 0.03
        video.unlink()


def test_the_manuals_own_scene_renders(tmp_path):
    (code,) = re.findall(
        r"```python\n(from nnlecture import.*?)```", (ROOT / "docs/python.md").read_text(), re.S
    )[-1:]
    (tmp_path / "own.py").write_text(code)
    subprocess.run([sys.executable, "own.py"], cwd=tmp_path, check=True, capture_output=True)
    assert "Here is the largest gradient" in " ".join(
        (tmp_path / "out/lecture.srt").read_text().split()
    )
