"""A still for each beat, with its words, and the layout faults found on the way."""

import io
import itertools
from contextlib import suppress
from pathlib import Path

from PIL import Image

from nnlecture.lesson import Lesson
from nnlecture.preview.beats import no_such_beat
from nnlecture.preview.faults import layout_faults
from nnlecture.preview.rehearsal import cast
from nnlecture.script.outline import Chapter, chapters_of
from nnlecture.stage.painted import PaintingCamera
from nnlecture.stage.scene import LectureScene
from nnlecture.timeline import Beat
from nnlecture.typeset import PRELUDE, compile_typst, typst_string

STILL = (960, 540)
CAPTION_HEIGHT = 130
GUTTER = 8
ACROSS, DOWN = 2, 3


def draw_sheets(lesson: Lesson, chapter: Chapter, folder: Path) -> list[str]:
    """Write a scene's sheets into the folder. Returns its layout faults."""
    panels: list[Image.Image] = []
    faults = inspect(lesson, chapter, panels)
    for page, first in enumerate(range(0, len(panels), ACROSS * DOWN), start=1):
        path = folder / f"{chapters_of(lesson.script).index(chapter) + 1}-{chapter.slug}-{page}.png"
        _sheet(panels[first : first + ACROSS * DOWN]).save(path, compress_level=1)
    return faults


def inspect(lesson: Lesson, chapter: Chapter, panels: list[Image.Image] | None = None) -> list[str]:
    """A scene's faults, looked for after every animation. `panels` collects its stills."""
    scene = cast(lesson, chapter)
    first_seen: dict[str, str] = {}

    def look() -> None:
        for fault in layout_faults(scene.mobjects):
            first_seen.setdefault(fault, scene.beats[-1].id if scene.beats else chapter.slug)

    scene.after_play.append(look)
    if panels is not None:
        scene.after_beat.append(lambda beat: panels.append(_panel(_picture(scene, STILL), beat)))
    scene.perform()
    return [f"{beat}: {fault}" for fault, beat in first_seen.items()]


def stills_of(
    lesson: Lesson, chapter: Chapter, size: tuple[int, int], only: str | None = None
) -> dict[str, bytes]:
    """The picture on which each beat ends, as a PNG. With `only`, the scene runs no further."""
    scene = cast(lesson, chapter)
    stills = {}

    def photograph(beat: Beat) -> None:
        if only in (None, beat.id):
            _picture(scene, size).save(png := io.BytesIO(), "png", compress_level=1)
            stills[beat.id] = png.getvalue()
        if only == beat.id:
            raise _Reached

    scene.after_beat.append(photograph)
    with suppress(_Reached):
        scene.perform()
    if only and not stills:
        raise no_such_beat(only, [beat.id for beat in scene.beats])
    return stills


class _Reached(Exception):
    pass


def _picture(scene: LectureScene, size: tuple[int, int]) -> Image.Image:
    background = scene.pen.colour("background")
    camera = PaintingCamera(pixel_width=size[0], pixel_height=size[1], background_color=background)
    camera.capture_mobjects(scene.mobjects)
    return camera.get_image().convert("RGB")


def _panel(still: Image.Image, beat: Beat) -> Image.Image:
    page = f"#set page(width: {STILL[0]}pt, height: {CAPTION_HEIGHT}pt, margin: 10pt)\n"
    words = f"#strong({typst_string(beat.id)}) #h(0.6em) #{typst_string(beat.text)}"
    source = (
        f"{PRELUDE}{page}#set text(19pt)\n#block(height: 100%, clip: true, inset: 3pt)[{words}]"
    )
    panel = Image.new("RGB", (STILL[0], STILL[1] + CAPTION_HEIGHT))
    panel.paste(still)
    panel.paste(Image.open(io.BytesIO(compile_typst(source, "png", ppi=72))), (0, STILL[1]))
    return panel


def _sheet(panels: list[Image.Image]) -> Image.Image:
    width, height = (side + GUTTER for side in panels[0].size)
    rows = -(-len(panels) // ACROSS)
    sheet = Image.new("RGB", (ACROSS * width - GUTTER, rows * height - GUTTER), "gray")
    for panel, (row, column) in zip(
        panels, itertools.product(range(rows), range(ACROSS)), strict=False
    ):
        sheet.paste(panel, (column * width, row * height))
    return sheet
