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
    from nnlecture.publish.export import export

    print(*export(folder, to), sep="\n")
