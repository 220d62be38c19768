"""Three learning rates, from one start and for the same number of steps, moving two weights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, count, islice
from typing import Literal, NamedTuple

import numpy as np

from nnlecture.engine import Array, Network, backpropagate, mean_loss
from nnlecture.lesson import Lesson
from nnlecture.maths.axes import padded
from nnlecture.maths.expression import Quantity
from nnlecture.maths.landscape import Surface, affordable_rows, jolts
from nnlecture.maths.loss_charts import LossHistory
from nnlecture.maths.step import WorkedStep

type Outcome = Literal["crawls", "descends", "zigzags", "bounces", "stranded", "explodes"]

type Moral = Literal["balance", "too-large", "only-for-two", "forgiving"]

_LENGTHS = (10, 20, 50, 100)  # of a race, in steps
_MOST_OF_IT = 0.9  # of a fall in the loss
_WELL_SHORT = 0.6
_NOTICED = 0.02
_FASTER_RATES = 9  # tried in search of one that is too large: up to 1,000 times ours
_SLOWER_RATES = 120
_RUNAWAY = 10  # times the highest loss of the first half
_WORTH_A_RACE = 0.002  # of the first loss: the least that the middle rate must gain
_FAR = 8  # times the ground that the middle rate covers: the map follows the large one so far


@dataclass(frozen=True, eq=False)
class Run:
    rate: float
    path: Array  # the two weights at the start, and after each step until they overflow
    losses: Array
    overflows: bool

    @property
    def fall(self) -> float:
        return float(self.losses[0] - self.losses[-1])

    @property
    def explodes(self) -> bool:
        early = self.losses[: len(self.losses) // 2 + 1].max()
        return self.overflows or bool(self.losses[-1] / _RUNAWAY > early)

    @property
    def overshoots(self) -> bool:
        """Whether any step went noticeably uphill."""
        noticed = _NOTICED * (self.losses[0] - self.losses.min()) + 1e-12 * self.losses[0]
        return self.explodes or bool(np.diff(self.losses).max() > noticed)

    def outcome(self, best_fall: float) -> Outcome:
        if self.explodes:
            return "explodes"
        if not self.overshoots:
            return "descends" if self.fall >= _WELL_SHORT * best_fall else "crawls"
        if self.fall > 0 and self.fall >= _MOST_OF_IT * best_fall:
            return "zigzags"
        strides = np.abs(np.diff(self.path, axis=0)).max(axis=1)
        return "stranded" if strides[-5:].max() < _NOTICED * strides.max() else "bounces"


@dataclass(frozen=True, eq=False)
class Race:
    """Gradient descent on the mean loss, with all but two of the first network's weights held.

    >>> race = Race.of(Lesson.load())
    >>> [(run.rate, race.outcome(run)) for run in race.runs]
    """

    slice: Slice
    steps: int
    runs: tuple[Run, Run, Run]  # by rate, the smallest first
    ours: Run  # the middle one; or the last, if the lesson's own rate is too large
    suits_all: bool = True  # our rate also goes downhill when every weight moves

    @classmethod
    def of(cls, lesson: Lesson) -> Race | None:
        """On the pair that tells the rates apart best. None if there is no way down to race."""
        rate = lesson.settings.training.learning_rate
        races: list[Race] = []
        for pair, is_spare in _slices(lesson):
            if is_spare and races:
                break
            if pair.has_bias and any(race._has_a_loser for race in races):
                break
            race = cls._on(pair, rate)
            if race.runs[1].fall > _WORTH_A_RACE * race.runs[1].losses[0]:
                races.append(race)
        if not races:
            return None
        overshoots = lesson.step_after.loss > lesson.step.loss or lesson.verdict == "diverged"
        # Batches jolt the loss about at any rate.
        overshoots |= lesson.settings.training.batch == "all" and jolts(lesson.training.history)
        return replace(max(races, key=lambda race: race._clarity), suits_all=not overshoots)

    @classmethod
    def _on(cls, pair: Slice, rate: float) -> Race:
        def settles(run: Run) -> bool:
            return run.outcome(run.losses[0] - run.losses.min()) in ("descends", "zigzags")

        slower = [rate, *islice(_round_rates(rate / 2, -1), _SLOWER_RATES)]
        trials = (pair.run(each, _LENGTHS[-1]) for each in slower)
        trial = next(filter(settles, trials), None) or pair.run(rate, _LENGTHS[-1])
        fallen = trial.losses[0] - trial.losses
        steps = next(
            (n for n in _LENGTHS if n < len(fallen) and fallen[n] >= _MOST_OF_IT * trial.fall),
            _LENGTHS[-1],
        )
        middle = pair.run(trial.rate, steps)
        timid = (pair.run(middle.rate / 10**power, steps) for power in (1, 2, 3))
        small = next((run for run in timid if run.fall < _WELL_SHORT * middle.fall), None)
        small = small or pair.run(middle.rate / 10, steps)
        if middle.rate != rate:
            ours = pair.run(rate, steps)
            return cls(pair, steps, (small, middle, ours), ours)
        faster = (pair.run(r, steps) for r in islice(_round_rates(2 * rate, 1), _FASTER_RATES))
        worse = (run for run in faster if run.fall < _MOST_OF_IT * middle.fall)
        large = next(worse, None) or pair.run(10 * rate, steps)
        return cls(pair, steps, (small, middle, large), middle)

    @cached_property
    def surface(self) -> Surface:
        return Surface.around(self._worth_showing, self.slice.loss)

    def path(self, run: Run) -> Array:
        """On the surface's map."""
        return self.surface.on_map(run.path)

    def outcome(self, run: Run) -> Outcome:
        _, middle, large = self.runs
        if run is large and not run.overshoots and run.fall < _MOST_OF_IT * middle.fall:
            return "stranded"  # one leap took it a little lower, onto a plain
        return run.outcome(max(middle.fall, run.fall))

    @property
    def moral(self) -> Moral:
        if self.ours is self.runs[2]:
            return "too-large"
        if not self.suits_all:
            return "only-for-two"
        return "forgiving" if self.outcome(self.runs[2]) == "descends" else "balance"

    @property
    def scales(self) -> LossHistory:
        """Close round the three loss curves. One that explodes goes off the top."""
        scales = LossHistory(self.runs[0].losses)
        losses = np.concatenate([run.losses for run in self.runs])
        ceiling = 2 * losses[0] - losses.min() if self.runs[2].explodes else np.inf
        low, high = padded(losses.clip(max=ceiling))
        scales.up = max(0, low), high
        return scales

    @property
    def _has_a_loser(self) -> bool:
        return self.outcome(self.runs[2]) in ("bounces", "stranded", "explodes")

    @property
    def _clarity(self) -> tuple[bool, bool, float]:
        """A race is clear if the large rate loses, and the middle one crosses much of the map."""
        _, middle, large = self.runs
        followed = large.path[: 2 if large.explodes else None]
        extent = np.ptp(np.vstack([middle.path, followed]), axis=0).max()
        share = np.ptp(middle.path, axis=0).max() / (extent or 1)
        return self.ours is large, self._has_a_loser, float(share)

    @property
    def _worth_showing(self) -> Array:
        """All of the middle run, and the large one's first step and those that stay near."""
        _, middle, large = self.runs
        distances = np.maximum.accumulate(np.abs(large.path - large.path[0]).max(axis=1))
        reach = _FAR * np.ptp(middle.path, axis=0).max() / (2 if large.explodes else 1)
        near = distances <= max(reach, *distances[:2].clip(max=_FAR * reach))
        return np.vstack([middle.path, large.path[near]])


class _Parameter(NamedTuple):
    quantity: Quantity
    layer: int  # counted from the end, as −1 or −2
    source: int  # −1 for a bias
    neuron: int


@dataclass(frozen=True, eq=False)
class Slice:
    """The mean loss against two parameters of a network's last layers."""

    head: Network
    x: Array
    y: Array
    loss_name: str
    train_biases: bool
    pair: tuple[_Parameter, _Parameter]

    @property
    def axes(self) -> list[Quantity]:
        return [parameter.quantity for parameter in self.pair]

    @property
    def has_bias(self) -> bool:
        return self.pair[1].source < 0

    @property
    def start(self) -> Array:
        return np.array([quantity.value for quantity in self.axes])

    def loss(self, point: Array) -> float:
        return mean_loss(self._at(point), self.loss_name, self.x, self.y)

    def measure(self, point: Array) -> tuple[float, Array]:
        """The loss, and its two slopes."""
        step = backpropagate(self._at(point), self.loss_name, self.x, self.y)
        slopes = [
            step.layers[layer].grad_weights[source, neuron]
            if source >= 0
            else step.layers[layer].grad_biases[neuron] * self.train_biases
            for _, layer, source, neuron in self.pair
        ]
        return step.loss, np.array(slopes)

    def run(self, rate: float, steps: int) -> Run:
        point, path, losses = self.start, [], []
        with np.errstate(over="ignore", invalid="ignore"):
            for _ in range(steps + 1):
                loss, slopes = self.measure(point)
                if not math.isfinite(loss):
                    break
                path.append(point)
                losses.append(loss)
                point = point - rate * slopes
        return Run(rate, np.array(path), np.array(losses), overflows=len(path) <= steps)

    def _at(self, point: Array) -> Network:
        weights, biases = [*map(np.copy, self.head.weights)], [*map(np.copy, self.head.biases)]
        for (_, layer, source, neuron), value in zip(self.pair, point, strict=True):
            (weights[layer][source] if source >= 0 else biases[layer])[neuron] = value
        return replace(self.head, weights=tuple(weights), biases=tuple(biases))


def _slices(lesson: Lesson) -> Iterator[tuple[Slice, bool]]:
    """Pairs among the weights that the lecture has worked on, and then pairs with the bias.

    The last is a spare, for when those hardly matter: the two steepest of the output layer.
    """
    network, step, training = lesson.network, WorkedStep(lesson), lesson.settings.training
    head = replace(network, weights=network.weights[-2:], biases=network.biases[-2:])
    x, y = affordable_rows(lesson, head)
    x = network.forward(x)[1][-1 - len(head.weights)]
    output, layers = step.last_edge.neuron, len(network.weights)
    edges = list(dict.fromkeys([*step.route[-2:], *output.incoming]))[:3]
    slopes = np.abs(backpropagate(head, training.loss, x, y).layers[-1].grad_weights)
    last = [edge for neuron in step.outputs for edge in neuron.incoming]
    steepest = sorted(last, key=lambda edge: -slopes[edge.place[1:]])[:2]
    weights, spares = (
        [_Parameter(e.weight, e.neuron.layer - layers, *e.place[1:]) for e in chosen]
        for chosen in (edges, steepest)
    )
    bias = _Parameter(output.bias, -1, -1, output.index)
    pairs = [*combinations(weights, 2), *((weight, bias) for weight in weights)]
    for place, pair in enumerate([*pairs, *combinations(spares, 2)]):
        candidate = Slice(head, x, y, training.loss, training.train_biases, pair)
        if np.abs(candidate.measure(candidate.start)[1]).max() > 1e-9:
            yield candidate, place >= len(pairs)


def _round_rates(start: float, way: int) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from `start` upward (1) or downward (−1)."""
    for power in count(math.floor(math.log10(start)), way):
        for digit in (1, 2, 5)[::way]:
            if way * ((rate := float(f"{digit}e{power}")) - start) >= 0:
                yield rate
