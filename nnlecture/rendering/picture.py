"""Frames to H.264. Only changed boxes are converted, and held frames are not encoded at all."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    Interpolation,
    VideoReformatter,
)
from numpy.typing import NDArray

from nnlecture.rendering.boxes import Box
from nnlecture.rendering.quality import Quality

Pixels = NDArray[Any]  # of bytes, though Manim's types say otherwise

KEYFRAME_SECONDS = 2
SHORTEST_HOLD = 6  # frames; a shorter one is cheaper to encode than the keyframes around it
# Each 2x2 block is averaged alone, so boxes leave no seams; reading every pixel is the faster way.
SUBSAMPLING = Interpolation.AREA | Interpolation.FULL_CHR_H_INP
X264_OPTIONS = {
    "preset": "ultrafast",  # one reference frame, and no B-frames
    "tune": "zerolatency",  # each frame's packet comes back at once
    "qp": "18",
    "forced-idr": "1",
    "x264-params": "8x8dct=1:ipratio=1:keyint=infinite",  # 8x8dct makes it High profile
}


class PictureEncoder:
    """One scene's picture, from one encoder. Call `finish` after the last frame."""

    def __init__(self, container: OutputContainer, quality: Quality) -> None:
        self._container, self._quality = container, quality
        self._stream = container.add_stream("libx264", rate=quality.fps)
        _configure(self._stream.codec_context, quality)
        self._frame = av.VideoFrame(quality.width, quality.height, "yuv420p")
        self._planes = _planes_of(self._frame)
        self._longest_group = KEYFRAME_SECONDS * quality.fps
        self._written = 0
        self._keyframe_due = 0
        self._held = 0  # frames of the present picture that are still to be written

    def add(self, pixels: Pixels, changed: list[Box], repeat: int) -> None:
        if changed:
            self._write_held()
        for box in changed:
            self._convert(pixels, box)
        self._held += repeat

    def finish(self) -> None:
        self._write_held()

    def _convert(self, pixels: Pixels, box: Box) -> None:
        left, top, right, bottom = box
        part = _converter_for(right - left, bottom - top).reformat(
            av.VideoFrame.from_numpy_buffer(pixels[top:bottom, left:right], format="rgba"),
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=SUBSAMPLING,
            threads=1,
        )
        for whole, plane, step in zip(self._planes, _planes_of(part), (1, 2, 2), strict=True):
            whole[top // step : bottom // step, left // step : right // step] = plane

    def _write_held(self) -> None:
        held, self._held = self._held, 0
        if held < SHORTEST_HOLD:
            for _ in range(held):
                self._encode(keyframe=self._written >= self._keyframe_due)
            return
        for start in range(0, held, self._longest_group):
            self._encode(keyframe=True)
            repeats = min(held - start, self._longest_group) - 1
            for data in islice(cycle(_repeat_packets(self._quality)), repeats):
                self._mux(av.Packet(data))
        self._keyframe_due = self._written  # the encoder has not counted the repeats

    def _encode(self, *, keyframe: bool) -> None:
        if keyframe:
            self._keyframe_due = self._written + self._longest_group
        self._frame.pict_type = PictureType.I if keyframe else PictureType.NONE
        self._frame.pts = self._written
        (packet,) = self._stream.encode(self._frame)
        self._mux(packet)

    def _mux(self, packet: "av.Packet[Any]") -> None:
        packet.stream, packet.time_base = self._stream, self._stream.codec_context.time_base
        packet.pts = packet.dts = self._written
        packet.duration = 1
        self._container.mux_one(packet)
        self._written += 1


def _configure(codec: av.VideoCodecContext, quality: Quality) -> None:
    codec.width, codec.height, codec.pix_fmt = quality.width, quality.height, "yuv420p"
    codec.time_base = Fraction(1, quality.fps)
    codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    codec.thread_count = 1  # scenes run in parallel already
    codec.options = dict(X264_OPTIONS)


@lru_cache(32)
def _converter_for(width: int, height: int) -> VideoReformatter:
    """Setting one up for a new size costs as much as converting a small box."""
    return VideoReformatter()


def _planes_of(frame: av.VideoFrame) -> list[Pixels]:
    return [np.asarray(plane).reshape(plane.height, -1)[:, : plane.width] for plane in frame.planes]


@cache
def _repeat_packets(quality: Quality) -> list[bytes]:
    """Packets that say "as before" of every block, and so can follow any keyframe.

    Mid-grey is encoded without loss, which leaves the frames after it nothing else to say.
    They differ only in a counter, so one round of it serves a hold of any length.
    """
    codec = av.CodecContext.create("libx264", "w")
    _configure(codec, quality)
    grey = av.VideoFrame(quality.width, quality.height, "yuv420p")
    for plane in _planes_of(grey):
        plane[:] = 128
    packets: list[bytes] = []
    while len(packets) < 3 or packets[-1] != packets[1]:
        grey.pts = len(packets)
        packets += map(bytes, codec.encode(grey))
    return packets[1:-1]
