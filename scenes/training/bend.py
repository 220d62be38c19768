"""Why a hidden layer helps: it moves the rows to where a straight line will do."""

from nnlecture.maths.bending import BentPlane
from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.bent_plane import BentPicture
from nnlecture.scenes.pictures.dashboard import Dashboard, whole_frame
from nnlecture.stage.motion import fade_in
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene


def bent_plane(scene: LectureScene, replay: Replay) -> None:
    """Only for a network with a hidden layer."""
    lesson, area = scene.lesson, whole_frame(scene)
    bent = BentPlane(lesson.data, lesson.training.final)
    picture = BentPicture(scene.pen, bent, scene.step, area)
    limit = "line" if bent.form == "line" else "classes" if lesson.data.classes else "amounts"
    with scene.beat(
        "training-over-time.why-hidden",
        scene.derivations and "asks",
        limit,
        "moves",
        count=len(scene.step.hidden),
    ):
        scene.start_afresh()
        scene.play(picture.draw())
        scene.at("line")
        scene.play(picture.try_a_line(), until="copy")
        scene.play(picture.copy(), until=END)

    function, full = lesson.network.activation, scene.derivations
    if bent.form == "exact":
        with scene.beat(
            "training-over-time.bend", "weights", full and "sums", function, full and "outputs"
        ):
            scene.play(picture.turn(), until="sums" if full else "squash")
            scene.at("squash")
            scene.play(picture.squash(), until="outputs")
    else:
        middle = picture.middle
        dashboard = Dashboard(scene.pen, replay, middle.at(0.5, 0.55), middle.at(0.5, 0.33))
        with scene.beat("training-over-time.bend", bent.form):
            scene.play(picture.enter(replay.network_at(0)), until="train")
            scene.play(fade_in(dashboard), run_time=0.3)
            scene.play(dashboard.run(picture.show, picture.live), until=END)

    with scene.beat("training-over-time.straight", *_outcome(scene, bent, replay)):
        if bent.has_borders:
            scene.play(picture.part())
        if bent.has_plane or bent.form == "line":
            scene.play(picture.follow(), until=END)
        elif not bent.has_borders:
            scene.play(picture.name_the_classes(), until=END)


def _outcome(scene: LectureScene, bent: BentPlane, replay: Replay) -> list[str]:
    """What the bent plane may be said to show."""
    lesson = scene.lesson
    if lesson.network.activation == "linear":
        return ["unbent"]
    if not replay.succeeds:
        return ["failed"]
    if bent.form == "line":
        return ["fit" if lesson.network.output == "linear" else "fit-bent"]
    if not lesson.data.classes:
        return ["amounts"]
    if not bent.has_borders:
        return ["many-classes"]
    lines = "lines" if len(lesson.data.classes) > 2 else "line"
    parts = f"{lines}-all" if lesson.score.on_all.value == 1 else f"{lines}-most"
    return [parts, "same"] if bent.has_plane and scene.derivations else [parts]
