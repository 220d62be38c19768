"""The workers' time on one render or preview, which a failure or the caller can end."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event, Lock

from nnlecture.errors import LectureError
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.progress import Listener, Progress, Stage
from nnlecture.rendering.jobs.workers import Workers

type Task[T] = tuple[str, Callable[[], T]]  # its name in an error, and what a worker calls

CANCEL_SECONDS = 0.1  # how soon a cancellation is seen


class Cancelled(LectureError):
    """The caller set the `cancel` event. What was finished stays in the cache."""


class Shift:
    def __init__(self, workers: Workers, cancel: Event, listeners: Sequence[Listener]) -> None:
        self.workers = workers
        self.is_over = False  # once it is, no more work is begun
        self._cancel, self._listeners = cancel, listeners
        self._threads = ThreadPoolExecutor(workers.count)
        self._lanes: list[Future[None]] = []
        self._news = Event()

    def each[T](
        self, tasks: Sequence[Task[T]], stage: Stage | None = None, at_once: int | None = None
    ) -> list[T]:
        """The tasks' results, in their order."""
        waiting, counting = deque(enumerate(tasks)), Lock()
        results: dict[int, T] = {}

        def work() -> None:
            while not self.is_over:
                try:
                    place, (name, task) = waiting.popleft()
                except IndexError:
                    return
                result = self.workers.run(name, task)
                with counting:
                    if stage:
                        self.report(stage, (len(results) + 1) / len(tasks))
                    results[place] = result

        if tasks and stage:
            self.report(stage, 0)
        self.in_lanes(work, at_once or len(tasks))
        self.wait_until(lambda: len(results) == len(tasks))
        return [results[place] for place in range(len(tasks))]

    def in_lanes(self, work: Callable[[], None], most: int) -> None:
        """Start `work` in a thread for each worker."""
        for _ in range(min(most, self.workers.count)):
            self._lanes.append(self._threads.submit(work))
            self._lanes[-1].add_done_callback(lambda _: self.wake())

    def report(self, stage: Stage, share: float) -> None:
        if not self.is_over:
            for listener in self._listeners:
                listener(Progress(stage, share))

    def wake(self) -> None:
        """Have `wait_until` look again."""
        self._news.set()

    def wait_until(self, is_done: Callable[[], bool] = lambda: True) -> None:
        """Raises what any lane has raised, or `Cancelled`."""
        while True:
            self._news.clear()
            if self._cancel.is_set():
                raise Cancelled("Cancelled. The last output is whole.")
            for lane in filter(Future.done, self._lanes):
                lane.result()
            if is_done():
                return
            self._news.wait(CANCEL_SECONDS)

    def end(self) -> None:
        self.is_over = True
        self._threads.shutdown(wait=False, cancel_futures=True)


@contextmanager
def shift_for(
    plan: Plan,
    workers: Workers | int | None = None,
    cancel: Event | None = None,
    listeners: Sequence[Listener] = (),
) -> Iterator[Shift]:
    """With the caller's workers, which stay; or with so many of its own, or as many as fit."""
    with ExitStack() as stack:
        if not isinstance(workers, Workers):
            workers = stack.enter_context(Workers(workers or default_jobs(plan.quality)))
        workers.keep_up_with(plan.software)
        shift = Shift(workers, cancel or Event(), listeners)
        stack.callback(shift.end)
        yield shift
