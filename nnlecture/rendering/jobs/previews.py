"""The lecture without its video: beats and stills, made by the workers side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from nnlecture import voice
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.jobs.plan import Plan, SceneJob
from nnlecture.rendering.jobs.progress import longest_first
from nnlecture.rendering.jobs.training import train_once
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.timeline import Beat
from nnlecture.voice.lines import Line, lines_of

T = TypeVar("T")


def script_of(lesson: Lesson) -> list[Line]:
    plan = Plan(lesson, "l", voiced=False)
    with Workers(default_jobs(plan.quality)) as workers:
        return lines_of(lesson, partial(rehearse, plan.jobs, workers))


def draw_storyboard(lesson: Lesson, folder: Path) -> list[str]:
    """Write every scene's sheets into the folder. Returns the layout faults."""
    train_once(lesson)
    plan = Plan(lesson, "l", voiced=False)
    with Workers(default_jobs(plan.quality)) as workers:
        voice.prepare(lesson, False, partial(rehearse, plan.jobs_to_check, workers))
        return _gather(plan.jobs, workers, lambda job: partial(job.sketch, folder.absolute()))


def rehearse(jobs: Sequence[SceneJob], workers: Workers, lesson: Lesson) -> list[Beat]:
    train_once(lesson)
    return _gather(jobs, workers, lambda job: partial(job.rehearse, lesson.part_for(job.chapter)))


def _gather[T](
    jobs: Sequence[SceneJob], workers: Workers, task: Callable[[SceneJob], Callable[[], list[T]]]
) -> list[T]:
    """The tasks' results, joined in the lecture's order."""
    by_slug = {job.chapter.slug: job for job in jobs}
    started = {
        slug: workers.submit(by_slug[slug].name, task(by_slug[slug]))
        for slug in longest_first(by_slug)
    }
    return [item for slug in by_slug for item in started[slug].result()]
