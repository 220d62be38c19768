"""Clips to AAC. Each is coded once; a track is those packets, with packets of silence between."""

import pickle
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from nnlecture.cache import Entry, digest_of, key_of
from nnlecture.voice.sound import RATE, Samples, code_version, decode

PACKET_SAMPLES = 1024
PACKET_SECONDS = PACKET_SAMPLES / RATE
PACKETS = "packets.pickle"
# At a set quality the encoder does not search for a bit rate, which is most of its work.
AAC_OPTIONS = {
    "flags": "+qscale",
    "global_quality": "236",
    "aac_coder": "fast",
    "aac_ms": "1",  # both channels are the same
    "aac_is": "0",
    "aac_pns": "0",
    "aac_tns": "0",
}


class Clip(NamedTuple):
    path: Path
    start: float  # seconds
    gain: float  # decibels


class Passage(NamedTuple):
    """Packets that begin and end in silence, so that they can follow any others."""

    start: float  # seconds
    packets: list[bytes]

    def delayed(self, seconds: float) -> Passage:
        return Passage(self.start + seconds, self.packets)


def passages_of(clips: Iterable[Clip]) -> list[Passage]:
    """One for each clip; but those that would share a packet are mixed."""
    groups: list[list[Clip]] = []
    alone: dict[Clip, Passage] = {}
    end = -np.inf
    for clip in sorted(clips, key=lambda clip: clip.start):
        passage = alone[clip] = _passage_of([clip])
        if passage.start > end + PACKET_SECONDS:
            groups.append([])
        groups[-1].append(clip)
        end = max(end, passage.start + len(passage.packets) * PACKET_SECONDS)
    return [alone[group[0]] if len(group) == 1 else _passage_of(group) for group in groups]


def track_of(passages: Iterable[Passage], places: range, delay: float) -> list[bytes]:
    """A packet for each of these places. A passage is at most 11 ms from where it should be."""
    track = [_silence()] * len(places)
    for start, packets in passages:
        first = round((start + delay) / PACKET_SECONDS) - places.start
        for place in range(max(0, first), min(len(track), first + len(packets))):
            track[place] = packets[place - first]
    return track


def configure(codec: av.AudioCodecContext) -> None:
    codec.sample_rate, codec.layout, codec.format = RATE, "stereo", "fltp"
    codec.options = dict(AAC_OPTIONS)


def _passage_of(clips: Sequence[Clip]) -> Passage:
    offsets = [round((clip.start - clips[0].start) * RATE) for clip in clips]

    def mix(folder: Path) -> None:
        sounds = [decode(clip.path) * 10 ** (clip.gain / 20) for clip in clips]
        track = np.zeros(max(map(sum, zip(offsets, map(len, sounds), strict=True))), np.float32)
        for offset, samples in zip(offsets, sounds, strict=True):
            track[offset : offset + len(samples)] += samples
        (folder / PACKETS).write_bytes(pickle.dumps(_encoded(track)))

    sources = [(digest_of(clip.path), clip.gain) for clip in clips]
    folder = Entry.of("sound", key_of(sources, offsets, _version())).get(mix)
    # The encoder starts a packet early.
    return Passage(clips[0].start - PACKET_SECONDS, pickle.loads((folder / PACKETS).read_bytes()))


def _encoded(samples: Samples) -> list[bytes]:
    codec = av.CodecContext.create("aac", "w")
    assert isinstance(codec, av.AudioCodecContext)
    configure(codec)
    # It ends on whole packets of silence, in which the encoder goes back to its long window.
    padded = np.pad(samples, (0, -len(samples) % PACKET_SAMPLES + 2 * PACKET_SAMPLES))
    frame = av.AudioFrame.from_ndarray(np.tile(padded, (2, 1)), format="fltp", layout="stereo")
    frame.sample_rate, frame.pts = RATE, 0
    return [bytes(packet) for packet in (*codec.encode(frame), *codec.encode(None))]


@cache
def _silence() -> bytes:
    return _encoded(np.zeros(PACKET_SAMPLES, np.float32))[2]  # the first also names the encoder


@cache
def _version() -> list[str]:
    return [digest_of(Path(__file__)), *code_version()]
