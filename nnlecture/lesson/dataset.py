"""A lesson's data as the network sees it, with the names that the lecture shows."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, Scale, frozen
from nnlecture.faults import Faults, counted, listed
from nnlecture.lesson.names import Category, Column, Names
from nnlecture.lesson.records import Records
from nnlecture.lesson.settings import DataSettings
from nnlecture.lesson.targets import Targets, Task
from nnlecture.lesson.telling import telling_inputs

__all__ = ["Category", "Column", "Dataset", "Rows", "completed_data", "make_dataset"]

Rows = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows as typed (`raw_x`, `raw_y`) and as the network gets them (`x`, `y`).

    >>> data = Lesson.example("placement").data
    >>> [data.features[n].name for n in data.plotted]
    ['IQ', 'CGPA']
    """

    task: Task
    features: tuple[Column, ...]
    targets: tuple[Column, ...]
    classes: tuple[str, ...]  # shown names, by label, such as "class 2"; () for regression
    short_classes: tuple[str, ...]  # for an axis or a bar, such as "2"
    class_keys: tuple[str, ...]  # as the table has them, and [words.classes] names them
    raw_x: Array
    raw_y: Array
    x_scale: Scale
    y_scale: Scale
    example: int  # the worked row's index in these arrays
    numbers: tuple[int, ...]  # each row's number in the table, as data.example counts them
    complete: NDArray[np.bool_]  # for each row, whether it has no gap that was filled in
    left_out: dict[str, str]  # each unused column, with the reason, for the command line
    notes: tuple[str, ...]
    scaling: str  # the method of x_scale
    scales_y: bool
    image: tuple[int, int] | None = None  # rows and columns, if the inputs are pixels, row by row
    shows_digits: bool = False  # whether the pictures are of handwritten digits
    further: tuple[Array, Array] | None = None  # the raw x and y of the file in data.test

    def __getstate__(self) -> dict[str, Any]:
        """Without the scaled copies, which are large and quick to make again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def x(self) -> Array:
        return self.x_scale.apply(self.raw_x)

    @cached_property
    def y(self) -> Array:
        return self.y_scale.apply(self.raw_y)

    @cached_property
    def plotted(self) -> tuple[int, ...]:
        """The two inputs that tell the most, the more telling first; or all, if there are two."""
        sources = [(column.category or column).key for column in self.features]
        return telling_inputs(self.raw_x, self.y, sources)

    def value_of(self, category: Category, row: int) -> str:
        """What a row has in this column."""
        for column, held in zip(self.features, self.raw_x[row], strict=True):
            if column.category == category and column.value and held:
                return column.value
        return category.values[0]

    def only(self, rows: Rows) -> Dataset:
        """These rows, in order, scaled as before."""
        raw_x = self.raw_x[rows]
        raw_x.setflags(write=False)
        return replace(
            self.with_rows(raw_x, frozen(self.raw_y[rows])),
            example=min(int(np.searchsorted(rows, self.example)), len(rows) - 1),
            numbers=tuple(self.numbers[row] for row in rows),
            complete=self.complete[rows],
        )

    def with_rows(self, raw_x: Array, raw_y: Array) -> Dataset:
        """Other rows, scaled as these are."""
        numbers, complete = tuple(range(1, len(raw_x) + 1)), np.ones(len(raw_x), bool)
        rest = replace(self, example=0, numbers=numbers, complete=complete, further=None)
        return replace(rest, raw_x=raw_x, raw_y=raw_y)

    def scaled_by(self, other: Dataset) -> Dataset:
        """These rows, scaled by the figures of the other's."""
        return replace(
            self,
            x_scale=Scale.fit(self.scaling, other.raw_x, alike=bool(self.image)),
            y_scale=Scale.fit(self.scaling if self.scales_y else "none", other.raw_y),
        )

    @property
    def labels(self) -> NDArray[np.int64] | None:
        """Each row's class."""
        return None if self.task == "regression" else self.classify(self.raw_y)

    def classify(self, outputs: Array) -> NDArray[np.int64]:
        """The class that each row of outputs stands for."""
        chosen = outputs[..., 0] >= 0.5 if self.task == "binary" else outputs.argmax(axis=-1)
        return np.asarray(chosen, dtype=np.int64)


def completed_data(data: DataSettings, records: Records, faults: Faults) -> DataSettings:
    """[data] with its defaults chosen, but for the worked row, which takes a network to choose."""
    scale = "minmax" if records.image else "standard" if len(records.x) > 1 else "none"
    data = data.completed(scale=scale)
    if data.scale != "none" and not np.ptp(records.x, axis=None if records.image else 0).any():
        faults.add(
            "data.scale: no feature varies from row to row, so every input would be 0. "
            'Add rows that differ, or set scale = "none".'
        )
    example = int(records.kept.argmax()) + 1  # in place of a faulty one, so that checking goes on
    if data.example > len(records.kept):
        rows = counted(len(records.kept), "row")
        faults.add(f"data.example is {data.example}, but the data has {rows}. Choose one of them.")
    elif records.complete[data.example - 1]:
        example = data.example
    elif data.gives("example"):
        faults.add(f"data.example: row {data.example} lacks a value. Choose a complete row.")
    chosen = {
        "features": tuple(field.name for field in records.features),
        "target": tuple(field.name for field in records.targets),
        "fill": tuple(field.name for field in records.features if field.filler is not None),
        "image": records.image,
        "example": example,
    }
    return data.model_copy(update=chosen)


def make_dataset(records: Records, targets: Targets, data: DataSettings, names: Names) -> Dataset:
    features = tuple(column for field in records.features for column in names.inputs(field))
    notes = [*records.notes, *targets.notes, *names.unmatched(targets.names, targets.labels)]
    if len(records.x) > 1 and not records.image:
        spans = zip(features, np.ptp(records.x, axis=0), strict=True)
        if constant := [column.key for column, span in spans if not span]:
            notes.append(f"The same in every row, so nothing is learnt from: {listed(constant)}.")
    classes, short_classes = names.classes(targets.labels)
    unscaled = Scale(np.zeros(1), np.ones(1))
    dataset = Dataset(
        task=targets.task,
        features=features,
        targets=tuple(map(names.column, targets.names)),
        classes=classes,
        short_classes=short_classes,
        class_keys=targets.labels,
        raw_x=records.x,
        raw_y=targets.encoded(records.y),
        x_scale=unscaled,
        y_scale=unscaled,
        example=int(records.kept[: data.example - 1].sum()),
        numbers=tuple((np.flatnonzero(records.kept) + 1).tolist()),
        complete=records.complete[records.kept],
        left_out=records.left_out,
        notes=tuple(notes),
        scaling=data.scale,
        scales_y=targets.output == "linear",
        image=records.image,
        shows_digits=names.are_digits(targets.labels),
    )
    return dataset.scaled_by(dataset)
