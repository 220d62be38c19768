"""How a lesson's data, and what is learnt from it, are pictured: on screen and on paper alike."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Column, Dataset

Picture = Literal["regions", "curve", "confusion", "predicted against true"]


class Plane(NamedTuple):
    across: Column
    up: Column
    points: Array  # one for each row, in the data's own units


def plane_of(data: Dataset) -> Plane:
    """The first two features; or, for an amount or a single feature, the first and the target."""
    if len(data.features) > 1 and data.classes:
        return Plane(data.features[0], data.features[1], data.raw_x[:, :2])
    heights = data.raw_y[:, 0] if data.labels is None else data.labels
    return Plane(data.features[0], data.targets[0], np.column_stack([data.raw_x[:, 0], heights]))


def picture_for(data: Dataset) -> Picture:
    if len(data.features) == 2 and data.classes:
        return "regions"
    if len(data.features) == 1 and data.y.shape[1] == 1:
        return "curve"
    return "confusion" if data.classes else "predicted against true"


def predicted(data: Dataset, network: Network, x: Array) -> Array:
    """In the data's own units."""
    with np.errstate(over="ignore", invalid="ignore"):
        return data.y_scale.undo(network.predict(x))


def tally(data: Dataset, network: Network, rows: NDArray[np.int64] | slice) -> NDArray[np.int64]:
    """How many of these rows fall to each true class (down) and each predicted one (across)."""
    counts = np.zeros((len(data.classes),) * 2, int)
    answers = data.classify(predicted(data, network, data.x[rows]))
    np.add.at(counts, (data.classify(data.raw_y[rows]), answers), 1)
    return counts
