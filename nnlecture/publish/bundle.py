"""The files that go into an output folder beside the video."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep
from nnlecture.publish.handouts import HANDOUTS, cached_illustrations, made_from
from nnlecture.publish.passages import passages_of
from nnlecture.publish.print.latex import derivations_tex
from nnlecture.publish.print.notes import notes_pdf
from nnlecture.publish.web.page import lecture_page
from nnlecture.publish.web.pictures import add_pictures
from nnlecture.publish.youtube.captions import as_srt, cues_of
from nnlecture.publish.youtube.description import describe
from nnlecture.publish.youtube.listing import check_limits
from nnlecture.timeline import Timeline
from nnlecture.typeset import check_drawable

FILES = (
    "lecture.srt",
    "description.txt",
    "index.html",
    "notes.pdf",
    "derivations.tex",
    *HANDOUTS,
)


def check(lesson: Lesson) -> None:
    """Refuse, before any rendering, a lesson that could not be published."""
    check_limits(lesson.settings.youtube)
    check_drawable(filter(None, _drawn_text(lesson)))


def write_from_lesson(lesson: Lesson, folder: Path) -> None:
    """The files that need not wait for the video."""
    made = made_from(lesson)
    for name in HANDOUTS:
        shutil.copyfile(made / name, folder / name)


def write_from_timeline(lesson: Lesson, timeline: Timeline, folder: Path) -> None:
    step, cues = WorkedStep(lesson), cues_of(timeline, lesson.script)
    passages = passages_of(step, timeline)
    contents = {
        "lecture.srt": as_srt(cues).encode(),
        "description.txt": describe(lesson, timeline).encode(),
        "index.html": lecture_page(lesson, timeline, passages, cues).encode(),
        "notes.pdf": notes_pdf(lesson, passages, cached_illustrations(lesson)),
        "derivations.tex": derivations_tex(
            lesson.settings.title, passages, lesson.script.locale
        ).encode(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(content)


def write_from_video(lesson: Lesson, timeline: Timeline, folder: Path) -> None:
    """What needs the finished lecture.mp4."""
    add_pictures(lesson, timeline, folder)


def _drawn_text(lesson: Lesson) -> Iterator[str | None]:
    settings, data = lesson.settings, lesson.data
    words, cards = settings.words, settings.cards
    yield from (settings.title, cards.course, cards.lecturer, cards.closing)
    yield from (words.row, words.rows, words.question, words.outcome, words.source)
    yield from (*data.classes, *settings.narration.values())
    yield from (beat.say for beat in lesson.outline.added)
    for column in (*data.features, *data.targets):
        yield from (column.name, column.unit, *(column.category.values if column.category else ()))
