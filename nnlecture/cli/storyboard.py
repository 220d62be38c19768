"""`nnlecture storyboard`: the lecture as stills, in seconds."""

import sys

import typer

from nnlecture.cli.options import LessonFile, OutputFolder, Overrides
from nnlecture.errors import print_notes


def storyboard(output: OutputFolder, path: LessonFile = None, overrides: Overrides = None) -> None:
    """Draw a still for each beat with its words, and list any layout faults."""
    from nnlecture import publish
    from nnlecture.folder import output_folder
    from nnlecture.lesson import Lesson
    from nnlecture.rendering.jobs.previews import draw_storyboard

    lesson = Lesson.load(path, overrides or ())
    publish.check(lesson)
    with output_folder(output, "storyboard") as folder:
        faults = draw_storyboard(lesson, folder.staging)
        sheets = len(list(folder.staging.iterdir()))
        folder.commit()
    print_notes(lesson.notes())
    print(f"Drew {sheets} sheets in {output}.")
    if faults:
        print("Layout faults:", *faults, sep="\n  ", file=sys.stderr)
        raise typer.Exit(1)
