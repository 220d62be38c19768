"""Small pictures of a scene's beats, and how far two of them differ."""

import numpy as np

from nnlecture.preview.faults import layout_faults
from nnlecture.preview.rehearsal import cast
from nnlecture.stage.painted import PaintingCamera

WIDTH, HEIGHT, BLOCK = 320, 180, 4


def stills_of(lesson, chapter, on_beat=lambda beat: None):
    """Each beat's settled picture by its id, and the layout faults on the way."""
    scene, stills, faults = cast(lesson, chapter), {}, set()
    background = lesson.theme["background"]
    camera = PaintingCamera(pixel_width=WIDTH, pixel_height=HEIGHT, background_color=background)

    def photograph(beat):
        camera.reset()
        camera.capture_mobjects(scene.mobjects)
        stills[beat.id] = camera.pixel_array[..., :3].copy()

    scene.after_beat += [photograph, on_beat]
    scene.after_play.append(lambda: faults.update(layout_faults(scene.mobjects)))
    scene.perform()
    return stills, sorted(faults)


def worst_block(first, second):
    """The largest mean difference in any block, since an average would hide a lost curve."""
    apart = np.abs(first.astype(int) - second).max(axis=-1)
    return apart.reshape(-1, BLOCK, apart.shape[1] // BLOCK, BLOCK).mean(axis=(1, 3)).max()
