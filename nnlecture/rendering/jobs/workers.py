"""Worker processes, started as programs of their own.

`multiprocessing` would run the caller's script again, and may not be used from a daemon such as
a Dask worker. These need neither a `__main__` guard nor a fork, and end with their parent.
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
from typing import Any, Self, TypeVar

import cloudpickle

from nnlecture.cache import cache_root
from nnlecture.errors import LectureError

T = TypeVar("T")


class Workers:
    """Up to `count` processes, each started when first needed. Leaving the block kills them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._threads = ThreadPoolExecutor(count)  # each waits on one process
        self._own = threading.local()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._starting = threading.Lock()
        self._closed = False
        # Their current folder: no manim.cfg is found there, and Manim's media folder goes with it.
        self._scratch = TemporaryDirectory(prefix="nnlecture-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._starting:
            self._closed = True
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            with suppress(BrokenPipeError), process:  # closes its pipes, and waits for it
                pass
        self._scratch.cleanup()

    def submit(
        self, name: str, task: Callable[..., T], on_report: Callable[[Any], None] | None = None
    ) -> Future[T]:
        """Run `task()` in a worker; or with `on_report`, `task(report)`, which calls back here."""
        order = cloudpickle.dumps(task), on_report is not None
        return self._threads.submit(self._run, name, order, on_report)

    def _run(self, name: str, order: object, on_report: Callable[[Any], None] | None) -> Any:
        process = self._process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            kind, value = pickle.load(process.stdout)
            while on_report and kind == "report":
                on_report(value)
                kind, value = pickle.load(process.stdout)
        except EOFError, BrokenPipeError, pickle.UnpicklingError:
            raise LectureError(
                f"The worker for {name} died (exit status {process.wait()}). Run again to go on "
                "from the finished scenes; if memory is short, with --jobs 1."
            ) from None
        if kind == "failed":
            raise LectureError(f"{name} failed:\n{value}") if isinstance(value, str) else value
        return value

    def _process(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise LectureError("The render was stopped.")
            if not hasattr(self._own, "process") or self._own.process.poll() is not None:
                self._own.process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "nnlecture.rendering.jobs.worker"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=self._scratch.name,
                    env=_environment(),
                )
                self._processes.append(self._own.process)
            process: subprocess.Popen[bytes] = self._own.process
            return process


def _environment() -> dict[str, str]:
    return os.environ | {
        # The caller's modules, for scenes of one's own.
        "NNLECTURE_IMPORT_PATH": os.pathsep.join(str(Path(p).absolute()) for p in sys.path),
        "NNLECTURE_CACHE": str(cache_root()),
        "OPENBLAS_NUM_THREADS": "1",
    }
