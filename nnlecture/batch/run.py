"""A whole batch: check all, make what is missing, and write the index and the marking table."""

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from nnlecture.batch.check import check_all
from nnlecture.batch.index import INDEX, write_index
from nnlecture.batch.job import Job, Options
from nnlecture.batch.marking import MARKING, write_marking
from nnlecture.batch.roster import read_roster
from nnlecture.batch.summary import Outcome, Summary
from nnlecture.batch.variants import Variant, variants_of
from nnlecture.errors import LectureError
from nnlecture.folder import output_folder
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.rendering.lecture import EXCERPT

Maker = Callable[[Job, Path], Summary]


def run_batch(
    base: Lesson,
    output: Path,
    options: Options,
    vary: Sequence[str] = (),
    roster: Path | None = None,
    scheduler: str | None = None,
) -> list[Outcome]:
    """An outcome for each variant, in order. One that fails does not stop the rest."""
    variants = variants_of(read_roster(roster) if roster else [], vary, [INDEX, MARKING])
    if options.scenes:  # a part of a lecture never replaces a whole one
        variants = [replace(each, folder=f"{each.folder}/{EXCERPT}") for each in variants]
    with ExitStack() as whole:
        workers = whole.enter_context(Workers(options.processes))  # warm from one job to the next
        check_all(base, variants, options, workers)
        folder = whole.enter_context(output_folder(output, "batch"))
        folder.refuse_foreign([INDEX, MARKING])
        with ExitStack() as stack:
            make, at_once = _maker(options, scheduler, workers, stack)
            attempt = partial(_attempt, base, options, make, output.absolute())
            outcomes = _with_progress(_each(attempt, variants, at_once, stack), variants)
        write_index(base, outcomes, not options.worksheets_only, folder.staging)
        write_marking(outcomes, base.script, folder.staging)
        folder.commit()
    return outcomes


def _maker(
    options: Options, scheduler: str | None, workers: Workers, stack: ExitStack
) -> tuple[Maker, int]:
    """What makes a job's files, and how many jobs to give it at once."""
    if scheduler:
        if not find_spec("distributed"):
            raise LectureError(
                '--scheduler needs an extra. In the checkout: pip install ".[cluster]"'
            )
        from nnlecture.batch.cluster import Cluster

        cluster = stack.enter_context(closing(Cluster(scheduler)))
        return cluster.make, cluster.in_flight
    if options.worksheets_only and options.processes > 1:

        def make(job: Job, path: Path) -> Summary:
            return workers.submit("The worksheet", partial(job.make, path)).result()

        return make, options.processes
    # A render uses every core, and finds the earlier ones' beats in the cache.
    return partial(Job.make, workers=workers), 1


def _each(
    attempt: Callable[[Variant], Outcome], variants: list[Variant], at_once: int, stack: ExitStack
) -> Iterator[Outcome]:
    if at_once == 1:
        return map(attempt, variants)  # in this thread, where Ctrl-C reaches it
    threads = ThreadPoolExecutor(at_once)
    stack.callback(threads.shutdown, wait=False, cancel_futures=True)
    attempts = [threads.submit(attempt, variant) for variant in variants]
    return (finished.result() for finished in as_completed(attempts))


def _attempt(base: Lesson, options: Options, make: Maker, root: Path, variant: Variant) -> Outcome:
    # The lesson is built anew, since a thousand copies of a large data set would not fit in memory.
    try:
        job = Job.of(base.changed(variant.overrides), options)
        if job.is_done(root / variant.folder):
            return Outcome(variant, job.summary(), was_done=True)
        return Outcome(variant, make(job, root / variant.folder))
    except (LectureError, OSError) as error:
        return Outcome(variant, failure=str(error))
    except Exception:  # even a bug must cost only its own variant
        return Outcome(variant, failure=traceback.format_exc())


def _with_progress(finishing: Iterator[Outcome], variants: list[Variant]) -> list[Outcome]:
    by_folder = {}
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        for outcome in progress.track(finishing, len(variants), description="Variants"):
            by_folder[outcome.variant.folder] = outcome
            if outcome.failure:
                print(f"{outcome.variant.name} failed: {outcome.failure}", file=sys.stderr)
    return [by_folder[variant.folder] for variant in variants]
