"""Frames spliced from bands, judged by decoding them and comparing with what went in."""

import av
import numpy as np
import pytest

from nnlecture.errors import LectureError
from nnlecture.rendering.encode import band
from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.encode.picture import PictureEncoder
from nnlecture.rendering.encode.slices import SliceHeader, moved, unchanged
from nnlecture.rendering.quality import Quality

QUALITY = Quality(150, 536, 30)  # a whole number of blocks neither way
WHOLE = (0, 0, QUALITY.width, QUALITY.height)
SIDE = 32


def texture(rng, height, width):
    """Coloured tiles: sharp enough that a block copied from the wrong place shows."""
    tiles = rng.integers(30, 226, (height // 4 + 1, width // 4 + 1, 4), np.uint8)
    return tiles.repeat(4, 0).repeat(4, 1)[:height, :width]


def planes_of(pixels):
    """Y, U and V by the BT.709 equations, laid out as a decoded frame is."""
    red, green, blue, _ = np.moveaxis(pixels / 255, -1, 0)
    luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    u, v = (128 + 224 * part[::2, ::2] for part in ((blue - luma) / 1.8556, (red - luma) / 1.5748))
    return np.concatenate([16 + 219 * luma, u, v], axis=None)


def wandering(seed):
    """Frames in which a square rests, glides up or down at many speeds, and jumps."""
    rng = np.random.default_rng(seed)
    ground, square = texture(rng, QUALITY.height, QUALITY.width), texture(rng, SIDE, SIDE)
    ground[:, 100:] = 40
    ground[rng.integers(0, 2, 34).repeat(16)[: QUALITY.height] > 0, 120:122] = (
        220  # dashes, which match themselves when moved
    )
    before, lowest = WHOLE, QUALITY.height - SIDE
    for _ in range(14):
        left, top = 2 * rng.integers(0, 59), 2 * rng.integers(0, lowest // 2)
        speed, gain = 2 * rng.integers(-4, 5), 2 * rng.integers(-1, 2)
        for step in range(rng.integers(1, 25)):
            top = int(np.clip(top + speed + gain * step, 0, lowest))
            pixels = ground.copy()
            pixels[top : top + SIDE, left : left + SIDE] = square
            box = (int(left), top, int(left) + SIDE, top + SIDE)
            yield pixels, [before, box], 1
            before = box
        yield pixels, [], int(rng.integers(0, 40))


def encode(video, shots):
    encoder = PictureEncoder(QUALITY)
    for pixels, changed, repeat in shots:
        encoder.add(pixels, changed, repeat)
    join(video, [Part("", len(encoder.packets), encoder.packets, [])], QUALITY)


@pytest.mark.parametrize("seed", range(6))
def test_every_decoded_pixel_is_close_to_the_drawn_one(tmp_path, seed):
    shots = list(wandering(seed))
    encode(tmp_path / "out.mp4", shots)
    drawn = [pixels for pixels, _, repeat in shots for _ in range(repeat)]
    with av.open(tmp_path / "out.mp4") as container:
        container.streams.video[0].cctx.options = {"err_detect": "explode+bitstream"}
        for pixels, frame in zip(drawn, container.decode(video=0), strict=True):
            assert not frame.is_corrupt
            assert np.abs(frame.to_ndarray().ravel() - planes_of(pixels)).max() < 24


def test_a_small_move_gives_the_encoder_a_small_part_of_the_frame(tmp_path, monkeypatch):
    rows, encode_band = [], band.Band.encode

    def counted(self, header):
        rows.append(len(self.rows))
        return encode_band(self, header)

    monkeypatch.setattr(band.Band, "encode", counted)
    pixels = np.zeros((QUALITY.height, QUALITY.width, 4), np.uint8)
    encode(tmp_path / "out.mp4", [(pixels, [WHOLE], 1), *[(pixels, [(0, 256, 16, 272)], 1)] * 300])
    assert sum(rows) < 301 * 34 / 3


def test_a_slice_with_another_header_than_the_expected_one_is_refused():
    first, second = SliceHeader(0, age=1), SliceHeader(0, age=2)
    assert moved(unchanged(first, 99), first, second) == unchanged(second, 99)
    with pytest.raises(LectureError, match="x264"):
        moved(unchanged(second, 99), first, second)


@pytest.mark.parametrize("seed", range(6))
def test_playing_can_start_at_whatever_ffmpeg_takes_for_a_keyframe(tmp_path, seed):
    encode(tmp_path / "out.mp4", wandering(seed))
    with av.open(tmp_path / "out.mp4") as container:
        stream = container.streams.video[0]
        stream.cctx.thread_count = 1
        decoded = [(p, *p.decode()) for p in container.demux(stream) if p.size]
        for packet, played in (pair for pair in decoded if pair[0].is_keyframe):
            fresh = av.CodecContext.create("h264", "r")
            fresh.extradata = stream.cctx.extradata
            (alone,) = fresh.decode(packet) + fresh.decode(None)
            assert np.array_equal(alone.to_ndarray(), played.to_ndarray())
