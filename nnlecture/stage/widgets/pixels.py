"""Pictures made of a lesson's pixels, or of one number for each of them."""

import numpy as np

from nnlecture.engine import Array
from nnlecture.stage import geometry
from nnlecture.stage.layout import Box, Depth
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.pen import Pen
from nnlecture.theme import rgb

STRONGEST = 0.98  # the quantile of the sizes that gets the full colour


def fitted_box(shape: tuple[int, ...], area: Box) -> Box:
    """The largest box in `area` in which these rows and columns are square."""
    side = min(area.height / shape[0], area.width / shape[1])
    return Box.around(area.centre, side * shape[1], side * shape[0])


def ink(pen: Pen, levels: Array, role: str = "input") -> Array:
    """RGBA for values from 0 to 1: clear where they are 0."""
    colour = np.broadcast_to(rgb(pen.colour(role)), (*levels.shape, 3))
    return np.concatenate([colour, levels.clip(0, 1)[..., np.newaxis]], axis=-1)


def signs(pen: Pen, values: Array, full: float | None = None) -> Array:
    """RGBA in the colours of positive and negative weights, strongest at `full`."""
    full = full or float(np.quantile(np.abs(values), STRONGEST)) or np.abs(values).max() or 1
    shares = values / full
    return np.where(
        shares[..., np.newaxis] < 0, ink(pen, -shares, "negative"), ink(pen, shares, "positive")
    )


class Pixels(Bitmap):
    """Square pixels, as large as fit an area. `frame` goes round them.

    digit = Pixels(pen, ink(pen, data.picture(row)), area)
    self.play(appear(digit, digit.frame))
    """

    def __init__(self, pen: Pen, colours: Array, area: Box, role: str = "input") -> None:
        box = fitted_box(colours.shape, area)
        super().__init__(box, smooth=False, depth=Depth.SHAPE)
        self.display(colours)
        self.frame = pen.shape(geometry.rectangle(box), role, 2.5, depth=Depth.MARK)

    def cell(self, place: int) -> Box:
        """Of a pixel, counted row by row."""
        (rows, columns), box = self.shape, self.box
        row, column = divmod(place, columns)
        centre = box.at((column + 0.5) / columns, 1 - (row + 0.5) / rows)
        return Box.around(centre, box.width / columns, box.height / rows)
