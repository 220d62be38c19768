"""The test on unseen rows: they wait on a shelf while the network trains, and then drop in."""

import math
from dataclasses import replace

import numpy as np
from manim import Animation, CapStyleType, VGroup

from nnlecture.engine import Network
from nnlecture.lesson import Lesson
from nnlecture.lesson.score import Marks
from nnlecture.maths.real_test import RealTest, misses
from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import figure
from nnlecture.stage import geometry
from nnlecture.stage.layout import LARGE, MEDIUM, NORMAL, Box, Depth, Points, point
from nnlecture.stage.motion import Drive, Look, appear, dim, ease, leaves, together, vanish
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.loss_chart import LossChart
from nnlecture.stage.widgets.predictions import FittedCurve, prediction_view
from nnlecture.stage.widgets.scatter import NOTHING, Cloud

VIEW_WIDTH = 7.2
SHELF_WIDTH = 1.2
SCORE_HEIGHT = 2.0
SEEN, UNSEEN, RIGHT, WRONG = "loss", "text", "target", "loss"
FLIGHT = 0.3  # of the time that all the rows take, for one of them
MOST_RINGED = 40  # more rings, or more cells in a bar, would be a blur
_TICK = geometry.polyline(np.array([point(-1, 0), point(-0.3, -0.75), point(1, 0.85)]))
_CROSS = 0.8 * geometry.segments(
    np.array([point(-1, -1), point(-1, 1)]), np.array([point(1, 1), point(1, -1)])
)


class UnseenRows:
    """The network's answers, the shelf, and both loss curves. `below` is free for the score."""

    def __init__(self, pen: Pen, lesson: Lesson, shown: RealTest, area: Box) -> None:
        self._shown, test = shown, shown.test
        self._replay = Replay(lesson, test.training)
        picture, rest = area.cut(VIEW_WIDTH, gap=0.15)
        shelf, side = rest.cut(SHELF_WIDTH, gap=0.4)
        self.view = view = prediction_view(pen, shown.data, picture)
        self._model = [leaf for leaf in leaves([view.model]) if leaf not in leaves([view.cloud])]
        self._seen, self._unseen = (
            Cloud(pen, shown.data, rows, graded=view.kind == "regions")
            for rows in (shown.seen, shown.unseen)
        )
        self._seen.radius = self._unseen.radius = view.cloud.radius
        self._build_shelf(pen, replace(shelf, bottom=view.box.bottom))
        graph, self.below = side.split(side.height - SCORE_HEIGHT - 0.2, gap=0.2)
        self._build_chart(pen, lesson, graph)
        self._so_far = _score_so_far(pen, lesson, side)
        self._rings = pen.shape(NOTHING, RIGHT, 3, depth=Depth.MARK)
        self._ticks = pen.shape(NOTHING, RIGHT, min(5, 15 * self._pitch), depth=Depth.MARK)
        self._crosses = pen.shape(NOTHING, WRONG, min(5, 15 * self._pitch), depth=Depth.MARK)
        self._misses = pen.shape(NOTHING, WRONG, min(5, 50 * view.cloud.radius))
        self._marks = VGroup(self._rings, self._ticks, self._crosses, self._misses)
        for mark in self._marks:
            mark.cap_style = CapStyleType.ROUND
        self._first = shown.refitted(lesson.training.final, lesson.data)
        self._show(self._first)
        self._carry(np.zeros(len(shown.unseen)))

    def draw(self) -> Animation:
        picture = VGroup(self.view.backdrop, *self._model, self._seen, self._unseen)
        return appear(picture, self._so_far)

    def add_shelf(self) -> Animation:
        return appear(self._shelf, run_time=0.7)

    def hide(self) -> Animation:
        return Drive([self._unseen], lambda alpha: self._carry(self._flown(alpha)), 2)

    def rewind(self) -> Animation:
        """The trained network goes, and the untrained one comes in its place."""
        shapes = [*self._model, self._seen]
        parts = [(leaf, Look.of(leaf)) for leaf in leaves(shapes)]
        networks = self._first, self._replay.network_at(0)

        def update(alpha: float) -> None:
            self._show(networks[alpha > 0.5])
            for leaf, look in parts:
                shade = look.faded(ease(abs(2 * alpha - 1)))
                leaf.fill_rgbas, leaf.stroke_rgbas = shade.fill, shade.stroke

        swap = together(vanish(self._so_far), appear(self._chart, run_time=0.55), lag=1)
        return together(Drive(shapes, update), swap)

    def train(self) -> Animation:
        def update(alpha: float) -> None:
            self._show(self._replay.network_at(self._replay.epoch_at(alpha)))

        return together(Drive([*self._model, self._seen], update, 2.5), self.trace_losses())

    def trace_losses(self) -> Animation:
        def update(alpha: float) -> None:
            for curve in self._curves:
                curve.go(self._replay.epoch_at(alpha))

        return Drive(self._curves, update, 2.5)

    def drop(self) -> Animation:
        """Each row is marked as it lands: in the picture, and in its place on the shelf."""

        def update(alpha: float) -> None:
            flown = self._flown(alpha)
            self._carry(1 - flown, landed=flown == 1)
            self._mark(flown == 1)

        return together(dim(self._seen), Drive([self._unseen, self._marks], update, 2.2))

    def _build_shelf(self, pen: Pen, area: Box) -> None:
        count = len(self._shown.unseen)
        heading, room = area.split(0.85, gap=0.05)
        inner = room.padded(-0.1)
        self._pitch, columns = max(
            (min(0.5, inner.width / n, inner.height / math.ceil(count / n)), -n)
            for n in range(1, 12)
        )
        down, across = np.divmod(np.arange(count), -columns)
        grid = np.column_stack([across - across.max() / 2, down.max() / 2 - down, 0 * down])
        self._slots = inner.centre + self._pitch * grid
        self._shelf = VGroup(
            pen.shape(geometry.rounded(room, 0.14), "panel", 0, 1, Depth.REGION),
            pen.label(f"{len(self._shown.test.unseen.x)}", heading.at(0.5, 0.75), NORMAL),
            pen.label(pen.script("test.unseen"), heading.at(0.5, 0.25), width=area.width + 0.3),
        )

    def _build_chart(self, pen: Pen, lesson: Lesson, area: Box) -> None:
        test, (key, graph) = self._shown.test, area.split(0.85, gap=0.05)
        scales = self._shown.scales(self._replay.learns_early)
        chart = LossChart(pen, scales, graph, pen.script("loss-chart.epoch"))
        self._curves = [
            chart.curve(scales.epochs, test.training.history[scales.epochs], SEEN, 5),
            chart.curve(*test.unseen_history, UNSEEN, 3.5),
        ]
        self._chart = VGroup(chart.axes, *self._curves)
        rows = lesson.settings.words.rows
        names = pen.script("test.seen-loss", rows=rows), pen.script("test.unseen-loss", rows=rows)
        for name, role, up in zip(names, (SEEN, UNSEEN), (0.75, 0.25), strict=True):
            start = key.at(0, up)
            self._chart.add(pen.line(start, start + point(0.35, 0), role, 5))
            at, width = start + point(0.5, 0), key.width - 0.5
            self._chart.add(pen.label(name, at, role=role, across=0, width=width))

    def _show(self, network: Network) -> None:
        self.view.show(network)
        self._seen.place(self.view.spots[self._shown.seen])

    def _flown(self, alpha: float) -> Points:
        """How far each row has got, when they set off one after another."""
        starts = np.linspace(0, 1 - FLIGHT, len(self._slots))
        shares = ((1.001 * alpha - starts) / FLIGHT).clip(0, 1)
        return np.array([ease(share) for share in shares.tolist()])

    @property
    def _homes(self) -> Points:
        """Where the unseen rows belong in the picture: rows by targets by coordinates."""
        return self.view.spots[self._shown.unseen].reshape(len(self._slots), -1, 3)

    def _carry(self, shelved: Points, landed: np.ndarray | None = None) -> None:
        share, wrong = shelved[:, np.newaxis, np.newaxis], self._shown.wrong
        spots = (1 - share) * self._homes + share * self._slots[:, np.newaxis]
        self._unseen.place(spots, None if wrong is None or landed is None else wrong & landed)

    def _mark(self, landed: np.ndarray) -> None:
        homes, wrong, radius = self._homes, self._shown.wrong, self._unseen.radius
        if wrong is None:
            self._misses.points = geometry.segments(homes[landed], self._predictions()[landed])
            ringed = landed
            self._ticks.points = geometry.stamped(0.01 * geometry.UNIT_CIRCLE, self._slots[landed])
        else:
            size, ringed = 0.3 * self._pitch, landed & ~wrong
            self._ticks.points = geometry.stamped(size * _TICK, self._slots[landed & ~wrong])
            self._crosses.points = geometry.stamped(size * _CROSS, self._slots[landed & wrong])
            self._misses.points = geometry.stamped(2.4 * radius * _CROSS, homes[landed & wrong])
        if len(homes) <= MOST_RINGED:
            ringed = ringed & self.view.box.padded(-1e-6).covers(homes[:, 0])  # not those off it
            self._rings.points = geometry.stamped(2 * radius * geometry.UNIT_CIRCLE, homes[ringed])

    def _predictions(self) -> Points:
        """The far end of each amount's miss: on the fitted curve, or on the diagonal."""
        view, ends = self.view, self._homes.copy()
        if isinstance(view, FittedCurve):
            amounts = self._shown.data.y_scale.undo(self._shown.answers)
            ends[..., 1] = view.scatter.plot.at(0, amounts)[..., 1]
        elif view.kind == "diagonal":
            box = view.box
            ends[..., 1] = np.interp(ends[..., 0], (box.left, box.right), (box.bottom, box.top))
        return ends


def _score_so_far(pen: Pen, lesson: Lesson, area: Box) -> VGroup:
    marks, width = lesson.score.on_all, area.width
    if lesson.data.classes:
        score, role = pen.script("test.right", right=marks.right, count=marks.rows), RIGHT
    else:
        score, role = pen.script("test.miss", miss=figure(marks.value, 0).text), WRONG
    where = pen.script("test.so-far", rows=lesson.settings.words.rows)
    return VGroup(
        pen.label(score, area.centre + point(0, 0.75), LARGE, role, width=width, lines=2),
        pen.label(where, area.centre - point(0, 0.25), MEDIUM, width=width, lines=2),
    )


class ScoreBars:
    """The network against always guessing: the rows that each gets right, or its average miss."""

    def __init__(self, pen: Pen, lesson: Lesson, network: Marks, area: Box) -> None:
        guessing = lesson.score.guessing
        if lesson.data.classes:
            rows, role = network.rows, RIGHT
            shares = network.right / rows, guessing.right / rows
            texts = [
                pen.script("test.right", right=m.right, count=rows) for m in (network, guessing)
            ]
            cells = rows if rows <= MOST_RINGED else 1
        else:
            role, cells, longest = WRONG, 1, max(network.value, guessing.value) or 1
            shares = network.value / longest, guessing.value / longest
            texts = [pen.script("test.miss", miss=miss.text) for miss in misses(network, guessing)]
        self._lines = []
        names = pen.script("test.network"), pen.script("test.guessing")
        halves = area.split(area.height / 2, gap=0)
        for name, text, share, box, ink in zip(
            names, texts, shares, halves, (role, "muted"), strict=True
        ):
            value = pen.label(text, box.at(1, 0.76), MEDIUM, ink, across=1)
            room = Box.of(value).left - box.left - 0.2
            title = pen.label(name, box.at(0, 0.76), across=0, width=room)
            slots = Box(box.left, box.at(0, 0.18)[1], box.right, box.at(0, 0.5)[1])
            boxes = slots.columns(cells, gap=0.04)
            filled = (
                boxes[: round(share * cells)] if cells > 1 else [slots.cut(share * box.width)[0]]
            )
            track, bar = (
                pen.shape(
                    np.vstack([NOTHING, *map(geometry.rectangle, parts)]), colour, 0, 1, depth
                )
                for parts, colour, depth in (
                    (boxes, "panel", Depth.GRID),
                    (filled, ink, Depth.SHAPE),
                )
            )
            self._lines.append((VGroup(title, track), bar, value, slots.left))

    def add(self, line: int) -> Animation:
        """The network's bar is line 0, and that of guessing line 1."""
        frame, bar, value, left = self._lines[line]
        whole = bar.points

        def fill(alpha: float) -> None:
            reach = left + ease(alpha) * (whole[:, 0].max(initial=left) - left)
            bar.points = np.minimum(whole, point(reach, np.inf))

        return together(
            appear(frame, run_time=0.4), Drive([bar], fill, 0.9), appear(value), lag=0.5
        )
