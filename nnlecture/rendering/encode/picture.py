"""Frames to H.264. Only changed boxes are converted, and only the band round them is encoded."""

from functools import lru_cache
from math import ceil

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from nnlecture.rendering.boxes import Box
from nnlecture.rendering.encode.band import BLOCK, Band, BandChooser, Pixels
from nnlecture.rendering.encode.slices import SliceHeader, unchanged
from nnlecture.rendering.quality import Quality

KEYFRAME_SECONDS = 2
SETTLING_SECONDS = 0.1  # a hold this long gets a keyframe, to wipe the faint trails of motion
# Each 2x2 block is averaged alone, so boxes leave no seams; reading every pixel is the faster way.
SUBSAMPLING = Interpolation.AREA | Interpolation.FULL_CHR_H_INP


class PictureEncoder:
    """One piece's picture. A frame is up to three slices: a band, and what is above and below."""

    def __init__(self, quality: Quality) -> None:
        self.packets: list[bytes] = []  # one for each frame
        self._fps = quality.fps
        self._planes = _planes_of(av.VideoFrame(quality.width, quality.height, "yuv420p"))
        self._columns = ceil(quality.width / BLOCK)
        self._chooser = BandChooser(quality)
        self._band = self._new_band(self._chooser.all_rows)
        self._keyframe_number = 0
        self._age = 0  # frames since the last keyframe
        self._held = 0  # frames since the last change

    def add(self, pixels: Pixels, changed: list[Box], repeat: int) -> None:
        for box in changed:
            self._convert(pixels, box)
        if changed:
            self._chooser.see(changed)
            self._held = 0
        for _ in range(repeat):
            self._prepare_frame()
            self.packets.append(b"".join(self._slices()))
            self._age += 1
            self._held += 1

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

    def _prepare_frame(self) -> None:
        """Decide whether the next frame is a keyframe, and whether it starts a new band."""
        settled = self._held == ceil(SETTLING_SECONDS * self._fps) and self._age > self._held
        due = settled or self._age in (0, KEYFRAME_SECONDS * self._fps)
        if due or not (self._held or self._chooser.accepts(self._band.rows)):
            self._band = self._new_band(self._chooser.best())
            # FFmpeg takes a frame whose first slice is intra for a keyframe, so it has to be one.
            if due or self._band.rows.start == 0:
                self._age = 0
                self._keyframe_number += 1

    def _slices(self) -> list[bytes]:
        everything, rows = self._chooser.all_rows, self._band.rows
        if self._age and self._held:
            return [self._unmoved(everything)]
        above, below = everything[: rows.start], everything[rows.stop :]
        return [self._unmoved(above), self._band.encode(self._header(rows)), self._unmoved(below)]

    def _unmoved(self, rows: range) -> bytes:
        """Rows in which nothing has changed. A keyframe has to code them all the same."""
        if not rows:
            return b""
        if self._age:
            return unchanged(self._header(rows), len(rows) * self._columns)
        return self._new_band(rows).encode(self._header(rows))

    def _header(self, rows: range) -> SliceHeader:
        return SliceHeader(rows.start * self._columns, self._age, self._keyframe_number)

    def _new_band(self, rows: range) -> Band:
        return Band(self._planes, rows, self._fps)


@lru_cache(32)
def _converter_for(width: int, height: int) -> VideoReformatter:
    """Setting one up for a new size costs as much as converting a small box."""
    return VideoReformatter()


def _planes_of(frame: av.VideoFrame) -> list[Pixels]:
    return [np.asarray(plane).reshape(plane.height, -1)[:, : plane.width] for plane in frame.planes]
