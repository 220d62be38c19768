"""What a network answers, in the units in which the data is pictured."""

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson import Dataset


def predicted(data: Dataset, network: Network, x: Array) -> Array:
    """In the data's own units."""
    with np.errstate(over="ignore", invalid="ignore"):
        return data.y_scale.undo(network.predict(x))
