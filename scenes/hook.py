"""The opening: one real example, its question, and the trained network answering it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from manim import VGroup, VMobject

from nnlecture.maths import Neuron
from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.example import Example
from nnlecture.scenes.pictures.pixel_example import PixelExample
from nnlecture.stage.layout import LARGE, ROOMY, Box, Layout, point, put, shift
from nnlecture.stage.motion import (
    Drive,
    appear,
    change,
    ease,
    fade_in,
    grow,
    leaves,
    together,
    vanish,
)
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.predictions import OverScatter, prediction_view
from nnlecture.stage.widgets.scatter import Scatter

PLOT_WIDTH = 5.2


def hook(scene: LectureScene) -> None:
    """On an empty frame. It leaves its picture up."""
    data, question = scene.lesson.data, scene.wording.question
    trained = scene.step.through(scene.lesson.training.final)
    output = trained.outputs[int(trained.record.layers[-1].a.argmax()) if data.classes else 0]
    area = scene.ask_for(Layout.PICTURE)
    size = LARGE * 1.15 if len(question) < 48 else ROOMY
    asked = scene.pen.label(question, None, size, width=area.width, lines=3)
    put(asked, point(0, 3.65), up=1)
    area = replace(area, top=Box.of(asked).bottom - 0.35)
    (_of_a_picture if data.image else _of_a_row)(scene, asked, output, area)


def _of_a_row(scene: LectureScene, asked: VMobject, output: Neuron, area: Box) -> None:
    pen, data, row, replay = scene.pen, scene.lesson.data, scene.step.row, Replay(scene.lesson)
    left, right = area.cut(area.width - PLOT_WIDTH - 0.15, gap=0.15)
    example, learnt = Example(pen, output, left), prediction_view(pen, data, right)
    crowd = learnt.scatter if isinstance(learnt, OverScatter) else Scatter(pen, data, right)
    spot = crowd.spot(row)
    ring = VGroup(pen.ring(spot, "background").set_stroke(width=11), pen.ring(spot))

    def train(share: float) -> None:
        network = replay.network_at(replay.epoch_at(share))
        example.show(network)
        learnt.show(network)
        put(ring, learnt.spot(row))

    with scene.beat("inputs.question", question=scene.wording.question):
        scene.play(appear(asked), fade_in(crowd.frame), grow(crowd.cloud, run_time=0.9))
        scene.play(grow(ring), run_time=0.35)
        scene.play(example.card.leave(spot), fade_in(example.dial), until=END)
    with _glimpse(scene, example, output):
        learnt.show(output.step.network)
        old, new = leaves([crowd.frame, crowd.cloud]), leaves([learnt.backdrop, learnt.model])
        going = vanish(*(part for part in old if part not in new), *example.mark, run_time=0.3)
        coming = fade_in(*(part for part in new if part not in old), run_time=0.3)
        moving = change([ring], lambda: put(ring, learnt.spot(row)), 0.6)
        scene.play(together(going, coming, lag=1), moving)
        live = [*example.live, learnt.model, ring]
        scene.play(Drive(live, lambda alpha: train(1 - ease(alpha)), 0.8))
        scene.play(Drive(live, train, 2.6), until=END)


def _of_a_picture(scene: LectureScene, asked: VMobject, output: Neuron, area: Box) -> None:
    example = PixelExample(scene.pen, output, area)
    aside = point(-Box.of(example.card).centre[0], 0)
    with scene.beat("inputs.question", question=scene.wording.question):
        scene.play(appear(asked), grow(shift(example.card, aside)))
        scene.allow_reading(1)
    scene.tidy(change([example.card], lambda: shift(example.card, -aside), 0.6))
    with _glimpse(scene, example, output):
        scene.play(vanish(example.mark, run_time=0.3))
        scene.play(example.leaf_through(output.step.network), until=END)


@contextmanager
def _glimpse(
    scene: LectureScene, example: Example | PixelExample, output: Neuron
) -> Iterator[None]:
    """The trained network answers. The body plays while the voice says how it came to."""
    data, verdict, trained = scene.lesson.data, scene.lesson.verdict, output.step.network
    is_right = None
    if data.labels is not None:
        is_right = bool(data.classify(output.record.a) == data.labels[data.example])
    values = {"guess": scene.wording.guess(output), "answer": scene.wording.answer(output)}
    if Replay(scene.lesson).succeeds:
        outcome = {True: "right", False: "wrong", None: "amount"}[is_right]
        has_time = scene.derivations and data.classes  # two amounts take long to say
        how = "one-row" if len(data.x) == 1 else "rows" if has_time else "rows-in-short"
        how = verdict if verdict == "trained-already" else how
        beat = scene.beat("inputs.glimpse", "answers", outcome, how, count=len(data.x), **values)
    else:
        answers = "wild" if verdict == "diverged" else "answers"
        beat = scene.beat("inputs.glimpse-of-failure", answers, "fails", **values)
    with beat:
        scene.play(example.build(trained))
        scene.play(example.answer(trained), until="said")
        scene.at("truth")
        scene.play(example.truth(is_right))
        scene.at("rewind")
        yield
