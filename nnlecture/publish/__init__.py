"""Everything beside the video: captions, the YouTube listing and the class material."""

from nnlecture.publish.bundle import (
    FILES,
    check,
    write_from_lesson,
    write_from_timeline,
    write_from_video,
)
from nnlecture.publish.print.worksheet import answers_of, write_worksheet

__all__ = [
    "FILES",
    "answers_of",
    "check",
    "write_from_lesson",
    "write_from_timeline",
    "write_from_video",
    "write_worksheet",
]
