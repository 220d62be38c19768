"""The unit of work and of the cache: a beat, or a part of one that has much motion.

A piece starts with a keyframe on a blank canvas, so its bytes depend on no other piece.
"""

import pickle
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import NamedTuple

from nnlecture.cache import Entry, key_of
from nnlecture.rendering.encode.sound import Passage
from nnlecture.timeline import Beat, SceneRecord

PACKETS = "packets.pickle"
MOST_EFFORT = 8  # in a piece; effort is counted in seconds of light motion
PAINTED_EFFORT = 3  # what a picture that fills the frame adds to a second of motion
STARTING_EFFORT = 0.25  # the first frame is painted and coded whole


class Play(NamedTuple):
    """An animation or a hold, as a rehearsal sees it."""

    frames: range  # of its scene
    moves: bool
    painted: float = 0  # the share of the frame that it paints anew from arrays
    dissolves: bool = False  # from the picture before a cut

    @property
    def weight(self) -> float:
        return self.moves * (1 + PAINTED_EFFORT * self.painted)


@dataclass(frozen=True)
class Piece:
    key: str
    beat: str | None  # None between beats
    frames: range  # of its scene
    effort: float

    @property
    def entry(self) -> Entry:
        return Entry.of("pieces", self.key)

    def store(self, packets: list[bytes], *, again: bool) -> None:
        self.entry.fill(
            lambda folder: (folder / PACKETS).write_bytes(pickle.dumps(packets)), again=again
        )

    def packets(self) -> list[bytes]:
        """One for each frame."""
        packets: list[bytes] = pickle.loads((self.entry.folder / PACKETS).read_bytes())
        return packets


# Takes the CPU seconds of the piece just stored, if there is one, and gives the next to draw.
type Dealer = Callable[[float | None], Piece | None]


@dataclass(frozen=True)
class Breakdown:
    """All of a scene but its pixels."""

    record: SceneRecord
    pieces: list[Piece]
    sound: list[Passage]


def pieces_of(
    plays: Sequence[Play], beats: Sequence[Beat], fps: int, scene: str, shown: Mapping[str, str]
) -> list[Piece]:
    """`scene` is a key for all that the scene's pictures share, and `shown` has one for each beat
    that shows something of its own.

    Words reach the picture only as the lengths of plays, and the picture at a beat's start does not
    depend on those. So a key holds neither, and a beat that has only moved in time is found again.
    """

    def beat_of(play: Play) -> Beat | None:
        return next((beat for beat in beats if beat.start <= play.frames.start < beat.end), None)

    pieces = []
    times: Counter[str] = Counter()
    before: object = None
    for beat, group in groupby(plays, beat_of):
        stretch = list(group)
        beat_id = beat.id if beat else None
        name: object = ["after", before]
        if beat:
            times[beat.id] += 1
            name = [beat.id, times[beat.id], shown.get(beat.id)]
        lengths = [(len(play.frames), play.moves, play.dissolves) for play in stretch]
        left_behind = before if any(play.dissolves for play in stretch) else None
        pieces += [
            Piece(key_of(scene, name, lengths, left_behind, part), beat_id, frames, effort)
            for part, (frames, effort) in enumerate(_parts(stretch, fps))
        ]
        before = name
    return pieces


def _parts(plays: Sequence[Play], fps: int) -> Iterator[tuple[range, float]]:
    """Runs of frames that take about the same effort, with that effort."""
    effort = sum(play.weight * len(play.frames) for play in plays) / fps
    count = max(1, ceil(effort / MOST_EFFORT))
    edges, spent = [plays[0].frames.start], 0.0
    for play in plays:
        for frame in play.frames if play.moves else ():
            if len(edges) < count and spent >= len(edges) * effort / count:
                edges.append(frame)
            spent += play.weight / fps
    for start, stop in zip(edges, [*edges[1:], plays[-1].frames.stop], strict=True):
        yield range(start, stop), effort / count + STARTING_EFFORT
