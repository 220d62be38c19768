"""Doing something again whenever a lesson's files are saved."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from nnlecture.errors import LectureError
from nnlecture.lesson import Lesson

POLL_SECONDS = 0.1
RETRY_SECONDS = 1

State = dict[Path, tuple[int, int]]


def watch(path: Path, load: Callable[[], Lesson], act: Callable[[Lesson], None]) -> NoReturn:
    """A fault is printed, and the next save gets another try."""
    while True:
        lesson = _load_when_mended(load)
        files = {path, *lesson.files}
        seen = _state(files)  # before the work, so that a save during it is not missed
        try:
            act(lesson)
        except LectureError as error:
            print(error, file=sys.stderr)
        print(f"Watching {path} for changes. Ctrl-C stops.", file=sys.stderr)
        _wait_for_change(files, seen)


def _load_when_mended(load: Callable[[], Lesson]) -> Lesson:
    """Tries again and again, since a lesson that does not load cannot name its files."""
    told = ""
    while True:
        try:
            return load()
        except LectureError as error:
            if str(error) != told:
                print(told := str(error), file=sys.stderr)
        time.sleep(RETRY_SECONDS)


def _wait_for_change(files: set[Path], seen: State) -> None:
    while _state(files) == seen:
        time.sleep(POLL_SECONDS)
    time.sleep(POLL_SECONDS)  # editors save in several steps


def _state(files: Iterable[Path]) -> State:
    state = {}
    for path in files:
        for file in (path, *path.glob("*")):
            with suppress(FileNotFoundError):
                facts = file.stat()
                state[file] = facts.st_mtime_ns, facts.st_size
    return state
