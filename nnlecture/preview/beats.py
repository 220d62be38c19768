"""Asking for one beat by its id."""

from collections.abc import Iterable

from nnlecture.errors import InputError, suggestion


def no_such_beat(beat_id: str, played: Iterable[str]) -> InputError:
    return InputError(
        f'This lesson plays no beat "{beat_id}".{suggestion(beat_id, set(played) - {beat_id})} '
        "`nnlecture script` lists the ids."
    )
