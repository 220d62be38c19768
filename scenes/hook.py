"""The opening: one real example, its question, and the trained network answering it."""

from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.example import Example
from nnlecture.stage.layout import LARGE, ROOMY, Box, Layout, point, put
from nnlecture.stage.motion import Drive, appear, fade_in, grow, leaves, vanish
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
    ring = pen.ring(crowd.spot(row))

    with scene.beat("inputs.question", question=question):
        scene.play(appear(asked), fade_in(crowd.frame), grow(crowd.cloud, run_time=0.9))
        scene.play(grow(ring), run_time=0.35)
        scene.play(example.card.leave(crowd.spot(row)), fade_in(example.heading, example.dial))

    is_right = None
    if data.labels is not None:
        is_right = bool(data.classify(output.record.a) == data.labels[row])
    outcome = {True: "right", False: "wrong", None: "amount"}[is_right]
    values = {"guess": scene.wording.guess(output), "answer": scene.wording.answer(output)}
    rows = "one-row" if len(data.x) == 1 else "rows"
    has_exploded = scene.lesson.verdict == "diverged"
    with (
        scene.beat("inputs.glimpse", "answers", outcome, rows, count=len(data.x), **values)
        if replay.succeeds
        else scene.beat(
            "inputs.glimpse-of-failure", "wild" if has_exploded else "answers", "fails", **values
        )
    ):
        scene.play(example.build(trained.network))
        scene.play(example.answer(trained.network), until="said")
        scene.at("truth")
        scene.play(example.truth(is_right))
        scene.at("rewind")

        def train(share: float) -> None:
            network = replay.network_at(replay.epoch_at(share))
            example.show(network)
            learnt.show(network)
            put(ring, learnt.spot(row))

        scene.play(
            vanish(ring, *([] if crowd.cloud is learnt.cloud else [crowd.frame, crowd.cloud])),
            run_time=0.3,
        )
        ring = pen.ring(point(0, 0))
        train(0)
        shown = set(leaves([crowd.frame, crowd.cloud]))
        new = [part for part in leaves([learnt.backdrop, learnt.model]) if part not in shown]
        scene.play(fade_in(*new, ring), run_time=0.5)
        scene.play(Drive([*example.live, learnt.model, ring], train, 3), until=END)
