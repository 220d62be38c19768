"""Bringing columns to a common size, and back."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.engine.arrays import Array, Record, frozen


@dataclass(frozen=True, eq=False)
class Scale(Record):
    offset: Array  # one for each column
    spread: Array

    @classmethod
    def fit(cls, method: str, rows: Array) -> Scale:
        """By "standard", "minmax" or "none". A column that never varies becomes 0."""
        if method == "none":
            return cls(np.zeros(rows.shape[1]), np.ones(rows.shape[1]))
        least, extent = rows.min(axis=0), np.ptp(rows, axis=0)
        standard = method == "standard"
        offset, spread = (rows.mean(axis=0), rows.std(axis=0)) if standard else (least, extent)
        # Rounding leaves the deviation of a constant column just above 0, so ask its extent.
        return cls(np.where(extent > 0, offset, least), np.where(extent > 0, spread, 1.0))

    def apply(self, values: ArrayLike) -> Array:
        return frozen((frozen(values) - self.offset) / self.spread)

    def undo(self, scaled: ArrayLike) -> Array:
        return frozen(frozen(scaled) * self.spread + self.offset)
