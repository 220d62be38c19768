"""What training has achieved, in the lesson's own terms: on all rows, and on the worked one."""

from typing import NamedTuple

import numpy as np

from nnlecture.lesson import Lesson
from nnlecture.maths.rounding import as_typed, figure, percent
from nnlecture.maths.step import Neuron
from nnlecture.maths.views import predicted, tally
from nnlecture.maths.wording import in_own_units


class Reading(NamedTuple):
    caption: str
    value: str
    role: str


class Score(NamedTuple):
    reading: Reading
    sentence: str


def score_of(lesson: Lesson) -> Score:
    """How many rows the trained network gets right, or how far off it is in the first amount."""
    data, network = lesson.data, lesson.training.final
    if data.classes:
        right, count = int(tally(data, network, slice(None)).trace()), len(data.x)
        reading = Reading("right", percent(right / count).text, "target")
        some = "all" if right == count else f"{right:,} of the"
        return Score(reading, f"It now gets {some} {count:,} right.")
    target = data.targets[0]
    miss = figure(
        np.abs(predicted(data, network, data.x) - data.raw_y)[:, 0].mean(), decimals=0
    ).text
    amount = " ".join(filter(None, [miss, target.unit]))
    sentence = f"On average, it now misses {target.name} by {amount}."
    return Score(Reading("average miss", miss, "target"), sentence)


def before_and_after(output: Neuron, trained: Neuron) -> list[Reading]:
    """One output for the worked row: a chance, or an amount in its own units."""
    data = output.step.lesson.data

    def shown(neuron: Neuron) -> str:
        return percent(neuron.a.value).text if data.classes else in_own_units(neuron)

    truth = data.raw_y[output.step.row, output.index]
    return [
        Reading("before", shown(output), "muted"),
        Reading("now", shown(trained), "activation"),
        Reading("target", (percent(truth) if data.classes else as_typed(truth)).text, "target"),
    ]
