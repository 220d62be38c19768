"""The timeline as the page plays it: a transcript, questions, and the presenter's steps.

Times are in seconds from the start of the video.
"""

import html
import math
from io import BytesIO
from typing import Any

from PIL import Image, ImageOps

from nnlecture.lesson import Lesson
from nnlecture.publish.passages import Passage
from nnlecture.publish.plain import clock
from nnlecture.publish.web.html import embedded, fitted
from nnlecture.publish.youtube.captions import Cue
from nnlecture.timeline import Beat, SceneRecord, Timeline


class Playback:
    """What the page's templates and scripts need of a timeline.

    >>> Playback(lesson, timeline).questions()[0]["pause"]
    """

    def __init__(self, lesson: Lesson, timeline: Timeline) -> None:
        self._timeline, self._script = timeline, lesson.script
        self._added = {beat.id: beat for beat in lesson.outline.added}
        self._asking = [
            (scene, beat, beat.question)
            for scene in timeline.scenes
            for beat in scene.beats
            if beat.question
        ]
        self._answers = {
            beat.id.replace("your-turn", "your-answer"): number
            for number, (_, beat, _) in enumerate(self._asking)
        }

    def scene(self, passage: Passage) -> dict[str, Any]:
        scene = passage.scene
        beats = [self._beat(scene, beat) for beat in scene.beats]
        in_the_text = {latex for beat in beats for latex in beat["formulas"]}
        return {
            "slug": scene.slug,
            "title": scene.title,
            "start": self._time(scene, 0),
            "clock": clock(passage.start),
            "beats": beats,
            "derivations": [each for each in passage.formulas if each[0] not in in_the_text],
        }

    def questions(self) -> list[dict[str, Any]]:
        """Each one's timer runs from `pause` to `resume`, and the next beat gives the answer."""
        return [
            question.model_dump()
            | {"pause": self._time(scene, question.pause), "resume": self._time(scene, beat.end)}
            for scene, beat, question in self._asking
        ]

    def steps(self) -> list[dict[str, Any]]:
        """One for each beat. A question waits before its timer, for as long as the class needs."""
        beats = [
            (chapter, scene, beat)
            for chapter, scene in enumerate(self._timeline.scenes)
            for beat in scene.beats
        ]
        return [
            {
                "chapter": chapter,
                "start": self._time(scene, beat.start),
                "settled": self._time(
                    scene, (beat.question.pause if beat.question else beat.end) - 0.5
                ),
                "label": self._script("page.present.place", step=number, steps=len(beats)),
            }
            for number, (chapter, scene, beat) in enumerate(beats, 1)
        ]

    def _beat(self, scene: SceneRecord, beat: Beat) -> dict[str, Any]:
        added, fps = self._added.get(beat.id), self._timeline.fps
        return {
            "id": beat.id,
            "start": self._time(scene, beat.start),
            "sentences": [
                (self._time(scene, beat.start + fps * sentence.offset), sentence.text)
                for sentence in beat.sentences
            ],
            "answers": self._answers.get(beat.id),
            "formulas": beat.formulas if added else [],
            "image": _picture(added.image) if added and added.image else None,
        }

    def _time(self, scene: SceneRecord, frame: float) -> float:
        return time_of(scene.start + frame, self._timeline)


def time_of(frame: float, timeline: Timeline) -> float:
    """Rounded up, or a jump to a scene would show the last frame of the one before."""
    return math.ceil(1000 * frame / timeline.fps) / 1000


def caption(cue: Cue) -> tuple[float, float, str]:
    return round(cue.start, 3), round(cue.end, 3), html.escape("\n".join(cue.lines), quote=False)


def _picture(content: bytes) -> str:
    with Image.open(BytesIO(content)) as image:
        return embedded(fitted(ImageOps.exif_transpose(image)))
