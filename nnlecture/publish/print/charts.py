"""Puts a chart's content, which comes from nnlecture.maths, into the form that charts.typ draws."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from nnlecture.engine import Array
from nnlecture.lesson.dataset import Column, Dataset, Rows
from nnlecture.maths.axes import ticks
from nnlecture.maths.planes import Range, RowPlane, in_square
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.documents import Drawing

SAMPLES = 121  # along a curve
TICK_ROOM = 30  # characters, for all the ticks of an axis
NAME_LENGTH = 32
MOST_SHAPES = 4  # more classes are better told apart by their names, if each is one character
BITMAP_SIDE = 200  # pixels, about

Marks = Mapping[float, str]


@dataclass(frozen=True)
class Chart:
    """Two axes, which place things in a unit square. Marks replace an axis's usual numbers."""

    across: Range
    up: Range
    labels: tuple[object, object] = ("", "")
    across_marks: Marks | None = None
    up_marks: Marks | None = None

    @classmethod
    def of_rows(cls, data: Dataset, plane: RowPlane) -> Chart:
        across, up = plane.columns
        across_marks, up_marks = (_shortened(plane.marks(axis)) for axis in (0, 1))
        if data.classes and not plane.of_inputs:
            up_marks = dict(enumerate(class_names(data)))
        labels = heading_of(across), heading_of(up)
        return cls(plane.across, plane.up, labels, across_marks, up_marks)

    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        """What is far off the chart, or overflows, is brought nearer but left off."""
        with np.errstate(over="ignore", invalid="ignore"):
            return nearer(in_square(np.column_stack([x, y]), self.across, self.up))

    def drawing(self, **marks: object) -> Drawing:
        """`marks` are already placed; charts.typ lists their kinds."""
        axes = _ticks(self.across, self.across_marks), _ticks(self.up, self.up_marks)
        return {"labels": self.labels, "ticks": axes, **marks}


def nearer(spots: Array) -> Array:
    return np.asarray(np.nan_to_num(spots, nan=20).clip(-20, 20))


def dots_of(data: Dataset, rows: Rows, spots: Array) -> Drawing:
    """The spots of these rows, by class."""
    if (labels := data.labels) is None:
        return {"dots": [nearer(spots)]}
    groups = [nearer(spots[labels[rows] == label]) for label in range(len(data.classes))]
    if len(groups) > MOST_SHAPES and max(map(len, data.short_classes)) == 1:
        return {"dots": groups, "letters": data.short_classes}
    return {"dots": groups, "key": class_names(data)}


def bitmap(darkness: Array, smooth: bool = True) -> Image.Image:
    """From white at 0 to black at 1, with the first row at the top."""
    picture = Image.fromarray(np.round(255 * (1 - darkness.clip(0, 1))).astype(np.uint8))
    times = max(1, BITMAP_SIDE // max(picture.size))
    method = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    return picture.resize((times * picture.width, times * picture.height), method)


def heading_of(column: Column) -> str:
    if column.category and len(column.category.values) == 2:
        return shortened(column.category.name, NAME_LENGTH)
    return shortened(column.name + (f" ({column.unit})" if column.unit else ""), NAME_LENGTH)


def class_names(data: Dataset) -> list[str]:
    return [shortened(name, NAME_LENGTH) for name in data.classes]


def _shortened(marks: dict[float, str] | None) -> Marks | None:
    return marks and {value: shortened(name, NAME_LENGTH) for value, name in marks.items()}


def _ticks(span: Range, marks: Marks | None) -> list[tuple[float, str]]:
    if marks is None:
        choices = [ticks(span, most) for most in (6, 4, 3, 2)]
        fitting = (each for each in choices if len(" ".join(each.values())) <= TICK_ROOM)
        marks = next(fitting, choices[-1])
    low, high = span
    return [((at - low) / (high - low), shortened(text, 14)) for at, text in marks.items()]
