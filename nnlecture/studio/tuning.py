"""The Tune step: the charts of the notes, the scores and the verdict."""

import base64
import io
import math
from typing import Any

import numpy as np
from PIL import Image

from nnlecture.lesson import Lesson
from nnlecture.lesson.score import Marks
from nnlecture.maths import Wording
from nnlecture.maths.planes import RowPlane
from nnlecture.maths.regions import Regions
from nnlecture.maths.rounding import figure, percent
from nnlecture.publish.print import training_panels
from nnlecture.publish.summary import verdict
from nnlecture.rendering.jobs.training import train_once


def outcome_of(lesson: Lesson) -> dict[str, Any]:
    train_once(lesson)
    findings = {finding.message for finding in (*lesson.findings, *lesson.training_findings)}
    score, answers = lesson.score, training_panels.learnt(lesson)
    if "regions" in answers.get("chart", ()):
        del answers["chart"]["regions"]
        answers["chart"] |= _in_colour(lesson)
    return {
        "verdict": lesson.verdict,
        "summary": verdict(lesson),
        "notes": [note for note in lesson.notes() if note in findings],
        "scores": {
            "training": _shown(lesson, score.on_all),
            "test": score.on_unseen and _shown(lesson, score.on_unseen),
            "baseline": _shown(lesson, score.guessing),
        },
        "step": [figure(step.loss, 3).text for step in (lesson.step, lesson.step_after)],
        "answers": answers,
        "losses": training_panels.both_losses(lesson) or training_panels.loss_over_time(lesson),
    }


def _shown(lesson: Lesson, marks: Marks) -> dict[str, Any]:
    if lesson.data.classes:
        return {"text": percent(marks.value).text, "right": marks.right, "rows": marks.rows}
    if not math.isfinite(marks.value):
        return {"text": "∞"}
    return {"text": Wording(lesson).amount(figure(marks.value, 0), lesson.data.targets[0])}


def _in_colour(lesson: Lesson) -> dict[str, Any]:
    """The regions as the video shades them, and each dot's row, so that it can be picked."""
    data, plane, png = lesson.data, RowPlane.of(lesson.data), io.BytesIO()
    answers = Regions(data, plane.across, plane.up).answers(lesson.training.final)
    Image.fromarray(np.round(255 * answers.shades(lesson.theme)).astype(np.uint8)).save(png, "PNG")
    return {
        "shades": f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}",
        "borders": answers.borders(),
        "rows": [(data.numbers[row], plane.spot(row)) for row in plane.rows],
    }
