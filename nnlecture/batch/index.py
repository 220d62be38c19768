"""The batch's front page: each variant's settings, loss curve and files."""

from pathlib import Path
from typing import Any

import numpy as np

from nnlecture.batch.marking import MARKING
from nnlecture.batch.summary import Outcome
from nnlecture.lesson import Lesson
from nnlecture.maths.rounding import figure
from nnlecture.publish.web.html import render_page
from nnlecture.publish.web.plots import axis, loss_ceiling, path

INDEX = "index.html"
MOST_COMPARED = 12  # up to so many, each plot has the other curves behind its own


def quotes_messages(base: Lesson) -> bool:
    """Notes and failures are the command line's, which speaks only English."""
    return base.script.locale.startswith("en")


def write_index(base: Lesson, outcomes: list[Outcome], with_lectures: bool, folder: Path) -> None:
    curves = [np.array(outcome.summary.curve) for outcome in outcomes if outcome.summary]
    epochs = max((curve[-1, 0] for curve in curves), default=0) or 1
    top = loss_ceiling([curve[:, 1] for curve in curves])

    def plot(outcome: Outcome) -> dict[str, Any] | None:
        if not outcome.summary:
            return None
        curve, decimals = np.array(outcome.summary.curve), base.settings.style.decimals
        first, last = (figure(loss, decimals).text for loss in curve[[0, -1], 1])
        return {
            "path": path([np.minimum(curve, [epochs, 20 * top]) / [epochs, top]]),
            "course": base.script("batch.course", first=first, last=last),
            "is_off_the_scale": curve[:, 1].max() > top,
        }

    page = render_page(
        "batch.html",
        base,
        cards=[(outcome, plot(outcome)) for outcome in outcomes],
        failures=len(outcomes) - len(curves),
        across=axis(base.script("batch.epoch"), (0, epochs), most=min(4, int(epochs))),
        up=axis(base.script("batch.loss"), (0, top), most=4),
        compares=len(curves) <= MOST_COMPARED,
        quotes_messages=quotes_messages(base),
        with_lectures=with_lectures,
        marking=MARKING,
    )
    (folder / INDEX).write_text(page, "utf-8")
