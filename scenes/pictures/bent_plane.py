"""The data's plane beside what the hidden layers make of it."""

from collections.abc import Callable

import cairo
import numpy as np
from manim import Animation, LineJointType, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.maths import WorkedStep
from nnlecture.maths.bending import BentPlane, View
from nnlecture.maths.functions import title_of
from nnlecture.scenes.pictures.neuron_maps import between
from nnlecture.stage import geometry
from nnlecture.stage.layout import (
    MEDIUM,
    NORMAL,
    Box,
    Depth,
    Points,
    keep_within,
    point,
    put,
    shift,
)
from nnlecture.stage.motion import (
    Drive,
    along,
    appear,
    change,
    ease,
    fade_in,
    grow,
    leaves,
    together,
    trace,
    vanish,
)
from nnlecture.stage.painted import Context, Painted
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot
from nnlecture.stage.widgets.predictions import Shading
from nnlecture.stage.widgets.scatter import (
    NOTHING,
    Cloud,
    Scatter,
    above_legend,
    lines_within,
    thinned,
    within_box,
)
from nnlecture.theme import rgb

SIDE = 5.75  # the width of each plot, with its labels
MARGINS = (0, 0.5, 0.8)  # a layer of shade for each of these leads
TINT = 0.13
_SPILL = 0.02  # by which a line on the edge of a box passes it


class Threads(Painted):
    """The lines of a grid. Cairo strokes them much sooner one by one than as one outline."""

    def __init__(self, pen: Pen) -> None:
        super().__init__(Box(0, 0, 0, 0), Depth.LINE)
        self._colour = rgb(pen.colour("text"))
        self._lines: list[list[list[float]]] = []

    def lay(self, box: Box, lines: Array) -> None:
        spots, starts = thinned(lines)
        self.points = geometry.rectangle(box.padded(_SPILL))
        corners = within_box(box, spots)[:, :2]
        self._lines = [line.tolist() for line in np.split(corners, np.flatnonzero(starts)[1:])]
        self.version += 1

    def paint(self, context: Context) -> None:
        red, green, blue = self._colour  # Manim hands Cairo red for blue, and so must we
        context.set_source_rgba(blue, green, red, 0.28 * self.opacity)
        context.set_line_width(0.013)
        context.set_line_join(cairo.LINE_JOIN_BEVEL)
        context.set_antialias(cairo.ANTIALIAS_FAST)
        for line in self._lines:
            for x, y in line:
                context.line_to(x, y)
            context.stroke()


class Sheet(VGroup):
    """Rows, a grid, and the lines and regions that the trained network draws on it."""

    def __init__(self, pen: Pen, bent: BentPlane, is_marked: bool) -> None:
        """Without `is_marked` it is only the rows and the grid."""
        data, self._bent = bent.data, bent
        self.cloud = Cloud(pen, data, graded=bent.plane.of_inputs)
        self.grid = Threads(pen)
        is_fit = bent.form == "line"
        width = 4.5 if data.classes or is_fit else 2.5
        self.border = pen.shape(NOTHING, "activation" if is_fit else "text", width)
        self.border.joint_type = LineJointType.ROUND
        self.lines: list[Array] = []
        self._regions: list[tuple[VMobject, list[Array]]] = []
        if is_marked and is_fit:
            self.lines = bent.fit()
        elif is_marked and bent.has_plane:
            answers = bent.regions.answers(bent.trained.network)
            self.lines = answers.borders()
            self._regions = [
                (pen.shape(NOTHING, colour, 0, TINT, Depth.REGION), rings)
                for colour, bands in zip(pen.theme.classes, answers.outlines(MARGINS), strict=False)
                for rings in bands
            ]
        self.tints = [shape for shape, _ in self._regions]
        super().__init__(*self.tints, self.grid, self.border, self.cloud)

    def lay(self, box: Box, carry: Callable[[Array], Array], rows: Array) -> None:
        """`carry` takes each point of the data's plane to its place in the box."""
        lines = self._bent.lines
        self.grid.lay(box, carry(lines.reshape(-1, 2)).reshape(lines.shape))
        self.border.points = lines_within(box, [carry(line) for line in self.lines])
        for shape, rings in self._regions:
            shape.points = lines_within(box, [carry(ring) for ring in rings])
        self.cloud.place(within_box(box, rows))


class BentPicture:
    """On the left the rows as they come in; on the right, as the last hidden layer hands them on.

    >>> picture = BentPicture(pen, BentPlane(data, trained), step, STAGE)
    >>> for move in picture.draw, picture.copy, picture.turn, picture.squash: scene.play(move())
    """

    def __init__(self, pen: Pen, bent: BentPlane, step: WorkedStep, area: Box) -> None:
        self._pen, self.bent, self._step = pen, bent, step
        left, rest = area.cut(SIDE, gap=0)
        self.middle, self._right = rest.cut(rest.width - SIDE, gap=0)
        if bent.data.image:
            left, key = above_legend(pen, bent.data, left, graded=True)
            start = left.split(0.55, gap=0)[1]
            self._frame: VMobject = VGroup(self._titled(start, "maps.pixels", "input"), key)
        else:
            scatter = Scatter(pen, bent.data, left, of_inputs=True)
            self._frame = _unruled(scatter.frame) if len(bent.lines) > 1 else scatter.frame
            start = scatter.plot.box
        self._start = start
        self._aside = point(area.centre[0] - start.centre[0], 0)
        self._centred = Box.around(start.centre + self._aside, start.width, start.height)
        self._original = Sheet(pen, bent, is_marked=True)
        # A sheet that folds over itself could not show its regions.
        self._sheet = Sheet(pen, bent, is_marked=bent.form != "flat")
        self._end = Box(
            self._right.left + 0.15, self._start.bottom, self._right.right, self._start.top
        )
        if bent.form == "exact":
            self._sums = self._plot("z", *bent.sum_ranges)
            self._outputs = self._plot("a", bent.trained.across, bent.trained.up)
            self._end = self._sums.box

    def draw(self) -> Animation:
        """In the middle of the frame."""
        shift(self._frame, self._aside)
        self._original.lay(self._centred, _unmoved, self.bent.start)
        return fade_in(self._frame, self._original)

    def try_a_line(self) -> Animation:
        """A straight line swings about over the rows."""
        line, box = self._pen.shape(NOTHING, "activation", 7, depth=Depth.PLATE), self._centred

        turns = (0.8, -0.5, 0.4) if self.bent.form == "line" else (2.2, 3.0, 1.6, 2.4)

        def update(alpha: float) -> None:
            turn, size = along(turns, alpha), min(1, 8 * alpha, 8 * (1 - alpha))
            centre = 0.5 - along((0, 0.14, 0.14, 0.04), alpha)
            spots = centre + np.outer(np.linspace(-size, size, 200), [np.cos(turn), np.sin(turn)])
            inside = spots[(np.abs(spots - 0.5) <= 0.5).all(axis=1)]
            line.points = lines_within(box, [inside[[0, -1]]]) if size else NOTHING

        return Drive([line], update, 2, leaving=[line])

    def copy(self) -> Animation:
        """The plane moves to the left, and a copy of it to the right."""

        def update(alpha: float) -> None:
            for sheet, end in (self._original, self._start), (self._sheet, self._end):
                sheet.lay(between(self._centred, end, ease(alpha)), _unmoved, self.bent.start)

        labels = change([self._frame], lambda: shift(self._frame, -self._aside), 1.2)
        return together(Drive([self._original, self._sheet], update, 1.2), labels)

    def turn(self) -> Animation:
        """Through the weights and biases."""
        bent = self.bent

        def update(alpha: float) -> None:
            def carry(spots: Array) -> Array:
                return bent.turned(spots, ease(alpha))

            self._sheet.lay(self._end, carry, carry(bent.start))

        sign = self._sign(self._pen.script("maps.weights"), "weight", 0.74)
        return together(
            together(
                Drive([self._sheet], update, 2), fade_in(self._sums.axes, run_time=0.4), lag=1
            ),
            sign,
        )

    def squash(self) -> Animation:
        """Through the activation."""
        bent, pen = self.bent, self._pen
        rows = bent.turned(bent.start, 1), bent.rows(bent.trained)

        def update(alpha: float) -> None:
            share = ease(alpha)

            def carry(spots: Array) -> Array:
                return _blend(bent.turned(spots, 1), bent.landing(spots, bent.trained), share)

            box = between(self._sums.box, self._outputs.box, share)
            self._sheet.lay(box, carry, _blend(*rows, share))

        function = bent.trained.network.functions[0]
        curve = function.apply(np.linspace(-5, 5, 41))
        spots = np.column_stack([np.linspace(0, 1, 41), (curve - curve.min()) / np.ptp(curve)])
        icon = lines_within(Box.around(self.middle.at(0.5, 0.26), 1.2, 0.7), [spots])
        moves = vanish(self._sums.axes, run_time=0.3), Drive([self._sheet], update, 2.4)
        self._end = self._outputs.box
        return together(
            together(*moves, fade_in(_unruled(self._outputs.axes), run_time=0.4), lag=1),
            self._sign(title_of(function.name, pen.script), "activation", 0.42),
            trace(pen.shape(icon, "activation", 4)),
        )

    def enter(self, network: Network) -> Animation:
        """Through all the hidden layers at once, into a flat view of the last."""
        bent, pen, view = self.bent, self._pen, self.bent.view(network)

        def update(alpha: float) -> None:
            self._lay(view, ease(alpha))

        frame = self._titled(self._end, "maps.last-hidden-layer", "activation")
        count = len(bent.trained.network.weights) - 1
        sign = self._sign(pen.script("maps.hidden-layers", count=count), "activation", 0.8)
        return together(Drive([self._sheet], update, 2), fade_in(frame), sign)

    @property
    def live(self) -> list[VMobject]:
        return [self._sheet]

    def show(self, network: Network) -> None:
        self._lay(self.bent.view(network), 1)

    def part(self) -> Animation:
        """The output's regions on the right, and the straight lines between them."""
        shading = Shading(self._pen, self.bent.data, self._end)
        shading.display(self.bent.answers(self.bent.trained))
        shades = together(fade_in(shading.shades), vanish(*self._sheet.tints), lag=1)
        return together(shades, trace(shading.border))

    def name_the_classes(self) -> Animation:
        """Each in the middle of its rows, where there is room."""
        pen, bent, data = self._pen, self.bent, self.bent.data
        spots = within_box(self._end, bent.rows(bent.trained))
        labels, tags = data.classify(data.y[bent.plane.rows]), list[VGroup]()
        for label in np.unique(labels).tolist():
            hue, middle = pen.theme.classes[label], np.median(spots[labels == label], axis=0)
            name = pen.label(data.short_classes[label], middle, MEDIUM, hue, width=2.5, lines=2)
            tag = keep_within(pen.plated(name, hue), self._end)
            if not any(Box.of(tag).overlaps(Box.of(other)) for other in tags):
                tags.append(tag)
        return grow(*tags, lag=0.8, run_time=2)

    def follow(self) -> Animation:
        """A point runs along the longest line, in both pictures at once."""
        bent = self.bent
        line = max(self._original.lines, key=len, default=np.empty((0, 2)))
        paths = [
            within_box(self._start, line),
            within_box(self._end, bent.landing(line, bent.trained)),
        ]
        lights = self._pen.shape(NOTHING, "text", 0, 1, Depth.PLATE)
        halos = self._pen.shape(NOTHING, "text", 0, 0.25, Depth.PLATE)
        # At a pace that is even over the two pictures together.
        steps = sum(np.linalg.norm(np.diff(path, axis=0), axis=1) for path in paths)
        gone = np.cumsum(np.append(0, steps))

        def update(alpha: float) -> None:
            if len(line):
                far, size = ease(alpha) * gone[-1], min(1, 10 * alpha, 10 * (1 - alpha))
                at = np.array([[np.interp(far, gone, axis) for axis in path.T] for path in paths])
                lights.points = geometry.stamped(0.1 * size * geometry.UNIT_CIRCLE, at)
                halos.points = geometry.stamped(0.24 * size * geometry.UNIT_CIRCLE, at)

        return Drive([halos, lights], update, 2, leaving=[halos, lights])

    def _lay(self, view: View, share: float) -> None:
        bent = self.bent
        rows = _blend(bent.start, bent.rows(view), share)
        self._sheet.lay(self._end, lambda at: _blend(at, bent.landing(at, view), share), rows)

    def _titled(self, box: Box, key: str, role: str) -> VGroup:
        """The frame of a flat view, whose axes have no names."""
        pen = self._pen
        title = pen.label(pen.script(key), box.at(0, 1) + point(0, 0.33), role=role, across=0)
        return VGroup(title, pen.shape(geometry.rectangle(box), "line", 1.5, depth=Depth.GRID))

    def _plot(self, value: str, across: tuple[float, float], up: tuple[float, float]) -> Plot:
        """Axes for the two hidden neurons' sums or outputs."""
        neurons = [self._step.hidden[0][index] for index in self.bent.neurons]
        first, second = (self._pen.formula(getattr(n, value).term, NORMAL) for n in neurons)
        area = Box(self._right.left, self._start.bottom - 0.84, self._right.right, self._right.top)
        return Plot(self._pen, area, across, up, (first, second))

    def _sign(self, words: str, role: str, up: float) -> Animation:
        """An arrow from one picture to the other, under the name of what it stands for."""
        pen, at = self._pen, self.middle.at(0.5, up)
        label = pen.label(words, None, MEDIUM, role, width=self.middle.width - 0.2, lines=3)
        arrow = pen.arrow(at - point(0.7, 0), at + point(0.7, 0), role, 4)
        return together(appear(put(label, at + point(0, 0.2), up=0)), grow(arrow, from_start=True))


def _unruled(axes: VMobject) -> VGroup:
    """Without the lines of its grid, which would be taken for the sheet's."""
    return VGroup(*(part for part in leaves([axes]) if part.z_index != Depth.GRID))


def _unmoved(spots: Array) -> Array:
    return spots


def _blend(start: Points, end: Points, share: float) -> Points:
    return start + share * (end - start)
