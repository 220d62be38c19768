"""What workers are asked to do, and the cache of their results.

The caller imports this too, and never needs Manim, so each task imports that only when it runs.
"""

import pickle
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from nnlecture.cache import Entry
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.pieces import Breakdown, Dealer
from nnlecture.rendering.jobs.progress import Stage
from nnlecture.rendering.jobs.scene_job import SceneJob
from nnlecture.rendering.jobs.shift import Shift
from nnlecture.script.words import Words
from nnlecture.timeline import Beat
from nnlecture.voice.synthetic import SyntheticNarrator

RESULT = "result.pickle"
LONGEST = ("backward-pass", "training-over-time")  # begun first, so that workers end together


def results_of[T](
    task: Callable[[SceneJob], T],
    entries: Sequence[tuple[SceneJob, Entry]],
    shift: Shift,
    stage: Stage | None = None,
    again: bool = False,
) -> list[T]:
    """The task's result for each job, from its entry. Workers fill the entries that are missing."""
    due = [(job, entry) for job, entry in entries if again or not entry.is_whole()]
    due.sort(key=lambda pair: pair[0].chapter.slug not in LONGEST)
    shift.each([(job.name, partial(_keep, task, job, entry, again)) for job, entry in due], stage)
    return [pickle.loads((entry.folder / RESULT).read_bytes()) for _, entry in entries]


def _keep(task: Callable[[SceneJob], object], job: SceneJob, entry: Entry, again: bool) -> None:
    entry.fill(lambda folder: (folder / RESULT).write_bytes(pickle.dumps(task(job))), again=again)


def speak(lesson: Lesson, sentence: Words) -> None:
    SyntheticNarrator.of(lesson).speak("", [sentence])


def rehearse(job: SceneJob) -> list[Beat]:
    from nnlecture.rendering.jobs import performances

    return performances.rehearse(job).beats


def break_down(job: SceneJob) -> Breakdown:
    from nnlecture.rendering.jobs import performances

    return performances.draw_whole(job) if job.is_own else performances.break_down(job)


def draw(job: SceneJob, beats: list[Beat], fresh: bool, deal: Dealer) -> None:
    from nnlecture.rendering.jobs import performances

    performances.draw(job, beats, fresh, deal)


def photograph(job: SceneJob, beat_id: str | None) -> dict[str, bytes]:
    from nnlecture.rendering.jobs import performances

    return performances.photograph(job, beat_id)


def sketch(job: SceneJob, folder: Path) -> list[str]:
    from nnlecture.rendering.jobs import performances

    return performances.sketch(job, folder)
