"""The network as the handouts show it. Their template only places it."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from nnlecture.maths import Edge, Neuron, Wording, WorkedStep
from nnlecture.publish.phrases import symbol
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.charts import NAME_LENGTH
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.working import is_small

MOST_DRAWN = 5  # places in a column, the dots included


def network_drawing(
    step: WorkedStep,
    along: Callable[[Edge], object],
    below: Callable[[Neuron], object] = lambda neuron: None,
) -> Drawing:
    """Labels for below each neuron, and along each edge that has room for one."""
    columns = [_drawn(on_path) for on_path in step.path]
    data = step.lesson.data
    inputs = None if data.image else [column.name for column in data.features]
    outputs = Wording(step.lesson).output_names

    def node(neuron: Neuron) -> Drawing:
        names = inputs if neuron.is_input else outputs if neuron.is_output else None
        return {
            "inside": symbol(neuron.a),
            "below": below(neuron),
            "name": names and shortened(names[neuron.index], NAME_LENGTH),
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
