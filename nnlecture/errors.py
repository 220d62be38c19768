"""Failures that the command line reports in one message, and notes that stop nothing."""

import errno
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
NEARLY_NOTHING = 2**20  # bytes that a disk may still have free when it refuses a write


class LectureError(Exception):
    """Work that could not be finished. The message gives the cause and the mend."""

    exit_status = 1


class InputError(LectureError):
    """Bad input. The message names the file, the key or line, and the mend."""

    exit_status = 2


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def cause_of(error: OSError) -> str:
    """The file, if there is one, and what the system said of it."""
    # A copy or a move names its source first, but it is the target that needs room.
    file = error.filename2 if error.filename2 and error.errno in NO_ROOM else error.filename
    where = f"{file}: " if file else ""
    return f"{where}{error.strerror or error}"


@contextmanager
def writing_into(folder: Path) -> Iterator[None]:
    """Name `folder` in the error if its disk fills up, since a failed write names no file."""
    try:
        yield
    except OSError as error:
        unnamed = error.errno == errno.ENOSPC and not error.filename
        if unnamed and shutil.disk_usage(folder).free < NEARLY_NOTHING:
            raise OSError(error.errno, error.strerror, str(folder)) from error
        raise


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest choice; or nothing."""
    nearest = get_close_matches(typed, list(choices), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
