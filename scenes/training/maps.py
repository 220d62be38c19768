"""Every neuron opens into a picture of its output, and the network trains."""

import numpy as np

from nnlecture.lesson import Lesson
from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import figure
from nnlecture.scenes.pictures.dashboard import Dashboard, Reading, whole_frame
from nnlecture.scenes.pictures.neuron_maps import MapsPicture
from nnlecture.stage.motion import appear, fade_in, grow, stress, together, trace, vanish
from nnlecture.stage.narrated import END, Phrase
from nnlecture.stage.scene import LectureScene

TROUBLES = ("dead", "twins")


def neuron_maps(scene: LectureScene, replay: Replay) -> None:
    lesson, area = scene.lesson, whole_frame(scene)
    troubled = {trouble: _troubled(lesson, trouble) for trouble in TROUBLES}
    wanted = [neuron for neurons in troubled.values() for neuron in neurons]
    picture = MapsPicture(scene.pen, NeuronMaps(lesson.data, lesson.training.final, wanted), area)
    top = picture.top_row
    dashboard = Dashboard(scene.pen, replay, top.at(0.1, 0.8), top.at(0.42, 0.8))
    picture.show(replay.network_at(0))
    _open(scene, picture)
    _train(scene, picture, dashboard, replay)
    if replay.succeeds and scene.step.hidden:
        _show_the_features(scene, picture)
        if len(scene.step.hidden[-1]) > 1:
            _blend(scene, picture)
    for trouble, neurons in troubled.items():
        if neurons and lesson.verdict != "diverged":
            with scene.beat(f"training-over-time.{trouble}"):
                scene.play(picture.single_out(*neurons))
                scene.play(picture.wiring.sweep(), until=END)


def _open(scene: LectureScene, picture: MapsPicture) -> None:
    form, answer, data = picture.maps.form, picture.answer, scene.lesson.data
    kind = "amounts" if answer.kind == "regions" and not data.classes else answer.kind
    with scene.beat(
        "training-over-time.picture", form, kind, scene.step.hidden and f"hidden-{form}"
    ):
        scene.start_afresh(also=[scene.header.hide()])
        scene.play(picture.build())
        scene.play(together(picture.open(), picture.open_the_output(), lag=0.5))
        scene.play(picture.probe(scene.step.row), until="mistakes" if data.classes else "hidden")
        if data.classes:
            scene.play(answer.cloud.flash())
        if scene.step.hidden:
            scene.at("hidden")
            scene.play(picture.single_out(*picture.hidden), run_time=0.4)
            scene.play(picture.probe(scene.step.row), run_time=1.2, until=END)
            scene.play(picture.single_out(), run_time=0.4)


def _train(scene: LectureScene, picture: MapsPicture, dashboard: Dashboard, replay: Replay) -> None:
    lesson = scene.lesson
    data, marks, verdict = lesson.data, lesson.score.on_all, lesson.verdict
    values: dict[str, Phrase] = {
        "epochs": lesson.script("count.epochs", count=replay.training.epochs),
        "first": replay.loss_at(0).text,
        "last": replay.loss_at(-1).text,
        "count": marks.rows,
    }
    if verdict == "diverged":
        beat = scene.beat("training-over-time.diverges", **values)
    elif not replay.succeeds:
        beat = scene.beat("training-over-time.stalls", verdict, **values)
    else:
        target = data.targets[0]
        miss = " ".join(filter(None, [figure(marks.value, decimals=0).text, target.unit]))
        score = "amounts" if not data.classes else "all" if marks.value == 1 else "some"
        is_new = verdict != "trained-already"
        beat = scene.beat(
            "training-over-time.learns",
            is_new and scene.derivations and "unaided",
            "falls" if is_new else "trained-already",
            marks.rows > 1 and score,
            **values | {"right": marks.right, "target": target.name, "miss": miss},
        )
    with beat:
        scene.play(fade_in(dashboard), run_time=0.4)
        scene.play(dashboard.run(picture.show, picture.live), run_time=7, until="score")
        if verdict != "diverged" and marks.rows > 1:
            scene.play(appear(_score(scene, picture)))
        if data.classes and marks.value < 1:
            scene.play(picture.answer.cloud.flash())


def _score(scene: LectureScene, picture: MapsPicture) -> Reading:
    marks, is_count = scene.lesson.score.on_all, bool(scene.lesson.data.classes)
    caption = scene.pen.script("maps.right" if is_count else "maps.average-miss")
    reading = Reading(scene.pen, caption, picture.top_row.at(0.78, 0.8), "target")
    miss = figure(marks.value, decimals=0).text
    reading.figure.display(f"{marks.right} / {marks.rows}" if is_count else miss)
    return reading


def _show_the_features(scene: LectureScene, picture: MapsPicture) -> None:
    maps, data, script = picture.maps, scene.lesson.data, scene.lesson.script
    neurons = [neuron for neuron in maps.shown[1] if maps.responds(neuron)]
    if not neurons or maps.form == "curves":
        return

    def speciality(neuron: int) -> str:
        index, rises, _ = maps.heed(neuron)
        column = data.features[index]
        if column.category is None:
            return script("maps.high" if rises else "maps.low", name=column.name)
        others = [value for value in column.category.values if value != column.value]
        if rises or len(others) == 1:
            value = (column.value or "") if rises else others[0]
            return script("maps.is", name=column.category.name, value=value)
        return script("maps.is-not", name=column.category.name, value=column.value or "")

    if maps.form == "rows":
        neuron = next(neuron for neuron in maps.ranked(1) if neuron in neurons)
        fans, name = maps.fans(neuron), picture.names[maps.heed(neuron).input]
        values: dict[str, Phrase] = {"input": speciality(neuron), "count": len(fans)}
        if data.labels is None:
            case, target = "fans-average", data.targets[0]
            means = (figure(data.raw_y[rows, 0].mean(), 0).text for rows in (fans, slice(None)))
            values |= dict(zip(("mean", "usual"), means, strict=True)) | {"target": target.name}
        else:
            tally = np.bincount(data.labels[fans])
            case = "fans-all" if tally.max() == len(fans) else "fans"
            values |= {"most": int(tally.max()), "answer": data.classes[int(tally.argmax())]}
        with scene.beat("training-over-time.features", "listens", len(fans) > 2 and case, **values):
            scene.play(picture.single_out((0, neuron)))
            scene.at("input")
            scene.play(stress(name), picture.wiring.sweep(), until="fans")
            scene.play(grow(frame := picture.fans(neuron)))
        scene.tidy(vanish(frame), picture.single_out())
        return

    spotted = [speciality(neuron) for neuron in neurons]
    is_plain = all(maps.heed(neuron).alone for neuron in neurons) and len(set(spotted)) == 2
    if scene.step.network.activation == "linear":
        return
    case = "two" if is_plain and scene.step.network.sizes[1] == 2 else "lines"
    lines = [picture.dividing_line(neuron) for neuron in neurons]
    with scene.beat("training-over-time.features", case, one=spotted[0], another=spotted[-1]):
        for place, (neuron, line) in enumerate(zip(neurons, lines, strict=True)):
            words = [picture.caption(neuron, spotted[place])] if maps.heed(neuron).alone else []
            if case == "two":
                scene.at(("one", "another")[place])
            shows = picture.single_out((0, neuron)), trace(line), appear(*words)
            scene.play(*shows, run_time=min(1.3, 3.6 / len(neurons)))
    scene.tidy(picture.single_out(), vanish(*lines))


def _blend(scene: LectureScene, picture: MapsPicture) -> None:
    kind = picture.answer.kind
    is_bent = scene.step.network.activation != "linear" and scene.lesson.data.classes
    case = "boundary" if kind == "regions" and is_bent else "curve" if kind == "curve" else "answer"
    with scene.beat("training-over-time.blend", case if scene.derivations else f"{case}-in-short"):
        figures = scene.on_stage(picture.top_row)  # they are those of the whole network
        scene.play(vanish(*figures), picture.blend(), until=END)


def _troubled(lesson: Lesson, kind: str) -> list[tuple[int, int]]:
    """The layer and place of a dead hidden neuron, or of two twins."""
    hidden = range(len(lesson.network.weights) - 1)
    for finding in lesson.training_findings:
        if finding.kind == kind and finding.layer in hidden:
            return [(finding.layer or 0, n) for n in finding.neurons[: 1 + (kind == "twins")]]
    return []
