"""Rectangles of pixels."""

from collections.abc import Iterable

Box = tuple[int, int, int, int]  # left, top, right, bottom

NOWHERE: Box = (0, 0, 0, 0)
GRID = 8  # even, since four pixels share their colour in the video
OVERHEAD = 128 * 128  # a box of its own costs as much time as this many pixels


def box_around(left: float, top: float, right: float, bottom: float, frame: Box) -> Box:
    """The box on the grid that holds these extents, cut to the frame."""
    box = (
        max(0, int(left // GRID) * GRID),
        max(0, int(top // GRID) * GRID),
        min(frame[2], int(right // GRID + 1) * GRID),
        min(frame[3], int(bottom // GRID + 1) * GRID),
    )
    return box if box[0] < box[2] and box[1] < box[3] else NOWHERE


def area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def merged(boxes: Iterable[Box]) -> list[Box]:
    """A few boxes that cover all of these. Two are joined where one is cheaper than both."""
    apart: list[Box] = []
    # Ties go by place: where a box ends can move a pixel by one level, and renders must repeat.
    waiting = sorted(set(boxes) - {NOWHERE}, key=lambda box: (area(box), box))
    while waiting:
        box = left, top, right, bottom = waiting.pop()
        for other in apart:
            both = (
                min(left, other[0]),
                min(top, other[1]),
                max(right, other[2]),
                max(bottom, other[3]),
            )
            if both == other:
                break
            if area(both) <= area(box) + area(other) + OVERHEAD:
                apart.remove(other)
                waiting.append(both)
                break
        else:
            apart.append(box)
    return apart
