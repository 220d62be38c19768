"""`nnlecture numbers`: the worked step and the training result, with no pictures."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nnlecture.cli.options import AsJson, LessonFile, Overrides
from nnlecture.errors import print_notes

if TYPE_CHECKING:
    from nnlecture.lesson import Lesson


def numbers(path: LessonFile = None, overrides: Overrides = None, as_json: AsJson = False) -> None:
    """Print the worked step and the training result."""
    from nnlecture.lesson import Lesson

    lesson = Lesson.load(path, overrides or ())
    print_notes(lesson.notes())
    print(json.dumps(_record(lesson), allow_nan=False) if as_json else "\n".join(_report(lesson)))


def _record(lesson: Lesson) -> dict[str, object]:
    step, updated = lesson.step, lesson.updated
    kept = ("weights", "biases", "z", "a", "grad_weights", "grad_biases")
    layers = [
        {name: getattr(layer, name).tolist() for name in kept}
        | {"new_weights": weights.tolist(), "new_biases": biases.tolist()}
        for layer, weights, biases in zip(step.layers, updated.weights, updated.biases, strict=True)
    ]
    return {
        "rows": len(lesson.data.x),
        "x": step.x.tolist(),
        "y": step.y.tolist(),
        "loss": step.loss,
        "loss_after": lesson.step_after.loss,
        "layers": layers,
        "history": lesson.training.history.tolist(),
    }


def _report(lesson: Lesson) -> Iterator[str]:
    from nnlecture.maths import Quantity, Wording, WorkedStep
    from nnlecture.maths.descent import after_update, changed, rate_of
    from nnlecture.maths.results import score_of
    from nnlecture.maths.rounding import as_typed, figure

    def stated(*quantities: Quantity) -> str:
        return "  " + "   ".join(f"{q.symbol.words.text} = {q.figure().text}" for q in quantities)

    def moved(old: Quantity, new: Quantity) -> str:
        return f"{stated(old)} → {changed(old, new.value).figure().text}"

    settings, data, wording = lesson.settings, lesson.data, Wording(lesson)
    step = WorkedStep(lesson)
    after = after_update(step)
    neurons = [neuron for column in step.columns[1:] for neuron in column]

    yield settings.title
    yield f"A network with {wording.architecture}; {wording.all_rows}."

    yield f"\nForward pass on row {settings.data.example}"
    for neuron, column, raw in zip(step.inputs, data.features, data.raw_x[step.row], strict=True):
        yield f"{stated(neuron.a)}   ({column.name} {as_typed(raw).text})"
    for neuron in neurons:
        yield stated(neuron.z, neuron.a, *([neuron.target] if neuron.is_output else []))
    yield f"{stated(step.loss)}   ({settings.training.loss})"

    yield "\nBackward pass"
    yield from (stated(neuron.delta) for layer in step.columns[:0:-1] for neuron in layer)

    yield f"\nUpdate, with {stated(rate_of(step)).strip()}"
    parameters = [(e.weight, e.within(after).weight, e.gradient) for e in step.edges]
    if settings.training.train_biases:
        parameters += [(n.bias, n.within(after).bias, n.bias_gradient) for n in neurons]
    for old, new, gradient in parameters:
        yield f"{moved(old, new):<28}{stated(gradient)}"
    yield moved(step.loss, after.loss)

    training = lesson.training
    first, last = (figure(loss, settings.style.decimals).text for loss in training.history[[0, -1]])
    yield f"\nTraining, to epoch {training.epochs:,}"
    yield f"  Mean loss: {first} → {last}"
    if not training.diverged:
        yield f"  {score_of(lesson).sentence}"
    yield f"  Row {settings.data.example} is {wording.truth(step.row)}"
    yield f"  Before: {wording.prediction(lesson.network.predict(step.record.x))}"
    yield f"  After: {wording.prediction(training.final.predict(step.record.x))}"
