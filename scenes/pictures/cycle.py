"""The four steps of training, as a track round the network: forward over it, backward under it."""

import math

import numpy as np
from manim import Animation, CapStyleType, VGroup

from nnlecture.engine import Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths import WorkedStep
from nnlecture.maths.forward import general_loss
from nnlecture.maths.matrices import general_layer
from nnlecture.maths.pictures import levels_of
from nnlecture.maths.replay import Replay
from nnlecture.maths.sampling import sampled_rows
from nnlecture.scenes.pictures.dashboard import Dashboard
from nnlecture.scenes.pictures.weight_pictures import cells_for
from nnlecture.scenes.pictures.wiring import Miniature
from nnlecture.stage import geometry
from nnlecture.stage.header import PHASES
from nnlecture.stage.layout import NORMAL, Box, Depth, Points, point, put
from nnlecture.stage.motion import Drive, appear, fade_in, together, trace
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.pixels import Pixels, ink
from nnlecture.stage.widgets.scatter import NOTHING, Cloud
from nnlecture.terms import term

QUICKENING = 2.6  # laps go by as this power of the time
LAPS = 14
MOST_PICTURES = 56
_ENDS = np.array([0, 0.32, 0.5, 0.82, 1])  # of the four steps, as shares of a lap
_BREAK = 0.012  # of a lap, between one step's arrow and the next


class Cycle:
    """An oval of four arrows, with a light that runs round it.

    >>> cycle = Cycle(pen, step, network, Box.around(centre, 6, 4))
    >>> scene.play(cycle.draw()), scene.play(cycle.spin(laps=3))
    """

    def __init__(self, pen: Pen, step: WorkedStep, network: Network, oval: Box) -> None:
        self._pen, self._step, self._oval = pen, step, oval
        inside = Box.around(oval.centre, 0.66 * oval.width, 0.64 * oval.height)
        self.network = Miniature(pen, network, inside)
        data, rows = step.lesson.data, sampled_rows(step.lesson.data)
        self._x, self._row = data.x[rows], int(np.searchsorted(rows, data.example))
        self.show(network)
        self.arrows, self.names, self._trails = {}, {}, []
        for place, (phase, role) in enumerate(PHASES.items()):
            path = self._at(np.linspace(_ENDS[place] + _BREAK, _ENDS[place + 1] - _BREAK, 40))
            head = geometry.arrow_head(path[-1], path[-1] - path[-2], 0.2)
            self.arrows[phase] = pen.shape(np.vstack([geometry.polyline(path), head]), role, 5)
            name = pen.label(pen.script(f"phase.{phase}"), None, NORMAL, role)
            across, up = [(0.5, 1), (1, 0.5), (0.5, 0), (0, 0.5)][place]
            self.names[phase] = put(name, oval.padded(0.25).at(across, up), 1 - across, 1 - up)
            self._trails.append(pen.shape(NOTHING, role, 20, depth=Depth.GLOW, opacity=0.55))
            self._trails[-1].cap_style = CapStyleType.ROUND
        self._light = pen.shape(NOTHING, "text", 0, 1, Depth.MARK)

    @property
    def live(self) -> list[VGroup]:
        return [VGroup(self.network, *self._trails, self._light)]

    def show(self, network: Network) -> None:
        self.network.display(network, self._x, self._row)

    def draw(self) -> Animation:
        arrows = (trace(arrow, run_time=0.35) for arrow in self.arrows.values())
        return together(
            fade_in(self.network), appear(*self.names.values()), together(*arrows, lag=0.7)
        )

    def explain(self, phase: str, area: Box | None) -> Animation:
        """One step's arrow and its name; with an `area`, its formula too, in the margin."""
        place = list(PHASES).index(phase)
        formulas = [self._formula_beside(phase, area)] if area else []
        start, end = _ENDS[place : place + 2]
        flow = Drive([self.network], lambda alpha: self._flow(start + alpha * (end - start)), 1.2)
        words = appear(self.names[phase], *formulas, lag=0.2, run_time=0.5)
        return together(trace(self.arrows[phase], run_time=1.2), words, flow)

    def _formula_beside(self, phase: str, area: Box) -> VGroup:
        pen, place = self._pen, list(PHASES).index(phase)
        name, margin = self.names[phase], self._oval.padded(0.3)
        if place % 2:
            side = Box(margin.right, area.bottom, area.right, area.top)
            if place == 3:
                side = Box(area.left, area.bottom, margin.left, area.top)
            formula = pen.fitted(self._formulas()[place], side, NORMAL)
            put(formula, point(side.centre[0], margin.centre[1] + 0.05), up=1)
            put(name, point(side.centre[0], margin.centre[1] + 0.3), up=0)
        else:
            formula = pen.formula(self._formulas()[place], NORMAL)
            height = (area.top + margin.top if place == 0 else area.bottom + margin.bottom) / 2
            start = margin.centre[0] - (Box.of(name).width + 0.5 + Box.of(formula).width) / 2
            put(name, point(start, height), across=0)
            put(formula, point(Box.of(name).right + 0.5, height), across=0)
        return formula

    def spin(self, laps: int) -> Animation:
        return Drive(self.live, lambda alpha: self.run(laps, alpha), 2.5)

    def run(self, laps: int, alpha: float) -> float:
        """This share of the time through so many laps, ever faster. Returns the laps gone."""
        gone = laps * alpha**QUICKENING
        calm = min(1, 12 * alpha, 14 * (1 - alpha))
        tail = calm * min(1, gone, 0.07 + gone / 7)
        for place, trail in enumerate(self._trails):
            shares = np.linspace(_ENDS[place] + _BREAK, _ENDS[place + 1] - _BREAK, 40)
            lit = (gone - shares) % 1 < tail
            pieces = geometry.polyline(self._at(shares)).reshape(-1, 4, 3)
            trail.points = pieces[lit[:-1] & lit[1:]].reshape(-1, 3)
        # Past a few laps a second the light would only flicker, so the trail takes over.
        size = calm * np.interp(gone, (6, 9), (1, 0))
        self._light.points = self._at(np.array(gone)) + 0.14 * size * geometry.UNIT_CIRCLE
        self._flow(gone % 1 if gone < 8 and alpha < 1 else 0)
        return float(gone)

    def _flow(self, share: float) -> None:
        is_back = bool(share >= _ENDS[2])
        gone = np.interp(share, _ENDS[2:4] if is_back else _ENDS[:2], (0, 1))
        self.network.wiring.flow(float(gone), "gradient" if is_back else "activation", is_back)

    def _at(self, shares: Points) -> Points:
        """Clockwise, from where the forward arrow starts."""
        turns, oval = 2 * np.pi * (shares - _ENDS[1] / 2), self._oval
        offsets = [oval.width / 2 * np.sin(turns), oval.height / 2 * np.cos(turns), 0 * turns]
        return np.asarray(oval.centre + np.stack(offsets, axis=-1))

    def _formulas(self) -> list[str]:
        step = self._step
        weight = term("weight", "weight", step.notation.weight_letter)
        gradient = rf"\frac{{\partial L}}{{\partial {step.notation.weight_letter}}}"
        gradient, delta = term("gradient", "gradient", gradient), term("d", "gradient", r"\delta")
        word = self._pen.script("column.input")
        incoming = term("incoming", "activation", rf"\text{{{word}}}")
        return [
            general_layer(step),
            general_loss(step),
            rf"{gradient} = {delta} \cdot {incoming}",
            rf"{weight} \leftarrow {weight} - \eta\,{gradient}",
        ]


class Epochs:
    """The cycle beside the rows that feed it. Each lap uses a batch, and all of them an epoch."""

    def __init__(self, pen: Pen, step: WorkedStep, replay: Replay, area: Box) -> None:
        lesson, self._replay = step.lesson, replay
        left, right = area.cut(9.0, gap=0.5)
        oval = Box(left.left + 1.55, left.bottom + 0.65, left.right - 1.25, left.top - 0.65)
        self._cycle = Cycle(pen, step, replay.network_at(0), oval)
        top, grid = right.split(1.2)
        self._dashboard = Dashboard(pen, replay, top.at(0.2, 0.8), top.at(0.7, 0.8))
        self._rows, self._cells = (_pictures if lesson.data.image else _dots)(
            pen, lesson.data, grid
        )
        self._batch = pen.shape(NOTHING, "text", 0, 0.2, Depth.GLOW)
        batch = lesson.settings.training.batch
        self._batches = 1 if isinstance(batch, str) else math.ceil(len(lesson.data.x) / batch)
        self._use(0)

    def draw(self) -> Animation:
        return together(self._cycle.draw(), fade_in(self._rows, self._dashboard))

    def spin(self) -> Animation:
        """The first epochs of the real run."""
        replay = self._replay
        laps = self._batches * min(replay.training.epochs, math.ceil(LAPS / self._batches))

        def update(alpha: float) -> None:
            gone = self._cycle.run(laps, alpha)
            epoch = int(gone) // self._batches
            self._cycle.show(replay.network_at(epoch))
            self._dashboard.display(epoch)
            self._use(gone if 0 < alpha < 1 else 0)

        return Drive([*self._cycle.live, self._dashboard, self._batch], update, 3)

    def _use(self, laps: float) -> None:
        """Light the rows that this epoch has used so far; with one batch, once in each lap."""
        used = (int(laps) % self._batches + 1) / self._batches
        if self._batches == 1:
            used = min(1, laps % 1 / _ENDS[1]) if laps < 8 else 1
        lit = self._cells[: math.ceil(used * len(self._cells)) if laps else 0]
        self._batch.points = np.concatenate([NOTHING, *lit])


def _dots(pen: Pen, data: Dataset, area: Box) -> tuple[VGroup, list[Points]]:
    """The rows in a grid, and the outline of each of its cells."""
    dots = Cloud(pen, data)
    count = len(dots.rows)
    side = min(area.width, area.height, count**0.5)
    cells = cells_for(count, (1, 1), Box.around(area.centre, side, side), margin=0)
    dots.radius = min(0.17, 0.3 * cells[0].width)
    dots.place(np.random.default_rng(0).permutation([cell.centre for cell in cells]))
    return dots, [geometry.rectangle(cell) for cell in cells]


def _pictures(pen: Pen, data: Dataset, area: Box) -> tuple[VGroup, list[Points]]:
    assert data.image
    rows = np.random.default_rng(0).permutation(sampled_rows(data, MOST_PICTURES))[:MOST_PICTURES]
    cells = cells_for(len(rows), data.image, area, margin=0)
    pictures = (
        Pixels(pen, ink(pen, levels_of(data, row)), cell.padded(-0.04))
        for row, cell in zip(rows.tolist(), cells, strict=True)
    )
    return VGroup(*pictures), [geometry.rectangle(cell) for cell in cells]
