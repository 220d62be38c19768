"""What a worker does with Manim. Each function runs one scene from its start."""

import configparser
import math
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from manim import Scene, Wait, config
from manim._config.utils import config_file_paths

from nnlecture.errors import InputError, LectureError
from nnlecture.preview.rehearsal import cast
from nnlecture.preview.storyboard import draw_sheets, stills_of
from nnlecture.rendering.encode.picture import PictureEncoder
from nnlecture.rendering.encode.sound import passages_of
from nnlecture.rendering.jobs.pieces import Breakdown, Dealer, Piece, Play, pieces_of
from nnlecture.rendering.jobs.scene_job import SceneJob
from nnlecture.rendering.raster.renderer import (
    ClipCollector,
    FastRenderer,
    LastTakeDone,
    Take,
    frames_of,
)
from nnlecture.script.words import Words
from nnlecture.stage.board import BoardScene
from nnlecture.stage.layout import FRAME, Depth
from nnlecture.stage.motion import driven_by
from nnlecture.stage.painted import Painted
from nnlecture.stage.silent import SilentRenderer
from nnlecture.timeline import Beat, SceneRecord, Sentence
from nnlecture.voice import Narrator, narrator_for
from nnlecture.voice.synthetic import free_voice

# After an edit the voice stays loaded for the next one. Longer work gets its memory.
EFFORT_OF_AN_EDIT = 30


def rehearse(job: SceneJob) -> SceneRecord:
    _configure_manim(job)
    scene = cast(job.lesson, job.chapter)
    scene.perform()
    return scene.record


def sketch(job: SceneJob, folder: Path) -> list[str]:
    _configure_manim(job)
    return draw_sheets(job.lesson, job.chapter, folder)


def photograph(job: SceneJob, beat_id: str | None) -> dict[str, bytes]:
    _configure_manim(job)
    return stills_of(job.lesson, job.chapter, job.quality[:2], beat_id)


def break_down(job: SceneJob) -> Breakdown:
    """With its voice, and no frames."""
    _configure_manim(job)
    log = _PlayLog()
    scene = _scene_of(job, _narrator_of(job), log)
    scene.perform()
    pieces = pieces_of(log.plays, scene.beats, job.quality.fps, job.picture_key, job.exhibits)
    return Breakdown(scene.record, pieces, passages_of(log.file_writer.clips))


def draw_whole(job: SceneJob) -> Breakdown:
    """A scene of one's own may run otherwise each time, so it is run once, as one piece."""
    _configure_manim(job)
    encoder = PictureEncoder(job.quality)
    renderer = FastRenderer([Take(encoder)])
    scene = _scene_of(job, _narrator_of(job), renderer)
    scene.render()
    if not renderer.frames:
        raise InputError(
            f"The scene {job.chapter.class_name} has no frames: play or say something."
        )
    piece = Piece(job.key, None, range(renderer.frames), 0)
    piece.store(encoder.packets, again=True)
    record = scene.record.model_copy(update={"frames": renderer.frames})
    return Breakdown(record, [piece], passages_of(renderer.file_writer.clips))


def draw(job: SceneJob, beats: list[Beat], fresh: bool, deal: Dealer) -> None:
    """Draw the pieces that are dealt, each later than the last, and skip what lies between."""

    def takes() -> Iterator[Take]:
        piece, effort = deal(None), 0.0
        while piece:
            if (effort := effort + piece.effort) > EFFORT_OF_AN_EDIT:
                free_voice()
            began, encoder = time.process_time(), PictureEncoder(job.quality)
            yield Take(encoder, piece.frames)
            piece.store(encoder.packets, again=fresh)
            piece = deal(time.process_time() - began)

    _configure_manim(job)
    with suppress(LastTakeDone):
        _scene_of(job, _Replay(beats), FastRenderer(takes())).perform()
        raise LectureError(f"{job.name} was shorter than in its rehearsal. It must not be random.")


def _scene_of(job: SceneJob, narrator: Narrator, renderer: object) -> BoardScene:
    scene: BoardScene = job.chapter.scene_class()(job.lesson, narrator, renderer=renderer)
    return scene


def _configure_manim(job: SceneJob) -> None:
    """Start from Manim's own defaults, whatever manim.cfg the user keeps."""
    config.digest_parser(_manims_defaults())
    config.pixel_width, config.pixel_height, config.frame_rate = job.quality
    config.assets_dir = job.assets
    config.disable_caching = True
    config.verbosity = "ERROR"


@cache
def _manims_defaults() -> configparser.ConfigParser:
    defaults = configparser.ConfigParser()
    defaults.read(config_file_paths()[0])
    return defaults


def _narrator_of(job: SceneJob) -> Narrator:
    narrator = narrator_for(job.lesson, job.voiced)
    return _Solo(job.solo, narrator, narrator_for(job.lesson, False)) if job.solo else narrator


class _Solo:
    def __init__(self, beat_id: str, voice: Narrator, others: Narrator) -> None:
        self._id, self._voice, self._others = beat_id, voice, others

    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        narrator = self._voice if beat_id == self._id else self._others
        return narrator.speak(beat_id, sentences, beat)


class _Replay:
    """Gives each beat the times that it had in the breakdown, with no need of the voice."""

    def __init__(self, beats: list[Beat]) -> None:
        self._beats = iter(beats)

    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        return [each.model_copy(update={"audio": None}) for each in next(self._beats).sentences]


class _PlayLog(SilentRenderer):
    """Notes each play and each sound."""

    def __init__(self) -> None:
        super().__init__()
        self.skip_animations = False  # or Manim drops the sounds
        self.plays: list[Play] = []

    def init_scene(self, scene: Scene, *settings: Any) -> None:
        self.file_writer = ClipCollector(settings[-1])

    def play(self, scene: Scene, *animations: Any, **options: Any) -> None:
        assert isinstance(scene, BoardScene)
        super().play(scene, *animations)
        driven = driven_by(animations) or set()
        pictures = [each for each in driven if isinstance(each, Painted)]
        area = math.fsum(picture.box.width * picture.box.height for picture in pictures)
        frames = range(scene.frames, scene.frames + frames_of(animations))
        self.plays.append(
            Play(
                frames,
                moves=not isinstance(animations[0], Wait),
                painted=round(min(1, area / (FRAME.width * FRAME.height)), 1),
                dissolves=any(picture.z_index == Depth.COVER for picture in pictures),
            )
        )
        self.time = frames.stop / config.frame_rate
