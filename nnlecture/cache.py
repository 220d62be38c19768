"""The cache: folders that are made once, checked before each use, and dropped oldest first."""

import hashlib
import json
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from nnlecture.errors import writing_into

SIZE_LIMIT = 2 * 10**9  # bytes
IN_USE_SECONDS = 3600  # another render may still need an entry that was used this lately
SEAL = "nnlecture-seal.json"


def cache_root() -> Path:
    chosen = os.environ.get("NNLECTURE_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("nnlecture")


def key_of(*parts: object) -> str:
    """A name for whatever these values, which JSON must be able to hold, decide."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_in(folder: Path) -> dict[str, str]:
    """The digest of each file under the folder, by relative name."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.name != SEAL)
    return {path.relative_to(folder).as_posix(): digest_of(path) for path in files}


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Give a temporary path, which takes the place of `path` if the block ends well."""
    temporary = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        with writing_into(path.parent):
            yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@dataclass(frozen=True)
class Entry:
    """A folder in the cache. Its seal is written last, and holds the digest of every file."""

    folder: Path

    @classmethod
    def of(cls, kind: str, key: str) -> Entry:
        folder = cache_root() / kind
        folder.mkdir(parents=True, exist_ok=True)
        return cls(folder / key)

    def is_whole(self) -> bool:
        """Whether it is finished and undamaged. Asking counts as a use."""
        seal = self.folder / SEAL
        try:
            whole = json.loads(seal.read_bytes()) == digests_in(self.folder)
            os.utime(seal)
        except OSError, ValueError:
            return False
        return bool(whole)

    def get(self, make: Callable[[Path], object]) -> Path:
        """The folder, which `make` fills with files if need be."""
        if not self.is_whole():
            self.fill(make)
        return self.folder

    def fill(self, make: Callable[[Path], object], *, again: bool = False) -> bool:
        """Whether this call made it. Of several processes, one does and the others wait."""
        with self._lock():
            if due := again or not self.is_whole():
                self._make(make)
        return due

    def _make(self, make: Callable[[Path], object]) -> None:
        draft = self.folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)  # left by a process that was killed
        draft.mkdir()
        try:
            (draft / SEAL).touch()  # marks the draft as ours to remove
            with writing_into(self.folder.parent):
                make(draft)
                (draft / SEAL).write_text(json.dumps(digests_in(draft)))
            # File by file, so that a render that is reading the old entry never misses one.
            self.folder.mkdir(exist_ok=True)
            names = {path.name for path in draft.iterdir()}
            for name in sorted(names, key=lambda name: name == SEAL):
                (draft / name).replace(self.folder / name)
            for stray in self.folder.iterdir():
                if stray.name not in names:
                    stray.unlink()
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _lock(self, timeout: float = -1) -> FileLock:
        # Entries share 4,096 lock files, since a lock file can never be safely removed.
        return FileLock(self.folder.parent / "locks" / self.folder.name[:3], timeout=timeout)

    def size(self) -> int:
        try:
            return sum(path.stat().st_size for path in self.folder.iterdir())
        except FileNotFoundError:  # another process has just removed it
            return 0

    def last_used(self) -> float:
        try:
            return (self.folder / SEAL).stat().st_mtime
        except FileNotFoundError:
            return 0

    def remove(self) -> None:
        """Remove it, unless it is being made."""
        with suppress(Timeout), self._lock(timeout=0):
            shutil.rmtree(self.folder, ignore_errors=True)


def entries() -> list[Entry]:
    """All that has a seal, since NNLECTURE_CACHE may name a folder with other things in it."""
    return [Entry(seal.parent) for seal in cache_root().glob(f"*/*/{SEAL}")]


def trim(limit: int = SIZE_LIMIT) -> None:
    """Drop the entries that have gone unused longest, until the rest fit the limit."""
    kept = 0
    for entry in sorted(entries(), key=Entry.last_used, reverse=True):
        kept += entry.size()
        if kept > limit and time.time() - entry.last_used() > IN_USE_SECONDS:
            entry.remove()
