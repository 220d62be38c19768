"""The picture and the words of unlike lessons, against stored ones.

After a change that is meant, look with --show-differences FOLDER, then run with --renew.
"""

from pathlib import Path

import numpy as np
import pytest
from chapters import BUILT_IN
from PIL import Image
from stills import BLOCK, HEIGHT, stills_of, worst_block

from nnlecture import Lesson

CONTROLS = Path(__file__).with_name("controls")
LESSONS = {
    "placement": [],
    "three-classes": ["style.theme=light", "style.notation=to-from", "style.derivations=false"],
    "linear-regression": ["style.derivations=false"],
}
LIMIT = 24  # of 255. Storage rounds each level by up to 4


@pytest.mark.parametrize("slug", BUILT_IN)
@pytest.mark.parametrize("name", LESSONS)
def test_a_scene_looks_and_reads_as_stored(name, slug, request):
    lesson, chapter = Lesson.example(name, LESSONS[name]), BUILT_IN[slug]
    beats = []
    stills, faults = stills_of(lesson, chapter, beats.append)
    strip = np.concatenate(list(stills.values()))
    script = "".join(f"{beat.id}: {beat.text}\n" for beat in beats)
    picture_file, script_file = (CONTROLS / name / f"{slug}.{kind}" for kind in ("webp", "txt"))
    if request.config.getoption("--renew"):
        picture_file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(strip & 0xF8 | 4).save(picture_file, lossless=True, quality=90)
        script_file.write_text(script, "utf-8")
    assert faults == []
    assert script == script_file.read_text("utf-8")
    stored = np.array(Image.open(picture_file).convert("RGB"))
    pairs = zip(stills.items(), stored.reshape(-1, *strip[:HEIGHT].shape), strict=True)
    changed = {beat: (old, new) for (beat, new), old in pairs if worst_block(old, new) > LIMIT}
    if folder := request.config.getoption("--show-differences"):
        folder.mkdir(parents=True, exist_ok=True)
        for beat, (old, new) in changed.items():
            apart = np.abs(old.astype(int) - new).astype(np.uint8)
            Image.fromarray(np.hstack([old, new, apart])).save(folder / f"{name}-{beat}.png")
    assert list(changed) == []


def test_one_thin_curve_is_enough_to_fail():
    blank = np.zeros((HEIGHT, 80 * BLOCK, 3), np.uint8)
    curve = blank.copy()
    curve[HEIGHT // 2, 100:110] = 130
    assert worst_block(blank, curve) > LIMIT
