"""Live pictures of what a network answers. The data decides which kind is drawn."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from manim import LineJointType, VGroup, VMobject
from numpy.typing import NDArray

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths.maps import corners, huddle
from nnlecture.maths.regions import Answers, Regions, layers_of, square_grid
from nnlecture.maths.sampling import lanes
from nnlecture.maths.views import AgainstTrue
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth, Points, keep_within, point, put
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.plot import Plot
from nnlecture.stage.widgets.scatter import (
    NOTHING,
    Cloud,
    Scatter,
    above_legend,
    axis_title,
    lines_within,
    within_box,
)

MOST_MISSES = 60  # rows that are each tied to their prediction
RIM = 0.15  # a dot that is off the chart stops this far inside it, clear of the labels
MOST_NAMED = 4  # classes whose names fit beside their corners


class PredictionView(ABC):
    """What a network makes of every row. A row that it puts in the wrong class is hollow.

    >>> view = prediction_view(pen, lesson.data, area)
    >>> view.show(lesson.training.final)
    >>> appear(view.backdrop, view.model), grow(view.ring(row))
    """

    kind: ClassVar[str]  # its name in the script
    box: Box  # the picture, without its labels
    backdrop: VGroup  # what stays still
    model: VGroup  # what `show` changes
    cloud: Cloud
    spots: Points  # where each row of the cloud stands now

    def __init__(self, pen: Pen, data: Dataset) -> None:
        self._pen, self._data = pen, data

    def show(self, network: Network) -> None:
        outputs = layers_of(network, self._data.x[self.cloud.rows])[-1]
        self._draw(network, outputs)
        self.cloud.place(self.spots, self._wrong(outputs))

    def spot(self, row: int) -> Points:
        return np.asarray(self.spots[np.searchsorted(self.cloud.rows, row)].reshape(-1, 3)[0])

    def ring(self, row: int) -> VMobject:
        return self._pen.ring(self.spot(row))

    @abstractmethod
    def _draw(self, network: Network, outputs: Array) -> None:
        """All but the cloud, whose `spots` it may move."""

    def _wrong(self, outputs: Array) -> NDArray[np.bool_] | None:
        data = self._data
        if not data.classes:
            return None
        return np.asarray(data.classify(outputs) != data.classify(data.y[self.cloud.rows]))


def prediction_view(pen: Pen, data: Dataset, area: Box) -> PredictionView:
    inputs, outputs = data.x.shape[1], data.y.shape[1]
    if inputs == 2 and (data.classes or (outputs == 1 and len(data.x) > 1)):
        return DecisionRegions(pen, data, area)
    if inputs == outputs == 1:
        return FittedCurve(pen, data, area)
    if data.classes:
        return Chances(pen, data, area) if outputs == 1 else Corners(pen, data, area)
    return PredictedAgainstTrue(pen, data, area)


class Shading(VGroup):
    """A network's answers all over a box: their colours, and the lines between them."""

    def __init__(self, pen: Pen, data: Dataset, box: Box) -> None:
        self._theme, self._box = pen.theme, box
        self.shades = Bitmap(box)
        self.border = pen.shape(NOTHING, "text", 4.5 if data.classes else 2)
        self.border.joint_type = LineJointType.ROUND
        super().__init__(self.shades, self.border)

    def display(self, answers: Answers) -> None:
        self.shades.display(answers.shades(self._theme))
        self.border.points = lines_within(self._box, answers.borders())


class OffTheChart(VGroup):
    """Says so, when predictions have left a plot."""

    def __init__(self, pen: Pen, plot: Plot) -> None:
        words = pen.label(pen.script("maps.off-the-chart"), role="loss")
        self._words = put(words, plot.box.at(1, 1) + point(0, 0.12), across=1, up=0)
        self._points = words.points
        super().__init__(words)

    def display(self, is_off: bool) -> None:
        self._words.points = self._points if is_off else NOTHING


class OverScatter(PredictionView):
    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self.scatter = scatter = Scatter(pen, data, area, of_inputs=True)
        self.box, self.cloud, self.spots = scatter.plot.box, scatter.cloud, scatter.spots
        self.backdrop = VGroup(scatter.frame)


class DecisionRegions(OverScatter):
    kind = "regions"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data, area)
        self._regions = Regions(data, self.scatter.plane.across, self.scatter.plane.up)
        self.shading = Shading(pen, data, self.box)
        self.model = VGroup(self.shading, self.cloud)

    def _draw(self, network: Network, outputs: Array) -> None:
        self.shading.display(self._regions.answers(network))


class FittedCurve(OverScatter):
    kind = "curve"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data, area)
        plot = self.scatter.plot
        self._curve = plot.curve(0 * plot.xs, "activation", 6)
        self._lost = OffTheChart(pen, plot)
        self._misses = pen.shape(NOTHING, "loss", 2.5, depth=Depth.LINE)
        self.model = VGroup(self._misses, self._curve, self._lost, self.cloud)

    def _draw(self, network: Network, outputs: Array) -> None:
        data, plot = self._data, self.scatter.plot
        along = layers_of(network, data.x_scale.apply(plot.xs[:, np.newaxis]))[-1]
        self._curve.points = plot.outline(plot.xs, data.y_scale.undo(along)[:, 0])
        self._lost.display(not len(self._curve.points))
        if len(self.spots) <= MOST_MISSES and not data.classes:
            heights = data.y_scale.undo(outputs)[:, 0]
            ends = plot.at(self.scatter.plane.own_units(self.scatter.plane.spots)[:, 0], heights)
            heads = [
                geometry.arrow_head(end, end - start, 0.2)
                for start, end, height in zip(self.spots, ends, heights, strict=True)
                if not plot.up[0] <= height <= plot.up[1]
            ]
            self._misses.points = np.concatenate([geometry.segments(self.spots, ends), *heads])


class PredictedAgainstTrue(PredictionView):
    kind = "diagonal"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self.cloud = Cloud(pen, data, graded=data.y.shape[1] == 1)
        self._chart = AgainstTrue(data)
        span, true = self._chart.span, axis_title(pen, data.targets[0], "target", area.width - 1)
        titles = true, pen.label(pen.script("maps.prediction"), role="activation")
        self._plot = plot = Plot(pen, area, span, span, titles)
        self.box, self._lost = plot.box, OffTheChart(pen, plot)
        diagonal = geometry.dashes(self.box.at(0, 0), self.box.at(1, 1))
        self.backdrop = VGroup(plot.axes, pen.shape(diagonal, "text", 2.5))
        self.model = VGroup(self.cloud, self._lost)

    def _draw(self, network: Network, outputs: Array) -> None:
        answers = self._chart.answers(network)
        self.spots = self._plot.at(self._chart.true, answers)
        self.spots[..., 1] = self.spots[..., 1].clip(self.box.bottom + RIM, self.box.top - RIM)
        self._lost.display(bool(self._chart.lost(answers)))


class Chances(PredictionView):
    """Two classes: each row has a lane of its own, and slides to its predicted chance."""

    kind = "chances"
    SPAN = (-0.04, 1.04)

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self.cloud = Cloud(pen, data, scale=1.15)
        self._heights = 0.01 + 0.98 * lanes(data, self.cloud.rows)
        area, key = above_legend(pen, data, area)
        words = pen.script("maps.chance", target=data.targets[0].name, answer=data.classes[1])
        title = pen.label(words, role="activation", width=area.width)
        marks = {share: f"{share:.0%}" for share in (0, 0.5, 1)}
        plot = Plot(pen, area, self.SPAN, (0, 1), (None, title), {1: ""}, marks)
        self.box = plot.box
        shading = Shading(pen, data, plot.box)
        shading.display(Answers(data, np.interp(square_grid()[..., :1], (0, 1), self.SPAN)))
        self.backdrop, self.model = VGroup(plot.axes, key, shading), VGroup(self.cloud)

    def _draw(self, network: Network, outputs: Array) -> None:
        across = np.interp(outputs[:, 0], self.SPAN, (0, 1))
        self.spots = within_box(self.box, np.column_stack([across, self._heights]))


class Corners(PredictionView):
    """Several classes: each pulls a row to its corner, as hard as its predicted chance."""

    kind = "corners"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        count, self.backdrop = len(data.classes), VGroup()
        room = area.padded(0, -0.42)
        if count > MOST_NAMED:
            room, key = above_legend(pen, data, area)
            self.backdrop.add(key)
        radius = min(room.width, room.height) * min(0.175, 1.15 / count)
        unit = np.pad(corners(count), ((0, 0), (0, 1)))
        unit -= (unit.min(axis=0) + unit.max(axis=0)) / 2
        spans = np.ptp(unit, axis=0)[:2].clip(min=1e-9)
        reach = min((np.array([room.width, room.height]) - 2 * radius) / spans)
        self._corners = room.centre + reach * unit
        self.cloud = Cloud(pen, data)
        labels = data.classify(data.y[self.cloud.rows])
        self.cloud.radius = min(self.cloud.radius, 0.5 * radius / np.bincount(labels).max() ** 0.5)
        self._places = 0.88 * radius * np.pad(huddle(labels), ((0, 0), (0, 1)))
        self.box = room
        self.backdrop.add(pen.shape(geometry.polygon(*self._corners), "line", 1.5, 0, Depth.GRID))
        for name, colour, at in zip(data.classes, pen.theme.classes, self._corners, strict=False):
            disc = at + radius * geometry.UNIT_CIRCLE
            self.backdrop.add(pen.shape(disc, "background", 0, 1, Depth.GRID))
            self.backdrop.add(pen.shape(disc, colour, 2.5, 0.1, Depth.LINE))
            if count <= MOST_NAMED:
                side = 1 if at[1] >= room.centre[1] - 1e-9 else -1
                spot = at + point(0, side * (radius + 0.24))
                label = pen.label(name, spot, role=colour, width=area.width / 2 - 0.1)
                self.backdrop.add(keep_within(label, area))
        self.model = VGroup(self.cloud)

    def _draw(self, network: Network, outputs: Array) -> None:
        self.spots = outputs @ self._corners + self._places
