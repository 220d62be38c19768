"""`nnlecture export`: an output folder in the form that a course takes."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder that `render` wrote.")],
    to: Annotated[
        Literal["site", "slides", "moodle"],
        typer.Option(help="site.zip; slides.pptx and slides.pdf; or questions.xml."),
    ],
) -> None:
    """Make a course site, slides or Moodle questions from a rendered lecture."""
    if to == "site":
        from nnlecture.publish.web.site import write_site

        written = [write_site(folder)]
    elif to == "slides":
        from nnlecture.publish.export.slides import write_slides

        written = write_slides(folder)
    else:
        from nnlecture.publish.export.moodle import write_moodle

        written = write_moodle(folder)
    print(*written, sep="\n")
