"""A whole training step as an ordered list of derivations, for paper."""

from dataclasses import dataclass

from nnlecture.maths import backward, descent, forward
from nnlecture.maths.derivation import Derivation
from nnlecture.maths.step import Edge, Neuron, WorkedStep
from nnlecture.script.outline import chapters_of


@dataclass(frozen=True)
class SceneWorking:
    slug: str
    title: str
    derivations: list[Derivation]


def sections(step: WorkedStep, path_only: bool = False) -> list[SceneWorking]:
    """Every neuron and edge, or only those on the worked path. Empty sections are left out."""
    settings = step.lesson.settings
    columns = [[neuron] for neuron in step.path] if path_only else step.columns
    inputs, *hidden, outputs = columns
    neurons = [neuron for column in columns[1:] for neuron in column]
    biased = [neuron for neuron in step.biased if neuron in neurons]
    after = descent.after_update(step)

    def edges_into(neuron: Neuron) -> list[Edge]:
        return [Edge(source, neuron) for source in columns[neuron.layer]]

    def sums(column: list[Neuron]) -> list[Derivation]:
        return [forward.weighted_sum(neuron) for neuron in column]

    def activations(column: list[Neuron]) -> list[Derivation]:
        return [forward.activation(neuron) for neuron in column]

    def gradients(neuron: Neuron) -> list[Derivation]:
        signal = backward.error_signal(neuron)
        used = {quantity.name for quantity in signal.operands}
        leading = [backward.blame(neuron), backward.slope(neuron)]
        return [
            *(line for line in leading if line.result.name in used),
            signal,
            *map(backward.gradient, edges_into(neuron)),
            *([backward.bias_gradient(neuron)] if neuron in biased else []),
        ]

    passes = [[*sums(column), *activations(column)] for column in [*hidden, outputs]]
    lines = [line for layer in passes for line in layer]
    first_sums, before_output = len(columns[1]), len(lines) - len(passes[-1])
    by_scene = {
        "inputs": [forward.scaling(n) for n in inputs if settings.data.scale != "none"],
        "weighted-sum": lines[:first_sums],
        "hidden-outputs": lines[first_sums:before_output],
        "final-output": lines[max(first_sums, before_output) :]
        + [forward.in_own_units(output) for output in outputs if forward.is_rescaled(output)],
        "loss": [forward.loss(step)],
        "backward-pass": _once(
            [backward.blame(output) for output in outputs if backward.is_coupled(output)]
            + [line for column in columns[:0:-1] for n in column for line in gradients(n)]
        ),
        "update": [descent.new_weight(edge, after) for n in neurons for edge in edges_into(n)]
        + [descent.new_bias(neuron, after) for neuron in biased],
    }
    return [
        SceneWorking(chapter.slug, chapter.title, by_scene[chapter.slug])
        for chapter in chapters_of(step.lesson.script)
        if by_scene.get(chapter.slug)
    ]


def _once(lines: list[Derivation]) -> list[Derivation]:
    return list({line.result.name: line for line in lines}.values())
