"""A worker's main program: pickled tasks come on standard input, and answers go out."""

import gc
import os
import pickle
import signal
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

from nnlecture.errors import LectureError


def serve() -> None:
    gc.set_threshold(50_000)  # frames make many short-lived objects, and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    sys.path[:] = os.environ["NNLECTURE_IMPORT_PATH"].split(os.pathsep)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a scene prints must not get among the answers
    orders: SimpleQueue[tuple[bytes, bool]] = SimpleQueue()
    Thread(target=_listen, args=(sys.stdin.buffer, orders), daemon=True).start()

    def answer(kind: str, value: object) -> None:
        sys.stdout.flush()
        pickle.dump((kind, value), answers)
        answers.flush()

    while True:
        pickled, reports = orders.get()
        try:
            task = pickle.loads(pickled)
            answer("done", task(lambda value: answer("report", value)) if reports else task())
        except LectureError as error:
            answer("failed", error)
        except OSError as error:  # PyAV's own kinds do not survive pickling
            answer("failed", OSError(error.errno, error.strerror or str(error), error.filename))
        except Exception:
            answer("failed", traceback.format_exc())
        gc.collect()  # a finished scene is a reference cycle, which holds its voice's model


def _listen(source: BinaryIO, orders: SimpleQueue[tuple[bytes, bool]]) -> None:
    try:
        while True:
            orders.put(pickle.load(source))
    finally:
        os._exit(1)  # the pipe has closed: the parent is gone, however it ended


if __name__ == "__main__":
    serve()
