"""A rendered lecture in the forms that courses use: a site, slides, and questions for Moodle."""

from pathlib import Path
from typing import Literal

from nnlecture.publish.export.moodle import write_moodle
from nnlecture.publish.export.slides import write_slides
from nnlecture.publish.web.site import write_site


def export(folder: Path, to: Literal["site", "slides", "moodle"]) -> list[Path]:
    """Write into an output folder, from its files alone. Returns the files written."""
    if to == "site":
        return [write_site(folder)]
    return write_slides(folder) if to == "slides" else write_moodle(folder)
