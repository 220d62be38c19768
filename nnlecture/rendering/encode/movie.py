"""Joins packets of picture and sound into an MP4 as YouTube likes it, without encoding again."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import av
from av.container import OutputContainer

from nnlecture.rendering.encode import band, sound
from nnlecture.rendering.encode.slices import is_keyframe
from nnlecture.rendering.encode.sound import PACKET_SAMPLES, Passage, track_of
from nnlecture.rendering.quality import Quality
from nnlecture.voice.sound import RATE

MP4_OPTIONS = {"movflags": "+faststart", "use_editlist": "0"}
PACKET = Fraction(PACKET_SAMPLES, RATE)


class Part(NamedTuple):
    title: str
    frames: int
    picture: Iterable[bytes]  # a packet for each frame
    sound: Sequence[Passage]
    alone: Path | None = None  # where to write it as a file of its own, too


def join(target: Path, parts: Sequence[Part], quality: Quality) -> None:
    """Write the parts one after another, with a chapter mark at each."""
    with _movie_of(target, parts, quality) as whole:
        for part in parts:
            with ExitStack() as stack:
                movies = [whole]
                if part.alone:
                    movies.append(stack.enter_context(_movie_of(part.alone, [part], quality)))
                for _, packet in zip(range(part.frames), part.picture, strict=True):
                    for movie in movies:
                        movie.add(packet)


@contextmanager
def _movie_of(target: Path, parts: Sequence[Part], quality: Quality) -> Iterator[_Movie]:
    with av.open(target, "w", format="mp4", container_options=MP4_OPTIONS) as container:
        yield _Movie(container, parts, quality)


class _Movie:
    """Takes the frames in turn, and puts in the sound that goes with each."""

    def __init__(self, container: OutputContainer, parts: Sequence[Part], quality: Quality) -> None:
        self._mux, self._frame = container.mux_one, Fraction(1, quality.fps)
        self._picture = container.add_stream("libx264", rate=quality.fps)
        self._sound = container.add_stream("aac", rate=RATE)
        band.configure(self._picture.cctx, quality)  # these only write the streams' headers
        sound.configure(self._sound.cctx)
        self._pace = float(self._frame / PACKET)
        self._frames = self._packets = 0
        self._track: list[bytes] = []
        marks: list[Any] = []
        edges = pairwise(accumulate((part.frames for part in parts), initial=0))
        for part, (start, end) in zip(parts, edges, strict=True):
            places = range(self._packets_by(start), self._packets_by(end))
            self._track += track_of(part.sound, places, start / quality.fps)
            span = {"start": start, "end": end, "time_base": self._frame}
            marks.append({"id": len(marks), **span, "metadata": {"title": part.title}})
        container.set_chapters(marks)

    def add(self, frame: bytes) -> None:
        packet = av.Packet(frame)
        packet.stream, packet.time_base = self._picture, self._frame
        packet.pts = packet.dts = self._frames
        packet.duration, packet.is_keyframe = 1, is_keyframe(frame)
        self._mux(packet)
        self._frames += 1
        for place in range(self._packets, due := self._packets_by(self._frames)):
            packet = av.Packet(self._track[place])
            packet.stream, packet.time_base = self._sound, PACKET
            packet.pts = packet.dts = place
            packet.duration, packet.is_keyframe = 1, True
            self._mux(packet)
        self._packets = due

    def _packets_by(self, frame: int) -> int:
        return round(frame * self._pace)
