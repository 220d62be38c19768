"""Which scenes a render needs."""

import uuid
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from nnlecture.cache import key_of
from nnlecture.errors import InputError, suggestion
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.scene_job import OwnChapter, SceneJob
from nnlecture.rendering.quality import QUALITIES, QualityName
from nnlecture.script.outline import Chapter, chapters_of
from nnlecture.software import software_fingerprint

type SceneChoice = str | type  # a slug, or a scene class of one's own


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
        self.software = software = software_fingerprint()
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
        settings = self.lesson.published_settings()  # timeline.json holds them
        return key_of(settings, self.lesson.fingerprint(), [job.key for job in self.jobs])

    @property
    def jobs_to_check(self) -> list[SceneJob]:
        """Before drawing: all of them against recordings, else those with one's own words."""
        recorded = self.lesson.settings.voice.recordings
        return [
            job
            for job in self.jobs
            if recorded or job.lesson.settings.narration or job.lesson.outline.added
        ]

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
        named = Chapter.named_after(scene)
        return OwnChapter(named.slug, named.title, scene=scene)
    if scene not in built_in:
        raise InputError(
            f'scenes: there is no scene "{scene}".{suggestion(str(scene), built_in)} '
            f"The scenes are {', '.join(built_in)}."
        )
    return built_in[scene]
