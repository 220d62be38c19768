"""Worker processes, started as programs of their own.

`multiprocessing` would run the caller's script again. Neither it nor loky may be used from a daemon
such as a Dask worker, and their workers outlive a parent that is killed. These have no such faults.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import cloudpickle

from nnlecture.cache import cache_root
from nnlecture.errors import LectureError
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.quality import QUALITIES

type Process = subprocess.Popen[bytes]
type Answerer = Callable[[Any], object]


class Workers:
    """Up to `count` processes, each started when first needed. Leaving the block kills them.

    Starting one takes a second or two, so a program that renders again and again keeps them:

        with Workers() as workers:
            for lesson, folder in lessons:
                render(lesson, folder, workers=workers)
    """

    def __init__(self, count: int | None = None) -> None:
        self.count = count or default_jobs(QUALITIES["h"])
        self._threads = ThreadPoolExecutor(self.count)
        self._places = threading.Semaphore(self.count)
        self._lock = threading.RLock()
        self._idle: list[Process] = []  # the last is the warmest
        self._busy: set[Process] = set()
        self._software: str | None = None
        self._closed = False
        # Their current folder: no manim.cfg is found there, and Manim's media folder goes with it.
        self._scratch = TemporaryDirectory(prefix="nnlecture-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            self.dismiss_idle()
            for process in self._busy:  # the thread that waits on it closes its pipes
                process.kill()
                process.wait()
        self._threads.shutdown(cancel_futures=True)
        self._scratch.cleanup()

    def warm_up(self, count: int = 1) -> Self:
        """Let this many import Manim while the caller does something else."""
        with self._lock:
            while len(self._idle) + len(self._busy) < min(count, self.count):
                self._idle.insert(0, self._start("nnlecture.rendering.jobs.performances"))
        return self

    def keep_up_with(self, software: str) -> None:
        """Start anew if the software has changed, or old code would fill the new code's cache."""
        if self._software not in (None, software):
            self.dismiss_idle()
        self._software = software

    def dismiss_idle(self) -> None:
        """Only a process that ends gives all its memory back."""
        with self._lock:
            while self._idle:
                _end(self._idle.pop())

    def submit[T](self, name: str, task: Callable[[], T]) -> Future[T]:
        return self._threads.submit(self.run, name, task)

    def run[T](self, name: str, task: Callable[..., T], answer: Answerer | None = None) -> T:
        """Call `task()` in a worker; or `task(ask)`, where `ask` calls `answer` back here."""
        order = cloudpickle.dumps(task), answer is not None
        with self._places:
            process = self._take()
            try:
                kind, value = _exchange(process, order)
                while answer and kind == "question":
                    kind, value = _exchange(process, answer(value))
            except BaseException as error:
                self._give_back(process, alive=False)
                if not isinstance(error, EOFError | BrokenPipeError | pickle.UnpicklingError):
                    raise
                raise LectureError(
                    f"The worker for {name} died (exit status {process.returncode}). Run again to "
                    "go on from the finished beats; if memory is short, with --jobs 1."
                ) from None
            self._give_back(process, alive=True)
        if kind == "failed":
            raise LectureError(f"{name} failed:\n{value}") if isinstance(value, str) else value
        result: T = value
        return result

    def _take(self) -> Process:
        with self._lock:
            if self._closed:
                raise LectureError("The render was stopped.")
            while self._idle and self._idle[-1].poll() is not None:
                _end(self._idle.pop())
            process = self._idle.pop() if self._idle else self._start()
            self._busy.add(process)
            return process

    def _give_back(self, process: Process, *, alive: bool) -> None:
        with self._lock:
            self._busy.remove(process)
            if alive and not self._closed:
                self._idle.append(process)
            else:
                _end(process)

    def _start(self, *modules: str) -> Process:
        program = [sys.executable, "-P", "-m", "nnlecture.rendering.jobs.worker"]
        return subprocess.Popen(
            [*program, str(os.getpid()), *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._scratch.name,
            env=_environment(),
        )


def _exchange(process: Process, order: object) -> tuple[str, Any]:
    assert process.stdin and process.stdout
    pickle.dump(order, process.stdin)
    process.stdin.flush()
    kind, value = pickle.load(process.stdout)
    return kind, value


def _end(process: Process) -> None:
    process.kill()
    with suppress(BrokenPipeError), process:  # closes its pipes, and waits for it
        pass


def _environment() -> dict[str, str]:
    return os.environ | {
        # The caller's modules, for scenes of one's own.
        "NNLECTURE_IMPORT_PATH": os.pathsep.join(str(Path(p).absolute()) for p in sys.path),
        "NNLECTURE_CACHE": str(cache_root()),
        "OPENBLAS_NUM_THREADS": "1",
    }
