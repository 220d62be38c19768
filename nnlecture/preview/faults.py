"""Finds text that is hard to read, from the geometry of what is on screen."""

from collections.abc import Iterable, Iterator

import numpy as np
from manim import Mobject, VMobject

from nnlecture.stage.geometry import samples
from nnlecture.stage.layout import CAPTION_BAND, FRAME, Box
from nnlecture.stage.motion import leaves
from nnlecture.stage.pen import Plate
from nnlecture.stage.text import DIGIT_HEIGHT, Piece, pieces_of

PIXELS_PER_UNIT = 1080 / FRAME.height
SMALLEST_DIGIT = 22  # pixels at 1080p
SMALLEST_SCRIPT = 14
INVISIBLE = 0.05
WASH = 0.25  # a tint this faint, with no outline, has no edge that could cross text


def layout_faults(mobjects: Iterable[Mobject]) -> Iterator[str]:
    visible = [leaf for leaf in leaves(mobjects) if len(leaf.points) and _opacity(leaf) > INVISIBLE]
    texts = pieces_of(visible)
    shapes = [leaf for leaf in visible if not isinstance(leaf, Piece)]
    boxes = {leaf: Box.of(leaf) for leaf in visible}
    plates = [shape for shape in shapes if isinstance(shape, Plate)]
    near = _touching([boxes[text].padded(0.01) for text in texts], list(boxes.values()))
    for place, text in enumerate(texts):
        box, name = boxes[text], f'"{text.text}"'
        if not FRAME.holds(box):
            yield f"{name} leaves the frame"
        elif box.overlaps(CAPTION_BAND):
            yield f"{name} enters the caption band"
        if _is_too_small(text):
            yield f"{name} is too small"
        backings = [plate.z_index for plate in plates if boxes[plate].holds(box)]
        for other in (visible[index] for index in np.flatnonzero(near[place])):
            if isinstance(other, Piece):
                apart = other is not text and not (text.formula and text.formula is other.formula)
                if apart and texts.index(other) > place:
                    yield f'{name} overlaps "{other.text}"'
            elif all(other.z_index >= depth for depth in backings) and _crosses(other, box):
                yield f"{name} is crossed by a line"


def _opacity(leaf: VMobject) -> float:
    return float(max(leaf.fill_rgbas[0, 3], leaf.stroke_rgbas[0, 3] if leaf.stroke_width else 0))


def _touching(first: list[Box], second: list[Box]) -> np.ndarray:
    """Whether each box of `first` overlaps each of `second`."""
    a, b = (
        np.array([(box.left, box.bottom, box.right, box.top) for box in boxes]).reshape(-1, 4)
        for boxes in (first, second)
    )
    a = a[:, np.newaxis]
    return np.asarray(((a[..., :2] < b[:, 2:]) & (b[:, :2] < a[..., 2:])).all(axis=-1))


def _crosses(shape: VMobject, box: Box) -> bool:
    if not shape.stroke_width and _opacity(shape) <= WASH:
        return False
    # Cairo draws a stroke of width 1 a hundredth of a unit wide.
    return bool(box.padded(shape.stroke_width / 200).covers(samples(shape.points, 0.04)).any())


def _is_too_small(text: Piece) -> bool:
    em = text.size * PIXELS_PER_UNIT
    return em * DIGIT_HEIGHT < SMALLEST_DIGIT or em * text.least_digit < SMALLEST_SCRIPT
