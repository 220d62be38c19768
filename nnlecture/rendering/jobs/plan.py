"""Which scenes a render needs, and the cache key of each."""

import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nnlecture import voice
from nnlecture.cache import Entry, key_of
from nnlecture.errors import InputError, suggestion
from nnlecture.lesson import Lesson
from nnlecture.rendering.quality import QUALITIES, Quality, QualityName
from nnlecture.script.outline import Chapter, chapters_of
from nnlecture.software import software_fingerprint
from nnlecture.timeline import Beat, SceneRecord

SceneChoice = str | type  # a slug, or a scene class of one's own
Report = Callable[[float], None]  # takes the seconds of video drawn so far

VIDEO, RECORD = "scene.mp4", "record.json"  # a cached scene's files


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
    """All that a worker gets, and so all that the key has to cover."""

    chapter: Chapter
    lesson: Lesson
    quality: Quality
    voiced: bool
    software: str
    assets: Path  # where a scene of one's own finds its images and sounds

    @property
    def name(self) -> str:
        return f"Scene {self.chapter.class_name}"

    @cached_property
    def key(self) -> str:
        sound = voice.fingerprint(self.lesson, self.voiced, self.chapter.slug)
        return key_of(self._script_key(self.lesson), self.quality, self.voiced, sound)

    @property
    def entry(self) -> Entry:
        return Entry.of("scenes", self.key)

    def draw(self, fresh: bool, report: Report) -> bool:
        """Whether it was drawn here, and not meanwhile by another render."""
        from nnlecture.rendering.jobs.tasks import draw_scene  # Manim is for workers only

        return self.entry.fill(lambda folder: draw_scene(self, folder, report), again=fresh)

    def record(self) -> SceneRecord:
        return SceneRecord.model_validate_json((self.entry.folder / RECORD).read_bytes())

    def rehearse(self, lesson: Lesson) -> list[Beat]:
        """The scene's beats for a lesson; kept, so that rewording a line rehearses nothing."""

        def write_record(folder: Path) -> None:
            from nnlecture.rendering.jobs.tasks import rehearse_scene

            (folder / RECORD).write_text(rehearse_scene(self, lesson).model_dump_json(), "utf-8")

        folder = Entry.of("rehearsals", self._script_key(lesson)).get(write_record)
        return SceneRecord.model_validate_json((folder / RECORD).read_bytes()).beats

    def sketch(self, folder: Path) -> list[str]:
        """Write the scene's storyboard sheets. Returns its layout faults."""
        from nnlecture.rendering.jobs.tasks import sketch_scene

        return sketch_scene(self, folder)

    def _script_key(self, lesson: Lesson) -> str:
        return key_of(self.chapter.slug, lesson.fingerprint(), self.software)


class Plan:
    def __init__(
        self,
        lesson: Lesson,
        quality: QualityName = "h",
        scenes: Sequence[SceneChoice] | None = None,
        voiced: bool = True,
    ) -> None:
        if quality not in QUALITIES:
            raise InputError(f'There is no quality "{quality}". Choose l, m, h or k.')
        self.lesson, self.quality = lesson, QUALITIES[quality]
        software = software_fingerprint()
        self.jobs = [
            SceneJob(
                chapter=chapter,
                lesson=lesson.part_for(chapter),
                quality=self.quality,
                voiced=voiced,
                # A scene of one's own may read any file or variable, so it is drawn every time.
                software=uuid.uuid4().hex if isinstance(chapter, OwnChapter) else software,
                assets=Path.cwd(),
            )
            for chapter in (lesson.outline.chapters if scenes is None else _chosen(scenes, lesson))
        ]

    @property
    def key(self) -> str:
        """Changes whenever anything in the output folder would."""
        settings = self.lesson.settings.model_dump(mode="json")  # timeline.json holds them all
        return key_of(settings, self.lesson.fingerprint(), [job.key for job in self.jobs])

    @property
    def jobs_to_check(self) -> list[SceneJob]:
        """Before drawing: all of them against recordings, else the reworded ones."""
        recorded = self.lesson.settings.voice.recordings
        return [job for job in self.jobs if recorded or job.lesson.settings.narration]

    @property
    def slugs(self) -> list[str]:
        return [job.chapter.slug for job in self.jobs]

    @property
    def scene_files(self) -> list[str]:
        """In an excerpt, scenes keep the numbers that they have in the whole lecture."""
        whole = [chapter.slug for chapter in self.lesson.outline.chapters]
        order = whole if set(self.slugs) < set(whole) else self.slugs
        return [f"scenes/{order.index(slug) + 1}-{slug}.mp4" for slug in self.slugs]


def _chosen(scenes: Sequence[SceneChoice], lesson: Lesson) -> list[Chapter]:
    every = chapters_of(lesson.script)
    built_in = {chapter.slug: chapter for chapter in every}
    if isinstance(scenes, str) or not scenes:
        raise InputError(f"scenes: give a list of one or more of {', '.join(built_in)}.")
    chosen = [_chapter_of(scene, built_in) for scene in scenes]
    (slug, times), *_ = Counter(chapter.slug for chapter in chosen).most_common()
    if times > 1:
        raise InputError(f'scenes: "{slug}" is there {times} times. Name each scene once.')
    return sorted(chosen, key=every.index) if set(chosen) <= set(every) else chosen


def _chapter_of(scene: SceneChoice, built_in: dict[str, Chapter]) -> Chapter:
    if isinstance(scene, type):
        return OwnChapter.named_after(scene, scene=scene)
    if scene not in built_in:
        raise InputError(
            f'scenes: there is no scene "{scene}".{suggestion(str(scene), built_in)} '
            f"The scenes are {', '.join(built_in)}."
        )
    return built_in[scene]
