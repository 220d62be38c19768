"""`nnlecture script`: the narration, to reword or to record."""

import json
import textwrap
from dataclasses import asdict
from typing import Annotated, Any

import typer

from nnlecture.cli.options import AsJson, LessonFile, Overrides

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
    listing = [asdict(line) | {"recording": line.recording} for line in lines]
    folder = lesson.settings.voice.recordings
    if folder and (only_missing or folder.is_dir()):
        recordings = Recordings(lesson)
        recordings.transcribe(lines)
        for line, item in zip(lines, listing, strict=True):
            item["status"] = recordings.status(line)
            if found := recordings.find(line):
                item |= {"text": found.words, "recording": f"{found.take.name}.wav"}
    if only_missing:
        listing = [item for item in listing if item.get("status") != "recorded"]
    if as_json:
        print(json.dumps(listing, indent=2))
    else:
        print("\n\n".join(map(_described, listing)) or "Every line has its recording.")


def _described(line: dict[str, Any]) -> str:
    rows = [
        line["id"],
        textwrap.fill(line["text"], 88, initial_indent="  ", subsequent_indent="  "),
    ]
    if line["template"] != line["text"]:
        rows.append(f"    template:  {line['template']}")
    rows += [f"    {{{name}}} = {value}" for name, value in line["placeholders"].items()]
    remark = "  (the recording there is out of date)" if line.get("status") == "out-of-date" else ""
    rows.append(f"    recording: {line['recording']}{remark}")
    return "\n".join(rows)
