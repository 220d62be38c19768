"""Gathering a lesson's faults, so that they are all reported together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nnlecture.errors import InputError

_MOST_SHOWN = 20


class Faults:
    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, message: str) -> None:
        self.messages.append(message)

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Notes an InputError from the block, and carries on after it."""
        try:
            yield
        except InputError as error:
            self.messages += str(error).splitlines()

    def raise_any(self) -> None:
        if self.messages:
            raise InputError("\n".join(self.messages))

    def report(self, lesson_name: str) -> InputError:
        """One error that names the lesson and lists the faults."""
        messages = list(dict.fromkeys(self.messages))
        if len(messages) == 1:
            return InputError(f"{lesson_name}: {messages[0]}")
        lines = messages[:_MOST_SHOWN]
        if len(messages) > _MOST_SHOWN:
            lines.append(f"and {len(messages) - _MOST_SHOWN} more.")
        return InputError("\n  ".join([f"{lesson_name} has {len(messages)} faults:", *lines]))


def quoted(text: str) -> str:
    """A cell or a name for a message: on one line, and cut short if it is long."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 60 else f'"{line[:57]}..."'


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:20])) + (", ..." if len(names) > 20 else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
