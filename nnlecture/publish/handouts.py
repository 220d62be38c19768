"""What depends on the lesson and not on its narration. It is made once, and kept in the cache."""

import json
from dataclasses import replace
from pathlib import Path

from nnlecture.cache import Entry, key_of
from nnlecture.lesson import Lesson
from nnlecture.publish.print.documents import Literal, literal
from nnlecture.publish.print.illustrations import illustrations_of
from nnlecture.publish.print.worksheet import write_worksheet
from nnlecture.publish.quiz import QUIZ, quiz_of
from nnlecture.publish.youtube.thumbnail import thumbnail
from nnlecture.software import software_fingerprint

HANDOUTS = ("thumbnail.png", "worksheet.pdf", "answers.pdf", QUIZ)
_ILLUSTRATIONS = "illustrations.json"


def made_from(lesson: Lesson) -> Path:
    """A folder in the cache that holds the `HANDOUTS`."""
    # What the key leaves out is taken away, so that nothing here can come to depend on it.
    settings = lesson.settings.without("narration", "youtube", "outline")
    part = replace(lesson, settings=settings, outline=replace(lesson.outline, added=()))

    locale = lesson.script.locale

    def make(folder: Path) -> None:
        part.adopt(lesson.runs)
        drawn = {
            beat: literal(rows, locale) for beat, rows in illustrations_of(part).items() if rows
        }
        (folder / _ILLUSTRATIONS).write_text(json.dumps(drawn))
        (folder / "thumbnail.png").write_bytes(thumbnail(part))
        (folder / QUIZ).write_text(quiz_of(part).model_dump_json(indent=1), "utf-8")
        write_worksheet(part, folder)

    key = key_of(part.fingerprint(), software_fingerprint())
    return Entry.of("handouts", key).get(make)


def cached_illustrations(lesson: Lesson) -> dict[str, Literal]:
    drawn = json.loads((made_from(lesson) / _ILLUSTRATIONS).read_bytes())
    return {beat: Literal(source) for beat, source in drawn.items()}
