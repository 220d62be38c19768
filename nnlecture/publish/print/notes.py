"""notes.pdf: each scene's words, with its formulas and figures where they are spoken of."""

from collections.abc import Iterator
from typing import Any

from nnlecture.maths import Wording, WorkedStep
from nnlecture.publish.passages import Passage
from nnlecture.publish.print.documents import Maths, compile_document
from nnlecture.publish.print.illustrations import figures_of
from nnlecture.publish.prose import words_of
from nnlecture.publish.working import is_small, sides
from nnlecture.publish.youtube.description import byline, clock, setting_rows

PARAGRAPH_LENGTH = 320  # characters; a beat is too short to be a paragraph alone


def notes_pdf(step: WorkedStep, passages: list[Passage]) -> bytes:
    lesson = step.lesson
    data = {
        "title": lesson.settings.title,
        "byline": byline(lesson),
        "summary": Wording(lesson).summary,
        "settings": setting_rows(lesson),
        "whole": is_small(step),
        "scenes": [
            {
                "title": passage.scene.title,
                "clock": clock(passage.start),
                "paragraphs": list(_paragraphs(step, passage)),
            }
            for passage in passages
        ],
    }
    return bytes(compile_document(["handout.typ", "charts.typ", "notes.typ"], data))


def _paragraphs(step: WorkedStep, passage: Passage) -> Iterator[dict[str, Any]]:
    """Beats run on until one has a formula or a figure, or the paragraph is long enough."""
    beats, figures = passage.scene.beats, figures_of(step, passage.scene)
    words = ""
    for beat in beats:
        words = f"{words} {words_of(beat, step.lesson)}".strip()
        formulas, drawn = passage.beside[beat.id], figures.get(beat.id, [])
        if formulas or drawn or len(words) > PARAGRAPH_LENGTH or beat is beats[-1]:
            yield {"words": words, "formulas": [*map(_formula, formulas)], "figures": drawn}
            words = ""


def _formula(latex: str) -> list[Maths]:
    return [Maths(" ".join(side)) for side in sides(latex)]
