"""What the trained network has learnt, in the same kind of picture as the video draws."""

import numpy as np

from nnlecture.lesson import Lesson
from nnlecture.maths import Wording, views
from nnlecture.maths.regions import Regions
from nnlecture.maths.sampling import sampled_rows
from nnlecture.publish.print.data_figures import (
    class_names,
    dots_caption,
    dots_of,
    heading_of,
    scatter_of,
)
from nnlecture.publish.print.diagrams import Drawing
from nnlecture.publish.print.plots import SAMPLES, Axis, Plot


def learnt_figure(lesson: Lesson) -> Drawing:
    figures = {
        "regions": _regions,
        "curve": _fitted_curve,
        "confusion": _confusion,
        "predicted against true": _predicted_against_true,
    }
    return figures[views.picture_for(lesson.data)](lesson)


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
    heights = views.predicted(lesson.data, lesson.training.final, lesson.data.x_scale.apply(x))
    curve = plot.place(np.hstack([x, heights]))
    caption = "After training, the curve is the network's prediction for every input."
    if not any(0 <= height <= 1 for _, height in curve):
        caption = "After training, the network's predictions are off the chart."
    drawing = plot.drawing(curve=curve, **dots_of(lesson.data, plot, points))
    return {"caption": f"{caption} {dots_caption(lesson)}", "plot": drawing}


def _predicted_against_true(lesson: Lesson) -> Drawing:
    data, rows = lesson.data, sampled_rows(lesson.data)
    predicted = views.predicted(data, lesson.training.final, data.x)
    true, name = data.raw_y, heading_of(data.targets[0])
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
    tally = views.tally(data, lesson.training.final, slice(None))
    caption = (
        f"After training, the network's answers for the {Wording(lesson).all_rows}. "
        "The right ones lie on the diagonal."
    )
    return {"caption": caption, "tally": {"names": class_names(data), "counts": tally.tolist()}}
