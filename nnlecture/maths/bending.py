"""The data as the last hidden layer hands it on: a bent plane, on which straight lines suffice."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths.axes import ticks
from nnlecture.maths.planes import Range, RowPlane, around, in_square
from nnlecture.maths.regions import HUGE, Answers, Regions, layers_of, square_grid
from nnlecture.maths.sampling import apart

# "exact": two inputs and one hidden layer of two, so that nothing is left out.
# "flat": a flat view of a layer of any width. "line": one input, with the amount kept upright.
Form = Literal["exact", "flat", "line"]

GRID_LINES = 24  # at most, each way
GRID_STEPS = 85  # points along each
MOST_PARTED = 3  # the borders between more classes do not fit in one flat view
_MARGIN = 0.05


@dataclass(frozen=True, eq=False)
class View:
    """A flat view of one network's last hidden layer."""

    network: Network
    axes: Array  # a column for across and one for up, with a row for each neuron
    across: Range
    up: Range

    def spots(self, x: Array) -> Array:
        """Where these inputs land, in the unit square."""
        return in_square(layers_of(self.network, x)[-2] @ self.axes, self.across, self.up)

    def outputs(self, spots: Array) -> Array:
        """What the output layer makes of points in the view."""
        low, high = np.transpose([self.across, self.up])
        network, hidden = self.network, (low + spots * (high - low)) @ self.axes.T
        with np.errstate(over="ignore", invalid="ignore"):
            z = hidden @ network.weights[-1] + network.biases[-1]
            return np.nan_to_num(network.functions[-1].apply(z)).clip(-HUGE, HUGE)


class BentPlane:
    """The rows and a grid, before and after the hidden layers. All points lie in the unit square.

    >>> bent = BentPlane(lesson.data, lesson.training.final)
    >>> bent.rows(bent.trained), bent.grid(bent.trained), bent.answers(bent.trained).borders()
    """

    def __init__(self, data: Dataset, network: Network) -> None:
        """The network has a hidden layer."""
        self.data, self.plane = data, RowPlane.of(data, of_inputs=True)
        self._inputs = len(data.features)
        self.form: Form = "exact" if network.sizes[:-1] == (2, 2) else "flat"
        if self._inputs == 1 and not data.classes:
            self.form = "line"
        self.regions = Regions(data, self.plane.across, self.plane.up)
        self._x = data.x[self.plane.rows]
        self.lines = self._lines()  # the grid as it starts: lines by points by 2
        self._hints = self._directions(network)
        self.trained = self.view(network)
        landed = self._landed(self.trained)
        # Rows that land on one another part inwards, never past what a neuron can give.
        inner = landed + (landed - 0.5) * 2 * _MARGIN
        self._nudges = (apart(inner.clip(0, 1)) - inner.clip(0, 1)) / (1 + 2 * _MARGIN)
        if data.classes and self.has_borders:  # nor across a border
            answers = [
                data.classify(self.trained.outputs(landed + n * self._nudges)) for n in (0, 1, -1)
            ]
            self._nudges *= np.select(
                [answers[1] == answers[0], answers[2] == answers[0]], [1, -1]
            )[:, None]

    @cached_property
    def start(self) -> Array:
        """Where the rows stand at first: on the data's plane, or in a flat view of pixels."""
        if not self.data.image:
            return self.plane.spots
        centred = self._x - self._x.mean(axis=0)
        points = np.pad(np.linalg.svd(centred, full_matrices=False).U, ((0, 0), (0, 1)))[:, :2]
        return apart(in_square(points, around(points[:, 0]), around(points[:, 1])))

    @property
    def has_plane(self) -> bool:
        """Whether the data's plane holds every input."""
        return self._inputs == 2

    @property
    def has_borders(self) -> bool:
        """Whether the view holds all that decides the answer, so that its regions are exact."""
        return self.form != "line" and len(self.data.classes) <= MOST_PARTED

    def view(self, network: Network) -> View:
        """Across runs the direction that the output reads; up, what else varies the most."""
        if self.form == "exact":
            # Either neuron may run across, so choose the one that does not turn the plane over.
            axes = np.eye(2)[:, :: -1 if np.linalg.slogdet(network.weights[0]).sign < 0 else 1]
        else:
            mixes, spare = self._hints
            axes = _square_up(np.hstack([_unit(network.weights[-1]) @ mixes, spare]))
        x = np.vstack([self._x, self._grid_inputs()])
        across, up = (around(along, _MARGIN) for along in (layers_of(network, x)[-2] @ axes).T)
        return View(network, axes, across, up)

    def rows(self, view: View) -> Array:
        """A spot for each of `plane.rows`."""
        return np.asarray(self._landed(view) + self._nudges)

    def landing(self, spots: Array, view: View) -> Array:
        """Where points of the data's plane land, if it `has_plane` or has only one input."""
        if not len(spots):
            return spots
        landed = view.spots(self._inputs_at(spots))
        if self.form == "line":
            landed[:, 1] = spots[:, 1]
        return landed

    def grid(self, view: View) -> Array:
        """Where `lines` land."""
        return self.landing(self.lines.reshape(-1, 2), view).reshape(self.lines.shape)

    def answers(self, view: View) -> Answers:
        return Answers(self.data, view.outputs(square_grid()))

    def fit(self) -> list[Array]:
        """In the "line" form: the trained network's curve, as far as it is on the plot."""
        spots = np.column_stack([np.linspace(0, 1, GRID_STEPS)] * 2)
        outputs = layers_of(self.trained.network, self._inputs_at(spots))[-1]
        spots[:, 1] = (self.data.y_scale.undo(outputs)[:, 0] - self.plane.up[0]) / np.ptp(
            self.plane.up
        )
        inside = np.abs(spots[:, 1] - 0.5) <= 0.5
        runs = np.split(np.arange(GRID_STEPS), np.flatnonzero(np.diff(inside)) + 1)
        return [spots[run] for run in runs if inside[run[0]] and len(run) > 1]

    def turned(self, spots: Array, stage: float) -> Array:
        """In the "exact" form: points as they start at stage 0, and as the two sums at 1."""
        # A turn and a stretch, each a share of the way: a straight blend could pass through a line.
        u, sizes, whole = self._turn_and_stretch
        angle = stage * whole
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        matrix = (u * (1 + stage * (sizes - 1))) @ u.T @ turn
        reach = np.abs(matrix).sum(axis=0).max()
        return np.asarray(0.5 + (spots - 0.5) @ matrix / max(1, reach))

    @cached_property
    def _turn_and_stretch(self) -> tuple[Array, Array, float]:
        """The directions in which the weights stretch the plane, by how much, and their turn."""
        corners = in_square(self._sums(np.array([[0.0, 0], [1, 0], [0, 1]])), *self.sum_ranges)
        u, sizes, v = np.linalg.svd(corners[1:] - corners[0])
        if np.linalg.det(u @ v) < 0:  # only when the plane is pressed flat
            u[:, 1] *= -1
        cosine, sine = (u @ v)[0]
        return u, sizes, float(np.arctan2(sine, cosine))

    @property
    def sum_ranges(self) -> tuple[Range, Range]:
        """In the "exact" form: how far the two neurons' sums reach over the plane."""
        across, up = self._sums(square_grid(2).reshape(-1, 2)).T
        return around(across, _MARGIN), around(up, _MARGIN)

    @property
    def neurons(self) -> tuple[int, int]:
        """In the "exact" form: the neuron that runs across, and the one that runs up."""
        across = int(self.trained.axes[:, 0].argmax())
        return across, 1 - across

    def _sums(self, spots: Array) -> Array:
        network = self.trained.network
        sums = self._inputs_at(spots) @ network.weights[0] + network.biases[0]
        return np.asarray(sums @ self.trained.axes)

    def _landed(self, view: View) -> Array:
        spots = view.spots(self._x)
        if self.form == "line":
            spots[:, 1] = self.plane.spots[:, 1]
        elif not view.axes[:, 1].any():  # a layer of one neuron has no second direction
            spots[:, 1] = np.random.default_rng(0).permutation(np.linspace(0.2, 0.8, len(spots)))
        return spots

    def _inputs_at(self, spots: Array) -> Array:
        return self.data.x_scale.apply(self.plane.own_units(spots)[:, : self._inputs])

    def _grid_inputs(self) -> Array:
        return self._inputs_at(self.lines.reshape(-1, 2)) if len(self.lines) else self._x[:0]

    def _lines(self) -> Array:
        """At round values. A grid only means something where the plane holds every input."""
        along = np.linspace(0, 1, GRID_STEPS)

        def upright(places: Array) -> Array:
            return np.stack(np.meshgrid(places, along, indexing="ij"), axis=-1)

        if self.has_plane or self.form == "line":
            across, up = (_round_places(span) for span in (self.plane.across, self.plane.up))
            return np.concatenate([upright(across), upright(up)[..., ::-1]])
        return upright(np.array([0.5] if self._inputs == 1 else []))[..., ::-1]

    def _directions(self, network: Network) -> tuple[Array, Array]:
        """Mixes of the outputs whose weights give the view's axes, and a spare axis."""
        hidden = _unit(layers_of(network, self._x)[-2])
        hidden -= hidden.mean(axis=0)
        weights = _unit(network.weights[-1])
        mixes = np.eye(weights.shape[1])[:, :1]
        if self.data.task == "classes":  # only the differences between the scores count
            count = len(self.data.classes)
            mixes = np.linalg.svd(np.eye(count) - 1 / count)[0][:, :-1]
            mixes = mixes @ _chief_directions(hidden @ weights @ mixes)[:, :2]
        read = _square_up(weights @ mixes)
        return mixes, _chief_directions(hidden - hidden @ read @ read.T)


def _round_places(span: Range) -> Array:
    """Both ends of a range and the round values between, as shares of it."""
    return np.interp([span[0], *ticks(span, GRID_LINES), span[1]], span, (0, 1))


def _unit(values: Array) -> Array:
    return np.asarray(values / (np.abs(values).max() or 1))


def _chief_directions(points: Array) -> Array:
    """As columns, the one along which the points vary most first."""
    return np.linalg.eigh(points.T @ points).eigenvectors[:, ::-1]


def _square_up(directions: Array) -> Array:
    """Two unit columns at right angles that follow the first directions; zero if they run out."""
    axes, found = np.zeros((len(directions), 2)), 0
    for direction in directions.T:
        rest = direction - axes @ (direction @ axes)
        if found < 2 and (length := np.linalg.norm(rest)) > 1e-9:
            axes[:, found], found = rest / length, found + 1
    return axes
