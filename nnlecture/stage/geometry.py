"""Outlines as Manim holds them: four points to a cubic curve."""

import numpy as np

from nnlecture.stage.layout import Box, Points, point

_THIRDS = np.linspace(0, 1, 4)[:, np.newaxis]


def segments(starts: Points, ends: Points) -> Points:
    starts, ends = starts.reshape(-1, 1, 3), ends.reshape(-1, 1, 3)
    # Written so that the ends are exact, and neighbours join without a gap.
    return (starts * (1 - _THIRDS) + ends * _THIRDS).reshape(-1, 3)


def polyline(corners: Points) -> Points:
    return segments(corners[:-1], corners[1:])


def polygon(*corners: Points) -> Points:
    return polyline(np.array([*corners, corners[0]]))


def arc(centre: Points, radius: float, start: float, angle: float, curves: int = 4) -> Points:
    turns = np.exp(1j * np.linspace(start, start + angle, curves + 1))
    handle = 4j / 3 * np.tan(angle / curves / 4)
    first, last = turns[:-1], turns[1:]
    flat = radius * np.stack([first, first * (1 + handle), last * (1 - handle), last], 1).ravel()
    outline: Points = centre + np.stack([flat.real, flat.imag, 0 * flat.real], axis=1)
    return outline


UNIT_CIRCLE = arc(point(0, 0), 1, 0, 2 * np.pi)
UNIT_CIRCLE[-1] = UNIT_CIRCLE[0]


def rectangle(box: Box) -> Points:
    return polygon(box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1))


def rounded(box: Box, radius: float = 0.08) -> Points:
    inner = box.padded(-radius)
    centres = [inner.at(1, 1), inner.at(0, 1), inner.at(0, 0), inner.at(1, 0)]
    bends = [arc(centre, radius, n * np.pi / 2, np.pi / 2, 1) for n, centre in enumerate(centres)]
    sides = [segments(bend[-1], bends[(n + 1) % 4][0]) for n, bend in enumerate(bends)]
    return np.concatenate([part for pair in zip(bends, sides, strict=True) for part in pair])


def arrow_head(tip: Points, direction: Points, size: float = 0.14) -> Points:
    back = -direction / (np.linalg.norm(direction) or 1) * size
    side = 0.55 * point(-back[1], back[0])
    return polyline(np.array([tip + back + side, tip, tip + back - side]))


def arrow(start: Points, end: Points, head: float = 0.14) -> Points:
    size = min(head, 0.6 * float(np.linalg.norm(end - start)))
    return np.concatenate([segments(start, end), arrow_head(end, end - start, size)])


def dashes(start: Points, end: Points, length: float = 0.08) -> Points:
    count = int(np.linalg.norm(end - start) / length) // 2 + 1
    stops = np.linspace(start, end, 2 * count)
    return segments(stops[::2], stops[1::2])


def stamped(outline: Points, centres: Points) -> Points:
    """One copy of `outline` at each centre, as a single outline."""
    return (centres.reshape(-1, 1, 3) + outline).reshape(-1, 3)


def samples(outline: Points, spacing: float) -> Points:
    """Points along an outline, no further apart than `spacing`."""
    curves = outline.reshape(-1, 4, 3)
    longest = 3 * np.linalg.norm(np.diff(curves, axis=1), axis=2).max()
    t = np.linspace(0, 1, min(int(longest / spacing) + 2, 1000))[:, np.newaxis]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    along: Points = (weights @ curves).reshape(-1, 3)
    return along
