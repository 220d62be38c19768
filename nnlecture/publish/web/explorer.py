"""The explorer: training at several rates, drawn ahead of time so that the page only replays it."""

import math
from typing import Any

import numpy as np

from nnlecture.engine import outline
from nnlecture.lesson import Lesson
from nnlecture.lesson.score import Marks
from nnlecture.maths import Wording
from nnlecture.maths.rounding import as_typed, figure
from nnlecture.publish.web.panels import Panels
from nnlecture.publish.web.plots import Axis, axis, loss_ceiling, on_frame, path
from nnlecture.publish.web.rates import Run, best_of, epochs_for, ladder
from nnlecture.publish.web.stored import stored

STOPS = 48  # of the slider
CURVE_POINTS = 160


def explorer_of(lesson: Lesson) -> dict[str, Any]:
    return dict(stored(_explorer, lesson, "explorer"))


def _explorer(lesson: Lesson) -> dict[str, Any]:
    runs, epochs, say = ladder(lesson), epochs_for(lesson), lesson.script
    best = best_of(runs)
    panels = Panels(lesson, best.networks[max(best.networks)])
    chart = _LossChart(runs, epochs)
    stages = _stops(runs)
    return {
        "epochs": epochs,
        "is_cut_short": epochs < lesson.settings.training.epochs,
        "forms": {"answers": panels.answer_form, "neurons": panels.neuron_form},
        "answers": panels.answers(),
        "layers": panels.layers(),
        "classes": list(zip(lesson.data.short_classes, lesson.theme.classes, strict=False)),
        "loss": {
            "across": Axis(name=say("page.explorer.axes.epoch"), ticks=chart.epoch_ticks(lesson)),
            "up": axis(say("page.explorer.axes.loss"), (0, chart.top), most=4),
        },
        "stops": [
            say("page.explorer.epoch", count=stage - 1) if stage else say("page.explorer.start")
            for stage in stages
        ],
        "rates": [_rate(run, best, lesson) | {"curve": chart.curve(run)} for run in runs],
        "runs": [_replay(run, stages, panels, chart, lesson) for run in runs],
    }


def _stops(runs: list[Run]) -> list[int]:
    """Stages that the longest run has kept, evenly spread along the loss chart."""
    kept = np.array(list(max(runs, key=lambda run: len(run.losses)).networks))
    wanted = np.geomspace(1, kept[-1] + 1, 2 * STOPS) - 1
    gaps = kept - wanted[:, np.newaxis]
    closest = np.abs(gaps).argmin(axis=1)
    nearest = np.unique(kept[closest])
    places = np.linspace(0, len(nearest) - 1, min(STOPS, len(nearest))).round().astype(int)
    return sorted({*nearest[places].tolist(), *kept[:2].tolist()})


def _rate(run: Run, best: Run, lesson: Lesson) -> dict[str, Any]:
    say, course = lesson.script, run.course(best)
    first, last = (_loss(loss, lesson) for loss in run.losses[[0, -1]])
    return {
        "rate": as_typed(run.rate).text,
        "is_own": run.rate == lesson.settings.training.learning_rate,
        "name": say(f"page.explorer.courses.{course}.name"),
        "story": say(f"page.explorer.courses.{course}.story", first=first, last=last),
    }


def _replay(
    run: Run, stages: list[int], panels: Panels, chart: _LossChart, lesson: Lesson
) -> dict[str, Any]:
    """A run that overflows stays on its last network, and says so."""
    reached = [max(kept for kept in run.networks if kept <= stage) for stage in stages]
    networks = [run.networks[stage] for stage in reached]
    say, data = lesson.script, lesson.data

    def reading(stage: int) -> str:
        if stage >= len(run.losses):
            return say("page.explorer.readings.overflowed")
        loss, marks = _loss(run.losses[stage], lesson), Marks.of_network(data, run.networks[stage])
        if data.classes:
            counts = {"right": marks.right, "count": marks.rows}
            return say("page.explorer.readings.classes", loss=loss, **counts)
        miss = Wording(lesson).amount(figure(marks.value, 0), data.targets[0])
        return say("page.explorer.readings.amounts", loss=loss, miss=miss)

    return {
        "films": panels.films(networks),
        "readings": [reading(stage) for stage in stages],
        "marks": on_frame(chart.points(run, reached).clip(0, 1)),
    }


def _loss(value: float, lesson: Lesson) -> str:
    return figure(value, lesson.settings.style.decimals).text


class _LossChart:
    """Every run on the same axes. Epochs go by ratios, since most happens early."""

    def __init__(self, runs: list[Run], epochs: int) -> None:
        self._epochs = epochs
        self.top = loss_ceiling([run.losses for run in runs])

    def points(self, run: Run, stages: list[int]) -> Any:
        across = np.log1p(stages) / math.log(self._epochs + 2)
        up = run.losses[stages].clip(max=20 * self.top) / self.top
        return np.column_stack([across, up])

    def curve(self, run: Run) -> str:
        early = np.geomspace(1, len(run.losses), CURVE_POINTS // 2).astype(int) - 1
        stages = {*early.tolist(), *(stage for stage, _ in outline(run.losses, CURVE_POINTS))}
        return path([self.points(run, sorted(stages))])

    def epoch_ticks(self, lesson: Lesson) -> list[tuple[float, str]]:
        powers = [10**power for power in range(len(str(self._epochs)))]
        return [
            (
                math.log(epoch + 2, self._epochs + 2),
                lesson.script("page.explorer.axes.count", count=epoch),
            )
            for epoch in (0, *powers[len(powers) > 2 :])
        ]
