"""`nnlecture storyboard`: the lecture as stills, in seconds."""

import sys

import typer

from nnlecture.cli.options import LessonFile, OutputFolder, Overrides
from nnlecture.errors import print_notes


def storyboard(output: OutputFolder, path: LessonFile = None, overrides: Overrides = None) -> None:
    """Draw a still for each beat with its words, and list any layout faults."""
    from nnlecture import publish, voice
    from nnlecture.folder import output_folder
    from nnlecture.lesson import Lesson

    lesson = Lesson.load(path, overrides or ())
    publish.check(lesson)
    print_notes(lesson.notes())
    from nnlecture.stage.rehearsal import beats_of
    from nnlecture.stage.storyboard import draw_storyboard

    voice.prepare(lesson, False, beats_of)
    with output_folder(output, "storyboard") as folder:
        board = draw_storyboard(lesson, folder.staging)
        folder.commit()
    print(f"Drew {len(board.sheets)} sheets in {output}.")
    if board.faults:
        print("Layout faults:", *board.faults, sep="\n  ", file=sys.stderr)
        raise typer.Exit(1)
