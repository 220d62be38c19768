"""The lesson that the studio has open, kept in step with its files."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, RLock
from typing import Self

from nnlecture import publish
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.lesson.document import Document
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.studio.beats import check_own_words
from nnlecture.studio.keys import value_at
from nnlecture.studio.lesson_file import Check, LessonFile
from nnlecture.studio.making import Making
from nnlecture.voice.models import find_model

LESSON = "lesson.toml"

type Stamps = dict[Path, tuple[int, int] | None]


class Session:
    """One lecturer's work. Requests come on many threads, and `lock` is held round each edit.

    with Session(Path("lesson.toml")) as session:
        session.edit(lambda check: session.file.change({("seed",): 3}, check))
        print(session.lesson().verdict)
    """

    def __init__(self, asked: Path | None) -> None:
        path = (asked or Path()).absolute()
        self.home = path if path.is_dir() else path.parent  # where a new lesson's folder is made
        self.is_named = asked is not None
        self.lock, self.closing = RLock(), Event()
        self.workers = Workers(2)  # for previews: thumbnails may take one while the other plays
        self._scratch = TemporaryDirectory(prefix="nnlecture-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)
        self.revision = 0  # rises whenever the lesson may have changed
        self.open(path / LESSON if path.is_dir() else path)

    def __enter__(self) -> Self:
        self.workers.warm_up()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.making.close()
        self.workers.__exit__()
        self._scratch.cleanup()

    def open(self, path: Path) -> None:
        with self.lock:
            self.file, self.making = LessonFile(path), Making(path.parent)
            self.uploaded: set[str] = set()  # the pictures that the browser has brought
            self.sound: Lesson | None = None  # the last lesson that had no fault
            self.document: Document = {}
            self.fault: str | None = None
            self.stamps: Stamps = {}

    def lesson(self) -> Lesson:
        with self.lock:
            self.follow()
            if self.fault or not self.sound:
                raise InputError(self.fault or "There is no lesson yet. Start one first.")
            return self.sound

    def follow(self) -> None:
        """Loads the lesson again if any of its files has changed."""
        with self.lock:
            path = self.file.path
            stamps = _stamps_of(*self.stamps or [path])
            if stamps == self.stamps:
                return
            changed = {file for file, stamp in stamps.items() if stamp != self.stamps.get(file)}
            self.stamps, self.revision = stamps, self.revision + 1
            if self.sound and not self.fault and changed == {self.sound.settings.voice.recordings}:
                return  # a new take changes nothing that the lesson holds
            if not self.sound and not path.exists():
                self.fault = None
                return
            document: Document = {}
            try:
                document = self.file.read()
                self._hold(Lesson.of_document(document, path), document, stamps)
            except InputError as error:
                self.fault = str(error)
                # The mend may be to a file that the lesson has only now named, or that is missing.
                table = path.parent / str(value_at(document, ("data", "file")))
                self.stamps |= _stamps_of(table, path.parent, *path.parent.glob("*"))

    def edit(self, act: Callable[[Check], None]) -> None:
        """`act` changes the lesson file, and is given the check that a change must pass."""
        with self.lock:
            before, passed = self.lesson(), []

            def check(document: Document) -> None:
                after = before.with_document(document)
                publish.check(after)
                if after.settings.voice.name != before.settings.voice.name:
                    find_model(after.settings.voice.name)
                check_own_words(before, after, self.workers)
                passed.append((after, document))

            act(check)
            if passed:
                stamps = self.stamps | _stamps_of(self.file.path)
                self._hold(*passed[-1], stamps)
                self.revision += 1
                if self.file.read() != self.document:  # saved over in that very moment
                    self.stamps = {}

    def _hold(self, lesson: Lesson, document: Document, stamps: Stamps) -> None:
        """`stamps` date from before the files were read, so a save since then is not missed."""
        self.sound, self.document, self.fault = lesson, document, None
        now = _stamps_of(*lesson.files)
        self.stamps = {path: stamps.get(path, stamp) for path, stamp in now.items()}


def _stamps_of(*paths: Path) -> Stamps:
    stamps: Stamps = dict.fromkeys(paths)
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
