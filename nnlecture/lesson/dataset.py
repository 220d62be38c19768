"""A lesson's data as the network sees it, with the names that the lecture shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, Scale, frozen
from nnlecture.errors import suggestion
from nnlecture.faults import Faults, counted, listed, quoted
from nnlecture.lesson.records import Records
from nnlecture.lesson.settings import DataSettings, WordsSettings
from nnlecture.lesson.targets import Targets, Task
from nnlecture.lesson.telling import telling_inputs
from nnlecture.tables.cells import folded

Rows = NDArray[np.int64]


@dataclass(frozen=True)
class Category:
    """A column of the table that holds names, such as island."""

    key: str  # as the table has it
    name: str  # as the lecture shows it
    values: tuple[str, ...]  # as shown. Two share one input, 1 for the second; more have one each


@dataclass(frozen=True)
class Column:
    """An input or a target. An input made from a category is 1 where it has `value`, else 0."""

    key: str  # as the table has it; for a category's input, such as "island=Dream"
    name: str  # as the lecture shows it; for a category's input, such as "island: Dream"
    unit: str | None
    category: Category | None = None
    value: str | None = None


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
    classes: tuple[str, ...]  # shown names, by label; () for regression
    raw_x: Array
    raw_y: Array
    x_scale: Scale
    y_scale: Scale
    example: int  # the worked row's index in these arrays
    numbers: tuple[int, ...]  # each row's number in the table, as data.example counts them
    notes: tuple[str, ...]
    scaling: str  # the method of x_scale
    scales_y: bool
    image: tuple[int, int] | None = None  # rows and columns, if the inputs are pixels, row by row
    further: tuple[Array, Array] | None = None  # the raw x and y of the file in data.test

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
        """These rows, in order and with the worked one among them, scaled by themselves alone."""
        raw_x, raw_y = frozen(self.raw_x[rows]), frozen(self.raw_y[rows])
        return replace(
            self.with_rows(raw_x, raw_y, self.numbers_of(rows)),
            x_scale=Scale.fit(self.scaling, raw_x),
            y_scale=Scale.fit(self.scaling if self.scales_y else "none", raw_y),
            example=int(np.searchsorted(rows, self.example)),
        )

    def with_rows(self, raw_x: Array, raw_y: Array, numbers: tuple[int, ...] = ()) -> Dataset:
        """Other rows, scaled as these are."""
        numbers = numbers or tuple(range(1, len(raw_x) + 1))
        return replace(self, raw_x=raw_x, raw_y=raw_y, example=0, numbers=numbers, further=None)

    def numbers_of(self, rows: Rows) -> tuple[int, ...]:
        return tuple(self.numbers[row] for row in rows)

    @property
    def labels(self) -> NDArray[np.int64] | None:
        """Each row's class."""
        return None if self.task == "regression" else self.classify(self.raw_y)

    def classify(self, outputs: Array) -> NDArray[np.int64]:
        """The class that each row of outputs stands for."""
        chosen = outputs[..., 0] >= 0.5 if self.task == "binary" else outputs.argmax(axis=-1)
        return np.asarray(chosen, dtype=np.int64)


def completed_data(data: DataSettings, records: Records, faults: Faults) -> DataSettings:
    """[data] with its defaults chosen. A faulty example is replaced, so that checking goes on."""
    data = data.completed(scale="standard" if len(records.x) > 1 else "none")
    if data.scale != "none" and not np.ptp(records.x, axis=0).any():
        faults.add(
            "data.scale: no feature varies from row to row, so every input would be 0. "
            'Add rows that differ, or set scale = "none".'
        )
    example = int(records.kept.argmax()) + 1
    if data.example > len(records.kept):
        rows = counted(len(records.kept), "row")
        faults.add(f"data.example is {data.example}, but the data has {rows}. Choose one of them.")
    elif records.kept[data.example - 1]:
        example = data.example
    elif data.gives("example"):
        faults.add(f"data.example: row {data.example} lacks a value. Choose a complete row.")
    chosen = {"features": records.features, "target": records.targets, "example": example}
    return data.model_copy(update=chosen)


def make_dataset(
    records: Records, targets: Targets, data: DataSettings, words: WordsSettings
) -> Dataset:
    names = {folded(key): name for key, name in words.names.items()}
    units = {folded(key): unit for key, unit in words.units.items()}
    classes = {folded(key): name for key, name in words.classes.items()}

    def columns(keys: Sequence[str]) -> tuple[Column, ...]:
        return tuple(Column(k, names.get(folded(k), k), units.get(folded(k))) for k in keys)

    def shown(label: str) -> str:
        bare = {"0": "no", "1": "yes"}[label] if targets.labels == ("0", "1") else label
        return classes.get(folded(label), classes.get(folded(bare), bare))

    constant = [
        name for name, v in zip(records.features, records.x.T, strict=True) if not np.ptp(v)
    ]
    notes = [*records.notes, *targets.notes, *_unmatched_words(words, records, targets)]
    if constant and len(records.x) > 1:
        notes.append(f"The same in every row, so nothing is learnt from: {listed(constant)}.")
    return Dataset(
        task=targets.task,
        features=columns(records.features),
        targets=columns(targets.names),
        classes=tuple(map(shown, targets.labels)),
        raw_x=records.x,
        raw_y=frozen(targets.y),
        x_scale=Scale.fit(data.scale, records.x),
        y_scale=Scale.fit(data.scale if targets.output == "linear" else "none", targets.y),
        example=int(records.kept[: data.example - 1].sum()),
        numbers=tuple((np.flatnonzero(records.kept) + 1).tolist()),
        notes=tuple(notes),
        scaling=data.scale,
        scales_y=targets.output == "linear",
    )


def _unmatched_words(words: WordsSettings, records: Records, targets: Targets) -> list[str]:
    """Notes on the names in [words] that stand for no used column or class."""
    columns = [*records.features, *targets.names]
    labels = [*targets.labels, *(("no", "yes") if targets.labels == ("0", "1") else ())]
    tables: list[tuple[str, Mapping[str, str], list[str]]] = [
        ("names", words.names, columns),
        ("units", words.units, columns),
        ("classes", words.classes, labels),
    ]
    return [
        f"words.{table}: {quoted(key)} is not used by the lesson.{suggestion(key, known)}"
        for table, entries, known in tables
        for key in entries
        if folded(key) not in map(folded, known)
    ]
