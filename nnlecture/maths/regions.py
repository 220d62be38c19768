"""What a network answers all over a plane: its regions, their borders and their shades."""

from dataclasses import dataclass

import contourpy
import numpy as np

from nnlecture.engine import Array, Network
from nnlecture.lesson.dataset import Dataset
from nnlecture.maths.planes import Range
from nnlecture.theme import Theme, rgb

__all__ = ["Answers", "Range", "Regions", "grade_colours", "grades", "layers_of", "square_grid"]

GRID = 72
LEVELS = (-0.6, -0.2, 0.2, 0.6)  # the grades of an amount at which lines are drawn
HUGE = 1e150  # a diverging run's numbers are held here, where their squares still fit
_SHADE = (0.07, 0.4)  # how much of its colour a region has: at its border, and where it is sure


def layers_of(network: Network, x: Array) -> list[Array]:
    """The inputs, then each layer's outputs. They stay finite however training went."""
    with np.errstate(over="ignore", invalid="ignore"):
        return [np.nan_to_num(a).clip(-HUGE, HUGE) for a in network.forward(x)[1]]


def square_grid(size: int = GRID) -> Array:
    """Points of the unit square, as rows by columns. The first row is the lowest."""
    return np.stack(np.meshgrid(*[np.linspace(0, 1, size)] * 2), axis=-1)


def grades(data: Dataset, outputs: Array) -> Array:
    """The first amount, from −1 at the data's least to 1 at its greatest."""
    low, high = data.y[:, 0].min(), data.y[:, 0].max()
    return np.asarray((outputs[..., 0] - (low + high) / 2) / ((high - low) / 2 or 0.5))


def grade_colours(theme: Theme, grade: Array) -> Array:
    """From one hue for the least amount, through the muted colour, to another for the greatest."""
    stops = np.array([rgb(theme.classes[0]), rgb(theme["muted"]), rgb(theme.classes[1])])
    return np.stack([np.interp(grade, (-1, 0, 1), channel) for channel in stops.T], axis=-1)


@dataclass(frozen=True, eq=False)
class Answers:
    """A network's outputs on a `square_grid`. Lines and rings lie in the unit square."""

    data: Dataset
    outputs: Array

    @property
    def leads(self) -> Array:
        """For each class, how far it is ahead of its nearest rival; for amounts, low and high."""
        if not self.data.classes:
            return grades(self.data, self.outputs).clip(-9, 9)[..., np.newaxis] * [-1, 1]
        if self.data.task == "binary":
            return (2 * self.outputs - 1) * [-1, 1]
        ranked = np.sort(self.outputs, axis=-1)
        best, second = ranked[..., -1:], ranked[..., -2:-1]
        return self.outputs - np.where(self.outputs == best, second, best)

    def shades(self, theme: Theme) -> Array:
        """An RGB picture, top row first: each class's colour, stronger where it leads by more."""
        leads, background = self.leads[::-1], rgb(theme["background"])
        inks = np.array([rgb(colour) - background for colour in theme.classes])
        chosen = leads.argmax(axis=-1)
        strength = np.interp(np.take_along_axis(leads, chosen[..., np.newaxis], -1), (0, 1), _SHADE)
        return np.asarray(background + strength * inks[chosen])

    def borders(self) -> list[Array]:
        """The lines on which it is undecided; for amounts, lines of equal prediction."""
        leads = np.moveaxis(self.leads, -1, 0)[1:]
        levels = (0,) if self.data.classes else LEVELS
        return [line for lead in leads for level in levels for line in level_lines(lead, level)]

    def outlines(self, margins: tuple[float, ...]) -> list[list[list[Array]]]:
        """For each class and margin, the closed rings round where it leads by at least that."""
        tracers = [_tracer(lead) for lead in np.moveaxis(self.leads, -1, 0)]
        return [[_rings(tracer, margin) for margin in margins] for tracer in tracers]


class Regions:
    """A network's outputs over the plane of a lesson's two inputs.

    >>> Regions(data, (70, 140), (5, 10)).answers(network).borders()
    """

    def __init__(self, data: Dataset, across: Range, up: Range, size: int = GRID) -> None:
        """The ranges are in the data's own units."""
        self._data, self._size = data, size
        self._low, self._high = np.transpose([across, up])

    def inputs(self, spots: Array) -> Array:
        """What the network is given for points of the unit square."""
        return self._data.x_scale.apply(self._own_units(spots))

    def maps(self, network: Network) -> list[Array]:
        """The inputs and then each layer, as rows by columns by neurons."""
        layers = layers_of(network, self.inputs(square_grid(self._size).reshape(-1, 2)))
        return [layer.reshape(self._size, self._size, -1) for layer in layers]

    def answers(self, network: Network) -> Answers:
        return Answers(self._data, self.maps(network)[-1])

    def _own_units(self, spots: Array) -> Array:
        return np.asarray(self._low + spots * (self._high - self._low))


def level_lines(values: Array, level: float) -> list[Array]:
    """Where values on a `square_grid` equal the level."""
    return [np.asarray(line) for line in _tracer(values).lines(level)]


def _tracer(values: Array) -> contourpy.ContourGenerator:
    side = np.linspace(0, 1, len(values))
    return contourpy.contour_generator(side, side, values)


def _rings(tracer: contourpy.ContourGenerator, margin: float) -> list[Array]:
    points, offsets = tracer.filled(margin, np.inf)[:2]
    return [
        ring
        for piece, starts in zip(points, offsets, strict=True)
        for ring in np.split(np.asarray(piece), np.asarray(starts)[1:-1])
    ]
