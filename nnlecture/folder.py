"""Writing into a user's folder without ever harming what is there."""

import hashlib
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from nnlecture.cache import atomic_write, digest_of, digests_in
from nnlecture.errors import InputError, LectureError, writing_into

OWN_FOLDER = ".nnlecture"
EMPTY = hashlib.sha256().hexdigest()


class Ledger(BaseModel):
    """What one command has written into a folder."""

    stamp: str | None = None
    # Two digests while a file is being swapped, so that a kill leaves it ours either way.
    digests: dict[str, list[str]] = {}
    stamps: dict[str, str] = {}  # what single files were made from


class OutputFolder:
    """Write files under `staging`, then `commit`. Until then the folder is as it was."""

    def __init__(self, path: Path, command: str) -> None:
        self.path = path
        self.staging = path / OWN_FOLDER / f"{command}.staging"
        self._ledger_file = path / OWN_FOLDER / f"{command}.json"
        self._stamps: dict[str, str] = {}
        self._kept: set[str] = set()
        try:
            self._ledger = Ledger.model_validate_json(self._ledger_file.read_bytes())
        except FileNotFoundError, ValidationError:
            self._ledger = Ledger()

    def holds(self, stamp: str) -> bool:
        """Whether the last commit had this stamp, and its files are still there.

        They need not be read, since committing the same files again would keep any edits.
        """
        return self._ledger.stamp == stamp and all(map(self._is_there, self._ledger.digests))

    def keep(self, name: str, stamp: str) -> bool:
        """Whether the file is there from a commit with this stamp for it, and need not be staged.

        Either way, the next commit records the stamp.
        """
        self._stamps[name] = stamp
        if is_current := self._ledger.stamps.get(name) == stamp and self._is_there(name):
            self._kept.add(name)
        return is_current

    def edited(self) -> list[str]:
        """Our files that are no longer as they were written. This reads them all."""
        return [n for n in self._ledger.digests if self._is_taken(n) and not self.is_as_written(n)]

    def is_as_written(self, name: str) -> bool:
        return self._has(name, self._ledger.digests.get(name, []))

    def refuse_foreign(self, names: Iterable[str]) -> None:
        """Refuse, before any slow work, to write where somebody else's files are."""
        self._refuse(n for n in names if n not in self._ledger.digests and self._is_taken(n))

    def commit(self, *, stamp: str | None = None) -> None:
        """Swap the staged files in, and remove those of earlier commits that are not among them."""
        earlier = self._ledger.digests
        staged = {name: earlier[name][0] for name in self._kept} | digests_in(self.staging)
        # A file whose new version is the same as the last stays, with any edits made to it.
        due = [n for n in staged if earlier.get(n) != [staged[n]] or not self._is_taken(n)]
        self._refuse(
            name
            for name in due
            if self._is_taken(name) and not self._has(name, [staged[name], *earlier.get(name, [])])
        )
        either = {name: [*earlier.get(name, []), staged[name]] for name in due}
        self._save(Ledger(digests=earlier | either))
        for name in due:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.staging / name).replace(self.path / name)
        for name in earlier.keys() - staged.keys():
            if self.is_as_written(name):
                (self.path / name).unlink()
        digests = {name: [staged[name]] for name in staged}
        stamps = {name: self._stamps[name] for name in staged if name in self._stamps}
        self._save(Ledger(stamp=stamp, digests=digests, stamps=stamps))

    def _is_there(self, name: str) -> bool:
        return (self.path / name).is_file() and not self._was_emptied(name)

    def _is_taken(self, name: str) -> bool:
        """Whether something is there that writing this file would lose."""
        path = self.path / name
        is_there = path.exists() or path.is_symlink() or path.parent.is_file()
        return is_there and not self._was_emptied(name)

    def _was_emptied(self, name: str) -> bool:
        """A file of ours with nothing left in it is lost, not edited."""
        path = self.path / name
        had_content = EMPTY not in self._ledger.digests.get(name, [EMPTY])
        return had_content and path.is_file(follow_symlinks=False) and not path.stat().st_size

    def _has(self, name: str, digests: list[str]) -> bool:
        path = self.path / name
        inside = path.resolve().is_relative_to(self.path.resolve())
        return inside and path.is_file() and digest_of(path) in digests

    def _refuse(self, names: Iterable[str]) -> None:
        if listed := ", ".join(names):
            raise InputError(
                f"{self.path}: this would replace {listed}, which nnlecture did not write or "
                "which you have edited since. Move or rename it, or choose another folder with -o."
            )

    def _save(self, ledger: Ledger) -> None:
        with atomic_write(self._ledger_file) as temporary:
            temporary.write_text(ledger.model_dump_json(), "utf-8")
        self._ledger = ledger


@contextmanager
def output_folder(path: Path, command: str) -> Iterator[OutputFolder]:
    """Hold a folder for one command, such as "render". Each command owns its own files."""
    lock = FileLock(path / OWN_FOLDER / f"{command}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise LectureError(
            f"{path}: another {command} is writing here. Wait for it, or choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"{path}: cannot write here ({error.strerror}). Choose another folder with -o."
        ) from None
    folder = OutputFolder(path, command)
    try:
        shutil.rmtree(folder.staging, ignore_errors=True)  # left by a run that was killed
        folder.staging.mkdir()
        with writing_into(path):
            yield folder
    finally:
        shutil.rmtree(folder.staging, ignore_errors=True)
        lock.release()
