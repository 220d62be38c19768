"""A whole render: check, draw the scenes that the cache lacks, and fill the output folder."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, as_completed
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path

from nnlecture import cache, publish
from nnlecture.errors import InputError, LectureError, cause_of, print_notes
from nnlecture.folder import OutputFolder, output_folder
from nnlecture.lesson import Lesson
from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.jobs.plan import VIDEO, Plan, SceneChoice, SceneJob
from nnlecture.rendering.jobs.previews import rehearse
from nnlecture.rendering.jobs.progress import SceneProgress, longest_first
from nnlecture.rendering.jobs.training import train_once
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.rendering.quality import QualityName
from nnlecture.rendering.result import LECTURE, TIMELINE, Rendered, read_timeline
from nnlecture.timeline import SceneRecord, Timeline
from nnlecture.voice import prepare

EXCERPT = "excerpt"


def render(
    lesson: Lesson | str | PathLike[str] | None = None,
    output: str | PathLike[str] = "out",
    *,
    quality: QualityName = "h",
    scenes: Sequence[SceneChoice] | None = None,
    voice: bool = True,
    jobs: int | None = None,
    fresh: bool = False,
    progress: bool = True,
) -> Rendered:
    """Make the lecture and its class material, as `nnlecture render` does.

    `scenes` lists slugs, and scene classes of one's own. A part of a lecture never replaces a
    whole one: it goes into the folder `excerpt` beside it. `progress=False` prints nothing.
    """
    if not isinstance(lesson, Lesson):
        lesson = Lesson.load(None if lesson is None else Path(lesson))
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs: {jobs} is too few. Give 1 or more, or leave it out.")
    publish.check(lesson)
    try:
        train_once(lesson)
        plan = Plan(lesson, quality, scenes, voice)
        if progress:
            print_notes(lesson.notes())
        return _render(plan, Path(output).absolute(), voice, jobs, fresh, progress)
    except OSError as error:
        raise LectureError(
            f"{cause_of(error)}. The last output is whole, and the next render "
            "goes on from the finished scenes."
        ) from error


def _render(
    plan: Plan, path: Path, voiced: bool, jobs: int | None, fresh: bool, progress: bool
) -> Rendered:
    with output_folder(path, "render") as folder:
        if not _is_whole(plan.slugs, plan.lesson) and _holds_whole_lecture(path, plan.lesson):
            return _render(plan, path / EXCERPT, voiced, jobs, fresh, progress)
        folder.refuse_foreign([LECTURE, TIMELINE, *plan.scene_files, *publish.FILES])
        with Workers(jobs or default_jobs(plan.quality)) as workers:
            voice = prepare(plan.lesson, voiced, partial(rehearse, plan.jobs_to_check, workers))
            if not fresh and folder.holds(plan.key) and folder.is_as_written(TIMELINE):
                return Rendered(path, read_timeline(path), ())
            due = [job for job in plan.jobs if fresh or not job.entry.is_whole()]
            meanwhile = partial(publish.write_from_lesson, plan.lesson, folder.staging)
            redrawn = _draw(due, workers, fresh, progress, meanwhile)
            timeline = Timeline(
                **plan.quality._asdict(),
                voice=voice,
                lesson=plan.lesson.settings.model_dump(mode="json"),
                scenes=_end_to_end([job.record() for job in plan.jobs]),
            )
            _stage(plan, timeline, folder, workers)
        folder.commit(stamp=plan.key)
    cache.trim()
    return Rendered(path, timeline, tuple(slug for slug in plan.slugs if slug in redrawn))


def _is_whole(slugs: Sequence[str], lesson: Lesson) -> bool:
    return {chapter.slug for chapter in lesson.outline.chapters} <= set(slugs)


def _holds_whole_lecture(path: Path, lesson: Lesson) -> bool:
    try:
        return _is_whole([scene.slug for scene in read_timeline(path).scenes], lesson)
    except OSError, ValueError:
        return (path / LECTURE).exists()  # there is no telling, so keep it


def _draw(
    jobs: list[SceneJob],
    workers: Workers,
    fresh: bool,
    progress: bool,
    meanwhile: Callable[[], None],
) -> set[str]:
    """Returns the slugs of the scenes that were drawn.

    `meanwhile` runs as soon as a worker is left with nothing to do.
    """
    by_slug = {job.chapter.slug: job for job in jobs}
    with SceneProgress(by_slug, shown=progress) as bar:
        drawing = {
            workers.submit(
                by_slug[slug].name, partial(by_slug[slug].draw, fresh), partial(bar.reach, slug)
            ): slug
            for slug in longest_first(by_slug)
        }

        def collect(finished: Iterable[Future[bool]]) -> None:
            for drawn in finished:
                drawn.result()
                bar.finish(drawing[drawn])

        finishing = as_completed(drawing)
        collect(islice(finishing, max(0, len(drawing) - workers.count + 1)))
        meanwhile()
        collect(finishing)
    return {slug for drawn, slug in drawing.items() if drawn.result()}


def _end_to_end(records: list[SceneRecord]) -> list[SceneRecord]:
    return [
        record.model_copy(update={"start": sum(earlier.frames for earlier in records[:place])})
        for place, record in enumerate(records)
    ]


def _stage(plan: Plan, timeline: Timeline, folder: OutputFolder, workers: Workers) -> None:
    (folder.staging / "scenes").mkdir()
    parts = []
    for job, name, scene in zip(plan.jobs, plan.scene_files, timeline.scenes, strict=True):
        video = shutil.copyfile(job.entry.folder / VIDEO, folder.staging / name)
        parts.append(Part(video, video, scene.frames, scene.title))
    joining = workers.submit(LECTURE, partial(join, folder.staging / LECTURE, parts, timeline.fps))
    (folder.staging / TIMELINE).write_text(timeline.model_dump_json(indent=1), "utf-8")
    publish.write_from_timeline(plan.lesson, timeline, folder.staging)
    joining.result()
