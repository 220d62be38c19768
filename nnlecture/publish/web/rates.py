"""The lesson's training at other learning rates, from one that crawls to one that fails."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from nnlecture.engine import Array, Network, Training, descend, mean_loss, train
from nnlecture.lesson import Lesson
from nnlecture.lesson.schedule import descent_of

Course = Literal["crawls", "slow", "works", "jumpy", "overshoots", "fails", "diverges", "still"]

MOST_RUNS = 6
MOST_RUNGS = 7  # in either direction
# Each run is cut short at these, so that the page costs a big lesson a few seconds and no more.
MOST_UPDATES, MOST_WORK, FEWEST_EPOCHS = 6000, 2e9, 3
_NEURON_WORK = 50  # an activation and its slope cost about as much as so many weights
_LITTLE, _NEARLY_ALL = 0.5, 0.9  # of the greatest fall in the loss
_NOTICEABLE = 0.05  # of the first loss


@dataclass(frozen=True, eq=False)
class Run:
    """The lecture's run at one rate. Its stage 0 is the start, and stage n + 1 is epoch n."""

    rate: float
    losses: Array  # at each stage, up to the last that is finite
    networks: dict[int, Network]  # at some of the stages
    overflows: bool

    @property
    def fall(self) -> float:
        return -np.inf if self.overflows else float(self.losses[0] - self.losses[-1])

    def course(self, best: Run) -> Course:
        """How it goes, beside the run whose loss falls furthest."""
        first = self.losses[0]
        if self.fall < -first:
            return "diverges"
        if best.fall <= _NOTICEABLE * first:
            return "fails" if self.fall < -_NOTICEABLE * first else "still"
        share, is_lower = self.fall / best.fall, self.rate < best.rate
        if share < _LITTLE:
            return "crawls" if is_lower else "fails"
        if share < _NEARLY_ALL:
            return "slow" if is_lower else "overshoots"
        return "jumpy" if (np.diff(self.losses[1:]) > _NOTICEABLE * first).any() else "works"


def epochs_for(lesson: Lesson) -> int:
    """The lesson's own number, unless that would take too long."""
    network, training, rows = lesson.network, lesson.settings.training, len(lesson.data.x)
    work = sum(weights.size for weights in network.weights) + _NEURON_WORK * sum(network.sizes[1:])
    updates = -(-rows // training.batch) if isinstance(training.batch, int) else 1
    affordable = min(MOST_UPDATES // updates, int(MOST_WORK / (rows * work)))
    return min(training.epochs, max(FEWEST_EPOCHS, affordable))


def ladder(lesson: Lesson) -> list[Run]:
    """Runs whose rates differ by powers of ten, lowest first. The lesson's own is among them."""
    own = lesson.settings.training.learning_rate
    runs = [_run_at(own, lesson)]
    for factor, ends in ((10, ("fails", "diverges")), (0.1, ("crawls", "still"))):
        last = runs[0]
        for _ in range(MOST_RUNGS):
            if last.course(best_of(runs)) in ends and (factor > 1 or last is not runs[0]):
                break
            before, last = last, _run_at(float(f"{last.rate * factor:.6g}"), lesson)
            if factor > 1 and before.course(best_of(runs)) == "overshoots" and _alike(before, last):
                break  # its neurons are stuck, as they would be at any larger rate
            runs.append(last)
    runs.sort(key=lambda run: run.rate)
    best = best_of(runs)
    while len(runs) > MOST_RUNS:
        courses = [run.course(best) for run in runs]
        spare = [run for run in runs[1:-1] if run is not best and run.rate != own]
        runs.remove(max(spare, key=lambda run: courses.count(run.course(best))))
    return runs


def _alike(run: Run, other: Run) -> bool:
    return bool(np.isclose(run.fall, other.fall, rtol=_NOTICEABLE))


def best_of(runs: list[Run]) -> Run:
    return max(runs, key=lambda run: run.fall)


def _run_at(rate: float, lesson: Lesson) -> Run:
    data, settings = lesson.data, lesson.settings
    first = mean_loss(lesson.network, settings.training.loss, data.x, data.y)
    try:
        training = _training_at(rate, lesson)
    except OverflowError:
        return Run(rate, np.array([first]), {0: lesson.network}, overflows=True)
    networks = {0: lesson.network} | {n + 1: each for n, each in training.snapshots.items()}
    return Run(rate, np.array([first, *training.history]), networks, training.diverged)


def _training_at(rate: float, lesson: Lesson) -> Training:
    """As in the lecture: the worked step, and then the epochs."""
    settings, epochs = lesson.settings, epochs_for(lesson)
    if (rate, epochs) == (settings.training.learning_rate, settings.training.epochs):
        return lesson.training
    descent = replace(descent_of(settings.training, settings.seed), rate=rate)
    start = descend(lesson.step, rate, descent.train_biases)
    return train(start, lesson.data.x, lesson.data.y, descent, epochs)
