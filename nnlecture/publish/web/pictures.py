"""The lecture's big pictures, cut from its video so that the two cannot differ."""

from pathlib import Path
from typing import Any

from nnlecture.lesson import Lesson
from nnlecture.publish.stills import stills
from nnlecture.publish.web.html import embedded, fitted
from nnlecture.publish.web.playback import time_of
from nnlecture.publish.web.stored import stored
from nnlecture.publish.youtube.description import clock
from nnlecture.script.catalogue import Catalogue
from nnlecture.timeline import Timeline

# The beat on which each picture stands complete, and the picture's name in the script.
BIG_PICTURES = {
    "update.rates": "race",
    "training-over-time.learns": "maps",
    "training-over-time.straight": "bent-plane",
    "training-over-time.landscape": "landscape",
    "training-over-time.test": "test",
}


def big_pictures(script: Catalogue, timeline: Timeline) -> list[dict[str, Any]]:
    """Those that the lecture plays. Each waits for its image, which `add_pictures` gives it."""
    return [
        {
            "title": script(f"page.pictures.titles.{BIG_PICTURES[beat.id]}"),
            "words": beat.text,
            "beat": beat.id,
            "start": time_of(scene.start + beat.start, timeline),
            "clock": clock((scene.start + beat.start) / timeline.fps),
        }
        for scene in timeline.scenes
        for beat in scene.beats
        if beat.id in BIG_PICTURES
    ]


def add_pictures(lesson: Lesson, timeline: Timeline, folder: Path) -> None:
    """Put the images into the folder's page, once its video is there too."""
    settled = {
        beat.id: scene.start + beat.end - 1
        for scene in timeline.scenes
        for beat in scene.beats
        if beat.id in BIG_PICTURES
    }
    if not settled:
        return

    def cut(_: Lesson) -> list[str]:
        frames = stills(folder / "lecture.mp4", settled.values(), timeline.fps)
        return [embedded(fitted(frame)) for frame in frames]

    # What a beat settles on follows from the lesson and the beats that play, whatever is said.
    played = [beat.id for scene in timeline.scenes for beat in scene.beats]
    images = stored(cut, lesson, "pictures", played, timeline.height)
    page = (folder / "index.html").read_text("utf-8")
    for beat, image in zip(settled, images, strict=True):
        page = page.replace(f'<img data-beat="{beat}"', f'<img src="{image}"')
    (folder / "index.html").write_text(page, "utf-8", newline="")
