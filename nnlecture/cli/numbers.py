"""`nnlecture numbers`: the worked step and the training result, with no pictures."""

import json
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from nnlecture.cli.options import AsJson, LessonFile, Overrides
from nnlecture.errors import print_notes

if TYPE_CHECKING:
    from nnlecture.lesson import Lesson
    from nnlecture.lesson.score import Marks

_MOST_INPUTS = 64  # that are listed one by one
_MOST_WEIGHTS = 2000
_LARGEST_SHOWN = 20  # of more weights than that


def numbers(path: LessonFile = None, overrides: Overrides = None, as_json: AsJson = False) -> None:
    """Print the worked step and the training result."""
    from nnlecture.lesson import Lesson

    lesson = Lesson.load(path, overrides or ())
    print_notes(lesson.notes())
    print(json.dumps(_record(lesson), allow_nan=False) if as_json else "\n".join(_report(lesson)))


def _record(lesson: Lesson) -> dict[str, object]:
    step, updated, data, score = lesson.step, lesson.updated, lesson.data, lesson.score
    scores = {"training": score.training, "test": score.test, "baseline": score.baseline}
    kept = ("weights", "biases", "z", "a", "grad_weights", "grad_biases")
    layers = [
        {name: getattr(layer, name).tolist() for name in kept}
        | {"new_weights": weights.tolist(), "new_biases": biases.tolist()}
        for layer, weights, biases in zip(step.layers, updated.weights, updated.biases, strict=True)
    ]
    return {
        "rows": len(data.raw_x),
        "inputs": [column.key for column in data.features],
        "left_out": data.left_out,
        "classes": data.short_classes or None,
        "image": data.image,
        "example": lesson.settings.data.example,
        "x": step.x.tolist(),
        "y": step.y.tolist(),
        "loss": step.loss,
        "loss_after": lesson.step_after.loss,
        "layers": layers,
        "history": lesson.training.history.tolist(),
        "score": {
            name: value if math.isfinite(value or 0) else None for name, value in scores.items()
        },
        "verdict": lesson.verdict,
    }


def _report(lesson: Lesson) -> Iterator[str]:
    from nnlecture.maths import Quantity, Wording, WorkedStep
    from nnlecture.maths.descent import after_update, changed, rate_of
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
    yield from _columns(lesson)

    yield f"\nForward pass on row {settings.data.example}"
    for neuron, column, raw in zip(step.inputs, data.features, data.raw_x[step.row], strict=True):
        if len(step.inputs) <= _MOST_INPUTS:
            between = " = " if column.category else " "
            yield f"{stated(neuron.a)}   ({column.name}{between}{as_typed(raw).text})"
    for neuron in neurons:
        yield stated(neuron.z, neuron.a, *([neuron.target] if neuron.is_output else []))
    yield f"{stated(step.loss)}   ({settings.training.loss})"

    yield "\nBackward pass"
    yield from (stated(neuron.delta) for layer in step.columns[:0:-1] for neuron in layer)

    yield f"\nUpdate, with {stated(rate_of(step)).strip()}"
    edges = list(step.edges)
    if len(edges) > _MOST_WEIGHTS:
        yield f"  The {_LARGEST_SHOWN} largest changes of {len(edges):,}; --json has them all"
        edges = sorted(edges, key=lambda edge: -abs(edge.gradient.value))[:_LARGEST_SHOWN]
    parameters = [(e.weight, e.within(after).weight, e.gradient) for e in edges]
    if settings.training.train_biases:
        parameters += [(n.bias, n.within(after).bias, n.bias_gradient) for n in neurons]
    for old, new, gradient in parameters:
        yield f"{moved(old, new):<28}{stated(gradient)}"
    yield moved(step.loss, after.loss)

    training = lesson.training
    first, last = (figure(loss, settings.style.decimals).text for loss in training.history[[0, -1]])
    yield f"\nTraining, to epoch {training.epochs:,}"
    yield f"  Mean loss: {first} → {last}"
    if lesson.verdict != "diverged":
        yield from _scores(lesson)
    yield f"  Verdict: {lesson.verdict}"
    yield f"  Row {settings.data.example} is {wording.truth(step.row)}"
    yield f"  Before: {wording.prediction(lesson.network.predict(step.record.x))}"
    yield f"  After: {wording.prediction(training.final.predict(step.record.x))}"


def _columns(lesson: Lesson) -> Iterator[str]:
    """Every column's fate."""
    data = lesson.data
    fates = {}
    if data.image:
        ends = f"{data.features[0].key} … {data.features[-1].key}"
        fates[ends] = f"inputs: a picture of {data.image[0]} × {data.image[1]} pixels"
    for column in () if data.image else data.features:
        if not (category := column.category):
            fates[column.key] = "input"
        elif len(category.values) <= 2:
            fates[category.key] = f"input: 1 for {column.value}, else 0"
        else:
            fates[category.key] = f"an input for each of {', '.join(category.values)}"
    answers = f"one of {', '.join(data.classes)}" if data.classes else "an amount"
    fates |= dict.fromkeys(lesson.settings.data.target, f"target: {answers}")
    fates |= {name: f"left out: it {reason}" for name, reason in data.left_out.items()}
    width = min(30, max(map(len, fates)))
    yield "\nColumns"
    yield from (f"  {name:<{width}}  {fate}" for name, fate in fates.items())


def _scores(lesson: Lesson) -> Iterator[str]:
    from nnlecture.maths import Wording
    from nnlecture.maths.rounding import figure

    score, data, target = lesson.score, lesson.data, lesson.data.targets[0]

    def result(marks: Marks) -> str:
        if data.classes:
            some = "all" if marks.right == marks.rows else f"{marks.right:,} of the"
            return f"gets {some} {marks.rows:,} right"
        miss = Wording(lesson).amount(figure(marks.value, decimals=0, extra=1), target)
        return f"misses {target.name} by {miss} on average"

    yield f"  On the rows that it trained on, it {result(score.on_all)}."
    if score.on_unseen and math.isfinite(score.on_unseen.value):
        run = "it" if data.further else "a second run"
        yield f"  On unseen rows, {run} {result(score.on_unseen)}."
    if len(data.raw_x) > 1:
        guess = "the mean" if score.commonest is None else f'"{data.classes[score.commonest]}"'
        yield f"  Always guessing {guess} {result(score.guessing)}."
