"""A picture lesson's rows, weights and gradients, each laid out as the picture is."""

import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths.step import Neuron


def as_picture[T: np.number](data: Dataset, values: NDArray[T]) -> NDArray[T]:
    """One value for each input, or several rows of them."""
    assert data.image
    return values.reshape(*values.shape[:-1], *data.image)


def levels_of(data: Dataset, rows: int | np.ndarray) -> Array:
    """From 0 for the faintest pixel of these rows to 1 for the strongest, whatever the scaling."""
    stored: Array = data.raw_x[rows]
    pixels = stored.astype(np.float64, copy=False)
    faintest, span = float(pixels.min()), float(np.ptp(pixels))
    return as_picture(data, (pixels - faintest) / (span or 1))


def weights_of(neuron: Neuron) -> Array:
    """Of a neuron in the first layer, as are the products and the gradients."""
    return as_picture(neuron.step.lesson.data, neuron.record.weights[:, neuron.index])


def products_of(neuron: Neuron) -> Array:
    return as_picture(neuron.step.lesson.data, neuron.record.products[:, neuron.index])


def gradients_of(neuron: Neuron) -> Array:
    return as_picture(neuron.step.lesson.data, neuron.record.grad_weights[:, neuron.index])
