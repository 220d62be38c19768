"""Live pictures of what a network has learnt. The data decides which kind is drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from manim import LineJointType, VGroup, VMobject

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import Neuron, views
from nnlecture.maths.regions import Regions
from nnlecture.maths.sampling import sampled_rows
from nnlecture.stage import geometry
from nnlecture.stage.layout import SMALL, Box, Depth, Points, point
from nnlecture.stage.pen import Pen
from nnlecture.stage.text import width_of
from nnlecture.stage.widgets.plot import Plot, padded
from nnlecture.stage.widgets.scatter import Cloud, Scatter

NOTHING = np.empty((0, 3))


class PredictionView(ABC):
    backdrop: VGroup  # what stays still
    model: VGroup  # what `show` changes
    scatter: Scatter | None = None  # the plain plot of the data, if it is drawn on that
    how_to_read: str  # a sentence for the narration

    @abstractmethod
    def show(self, network: Network) -> None: ...

    def __init__(self, pen: Pen, data: Dataset) -> None:
        self._pen, self._data = pen, data

    @abstractmethod
    def ring(self, row: int) -> VMobject:
        """A ring round where a row stands now."""


def prediction_view(pen: Pen, data: Dataset, area: Box) -> PredictionView:
    kinds: dict[views.Picture, Callable[[Pen, Dataset, Box], PredictionView]] = {
        "regions": DecisionRegions,
        "curve": FittedCurve,
        "confusion": Confusion,
        "predicted against true": PredictedAgainstTrue,
    }
    return kinds[views.picture_for(data)](pen, data, area)


class OverScatter(PredictionView):
    scatter: Scatter

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self.scatter = Scatter(pen, data, area)
        self.backdrop = VGroup(self.scatter.frame, self.scatter.cloud)

    def ring(self, row: int) -> VMobject:
        return self._pen.ring(self.scatter.spot(row))


class DecisionRegions(OverScatter):
    how_to_read = "The shading shows the network's answer, and on the line it is undecided"
    MARGINS = (0, 0.2, 0.4, 0.6, 0.8)  # a layer of shade for each lead over the next class

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data, area)
        plot = self.scatter.plot
        self._regions = Regions(data, plot.across, plot.up)
        self._shades = [
            [pen.shape(NOTHING, colour, 0, 0.07, Depth.REGION) for _ in self.MARGINS]
            for colour in pen.theme.classes[: len(data.classes)]
        ]
        self._border = pen.shape(NOTHING, "text", 3)
        self._border.joint_type = LineJointType.ROUND
        self.model = VGroup(*(shade for shades in self._shades for shade in shades), self._border)

    def show(self, network: Network) -> None:
        plot = self.scatter.plot
        by_class = self._regions.outlines(network, self.MARGINS)
        for shades, by_margin in zip(self._shades, by_class, strict=True):
            for shade, rings in zip(shades, by_margin, strict=True):
                outlines = [self._outline(ring) for ring in rings]
                shade.points = np.concatenate([NOTHING, *outlines])
        edges = np.concatenate([shades[0].points for shades in self._shades[1:]]).reshape(-1, 4, 3)
        self._border.points = edges[plot.box.padded(-1e-6).covers(edges[:, 1])].reshape(-1, 3)

    def dividing_line(self, neuron: Neuron) -> VMobject:
        """Where a neuron of the first layer has a z of 0."""
        plot, weights = self.scatter.plot, neuron.record.weights[:, neuron.index]
        corners = np.array(
            [(plot.across[i], plot.up[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]
        )
        z = self._data.x_scale.apply(corners) @ weights + neuron.bias.value
        onward, next_z = np.roll(corners, 1, axis=0), np.roll(z, 1)
        cut = z * next_z < 0
        ends = corners[cut] + (onward - corners)[cut] * (z[cut] / (z - next_z)[cut])[:, np.newaxis]
        line = geometry.dashes(*plot.at(*ends.T)[:2]) if len(ends) > 1 else NOTHING
        return self._pen.shape(line, "activation", 5, depth=Depth.MARK)

    def _outline(self, ring: Array) -> Points:
        corners = self.scatter.plot.at(*ring.T)
        # Along the plot's edges most corners are in line, and would only slow the drawing.
        (x1, y1), (x2, y2) = np.diff(corners[:-1, :2], axis=0).T, np.diff(corners[1:, :2], axis=0).T
        turns = np.abs(x1 * y2 - y1 * x2) > 1e-12
        return geometry.polyline(corners[np.concatenate([[True], turns, [True]])])


class FittedCurve(OverScatter):
    how_to_read = "The curve shows the network's prediction for every input"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data, area)
        self._curve = self.scatter.plot.curve(0 * self.scatter.plot.xs, "activation")
        self._lost = pen.counter(self.scatter.plot.title_row.at(0.95, 0.5), "activation", across=1)
        self.model = VGroup(self._curve, self._lost)

    def show(self, network: Network) -> None:
        plot = self.scatter.plot
        x = self._data.x_scale.apply(plot.xs[:, np.newaxis])
        self._curve.points = plot.outline(plot.xs, views.predicted(self._data, network, x)[:, 0])
        self._lost.display("" if len(self._curve.points) else "off the chart")


class PredictedAgainstTrue(PredictionView):
    how_to_read = "Each dot is a prediction, and a perfect one lies on the diagonal"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self._cloud = Cloud(pen, data)
        # Several targets have different units, so they are compared as the network sees them.
        self._own_units = data.y.shape[1] == 1
        self._true = data.raw_y if self._own_units else data.y
        span = padded(self._true[self._cloud.rows], 0.15)
        titles = pen.label("true", role="target"), pen.label("predicted", role="activation")
        self._plot = Plot(pen, area, span, span, titles)
        diagonal = geometry.dashes(self._plot.box.at(0, 0), self._plot.box.at(1, 1))
        self.backdrop = VGroup(self._plot.axes, pen.shape(diagonal, "text", 2))
        self.model = VGroup(self._cloud.set_fill(pen.colour("activation")))

    def show(self, network: Network) -> None:
        self._network = network
        self._cloud.place(self._spots(self._cloud.rows))

    def ring(self, row: int) -> VMobject:
        return self._pen.ring(self._spots(np.array([row]))[0, 0])

    def _spots(self, rows: np.ndarray) -> Points:
        data = self._data
        predicted = views.predicted(data, self._network, data.x[rows])
        shown = predicted if self._own_units else data.y_scale.apply(predicted)
        return self._plot.at(self._true[rows], shown)


class Confusion(PredictionView):
    how_to_read = "The grid tallies the network's answers, and the right ones lie on the diagonal"

    def __init__(self, pen: Pen, data: Dataset, area: Box) -> None:
        super().__init__(pen, data)
        self._rows = sampled_rows(data)
        count = len(data.classes)
        if len(self._rows) < len(data.x):
            self.how_to_read = self.how_to_read.replace("answers,", "answers on a sample,")
        side = min(area.width - 1.5, area.height - 1.3, 1.7 * count) / count
        grid = Box.around(area.centre + point(0.75, 0), side * count, side * count)
        self._centres = [
            [grid.at((j + 0.5) / count, 1 - (i + 0.5) / count) for j in range(count)]
            for i in range(count)
        ]
        self._room = side - 0.12
        self.backdrop = VGroup(
            pen.label("predicted", grid.at(0.5, 1) + point(0, 0.65), role="activation"),
            pen.label("true", grid.at(0, 1) + point(-0.15, 0.25), role="target", across=1),
        )
        self._cells, self._counts = [], []
        for i, (name, colour) in enumerate(zip(data.classes, pen.theme.classes, strict=False)):
            left, above = point(grid.left - 0.15, self._centres[i][0][1]), self._centres[0][i]
            lines = 2 if side > 0.7 else 1
            self.backdrop.add(
                pen.label(name, left, SMALL, colour, 1, 1.35, lines)
                if side > 0.3
                else pen.dot(left, colour)
            )
            head = point(above[0], grid.top + 0.22)
            self.backdrop.add(
                pen.label(name, head, SMALL, colour, 0.5, side - 0.05)
                if side > 1.2 or width_of(name) * SMALL < side - 0.1
                else pen.dot(head, colour)
            )
            for j, centre in enumerate(self._centres[i]):
                outline = geometry.rectangle(Box.around(centre, side - 0.04, side - 0.04))
                self._cells.append(pen.shape(outline, colour if i == j else "muted", 1.5))
                self._counts.append(pen.counter(centre, "text", SMALL * (1.3 if side > 0.8 else 1)))
        self.model = VGroup(*self._cells, *self._counts)

    def show(self, network: Network) -> None:
        self._network = network
        tally = views.tally(self._data, network, self._rows)
        shares = tally / np.maximum(tally.sum(axis=1, keepdims=True), 1)
        for cell, counter, count, share in zip(
            self._cells, self._counts, tally.flat, shares.flat, strict=True
        ):
            cell.fill_rgbas[0, 3] = 0.55 * share
            counter.display(str(count), room=self._room if self._room > 0.25 else 0)

    def ring(self, row: int) -> VMobject:
        ((true, predicted),) = np.argwhere(views.tally(self._data, self._network, np.array([row])))
        side = self._room + 0.12
        outline = geometry.rectangle(Box.around(self._centres[true][predicted], side, side))
        return self._pen.shape(outline, "text", 4, depth=Depth.MARK)
