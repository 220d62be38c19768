"""Two of a step's gradients as one arrow, on the map of the loss over their two parameters."""

from dataclasses import dataclass, replace
from functools import cached_property

import contourpy
import numpy as np

from nnlecture.engine import Array, mean_loss
from nnlecture.maths.expression import Quantity
from nnlecture.maths.step import Edge, WorkedStep

REACH = 1.5  # of the map, to each side of where the parameters stand
GRID = 25
CONTOURS = 11


@dataclass(frozen=True)
class Direction:
    """Both axes have the same scale, so the arrow is square to the contours."""

    step: WorkedStep
    edges: list[Edge]  # two; or one, beside its neuron's bias

    @classmethod
    def of(cls, step: WorkedStep, edges: list[Edge]) -> Direction | None:
        """Over the steepest of these weights. None if there is no slope, or no second parameter."""
        steepest = sorted(edges, key=lambda edge: -abs(edge.gradient.value))[:2]
        has_two = len(steepest) == 2 or bool(step.biased)
        return cls(step, steepest) if steepest and has_two and steepest[0].gradient.value else None

    @property
    def parameters(self) -> list[Quantity]:
        return [*(edge.weight for edge in self.edges), self.edges[0].neuron.bias][:2]

    @property
    def gradients(self) -> list[Quantity]:
        return [*(edge.gradient for edge in self.edges), self.edges[0].neuron.bias_gradient][:2]

    @cached_property
    def losses(self) -> Array:
        """The worked row's, with the first parameter across and the second up from row 0."""
        moves = np.linspace(-REACH, REACH, GRID)
        with np.errstate(over="ignore", invalid="ignore"):
            return np.nan_to_num([[self._loss(across, up) for across in moves] for up in moves])

    @property
    def contours(self) -> list[Array]:
        """Lines of equal loss, in the unit square."""
        places = np.linspace(0, 1, GRID)
        tracer = contourpy.contour_generator(places, places, self.losses)
        levels = np.linspace(self.losses.min(), self.losses.max(), CONTOURS + 2)[1:-1]
        return [np.asarray(line) for level in levels for line in tracer.lines(level)]

    def _loss(self, *moves: float) -> float:
        step, network = self.step, self.step.network
        for edge, move in zip(self.edges, moves, strict=False):
            network = network.with_weight(*edge.place, edge.weight.value + move)
        if len(self.edges) == 1:
            neuron, biases = self.edges[0].neuron, [layer.copy() for layer in network.biases]
            biases[neuron.layer][neuron.index] += moves[1]
            network = replace(network, biases=tuple(biases))
        return mean_loss(network, step.loss_name, step.record.x, step.record.y)
