"""notes.pdf: each scene's words, with its formulas and illustrations where they are spoken of."""

import io
from collections.abc import Iterator, Mapping

from PIL import Image, ImageOps

from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep
from nnlecture.publish.passages import Passage
from nnlecture.publish.phrases import Maths
from nnlecture.publish.plain import clock
from nnlecture.publish.print.documents import Drawing, handout
from nnlecture.publish.summary import setting_rows, summary, verdict
from nnlecture.publish.working import is_small, sides
from nnlecture.script.outline import TITLE_CARD
from nnlecture.timeline import Beat

PARAGRAPH_LENGTH = 320  # characters; a beat is too short to be a paragraph alone
PICTURE_PIXELS = 1400  # along the longer side of a lecturer's picture


def notes_pdf(lesson: Lesson, passages: list[Passage], drawn: Mapping[str, object]) -> bytes:
    """`drawn` holds each beat's illustrations."""
    script = lesson.script
    opening = [summary(lesson), script("notes.times")]
    if not is_small(WorkedStep(lesson)):
        opening.append(script("notes.one-path"))
    pictures = {b.id: [[{"picture": _picture(b.image)}]] for b in lesson.outline.added if b.image}
    data = {
        "opening": [" ".join(opening), verdict(lesson)],
        "settings": setting_rows(lesson),
        "scenes": [
            {
                "title": passage.scene.title,
                "clock": clock(passage.start),
                "paragraphs": list(_paragraphs(lesson, passage, {**drawn, **pictures})),
            }
            for passage in passages
        ],
    }
    return handout(lesson, script("notes.kind"), ["notes.typ"], data)


def _paragraphs(lesson: Lesson, passage: Passage, drawn: Mapping[str, object]) -> Iterator[Drawing]:
    """Beats run on until one has more than words, or the paragraph is long enough."""
    beats, words = passage.scene.beats, ""
    for beat in beats:
        words = f"{words} {_words(lesson, beat)}".strip()
        more = {
            "question": _question(lesson, beat),
            "formulas": [[Maths(" ".join(s)) for s in sides(x)] for x in passage.beside[beat.id]],
            "illustrations": drawn.get(beat.id, []),
        }
        if any(more.values()) or len(words) > PARAGRAPH_LENGTH or beat is beats[-1]:
            yield {"words": words, **more}
            words = ""


def _words(lesson: Lesson, beat: Beat) -> str:
    """The title heads the notes, and a stock question has its own box."""
    if beat.id == TITLE_CARD or (beat.question and beat.id not in lesson.settings.narration):
        return ""
    return beat.text if beat.paper is None else beat.paper


def _question(lesson: Lesson, beat: Beat) -> Drawing | None:
    if (question := beat.question) is None:
        return None
    return {
        "heading": lesson.script("notes.your-turn"),
        "prompt": question.prompt,
        "choices": question.choices,
        "answer": question.why,
    }


def _picture(content: bytes) -> Image.Image:
    """On grey, since one made for the video may be light lines on nothing."""
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGBA")
    picture.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
    return Image.alpha_composite(Image.new("RGBA", picture.size, "#B4B4B4"), picture).convert("RGB")
