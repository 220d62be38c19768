"""What a worker does with Manim."""

import configparser
import gc
from collections.abc import Callable
from pathlib import Path

import av
from manim import config
from manim._config.utils import config_file_paths

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.preview.rehearsal import rehearse
from nnlecture.preview.storyboard import draw_sheets
from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.encode.picture import PictureEncoder
from nnlecture.rendering.encode.sound import Clip, write_sound
from nnlecture.rendering.jobs.plan import RECORD, VIDEO, SceneJob
from nnlecture.rendering.quality import Quality
from nnlecture.rendering.raster.renderer import FastRenderer
from nnlecture.timeline import SceneRecord
from nnlecture.voice import narrator_for


def configure_manim(quality: Quality, assets: Path) -> None:
    """Start from Manim's own defaults, whatever manim.cfg the user keeps."""
    defaults = configparser.ConfigParser()
    defaults.read(config_file_paths()[0])
    config.digest_parser(defaults)
    config.pixel_width, config.pixel_height, config.frame_rate = quality
    config.assets_dir = assets
    config.disable_caching = True
    config.progress_bar = "none"
    config.verbosity = "ERROR"


def rehearse_scene(job: SceneJob, lesson: Lesson) -> SceneRecord:
    configure_manim(job.quality, job.assets)
    (record,) = rehearse(lesson, [job.chapter])
    return record


def sketch_scene(job: SceneJob, folder: Path) -> list[str]:
    configure_manim(job.quality, job.assets)
    return draw_sheets(job.lesson, job.chapter, folder)


def draw_scene(job: SceneJob, folder: Path, report: Callable[[float], None]) -> None:
    """Write the scene's video and record into the folder, reporting the seconds drawn."""
    configure_manim(job.quality, job.assets)
    picture, sound = folder / "picture.mp4", folder / "sound.mp4"
    record, clips = _draw_picture(job, picture, report)
    gc.collect()  # the scene and its voice make room for the sound track
    write_sound(sound, clips, record.frames / job.quality.fps)
    join(folder / VIDEO, [Part(picture, sound, record.frames, record.title)], job.quality.fps)
    (folder / RECORD).write_text(record.model_dump_json(), "utf-8")
    picture.unlink()
    sound.unlink()


def _draw_picture(
    job: SceneJob, target: Path, report: Callable[[float], None]
) -> tuple[SceneRecord, list[Clip]]:
    with av.open(target, "w") as container:
        renderer = FastRenderer(PictureEncoder(container, job.quality), report)
        scene = job.chapter.scene_class()(
            lesson=job.lesson, narrator=narrator_for(job.lesson, job.voiced), renderer=renderer
        )
        scene.render()
    if not renderer.frames:
        raise InputError(
            f"The scene {job.chapter.class_name} has no frames: play or say something."
        )
    return scene.record.model_copy(update={"frames": renderer.frames}), renderer.file_writer.clips
