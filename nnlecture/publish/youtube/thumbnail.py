"""The thumbnail: a few words, beside the lesson's own loss landscape or its pictures."""

import io

from PIL import Image

from nnlecture.lesson import Lesson
from nnlecture.maths.landscape import Landscape
from nnlecture.maths.relief import landscape_picture
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.documents import Drawing, compile_document, language_of
from nnlecture.publish.print.picture_panels import picture_of, varied_rows

LONGEST = 48  # characters; any more would not read at the size of a search result
WALL = 9


def headline(lesson: Lesson) -> str:
    """The title. The stock one names no topic, so the lecturer's question takes its place."""
    title, question = lesson.settings.title, lesson.settings.words.question
    if title == lesson.script("names.title") and question and len(question) <= LONGEST:
        return question
    return shortened(title, LONGEST)


def thumbnail(lesson: Lesson) -> bytes:
    data, theme = lesson.data, lesson.theme
    drawing: Drawing = {
        "headline": headline(lesson),
        "language": language_of(lesson),
        "colours": theme.colours,
        "landscape": None,
        "wall": [],
    }
    if data.image:
        rows = varied_rows(data, WALL)
        drawing["wall"] = [_inked(picture_of(data, row), lesson, row) for row in rows]
    else:
        drawing["landscape"] = Image.open(
            io.BytesIO(landscape_picture(Landscape.of(lesson), theme))
        )
    return bytes(compile_document(["thumbnail.typ"], drawing, "png"))


def _inked(picture: Image.Image, lesson: Lesson, row: int) -> Image.Image:
    """In its class's colour, on a panel."""
    theme, labels = lesson.theme, lesson.data.labels
    ink = theme["input"] if labels is None else theme.classes[labels[row] % len(theme.classes)]
    ground, inked = (Image.new("RGB", picture.size, colour) for colour in (theme["panel"], ink))
    return Image.composite(ground, inked, picture)
