"""The title card, the closing card, and what a beat of the lecturer's own shows."""

import io

import numpy as np
from manim import Animation, Mobject, VGroup
from PIL import Image, ImageOps

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.outline import AddedBeat
from nnlecture.stage.header import PHASES
from nnlecture.stage.layout import HUGE, NORMAL, Box, Depth, stack
from nnlecture.stage.motion import appear
from nnlecture.stage.painted import Bitmap
from nnlecture.stage.pen import Pen

LOGO = Box(0, 0, 3.0, 1.3)
PIXELS_PER_UNIT = 270  # at 4K


def card(pen: Pen, lesson: Lesson, headline: str, size: float, area: Box) -> Animation:
    """The headline, with whichever of the logo, course and lecturer the lesson gives."""
    cards = lesson.settings.cards
    lines: list[Mobject] = [pen.label(headline, size=size, width=area.width - 1, lines=3)]
    lines.append(_rule(pen, min(6, area.width - 2)))
    for credit in filter(None, (cards.course, cards.lecturer)):
        lines.append(pen.label(credit, size=NORMAL, role="muted", width=area.width - 1))
    logos: list[Mobject] = [_picture(lesson.logo, LOGO)] if lesson.logo else []
    things: list[Mobject] = [*logos, *lines]
    stack(things, area, gap=0.42)
    return appear(*things, run_time=1.2)


def exhibit(pen: Pen, added: AddedBeat, area: Box) -> list[Mobject]:
    """The picture, over the formula."""
    things: list[Mobject] = []
    room = area
    if added.formula:
        try:
            formula = pen.formula(added.formula, HUGE)
        except (RuntimeError, ValueError) as error:
            raise InputError(
                f"outline.add: the formula after {added.after} cannot be typeset ({error}). "
                "Write it as LaTeX in 'single quotes', with no $ signs."
            ) from None
        box = Box.of(formula)
        things.append(formula.scale(min(1, area.width / box.width, area.height / 2 / box.height)))
        room = area.split(area.height - Box.of(formula).height - 0.4)[0]
    if added.image:
        things.insert(0, _picture(added.image, room))
    return stack(things, area)


def _rule(pen: Pen, width: float) -> VGroup:
    """A stroke in the colour of each step of the cycle."""
    boxes = Box(0, 0, width, 0).columns(len(PHASES), gap=0.12)
    strokes = zip(boxes, PHASES.values(), strict=True)
    return VGroup(*(pen.line(box.at(0, 0), box.at(1, 0), role, 5) for box, role in strokes))


def _picture(content: bytes, room: Box) -> Bitmap:
    """As large as fits the room."""
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGBA")
    picture.thumbnail((PIXELS_PER_UNIT * room.width, PIXELS_PER_UNIT * room.height))
    scale = min(room.width / picture.width, room.height / picture.height)
    box = Box(0, 0, scale * picture.width, scale * picture.height)
    return Bitmap(box, depth=Depth.SHAPE).display(np.array(picture) / 255)
