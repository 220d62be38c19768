"""Manim's Cairo renderer, with our canvas and encoder in place of its own."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from manim import Animation, Mobject, Scene, Wait, config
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
from nnlecture.stage.cuts import jump
from nnlecture.stage.motion import driven_by
from nnlecture.stage.narrated import NarratedScene


class FrameSink(Protocol):
    def add(self, pixels: PixelArray, changed: list[Box], repeat: int) -> None: ...


class Take(NamedTuple):
    """Frames of a scene that are wanted, and where they go."""

    sink: FrameSink
    frames: range = range(sys.maxsize)


class LastTakeDone(Exception):
    """Ends a scene of which no more is wanted."""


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
    """Gives the frames that Manim's renderer gives: what is static under what may move.

    It draws only those of its takes, and gets from one to the next as quickly as it can.
    """

    camera: Canvas

    def __init__(self, takes: Iterable[Take]) -> None:
        super().__init__(file_writer_class=ClipCollector, camera_class=Canvas)
        self.frames = 0
        self._takes = iter(takes)
        self._take = next(self._takes)
        self._static: list[Drawing] | None = None
        self._moving = Stack([])
        self._suspects: set[Mobject] | None = None  # if known, all that the next frame may change

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        animations = scene.compile_animations(*args, **kwargs)
        count = frames_of(animations)
        if self.frames + count <= self._take.frames.start and _can_jump(scene, animations):
            if not isinstance(animations[0], Wait):
                jump(scene, animations)
            self._count(count)
        else:
            self._play(scene, animations, count)
        self.num_plays += 1

    def _play(self, scene: Scene, animations: list[Animation], count: int) -> None:
        scene.compile_animation_data(*animations)
        scene.begin_animations()
        self._static = self._suspects = None
        if self.frames in self._take.frames:
            self._static = self.camera.drawings_of(Stack(scene.static_mobjects).members)
        if scene.is_current_animation_frozen_frame():
            self._show(scene, count)
        else:
            driven = scene.driven if isinstance(scene, NarratedScene) else None
            for moment in np.arange(0, scene.duration, 1 / self.camera.frame_rate).tolist():
                if driven is None or self.frames in self._take.frames:
                    scene.update_to_time(moment)
                self._show(scene, 1, driven)
                if scene.stop_condition and scene.stop_condition():
                    break
            for animation in animations:
                animation.finish()
                animation.clean_up_from_scene(scene)
            scene.update_mobjects(0)
        self.camera.forget_hidden()

    def _show(self, scene: Scene, count: int, driven: set[Mobject] | None = None) -> None:
        """The scene as it stands is the next `count` frames."""
        end = self.frames + count
        while self.frames < end:
            sink, wanted = self._take
            if self.frames < wanted.start:
                self._count(min(end, wanted.start) - self.frames)
                continue
            shown = min(end, wanted.stop) - self.frames
            sink.add(self.camera.pixel_array, self._repaint(scene), shown)
            self._suspects = driven
            self._count(shown)
            if self.frames == wanted.stop:
                self._next_take()

    def _repaint(self, scene: Scene) -> list[Box]:
        if self._static is None:
            self._static = self.camera.drawings_of(Stack(scene.static_mobjects).members)
        if self._suspects is None:
            roots = scene.moving_mobjects or list_update(scene.mobjects, scene.foreground_mobjects)
            if not self._moving.is_of(roots):
                self._moving = Stack(roots)
        moving = self.camera.drawings_of(self._moving.members, self._suspects)
        return self.camera.show(self._static + moving)

    def _next_take(self) -> None:
        take = next(self._takes, None)
        if take is None:
            raise LastTakeDone
        self._take, self._static, self._suspects = take, None, None
        self.camera.forget_all()

    def _count(self, frames: int) -> None:
        self.frames += frames
        self.time = self.frames / self.camera.frame_rate

    def scene_finished(self, scene: Scene) -> None:
        pass


def frames_of(animations: Sequence[Animation]) -> int:
    """Manim rounds a frozen wait down, and anything else up."""
    seconds, step = max(animation.run_time for animation in animations), 1 / config.frame_rate
    is_wait = len(animations) == 1 and isinstance(animations[0], Wait)
    return int(seconds / step) if is_wait else len(np.arange(0, seconds, step))


def _can_jump(scene: Scene, animations: Sequence[Animation]) -> bool:
    """Whether jumping to the end leaves just what playing every frame would."""
    if isinstance(wait := animations[0], Wait):
        return bool(wait.is_static_wait)
    updating = scene.updaters or any(mobject.get_family_updaters() for mobject in scene.mobjects)
    return not updating and driven_by(animations) is not None
