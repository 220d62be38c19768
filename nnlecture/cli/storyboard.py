"""`nnlecture storyboard`: the lecture as stills, in seconds."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from nnlecture.cli.options import LessonFile, Overrides
from nnlecture.errors import InputError, print_notes

Output = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="DIR", help="The folder to write into; with --beat, a PNG file."
    ),
]
OneBeat = Annotated[
    str | None, typer.Option("--beat", metavar="ID", help="Only this beat's still, at full size.")
]


def storyboard(
    output: Output, path: LessonFile = None, overrides: Overrides = None, beat: OneBeat = None
) -> None:
    """Draw a still for each beat with its words, and list any layout faults."""
    from nnlecture.rendering.jobs.workers import Workers

    if beat is not None and (output.suffix.lower() != ".png" or output.is_dir()):
        raise InputError(f"-o {output}: with --beat, give a file name that ends in .png.")
    with Workers() as workers:
        workers.warm_up()  # while this process imports the rest
        from nnlecture import publish
        from nnlecture.cache import atomic_write
        from nnlecture.folder import output_folder
        from nnlecture.lesson import Lesson
        from nnlecture.rendering.jobs.previews import beat_still, draw_storyboard

        lesson = Lesson.load(path, overrides or ())
        if beat is not None:
            png = beat_still(lesson, beat, workers=workers)
            output.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(output) as temporary:
                temporary.write_bytes(png)
            print(f"Drew {beat} in {output}.")
            return
        publish.check(lesson)
        with output_folder(output, "storyboard") as folder:
            faults = draw_storyboard(lesson, folder.staging, workers)
            sheets = len(list(folder.staging.iterdir()))
            folder.commit()
    print_notes(lesson.notes())
    print(f"Drew {sheets} sheets in {output}.")
    if faults:
        print("Layout faults:", *faults, sep="\n  ", file=sys.stderr)
        raise typer.Exit(1)
