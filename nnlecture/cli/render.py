"""`nnlecture render`: the lecture and its class material."""

import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
    import nnlecture
    from nnlecture.rendering.watch import watch as watch_lesson

    def make(loaded: Lesson) -> None:
        began = time.monotonic()
        rendered = nnlecture.render(
            loaded,
            output,
            quality=quality,
            scenes=scene_names(scenes),
            voice=not no_voice,
            jobs=jobs,
            fresh=fresh,
        )
        if rendered.folder != output.absolute():
            print(f"{output} holds a whole lecture, which stays as it is.")
        print(_summary(rendered, time.monotonic() - began))

    load = partial(nnlecture.Lesson.load, lesson, overrides or ())
    if not watch:
        make(load())
    elif lesson is None:
        raise InputError("--watch needs a lesson file. `nnlecture init DIR` writes one.")
    else:
        watch_lesson(lesson, load, make)


def _summary(rendered: Rendered, took: float) -> str:
    minutes, seconds = divmod(round(rendered.timeline.frames / rendered.timeline.fps), 60)
    drawn = f"drew {len(rendered.redrawn)} of {len(rendered.timeline.scenes)} scenes"
    return f"{rendered.video} ({minutes}:{seconds:02}): {drawn} in {took:.1f} s"
