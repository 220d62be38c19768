"""The lesson file, edited in place and with undo, while another editor may be saving it too."""

import codecs
import os
import shutil
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nnlecture import limits
from nnlecture.cache import atomic_write
from nnlecture.errors import InputError, LectureError
from nnlecture.lesson.document import Document, read_document
from nnlecture.studio.keys import Key, Values, value_at, with_values
from nnlecture.studio.rewriting import rewritten
from nnlecture.tables.files import decode, read_bytes

type Check = Callable[[Document], None]  # raises InputError if the document may not be saved


class Conflict(LectureError):
    """Another editor has changed the same key."""


@dataclass(frozen=True)
class Step:
    """An edit: the keys that it set, and the whole file on either side of it."""

    keys: tuple[Key, ...]
    before: bytes
    after: bytes

    def reversed(self) -> Step:
        return Step(self.keys, self.after, self.before)


class LessonFile:
    """Each change is laid over what is on disk at that moment, so no other change is lost.

    file = LessonFile(Path("lesson.toml"))
    file.change({("training", "epochs"): 500}, check)
    file.undo(check)
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self.outside: list[tuple[Document, Document]] = []  # before and after each of their saves
        self._last: Document | None = None

    def read(self) -> Document:
        document = read_document(self.path)
        if self._last is not None and repr(document) != repr(self._last):  # nan is not nan
            self.outside.append((self._last, document))
        self._last = document
        return document

    def change(
        self, values: Values, check: Check, *, seen: int | None = None, joins: bool = False
    ) -> None:
        """`seen` is how many outside saves the caller knew of. With `joins`, one undo takes back
        this change and the last, if they set the same keys."""
        content, document = self._content(), self.read()
        for before, after in [] if seen is None else self.outside[seen:]:
            for key, value in values.items():
                if value_at(before, key) != value_at(after, key) and value != value_at(
                    document, key
                ):
                    raise Conflict(f"{'.'.join(key)} has just been changed in another editor.")
        step = Step(tuple(values), content, _holding(content, with_values(document, values)))
        if step.after == content:
            return
        self._save(step, check)
        last = self.done[-1] if self.done else None
        if joins and last and (last.keys, last.after) == (step.keys, content):
            step = Step(step.keys, self.done.pop().before, step.after)
        self.done.append(step)
        self.undone.clear()

    def undo(self, check: Check) -> None:
        self._take_back(self.done, self.undone, check)

    def redo(self, check: Check) -> None:
        self._take_back(self.undone, self.done, check)

    def overwritten(self) -> Values:
        """The changes made here that the last outside save took back, as a stale editor's does."""
        if not self.outside or self._last is None:
            return {}
        (ours, theirs), lost = self.outside[-1], {}
        for step in self.done:
            before = _parsed(step.before)
            for key in step.keys:
                is_taken_back = (
                    value_at(theirs, key) == value_at(before, key) != value_at(ours, key)
                )
                if is_taken_back and value_at(self._last, key) == value_at(theirs, key):
                    lost[key] = value_at(ours, key)
        return lost

    def _take_back(self, source: list[Step], target: list[Step], check: Check) -> None:
        """Only the step's own keys go back, so what another editor did since then stays."""
        if not source:
            return
        content, document, step = self._content(), self.read(), source.pop().reversed()
        if content != step.before:
            start, end = _parsed(step.before), _parsed(step.after)
            for key in step.keys:
                if value_at(document, key) not in (value_at(start, key), value_at(end, key)):
                    raise Conflict(
                        f"{'.'.join(key)} has since been changed in another editor, so it stays."
                    )
            values = {key: value_at(end, key) for key in step.keys}
            step = Step(step.keys, content, _holding(content, with_values(document, values)))
        self._save(step, check)
        target.append(step)

    def _content(self) -> bytes:
        return read_bytes(self.path, limits.LESSON_BYTES)

    def _save(self, step: Step, check: Check) -> None:
        if len(step.after) > limits.LESSON_BYTES:
            raise InputError("That would make the lesson file too large.")
        path, document = self.path.resolve(), _parsed(step.after)
        if not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only. Allow writing to it, or open a copy.")
        check(document)
        with atomic_write(path) as draft:
            with draft.open("wb") as file:
                file.write(step.after)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(path, draft)
            if self._content() != step.before:  # checking can take seconds
                raise Conflict("The lesson has just been saved in another editor.")
        self._last = document


def _parsed(content: bytes) -> Document:
    return tomllib.loads(decode(content, "The lesson"))


def _holding(content: bytes, document: Document) -> bytes:
    """With the line endings and any byte-order mark that the file has."""
    text = rewritten(decode(content, "The lesson"), document)
    text = text.replace("\n", "\r\n") if b"\r\n" in content else text
    return text.encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")
