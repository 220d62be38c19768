"""Three learning rates race over the landscape of two weights. It is a part of Update."""

from nnlecture.maths.race import Race
from nnlecture.maths.rounding import as_typed
from nnlecture.scenes.pictures.racetrack import Racetrack
from nnlecture.stage.layout import Layout
from nnlecture.stage.motion import fade_in, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene


def race(scene: LectureScene) -> None:
    contest = Race.of(scene.lesson)
    if contest is None:
        return
    track = Racetrack(scene.pen, contest, scene.ask_for(Layout.PICTURE), scene.step.loss.decimals)
    model, (small, middle, large), long = track.model, contest.runs, scene.derivations
    with scene.beat(
        "update.rates",
        long and "why",
        "weight-and-bias" if contest.slice.has_bias else "two-weights",
        ("one-row" if len(scene.lesson.data.x) == 1 else "height") if long else "short",
    ):
        scene.start_afresh()
        scene.play(fade_in(*model.parts, track.probe))
        scene.play(track.probe.wander(), until="rise")
        scene.play(vanish(track.probe), run_time=0.3)
        scene.play(model.turn(0.5), run_time=2.2, until=END)
    with scene.beat("update.race", steps=contest.steps):
        scene.play(track.line_up(), run_time=0.7)
        scene.play(track.run(*contest.runs), run_time=4, until=END)
    is_safe = contest.ours is middle
    verdicts = (
        ("update.rate-small", small, [contest.outcome(small)]),
        ("update.rate-middle", middle, [("ours-" if is_safe else "") + contest.outcome(middle)]),
        ("update.rate-large", large, [("" if is_safe else "ours-") + contest.outcome(large)]),
    )
    for beat, run, cases in verdicts:
        with scene.beat(beat, *cases, rate=as_typed(run.rate).text):
            scene.play(track.single_out(run), run_time=0.4)
            scene.play(track.run(run), run_time=2, until=END)
    if long or contest.moral != "balance":
        with scene.beat("update.rate-choice", contest.moral):
            scene.play(track.single_out(None), run_time=0.5)
            scene.play(model.turn(0.8), until=END)
