"""Every neuron opens into a picture of its output, and the network trains."""

import itertools

import numpy as np
from manim import VMobject

from nnlecture.lesson import Lesson
from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import Figure, figure
from nnlecture.scenes.pictures.dashboard import Dashboard, Reading, whole_frame
from nnlecture.scenes.pictures.neuron_maps import MapsPicture
from nnlecture.scenes.pictures.weight_pictures import WeightPictures
from nnlecture.stage.layout import Box
from nnlecture.stage.motion import appear, fade_in, grow, stress, together, trace, vanish
from nnlecture.stage.narrated import END, Phrase
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.predictions import DecisionRegions

TROUBLES = ("dead", "twins")


def neuron_maps(scene: LectureScene, replay: Replay) -> None:
    lesson, area = scene.lesson, whole_frame(scene)
    troubled = {trouble: troubled_neurons(lesson, trouble) for trouble in TROUBLES}
    wanted = [neuron for neurons in troubled.values() for neuron in neurons]
    picture = MapsPicture(scene.pen, NeuronMaps(lesson.data, lesson.training.final, wanted), area)
    picture.show(replay.network_at(0))
    _open(scene, picture)
    train(scene, picture, replay)
    if replay.succeeds and scene.step.hidden:
        _show_the_features(scene, picture)
        if len(scene.step.hidden[-1]) > 1 and len(lesson.data.x) > 1:
            _blend(scene, picture)
    elif not scene.step.hidden and lesson.verdict != "diverged":
        _show_one_layer(scene, picture)
    for trouble, neurons in troubled.items():
        if neurons and lesson.verdict != "diverged":
            with scene.beat(f"training-over-time.{trouble}"):
                scene.play(picture.single_out(*neurons))
                scene.play(picture.wiring.sweep(), until=END)


def _open(scene: LectureScene, picture: MapsPicture) -> None:
    form, answer, data = picture.maps.form, picture.answer, scene.lesson.data
    kind = "amounts" if answer.kind == "regions" and not data.classes else answer.kind
    explains_hidden = bool(scene.step.hidden) and (scene.derivations or form == "rows")
    opening = form if scene.derivations or form == "rows" else f"{form}-in-short"
    with scene.beat(
        "training-over-time.picture", opening, kind, explains_hidden and f"hidden-{form}"
    ):
        scene.start_afresh(also=[scene.header.hide()])
        scene.play(picture.build())
        scene.play(together(picture.open(), picture.open_the_output(), lag=0.5))
        scene.play(picture.probe(scene.step.row), until="mistakes" if data.classes else "hidden")
        if data.classes:
            scene.play(picture.flash())
        if explains_hidden:
            scene.at("hidden")
            scene.play(picture.single_out(*picture.hidden), run_time=0.4)
            scene.play(picture.probe(scene.step.row), run_time=1.2, until=END)
            scene.play(picture.single_out(), run_time=0.4)


def train(scene: LectureScene, picture: MapsPicture | WeightPictures, replay: Replay) -> None:
    """The whole run, in the words that its verdict calls for."""
    lesson, top = scene.lesson, picture.top_row
    dashboard = Dashboard(scene.pen, replay, top.at(0.1, 0.8), top.at(0.42, 0.8))
    data, marks, verdict = lesson.data, lesson.score.on_all, lesson.verdict
    if verdict == "diverged":
        beat = scene.beat("training-over-time.diverges")
    elif not replay.succeeds:
        beat = scene.beat("training-over-time.stalls", verdict)
    else:
        target = data.targets[0]
        score = "amounts" if not data.classes else "all" if marks.value == 1 else "some"
        is_new = verdict != "trained-already"
        beat = scene.beat(
            "training-over-time.learns",
            is_new and scene.derivations and "unaided",
            "falls" if is_new else "trained-already",
            marks.rows > 1 and score,
            count=marks.rows,
            right=marks.right,
            target=target.name,
            miss=scene.wording.amount(_roughly(marks.value), target),
        )
    with beat:
        scene.play(fade_in(dashboard), run_time=0.4)
        scene.play(dashboard.run(picture.show, picture.live), run_time=7, until="score")
        if verdict != "diverged" and marks.rows > 1:
            scene.play(appear(_score(scene, top)))
        if data.classes and marks.value < 1:
            scene.play(picture.flash())


def _score(scene: LectureScene, top: Box) -> Reading:
    marks, is_count = scene.lesson.score.on_all, bool(scene.lesson.data.classes)
    caption = scene.pen.script("maps.right" if is_count else "maps.average-miss")
    reading = Reading(scene.pen, caption, top.at(0.78, 0.8), "target")
    miss = _roughly(marks.value).text
    reading.figure.display(f"{marks.right} / {marks.rows}" if is_count else miss)
    return reading


def _show_one_layer(scene: LectureScene, picture: MapsPicture) -> None:
    """What there is to see with no hidden layer."""
    answer, maps = picture.answer, picture.maps
    if isinstance(answer, DecisionRegions) and maps.data.classes:
        with scene.beat("training-over-time.features", "no-hidden"):
            scene.play(trace(answer.shading.border), until=END)
    elif maps.form == "rows" and len(scene.step.outputs) == 1 and maps.responds(0):
        case, values = _speciality(maps, 0)
        with scene.beat("training-over-time.features", f"output-{case}", **values):
            scene.play(picture.wiring.sweep(), until="input")
            scene.play(stress(picture.names[maps.heed(0).input]))


def _show_the_features(scene: LectureScene, picture: MapsPicture) -> None:
    maps = picture.maps
    neurons = [neuron for neuron in maps.shown[1] if maps.responds(neuron)]
    if neurons and maps.form == "rows":
        _show_its_fans(scene, picture, next(n for n in maps.ranked(1) if n in neurons))
    elif maps.form == "plane" and maps.trained.activation != "linear":
        lines = {neuron: picture.dividing_line(neuron) for neuron in neurons}
        if lines := {neuron: line for neuron, line in lines.items() if len(line.points)}:
            _show_the_lines(scene, picture, lines)


def _show_the_lines(scene: LectureScene, picture: MapsPicture, lines: dict[int, VMobject]) -> None:
    maps = picture.maps
    spotted = {
        neuron: scene.pen.script(f"maps.spots.{case}", **values)
        for neuron in lines
        for case, values in [_speciality(maps, neuron)]
        if maps.heed(neuron).alone and case in ("high", "low")
    }
    is_pair = len(set(spotted.values())) == maps.trained.sizes[1] == 2
    names = dict(zip(("one", "another"), spotted.values(), strict=True)) if is_pair else {}
    case = "two" if is_pair else "lines"
    with scene.beat("training-over-time.features", case, count=len(lines), **names):
        for (neuron, line), cue in itertools.zip_longest(lines.items(), names):
            if cue:
                scene.at(cue)
            words = [picture.caption(neuron, spotted[neuron])] if neuron in spotted else []
            shows = picture.single_out((0, neuron)), trace(line), appear(*words)
            scene.play(*shows, run_time=min(1.3, 3.6 / len(lines)))
    scene.tidy(picture.single_out(), vanish(*lines.values()))


def _show_its_fans(scene: LectureScene, picture: MapsPicture, neuron: int) -> None:
    maps, data = picture.maps, scene.lesson.data
    fans, marks = maps.fans(neuron), picture.fans(neuron)
    heeds, named = _speciality(maps, neuron)
    values: dict[str, Phrase] = {**named, "count": len(fans)}
    if data.labels is None:
        case, amounts = "fans-average", data.raw_y[:, 0]
        values["target"] = data.targets[0].name
        for name, mean in ("mean", amounts[fans].mean()), ("usual", amounts.mean()):
            values[name] = scene.wording.amount(scene.wording.figure(mean), data.targets[0])
    else:
        tally = np.bincount(data.labels[fans])
        case = "fans-all" if tally.max() == len(fans) else "fans"
        values |= {"most": int(tally.max()), "answer": data.classes[int(tally.argmax())]}
    with scene.beat(
        "training-over-time.features", f"neuron-{heeds}", len(fans) > 2 and case, **values
    ):
        scene.play(picture.single_out((0, neuron)))
        scene.play(picture.wiring.sweep(), until="input")
        scene.play(stress(picture.names[maps.heed(neuron).input]))
        scene.at("fans")
        scene.play(grow(*marks, lag=0.8), until=END)
    scene.tidy(vanish(marks), picture.single_out())


def _speciality(maps: NeuronMaps, neuron: int) -> tuple[str, dict[str, str]]:
    """What raises a first-layer neuron's output most: a case in the script, and its values."""
    index, rises, _ = maps.heed(neuron)
    column = maps.data.features[index]
    if column.category is None or column.value is None:
        return "high" if rises else "low", {"name": column.name}
    others = [value for value in column.category.values if value != column.value]
    value = others[0] if len(others) == 1 and not rises else column.value
    case = "is" if rises or len(others) == 1 else "is-not"
    return case, {"name": column.category.name, "value": value}


def _blend(scene: LectureScene, picture: MapsPicture) -> None:
    kind = picture.answer.kind
    is_bent = scene.step.network.activation != "linear" and scene.lesson.data.classes
    case = "boundary" if kind == "regions" and is_bent else "curve" if kind == "curve" else "answer"
    with scene.beat("training-over-time.blend", case if scene.derivations else f"{case}-in-short"):
        figures = scene.on_stage(picture.top_row)  # they are those of the whole network
        scene.play(vanish(*figures), picture.blend(), until=END)


def _roughly(amount: float) -> Figure:
    return figure(float(f"{amount:.3g}"), decimals=0)


def troubled_neurons(lesson: Lesson, kind: str) -> list[tuple[int, int]]:
    """The layer and place of a dead hidden neuron, or of two twins."""
    hidden = range(len(lesson.network.weights) - 1)
    for finding in lesson.training_findings:
        if finding.kind == kind and finding.layer in hidden:
            return [(finding.layer or 0, n) for n in finding.neurons[: 1 + (kind == "twins")]]
    return []
