"""The network as the handouts and the thumbnail show it. Their templates only place it."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from nnlecture.maths import Edge, Neuron, Quantity, Wording, WorkedStep
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.documents import Maths
from nnlecture.publish.working import is_small

MOST_DRAWN = 5  # places in a column, the dots included
NAME_LENGTH = 32

Drawing = dict[str, Any]


def number(quantity: Quantity) -> Maths:
    return Maths(quantity.figure().latex)


def symbol(quantity: Quantity) -> Maths:
    return Maths(quantity.symbol.latex)


def network_drawing(
    step: WorkedStep,
    inside: Callable[[Neuron], object],
    along: Callable[[Edge], object] = lambda edge: None,
    below: Callable[[Neuron], object] = lambda neuron: None,
) -> Drawing:
    """Labels for inside and below each neuron, and along each edge that has room for one."""
    columns = [_drawn(on_path) for on_path in step.path]
    inputs = [column.name for column in step.lesson.data.features]
    outputs = Wording(step.lesson).output_names
    heaviest = max(float(np.abs(weights).max()) for weights in step.network.weights) or 1.0

    def node(neuron: Neuron) -> Drawing:
        names = inputs if neuron.is_input else outputs if neuron.is_output else None
        return {
            "inside": inside(neuron),
            "below": below(neuron),
            "name": names and shortened(names[neuron.index], NAME_LENGTH),
            "level": min(1.0, abs(neuron.a.value)),
            "lit": neuron in step.path,
        }

    def link(edge: Edge, start: int, end: int) -> Drawing:
        lit = edge.source in step.path and edge.neuron in step.path
        fewer, more = sorted([len(edge.source.column), len(edge.neuron.column)])
        has_room = is_small(step) and (fewer == 1 or fewer * more <= 6)
        return {
            "layer": edge.neuron.layer,
            "start": start,
            "end": end,
            "weight": edge.weight.value / heaviest,
            "lit": lit,
            "label": along(edge) if lit or has_room else None,
        }

    links = [
        link(Edge(source, neuron), start, end)
        for sources, neurons in pairwise(columns)
        for start, source in enumerate(sources)
        for end, neuron in enumerate(neurons)
        if source and neuron
    ]
    return {
        "whole": is_small(step),
        "columns": [[neuron and node(neuron) for neuron in column] for column in columns],
        "edges": sorted(links, key=lambda drawn: drawn["lit"]),  # the path lies on top
    }


def _drawn(on_path: Neuron) -> Sequence[Neuron | None]:
    """The column of a neuron that must be seen. None stands for the neurons left out."""
    column = on_path.column
    if len(column) <= MOST_DRAWN:
        return column
    first = column[: MOST_DRAWN - 2]
    return [*first, None, column[-1] if on_path in first else on_path]
