"""The range of an axis and the numbers along it, for the video, the page and the paper alike."""

import math

import numpy as np
from numpy.typing import ArrayLike

from nnlecture.maths.regions import Range
from nnlecture.maths.rounding import Figure, figure, round_step


def padded(values: ArrayLike, share: float = 0.08) -> Range:
    numbers = np.asarray(values)
    low, high = float(numbers.min()), float(numbers.max())
    extent = high - low
    margin = share * extent if extent > 1e-9 * max(abs(low), 1e-200) else abs(low) / 2 or 1
    return low - margin, high + margin


def ticks(span: Range, most: int) -> dict[float, str]:
    low, high = span
    step = round_step(high - low, most)
    values = [n * step for n in range(math.ceil(low / step - 1e-9), int(high // step + 1e-9) + 2)]
    values = [value for value in values if value <= high + step * 1e-9]
    if 1e-4 <= step < 1e6:
        places = max(0, -math.floor(math.log10(step)))
        return {value: Figure(f"{value:.{places}f}" if value else "0").text for value in values}
    extra = max(0, math.floor(math.log10(max(abs(low), abs(high)) / step)) - 1)
    return {value: figure(value, 0, extra).text for value in values}
