"""The diagram's lettering: names of inputs and outputs, neurons' symbols, and column titles."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup, VMobject

from nnlecture.maths import Neuron, Wording, WorkedStep
from nnlecture.stage import geometry
from nnlecture.stage.layout import MEDIUM, NORMAL, SMALL, STAGE, Box, Depth, Layout, point, put
from nnlecture.stage.network.placement import SMALL_RADIUS, Column, place_columns
from nnlecture.stage.pen import Pen
from nnlecture.typeset.builtin import text_outline

NAME_WIDTH = 1.25
NAME_GAP = 0.14
WIDE_ZOOM = 1.35
TITLE_HEIGHT = 0.72  # kept clear for the titles, and for the symbols of the top neurons
LEFT, UNDER, RIGHT = -1, 0, 1


class Names:
    """The names of one end of the network, on one side of their neurons."""

    def __init__(self, pen: Pen, texts: Sequence[str], side: int, is_wide: bool) -> None:
        self._pen, self._side = pen, side
        across, size = (1 - side) / 2, NORMAL if is_wide and len(texts) <= 4 else SMALL
        # A name is never cut inside a word, unless that word would crowd the network out.
        words = (word for text in texts for word in text.replace("_", "_ ").split())
        longest = size * max((text_outline(word).advance for word in words), default=0)
        room = 2 * NAME_WIDTH if is_wide else np.clip(longest + 0.03, NAME_WIDTH, 1.3 * NAME_WIDTH)
        self._labels = [pen.label(text, None, size, "text", across, room, 2) for text in texts]
        width = max(Box.of(label).width for label in self._labels)
        self.margin = width + NAME_GAP if side else max(0, width / 2 - SMALL_RADIUS)

    def of(self, neuron: Neuron, column: Column) -> VGroup:
        label, centre = self._labels[neuron.index], column.centres[neuron]
        reach = column.radius + NAME_GAP
        if self._side:
            label.shift(centre + point(self._side * reach, 0))
        else:
            put(label, centre - point(0, reach), up=1)
        return self._pen.plated(label, pad=0.04)


def lettered_columns(
    pen: Pen, step: WorkedStep, layout: Layout
) -> tuple[list[Column], dict[Neuron, list[VMobject]]]:
    """The columns, standing between the names at each end, and each neuron's labels."""
    area, is_wide = layout.diagram, layout == Layout.NETWORK
    assert area is not None
    if layout == Layout.INSET:
        columns = place_columns(step, area, zoom=0)
        return columns, {neuron: [] for column in columns for neuron in column.centres}
    # In a small network the names go under the neurons, which leaves it more room.
    small = len(step.columns) <= 3 and not is_wide
    few_inputs = small and len(step.inputs) <= 2
    few_outputs = small and len(step.outputs) <= (2 if len(step.columns[-2]) <= 3 else 1)
    features = [column.name for column in step.lesson.data.features]
    inputs = Names(pen, features, UNDER if few_inputs else LEFT, is_wide)
    outputs = Names(
        pen, Wording(step.lesson).output_names, UNDER if few_outputs else RIGHT, is_wide
    )
    left, right = area.left + inputs.margin, area.right - outputs.margin
    room = Box(left, area.bottom, right, area.top - TITLE_HEIGHT)
    columns = place_columns(step, room, WIDE_ZOOM if is_wide else 1)
    labels: dict[Neuron, list[VMobject]] = {
        neuron: [_symbols(pen, neuron, column)] if column.roomy else []
        for column in columns
        for neuron in column.centres
    }
    for names, column in ((inputs, columns[0]), (outputs, columns[-1])):
        for neuron in column.centres:
            labels[neuron].append(names.of(neuron, column))
    return columns, labels


def _symbols(pen: Pen, neuron: Neuron, column: Column) -> VGroup:
    """For all that the neuron may hold. The diagram shows one at a time."""
    size = MEDIUM if len(column.centres) + len(column.dots) < 4 else SMALL
    size = max(size, column.value_size) if len(column.centres) < 3 else size
    at = column.centres[neuron] + point(0, column.radius + 0.1)
    held = [neuron.a] if neuron.is_input else [neuron.a, neuron.z]
    symbols = (put(pen.formula(quantity.term, size), at, up=0) for quantity in held)
    return pen.plated(VGroup(*symbols), pad=0.04)


def column_notes(pen: Pen, columns: list[Column], titled: bool) -> list[VGroup]:
    """For each column, its title and the dots for its missing neurons."""
    xs = [next(iter(column.centres.values()))[0] for column in columns]
    notes = [VGroup() for _ in columns]
    if titled:
        titles = {0: ("input", xs[0]), len(xs) - 1: ("output", xs[-1])}
        if len(xs) > 2:
            titles[1] = ("hidden", (xs[1] + xs[-2]) / 2)
        for place, (kind, x) in titles.items():
            title = pen.script(f"column.{kind}")
            notes[place].add(pen.label(title, point(x, STAGE.top - 0.2), role="muted"))
    for note, column in zip(notes, columns, strict=True):
        for middle in column.dots:
            spots = middle + np.array([point(0, y) for y in (-0.14, 0, 0.14)])
            dots = geometry.stamped(0.03 * geometry.UNIT_CIRCLE, spots)
            note.add(pen.shape(dots, "text", 0, 1, Depth.MARK))
    return notes
