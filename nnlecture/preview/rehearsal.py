"""Runs scenes with no frames and no speech, to learn their beats."""

from collections.abc import Sequence

from nnlecture.lesson import Lesson
from nnlecture.script.outline import Chapter
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.silent import SilentRenderer
from nnlecture.timeline import SceneRecord
from nnlecture.voice import narrator_for


def cast(lesson: Lesson, chapter: Chapter) -> LectureScene:
    """The chapter's scene, ready to `perform` in silence."""
    narrator = narrator_for(lesson, voiced=False)
    scene: LectureScene = chapter.scene_class()(lesson, narrator, renderer=SilentRenderer())
    return scene


def rehearse(lesson: Lesson, chapters: Sequence[Chapter] = ()) -> list[SceneRecord]:
    scenes = [cast(lesson, chapter) for chapter in chapters or lesson.outline.chapters]
    for scene in scenes:
        scene.perform()
    return [scene.record for scene in scenes]
