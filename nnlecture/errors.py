"""Failures that the command line reports in one message, and notes that stop nothing."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches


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
    where = f"{error.filename}: " if error.filename else ""
    return f"{where}{error.strerror or error}"


def suggestion(typed: str, choices: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest choice; or nothing."""
    nearest = get_close_matches(typed, list(choices), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
