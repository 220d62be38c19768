"""Where the diagram's neurons stand. A big layer shows a few of them, and dots for the rest."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from nnlecture.maths import Neuron, WorkedStep
from nnlecture.maths.forward import worked_features
from nnlecture.stage.layout import MEDIUM, NORMAL, ROOMY, SMALL, Box, Points, point
from nnlecture.stage.text import width_of

Thing = TypeVar("Thing")

MOST_ROWS = 8  # of neurons too small to hold their values
FEW = 3  # of a big layer's neurons, drawn large enough to hold them
DOTS_SLOT = 0.33  # of the height that such a neuron takes
SYMBOL_HEIGHT = 0.4
SMALL_RADIUS = 0.15
ROOMY_RADIUS = {1: 0.53, 2: 0.53, 3: 0.46, 4: 0.4}  # by the number of neurons in the column
MOST_ZOOM = {1: 2.0, 2: 2.0, 3: 1.2}
STRETCH = 0.07  # how much more a long value may take
RIM = 0.06  # between a value and the edge of its neuron
SHORTEST_EDGE = 0.75


@dataclass(frozen=True)
class Column:
    centres: dict[Neuron, Points]
    radius: float
    dots: list[Points]  # one for each run of neurons that is left out
    value_size: float

    @property
    def roomy(self) -> bool:
        """Whether its neurons are large enough to hold their values."""
        return self.radius > SMALL_RADIUS


def place_columns(step: WorkedStep, area: Box, zoom: float) -> list[Column]:
    """With a `zoom` over 1 the neurons grow, room permitting; with 0, they are all bare dots."""
    ranked = [_by_interest(*pair) for pair in zip(step.columns, step.path, strict=True)]
    few = [column if len(column) in ROOMY_RADIUS else column[:FEW] for column in ranked]
    radii = [_radius(kept, len(column), zoom) for kept, column in zip(few, ranked, strict=True)]
    # Where the edges would be too short, hidden layers give up their values first.
    for giving_way in (range(1, len(radii) - 1), [0], [-1]):
        if area.width - 2 * sum(radii) < zoom * SHORTEST_EDGE * (len(radii) - 1):
            for place in giving_way:
                radii[place] = SMALL_RADIUS
    gap = min(2.6 * max(1, zoom), (area.width - 2 * sum(radii)) / (len(radii) - 1))
    x = area.centre[0] - sum(radii) - gap * (len(radii) - 1) / 2
    columns = []
    for neurons, best, kept, radius in zip(step.columns, ranked, few, radii, strict=True):
        rows = with_gaps(neurons, kept if radius > SMALL_RADIUS else _many(best, area))
        sizes = (ROOMY, NORMAL, MEDIUM) if zoom > 1 else (MEDIUM,)
        size = (
            next((s for s in sizes if _widest(kept) * s <= 2 * (radius - RIM) / zoom**0.5), SMALL)
            if zoom
            else SMALL
        )
        heights = _heights(rows, radius > SMALL_RADIUS, area)
        spots = [(row, point(x + radius, y)) for row, y in zip(rows, heights, strict=True)]
        dots = [spot for row, spot in spots if row is None]
        centres = {row: spot for row, spot in spots if row}
        columns.append(Column(centres, radius, dots, size))
        x += 2 * radius + gap
    return columns


def _heights(rows: list[Neuron | None], roomy: bool, area: Box) -> Points:
    is_dots = np.array([row is None for row in rows])
    slots = np.where(is_dots, DOTS_SLOT if roomy else 1, 1)
    pitch = min(2.6 if roomy else 1.1, area.height / slots.sum())
    heights = area.centre[1] - pitch * (np.cumsum(slots) - slots / 2 - slots.sum() / 2)
    # A roomy neuron's symbol stands over it, so the clear space lies higher than halfway.
    return np.asarray(heights + roomy * is_dots * SYMBOL_HEIGHT / 2)


def _widest(column: list[Neuron]) -> float:
    """Of the values that its neurons hold in the worked step, in ems."""
    values = [n.a for n in column] + [n.z for n in column if not n.is_input]
    return max(width_of(value.figure().text) for value in values)


def _radius(kept: list[Neuron], count: int, zoom: float) -> float:
    needed = _widest(kept) * SMALL / 2 + RIM
    # The more neurons a column has, the less room they have to grow.
    usual = ROOMY_RADIUS[min(count, max(ROOMY_RADIUS))] * min(zoom, MOST_ZOOM.get(count, 1))
    return max(needed, usual) if needed <= usual + STRETCH else SMALL_RADIUS


def _by_interest(neurons: list[Neuron], worked: Neuron) -> list[Neuron]:
    """First those that the lecture speaks of, and then those nearest the ends."""
    step = worked.step
    if worked.is_input:
        named = worked_features(step)
    else:
        # A finding is only explained if one of its neurons is drawn, and twins take two.
        findings = [finding for finding in step.lesson.findings if finding.layer == worked.layer]
        named = [neurons[n] for f in findings for n in f.neurons[: 1 + (f.kind == "twins")]]
    if worked.is_output:
        named.insert(0, max(neurons, key=lambda neuron: neuron.a.value))
    from_the_ends = [n for pair in zip(neurons[1:], neurons[::-1], strict=False) for n in pair]
    return list(dict.fromkeys([worked, neurons[0], *named, *from_the_ends]))


def _many(ranked: list[Neuron], area: Box) -> list[Neuron]:
    most = min(MOST_ROWS, int(area.height / 0.5))
    return ranked if len(ranked) <= most else ranked[: most - 1]


def with_gaps[Thing](things: Sequence[Thing], kept: Sequence[Thing]) -> list[Thing | None]:
    """Those that are kept, in order, with a None for each run of the others."""
    shown: list[Thing | None] = []
    for is_kept, run in itertools.groupby(things, lambda thing: thing in kept):
        shown += run if is_kept else [None]
    return shown
