"""The data in the notes: a few rows as a table, the rows as dots, and a network's answers."""

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Category, Column, Dataset
from nnlecture.lesson.score import Marks
from nnlecture.maths import Wording
from nnlecture.maths.planes import RowPlane
from nnlecture.maths.regions import Regions
from nnlecture.maths.rounding import alike
from nnlecture.maths.sampling import sampled_rows
from nnlecture.maths.views import AgainstTrue, predicted
from nnlecture.publish.exercises import table_rows
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.charts import (
    NAME_LENGTH,
    SAMPLES,
    Chart,
    class_names,
    dots_of,
    heading_of,
)
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.summary import columns_of, nouns

MOST_COLUMNS = 4


def data_table(lesson: Lesson) -> Drawing:
    data, script = lesson.data, lesson.script
    rows, columns = table_rows(data), columns_of(data)

    def numbers(column: Column, values: Array) -> list[str]:
        return [heading_of(column), *alike(values[rows])]

    def cells(column: Column | Category) -> list[str]:
        if isinstance(column, Column):
            return numbers(column, data.raw_x[:, data.features.index(column)])
        texts = [column.name, *(data.value_of(column, row) for row in rows)]
        return [shortened(text, NAME_LENGTH) for text in texts]

    if (labels := data.labels) is None:
        answers = [numbers(*pair) for pair in zip(data.targets[:2], data.raw_y.T, strict=False)]
    else:
        names = class_names(data)
        heading = shortened(Wording(lesson).target, NAME_LENGTH)
        answers = [[heading, *(names[n] for n in labels[rows])]]
    plotted = [data.features[n].category or data.features[n] for n in data.plotted]
    kept = [*dict.fromkeys([*plotted, *columns])][: MOST_COLUMNS - len(answers)]
    inputs = [cells(column) for column in columns if column in kept]
    counts = {"shown": len(rows), "count": len(data.x), "kept": len(kept), "columns": len(columns)}
    cases = [
        "all-rows" if len(rows) == len(data.x) else "some-rows",
        *(["some-columns"] if len(kept) < len(columns) else []),
        "worked",
    ]
    caption = " ".join(script(f"figure.table.{case}", **counts, **nouns(lesson)) for case in cases)
    table = {
        "rows": list(zip(*inputs, *answers, strict=True)),
        "inputs": len(inputs),
        "worked": rows.index(data.example) + 1,
    }
    return {"caption": caption, "table": table}


def data_scatter(lesson: Lesson) -> Drawing | None:
    data = lesson.data
    if len(data.x) == 1:
        return None
    plane = RowPlane.of(data)
    dots = dots_of(data, plane.rows, plane.spots)
    chart = Chart.of_rows(data, plane).drawing(ringed=[plane.spot(data.example)], **dots)
    caption = f"{_each_mark(lesson, data)} {lesson.script('figure.ringed', **nouns(lesson))}"
    return {"caption": caption, "chart": chart}


def answers_panel(lesson: Lesson, data: Dataset, network: Network, opening: str) -> Drawing:
    """What the network makes of these rows. `opening` is a sentence that says which they are."""
    if len(data.features) == 2 and data.classes:
        panel = _regions(lesson, data, network)
    elif len(data.features) == 1 and data.y.shape[1] == 1:
        panel = _fitted_curve(lesson, data, network)
    else:
        panel = (_confusion if data.classes else _against_true)(lesson, data, network)
    return panel | {"caption": f"{opening} {panel['caption']}"}


def _regions(lesson: Lesson, data: Dataset, network: Network) -> Drawing:
    plane = RowPlane.of(data)
    wrong = (data.classify(predicted(data, network, data.x)) != data.labels)[plane.rows]
    answers = Regions(data, plane.across, plane.up).answers(network)
    chart = Chart.of_rows(data, plane).drawing(
        regions=[rings for (rings,) in answers.outlines(margins=(0,))],
        **dots_of(data, plane.rows, plane.spots),
        ringed=plane.spots[wrong],
    )
    caption = lesson.script("figure.regions", wrong=int(wrong.sum()))
    return {"caption": f"{_each_mark(lesson, data)} {caption}", "chart": chart}


def _fitted_curve(lesson: Lesson, data: Dataset, network: Network) -> Drawing:
    plane = RowPlane.of(data)
    chart, x = Chart.of_rows(data, plane), np.linspace(*plane.across, SAMPLES)[:, np.newaxis]
    curve = chart.place(x, predicted(data, network, data.x_scale.apply(x)))
    is_seen = (np.abs(curve[:, 1] - 0.5) <= 0.5).any()
    caption = lesson.script("figure.fit" if is_seen else "figure.fit-lost")
    drawing = chart.drawing(curves=[curve], **dots_of(data, plane.rows, plane.spots))
    return {"caption": f"{_each_mark(lesson, data)} {caption}", "chart": drawing}


def _against_true(lesson: Lesson, data: Dataset, network: Network) -> Drawing:
    script, content, name = lesson.script, AgainstTrue(data), heading_of(data.targets[0])
    labels = script("figure.axes.true", name=name), script("figure.axes.predicted", name=name)
    chart, answers = Chart(content.span, content.span, labels), content.answers(network)
    spots = chart.place(content.true, answers)
    caption = script("figure.against-true", lost=content.lost(answers))
    drawing = chart.drawing(dashed=[(0, 0), (1, 1)], dots=[spots])
    return {"caption": f"{_each_mark(lesson, data)} {caption}", "chart": drawing}


def _confusion(lesson: Lesson, data: Dataset, network: Network) -> Drawing:
    script = lesson.script
    tally = {
        "names": [shortened(name, NAME_LENGTH) for name in data.short_classes],
        "counts": Marks.of_network(data, network).counts,
        "headings": (script("figure.tally.true"), script("figure.tally.predicted")),
    }
    return {"caption": script("figure.tally.caption"), "tally": tally}


def _each_mark(lesson: Lesson, data: Dataset) -> str:
    drawn = len(sampled_rows(data))
    key = "figure.each-mark-sampled" if drawn < len(data.x) else "figure.each-mark"
    return lesson.script(key, count=drawn, **nouns(lesson))
