"""What the trained network has learnt, in the same kind of picture as the video draws."""

import numpy as np

from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.maths import Wording
from nnlecture.maths.regions import Regions
from nnlecture.maths.sampling import sampled_rows
from nnlecture.publish.data_figures import (
    class_names,
    dots_caption,
    dots_of,
    heading_of,
    scatter_of,
)
from nnlecture.publish.diagrams import Drawing
from nnlecture.publish.plots import SAMPLES, Axis, Plot


def learnt_figure(lesson: Lesson) -> Drawing:
    data = lesson.data
    if len(data.features) == 2 and data.classes:
        return _regions(lesson)
    if len(data.features) == 1 and data.y.shape[1] == 1:
        return _fitted_curve(lesson)
    return _confusion(lesson) if data.classes else _predicted_against_true(lesson)


def _predicted(lesson: Lesson, x: Array) -> Array:
    """In the data's own units."""
    with np.errstate(over="ignore", invalid="ignore"):
        return lesson.data.y_scale.undo(lesson.training.final.predict(x))


def _regions(lesson: Lesson) -> Drawing:
    plot, points = scatter_of(lesson.data)
    regions = Regions(lesson.data, plot.across.span, plot.up.span)
    by_class = regions.outlines(lesson.training.final, margins=(0,))
    drawing = plot.drawing(
        regions=[[plot.place(ring) for ring in rings] for (rings,) in by_class],
        **dots_of(lesson.data, plot, points),
    )
    caption = "After training, the shade of each region is the network's answer there."
    return {"caption": f"{caption} {dots_caption(lesson)}", "plot": drawing}


def _fitted_curve(lesson: Lesson) -> Drawing:
    plot, points = scatter_of(lesson.data)
    x = np.linspace(*plot.across.span, SAMPLES)[:, np.newaxis]
    curve = plot.place(np.hstack([x, _predicted(lesson, lesson.data.x_scale.apply(x))]))
    caption = "After training, the curve is the network's prediction for every input."
    if not any(0 <= height <= 1 for _, height in curve):
        caption = "After training, the network's predictions are off the chart."
    drawing = plot.drawing(curve=curve, **dots_of(lesson.data, plot, points))
    return {"caption": f"{caption} {dots_caption(lesson)}", "plot": drawing}


def _predicted_against_true(lesson: Lesson) -> Drawing:
    data, rows = lesson.data, sampled_rows(lesson.data)
    true, predicted, name = data.raw_y, _predicted(lesson, data.x), heading_of(data.targets[0])
    if len(data.targets) > 1:  # their units differ, so they are compared as the network sees them
        with np.errstate(over="ignore", invalid="ignore"):
            true, predicted, name = data.y, data.y_scale.apply(predicted), "output"
    axis, points = Axis.for_dots(true[rows]), np.stack([true, predicted], axis=-1)
    plot = Plot(axis, axis, (f"true {name}", f"predicted {name}"))
    dots = dots_of(data, plot, points)
    lost = sum(not 0 <= height <= 1 for _, height in dots["dots"][0])
    caption = (
        "After training, each dot is a prediction, and a perfect one lies on the diagonal. "
        f"A ring marks the worked {Wording(lesson).row}."
    ) + (f" Off the chart: {lost}." if lost else "")
    return {"caption": caption, "plot": plot.drawing(dashed=[(0, 0), (1, 1)], **dots)}


def _confusion(lesson: Lesson) -> Drawing:
    data = lesson.data
    tally = np.zeros((len(data.classes),) * 2, int)
    np.add.at(tally, (data.classify(data.raw_y), data.classify(_predicted(lesson, data.x))), 1)
    caption = (
        f"After training, the network's answers for the {Wording(lesson).all_rows}. "
        "The right ones lie on the diagonal."
    )
    return {"caption": caption, "tally": {"names": class_names(data), "counts": tally.tolist()}}
