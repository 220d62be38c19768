"""A scene's clips to AAC."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from nnlecture.voice.sound import RATE, decode

PACKET_SAMPLES = 1024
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


def write_sound(target: Path, clips: Iterable[Clip], seconds: float) -> None:
    track = np.zeros(round(seconds * RATE), np.float32)
    for clip in clips:
        start = round(clip.start * RATE)
        samples = decode(clip.path)[: max(0, len(track) - start)]
        track[start : start + len(samples)] += samples * 10 ** (clip.gain / 20)
    with av.open(target, "w", format="mp4") as container:
        stream = container.add_stream("aac", RATE, dict(AAC_OPTIONS), layout="stereo")
        piece = 64 * PACKET_SAMPLES
        for start in range(0, len(track), piece):
            both = np.tile(track[start : start + piece], (2, 1))
            frame = av.AudioFrame.from_ndarray(both, format="fltp", layout="stereo")
            frame.sample_rate, frame.pts = RATE, start
            container.mux(_without_lead_in(stream.encode(frame)))
        container.mux(_without_lead_in(stream.encode(None)))


def _without_lead_in(
    packets: list[av.Packet[av.AudioStream]],
) -> list[av.Packet[av.AudioStream]]:
    """The encoder starts a packet early. With no edit list, that would delay all the sound."""
    return [packet for packet in packets if packet.pts is not None and packet.pts >= 0]
