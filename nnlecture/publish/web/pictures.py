"""The lecture's big pictures, cut from its video so that the two cannot differ."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nnlecture.lesson import Lesson
from nnlecture.publish.plain import clock
from nnlecture.publish.stills import stills
from nnlecture.publish.web.html import embedded, fitted
from nnlecture.publish.web.playback import time_of
from nnlecture.publish.web.stored import stored
from nnlecture.script.catalogue import Catalogue
from nnlecture.timeline import Beat, SceneRecord, Timeline

# Each picture's name in the script, its scene, and the beats that build it up and speak of it.
BIG_PICTURES = {
    "race": ("update", "rates race rate-small rate-middle rate-large rate-choice"),
    "maps": ("training-over-time", "picture learns diverges stalls"),
    "bent-plane": ("training-over-time", "bend straight"),
    "landscape": ("training-over-time", "landscape rolls slice"),
    "test": ("training-over-time", "test score verdict"),
}


def big_pictures(script: Catalogue, timeline: Timeline) -> list[dict[str, Any]]:
    """Those that the lecture plays. Each waits for its image, which `add_pictures` gives it."""
    return [
        {
            "name": name,
            "title": script(f"page.pictures.titles.{name}"),
            "words": " ".join(beat.text for beat in beats),
            "beat": beats[0].id,
            "start": time_of(scene.start + beats[0].start, timeline),
            "clock": clock((scene.start + beats[0].start) / timeline.fps),
        }
        for name, scene, beats in _played(timeline)
    ]


def add_pictures(lesson: Lesson, timeline: Timeline, folder: Path) -> None:
    """Put the images into the folder's page, once its video is there too."""
    settled = {name: scene.start + beats[-1].end - 1 for name, scene, beats in _played(timeline)}
    if not settled:
        return

    def cut(_: Lesson) -> list[str]:
        frames = stills(folder / "lecture.mp4", settled.values(), timeline.fps)
        return [embedded(fitted(frame)) for frame in frames]

    # What a beat settles on follows from the lesson and the beats that play, whatever is said.
    played = [beat.id for scene in timeline.scenes for beat in scene.beats]
    images = stored(cut, lesson, "pictures", played, timeline.height)
    page = (folder / "index.html").read_text("utf-8")
    for name, image in zip(settled, images, strict=True):
        page = page.replace(f'<img data-picture="{name}"', f'<img src="{image}"')
    (folder / "index.html").write_text(page, "utf-8", newline="")


def _played(timeline: Timeline) -> Iterator[tuple[str, SceneRecord, list[Beat]]]:
    for scene in timeline.scenes:
        for name, (slug, names) in BIG_PICTURES.items():
            wanted = {f"{slug}.{each}" for each in names.split()}
            if beats := [beat for beat in scene.beats if beat.id in wanted]:
                yield name, scene, beats
