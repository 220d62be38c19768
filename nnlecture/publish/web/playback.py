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

BREATH = 0.4  # seconds before the answer is spoken, at which the video goes on


class Playback:
    """What the page's templates and scripts need of a timeline.

    >>> Playback(lesson, timeline).questions()[0]["pause"]
    """

    def __init__(self, lesson: Lesson, timeline: Timeline) -> None:
        self._timeline, self._script = timeline, lesson.script
        self._added = {beat.id: beat for beat in lesson.outline.added}
        self._asking = [
            (scene, beat) for scene in timeline.scenes for beat in scene.beats if beat.question
        ]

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
        questions = []
        for scene, beat in self._asking:
            assert beat.question
            pause = self._time(scene, beat.question.pause)
            answer = min((at for at in self._starts(scene, beat) if at > pause), default=pause)
            times = {"pause": pause, "resume": round(max(pause, answer - BREATH), 3)}
            questions.append(beat.question.model_dump() | times)
        return questions

    def steps(self) -> list[dict[str, Any]]:
        """A step for each beat, and one more for a question, so that the class can think."""
        spans = [
            (chapter, scene, start, end)
            for chapter, scene in enumerate(self._timeline.scenes)
            for beat in scene.beats
            for pause in [[beat.question.pause] if beat.question else []]
            for start, end in zip([beat.start, *pause], [*pause, beat.end], strict=True)
        ]
        return [
            {
                "chapter": chapter,
                "start": self._time(scene, start),
                "settled": self._time(scene, end - 0.5),
                "label": self._script("page.present.place", step=number, steps=len(spans)),
            }
            for number, (chapter, scene, start, end) in enumerate(spans, 1)
        ]

    def _beat(self, scene: SceneRecord, beat: Beat) -> dict[str, Any]:
        added = self._added.get(beat.id)
        return {
            "id": beat.id,
            "start": self._time(scene, beat.start),
            "sentences": [
                {"start": start, "text": each.text, "answers": self._answers(scene, beat, start)}
                for start, each in zip(self._starts(scene, beat), beat.sentences, strict=True)
            ],
            "formulas": beat.formulas if added else [],
            "image": _picture(added.image) if added and added.image else None,
        }

    def _answers(self, scene: SceneRecord, beat: Beat, start: float) -> int | None:
        """The number of the question that a sentence would give away."""
        if beat.question and start > self._time(scene, beat.question.pause):
            return self._asking.index((scene, beat))
        return None

    def _starts(self, scene: SceneRecord, beat: Beat) -> list[float]:
        fps = self._timeline.fps
        return [self._time(scene, beat.start + fps * each.offset) for each in beat.sentences]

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
