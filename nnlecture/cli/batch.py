"""`nnlecture batch`: many lectures from one lesson."""

from pathlib import Path
from typing import Annotated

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
from nnlecture.errors import InputError, LectureError, print_notes


def batch(
    lesson: LessonFile = None,
    output: OutputFolder = Path("batch"),
    overrides: Overrides = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="TABLE.KEY=A,B,C", help="Try each value; may be repeated."),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table whose columns are a name and lesson keys."),
    ] = None,
    worksheets: Annotated[
        bool, typer.Option("--worksheets", help="Make only the worksheets and their answers.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
    ] = None,
    quality: Quality = "h",
    scenes: Scenes = None,
    no_voice: NoVoice = False,
    jobs: Jobs = None,
) -> None:
    """Make a lecture for each combination of values, or for each student."""
    from nnlecture.batch.index import INDEX, quotes_messages
    from nnlecture.batch.job import Options
    from nnlecture.batch.run import run_batch
    from nnlecture.batch.summary import remarks_on
    from nnlecture.lesson import Lesson

    if worksheets and scenes:
        raise InputError("--worksheets draws no scenes. Leave out either it or --scenes.")
    base = Lesson.load(lesson, overrides or ())
    options = Options(quality, not no_voice, scene_names(scenes), jobs, worksheets)
    outcomes = run_batch(base, output, options, vary or (), roster, scheduler)
    print_notes(remarks_on(outcomes, roster is not None, quotes_messages(base)))
    failed = sum(bool(outcome.failure) for outcome in outcomes)
    kept = sum(outcome.was_done for outcome in outcomes)
    made = len(outcomes) - failed - kept
    print(f"{output / INDEX}: {made} made, {kept} up to date, {failed} failed")
    if failed:
        raise LectureError("Run the same command again to make only what is missing.")
