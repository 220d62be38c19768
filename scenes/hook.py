"""The opening: one real example, its question, and the trained network answering it."""

from manim import VGroup

from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.example import Example
from nnlecture.stage.layout import LARGE, ROOMY, Box, Layout, point, put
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
    pen, data, row = scene.pen, scene.lesson.data, scene.step.row
    replay, question = Replay(scene.lesson), scene.wording.question
    trained = scene.step.through(replay.training.final)
    output = trained.outputs[int(trained.record.layers[-1].a.argmax()) if data.classes else 0]

    area = scene.ask_for(Layout.PICTURE)
    size = LARGE * 1.15 if len(question) < 48 else ROOMY
    asked = put(pen.label(question, None, size, width=area.width, lines=3), point(0, 3.65), up=1)
    area = Box(area.left, area.bottom, area.right, Box.of(asked).bottom - 0.35)
    left, right = area.cut(area.width - PLOT_WIDTH - 0.15, gap=0.15)
    example, learnt = Example(pen, output, left), prediction_view(pen, data, right)
    crowd = learnt.scatter if isinstance(learnt, OverScatter) else Scatter(pen, data, right)
    ring = VGroup(
        pen.ring(crowd.spot(row), "background").set_stroke(width=11), pen.ring(crowd.spot(row))
    )

    with scene.beat("inputs.question", question=question):
        scene.play(appear(asked), fade_in(crowd.frame), grow(crowd.cloud, run_time=0.9))
        scene.play(grow(ring), run_time=0.35)
        scene.play(example.card.leave(crowd.spot(row)), fade_in(example.dial), until=END)

    is_right = None
    if data.labels is not None:
        is_right = bool(data.classify(output.record.a) == data.labels[row])
    outcome = {True: "right", False: "wrong", None: "amount"}[is_right]
    values = {"guess": scene.wording.guess(output), "answer": scene.wording.answer(output)}
    has_time = scene.derivations and data.classes  # two amounts take long to say
    rows = "one-row" if len(data.x) == 1 else "rows" if has_time else "rows-in-short"
    if scene.lesson.verdict == "trained-already":
        rows = "trained-already"
    has_exploded = scene.lesson.verdict == "diverged"
    with (
        scene.beat("inputs.glimpse", "answers", outcome, rows, count=len(data.x), **values)
        if replay.succeeds
        else scene.beat(
            "inputs.glimpse-of-failure", "wild" if has_exploded else "answers", "fails", **values
        )
    ):
        scene.play(example.build(trained.network), appear(example.heading))
        scene.play(example.answer(trained.network), until="said")
        scene.at("truth")
        scene.play(example.truth(is_right))
        scene.at("rewind")
        learnt.show(trained.network)
        stays = set(leaves([crowd.frame, crowd.cloud])) & set(
            leaves([learnt.backdrop, learnt.model])
        )
        old, new = (
            [part for part in leaves(parts) if part not in stays]
            for parts in ([crowd.frame, crowd.cloud], [learnt.backdrop, learnt.model])
        )
        moves = change([ring], lambda: put(ring, learnt.spot(row)), 0.6)
        scene.play(
            together(vanish(*old, *example.mark, run_time=0.3), fade_in(*new, run_time=0.3), lag=1),
            moves,
        )

        def train(share: float) -> None:
            network = replay.network_at(replay.epoch_at(share))
            example.show(network)
            learnt.show(network)
            put(ring, learnt.spot(row))

        live = [*example.live, learnt.model, ring]
        scene.play(Drive(live, lambda alpha: train(1 - ease(alpha)), 0.8))
        scene.play(Drive(live, train, 2.6), until=END)
