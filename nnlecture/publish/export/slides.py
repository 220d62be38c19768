"""slides.pptx and slides.pdf: each beat's settled picture, with its words as speaker notes."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import av
from PIL.Image import Image
from pptx import Presentation
from pptx.util import Inches
from pypdf import PdfWriter
from pypdf.annotations import Text

from nnlecture.folder import output_folder
from nnlecture.publish.export.source import damaged, read, require
from nnlecture.publish.plain import shortened
from nnlecture.publish.stills import stills
from nnlecture.timeline import Timeline

POWERPOINT, PDF = "slides.pptx", "slides.pdf"
WIDTH, HEIGHT = 40 / 3, 7.5  # inches: PowerPoint's widescreen
TITLE_ONLY = 5  # the layout's place in python-pptx's template
LONGEST_PROPERTY = 255
JPEG = {"quality": 92, "subsampling": 0}  # thin coloured lines need their colour at full size


@dataclass(frozen=True)
class Slide:
    frame: int
    title: str
    notes: str


def slides_of(timeline: Timeline) -> Iterator[Slide]:
    """A question gets a slide of its own, before the one that answers it."""
    for scene in timeline.scenes:
        for beat in scene.beats:
            said = [(beat.start + s.offset * timeline.fps, s.text) for s in beat.sentences]
            stops = [beat.question.pause] if beat.question else []
            for frame in [*stops, beat.end - 1]:
                notes = " ".join(text for start, text in said if start < frame)
                said = [(start, text) for start, text in said if start >= frame]
                yield Slide(scene.start + frame, scene.title, notes)


def write_slides(folder: Path) -> list[Path]:
    require(folder, "timeline.json", "lecture.mp4")
    timeline, video = read(folder / "timeline.json", Timeline), folder / "lecture.mp4"
    slides = list(slides_of(timeline))
    cards = timeline.lesson.get("cards", {})
    title, author = timeline.lesson.get("title", ""), cards.get("lecturer") or ""
    with output_folder(folder, "slides") as output:
        output.refuse_foreign([POWERPOINT, PDF])
        deck, document = _Deck(title, author), _Document(title, author)
        try:
            pictures = stills(video, (slide.frame for slide in slides), timeline.fps)
            for slide, picture in zip(slides, pictures, strict=True):
                deck.add(slide, picture)
                document.add(slide, picture)
        except av.FFmpegError, EOFError:
            raise damaged(video) from None
        deck.file.save(str(output.staging / POWERPOINT))
        document.file.write(output.staging / PDF)
        output.commit()
    return [folder / POWERPOINT, folder / PDF]


class _Deck:
    def __init__(self, title: str, author: str) -> None:
        self.file = Presentation()
        self.file.slide_width, self.file.slide_height = Inches(WIDTH), Inches(HEIGHT)
        about = self.file.core_properties
        about.title, about.comments = shortened(title, LONGEST_PROPERTY), ""
        about.author = about.last_modified_by = shortened(author, LONGEST_PROPERTY)
        about.created = about.modified = datetime.now(UTC)

    def add(self, slide: Slide, picture: Image) -> None:
        page = self.file.slides.add_slide(self.file.slide_layouts[TITLE_ONLY])
        page.shapes.title.text = slide.title  # under the picture, for the outline and for search
        jpeg = _encoded(picture, "JPEG")
        shape = page.shapes.add_picture(jpeg, 0, 0, Inches(WIDTH), Inches(HEIGHT))
        shape.element.nvPicPr.cNvPr.set("descr", slide.notes)  # what a screen reader says
        page.notes_slide.notes_text_frame.text = slide.notes


class _Document:
    """Its notes are annotations, which presenting programs such as pdfpc show to the speaker."""

    def __init__(self, title: str, author: str) -> None:
        self.file = PdfWriter()
        self.file.add_metadata({"/Title": title, "/Author": author})
        self._section = ""

    def add(self, slide: Slide, picture: Image) -> None:
        number = len(self.file.pages)
        self.file.append(_encoded(picture, "PDF", resolution=picture.width / WIDTH))
        if slide.notes:
            self.file.add_annotation(number, Text(rect=(2, 2, 14, 14), text=slide.notes))
        if slide.title != self._section:
            self._section = slide.title
            self.file.add_outline_item(title=slide.title, page_number=number)


def _encoded(picture: Image, format: str, **options: float) -> io.BytesIO:
    file = io.BytesIO()
    picture.save(file, format, **JPEG, **options)
    return file
