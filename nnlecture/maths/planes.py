"""The rows of the data as points in a plane."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine import Array
from nnlecture.lesson.dataset import Column, Dataset, Rows
from nnlecture.maths.rounding import as_typed
from nnlecture.maths.sampling import apart, sampled_rows

Range = tuple[float, float]

_MARGIN = 0.08
_MOST_MARKS = 6
_FEW_VALUES = 4  # rows pile up on so few, and the piles need room


@dataclass(frozen=True, eq=False)
class RowPlane:
    """Two columns of the data, and where each drawn row stands between them.

    >>> plane = RowPlane.of(lesson.data)
    >>> plane.own_units(plane.spots)  # a point for each of plane.rows
    """

    columns: tuple[Column, Column]  # across, and up
    across: Range
    up: Range
    rows: Rows
    points: Array  # of each of `rows`, in the data's own units
    spots: Array  # where each is drawn, in the unit square: beside its point, if that is taken
    of_inputs: bool  # both columns are inputs; otherwise the target is up

    @classmethod
    def of(cls, data: Dataset, of_inputs: bool = False) -> RowPlane:
        """Two inputs; for amounts one input and the target, unless `of_inputs`."""
        rows, plotted = sampled_rows(data), list(data.plotted)
        of_inputs = len(plotted) > 1 and (of_inputs or bool(data.classes))
        if of_inputs:
            columns = data.features[plotted[0]], data.features[plotted[1]]
            points = data.raw_x[rows][:, plotted]
        else:
            columns = data.features[plotted[0]], data.targets[0]
            heights = data.raw_y[:, 0] if data.labels is None else data.labels
            points = np.column_stack([data.raw_x[rows, plotted[0]], heights[rows]])
        across, up = (_span(values) for values in points.T)
        spots = apart(in_square(points, across, up))
        return cls(columns, across, up, rows, points, spots, of_inputs)

    def marks(self, axis: int, longest: float = np.inf) -> dict[float, str] | None:
        """The only values to mark along a column that has just a few; for a category, by name.

        Names of over `longest` letters give way to 0 and 1.
        """
        column, values = self.columns[axis], np.unique(self.points[:, axis]).tolist()
        names = column.category.values if column.category else ()
        if len(names) == 2 and max(map(len, names)) <= longest:
            return {value: names[int(value)] for value in values}
        is_few = len(values) <= _MOST_MARKS and np.ptp(values) <= _MOST_MARKS
        if is_few and all(float(value).is_integer() for value in values):
            return {value: as_typed(value).text for value in values}
        return None

    def own_units(self, spots: ArrayLike) -> Array:
        low, high = np.transpose([self.across, self.up])
        return np.asarray(low + np.asarray(spots) * (high - low))

    def spot(self, row: int) -> Array:
        return np.asarray(self.spots[np.searchsorted(self.rows, row)])


def in_square(points: Array, across: Range, up: Range) -> Array:
    """Each coordinate as its share of the way along its range."""
    low, high = np.transpose([across, up])
    return np.asarray((points - low) / (high - low))


def around(values: Array, margin: float = _MARGIN) -> Range:
    """The range of the values and a margin, which is never empty."""
    low, high = float(values.min()), float(values.max())
    room = margin * (high - low) if high - low > 1e-9 * abs(low) else max(abs(low) / 2, 1)
    return low - room, high + room


def _span(values: Array) -> Range:
    return around(values, 0.25 if len(set(values.tolist())) <= _FEW_VALUES else _MARGIN)
