"""What a render gives back."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from nnlecture.timeline import Timeline

LECTURE = "lecture.mp4"
TIMELINE = "timeline.json"


class Drawn(NamedTuple):
    """A piece that a render had to draw."""

    scene: str
    beat: str | None
    seconds: float  # of CPU time, with that of reaching it


@dataclass(frozen=True)
class Rendered:
    """An output folder, and what it took to bring it up to date.

    rendered = render(lesson, "out")
    print(rendered.video, rendered.timeline.frames, rendered.redrawn)
    """

    folder: Path
    timeline: Timeline = field(repr=False)
    drawn: tuple[Drawn, ...] = field(repr=False)

    @property
    def redrawn(self) -> tuple[str, ...]:
        """The slugs of the scenes of which this render had to draw anything."""
        touched = {piece.scene for piece in self.drawn}
        return tuple(scene.slug for scene in self.timeline.scenes if scene.slug in touched)

    @property
    def video(self) -> Path:
        return self.folder / LECTURE

    def _repr_html_(self) -> str:
        """Jupyter serves files under the notebook's folder; any other must go into the page."""
        if self.video.is_relative_to(Path.cwd()):
            address = quote(self.video.relative_to(Path.cwd()).as_posix())
            address += f"?{self.video.stat().st_mtime_ns}"  # or the browser shows the last render
        else:
            address = f"data:video/mp4;base64,{b64encode(self.video.read_bytes()).decode()}"
        return f'<video controls width="100%" src="{address}"></video>'


def read_timeline(folder: Path) -> Timeline:
    return Timeline.model_validate_json((folder / TIMELINE).read_bytes())
