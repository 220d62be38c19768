"""A loss surface on the stage, and the balls that roll over it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cairo
import numpy as np
from manim import Animation, CapStyleType, LineJointType, VGroup, VMobject

from nnlecture.engine import Array
from nnlecture.maths import Quantity
from nnlecture.maths.landscape import Surface
from nnlecture.maths.relief import Framing, Relief
from nnlecture.maths.rounding import figure
from nnlecture.maths.terrain import SWEEP, Route, Sight, Terrain, View
from nnlecture.stage import geometry
from nnlecture.stage.layout import HUGE, MEDIUM, ROOMY, Box, Depth, Points, point, put
from nnlecture.stage.motion import Drive, ease
from nnlecture.stage.painted import Context, Painted, layer_of
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Readout

NOTHING = np.empty((0, 3))
RIGHT_ANGLE = math.pi / 2
BALL = 0.115
TANGLED = 0.7
FRESH_STEPS = 2
HIDDEN = 0.35  # the size of a ball behind a hill, which is only a hint of where it is


class Ground(Painted):
    """A relief, seen from `view`. Its picture is kept for as long as that stays the same."""

    def __init__(self, relief: Relief, box: Box) -> None:
        super().__init__(box)
        self._relief = relief
        self._kept: tuple[object, cairo.ImageSurface] | None = None

    def look(self, view: View, framing: Framing) -> None:
        self.view, self.framing = view, framing
        self.version += 1

    def paint(self, context: Context) -> None:
        box, matrix = self.box, context.get_matrix()
        left, top = map(math.floor, context.user_to_device(box.left, box.top))
        key = self.version, box, matrix
        if self._kept is None or self._kept[0] != key:
            right, bottom = map(math.ceil, context.user_to_device(box.right, box.bottom))
            pixels = left, top, right, bottom
            self._kept = key, layer_of(self._paint_relief, pixels, matrix, cairo.FORMAT_ARGB32)
        context.identity_matrix()
        context.set_source_surface(self._kept[1], left, top)
        context.paint_with_alpha(self.opacity)

    def _paint_relief(self, context: Context) -> None:
        context.translate(*(self.box.centre[:2] + self.framing.origin))
        context.scale(self.framing.scale, self.framing.scale)
        self._relief.paint(context, self.view)


class Trail(VGroup):
    """A ball, and the line that it has left. Neither shows until it has a `step`."""

    def __init__(self, pen: Pen, route: Route, role: str, depth: float) -> None:
        self.route = route
        self.step: float | None = None
        # Of a tangle, only the last steps are bold.
        self._bold_for = np.inf if route.weight > TANGLED else FRESH_STEPS
        self._whole = pen.shape(NOTHING, role, 1.6, opacity=0.4)
        self._casing = pen.shape(NOTHING, "background", 9.5, opacity=0.45)
        self._line = pen.shape(NOTHING, role, 5.5)
        self._ball = pen.shape(NOTHING, role, 0, 1, Depth.MARK)
        self._ball.set_stroke(pen.colour("background"), 2.5, 0.8)
        super().__init__(self._whole, self._casing, self._line, self._ball)
        for part in self:
            part.z_index += depth
            part.joint_type, part.cap_style = LineJointType.ROUND, CapStyleType.ROUND

    def draw(self, model: TerrainModel) -> None:
        if self.step is None:
            return
        route = self.route
        ball = [np.interp(self.step, route.steps, axis) for axis in route.points.T]
        passed = route.steps < self.step
        points = np.vstack([route.points[passed], ball])
        on_map = (np.abs(points[:, :2]) <= 1).all(axis=1)
        spots, seen = model.spots(points), model.sight.sees(points) & on_map
        drawn, bold = seen[:-1] & seen[1:], route.steps[passed] > self.step - self._bold_for
        for part, chosen in ((self._whole, drawn & ~bold), (self._line, drawn & bold)):
            part.points = geometry.segments(spots[:-1][chosen], spots[1:][chosen])
        self._casing.points = self._line.points
        radius = BALL * (1 if seen[-1] else HIDDEN)
        self._ball.points = spots[-1] + radius * geometry.UNIT_CIRCLE if on_map[-1] else NOTHING

    @property
    def ball(self) -> VMobject:
        return self._ball


class TerrainModel:
    """A surface as a lit model, which starts as a flat map, with a trail for each path over it.

    >>> model = TerrainModel(pen, landscape.surface, [(landscape.path, "gradient")], area)
    >>> scene.play(fade_in(model.ground)); scene.play(model.turn(0.3))
    """

    def __init__(
        self,
        pen: Pen,
        surface: Surface,
        paths: Sequence[tuple[Array, str]],
        area: Box,
        axis_names: Sequence[VMobject] = (),
    ) -> None:
        """The first path is drawn on top."""
        self.surface = surface
        self._terrain = terrain = Terrain(surface)
        self._middle = terrain.best_turn(*(path for path, _ in paths))
        self.ground = Ground(Relief(terrain, pen.theme, self._middle), area)
        self.trails = [
            Trail(pen, terrain.route(path), role, -n / 10) for n, (path, role) in enumerate(paths)
        ]
        self._sweep = [self._view(share, 1) for share in np.linspace(0, 1, 5)]
        self._names = axis_names
        self._arrows = [pen.arrow(point(0, 0), point(1, 0)) for _ in axis_names]
        self._turn = self._rise = 0.0
        self._stand(0, 0)

    @property
    def parts(self) -> list[VMobject]:
        return [self.ground, *self.trails, *self._names, *self._arrows]

    def spots(self, points: Array) -> Points:
        """Where points over the map are on the stage."""
        framing = self.ground.framing
        flat = framing.origin + framing.scale * self.ground.view.project(points)[:, :2]
        return np.asarray(self.ground.box.centre + np.column_stack([flat, np.zeros(len(flat))]))

    def turn(
        self,
        to: float,
    ) -> Animation:
        """Turn to a share of the whole sweep, and lift the hills if they are still flat."""
        old_turn, old_rise = self._turn, self._rise

        def update(alpha: float) -> None:
            steady = (alpha + alpha * alpha * (3 - 2 * alpha)) / 2
            lifted = old_rise + ease(alpha) * (1 - old_rise)
            self._stand(old_turn + steady * (to - old_turn), lifted)

        return Drive(self.parts, update, 0.4)

    def roll(self, trail: Trail, step: float) -> None:
        trail.step = step
        trail.draw(self)

    def _view(self, turn: float, rise: float) -> View:
        """With no rise it is a square map, seen from straight above."""
        standing = View(self._middle + (2 * turn - 1) * SWEEP)
        square = round(self._middle / RIGHT_ANGLE) * RIGHT_ANGLE
        swing = max(rise, 1e-3) * (standing.turn - square)  # never quite square: a side is nearer
        return View(square + swing, RIGHT_ANGLE + rise * (standing.tilt - RIGHT_ANGLE), rise)

    def _stand(self, turn: float, rise: float) -> None:
        self._turn, self._rise = turn, rise
        view, box = self._view(turn, rise), self.ground.box
        margin = (0.8 - 0.75 * rise) * bool(self._names)
        framing = Framing.fit(self._terrain, [view, *self._sweep], box.width, box.height - margin)
        self.ground.look(view, replace(framing, origin=framing.origin + np.array([0, margin / 2])))
        self.sight = Sight(self._terrain, view, columns=160)
        for trail in self.trails:
            trail.draw(self)
        for axis, name in enumerate(self._names):
            self._name_side(axis, name)

    def _name_side(self, axis: int, name: VMobject) -> None:
        """Just outside the nearer foot along this axis, with an arrow the way that it grows."""
        outward = np.eye(3)[1 - axis]
        outward *= -np.sign(self.ground.view.project(outward)[2])
        further: Array = outward + 0.1 * np.eye(3)[axis]
        middle, along = self.spots(np.array([outward, further]))
        x, y, _ = (along - middle) / np.linalg.norm(along - middle)
        normal, size = point(y, -x) * np.sign(x), Box.of(name)
        clear = 0.12 + (abs(normal[0]) * size.width + abs(normal[1]) * size.height) / 2
        put(name, middle + clear * normal)
        tail = middle + 0.25 * normal + 0.7 * point(x, y)
        self._arrows[axis].points = geometry.arrow(tail, tail + 0.7 * point(x, y))


class Probe(VGroup):
    """A ring that wanders over the flat map, and reports the loss where it is."""

    def __init__(
        self, pen: Pen, model: TerrainModel, area: Box, decimals: int, axes: Sequence[Quantity] = ()
    ) -> None:
        """With `axes`, it reports those two values as well."""
        self._model, self._decimals = model, decimals
        top = area.centre + point(0, 0.5 - 0.45 * len(axes))
        self._values = [
            Readout(pen, axis, top + point(-1.2, 2.1 - 0.9 * n), ROOMY)
            for n, axis in enumerate(axes)
        ]
        self._loss = pen.counter(top - point(0, 0.8), "loss", HUGE)
        self._ring = pen.ring(point(0, 0), "text", 0.16)
        name = pen.label(pen.script("loss-chart.mean"), top, MEDIUM)
        super().__init__(name, self._loss, self._ring, *self._values)
        self._go(0)

    def wander(self) -> Animation:
        return Drive([self], lambda alpha: self._go(ease(alpha)), 1.5)

    def _go(self, share: float) -> None:
        place = 0.7 * np.array([math.sin(4.4 * share - 1.2), math.cos(6.5 * share + 0.6)])
        values, loss = self._model.surface.reading(place)
        put(self._ring, self._model.spots(np.array([[*place, 0]]))[0])
        self._loss.display(figure(loss, self._decimals).text)
        for readout, value in zip(self._values, values, strict=False):
            readout.display(value)
