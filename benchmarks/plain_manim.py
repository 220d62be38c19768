"""Renders some beats with Manim's own renderer and settings, and prints the seconds of each.

    NNLECTURE_LESSON=lesson.toml python benchmarks/plain_manim.py h loss.square update.step

Manim's sections skip the other beats. Starting Manim, reaching a beat and joining the files are not
counted, so the times are less than those of the `manim` command.
"""

import json
import os
import sys
import time
from tempfile import TemporaryDirectory

from manim import config
from manim.utils.exceptions import EndSceneEarlyException

from nnlecture import Lesson
from nnlecture.rendering.jobs.training import train_once
from nnlecture.rendering.quality import QUALITIES
from nnlecture.script.outline import Chapter
from nnlecture.script.words import Words
from nnlecture.timeline import Beat, Sentence
from nnlecture.voice import narrator_for


class Race:
    """Stands in for a scene's narrator, which is the first to hear that a beat starts."""

    def __init__(self, lesson: Lesson, chapter: Chapter, beat_ids: set[str]) -> None:
        self.seconds: dict[str, float] = {}
        self._ids, self._narrator = beat_ids, narrator_for(lesson, voiced=True)
        self._scene = chapter.scene_class()(lesson, self)
        self._scene.after_beat.append(self._stop_the_clock)
        self._scene.next_section(skip_animations=True)
        try:
            self._scene.perform()
        except EndSceneEarlyException:
            return

    def speak(self, beat_id: str, sentences: list[Words], beat: Beat | None) -> list[Sentence]:
        spoken = self._narrator.speak(beat_id, sentences, beat)
        if beat_id in self._ids:
            self._scene.next_section()
            self._began = time.perf_counter()
        return spoken

    def _stop_the_clock(self, beat: Beat) -> None:
        if beat.id in self._ids:
            self._scene.renderer.file_writer.join_all_encode_jobs()
            self.seconds[beat.id] = time.perf_counter() - self._began
            self._scene.next_section(skip_animations=True)
        if self.seconds.keys() == self._ids:
            raise EndSceneEarlyException


def main(quality: str, *beat_ids: str) -> None:
    lesson = Lesson.load(os.environ.get("NNLECTURE_LESSON"))
    train_once(lesson)
    config.pixel_width, config.pixel_height, config.frame_rate = QUALITIES[quality]
    config.progress_bar, config.verbosity = "none", "ERROR"
    seconds = {}
    with TemporaryDirectory() as config.media_dir:
        for chapter in lesson.outline.chapters:
            if own := {beat for beat in beat_ids if lesson.outline.scene_of(beat) == chapter.slug}:
                seconds |= Race(lesson, chapter, own).seconds
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
