"""The race of the rates: three balls on one landscape, beside their losses."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths.race import Race, Run
from nnlecture.maths.relief import race_roles
from nnlecture.maths.rounding import as_typed, digits_to_tell_apart, figure
from nnlecture.stage.layout import MEDIUM, NORMAL, ROOMY, Box, point, put
from nnlecture.stage.motion import Drive, Look, appear, change, grow, leaves, together
from nnlecture.stage.pen import Pen
from nnlecture.stage.widgets.loss_chart import LossChart
from nnlecture.stage.widgets.terrain import Probe, TerrainModel

MODEL_WIDTH = 8.9
LINE = 0.6  # the height of a line of the table
DIMMED = 0.3
WALK, LEAPS = 1.2, 3  # the step goes as this power of the time: the first leaps tell most


class Racetrack:
    """The model, beside a table and a chart."""

    def __init__(self, pen: Pen, race: Race, area: Box, decimals: int) -> None:
        self._race, self._decimals = race, decimals
        falls = (run.losses[[0, -1]] for run in race.runs[:2])
        self._extra = min(2, max(digits_to_tell_apart(a, b, decimals) for a, b in falls))
        roles = dict(zip(race.runs, race_roles(race), strict=True))
        stand, side = area.cut(MODEL_WIDTH, gap=0.3)
        self.model = TerrainModel(
            pen,
            race.surface,
            [(race.path(run), role) for run, role in roles.items()],
            stand,
            [pen.formula(axis.term, ROOMY) for axis in race.slice.axes],
        )
        self.probe = Probe(pen, self.model, side, decimals, race.slice.axes)
        self._trails = dict(zip(race.runs, self.model.trails, strict=True))
        table, graph = side.split(4 * LINE, gap=0.15)
        chart = LossChart(pen, race.scales, graph, pen.script("race.step"))
        self._frame = VGroup(
            pen.label(pen.script("race.rate"), table.at(0, 7 / 8), role="muted", across=0),
            pen.label(pen.script("loss-chart.mean"), table.at(1, 7 / 8), role="loss", across=1),
            chart.axes,
        )
        self._curves, self._losses, self._entries = {}, {}, {}
        for place, (run, role) in enumerate(roles.items()):
            left, right = (table.at(across, (5 - 2 * place) / 8) for across in (0, 1))
            rate = pen.counter(left + point(0.42, 0), role, NORMAL, across=0)
            entry = VGroup(pen.dot(left + point(0.12, 0), role, 0.115), rate)
            rate.display(as_typed(run.rate).text)
            if run is race.ours:
                ours = pen.label(pen.script("race.ours"), size=MEDIUM, role=role, across=0)
                entry.add(put(ours, point(Box.of(rate).right + 0.2, Box.of(rate).bottom), 0, 0))
            width = 5 * self._trails[run].route.weight
            self._curves[run] = chart.curve(np.arange(len(run.losses)), run.losses, role, width)
            self._losses[run] = pen.counter(right, role, NORMAL, across=1)
            self._entries[run] = entry.add(self._losses[run], self._curves[run])
        self._looks = {
            run: [(leaf, Look.of(leaf)) for leaf in leaves([entry, self._trails[run]])]
            for run, entry in self._entries.items()
        }

    def line_up(self) -> Animation:
        for run in self._race.runs:
            self._show(run, 0)
        balls = (trail.ball for trail in self._trails.values())
        return together(grow(*balls, lag=0), appear(self._frame, *self._entries.values(), lag=0))

    def run(self, *runs: Run) -> Animation:
        """From the start, step for step."""
        pace = LEAPS if any(run.overshoots for run in runs) else WALK

        def update(alpha: float) -> None:
            for run in runs:
                self._show(run, self._race.steps * alpha**pace)

        parts = (self._trails, self._curves, self._losses)
        return Drive([part[run] for run in runs for part in parts], update, 1.5)

    def single_out(self, chosen: Run | None) -> Animation:
        """Dim the other runs; or, with None, none of them."""

        def edit() -> None:
            for run, looks in self._looks.items():
                for leaf, look in looks:
                    shade = look.faded(1 if chosen in (run, None) else DIMMED)
                    leaf.fill_rgbas, leaf.stroke_rgbas = shade.fill, shade.stroke

        return change([*self._entries.values(), *self._trails.values()], edit)

    def _show(self, run: Run, step: float) -> None:
        self.model.roll(self._trails[run], step)
        self._curves[run].go(step)
        loss = run.losses[min(int(step), len(run.losses) - 1)]
        extra = self._extra if loss < 1e3 else 0
        self._losses[run].display(figure(loss, self._decimals, extra).text)
