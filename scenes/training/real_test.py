"""The real test: how the network does on rows that it has never seen."""

from manim import VGroup

from nnlecture.lesson.score import Marks
from nnlecture.lesson.unseen import UnseenTest
from nnlecture.maths.real_test import RealTest, can_be_scored, misses, mistakes_in
from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.mistakes import MOST_SHOWN, Mistakes
from nnlecture.scenes.pictures.unseen import SCORE_HEIGHT, VIEW_WIDTH, ScoreBars, UnseenRows
from nnlecture.stage.layout import MEDIUM, Box, Layout, point
from nnlecture.stage.motion import Drive, appear
from nnlecture.stage.narrated import END, Phrase
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.predictions import prediction_view


def real_test(scene: LectureScene) -> None:
    lesson = scene.lesson
    if not can_be_scored(lesson):
        with scene.beat("training-over-time.untested", "diverged"):
            pass
    elif lesson.test and lesson.score.on_unseen:
        _test(scene, lesson.test, lesson.score.on_unseen)
        if lesson.data.image:
            _show_mistakes(scene, lesson.test)
    else:
        _caution(scene)


def _test(scene: LectureScene, test: UnseenTest, marks: Marks) -> None:
    lesson, shown, long = scene.lesson, RealTest.of(test), scene.derivations
    rows = UnseenRows(scene.pen, lesson, shown, scene.ask_for(Layout.PICTURE))
    bars = ScoreBars(scene.pen, lesson, marks, rows.below)
    kind = (
        "all" if marks.right == marks.rows > 1 else "classes" if lesson.data.classes else "amounts"
    )
    with scene.beat(
        "training-over-time.test",
        "why" if long else "why-short",
        "own-file" if test.unseen_rows is None else "hide",
        shown.is_sample and "sample",
        count=marks.rows,
        drawn=len(shown.unseen),
    ):
        scene.start_afresh()
        scene.play(rows.draw())
        scene.at("real")
        scene.play(rows.add_shelf())
        scene.at("hide")
        scene.play(rows.hide(), until=END)
    with scene.beat("training-over-time.retrain", "say", long and "watch"):
        scene.play(rows.rewind())
        scene.play(rows.train(), until=END)
    with scene.beat("training-over-time.score", long and "drop", kind, **_figures(scene, marks)):
        scene.play(rows.drop(), until="score")
        scene.play(bars.add(0))
        scene.at("guess")
        scene.play(bars.add(1))
    with scene.beat("training-over-time.verdict", lesson.verdict):
        scene.play(rows.trace_losses(), until=END)


def _show_mistakes(scene: LectureScene, test: UnseenTest) -> None:
    if not (mistakes := mistakes_in(test)):
        return
    shown = mistakes[:MOST_SHOWN]
    wall = Mistakes(scene.pen, test.unseen, shown, scene.ask_for(Layout.PICTURE))
    case = "some" if len(shown) < len(mistakes) else "all" if len(shown) > 1 else "one"
    with scene.beat("training-over-time.mistakes", case, count=len(mistakes), drawn=len(shown)):
        scene.start_afresh()
        scene.play(wall.draw(), until="answer")
        scene.play(wall.add_answers(), until="truth")
        scene.play(wall.add_truths())
        scene.allow_reading(3)


def _caution(scene: LectureScene) -> None:
    """The score on the rows that it trained on, which is all that there is."""
    lesson, replay, is_one = scene.lesson, Replay(scene.lesson), len(scene.lesson.data.x) == 1
    area = scene.ask_for(Layout.PICTURE)
    picture, side = area.cut(VIEW_WIDTH + 0.8, gap=0.7)
    view = prediction_view(scene.pen, lesson.data, area.padded(-3, 0) if is_one else picture)
    view.show(replay.network_at(0))
    marks = lesson.score.on_all
    bars = ScoreBars(scene.pen, lesson, marks, Box.around(side.centre, side.width, SCORE_HEIGHT))
    kind = "classes" if lesson.data.classes else "amounts"
    caution = "too-few" if lesson.settings.data.test else "no-test"
    cases = ["one-row"] if is_one else [kind, caution]
    with scene.beat("training-over-time.untested", *cases, **_figures(scene, marks)):
        scene.start_afresh()
        scene.play(appear(VGroup(view.backdrop, view.model), run_time=0.6))
        learning = Drive(
            [view.model], lambda a: view.show(replay.network_at(replay.epoch_at(a))), 2
        )
        if is_one:
            scene.play(learning, until=END)
        else:
            scene.play(learning, run_time=1.4)
            scene.play(bars.add(0))
            scene.at("guess")
            scene.play(bars.add(1))
            scene.at("caution")
            words = scene.pen.script("test.so-far", rows=scene.wording.rows)
            at = side.centre + point(0, SCORE_HEIGHT / 2 + 0.7)
            scene.play(appear(scene.pen.label(words, at, MEDIUM, width=side.width, lines=2)))


def _figures(scene: LectureScene, marks: Marks) -> dict[str, Phrase]:
    data, score = scene.lesson.data, scene.lesson.score
    if score.commonest is not None:
        answer, guessed = data.classes[score.commonest], score.guessing.right
        return {"right": marks.right, "count": marks.rows, "answer": answer, "guessed": guessed}
    target = data.targets[0]
    miss, guessed_miss = (
        scene.wording.amount(each, target) for each in misses(marks, score.guessing)
    )
    return {"target": target.name, "miss": miss, "guessed": guessed_miss, "count": marks.rows}
