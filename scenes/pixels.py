"""The beats that play only where the inputs are pictures, each in the scene that calls it."""

import numpy as np
from manim import Animation, VGroup

from nnlecture.maths import Neuron, WorkedStep, forward, pictures
from nnlecture.maths.rounding import as_typed
from nnlecture.scenes.pictures.pixel_sums import PictureEquation
from nnlecture.scenes.pictures.wall import PixelNumbers, Unrolling, Wall
from nnlecture.stage.layout import LARGE, Box, Layout, put
from nnlecture.stage.motion import (
    appear,
    change,
    grow,
    stress,
    vanish,
)
from nnlecture.stage.narrated import END
from nnlecture.stage.network.pixel_diagram import PixelDiagram
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.pixels import Pixels, ink, signs

MOST_NEURONS = 16


def show_the_pictures(scene: LectureScene) -> None:
    """In Inputs: from a wall of examples to one of them as a column of numbers."""
    pen, step, data, area = scene.pen, scene.step, scene.lesson.data, scene.ask_for(Layout.PICTURE)
    wall, source = Wall(pen, step, area), scene.lesson.settings.words.source or ""
    values = {"count": scene.wording.all_rows, "features": scene.wording.features, "source": source}
    with scene.beat("inputs.data", "pictures", source and "source", **values):
        scene.start_afresh(also=[scene.header.announce()])
        scene.play(appear(*wall.pictures, lag=0.8), run_time=1.5, until="answers")
        scene.play(appear(*wall.answers, lag=0.8), until=END)
    left, right = area.cut(6.4, gap=0.6)
    digit = Pixels(pen, ink(pen, pictures.levels_of(data, step.row)), left)
    with scene.beat("inputs.example"):
        others = [picture for picture in wall.pictures if picture is not wall.worked]
        scene.play(vanish(*others, *wall.answers), run_time=0.8)
        scene.play(glide(wall.worked, digit.box), until=END)
    top, below = right.split(4.7, gap=0.15)
    numbers = PixelNumbers(pen, step, digit, top)
    low, high = (as_typed(value).text for value in (data.raw_x.min(), data.raw_x.max()))
    with scene.beat("inputs.pixels", low=low, high=high):
        scene.play(numbers.draw(), until=END)
    if scene.lesson.settings.data.scale != "none":
        (line,) = scene.work_out(forward.scaling(step.path[0]), area=below, slow=0)
        with scene.beat("inputs.scale", f"pixels-{scene.lesson.settings.data.scale}"):
            scene.play(grow(numbers.marker), run_time=0.5)
            scene.run_through(line)
    scene.ask_for(Layout.NETWORK)
    diagram = scene.diagram
    assert isinstance(diagram, PixelDiagram)
    unrolling = Unrolling(pen, step, diagram.picture.box, diagram.strip.box)
    with scene.beat("inputs.unroll", inputs=len(step.inputs)):
        scene.tidy(scene.wipe(keep=[wall.worked]))
        scene.play(glide(wall.worked, diagram.picture.box))
        scene.play(unrolling.run(), until=END)
    scene.remove(*wall.worked, unrolling)
    scene.add(*diagram.scenery["inputs"])


def glide(picture: VGroup, to: Box) -> Animation:
    def move() -> None:
        put(picture.scale(to.width / Box.of(picture).width), to.centre)

    return change([picture], move, 1.1)


def weigh_the_picture(scene: LectureScene, neuron: Neuron) -> None:
    """In Weighted Sum: a neuron's weights, laid over the picture."""
    pen, script = scene.pen, scene.lesson.script
    above, below = scene.ask_for(Layout.PICTURE).split(4.9, gap=0.1)
    equation = PictureEquation(pen, above, [r"\times", "="])
    digit = ink(pen, pictures.levels_of(scene.lesson.data, scene.step.row))
    weights = signs(pen, pictures.weights_of(neuron))
    with scene.beat("weighted-sum.weight-picture", inputs=len(scene.step.inputs)):
        scene.start_afresh()
        scene.play(equation.add(0, digit, scene.wording.row, "input"), until="weights")
        scene.play(equation.add(1, weights, script("pixels.weights"), "weight"))
        scene.at("signs")
        scene.play(stress(equation.pictures[1], equation.pictures[1].frame, lag=0), until=END)
    products = signs(pen, pictures.products_of(neuron))
    (line,) = scene.work_out(forward.sum_of_products(neuron), area=below, slow=0)
    with scene.beat("weighted-sum.overlay", z=neuron.z):
        scene.play(equation.lay_over(2, [(1, weights), (0, digit)]), run_time=2)
        scene.play(equation.add(2, products, script("pixels.products"), "z"), until="sum")
        scene.run_through(line)
        scene.at("match")
        scene.play(stress(line.answer), until=END)


def show_the_gradient(scene: LectureScene, neuron: Neuron) -> None:
    """In Backward Pass: the gradient of those weights is the picture itself, times δ."""
    pen, script, area = scene.pen, scene.lesson.script, scene.ask_for(Layout.PICTURE)
    above, below = area.split(4.4, gap=0.1)
    equation = PictureEquation(pen, above, [r"\times", "="])
    digit = ink(pen, pictures.levels_of(scene.lesson.data, scene.step.row))
    delta = pen.formula(f"{neuron.delta.term} = {neuron.delta.number()}", LARGE)
    gradients = {each: pictures.gradients_of(each) for each in neuron.column[:MOST_NEURONS]}
    own = signs(pen, pictures.gradients_of(neuron))
    with scene.beat("backward-pass.gradient-picture"):
        scene.start_afresh()
        scene.play(
            equation.add_term(0, delta, script("pixels.error-signal"), "gradient"), until="pixel"
        )
        scene.play(equation.add(1, digit, scene.wording.row, "input"), until="picture")
        scene.play(equation.lay_over(2, [(1, digit)]), run_time=1.6)
        scene.play(equation.add(2, own, script("pixels.gradients"), "gradient"), until=END)
    if len(gradients) > 1:
        full = max(np.abs(picture).max() for picture in gradients.values())
        boxes = below.columns(len(gradients), gap=0.1)
        row = [
            VGroup(tile, tile.frame)
            for picture, box in zip(gradients.values(), boxes, strict=True)
            for tile in [Pixels(pen, signs(pen, picture, full), box, "line")]
        ]
        with scene.beat("backward-pass.gradient-pictures"):
            scene.play(appear(*row, lag=0.8), until=END)


def stamp_the_weights(scene: LectureScene, neuron: Neuron, after: WorkedStep) -> None:
    """In Update: a step adds a little of the picture to the weights, or takes it away."""
    pen, script = scene.pen, scene.lesson.script
    equation = PictureEquation(pen, scene.ask_for(Layout.PICTURE), ["+", "="])
    old, new = pictures.weights_of(neuron), pictures.weights_of(neuron.within(after))
    full, moves = float(np.abs(old).max()), signs(pen, new - old)
    if not (new - old).any():
        return
    with scene.beat("update.stamp", "adds" if neuron.delta.value < 0 else "takes"):
        scene.start_afresh()
        scene.play(equation.add(0, signs(pen, old, full), script("pixels.weights"), "weight"))
        scene.play(equation.add(1, moves, script("pixels.step"), "gradient"), until="onto")
        scene.play(equation.lay_over(2, [(0, signs(pen, old, full)), (1, moves)]), run_time=1.8)
        scene.play(
            equation.add(2, signs(pen, new, full), script("pixels.new"), "weight"), until=END
        )
