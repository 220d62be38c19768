"""Which rows a plot draws, and where, so that none hides another."""

import numpy as np

from nnlecture.engine import Array
from nnlecture.lesson.dataset import Dataset, Rows

MOST_DOTS = 350
_GOLDEN = (1 + 5**0.5) / 2
_TRIES = 48  # places looked at in one go


def sampled_rows(data: Dataset, most: int = MOST_DOTS) -> Rows:
    """All of them, or a fixed random sample that includes the worked row."""
    order = np.random.default_rng(0).permutation(len(data.x))
    return np.union1d(order[:most], [data.example])


def dot_radius(count: int) -> float:
    """For a plot of so many rows, as a share of its side."""
    return 0.023 if count < 12 else float(np.clip(0.14 / count**0.5, 0.0087, 0.0155))


def sunflower(count: int) -> Array:
    """Points that fill a disc evenly from its centre, each about 1 from its neighbours."""
    places = np.arange(count)
    radii, turns = 0.62 * np.sqrt(places + 1.6 * (places > 0)), 2 * np.pi * _GOLDEN * places
    return np.column_stack([radii * np.cos(turns), radii * np.sin(turns)])


def apart(spots: Array) -> Array:
    """Spots in the unit square. One that would lie on another takes the nearest free place."""
    gap = 0.006 + dot_radius(len(spots))
    placed, steps = spots.copy(), gap * sunflower(8 * len(spots) + _TRIES)
    for n, spot in enumerate(spots[1:], start=1):
        for first in range(0, len(steps), _TRIES):
            tries = spot + steps[first : first + _TRIES]
            distances = np.square(tries[:, np.newaxis] - placed[:n]).sum(axis=-1).min(axis=1)
            free = (distances >= (0.9 * gap) ** 2) & (np.abs(tries - 0.5) <= 0.5).all(axis=1)
            if free.any():
                placed[n] = tries[free.argmax()]
                break
    return placed


def lanes(data: Dataset, rows: Rows) -> Array:
    """A height from 0 to 1 for each row: its own place in its class's lane, or by its amount."""
    if data.labels is None:
        amounts = data.y[rows, 0]
        extent = np.ptp(amounts)
        return (amounts - amounts.min()) / extent if extent else np.full(len(rows), 0.5)
    labels, heights = data.labels[rows], np.zeros(len(rows))
    for label in range(len(data.classes)):
        count = np.count_nonzero(labels == label)
        places = np.random.default_rng(label).permutation(count)
        heights[labels == label] = label + 0.08 + 0.84 * (places + 0.5) / max(int(count), 1)
    return heights / len(data.classes)
