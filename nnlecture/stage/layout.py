"""Where things go, in Manim's units: the frame is 8 high, with the origin in its centre."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from typing import TypeVar

import numpy as np
from manim import Mobject
from numpy.typing import NDArray

Points = NDArray[np.float64]
Drawn = TypeVar("Drawn", bound=Mobject)

# Sizes of type, as the width of an em.
SMALL = 0.26
MEDIUM = 0.31
NORMAL = 0.37
ROOMY = 0.43
LARGE = 0.5
HUGE = 0.72


class Depth(IntEnum):
    REGION = -3
    GRID = -2
    LINE = -1
    GLOW = 0
    SHAPE = 1
    MARK = 2
    PLATE = 3
    TEXT = 4
    COVER = 5


def point(x: float, y: float) -> Points:
    return np.array([x, y, 0.0])


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def of(cls, *things: Mobject) -> Box:
        points = np.concatenate([part.points for thing in things for part in thing.get_family()])
        (left, bottom, _), (right, top, _) = points.min(axis=0), points.max(axis=0)
        return cls(float(left), float(bottom), float(right), float(top))

    @classmethod
    def around(cls, centre: Points, width: float, height: float) -> Box:
        x, y, _ = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> Points:
        return self.at(0.5, 0.5)

    def at(self, across: float, up: float) -> Points:
        """A point, by its share of the way from the bottom left corner."""
        return point(self.left + across * self.width, self.bottom + up * self.height)

    def padded(self, x: float, y: float | None = None) -> Box:
        y = x if y is None else y
        return Box(self.left - x, self.bottom - y, self.right + x, self.top + y)

    def split(self, height: float, gap: float = 0.25) -> tuple[Box, Box]:
        """The top `height` of the box, and what lies below it."""
        edge = self.top - height
        return replace(self, bottom=edge), replace(self, top=edge - gap)

    def cut(self, width: float, gap: float = 0.25) -> tuple[Box, Box]:
        """The left `width` of the box, and what lies beside it."""
        edge = self.left + width
        return replace(self, right=edge), replace(self, left=edge + gap)

    def columns(self, count: int, gap: float = 0.25) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        lefts = self.left + np.arange(count) * (width + gap)
        return [Box(left, self.bottom, left + width, self.top) for left in lefts]

    def overlaps(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top

    def holds(self, other: Box) -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.bottom <= other.bottom and other.top <= self.top

    def covers(self, points: Points) -> NDArray[np.bool_]:
        x, y = points[:, 0], points[:, 1]
        return (self.left < x) & (x < self.right) & (self.bottom < y) & (y < self.top)


FRAME = Box(-64 / 9, -4, 64 / 9, 4)
CAPTION_BAND = Box(FRAME.left, FRAME.bottom, FRAME.right, -3.2)
STAGE = Box(-6.8, -3.08, 6.8, 3.0)
HEADER = Box(STAGE.left, 3.25, STAGE.right, 3.8)
DIAGRAM = Box(STAGE.left, STAGE.bottom, -0.75, STAGE.top)
WORK = Box(-0.3, STAGE.bottom, STAGE.right, STAGE.top)


class Layout(Enum):
    """How the stage is shared: the diagram's area, if it is there, and the working area."""

    NETWORK = STAGE, STAGE  # the network is the subject
    BESIDE = DIAGRAM, WORK  # a derivation that uses it, on the way forward
    MIRRORED = replace(STAGE, left=-DIAGRAM.right), replace(STAGE, right=-WORK.left)  # and back
    INSET = Box(STAGE.left, -1.4, -4.3, 1.4), replace(STAGE, left=-3.7)  # a reminder, unlettered
    PICTURE = None, STAGE

    def __init__(self, diagram: Box | None, work: Box) -> None:
        self.diagram, self.work = diagram, work


def shift[Drawn: Mobject](thing: Drawn, by: Points) -> Drawn:
    for part in thing.get_family():
        part.points = part.points + by
    return thing


def put[Drawn: Mobject](thing: Drawn, at: Points, across: float = 0.5, up: float = 0.5) -> Drawn:
    """Move `thing` so that this point of its box lies `at`; by default, its centre."""
    return shift(thing, at - Box.of(thing).at(across, up))


def keep_within[Drawn: Mobject](thing: Drawn, area: Box) -> Drawn:
    box = Box.of(thing)
    x = max(area.left - box.left, 0) + min(area.right - box.right, 0)
    y = max(area.bottom - box.bottom, 0) + min(area.top - box.top, 0)
    return shift(thing, point(x, y))


def stack[Drawn: Mobject](things: list[Drawn], area: Box, gap: float = 0.4) -> list[Drawn]:
    """Centre them in `area`, one under another."""
    heights = [Box.of(thing).height for thing in things]
    x, y, _ = area.centre
    y += (sum(heights) + gap * (len(things) - 1)) / 2
    for thing, height in zip(things, heights, strict=True):
        put(thing, point(x, y), up=1)
        y -= height + gap
    return things
