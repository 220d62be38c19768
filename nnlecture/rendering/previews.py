"""The lecture without its video: beats and stills, made by the workers side by side."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from nnlecture import voice
from nnlecture.lesson import Lesson
from nnlecture.rendering.capacity import default_jobs
from nnlecture.rendering.plan import Plan, SceneJob
from nnlecture.rendering.progress import usual_seconds
from nnlecture.rendering.training import train_once
from nnlecture.rendering.workers import Workers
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


def _gather(
    jobs: Sequence[SceneJob], workers: Workers, task: Callable[[SceneJob], Callable[[], list[T]]]
) -> list[T]:
    """The longest scene starts first, and the results are joined in the lecture's order."""
    started = {
        job.name: workers.submit(job.name, task(job))
        for job in sorted(jobs, key=lambda job: -usual_seconds(job.chapter.slug))
    }
    return [item for job in jobs for item in started[job.name].result()]
