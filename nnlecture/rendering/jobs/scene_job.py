"""What a worker is given to work on a scene, and so all that the cache's keys have to cover."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from nnlecture import voice
from nnlecture.cache import Entry, key_of
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.lesson.settings import VoiceSettings
from nnlecture.rendering.quality import Quality
from nnlecture.script.outline import AddedBeat, Chapter


@dataclass(frozen=True, kw_only=True)
class OwnChapter(Chapter):
    """It carries its class, since one from a script or a notebook cannot be imported."""

    scene: type

    @property
    def class_name(self) -> str:
        return self.scene.__name__

    def scene_class(self) -> type:
        from nnlecture.stage.scene import LectureScene

        if not issubclass(self.scene, LectureScene):
            raise InputError(
                f"scenes: {self.class_name} must derive from nnlecture.stage.scene.LectureScene."
            )
        return self.scene


@dataclass(frozen=True)
class SceneJob:
    chapter: Chapter
    lesson: Lesson  # the part of it that this scene may read
    quality: Quality
    voiced: bool
    software: str
    assets: Path  # where a scene of one's own finds its images and sounds
    solo: str | None = None  # the only beat that is spoken, for a preview of it

    @property
    def name(self) -> str:
        return f"Scene {self.chapter.class_name}"

    @property
    def is_own(self) -> bool:
        return isinstance(self.chapter, OwnChapter)

    @cached_property
    def key(self) -> str:
        """Covers the whole scene, with its words and its sound."""
        sound = voice.fingerprint(self.lesson, self.voiced, self.chapter.slug)
        return key_of(self.script_key, self.quality, self.voiced, self.solo, sound)

    @cached_property
    def script_key(self) -> str:
        if self.is_own:
            return self.software  # which is new each time
        return key_of(self.chapter.slug, self.lesson.fingerprint(), self.software)

    @cached_property
    def picture_key(self) -> str:
        """Covers what all its beats may show, whatever is said, cut or added."""
        stock = stock_of(self.lesson).fingerprint()
        return key_of(self.chapter.slug, stock, self.quality, self.software)

    @property
    def exhibits(self) -> dict[str, str]:
        """A key for what each added beat shows."""
        return {
            beat.id: key_of(beat.formula, beat.image and beat.image.hex())
            for beat in self.lesson.outline.added
        }

    @property
    def entry(self) -> Entry:
        """Holds its `Breakdown`."""
        return Entry.of("breakdowns", self.key)


def stock_of(lesson: Lesson, *added: AddedBeat) -> Lesson:
    """A scene's part of a lesson with every beat, in the script's words and no voice of its own."""
    settings = lesson.settings.model_copy(update={"narration": {}, "voice": VoiceSettings()})
    stock = replace(
        lesson, settings=settings, outline=replace(lesson.outline, skipped=(), added=added)
    )
    if "training" in vars(lesson):
        stock.adopt(lesson.runs)
    return stock
