"""Finding a picture in a table's rows, from the names of its columns."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping

from nnlecture import limits

Shape = tuple[int, int]  # rows and columns of pixels

_NUMBERED = re.compile(r"(\D*)(\d+)(?:\D(\d+))?")  # pixel7, pixel_3_4, r3c4 or 3x4
_PIXEL = re.compile(r"(?i)(pixels?|pix|px)[\W_]*")


def numbered_pixels(
    names: Mapping[int, str], shape: Shape | None
) -> tuple[list[int], Shape] | None:
    """The columns that make a picture, row by row, and its shape.

    Measurements are numbered too, as x1 to x16. So with no `shape` given, the names must say
    "pixel", or there must be too many columns for anything else.
    """
    families: dict[tuple[str, bool], dict[tuple[int, ...], int]] = defaultdict(dict)
    for column, name in names.items():
        if found := _NUMBERED.fullmatch(name):
            place = tuple(int(number) for number in found.groups()[1:] if number)
            families[found[1].lower(), len(place) == 2][place] = column
    if not families:
        return None
    (prefix, is_grid), columns = max(families.items(), key=lambda family: len(family[1]))
    ordered = [columns[place] for place in sorted(columns)]
    if shape:
        return (ordered, shape) if len(ordered) == math.prod(shape) else None
    if not _PIXEL.fullmatch(prefix) and len(ordered) <= limits.FEATURES:
        return None
    spans = [range(min(axis), max(axis) + 1) for axis in zip(*columns, strict=True)]
    if math.prod(map(len, spans)) != len(columns):
        return None
    side = math.isqrt(len(ordered))
    shape = (len(spans[0]), len(spans[1])) if is_grid else (side, side)
    return (ordered, shape) if math.prod(shape) == len(ordered) and min(shape) > 1 else None
