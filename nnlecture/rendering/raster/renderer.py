"""Manim's Cairo renderer, with our canvas and encoder in place of its own."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Protocol

from manim import Mobject, Scene, config
from manim.renderer.cairo_renderer import CairoRenderer
from manim.scene.scene_file_writer import SceneFileWriter
from manim.typing import PixelArray
from manim.utils.family import extract_mobject_family_members
from manim.utils.iterables import list_update
from manim.utils.sounds import get_full_sound_file_path

from nnlecture.rendering.boxes import Box
from nnlecture.rendering.encode.sound import Clip
from nnlecture.rendering.raster.canvas import Canvas
from nnlecture.rendering.raster.drawings import Drawing
from nnlecture.stage.narrated import NarratedScene


class FrameSink(Protocol):
    def add(self, pixels: PixelArray, changed: list[Box], repeat: int) -> None: ...


class ClipCollector(SceneFileWriter):
    """Writes no files: the renderer hands frames on by itself, and sounds are only noted."""

    def init_audio(self) -> None:
        self.clips: list[Clip] = []

    def add_sound(
        self, sound_file: Any, time: float | None = None, gain: float | None = None, **_: Any
    ) -> None:
        path = get_full_sound_file_path(sound_file, Path(config.assets_dir))
        self.clips.append(Clip(path, time or 0, gain or 0))

    def begin_animation(self, *args: Any, **kwargs: Any) -> None:
        pass

    def end_animation(self, *args: Any, **kwargs: Any) -> None:
        pass

    def finish(self) -> None:
        pass


class Stack:
    """Mobjects and their descendants in drawing order, sorted again only when that may change."""

    def __init__(self, roots: Iterable[Mobject]) -> None:
        self.roots = list(roots)
        self.members = extract_mobject_family_members(self.roots, use_z_index=True)
        self._children = [list(member.submobjects) for member in self.members]
        self._heights = [member.z_index for member in self.members]

    def is_of(self, roots: list[Mobject]) -> bool:
        return (
            roots == self.roots
            and [member.submobjects for member in self.members] == self._children
            and [member.z_index for member in self.members] == self._heights
        )


class FastRenderer(CairoRenderer):
    """Gives the frames that Manim's renderer gives: what is static under what may move."""

    camera: Canvas

    def __init__(self, sink: FrameSink, on_play: Callable[[float], None] = lambda _: None) -> None:
        super().__init__(file_writer_class=ClipCollector, camera_class=Canvas)
        self.frames = 0
        self._sink, self._on_play = sink, on_play
        self._static: list[Drawing] = []
        self._moving = Stack([])
        self._suspects: set[Mobject] | None = None  # if known, all that the next frame may change

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        super().play(scene, *args, **kwargs)
        self.camera.forget_hidden()
        self._on_play(self.time)

    def save_static_frame_data(self, scene: Scene, static_mobjects: Iterable[Mobject]) -> None:
        self._suspects = None
        self._static = self.camera.drawings_of(Stack(static_mobjects).members)

    def update_frame(
        self, scene: Scene, mobjects: Iterable[Mobject] | None = None, *args: Any, **kwargs: Any
    ) -> None:
        roots = list(mobjects or list_update(scene.mobjects, scene.foreground_mobjects))
        if not self._moving.is_of(roots):
            self._moving = Stack(roots)

    def render(
        self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None
    ) -> None:
        if self._suspects is None:
            self.update_frame(scene, moving_mobjects)
        self._add_frames(1)
        self._suspects = scene.driven if isinstance(scene, NarratedScene) else None

    def freeze_current_frame(self, duration: float) -> None:
        self._add_frames(int(duration / (1 / self.camera.frame_rate)))  # rounded as Manim does

    def _add_frames(self, count: int) -> None:
        if count and not self.skip_animations:
            moving = self.camera.drawings_of(self._moving.members, self._suspects)
            changed = self.camera.show(self._static + moving)
            self._sink.add(self.camera.pixel_array, changed, count)
            self.frames += count
            self.time = self.frames / self.camera.frame_rate
