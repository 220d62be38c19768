"""Training in the notes: the loss curves, and the lecture's four big pictures in grey."""

import io
from collections.abc import Sequence

import numpy as np
from PIL import Image

from nnlecture.engine import Array
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Rows
from nnlecture.maths import Neuron, WorkedStep
from nnlecture.maths.axes import padded
from nnlecture.maths.bending import BentPlane
from nnlecture.maths.landscape import Landscape
from nnlecture.maths.loss_charts import LossHistory
from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.race import Race
from nnlecture.maths.relief import RUN_ROLE, landscape_picture
from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import as_typed
from nnlecture.publish.phrases import Maths, symbol
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.charts import NAME_LENGTH, Chart, bitmap, dots_of, heading_of, nearer
from nnlecture.publish.print.data_panels import answers_panel
from nnlecture.publish.print.documents import Drawing
from nnlecture.publish.summary import nouns
from nnlecture.theme import load_theme

DARKEST = 0.55  # of a neuron's map, so that the rows show on it
HEADROOM = 3  # times the first loss: a race's charts reach no higher


def loss_over_time(lesson: Lesson) -> Drawing | None:
    history = lesson.training.history
    if len(history) < 2:
        return None
    return {"caption": lesson.script("figure.history"), "chart": _loss_curves(lesson, history)}


def learnt(lesson: Lesson) -> Drawing:
    opening = lesson.script("figure.trained")
    return answers_panel(lesson, lesson.data, lesson.training.final, opening)


def race(lesson: Lesson) -> Drawing | None:
    if (rates := Race.of(lesson)) is None:
        return None
    runs = [(Maths(rf"\eta = {as_typed(run.rate).latex}"), run.losses) for run in rates.runs]
    caption = lesson.script("figure.race", steps=rates.steps)
    return {"caption": caption, "charts": race_charts(lesson, rates.steps, runs)}


def race_charts(lesson: Lesson, steps: int, runs: Sequence[tuple[object, Array]]) -> list[Drawing]:
    """A chart for each name and its losses, all from one start and on one scale."""
    labels = lesson.script("figure.axes.step"), lesson.script("figure.axes.mean-loss")
    every = np.concatenate([losses for _, losses in runs])
    chart = Chart(padded([0, steps], 0.05), padded(every.clip(max=HEADROOM * every[0])), labels)
    curves = [(name, chart.place(np.arange(len(losses)), losses)) for name, losses in runs]
    return [chart.drawing(name=name, curves=[curve], hollow=curve[:1]) for name, curve in curves]


def neuron_maps(lesson: Lesson) -> Drawing | None:
    """The first hidden layer, which is the one that reads the data."""
    step = WorkedStep(lesson)
    if not step.hidden or len(lesson.data.x) == 1:
        return None
    maps = NeuronMaps(lesson.data, lesson.training.final)
    levels, shown = maps.levels(maps.trained)[1], maps.shown[1]
    tiles = [_map(lesson, maps, step.hidden[0][n], levels[..., n]) for n in shown]
    across, up = map(heading_of, maps.plane.columns)
    form = "lanes" if maps.form == "rows" and lesson.data.classes else maps.form
    caption = lesson.script(f"figure.maps.{form}", across=across, up=up, **nouns(lesson))
    if len(shown) < len(step.hidden[0]):
        caption += " " + lesson.script("figure.maps.some", shown=len(shown), count=levels.shape[-1])
    return {"caption": caption, "tiles": tiles, "key": tiles[0]["chart"].get("key", [])}


def bent_plane(lesson: Lesson) -> list[Drawing]:
    data, script, step = lesson.data, lesson.script, WorkedStep(lesson)
    if not step.hidden or len(data.x) == 1:
        return []
    bent = BentPlane(data, lesson.training.final)
    plane, view = bent.plane, bent.trained
    before: Drawing = {"mesh": bent.lines, **dots_of(data, plane.rows, plane.spots)}
    after: Drawing = {"mesh": nearer(bent.grid(view)), **dots_of(data, plane.rows, bent.rows(view))}
    if bent.form == "line":
        before["borders"] = bent.fit()
        after["borders"] = [bent.landing(run, view) for run in before["borders"]]
    elif bent.has_borders:
        after["borders"] = bent.answers(view).borders()
        if len(data.features) == 2:
            before["borders"] = bent.regions.answers(view.network).borders()
    chart = Chart(view.across, view.up, across_marks={}, up_marks={})
    if bent.form == "exact":
        across, up = (symbol(step.hidden[0][n].a) for n in bent.neurons)
        chart = Chart(view.across, view.up, (across, up))
    caption = script(f"figure.bent.{bent.form}")
    if bent.has_borders and after["borders"]:
        caption += " " + script("figure.bent.borders" if data.classes else "figure.bent.levels")
    handed_on = {"caption": caption, "chart": chart.drawing(**after, ruled=False)}
    if data.image:  # no two pixels say anything of a picture
        return [handed_on]
    coming_in = Chart.of_rows(data, plane).drawing(**before, ruled=False)
    return [{"caption": script("figure.bent.before"), "chart": coming_in}, handed_on]


def landscape(lesson: Lesson) -> Drawing:
    ground = Landscape.of(lesson)
    paper = load_theme("light").recoloured({"background": "#FFFFFF", RUN_ROLE: "#000000"})
    picture = Image.open(io.BytesIO(landscape_picture(ground, paper))).convert("LA")
    caption = lesson.script("figure.landscape.run")
    if not ground.is_whole:
        caption += " " + lesson.script("figure.landscape.slice")
    return {"caption": caption, "picture": picture}


def both_losses(lesson: Lesson) -> Drawing | None:
    script, test = lesson.script, lesson.test
    if test is None or len(test.training.history) < 2:
        return None
    chart = _loss_curves(lesson, test.training.history, test.unseen_history)
    chart["legend"] = [script("figure.test.seen"), script("figure.test.unseen")]
    return {"caption": script("figure.test.losses"), "chart": chart}


def unseen_answers(lesson: Lesson) -> Drawing | None:
    if (test := lesson.test) is None:
        return None
    opening = lesson.script("figure.test.answers", count=len(test.unseen.x), **nouns(lesson))
    return answers_panel(lesson, test.unseen, test.training.final, opening)


def _loss_curves(lesson: Lesson, history: Array, *others: tuple[Rows, Array]) -> Drawing:
    """Each of `others` is some epochs and their losses."""
    axes = LossHistory(history, Replay(lesson).learns_early, [losses for _, losses in others])
    labels = lesson.script("figure.axes.epoch"), lesson.script("figure.axes.mean-loss")
    chart = Chart(axes.across, axes.up, labels, axes.across_marks, axes.up_marks)
    curves = [(axes.epochs, history[axes.epochs]), *others]
    return chart.drawing(curves=[chart.place(axes.along(e), axes.height(y)) for e, y in curves])


def _map(lesson: Lesson, maps: NeuronMaps, neuron: Neuron, levels: Array) -> Drawing:
    data, plane, note = lesson.data, maps.plane, ""
    if maps.form == "plane":
        chart = {"under": bitmap(DARKEST * levels[::-1]), **dots_of(data, plane.rows, plane.spots)}
    elif maps.form == "curves":
        chart = {"curves": [np.column_stack([np.linspace(0, 1, len(levels)), _inset(levels)])]}
    else:
        chart = dots_of(data, maps.rows, _inset(np.column_stack([levels, maps.heights])))
        note = _heeded(lesson, maps, neuron.index)
    return {"title": symbol(neuron.a), "chart": chart, "note": note}


def _heeded(lesson: Lesson, maps: NeuronMaps, neuron: int) -> str:
    heed = maps.heed(neuron)
    column, case = lesson.data.features[heed.input], "rises" if heed.rises else "falls"
    name, value = column.name, column.value or ""
    if category := column.category:
        name, case = category.name, "has" if heed.rises else "lacks"
        if not heed.rises and len(category.values) == 2:
            case, value = "has", category.values[0]
    name, value = (shortened(text, NAME_LENGTH) for text in (name, value))
    case = case if maps.responds(neuron) else "still"
    return lesson.script(f"figure.maps.{case}", name=name, value=value)


def _inset(spots: Array) -> Array:
    return 0.05 + 0.9 * spots
