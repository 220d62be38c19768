"""The batch's front page: each variant's settings, loss curve and files."""

from pathlib import Path

from nnlecture.batch.marking import MARKING
from nnlecture.batch.summary import Outcome
from nnlecture.lesson import Lesson
from nnlecture.publish.web.html import render_page

INDEX = "index.html"


def write_index(base: Lesson, outcomes: list[Outcome], with_lectures: bool, folder: Path) -> None:
    page = render_page(
        "batch.html",
        title=base.settings.title,
        language="en",
        theme=base.theme,
        outcomes=outcomes,
        with_lectures=with_lectures,
        marking=MARKING,
    )
    (folder / INDEX).write_text(page, "utf-8")
