"""A loss surface as solid ground, and what an eye above it sees."""

import math
from dataclasses import dataclass
from functools import cached_property

import contourpy
import numpy as np
from numpy.typing import NDArray

from nnlecture.engine import Array
from nnlecture.maths.landscape import Surface

FINE = 768  # heights along each side, between which the ground is smooth
TALL = 0.72  # the highest hill, where the map is 2 wide
BASE = 0.07  # the ground under the lowest valley
CORNERS = np.array([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])
CONTOURS = 16
SWEEP = math.radians(19)  # how far a model may turn to either side of its best view
_TILT = math.radians(31)
_PERSPECTIVE = 0.13
_DEPTHS = 110  # samples along each line of sight
_CLEARANCE = 0.012  # by which a point may dip behind a ridge and still count as seen
_HOP = 0.22  # the height of a step's arc, against its length
_FAR_OFF = 3  # a point further from the centre is drawn in to here, well off the map
_TANGLE = 12  # the length of route beyond which its line thins, so as not to become a blot
_DIP = 0.004  # a step that passes over ground so much lower than its end has overshot


@dataclass(frozen=True)
class View:
    """Where the eye is. Upright lines stay upright, so a column of pixels is one line of sight."""

    turn: float
    tilt: float = _TILT  # a right angle looks straight down
    rise: float = 1  # 0 presses the hills flat

    def project(self, points: Array) -> Array:
        """From across, up and height on the map, to right, up and away in the picture."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        u, v, height = points[..., 0], points[..., 1], points[..., 2]
        right, away = u * cos + v * sin, v * cos - u * sin
        return np.stack([right / self.distance(away), self.level(away, height), away], axis=-1)

    def distance[T: np.floating](self, away: NDArray[T]) -> NDArray[T]:
        return np.asarray(1 + _PERSPECTIVE * math.cos(self.tilt) * away)

    def level[T: np.floating](self, away: NDArray[T], height: NDArray[T]) -> NDArray[T]:
        lift = self.rise * math.cos(self.tilt)
        return np.asarray((away * math.sin(self.tilt) + height * lift) / self.distance(away))

    def under[T: np.floating](self, right: NDArray[T], away: NDArray[T]) -> tuple[NDArray[T], ...]:
        """The place on the map that lies so far along a line of sight."""
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        side = right * self.distance(away)
        return side * cos - away * sin, side * sin + away * cos


@dataclass(frozen=True, eq=False)
class Route:
    """Close points along a path over a terrain."""

    points: Array  # across, up and height
    steps: Array  # how many steps along the path each lies

    @cached_property
    def on_map(self) -> NDArray[np.bool_]:
        return np.asarray((np.abs(self.points[:, :2]) <= 1).all(axis=1))

    def step_at(self, share: float) -> float:
        """Where a ball is at this share of its time: at a nearly even speed, easing off."""
        lengths = np.linalg.norm(np.diff(self.points, axis=0), axis=1).cumsum()
        covered = np.append(0, lengths) / (lengths.max(initial=0) or 1)
        times = covered + 0.25 * self.steps / (self.steps[-1] or 1)
        return float(np.interp(share * share * (3 - 2 * share) * times[-1], times, self.steps))

    @cached_property
    def weight(self) -> float:
        """How thick to draw it, from 0.3 to 1."""
        length = np.linalg.norm(np.diff(self.points, axis=0), axis=1)[self.on_map[1:]].sum()
        return float(np.clip(_TANGLE / (_TANGLE / 2 + length), 0.3, 1))


class Terrain:
    """A surface's heights, smoothed, with the lines that lie on them.

    >>> terrain = Terrain(landscape.surface)
    >>> view = View(terrain.best_turn(landscape.path))
    >>> view.project(terrain.route(landscape.path).points)
    """

    def __init__(self, surface: Surface) -> None:
        from scipy.interpolate import RectBivariateSpline  # slow to load, and every command would

        sides, fine = np.linspace(-1, 1, len(surface.heights)), np.linspace(-1, 1, FINE)
        self._spline = RectBivariateSpline(sides, sides, BASE + TALL * surface.heights)
        self.heights: NDArray[np.float32] = self._spline(fine, fine).astype(np.float32)

    def lifted(self, places: Array) -> Array:
        """Places on the map, each with the height of the ground there."""
        u, v = np.moveaxis(places.clip(-1, 1), -1, 0)
        return np.concatenate([places, self._spline.ev(v, u)[..., np.newaxis]], axis=-1)

    @cached_property
    def mesh(self) -> Array:
        """Points all over the ground."""
        sides = np.linspace(-1, 1, 21)
        return self.lifted(np.stack(np.meshgrid(sides, sides), axis=-1).reshape(-1, 2))

    @cached_property
    def edges(self) -> Array:
        """The rim along each of the four sides, anticlockwise from the first of `CORNERS`."""
        return self.lifted(np.linspace(CORNERS, np.roll(CORNERS, -1, axis=0), 81, axis=1))

    @cached_property
    def contours(self) -> list[Array]:
        sides = np.linspace(-1, 1, 60)
        tracer = contourpy.contour_generator(sides, sides, self._spline(sides, sides))
        levels = BASE + TALL * (np.arange(CONTOURS) + 0.25) / CONTOURS
        return [self.lifted(np.asarray(line)) for level in levels for line in tracer.lines(level)]

    def route(self, path: Array) -> Route:
        """A step downhill keeps to the ground, and one that overshoots is a hop through the air."""
        reaches = np.abs(path).max(axis=1)
        path = path / (reaches / _FAR_OFF).clip(1)[:, np.newaxis]
        if reaches[-1] > _FAR_OFF:  # it has left for good, so follow it only until it first does
            path = path[: np.argmax(reaches > 1) + 1]
        lengths = np.append(np.linalg.norm(np.diff(path, axis=0), axis=1), 0)
        counts = np.ceil(lengths / 0.025).astype(int).clip(1)
        steps = np.concatenate([n + np.arange(count) / count for n, count in enumerate(counts)])
        stops = self.lifted(path)
        chord = np.column_stack([np.interp(steps, range(len(path)), axis) for axis in stops.T])
        points, share = self.lifted(chord[:, :2]), steps % 1
        lowest = np.minimum.reduceat(points[:, 2], np.cumsum(counts) - counts)
        hops = np.repeat(np.append(stops[1:, 2], 0) > lowest + _DIP, counts)
        arc = chord[:, 2] + 4 * share * (1 - share) * _HOP * np.repeat(lengths, counts).clip(max=1)
        ground = points[:, 2]
        points[hops, 2] = arc.clip(min=ground)[hops]
        return Route(points, steps)

    def best_turn(self, *paths: Array) -> float:
        """The corner-on view that hides least of the paths, and has the high ground at the back."""
        points = np.vstack([route.points[route.on_map] for route in map(self.route, paths)])
        ground = self.mesh

        def merit(turn: float) -> float:
            sight = Sight(self, View(turn), columns=80)
            seen = sight.view.project(ground)
            backdrop = (seen[:, 2] * ground[:, 2]).mean()
            width = np.ptp(sight.view.project(points)[:, 0])
            shown = 3 * sight.sees(points).mean() + 2 * sight.sees(ground).mean()
            return float(shown + 2 * backdrop + 0.15 * width)

        quarters = np.arange(4) * math.pi / 2
        return float(
            max(
                [*(quarters + math.radians(34)), *(quarters - math.radians(34))],
                key=lambda turn: merit(turn - SWEEP / 2) + merit(turn + SWEEP),
            )
        )


class Sight:
    """What shows of a terrain from one view, found by walking away along each column of pixels."""

    def __init__(self, terrain: Terrain, view: View, columns: int) -> None:
        self.view = view
        corners = view.project(np.column_stack([CORNERS, np.zeros(4)]))
        self.left, self.right = float(corners[:, 0].min()), float(corners[:, 0].max())
        self.rights = np.linspace(self.left, self.right, columns, dtype=np.float32)
        self._near, self._far = self._crossings(corners)
        shares = np.linspace(0, 1, _DEPTHS, dtype=np.float32)
        aways = self._near[:, np.newaxis] + np.outer(self._far - self._near, shares)
        self._aways = aways.astype(np.float32, copy=False)
        heights = terrain.heights.take(self._cells(self._aways))
        # The highest level met so far: whatever lies further and lower is hidden.
        self._horizons = np.maximum.accumulate(view.level(self._aways, heights), axis=1)
        self.bottom, self.top = float(self._horizons[:, 0].min()), float(self.skyline.max())

    @property
    def skyline(self) -> NDArray[np.float32]:
        return self._horizons[:, -1]

    def cells(self, rows: int) -> NDArray[np.int32]:
        """For each column, and each row from the bottom, the index of the fine cell seen there.

        Beyond the ground's outline, its nearest cell goes on.
        """
        levels = np.linspace(self.bottom, self.top, rows)
        lowest, highest = self._horizons[:, :1], self._horizons[:, -1:]
        wanted = levels.clip(lowest, highest - 1e-5).clip(min=lowest)
        # With each column set above the last, one search serves them all.
        stack = np.arange(len(self.rights))[:, np.newaxis] * (self.top - self.bottom + 1)
        aways = np.interp(wanted + stack, (self._horizons + stack).ravel(), self._aways.ravel())
        return self._cells(aways.astype(np.float32))

    def sees(self, points: Array) -> NDArray[np.bool_]:
        right, level, away = np.moveaxis(self.view.project(points), -1, 0)
        column = np.interp(right, (self.left, self.right), (0, len(self.rights) - 1))
        column = column.round().astype(int)
        near, far = self._near[column], self._far[column]
        depth = ((away - near) / (far - near + 1e-9) * (_DEPTHS - 1) - 1).clip(0, _DEPTHS - 1)
        is_clear = level + _CLEARANCE >= self._horizons[column, depth.astype(int)]
        return np.asarray(is_clear | (depth < 1))

    def _crossings(self, corners: Array) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """How far away each line of sight enters the map, and leaves it."""
        ring = np.roll(corners, -int(corners[:, 0].argmin()), axis=0)
        turning = int(ring[:, 0].argmax())
        crossings = []
        for chain in (ring[: turning + 1], np.vstack([ring[turning:], ring[:1]])[::-1]):
            # In perspective, it is nearness that changes evenly across the picture.
            rights: Array = chain[:, 0]
            aways: Array = chain[:, 2]
            nearness = 1 / self.view.distance(aways)
            away = np.interp(self.rights, rights, aways * nearness)
            near = np.interp(self.rights, rights, nearness)
            crossings.append(away / near)
        return crossings[0].astype(np.float32), crossings[1].astype(np.float32)

    def _cells(self, aways: NDArray[np.float32]) -> NDArray[np.int32]:
        u, v = (
            (axis * ((FINE - 1) / 2) + FINE / 2).astype(np.int32).clip(0, FINE - 1)
            for axis in self.view.under(self.rights[:, np.newaxis], aways)
        )
        return np.asarray(v * FINE + u)
