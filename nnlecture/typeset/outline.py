"""Reads a typesetter's SVG into Bézier outlines. A glyph's ink says which term it belongs to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import numpy as np
import svgelements
from numpy.typing import NDArray

Points = NDArray[np.float64]

POINT_SIZE = 10
# A full stop in this ink is set before and after each line, to mark its baseline and advance.
MARKER_INK = 0xFFFFFF
_LINK = "{http://www.w3.org/1999/xlink}href"


@dataclass(frozen=True)
class Glyph:
    ink: int  # 0 outside any term, else the term's place in the formula, from 1
    shape: str  # equal for glyphs that look alike
    points: Points  # four to a cubic curve, in ems from the start of the baseline


@dataclass(frozen=True)
class GlyphRun:
    glyphs: tuple[Glyph, ...]
    advance: float


def read_svg(svg: bytes) -> GlyphRun:
    root = ElementTree.fromstring(svg)
    shapes = {
        node.attrib["id"]: "".join(part.get("d", "") for part in node.iter())
        for node in root.iterfind("{*}defs/*")
    }
    drawn = list(_walk(root, shapes, np.eye(3), "#000"))
    marks = [place[:2, 2] for ink, _, place in drawn if ink == MARKER_INK]
    origin, end = marks[0], marks[-1]
    to_ems = np.array([[1, 0, 0], [0, -1, 0]]) / POINT_SIZE
    glyphs = (
        Glyph(ink, path, (_curves(path) @ place[:2, :2].T + place[:2, 2] - origin) @ to_ems)
        for ink, path, place in drawn
        if ink != MARKER_INK and path
    )
    return GlyphRun(tuple(glyphs), float(end[0] - origin[0]) / POINT_SIZE)


def _walk(
    node: ElementTree.Element, shapes: dict[str, str], place: Points, fill: str
) -> Iterator[tuple[int, str, Points]]:
    kind = node.tag.rpartition("}")[2]
    if kind == "defs":
        return
    if transform := node.get("transform"):
        m = svgelements.Matrix(transform)
        place = place @ [[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]]
    if "x" in node.attrib:
        x, y = float(node.attrib["x"]), float(node.attrib["y"])
        place = place @ [[1, 0, x], [0, 1, y], [0, 0, 1]]
    fill = node.get("stroke") or node.get("fill", fill)
    if kind == "use":
        yield _ink(fill), shapes[node.attrib[_LINK][1:]], place
    elif kind == "rect":  # a fraction bar, from TeX
        yield _ink(fill), _bar(float(node.attrib["width"]), 0, float(node.attrib["height"])), place
    elif kind == "path":  # a fraction bar, from Typst
        half = float(node.attrib["stroke-width"]) / 2
        length = svgelements.Path(node.attrib["d"]).current_point.x
        yield _ink(fill), _bar(length, -half, half), place
    for child in node:
        yield from _walk(child, shapes, place, fill)


def _bar(length: float, top: float, bottom: float) -> str:
    return f"M 0 {top} H {length} V {bottom} H 0 Z"


@cache
def _ink(colour: str) -> int:
    return int(svgelements.Color(colour).rgb)


@cache
def _curves(path: str) -> Points:
    curves = []
    for segment in svgelements.Path(path):
        if isinstance(segment, svgelements.Move):
            continue
        start, end = complex(segment.start), complex(segment.end)
        if isinstance(segment, svgelements.CubicBezier):
            curves += [start, complex(segment.control1), complex(segment.control2), end]
        elif isinstance(segment, svgelements.QuadraticBezier):
            handle = complex(segment.control)
            curves += [start, (start + 2 * handle) / 3, (end + 2 * handle) / 3, end]
        elif start != end:
            curves += [start, (2 * start + end) / 3, (start + 2 * end) / 3, end]
    return np.array([[point.real, point.imag] for point in curves]).reshape(-1, 2)
