"""Runs scenes with no frames and no speech, to learn their beats."""

from collections.abc import Sequence

from nnlecture.chapters import CHAPTERS, Chapter
from nnlecture.lesson import Lesson
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.silent import SilentRenderer
from nnlecture.timeline import SceneRecord
from nnlecture.voice import narrator_for


def cast(lesson: Lesson, chapter: Chapter) -> LectureScene:
    """The chapter's scene, ready to `perform` in silence."""
    narrator = narrator_for(lesson, voiced=False)
    scene: LectureScene = chapter.scene_class()(lesson, narrator, renderer=SilentRenderer())
    return scene


def rehearse(lesson: Lesson, chapters: Sequence[Chapter] = CHAPTERS) -> list[SceneRecord]:
    scenes = [cast(lesson, chapter) for chapter in chapters]
    for scene in scenes:
        scene.perform()
    return [scene.record for scene in scenes]
