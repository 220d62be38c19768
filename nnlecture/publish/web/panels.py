"""The explorer's pictures of a network: its answers, and a map of each of some hidden neurons.

A panel has parts that stand still, and a film for each run. A film holds any of: `sheet`, pictures
side by side; `lines`, a path for each; `dots`, a byte for each row and picture that says how far
across it is; and `link`, a colour and a width for each.
"""

from base64 import b64encode
from typing import Any

import numpy as np
from PIL import Image

from nnlecture.engine import Array, Network
from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Column, Rows
from nnlecture.maths import WorkedStep
from nnlecture.maths.maps import NeuronMaps, brightness
from nnlecture.maths.planes import RowPlane, around
from nnlecture.maths.regions import Answers, grade_colours, grades, layers_of
from nnlecture.publish.web.html import embedded
from nnlecture.publish.web.plots import Axis, axis, on_frame, path
from nnlecture.theme import rgb

Film = dict[str, Any]

TILE = 64  # pixels; a whole number of the picture format's blocks, so that none spans two
ENLARGED_QUALITY = 97  # the large picture would show the format's blocks
MOST_POINTS = 40  # on a line
WIDEST_LINK = 9  # pixels
_INSET = 0.06  # keeps a neuron's curve or dots off the frame


class Panels:
    """The form follows the lecture's own neuron maps: a plane, curves, or rows.

    >>> panels = Panels(lesson, lesson.training.final)
    >>> answers, *neurons = panels.films([lesson.network, lesson.training.final])
    """

    def __init__(self, lesson: Lesson, trained: Network) -> None:
        self._lesson, self._data, self._theme = lesson, lesson.data, lesson.theme
        self._maps = maps = NeuronMaps(lesson.data, trained)
        self._plane = maps.plane if maps.form == "plane" else RowPlane.of(lesson.data)
        self._last = len(trained.weights) - 1
        self._layers = sorted({1, self._last}) if self._last else []  # of more, the outer two
        self._has_links = trained.sizes[-1] == 1
        self._heaviest = float(np.abs(trained.weights[-1]).max()) or 1
        is_one_curve = maps.form == "curves" and trained.sizes[-1] == 1
        self.answer_form = maps.form if maps.form == "plane" or is_one_curve else "rows"
        self.neuron_form = "weights" if lesson.data.image else maps.form
        self._layers = self._layers[:1] if lesson.data.image else self._layers

    def answers(self) -> dict[str, Any]:
        plane, data = self._plane, self._data
        if self.answer_form == "rows":
            across, up, rule = self._row_axes()
            dots = self._dots(self._maps.rows, self._row_spots())
            return {"across": across, "up": up, "rule": rule, "dots": dots}
        up = axis(_label(plane.columns[1]), plane.up)
        if self.answer_form == "curves" and data.classes:
            up = axis(self._lesson.script("page.explorer.axes.output"), plane.up, most=4)
        across = axis(_label(plane.columns[0]), plane.across)
        return {"across": across, "up": up, "rule": "", "dots": self._dots(plane.rows, plane.spots)}

    def layers(self) -> list[dict[str, Any]]:
        columns = WorkedStep(self._lesson).columns
        dots = self._dots(self._maps.rows, self._row_spots()) if self.neuron_form == "rows" else []
        return [
            {
                "symbols": [columns[layer][n].a.symbol.latex for n in self._maps.shown[layer]],
                "dots": dots,
                "has_links": self._has_links and layer == self._last,
            }
            for layer in self._layers
        ]

    def films(self, networks: list[Network]) -> list[Film]:
        """That of the answers, and then each neuron's."""
        outputs, levels = [], []
        for network in networks:
            layers = self._maps.outputs(network)
            outputs.append(layers[-1])
            levels.append(self._levels(network, layers))
        films = [self._answer_film(networks, outputs)]
        for layer in self._layers:
            for place, neuron in enumerate(self._maps.shown[layer]):
                film = self._neuron_film([each[layer][..., place] for each in levels])
                if self._has_links and layer == self._last:
                    film["link"] = [self._link(each.weights[-1][neuron, 0]) for each in networks]
                films.append(film)
        return films

    def _levels(self, network: Network, layers: list[Array]) -> dict[int, Array]:
        """Of the shown neurons alone. A picture's neurons show their weights, from −1 to 1."""
        shown = self._maps.shown
        if self._data.image and self._layers:
            weights = np.nan_to_num(network.weights[0][:, shown[1]])
            sizes = np.maximum(np.abs(weights).max(axis=0), 1e-12)
            return {1: (weights / sizes).reshape(*self._data.image, -1)}
        return {n: brightness(layers[n][..., shown[n]], network.activation) for n in self._layers}

    def _neuron_film(self, levels: list[Array]) -> Film:
        if self.neuron_form == "weights":
            tints = [self._tinted(w, "positive") + self._tinted(-w, "negative") for w in levels]
            return _sheet([tint - rgb(self._theme["background"]) for tint in tints], tile=32)
        if self.neuron_form == "plane":
            return _sheet([self._tinted(level[::-1], "activation") for level in levels])
        inset = [_INSET + (1 - 2 * _INSET) * level for level in levels]
        return _curves(inset) if self.neuron_form == "curves" else _swarm(inset)

    def _answer_film(self, networks: list[Network], outputs: list[Array]) -> Film:
        data = self._data
        if self.answer_form == "rows":
            x = data.x[self._maps.rows]
            return _swarm([self._across(layers_of(network, x)[-1]) for network in networks])
        if self.answer_form == "plane":
            answers = [Answers(data, each) for each in outputs]
            lines = [path(map(_thinned, each.borders())) for each in answers]
            shades = [each.shades(self._theme) for each in answers]
            return _sheet(shades, quality=ENLARGED_QUALITY) | {"lines": lines}
        low, high = self._plane.up
        return _curves([(data.y_scale.undo(a)[:, 0] - low) / (high - low) for a in outputs])

    def _across(self, outputs: Array) -> Array:
        """Each row's place, from 0 to 1: its output, its true class's lead, or its amount."""
        data, rows = self._data, self._maps.rows
        values = data.y_scale.undo(outputs)[:, 0]
        if data.task == "classes":
            values = Answers(data, outputs).leads[np.arange(len(rows)), data.y[rows].argmax(axis=1)]
        low, high = self._span()
        return np.asarray((values - low) / (high - low))

    def _span(self) -> tuple[float, float]:
        ends = {"binary": [0, 1], "classes": [-1, 1]}.get(self._data.task)
        return around(
            np.array(ends, float) if ends else self._data.raw_y[self._maps.rows, 0], _INSET
        )

    def _row_axes(self) -> tuple[Axis, Axis, str]:
        """And the line that parts right from wrong, or on which an amount is exactly right."""
        data, say = self._data, self._lesson.script
        if not data.classes:
            target = _label(data.targets[0])
            across = axis(say("page.explorer.axes.predicted", target=target), self._span())
            up = axis(say("page.explorer.axes.true", target=target), self._span())
            return across, up, path([np.array([[0.0, 0], [1, 1]])])
        name = "output" if data.task == "binary" else "lead"
        across = axis(say(f"page.explorer.axes.{name}"), self._span())
        up = Axis(name=say("page.explorer.axes.lanes"), ticks=[])
        return across, up, path([np.array([[0.5, 0], [0.5, 1]])])

    def _row_spots(self) -> Array:
        heights, data = self._maps.heights, self._data
        if not data.classes:
            low, high = self._span()
            heights = (data.raw_y[self._maps.rows, 0] - low) / (high - low)
        return np.column_stack([np.full(len(heights), 0.5), heights])

    def _dots(self, rows: Rows, spots: Array) -> list[tuple[int, int, str]]:
        data = self._data
        if data.labels is None:
            shades = grade_colours(self._theme, grades(data, data.y[rows]))
            colours = ["#" + _bytes(shade).tobytes().hex() for shade in shades]
        else:
            colours = [self._theme.classes[label] for label in data.labels[rows]]
        return [(x, y, colour) for (x, y), colour in zip(on_frame(spots), colours, strict=True)]

    def _tinted(self, level: Array, role: str) -> Array:
        background, ink = rgb(self._theme["background"]), rgb(self._theme[role])
        return np.asarray(background + level.clip(0, 1)[..., np.newaxis] * (ink - background))

    def _link(self, weight: float) -> tuple[str, float]:
        width = 1 + (WIDEST_LINK - 1) * min(1.0, abs(float(weight)) / self._heaviest)
        return "positive" if weight >= 0 else "negative", round(width, 1)


def _label(column: Column) -> str:
    return f"{column.name} ({column.unit})" if column.unit else column.name


def _bytes(shares: Array) -> Any:
    return np.rint(255 * np.nan_to_num(shares).clip(0, 1)).astype(np.uint8)


def _sheet(pictures: list[Array], tile: int = TILE, quality: int = 85) -> Film:
    sheet = Image.new("RGB", (tile * len(pictures), tile))
    for place, picture in enumerate(pictures):
        sheet.paste(Image.fromarray(_bytes(picture)).resize((tile, tile)), (tile * place, 0))
    return {"sheet": embedded(sheet, quality)}


def _thinned(line: Array) -> Array:
    return line[np.linspace(0, len(line) - 1, min(len(line), MOST_POINTS)).round().astype(int)]


def _curves(heights: list[Array]) -> Film:
    along = np.linspace(0, 1, len(heights[0]))
    return {"lines": [path([_thinned(np.column_stack([along, each]))]) for each in heights]}


def _swarm(places: list[Array]) -> Film:
    return {"dots": b64encode(_bytes(np.array(places)).tobytes()).decode()}
