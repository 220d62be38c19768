"""A worker's main program: pickled tasks come on standard input, and answers go out."""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any

import psutil

from nnlecture.errors import LectureError


def serve(parent: str, *modules: str) -> None:
    """Import the modules, then do one task after another for as long as the parent lives."""
    gc.set_threshold(50_000)  # frames make many short-lived objects, and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    sys.path[:] = os.environ["NNLECTURE_IMPORT_PATH"].split(os.pathsep)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a scene prints must not get among the answers
    # Not by reading standard input: on Windows, a thread blocked on it hangs the import of NumPy.
    Thread(target=_end_with, args=(int(parent),), daemon=True).start()
    for module in modules:
        import_module(module)

    def exchange(kind: str, value: object) -> object:
        sys.stdout.flush()
        try:
            pickle.dump((kind, value), answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(1)
        return _next_order() if kind == "question" else None

    while True:
        pickled, asks = _next_order()
        try:
            task = pickle.loads(pickled)
            exchange("done", task(lambda value: exchange("question", value)) if asks else task())
        except LectureError as error:
            exchange("failed", error)
        except OSError as error:  # PyAV's own kinds do not survive pickling
            cause = error.strerror or str(error)
            exchange("failed", OSError(error.errno, cause, error.filename, None, error.filename2))
        except Exception:
            exchange("failed", traceback.format_exc())
        gc.collect()  # a finished scene is a reference cycle, which holds all its pixels
        gc.freeze()  # what is left is modules and caches, which no collection need visit again


def _next_order() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except EOFError, pickle.UnpicklingError:
        os._exit(1)


def _end_with(parent_id: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)


if __name__ == "__main__":
    serve(*sys.argv[1:])
