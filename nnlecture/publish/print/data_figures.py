"""The data in the notes: a few rows as a table, and the rows as dots."""

import numpy as np

from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Column, Dataset
from nnlecture.maths import Wording
from nnlecture.maths.rounding import alike
from nnlecture.maths.sampling import sampled_rows
from nnlecture.maths.views import plane_of
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.diagrams import NAME_LENGTH, Drawing
from nnlecture.publish.print.plots import Axis, Plot

MOST_ROWS = 8
MOST_COLUMNS = 4


def heading_of(column: Column) -> str:
    return shortened(column.name + (f" ({column.unit})" if column.unit else ""), NAME_LENGTH)


def class_names(data: Dataset) -> list[str]:
    return [shortened(name, NAME_LENGTH) for name in data.classes]


def data_table(lesson: Lesson) -> Drawing:
    data, wording = lesson.data, Wording(lesson)
    # Evenly spaced, since files are often sorted by class.
    spaced = np.linspace(0, len(data.x) - 1, MOST_ROWS).astype(int)
    rows = sorted([*dict.fromkeys([data.example, *spaced.tolist()])][:MOST_ROWS])

    def numbers(columns: tuple[Column, ...], values: Array) -> list[list[str]]:
        return [[heading_of(c), *alike(v)] for c, v in zip(columns, values[rows].T, strict=True)]

    if (labels := data.labels) is None:
        answers = numbers(data.targets[:2], data.raw_y[:, :2])
    else:
        names = class_names(data)
        answers = [[shortened(wording.target, NAME_LENGTH), *(names[n] for n in labels[rows])]]
    inputs = numbers(data.features, data.raw_x)[: MOST_COLUMNS - len(answers)]
    caption = "The data" if len(rows) == len(data.x) else f"{len(rows)} of the {wording.all_rows}"
    if len(inputs) < len(data.features):
        caption += f", with {len(inputs)} of the {len(data.features)} inputs"
    table = {
        "rows": list(zip(*inputs, *answers, strict=True)),
        "inputs": len(inputs),
        "worked": rows.index(data.example) + 1,
    }
    return {"caption": f"{caption}. The worked {wording.row} is in bold.", "table": table}


def data_scatter(lesson: Lesson) -> Drawing | None:
    if len(lesson.data.x) == 1:
        return None
    plot, points = scatter_of(lesson.data)
    drawing = plot.drawing(**dots_of(lesson.data, plot, points))
    return {"caption": dots_caption(lesson), "plot": drawing}


def scatter_of(data: Dataset) -> tuple[Plot, Array]:
    """The axes, and each row's point."""
    plane = plane_of(data)
    across, up = map(Axis.for_dots, plane.points[sampled_rows(data)].T)
    return Plot(across, up, (heading_of(plane.across), heading_of(plane.up))), plane.points


def dots_of(data: Dataset, plot: Plot, points: Array) -> Drawing:
    """`points` has one for each row. Their dots by class, and a ring round the worked row's."""
    rows, labels = sampled_rows(data), data.labels
    groups = [rows]
    if labels is not None:
        groups = [rows[labels[rows] == label] for label in range(len(data.classes))]
    return {
        "dots": [plot.place(points[group]) for group in groups],
        "key": class_names(data),
        "ringed": plot.place(points[data.example]),
    }


def dots_caption(lesson: Lesson) -> str:
    wording, drawn = Wording(lesson), len(sampled_rows(lesson.data))
    sample = f", in a sample of {drawn}" if drawn < len(lesson.data.x) else ""
    return f"Each mark is one {wording.row}{sample}, and the worked one is ringed."
