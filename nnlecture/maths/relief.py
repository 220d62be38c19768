"""Paints a terrain as a lit model, with Cairo alone, for the video, the page and the paper.

The colours are smooth, so they are found for a coarse grid and stretched. All that is sharp (the
outline, the walls and the contours) is drawn over them as paths.
"""

import colorsys
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cairo
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from nnlecture.engine import Array
from nnlecture.maths.landscape import Landscape, Surface
from nnlecture.maths.race import Race
from nnlecture.maths.terrain import BASE, CORNERS, FINE, TALL, Sight, Terrain, View
from nnlecture.theme import Theme, rgb

type Context = cairo.Context[cairo.ImageSurface]

RUN_ROLE = "gradient"
_COARSE = 3  # pixels to each colour that is looked up
_SHADES = 1024


@dataclass(frozen=True)
class Framing:
    """Where a view's picture goes: scaled about its origin, which then lies at `origin`."""

    scale: float
    origin: Array

    @classmethod
    def fit(cls, terrain: Terrain, views: Iterable[View], width: float, height: float) -> Framing:
        """As large as fits from every view, in a box whose centre is at (0, 0)."""
        solid = np.vstack([terrain.mesh, np.column_stack([CORNERS, np.zeros(4)])])
        seen = np.vstack([view.project(solid)[:, :2] for view in views])
        low, high = seen.min(axis=0), seen.max(axis=0)
        scale = 0.98 * float(min((width, height) / (high - low)))
        return cls(scale, -scale * (low + high) / 2)


class Relief:
    """A terrain in a theme's colours, lit from the left of an eye at `turn`."""

    def __init__(self, terrain: Terrain, theme: Theme, turn: float) -> None:
        self.terrain = terrain
        self._background, self._ink = rgb(theme["background"]), rgb(theme["text"])
        self._ramp = _ramp(theme)
        self._colours = self._lit(turn)
        self._contours = np.concatenate([np.empty((0, 3)), *terrain.contours])
        self._starts = np.cumsum([0, *map(len, terrain.contours)])[:-1]

    def paint(self, context: Context, view: View) -> None:
        """In the view's own coordinates."""
        pixels = math.hypot(*context.user_to_device_distance(1, 0)) / _COARSE
        sight = Sight(self.terrain, view, columns=max(8, round(2.8 * pixels)))
        self._paint_ground(context, sight, rows=max(8, round((sight.top - sight.bottom) * pixels)))
        context.set_line_join(cairo.LINE_JOIN_BEVEL)
        self._paint_contours(context, sight)
        self._paint_walls(context, view)

    def _paint_ground(self, context: Context, sight: Sight, rows: int) -> None:
        colours = np.ascontiguousarray(self._colours.take(sight.cells(rows)).T)
        columns = colours.shape[1]
        image = cairo.ImageSurface.create_for_data(colours.data, cairo.FORMAT_RGB24, columns, rows)
        rim = sight.view.project(self.terrain.edges)
        front = np.concatenate([edge for edge in rim if edge[-1, 0] > edge[0, 0]])[:, :2]
        front = front[front[:, 0].argsort()] - (0, 0.002 * sight.view.rise)  # under the walls
        _trace(context, np.vstack([front, np.column_stack([sight.rights, sight.skyline])[::-1]]))
        context.save()
        context.translate(sight.left, sight.bottom)
        across, up = sight.right - sight.left, sight.top - sight.bottom
        context.scale(across / (columns - 1), up / (rows - 1))
        context.set_source_surface(image, -0.5, -0.5)
        context.get_source().set_filter(cairo.FILTER_BILINEAR)
        context.get_source().set_extend(cairo.EXTEND_PAD)
        context.fill()
        context.restore()

    def _paint_contours(self, context: Context, sight: Sight) -> None:
        seen = sight.sees(self._contours)
        joined = seen & np.roll(seen, 1)
        joined[self._starts] = False
        spots = sight.view.project(self._contours[seen])[:, :2].tolist()
        for (x, y), goes_on in zip(spots, joined[seen].tolist(), strict=True):
            (context.line_to if goes_on else context.move_to)(x, y)
        _dip(context, self._ink, 0.3)
        context.set_line_width(0.0036)
        context.stroke()

    def _paint_walls(self, context: Context, view: View) -> None:
        """The cut faces that are turned to the eye, each with a bright rim."""
        for edge in self.terrain.edges:
            rim = view.project(edge)[:, :2]
            foot = view.project(edge[[-1, 0]] * (1, 1, 0))[:, :2]
            run, climb = foot[0] - foot[1]
            if run <= 0:
                continue
            strength = 0.45 - 0.25 * climb / math.hypot(run, climb)
            colour = self._background + strength * (self._ramp[_SHADES // 5] - self._background)
            _trace(context, np.vstack([rim, foot]))
            _dip(context, colour)
            context.fill()
            _trace(context, rim)
            _dip(context, self._ink, 0.55)
            context.set_line_width(0.005)
            context.stroke()

    def _lit(self, turn: float) -> NDArray[np.uint32]:
        """The colour of each fine cell: by its height, and by how it faces the light."""
        heights = self.terrain.heights
        up, across = np.gradient(heights, 2 / (FINE - 1))
        length = np.sqrt(1 + up * up + across * across)

        def facing(bearing: float, elevation: float) -> NDArray[np.float32]:
            slope = across * math.cos(turn + bearing) + up * math.sin(turn + bearing)
            return np.asarray((math.sin(elevation) - math.cos(elevation) * slope) / length).clip(0)

        light = 0.42 + 0.72 * facing(math.radians(205), math.radians(42))
        gleam = 0.2 * facing(math.radians(235), math.radians(55)) ** 36
        shade = ((heights - BASE) / TALL * (_SHADES - 1)).astype(int).clip(0, _SHADES - 1)
        if self._background.mean() > 0.5:  # on paper, deep shadows look like dirt
            light = 0.42 + 0.58 * light
        colours = self._ramp.astype(np.float32)[shade] * light[..., np.newaxis]
        colours += gleam[..., np.newaxis]
        pixels = np.full((FINE, FINE, 4), 255, np.uint8)
        pixels[..., :3] = 255 * colours.clip(0, 1)
        return pixels.view(np.uint32).ravel()


def picture(
    surface: Surface,
    paths: Sequence[tuple[Array, str]],
    theme: Theme,
    size: tuple[int, int] = (1500, 1000),
) -> bytes:
    """A PNG with a clear background. Each path has its role's colour, and a ball at its end.

    >>> picture(landscape.surface, [(landscape.path, "gradient")], lesson.theme)
    """
    terrain, (width, height) = Terrain(surface), size
    view = View(terrain.best_turn(*(path for path, _ in paths)))
    framing = Framing.fit(terrain, [view], width, height)
    pixels = np.zeros((height, width, 4), np.uint8)
    context = cairo.Context(
        cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height)
    )
    context.translate(width / 2 + framing.origin[0], height / 2 - framing.origin[1])
    context.scale(framing.scale, -framing.scale)
    Relief(terrain, theme, view.turn).paint(context, view)
    sight = Sight(terrain, view, columns=400)
    context.set_line_cap(cairo.LINE_CAP_ROUND)
    context.set_line_join(cairo.LINE_JOIN_ROUND)
    for path, role in paths:
        route = terrain.route(path)
        spots, seen = view.project(route.points)[:, :2], sight.sees(route.points) & route.on_map
        for colour, rim in (("background", 0.008), (role, 0)):
            _dip(context, rgb(theme[colour]))
            for n in np.flatnonzero(seen[:-1] & seen[1:]):
                _trace(context, spots[n : n + 2])
            context.set_line_width(route.weight * (0.013 + rim))
            context.stroke()
            if seen[-1]:
                context.arc(spots[-1, 0], spots[-1, 1], 0.028 + rim / 2, 0, math.tau)
                context.fill()
    file = io.BytesIO()
    Image.frombytes("RGBa", size, pixels.tobytes()).convert("RGBA").save(file, "PNG")
    return file.getvalue()


def landscape_picture(landscape: Landscape, theme: Theme) -> bytes:
    return picture(landscape.surface, [(landscape.path, RUN_ROLE)], theme)


def race_roles(race: Race) -> tuple[str, str, str]:
    """The colour of each run. Ours has the colour that it has on the landscape."""
    slow, other = "activation", "text"
    return (slow, RUN_ROLE, other) if race.ours is race.runs[1] else (slow, other, RUN_ROLE)


def _dip(context: Context, colour: Array, opacity: float = 1) -> None:
    """Cairo is handed red for blue, as it is by Manim, so that the pixels lie in RGBA order."""
    red, green, blue = colour
    context.set_source_rgba(blue, green, red, opacity)


def _trace(context: Context, points: Array) -> None:
    context.new_sub_path()
    for x, y in points.tolist():
        context.line_to(x, y)


def _ramp(theme: Theme) -> Array:
    """From the valleys to the peaks: from near the background, to the hue of the loss."""
    hue = colorsys.rgb_to_hls(*rgb(theme["loss"]))[0]
    ground, ink = (colorsys.rgb_to_hls(*rgb(theme[name]))[1] for name in ("background", "text"))
    # The turn of the hue, how far the lightness is from the background's, and the saturation.
    stops = [(-0.3, 0.2, 0.6), (-0.21, 0.33, 0.52), (-0.1, 0.4, 0.52), (0, 0.56, 0.74)]
    stops += [(0.07, 0.72, 0.95)]
    if ground > ink:  # on a light ground the hills stay pale, so that a dark path shows
        stops = [(turn, 0.72 * share - 0.03, 0.25 + 0.6 * full) for turn, share, full in stops]
    colours = [
        colorsys.hls_to_rgb((hue + turn) % 1, ground + share * (ink - ground), saturation)
        for turn, share, saturation in stops
    ]
    shades = np.linspace(0, len(stops) - 1, _SHADES)
    return np.column_stack([np.interp(shades, range(len(stops)), c) for c in np.array(colours).T])
