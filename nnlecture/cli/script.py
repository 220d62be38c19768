"""`nnlecture script`: the narration, to reword or to record."""

import json
import textwrap
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from nnlecture.cli.options import AsJson, LessonFile, Overrides

if TYPE_CHECKING:
    from nnlecture.voice.lines import Line

OnlyMissing = Annotated[
    bool, typer.Option("--missing", help="Only the lines that voice.recordings still lacks.")
]


def script(
    lesson_file: LessonFile = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
    only_missing: OnlyMissing = False,
) -> None:
    """List every beat's id, words, placeholders and recording file name."""
    from nnlecture.lesson import Lesson
    from nnlecture.rendering.jobs.previews import script_of
    from nnlecture.voice.recordings import Recordings

    lesson = Lesson.load(lesson_file, overrides or ())
    lines = script_of(lesson)
    folder = lesson.settings.voice.recordings
    if only_missing and folder:
        lines = Recordings(folder).missing(lines)
    if as_json:
        print(
            json.dumps([asdict(line) | {"recording": line.recording} for line in lines], indent=2)
        )
    else:
        print("\n\n".join(map(_described, lines)) or "Every line has its recording.")


def _described(line: Line) -> str:
    rows = [line.id, textwrap.fill(line.text, 88, initial_indent="  ", subsequent_indent="  ")]
    if line.template != line.text:
        rows.append(f"    template:  {line.template}")
    rows += [f"    {{{name}}} = {value}" for name, value in line.placeholders.items()]
    rows.append(f"    recording: {line.recording}")
    return "\n".join(rows)
