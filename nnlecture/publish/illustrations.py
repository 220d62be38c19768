"""The figures of the notes, by scene. Every curve comes from the engine."""

from collections.abc import Callable

import numpy as np

from nnlecture.engine import outline
from nnlecture.maths import Edge, Neuron, Quantity, WorkedStep, descent
from nnlecture.maths.experiments import activation_curve, loss_along, loss_curve
from nnlecture.maths.functions import form_of
from nnlecture.publish.diagrams import Drawing, network_drawing, number, symbol
from nnlecture.publish.documents import Maths
from nnlecture.publish.plots import plot_drawing
from nnlecture.publish.working import is_small

SAMPLES = 161
EXPLOSION = 1000  # a loss that grows this many times over is plotted by its logarithm


def figure_of(step: WorkedStep, slug: str) -> Drawing | None:
    return _FIGURES[slug](step) if slug in _FIGURES else None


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


def _descent(step: WorkedStep) -> Drawing | None:
    edge = step.last_edge
    old, new = edge.weight.value, edge.within(descent.after_update(step)).weight.value
    reach = max(2.0, 1.3 * abs(new - old))
    weights = old + reach * np.linspace(-1, 1, SAMPLES)
    curve = loss_along(edge, weights)
    if not np.isfinite(curve).all():
        return None
    before, after = loss_along(edge, np.array([old, new]))
    tangent = [(old + run, before + edge.gradient.value * run) for run in (-reach / 2, reach / 2)]
    labels = symbol(edge.weight), symbol(step.loss)
    drawing = plot_drawing(weights, curve, labels, [(old, before)], [(new, after)], tangent)
    caption = "The loss against one weight, its tangent, and the step from white to black."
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


_FIGURES: dict[str, Callable[[WorkedStep], Drawing | None]] = {
    "inputs": _names,
    "weighted-sum": _parameters,
    "hidden-outputs": _activation,
    "final-output": _forward_pass,
    "loss": _loss,
    "backward-pass": _gradients,
    "update": _descent,
    "training-over-time": _training,
}
