"""The gradients of the biases, and of a whole layer as matrices."""

from nnlecture.maths import backward
from nnlecture.maths.matrices import Layer
from nnlecture.stage.layout import HUGE, Layout
from nnlecture.stage.motion import stress, together, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene


def work_the_biases(scene: LectureScene) -> None:
    scene.ask_for(Layout.MIRRORED)
    neurons = list(dict.fromkeys([scene.step.path[-1], *scene.step.columns[1][:2]]))
    lines = scene.work_out(*map(backward.bias_gradient, neurons))
    with scene.beat("backward-pass.biases"):
        scene.start_afresh(*neurons)
        tags = scene.signals.tag({neuron: neuron.delta for neuron in neurons})
        scene.play(tags, together(*(line.write() for line in lines), lag=0.4), until="result")
        scene.play(together(*(line.resolve() for line in lines), lag=0.7), until=END)


def signals_as_matrices(scene: LectureScene, layer: Layer) -> None:
    headline, below = scene.ask_for(Layout.INSET).split(2, gap=0)
    compact = scene.pen.fitted(layer.error_signals, headline, HUGE)
    numbers = scene.pen.fitted(layer.error_signals_in_full(), below)
    edges = scene.diagram.edges_into(scene.step.columns[2])
    (dot,) = numbers.in_role("muted")
    blame = numbers.pieces[: numbers.pieces.index(dot)]
    with scene.beat("backward-pass.matrix-signals"):
        scene.start_afresh(*edges)
        scene.play(write(compact), until="blame")
        scene.play(write(*blame), scene.signals.glow(edges, "gradient", True), until="slopes")
        slopes = write(*numbers.pieces[len(blame) :])
        scene.play(slopes, stress(*compact.in_role("muted")), until=END)


def gradients_as_matrices(scene: LectureScene, layer: Layer) -> None:
    headline, below = scene.ask_for(Layout.INSET).split(2, gap=0)
    compact = scene.pen.fitted(layer.gradients, headline, HUGE)
    numbers = scene.pen.fitted(layer.gradients_in_full(), below)
    edges = scene.diagram.edges_into(layer.neurons)
    with scene.beat("backward-pass.matrix-gradients"):
        scene.start_afresh(*edges)
        scene.play(write(compact), write(numbers), until="result")
        gradients = stress(*numbers.terms(*(edge.gradient.name for edge in edges)))
        scene.play(gradients, scene.signals.glow(edges, "gradient", True), until=END)
