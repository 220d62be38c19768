"""`nnlecture render`: the lecture and its class material."""

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import nnlecture
from nnlecture.cli.options import (
    Jobs,
    LessonFile,
    NoVoice,
    OutputFolder,
    Overrides,
    Quality,
    Scenes,
    scene_names,
)
from nnlecture.errors import InputError
from nnlecture.rendering.quality import QUALITIES

if TYPE_CHECKING:
    from nnlecture import Lesson, Rendered


def render(
    lesson: LessonFile = None,
    output: OutputFolder = Path("out"),
    overrides: Overrides = None,
    quality: Quality = "h",
    scenes: Scenes = None,
    no_voice: NoVoice = False,
    jobs: Jobs = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Render again whenever the lesson is saved.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Redraw everything; cached speech is kept.")
    ] = False,
) -> None:
    """Make the lecture and its class material."""
    from nnlecture.rendering.jobs.capacity import default_jobs
    from nnlecture.rendering.jobs.workers import Workers

    if watch and lesson is None:
        raise InputError("--watch needs a lesson file. `nnlecture init DIR` writes one.")

    def make(loaded: Lesson) -> None:
        began = time.monotonic()
        rendered = nnlecture.render(
            loaded,
            output,
            quality=quality,
            scenes=scene_names(scenes),
            voice=not no_voice,
            fresh=fresh,
            workers=workers,
        )
        if rendered.folder != output.absolute():
            print(f"{output} holds a whole lecture, which stays as it is.")
        print(_summary(rendered, time.monotonic() - began), flush=True)

    with Workers(jobs or default_jobs(QUALITIES[quality])) as workers:
        workers.warm_up(workers.count if watch else 1)  # while this process imports the rest
        load = partial(nnlecture.Lesson.load, lesson, overrides or ())
        if watch and lesson:
            from nnlecture.rendering.watch import watch as watch_lesson

            watch_lesson(lesson, load, make)
        make(load())


def _summary(rendered: Rendered, took: float) -> str:
    minutes, seconds = divmod(round(rendered.timeline.frames / rendered.timeline.fps), 60)
    beats = [(scene.slug, beat.id) for scene in rendered.timeline.scenes for beat in scene.beats]
    touched = {(piece.scene, piece.beat) for piece in rendered.drawn}
    drawn = f"drew {sum(beat in touched for beat in beats)} of {len(beats)} beats"
    return f"{rendered.video} ({minutes}:{seconds:02}): {drawn} in {took:.1f} s"
