"""The Make step: one render at a time, and the files that it leaves."""

import os
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any

from nnlecture import publish
from nnlecture.errors import InputError, LectureError
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.progress import Progress
from nnlecture.rendering.jobs.shift import Cancelled
from nnlecture.rendering.lecture import render
from nnlecture.rendering.quality import QualityName
from nnlecture.rendering.result import LECTURE, TIMELINE, read_timeline

OUTPUT = "out"
EXPORTS = ("site.zip", "slides.pptx", "slides.pdf", "questions.xml")


class Making:
    """The folder `out` beside a lesson, and the render that may be filling it.

    making.start(lesson, "l", voiced=False)
    making.status  # {"phase": "running", "stage": "drawing", "share": 0.4}
    """

    def __init__(self, beside: Path) -> None:
        self.folder = beside / OUTPUT
        self.status: dict[str, Any] = {"phase": "idle"}
        self._cancel, self._running = Event(), Lock()

    @property
    def is_running(self) -> bool:
        return self._running.locked()

    def start(self, lesson: Lesson, quality: QualityName, voiced: bool) -> None:
        if not self._running.acquire(blocking=False):
            raise InputError("The lecture is being made already.")
        self._cancel = Event()
        self._report(Progress("rehearsing", 0))
        Thread(target=self._render, args=(lesson, quality, voiced), daemon=True).start()

    def cancel(self) -> None:
        self._cancel.set()

    def close(self) -> None:
        """Cancels, and waits until the render has cleared up."""
        self.cancel()
        self._running.acquire()

    def file(self, name: str) -> Path | None:
        """Only what a render or an export writes, and nothing that a link leads to."""
        path = self.folder / name
        is_ours = name in (LECTURE, *publish.FILES, *EXPORTS)
        return path if is_ours and path.is_file() and not path.is_symlink() else None

    def output(self, lesson: Lesson) -> dict[str, Any] | None:
        with suppress(OSError, ValueError):
            timeline, made = read_timeline(self.folder), (self.folder / TIMELINE).stat().st_mtime
            paths = filter(None, map(self.file, (LECTURE, *publish.FILES, *EXPORTS)))
            command = ["nnlecture", "upload", str(self.folder)]
            return {
                "folder": self.folder,
                "made": made,
                "seconds": timeline.frames / timeline.fps,
                "height": timeline.height,
                "voice": timeline.voice,
                "chapters": [(s.title, s.start / timeline.fps) for s in timeline.scenes],
                "isCurrent": timeline.lesson == lesson.published_settings(),
                # An export that is older than the render is of another lecture.
                "files": {
                    path.name: path.stat().st_size
                    for path in paths
                    if path.name not in EXPORTS or path.stat().st_mtime >= made
                },
                "upload": (subprocess.list2cmdline if os.name == "nt" else shlex.join)(command),
            }
        return None

    def _report(self, progress: Progress) -> None:
        self.status = {"phase": "running", **progress._asdict()}

    def _render(self, lesson: Lesson, quality: QualityName, voiced: bool) -> None:
        ending = {"phase": "failed", "message": "The render failed. The terminal has the details."}
        try:
            render(
                lesson,
                self.folder,
                quality=quality,
                voice=voiced,
                progress=False,
                on_progress=self._report,
                cancel=self._cancel,
            )
            ending = {"phase": "done"}
        except Cancelled:
            ending = {"phase": "cancelled"}
        except LectureError as error:
            ending["message"] = str(error)
        finally:
            self.status = ending
            self._running.release()
