"""The figures of the notes, and the beats that they follow. Every curve comes from the engine."""

from collections.abc import Callable

import numpy as np

from nnlecture.engine import outline
from nnlecture.maths import Edge, Neuron, Quantity, WorkedStep, descent
from nnlecture.maths.experiments import activation_curve, change_in, loss_along, loss_curve
from nnlecture.maths.functions import form_of
from nnlecture.publish.print.data_figures import data_scatter, data_table
from nnlecture.publish.print.diagrams import Drawing, network_drawing, number, symbol
from nnlecture.publish.print.documents import Maths
from nnlecture.publish.print.plots import SAMPLES, plot_drawing
from nnlecture.publish.print.predictions import learnt_figure
from nnlecture.publish.working import is_small
from nnlecture.timeline import SceneRecord

EXPLOSION = 1000  # a loss that grows this many times over is plotted by its logarithm
SHORT_STEP = 0.1  # of the plot's reach; the two ends of a shorter step would touch

Panel = Callable[[WorkedStep], Drawing | None]


def figures_of(step: WorkedStep, scene: SceneRecord) -> dict[str, list[Drawing]]:
    """The scene's figures, each a row of panels, under the id of the beat that it follows."""
    ids = [beat.id for beat in scene.beats]
    figures: dict[str, list[Drawing]] = {}
    for slug, names, panels in _FIGURES:
        if slug == scene.slug and ids:
            beat = next((id for id in ids if id.removeprefix(f"{slug}.") in names), ids[-1])
            if drawn := [drawing for panel in panels if (drawing := panel(step))]:
                figures.setdefault(beat, []).append({"panels": drawn})
    return figures


def _stated(quantity: Quantity) -> Maths:
    return Maths(f"{quantity.symbol.latex} = {quantity.figure().latex}")


def _network(
    step: WorkedStep,
    caption: str,
    along: Callable[[Edge], Maths],
    below: Callable[[Neuron], Quantity | None],
) -> Drawing:
    def note(neuron: Neuron) -> Maths | None:
        quantity = below(neuron) if is_small(step) or neuron in step.path else None
        return _stated(quantity) if quantity else None

    drawing = network_drawing(step, lambda neuron: symbol(neuron.a), along, note)
    return {"caption": caption, "network": drawing}


def _names(step: WorkedStep) -> Drawing:
    return _network(
        step,
        "The network, with the worked inputs and the names of the weights.",
        along=lambda edge: symbol(edge.weight),
        below=lambda neuron: neuron.a if neuron.is_input else None,
    )


def _parameters(step: WorkedStep) -> Drawing:
    return _network(
        step,
        "The starting weights and biases.",
        along=lambda edge: number(edge.weight),
        below=lambda neuron: None if neuron.is_input else neuron.bias,
    )


def _forward_pass(step: WorkedStep) -> Drawing:
    return _network(
        step,
        "The forward pass: the weights, and what each neuron passes on.",
        along=lambda edge: number(edge.weight),
        below=lambda neuron: neuron.a,
    )


def _gradients(step: WorkedStep) -> Drawing:
    return _network(
        step,
        "The backward pass: each weight's gradient, and each neuron's error signal.",
        along=lambda edge: number(edge.gradient),
        below=lambda neuron: None if neuron.is_input else neuron.delta,
    )


def _activation(step: WorkedStep) -> Drawing | None:
    if not step.hidden:
        return None
    curve, form = activation_curve(step.path[1]), form_of(step.network.activation)
    z = np.linspace(*curve.span, SAMPLES)
    points = [(neuron.z.value, neuron.a.value) for neuron in step.hidden[0]]
    drawing = plot_drawing(z, curve.heights(z), (Maths("z"), Maths(f"{form.latex}(z)")), points)
    caption = f"The {form.title}, with a point for each neuron of the first hidden layer."
    return {"caption": caption, "plot": drawing}


def _loss(step: WorkedStep) -> Drawing:
    curve = loss_curve(step.path[-1])
    guesses, ours = np.linspace(*curve.span, SAMPLES), (curve.x.value, curve.y.value)
    labels = symbol(curve.x), symbol(curve.y)
    drawing = plot_drawing(guesses, curve.heights(guesses), labels, [ours])
    return {"caption": "The loss against the prediction, with ours marked.", "plot": drawing}


def _stride(step: WorkedStep) -> tuple[float, float]:
    """How far the plotted weight moves, and how far its plot reaches to either side."""
    edge = step.last_edge
    move = edge.within(descent.after_update(step)).weight.value - edge.weight.value
    return move, max(2.0, 1.3 * abs(move))


def _descent(step: WorkedStep) -> Drawing | None:
    edge, (move, reach) = step.last_edge, _stride(step)
    old = edge.weight.value
    weights = old + reach * np.linspace(-1, 1, SAMPLES)
    curve = loss_along(edge, weights)
    if not np.isfinite(curve).all():
        return None
    before, after = loss_along(edge, np.array([old, old + move]))
    tangent = [(old + run, before + edge.gradient.value * run) for run in (-reach / 2, reach / 2)]
    landing = [(old + move, after)] if abs(move) >= SHORT_STEP * reach else []
    labels = symbol(edge.weight), symbol(step.loss)
    drawing = plot_drawing(weights, curve, labels, [(old, before)], landing, tangent)
    caption = "The loss against one weight, and its tangent at the white dot."
    if landing:
        caption += " The step ends at the black dot."
    return {"caption": caption, "plot": drawing}


def _short_step(step: WorkedStep) -> Drawing | None:
    """A close-up, as changes, since the ticks of the values themselves would all read the same."""
    edge, (move, reach) = step.last_edge, _stride(step)
    if not 0 < abs(move) < SHORT_STEP * reach:
        return None
    moves = move * np.append(np.linspace(-0.5, 1.5, SAMPLES), [0, 1])
    *curve, before, after = loss_along(edge, edge.weight.value + moves)
    labels = symbol(change_in(edge.weight, move)), symbol(change_in(step.loss, after - before))
    ends = [(0.0, 0.0)], [(move, after - before)]
    drawing = plot_drawing(moves[:-2], np.array(curve) - before, labels, *ends)
    caption = "Close up: the step from the white dot to the black one, and the change in the loss."
    return {"caption": caption, "plot": drawing}


def _training(step: WorkedStep) -> Drawing | None:
    history = step.lesson.training.history
    if len(history) < 2:
        return None
    epochs, losses = map(np.array, zip(*outline(history, 4 * SAMPLES), strict=True))
    label = r"\text{mean loss}"
    if losses.min() > 0 and losses.max() > EXPLOSION * losses[0]:
        losses, label = np.log10(losses), rf"\log_{{10}}({label})"
    drawing = plot_drawing(epochs, losses, ("epoch", Maths(label)))
    return {"caption": "The mean loss over all the data as training goes on.", "plot": drawing}


# A figure follows whichever of its beats is spoken, or else the end of its scene.
_FIGURES: list[tuple[str, tuple[str, ...], list[Panel]]] = [
    (
        "inputs",
        ("example",),
        [lambda step: data_table(step.lesson), lambda step: data_scatter(step.lesson)],
    ),
    ("inputs", ("network",), [_names]),
    ("weighted-sum", ("indices",), [_parameters]),
    ("hidden-outputs", ("choice",), [_activation]),
    ("final-output", ("prediction",), [_forward_pass]),
    ("loss", ("curve",), [_loss]),
    ("backward-pass", ("all",), [_gradients]),
    ("update", ("tangent",), [_descent, _short_step]),
    (
        "training-over-time",
        ("learns", "stalls", "diverges"),
        [_training, lambda step: learnt_figure(step.lesson)],
    ),
]
