"""Checking every variant before any is made."""

from collections import defaultdict
from functools import partial

from nnlecture import publish, voice
from nnlecture.batch.job import Options
from nnlecture.batch.summary import grouped
from nnlecture.batch.variants import Variant
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.previews import rehearse
from nnlecture.rendering.jobs.workers import Workers

MOST_SHOWN = 10


def check_all(base: Lesson, variants: list[Variant], options: Options, workers: Workers) -> None:
    """Variants with the same fault, such as a mistyped column, are reported as one."""
    origins_by_fault = defaultdict(list)
    for variant in variants:
        try:
            _check(base.changed(variant.overrides), options, workers)
        except InputError as error:
            origins_by_fault[str(error)].append(variant.origin)
    if not origins_by_fault:
        return
    lines = list(grouped(origins_by_fault))
    if len(lines) > MOST_SHOWN:
        lines[MOST_SHOWN:] = [f"And {len(lines) - MOST_SHOWN} more faults."]
    raise InputError("\n".join(lines))


def _check(lesson: Lesson, options: Options, workers: Workers) -> None:
    publish.check(lesson)
    if not options.worksheets_only:
        lesson = voice.as_recorded(lesson, options.voiced)
        jobs = options.plan(lesson).jobs_to_check
        voice.prepare(lesson, options.voiced, partial(rehearse, jobs, workers))
