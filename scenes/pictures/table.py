"""A few rows of the data, with the worked row among them."""

import itertools
from typing import NamedTuple

import numpy as np
from manim import Animation, VGroup, VMobject

from nnlecture.engine import Array
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import WorkedStep
from nnlecture.maths.forward import worked_features
from nnlecture.maths.rounding import alike
from nnlecture.stage.layout import MEDIUM, SMALL, Box, point
from nnlecture.stage.motion import appear, together, vanish
from nnlecture.stage.network.placement import with_gaps
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import Piece
from nnlecture.typeset.builtin import text_outline

MOST_COLUMNS = 5  # or one more, if the table then leaves nothing out
MOST_ROWS = 7
ROW_HEIGHT = 0.6
WIDEST = 1.9  # of a column, unless there is room to spare
GAP = 0.15
LEFT_OUT = "⋯"


class Column(NamedTuple):
    name: str
    role: str
    cells: list[tuple[str, str]]  # the text and the role of each row

    def width(self, size: float) -> float:
        words = self.name.replace("_", "_ ").split()  # a label may break at either
        texts = [*words, *(text for text, _ in self.cells)]
        return min(WIDEST, size * max(text_outline(text or "…").advance for text in texts) + 0.03)


class Table:
    def __init__(self, pen: Pen, step: WorkedStep, area: Box) -> None:
        rows = _shown_rows(step)
        is_cut = len(rows) < len(step.lesson.data.x)
        columns = _shown_columns(pen, step, rows, area.width)
        size = MEDIUM if len(columns) < MOST_COLUMNS - 1 else SMALL
        widths = _widths(columns, size, area.width)
        middles = area.left + np.cumsum(widths + GAP) - GAP - widths / 2
        top = area.centre[1] + ROW_HEIGHT * (len(rows) + is_cut) / 2 - 0.3

        def line(cells: list[tuple[str, str]], y: float, lines: int = 1) -> list[Piece]:
            return [
                pen.label(text, point(x, y), size, role, 0.5, width, lines)
                for (text, role), x, width in zip(cells, middles, widths, strict=True)
            ]

        names = [(column.name, column.role) for column in columns]
        height = max(Box.of(head).height for head in line(names, 0, 3))
        heads = line(names, top + 0.2 + height / 2, 3)
        self.head = VGroup(*heads, pen.line(point(area.left, top), point(area.right, top)))
        self._answer = max(n for n, column in enumerate(columns) if column.role == "target")
        self.rows, self._pen, self._size = [], pen, size
        self._step, self._shown, self._names = step, rows, [column.name for column in columns]
        self._levels = top - ROW_HEIGHT * (np.arange(len(rows)) + 0.7)
        for place, (row, y) in enumerate(zip(rows, self._levels, strict=True)):
            pieces = line([column.cells[place] for column in columns], y)
            self.rows.append(VGroup(*pieces))
            if row == step.row:
                self.worked = self.rows[-1]
                self.worked_box = Box(area.left + 0.1, y - 0.16, area.right - 0.1, y + 0.16)
        if is_cut:
            dots = [("⋱" if column.role == "muted" else "⋮", "muted") for column in columns]
            self.rows.append(VGroup(*line(dots, top - ROW_HEIGHT * (len(rows) + 0.7))))

    @property
    def answers(self) -> list[VMobject]:
        return [row[self._answer] for row in self.rows]

    def shows(self, name: str) -> bool:
        return name in self._names

    def encode(self, name: str, place: int) -> Animation:
        """The words of a category's column give way to the numbers of this input."""
        words = [row[self._names.index(name)] for row in self.rows[: len(self._shown)]]
        values = self._step.lesson.data.raw_x[self._shown, place]
        numbers = [
            self._pen.label(f"{value:g}", point(Box.of(word).centre[0], y), self._size, "input")
            for word, value, y in zip(words, values, self._levels, strict=True)
        ]
        for row, word, number in zip(self.rows, words, numbers, strict=False):
            row.submobjects[row.submobjects.index(word)] = number
        return together(vanish(*words), appear(*numbers), lag=1)

    @property
    def others(self) -> list[VGroup]:
        return [row for row in self.rows if row is not self.worked]


def _shown_columns(pen: Pen, step: WorkedStep, rows: np.ndarray, width: float) -> list[Column]:
    """As many as fit, with the inputs that are worked on among them, and dots for the rest."""
    data = step.lesson.data

    def numbers(values: Array) -> list[tuple[str, str]]:
        return [(text, "text") for text in alike(values[rows])]

    dots = Column(LEFT_OUT, "muted", [(LEFT_OUT, "muted")] * len(rows))
    sources: dict[object, Column] = {}  # a category is one column, however many inputs it makes
    for feature, values in zip(data.features, data.raw_x.T, strict=True):
        if category := feature.category:
            names = [(data.value_of(category, row), "text") for row in rows]
            sources[category] = Column(category.name, "input", names)
        else:
            sources[feature] = Column(feature.name, "input", numbers(values))
    inputs = list(sources.values())
    if data.labels is None:
        pairs = zip(data.targets, data.raw_y.T, strict=True)
        targets = [Column(target.name, "target", numbers(values)) for target, values in pairs]
    else:
        cells = [(data.classes[label], pen.theme.classes[label]) for label in data.labels[rows]]
        targets = [Column(data.targets[0].name, "target", cells)]
    answers = min(len(targets), 1 if len(inputs) > 2 else 2)
    ending = with_gaps(targets, targets[:answers])
    worked = [neuron.index for neuron in worked_features(step)]
    places = [*worked, *categories_of(data)[:1], *data.plotted, *range(len(data.features))]
    features = (data.features[place] for place in places)
    wanted = [sources[source] for source in dict.fromkeys(f.category or f for f in features)]
    most = MOST_COLUMNS - answers
    for count in range(most + (len(inputs) == most + 1), 0, -1):
        columns = [column or dots for column in with_gaps(inputs, wanted[:count]) + ending]
        if sum(column.width(SMALL) + GAP for column in columns) <= width:
            break
    return columns


def categories_of(data: Dataset) -> list[int]:
    """An input for each category, the plotted ones first. Of several, the worked row's own."""
    places = dict.fromkeys([*data.plotted, *range(len(data.features))])
    return [
        place
        for place in places
        if (category := data.features[place].category)
        and (len(category.values) == 2 or data.raw_x[data.example, place])
    ]


def _widths(columns: list[Column], size: float, width: float) -> Array:
    """What each needs, and an equal share of what is over. Dots take no share."""
    needed = np.array([column.width(size) for column in columns])
    shares = np.array([column.role != "muted" for column in columns], dtype=float)
    spare = width - GAP * (len(columns) - 1) - needed.sum()
    if spare < 0:
        shares *= needed == needed.max()
    return np.asarray(needed + spare * shares / shares.sum())


def _shown_rows(step: WorkedStep) -> np.ndarray:
    """The classes take turns, since files are often sorted by class."""
    data = step.lesson.data
    labels = np.zeros(len(data.x), int) if data.labels is None else data.labels
    firsts = [
        np.flatnonzero((labels == label) & data.complete)[:MOST_ROWS] for label in np.unique(labels)
    ]
    turns = [int(row) for turn in itertools.zip_longest(*firsts) for row in turn if row is not None]
    rows = list(dict.fromkeys([step.row, *turns]))[:MOST_ROWS]
    return np.array(sorted(rows))
