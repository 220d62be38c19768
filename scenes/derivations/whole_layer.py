"""The gradients of the biases, and of a whole layer as matrices."""

from nnlecture.maths import backward
from nnlecture.maths.matrices import Layer
from nnlecture.stage.layout import NORMAL, WORK
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import stress, together, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene

HEADLINE, UNDER_HEADLINE = WORK.split(1.7, gap=0)


def work_the_biases(scene: LectureScene) -> None:
    neurons = list(dict.fromkeys([scene.step.path[-1], *scene.step.columns[1][:2]]))
    lines = scene.work_out(*map(backward.bias_gradient, neurons))
    with scene.say(
        "backward-pass.biases",
        "What about the biases? A bias is added straight into z, so its last link is 1. "
        "Its gradient is just the neuron's error signal.",
    ):
        scene.start_afresh(*neurons)
        scene.play(scene.signals.tag({neuron: neuron.delta for neuron in neurons}))
        scene.at("A bias")
        scene.play(together(*(line.write() for line in lines), lag=0.7), until="Its gradient")
        scene.play(together(*(line.resolve() for line in lines), lag=0.7), until=END)


def signals_as_matrices(scene: LectureScene, layer: Layer) -> None:
    compact = scene.pen.fitted(layer.error_signals, HEADLINE)
    numbers = scene.pen.fitted(layer.error_signals_in_full(), UNDER_HEADLINE, NORMAL)
    edges = scene.diagram.edges_into(scene.step.columns[2])
    with scene.say(
        "backward-pass.matrix-signals",
        "Matrices find a whole layer's error signals at once. "
        "The weights, flipped the other way round from the forward pass, "
        "carry the next layer's error signals backward. "
        "The circled dot then multiplies each result by the slope of its own neuron.",
    ):
        scene.start_afresh(*edges)
        scene.play(write(compact), scene.signals.weights(edges), until="The weights")
        glow = scene.signals.glow(edges, "gradient", backward=True)
        scene.play(morph([], numbers.pieces, find=scene.locate), glow, until="The circled")
        scene.play(stress(*compact.in_role("muted", "z"), *numbers.in_role("muted", "z")))
        scene.play(scene.signals.tag({neuron: neuron.delta for neuron in layer.neurons}), until=END)


def gradients_as_matrices(scene: LectureScene, layer: Layer) -> None:
    compact = scene.pen.fitted(layer.gradients, HEADLINE)
    numbers = scene.pen.fitted(layer.gradients_in_full(), UNDER_HEADLINE, NORMAL)
    edges = scene.diagram.edges_into(layer.neurons)
    with scene.say(
        "backward-pass.matrix-gradients",
        "For the gradients, pair every input with every error signal: a column times a row. "
        "Out comes one gradient for each weight in the layer.",
    ):
        scene.start_afresh(*edges, keep=scene.signals.tags_on(layer.neurons))
        scene.play(write(compact))
        scene.play(morph([], numbers.pieces, find=scene.locate), until="Out comes")
        scene.play(stress(*numbers.terms(*(edge.gradient.name for edge in edges))), until=END)
