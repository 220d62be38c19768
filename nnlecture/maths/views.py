"""What a network answers, in the units in which the data is pictured."""

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson import Dataset
from nnlecture.maths.planes import Range, around
from nnlecture.maths.sampling import sampled_rows


def predicted(data: Dataset, network: Network, x: Array) -> Array:
    """In the data's own units."""
    with np.errstate(over="ignore", invalid="ignore"):
        return data.y_scale.undo(network.predict(x))


class AgainstTrue:
    """Predictions of the first amount against its true values, on one range for both axes."""

    def __init__(self, data: Dataset) -> None:
        self._data, self.rows = data, sampled_rows(data)
        self.true: Array = data.raw_y[self.rows, 0]
        self.span: Range = around(self.true, 0.15)

    def answers(self, network: Network) -> Array:
        return predicted(self._data, network, self._data.x[self.rows])[:, 0]

    def lost(self, answers: Array) -> int:
        """How many lie off the chart."""
        low, high = self.span
        return int(np.count_nonzero(~((low <= answers) & (answers <= high))))
