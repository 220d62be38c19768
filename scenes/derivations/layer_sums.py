"""A layer's sums as one line of matrices, and what that buys."""

from nnlecture.maths import forward
from nnlecture.maths.matrices import Layer
from nnlecture.scenes.pictures.growing_matrix import GrowingMatrix
from nnlecture.stage.layout import HUGE, ROOMY, Layout, stack
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import grow, stress, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.text import Formula


def write_as_matrices(scene: LectureScene, layer: Layer) -> None:
    pen, area = scene.pen, scene.ask_for(Layout.INSET)
    above, below = area.split(2.7)
    source_first = scene.step.notation.source_first
    statements = (forward.weighted_sum(neuron).statement for neuron in layer.neurons)
    sums = stack([pen.fitted(source, above, ROOMY) for source in statements], above, gap=0.25)
    matrix = pen.fitted(layer.weight_matrix(source_first), below)
    with scene.beat("weighted-sum.matrix", scene.lesson.settings.style.notation):
        scene.start_afresh()
        scene.play(write(*sums), until="gather")
        terms = [piece for row in sums for piece in row.pieces if piece.key]
        scene.play(morph(terms, matrix.pieces, keep=True, lag=0.6), until="one")
        point_out_a_neuron(scene, layer, matrix)
    if source_first:
        matrix, upright = pen.fitted(layer.weight_matrix(source_first=False), below), matrix
        with scene.beat("weighted-sum.transpose"):
            scene.play(morph(upright.pieces, matrix.pieces))
            point_out_a_neuron(scene, layer, matrix)
            scene.at("name")
            scene.play(stress(matrix.pieces[0]), until=END)
    headline, rest = area.split(1.5, gap=0.1)
    compact = pen.fitted(layer.sum, headline, HUGE)
    symbols, numbers = (pen.fitted(layer.sum_in_full(each), rest) for each in (False, True))
    with scene.beat("weighted-sum.layer"):
        scene.tidy(vanish(*sums))
        scene.play(morph(matrix.pieces, symbols.pieces, lag=0.4), write(compact), until="numbers")
        scene.play(morph(symbols.pieces, numbers.pieces))
        scene.play(stress(*numbers.in_role("z")), scene.pulse(*layer.neurons), until=END)
    grid = GrowingMatrix(pen, scene.step.network.weights[0].shape, rest)
    with scene.beat("weighted-sum.any-size"):
        scene.start_afresh(keep=[compact])
        scene.play(grid.draw(), until="grow")
        scene.play(grid.grow())
        scene.play(stress(compact), grid.compute(), until=END)


def point_out_a_neuron(scene: LectureScene, layer: Layer, matrix: Formula) -> None:
    edges = layer.neurons[0].incoming
    wash = scene.pen.wash(*matrix.terms(*(edge.weight.name for edge in edges)), role="weight")
    glow = scene.signals.glow(edges, "weight")
    scene.play(grow(wash, run_time=0.3), scene.diagram.light(*edges), glow)
    scene.play(vanish(wash), scene.diagram.light(), run_time=0.4)
