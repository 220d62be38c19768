"""A whole render: check, draw the beats that the cache lacks, and fill the output folder."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import accumulate
from os import PathLike
from pathlib import Path
from threading import Event

from nnlecture import cache, publish
from nnlecture.errors import InputError, LectureError, cause_of, print_notes
from nnlecture.folder import OutputFolder, output_folder
from nnlecture.lesson import Lesson
from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.jobs import tasks
from nnlecture.rendering.jobs.drawing import Drawing
from nnlecture.rendering.jobs.pieces import Breakdown
from nnlecture.rendering.jobs.plan import Plan, SceneChoice
from nnlecture.rendering.jobs.previews import rehearse
from nnlecture.rendering.jobs.progress import Listener, progress_bar
from nnlecture.rendering.jobs.shift import Shift, shift_for
from nnlecture.rendering.jobs.speech import speak_ahead
from nnlecture.rendering.jobs.training import train_once
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.rendering.quality import QualityName
from nnlecture.rendering.result import LECTURE, TIMELINE, Drawn, Rendered, read_timeline
from nnlecture.timeline import SceneRecord, Timeline
from nnlecture.voice import as_recorded, prepare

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
    workers: Workers | None = None,
    on_progress: Listener | None = None,
    cancel: Event | None = None,
) -> Rendered:
    """Make the lecture and its class material, as `nnlecture render` does.

    `scenes` lists slugs, and scene classes of one's own. A part of a lecture never replaces a
    whole one: it goes into the folder `excerpt` beside it. `progress=False` prints nothing.

    `workers` take the place of `jobs`, and stay warm for the next call. `on_progress` is called
    from any thread. Setting `cancel` raises `Cancelled`, and leaves the output as it was.
    """
    if not isinstance(lesson, Lesson):
        lesson = Lesson.load(None if lesson is None else Path(lesson))
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs: {jobs} is too few. Give 1 or more, or leave it out.")
    lesson = as_recorded(lesson, voice)
    publish.check(lesson)
    try:
        train_once(lesson)
        plan = Plan(lesson, quality, scenes, voice)
        with ExitStack() as stack:
            listeners = [on_progress] if on_progress else []
            if progress:
                print_notes(lesson.notes())
                listeners.append(stack.enter_context(progress_bar()))
            folder = _folder_for(plan, Path(output).absolute(), stack)
            shift = stack.enter_context(shift_for(plan, workers or jobs, cancel, listeners))
            rendered = _render(plan, folder, shift, voice, fresh)
            if fresh and progress:
                print_notes(
                    f"{name} has changed since it was written, and is kept. "
                    "Delete it to have it made again."
                    for name in folder.edited()
                )
    except OSError as error:
        raise LectureError(
            f"{cause_of(error)}. The last output is whole, and the next render "
            "goes on from the finished beats."
        ) from error
    return rendered


def _folder_for(plan: Plan, path: Path, stack: ExitStack) -> OutputFolder:
    folder = stack.enter_context(output_folder(path, "render"))
    if not _is_whole(plan.slugs, plan.lesson) and _holds_whole_lecture(path, plan.lesson):
        return _folder_for(plan, path / EXCERPT, stack)
    folder.refuse_foreign([LECTURE, TIMELINE, *plan.scene_files, *publish.FILES])
    return folder


def _is_whole(slugs: Sequence[str], lesson: Lesson) -> bool:
    return {chapter.slug for chapter in lesson.outline.chapters} <= set(slugs)


def _holds_whole_lecture(path: Path, lesson: Lesson) -> bool:
    try:
        return _is_whole([scene.slug for scene in read_timeline(path).scenes], lesson)
    except OSError, ValueError:
        return (path / LECTURE).exists()  # there is no telling, so keep it


def _render(plan: Plan, folder: OutputFolder, shift: Shift, voiced: bool, fresh: bool) -> Rendered:
    lesson, jobs = plan.lesson, plan.jobs
    voice = prepare(lesson, voiced, partial(rehearse, plan.jobs_to_check, shift))
    if not fresh and folder.holds(plan.key) and folder.is_as_written(TIMELINE):
        return Rendered(folder.path, read_timeline(folder.path), ())
    speak_ahead(jobs, shift)
    entries = [(job, job.entry) for job in jobs]
    breakdowns = tasks.results_of(tasks.break_down, entries, shift, "rehearsing", again=fresh)
    drawing = Drawing(zip(jobs, breakdowns, strict=True), shift, fresh)
    timeline = Timeline(
        **plan.quality._asdict(),
        voice=voice,
        lesson=lesson.published_settings(),
        scenes=_end_to_end([breakdown.record for breakdown in breakdowns]),
    )
    # All this goes on while the workers draw.
    timeline = Timeline.model_validate_json(written := timeline.model_dump_json(indent=1))
    (folder.staging / TIMELINE).write_text(written, "utf-8")
    publish.write_from_lesson(lesson, folder.staging)
    publish.write_from_timeline(lesson, timeline, folder.staging)
    _write_videos(plan, breakdowns, drawing, folder, fresh)
    shift.report("writing", 0)
    publish.write_from_video(lesson, timeline, folder.staging)
    shift.wait_until()
    folder.commit(stamp=plan.key)
    cache.trim()
    shift.report("writing", 1)
    own = [Drawn(job.chapter.slug, None, 0) for job in jobs if job.is_own]
    return Rendered(folder.path, timeline, (*drawing.drawn, *own))


def _end_to_end(records: list[SceneRecord]) -> list[SceneRecord]:
    starts = accumulate((record.frames for record in records), initial=0)
    return [r.model_copy(update={"start": s}) for r, s in zip(records, starts, strict=False)]


def _write_videos(
    plan: Plan, breakdowns: list[Breakdown], drawing: Drawing, folder: OutputFolder, fresh: bool
) -> None:
    (folder.staging / "scenes").mkdir()
    parts = []
    for job, name, scene in zip(plan.jobs, plan.scene_files, breakdowns, strict=True):
        alone = None if folder.keep(name, job.key) and not fresh else folder.staging / name
        picture = drawing.packets_of(scene.pieces)
        parts.append(Part(scene.record.title, scene.record.frames, picture, scene.sound, alone))
    join(folder.staging / LECTURE, parts, plan.quality)
