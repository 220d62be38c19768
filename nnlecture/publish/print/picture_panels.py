"""The panels of a lesson whose inputs are pixels: examples, weights and mistakes as pictures."""

import numpy as np
from PIL import Image, ImageDraw

from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import Neuron, Wording, WorkedStep
from nnlecture.maths.pictures import gradients_of, levels_of, products_of, weights_of
from nnlecture.maths.rounding import as_typed
from nnlecture.maths.sampling import sampled_rows
from nnlecture.maths.views import predicted
from nnlecture.publish.phrases import symbol
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.charts import bitmap
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.summary import nouns

WALL = 16  # pictures, in two rows
NAME_LENGTH = 14


def examples(lesson: Lesson) -> Drawing:
    data = lesson.data
    rows = varied_rows(data, WALL)
    tiles = [_tile(picture_of(data, row), _answer(data, data.raw_y[row])) for row in rows]
    counts = {"shown": len(rows), "count": len(data.x)}
    return {
        "caption": lesson.script("figure.pixels.wall", **counts, **nouns(lesson)),
        "tiles": tiles,
    }


def weighing(lesson: Lesson) -> Drawing:
    """The worked picture, a neuron's weights, and their products."""
    neuron = WorkedStep(lesson).path[1]
    return _beside_input(
        neuron, "weighing", weights=weights_of(neuron), products=products_of(neuron)
    )


def gradient(lesson: Lesson) -> Drawing:
    neuron = WorkedStep(lesson).path[1]
    return _beside_input(neuron, "gradient", gradients=gradients_of(neuron))


def trained_weights(lesson: Lesson) -> Drawing:
    layer = WorkedStep(lesson, network=lesson.training.final).columns[1]
    neurons = layer[:WALL]
    names = Wording(lesson).output_names
    tiles = [
        _tile(
            _signed(weights_of(n)),
            shortened(names[n.index], NAME_LENGTH) if n.is_output else symbol(n.a),
        )
        for n in neurons
    ]
    caption = _some_or_all(lesson, "trained", len(neurons), len(layer))
    return {"caption": f"{caption} {lesson.script('figure.pixels.signs')}", "tiles": tiles}


def mistakes(lesson: Lesson) -> Drawing | None:
    if lesson.test is None or not lesson.data.classes:
        return None
    data = lesson.test.unseen
    answers = predicted(data, lesson.test.training.final, data.x)
    wrong = np.flatnonzero(data.classify(answers) != data.labels)
    if not wrong.size:
        return None
    spaced = wrong[np.linspace(0, len(wrong) - 1, min(WALL, len(wrong))).astype(int)]
    tiles = [
        _tile(
            picture_of(data, row),
            f"{_answer(data, data.raw_y[row])} → {_answer(data, answers[row])}",
        )
        for row in spaced
    ]
    caption = _some_or_all(lesson, "mistakes", len(tiles), len(wrong))
    return {"caption": caption, "tiles": tiles}


def varied_rows(data: Dataset, count: int) -> list[int]:
    """The worked row, and then others that take the classes in turn."""
    rows = np.array([*dict.fromkeys([data.example, *sampled_rows(data).tolist()])])
    labels = np.zeros(len(rows)) if data.labels is None else data.labels[rows]
    turns = [np.count_nonzero(labels[:n] == label) for n, label in enumerate(labels)]
    return list(rows[np.argsort(turns, kind="stable")[:count]].tolist())


def with_worked_pixel(step: WorkedStep) -> Image.Image:
    """The step's picture, with a frame round the pixel that its path starts from."""
    data = step.lesson.data
    assert data.image
    picture = picture_of(data, step.row)
    side = picture.width // data.image[1]
    top, left = (side * n for n in divmod(step.path[0].index, data.image[1]))
    line = picture.width // 60
    for reach, ink, width in ((4, "white", 4), (3, "black", 2)):
        near, far = reach * line, side + reach * line - 1
        frame = left - near, top - near, left + far, top + far
        ImageDraw.Draw(picture).rectangle(frame, outline=ink, width=width * line)
    return picture


def picture_of(data: Dataset, row: int) -> Image.Image:
    """Larger values are darker, as ink is on paper."""
    return bitmap(levels_of(data, row), smooth=False)


def _beside_input(neuron: Neuron, case: str, **more: Array) -> Drawing:
    step = neuron.step
    script, data = step.lesson.script, step.lesson.data
    tiles = [_tile(picture_of(data, step.row), script("figure.pixels.names.inputs"))]
    tiles += [_tile(_signed(v), script(f"figure.pixels.names.{n}")) for n, v in more.items()]
    caption = script(f"figure.pixels.{case}", delta=neuron.delta.figure().text)
    return {"caption": f"{caption} {script('figure.pixels.signs')}", "tiles": tiles}


def _some_or_all(lesson: Lesson, name: str, shown: int, count: int) -> str:
    case = "all" if shown == count else "some"
    return lesson.script(f"figure.pixels.{name}.{case}", shown=shown, count=count)


def _signed(values: Array) -> Image.Image:
    return bitmap(0.5 + np.nan_to_num(values / (np.abs(values).max() or 1)) / 2, smooth=False)


def _answer(data: Dataset, outputs: Array) -> str:
    if data.classes:
        return shortened(data.short_classes[int(data.classify(outputs))], NAME_LENGTH)
    return as_typed(outputs[0]).text


def _tile(picture: Image.Image, note: object) -> Drawing:
    return {"title": None, "picture": picture, "note": note}
