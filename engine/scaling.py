"""Bringing columns to a common size, and back."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine.arrays import Array, Record, frozen

_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Scale(Record):
    offset: Array  # one for each column
    spread: Array

    @classmethod
    def fit(cls, method: str, rows: Array, alike: bool = False) -> Scale:
        """By "standard", "minmax" or "none". A column that never varies becomes 0.

        Pixels are scaled `alike`, by the figures of all of them, so that a picture keeps its look.
        """
        if method == "none":
            return cls(np.zeros(rows.shape[1]), np.ones(rows.shape[1]))
        axis, each = None if alike else 0, np.ones(rows.shape[1])
        offset = least = rows.min(axis) * each
        spread = extent = rows.max(axis) * each - least
        if method == "standard":
            offset, spread = rows.mean(axis, np.float64), rows.std(axis, np.float64)
        # Rounding leaves the deviation of a constant column just above 0, so ask its extent.
        return cls(np.where(extent > 0, offset, least), np.where(extent > 0, spread, 1.0))

    def apply(self, values: ArrayLike) -> Array:
        scaled: Array = np.asarray(values) - self.offset
        noise = _ROUNDING * np.abs(self.offset)  # a value at its column's mean is exactly 0
        scaled[(scaled < noise) & (scaled > -noise)] = 0
        scaled /= self.spread
        scaled.setflags(write=False)
        return scaled

    def undo(self, scaled: ArrayLike) -> Array:
        return frozen(frozen(scaled) * self.spread + self.offset)
