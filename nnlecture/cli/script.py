"""`nnlecture script`: the narration, to reword or to record."""

import json
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nnlecture.cli.options import AsJson, LessonFile, Overrides
from nnlecture.errors import InputError, cause_of

if TYPE_CHECKING:
    from nnlecture.lesson import Lesson

OnlyMissing = Annotated[
    bool, typer.Option("--missing", help="Only the lines that voice.recordings still lacks.")
]
CatalogueFile = Annotated[
    Path | None,
    typer.Option(
        "--catalogue",
        metavar="FILE",
        help="Write the whole script of the lesson's language, to edit or translate.",
    ),
]


def script(
    lesson_file: LessonFile = None,
    overrides: Overrides = None,
    as_json: AsJson = False,
    only_missing: OnlyMissing = False,
    catalogue: CatalogueFile = None,
) -> None:
    """List every beat's id, words, placeholders and recording file name."""
    from nnlecture.lesson import Lesson
    from nnlecture.rendering.jobs.previews import script_of
    from nnlecture.voice.recordings import Recordings

    lesson = Lesson.load(lesson_file, overrides or ())
    if catalogue:
        _write_catalogue(lesson, catalogue)
        return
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


def _write_catalogue(lesson: Lesson, path: Path) -> None:
    from nnlecture.script.catalogue import source_of
    from nnlecture.script.translation import Translation

    text = lesson.script.source if isinstance(lesson.script, Translation) else source_of("en")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} is there already, and is kept. Give a new name.") from None
    except OSError as error:
        raise InputError(f"--catalogue: {cause_of(error)}.") from None
    print(f"Wrote {path}. To use it, name it as `language` in the lesson file.")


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
