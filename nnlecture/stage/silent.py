"""A renderer that draws no frames: each animation jumps to its end."""

from typing import Any

from manim import Camera, Scene, Wait
from manim.renderer.cairo_renderer import CairoRenderer

from nnlecture.stage.cuts import jump


class _TinyCamera(Camera):
    def __init__(self) -> None:
        super().__init__(pixel_width=16, pixel_height=9)


class SilentRenderer(CairoRenderer):
    def __init__(self) -> None:
        super().__init__(camera_class=_TinyCamera, skip_animations=True)

    def init_scene(self, *_: Any) -> None:
        pass

    def play(self, scene: Scene, *animations: Any, **options: Any) -> None:
        if not isinstance(animations[0], Wait):
            jump(scene, animations)
