"""What it takes to leave a stretch of a scene out."""

from collections.abc import Sequence

import numpy as np
from manim import Animation, Camera, Scene

from nnlecture.stage.layout import FRAME, Depth
from nnlecture.stage.painted import Bitmap, PaintingCamera

DISSOLVE = 0.45  # seconds


def jump(scene: Scene, animations: Sequence[Animation]) -> None:
    """Leave the scene as if the animations had played."""
    scene.add_mobjects_from_animations(list(animations))
    for animation in animations:
        animation._setup_scene(scene)
        animation.begin()
    for animation in animations:
        animation.finish()
        animation.clean_up_from_scene(scene)


def photograph(scene: Scene) -> Bitmap:
    """The frame as it stands, to be laid over everything."""
    seen = scene.camera
    assert isinstance(seen, Camera)
    camera = PaintingCamera(
        pixel_width=seen.pixel_width,
        pixel_height=seen.pixel_height,
        background_color=seen.background_color,
    )
    camera.capture_mobjects(scene.mobjects)
    return Bitmap(FRAME, smooth=False, depth=Depth.COVER).display(
        np.divide(camera.pixel_array, 255, dtype=np.float32)
    )
