"""The worked step in the notes: the network at each stage, and its curves."""

from collections.abc import Callable

import numpy as np

from nnlecture.lesson import Lesson
from nnlecture.maths import Edge, Neuron, Quantity, WorkedStep, descent
from nnlecture.maths.axes import padded
from nnlecture.maths.experiments import Curve, activation_curve, loss_along, loss_curve
from nnlecture.maths.functions import form_of
from nnlecture.maths.loss_charts import reaches_round_step
from nnlecture.publish.phrases import Maths, number, stated, symbol
from nnlecture.publish.print.charts import SAMPLES, Chart
from nnlecture.publish.print.diagrams import network_drawing
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.working import is_small


def names(lesson: Lesson) -> Drawing:
    return _network(lesson, "names", lambda e: symbol(e.weight), lambda n: n.a, of_layers=False)


def parameters(lesson: Lesson) -> Drawing:
    return _network(lesson, "start", lambda e: number(e.weight), lambda n: n.bias, of_inputs=False)


def forward_pass(lesson: Lesson) -> Drawing:
    return _network(lesson, "forward", lambda e: number(e.weight), lambda n: n.a)


def gradients(lesson: Lesson) -> Drawing:
    return _network(
        lesson, "backward", lambda e: number(e.gradient), lambda n: n.delta, of_inputs=False
    )


def activation(lesson: Lesson) -> Drawing | None:
    step = WorkedStep(lesson)
    if not step.hidden:
        return None
    labels = Maths("z"), Maths(f"{form_of(step.network.activation).latex}(z)")
    points = [(neuron.z.value, neuron.a.value) for neuron in step.hidden[0]]
    chart = _marked_curve(activation_curve(step.path[1]), labels, points)
    return {"caption": lesson.script("figure.activation"), "chart": chart}


def loss(lesson: Lesson) -> Drawing:
    curve = loss_curve(WorkedStep(lesson).path[-1])
    labels, ours = (symbol(curve.x), symbol(curve.y)), (curve.x.value, curve.y.value)
    return {"caption": lesson.script("figure.loss"), "chart": _marked_curve(curve, labels, [ours])}


def tangent(lesson: Lesson) -> Drawing | None:
    edge, landing = _stride(lesson)
    wide, close = reaches_round_step(edge.weight.value, landing)
    chart = _slope(edge, wide, None if close else landing)
    caption = lesson.script("figure.tangent" if close else "figure.tangent-and-step")
    return chart and {"caption": caption, "chart": chart}


def close_up(lesson: Lesson) -> Drawing | None:
    edge, landing = _stride(lesson)
    _, close = reaches_round_step(edge.weight.value, landing)
    chart = _slope(edge, close, landing) if close and landing != edge.weight.value else None
    return chart and {"caption": lesson.script("figure.close-up"), "chart": chart}


def _network(
    lesson: Lesson,
    stage: str,
    along: Callable[[Edge], Maths],
    below: Callable[[Neuron], Quantity],
    of_inputs: bool = True,
    of_layers: bool = True,
) -> Drawing:
    step = WorkedStep(lesson)

    def note(neuron: Neuron) -> Maths | None:
        has_one = of_inputs if neuron.is_input else of_layers
        return (
            stated(below(neuron)) if has_one and (is_small(step) or neuron in step.path) else None
        )

    caption = lesson.script(f"figure.network.{stage}")
    return {"caption": caption, "network": network_drawing(step, along, note)}


def _marked_curve(
    curve: Curve, labels: tuple[Maths, Maths], points: list[tuple[float, float]]
) -> Drawing:
    x = np.linspace(*curve.span, SAMPLES)
    heights = curve.heights(x)
    chart = Chart(curve.span, padded([0, *heights]), labels)
    return chart.drawing(
        curves=[chart.place(x, heights)], hollow=chart.place(*np.transpose(points))
    )


def _stride(lesson: Lesson) -> tuple[Edge, float]:
    """The plotted weight, and where the step takes it."""
    step = WorkedStep(lesson)
    return step.last_edge, step.last_edge.within(descent.after_update(step)).weight.value


def _slope(edge: Edge, reach: float, landing: float | None) -> Drawing | None:
    start, loss = edge.weight.value, edge.neuron.step.loss
    weights = start + reach * np.linspace(-1, 1, SAMPLES)
    heights = loss_along(edge, weights)
    if not np.isfinite(heights).all():
        return None
    chart = Chart((weights[0], weights[-1]), padded(heights), (symbol(edge.weight), symbol(loss)))
    runs, ends = np.array([-reach, reach]) / 2, np.array([] if landing is None else [landing])
    return chart.drawing(
        curves=[chart.place(weights, heights)],
        dashed=chart.place(start + runs, loss.value + edge.gradient.value * runs),
        hollow=chart.place([start], [loss.value]),
        solid=chart.place(ends, loss_along(edge, ends)),
    )
