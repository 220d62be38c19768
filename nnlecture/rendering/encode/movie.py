"""Joins encoded picture and sound into an MP4 as YouTube likes it, without encoding again."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from heapq import merge
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import av
from av.container import InputContainer
from av.stream import Stream

from nnlecture.rendering.encode.sound import PACKET_SAMPLES
from nnlecture.voice.sound import RATE

MP4_OPTIONS = {"movflags": "+faststart", "use_editlist": "0"}


class Part(NamedTuple):
    picture: Path
    sound: Path
    frames: int
    title: str


def join(target: Path, parts: Sequence[Part], fps: int) -> None:
    """Write the parts one after another, with a chapter mark at each."""
    edges = list(accumulate((part.frames for part in parts), initial=0))
    frame, packet = Fraction(1, fps), Fraction(PACKET_SAMPLES, RATE)
    with av.open(target, "w", format="mp4", container_options=MP4_OPTIONS) as movie:
        movie.set_chapters(
            [
                {"id": i, "start": a, "end": b, "time_base": frame, "metadata": {"title": p.title}}
                for i, (p, a, b) in enumerate(zip(parts, edges, edges[1:], strict=False))
            ]
        )
        streams: list[Stream] = []
        for part, start, end in zip(parts, edges, edges[1:], strict=False):
            with av.open(part.picture) as picture, av.open(part.sound) as sound:
                sources = picture.streams.video[0], sound.streams.audio[0]
                streams = streams or [
                    movie.add_stream_from_template(source, opaque=True) for source in sources
                ]
                # A part's sound starts at the packet nearest to its first frame: at most 11 ms
                # out, and the error does not add up from part to part.
                first, last = round(start * frame / packet), round(end * frame / packet)
                for _, moved in merge(
                    _moved(picture, sources[0], streams[0], range(start, end), frame),
                    _moved(sound, sources[1], streams[1], range(first, last), packet),
                    key=lambda timed: timed[0],
                ):
                    movie.mux_one(moved)


def _moved(
    container: InputContainer, source: Stream, stream: Stream, places: range, length: Fraction
) -> Iterator[tuple[float, av.Packet[Any]]]:
    """The source's packets at their places in the stream, each with its time in seconds."""
    assert source.time_base is not None
    ticks, seconds = int(length / source.time_base), float(length)
    for place, packet in zip(places, container.demux(source), strict=False):
        packet.stream = stream
        packet.pts = packet.dts = place * ticks
        packet.duration = ticks
        yield place * seconds, packet
