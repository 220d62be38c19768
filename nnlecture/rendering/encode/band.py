"""x264 on a band of the frame. It visits every block that it is given, changed or not."""

from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any

import av
from av.codec.context import Flags
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from numpy.typing import NDArray

from nnlecture.rendering.boxes import Box
from nnlecture.rendering.encode.slices import INTRA_QUANTISER, QUANTISER, SliceHeader, moved
from nnlecture.rendering.quality import Quality

Pixels = NDArray[Any]  # of bytes, though Manim's types say otherwise

BLOCK = 16
# Past a band's edge the encoder does not see what the player sees. So this many still rows of
# blocks lie between the edge and what moves, and motion is sought no further than that.
GUARD = 2
# Moving a slice depends on every one of these.
X264_PARAMETERS = {
    # Either would put parts of a slice on byte boundaries, which a new header shifts.
    **dict.fromkeys(["cabac", "subme"], 0),
    # Each would vary the header that `slices.SliceHeader` expects.
    **dict.fromkeys(["bframes", "weightp", "aq-mode", "scenecut"], 0),
    "ipratio": 2 ** ((QUANTISER - INTRA_QUANTISER) / 6),
    "keyint": "infinite",
    "no-deblock": 1,  # it would reach across slices
    "mvrange": GUARD * BLOCK,
}
X264_OPTIONS = {
    "preset": "superfast",  # now as fast as ultrafast, with a fifth fewer bits in intra slices
    "partitions": "none",  # of blocks that move
    "tune": "zerolatency",  # each frame's packet comes back at once
    "qp": str(QUANTISER),
    "x264-params": ":".join(f"{name}={value}" for name, value in X264_PARAMETERS.items()),
}


def configure(codec: av.VideoCodecContext, quality: Quality) -> None:
    codec.width, codec.height, codec.pix_fmt = quality.width, quality.height, "yuv420p"
    codec.time_base = Fraction(1, quality.fps)
    codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
    codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
    codec.flags |= Flags.global_header
    codec.thread_count = 1  # pieces are drawn in parallel already
    codec.options = dict(X264_OPTIONS)


class Band:
    """Some rows of blocks of the Y, U and V planes, encoded as a video of their own."""

    def __init__(self, planes: Sequence[Pixels], rows: range, fps: int) -> None:
        self.rows = rows
        self._encoded = 0  # frames; the first is intra
        views = tuple(
            plane[rows.start * size : rows.stop * size]
            for plane, size in zip(planes, (BLOCK, BLOCK // 2, BLOCK // 2), strict=True)
        )
        self._frame = av.VideoFrame.from_dlpack(views, format="yuv420p")
        self._codec = av.CodecContext.create("libx264", "w")
        configure(self._codec, Quality(self._frame.width, self._frame.height, fps))

    def encode(self, header: SliceHeader) -> bytes:
        """What the planes now hold, as a slice of the frame that the header describes."""
        self._frame.pts = self._encoded
        (packet,) = self._codec.encode(self._frame)
        own = SliceHeader(first_block=0, age=self._encoded, intra=self._encoded == 0, uniform=True)
        self._encoded += 1
        return moved(bytes(packet), own, header._replace(intra=own.intra))


class BandChooser:
    """Says which rows a band should cover, from where the last frames changed.

    Each new band costs time and bits, and each spare row costs time. The figures here strike that
    balance for the default lecture.
    """

    def __init__(self, quality: Quality) -> None:
        self.all_rows = range(ceil(quality.height / BLOCK))
        self._margin = ceil(len(self.all_rows) / 34)  # room to move: 2 rows at 1080p
        self._slack = 6 * self._margin  # spare rows that are not worth a new band
        self._recent = deque([self.all_rows], maxlen=max(2, quality.fps // 7))

    def see(self, changed: list[Box]) -> None:
        top, bottom = min(box[1] for box in changed), max(box[3] for box in changed)
        self._recent.append(self._widened(top // BLOCK, ceil(bottom / BLOCK), GUARD))

    def best(self) -> range:
        start, stop = min(r.start for r in self._recent), max(r.stop for r in self._recent)
        return self._widened(start, stop, self._margin)

    def accepts(self, rows: range) -> bool:
        needed = self._recent[-1]
        covers = rows.start <= needed.start and needed.stop <= rows.stop
        return covers and len(rows) <= len(self.best()) + self._slack

    def _widened(self, start: int, stop: int, by: int) -> range:
        return self.all_rows[max(0, start - by) : stop + by]
