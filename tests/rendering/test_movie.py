"""The encoder and the joiner, judged by decoding what they write."""

import random
import wave
from fractions import Fraction
from itertools import accumulate, pairwise

import av
import numpy as np
import pytest
from PIL import ImageColor

from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.encode.picture import PictureEncoder
from nnlecture.rendering.encode.sound import Clip, passages_of
from nnlecture.rendering.quality import Quality
from nnlecture.theme import load_theme

WIDTH, HEIGHT = 70, 48  # not a whole number of blocks wide, like 854


def part_of(name, fps, shots, clips=()):
    """Each shot is a colour, the box that it fills, and how many frames it lasts."""
    pixels = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    encoder = PictureEncoder(Quality(WIDTH, HEIGHT, fps))
    for colour, (left, top, right, bottom), frames in shots:
        pixels[top:bottom, left:right] = (*colour, 255)
        encoder.add(pixels, [(left, top, right, bottom)], frames)
    return Part(name, len(encoder.packets), encoder.packets, passages_of(clips))


def write(target, parts, fps):
    join(target, parts, Quality(WIDTH, HEIGHT, fps))


def tone(path, seconds, pitch):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 480))  # 10 ms of silence, as spoken clips begin
        wave_ = np.sin(2 * np.pi * pitch * np.arange(0, seconds, 1 / 48000))
        file.writeframes((12000 * wave_).astype("<i2").tobytes())
    return path


def samples_of(video):
    with av.open(video) as container:
        container.streams.audio[0].cctx.options = {"err_detect": "explode"}
        return np.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])


def flat(colour, frames):
    return colour, (0, 0, WIDTH, HEIGHT), frames


def frames_of(video):
    """As RGB, by the BT.709 equations rather than by the library that made them."""
    with av.open(video) as container:
        container.streams.video[0].cctx.options = {"err_detect": "explode"}
        planes = np.array(
            [f.to_ndarray(format="yuv444p") for f in container.decode(video=0)], float
        )
    luma, blue, red = (planes[:, 0] - 16) / 219, *(planes[:, 1:].swapaxes(0, 1) - 128) / 224
    r, b = luma + 1.5748 * red, luma + 1.8556 * blue
    return 255 * np.stack([r, (luma - 0.2126 * r - 0.0722 * b) / 0.7152, b], axis=-1)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_decoded_colours_are_the_themes(tmp_path, theme):
    colours = [ImageColor.getrgb(colour) for colour in load_theme(theme).colours.values()]
    part = part_of("a", 15, [flat(colour, 8) for colour in colours])
    write(tmp_path / "out.mp4", [part], 15)
    middles = frames_of(tmp_path / "out.mp4")[:, HEIGHT // 2, WIDTH // 2]
    assert np.abs(middles - np.repeat(colours, 8, axis=0)).max() <= 3


@pytest.fixture(scope="module")
def holds(tmp_path_factory):
    """Holds of many lengths, some across keyframes, between moves; and the grey of each frame."""
    folder = tmp_path_factory.mktemp("holds")
    lengths = [*range(1, 36), 1, 1, 119, 1, 120, 121, 2, 500, *[1] * 150]
    shots = [((g := 37 * i % 256, g, g), (16, 16, 48, 40), n) for i, n in enumerate(lengths)]
    parts = [part_of(name, 60, [flat((90, 90, 90), 1), *shots]) for name in "ab"]
    write(folder / "out.mp4", parts, 60)
    return folder / "out.mp4", 2 * [90, *(grey for (grey, *_), _, n in shots for _ in range(n))]


def test_held_frames_show_the_held_picture(holds):
    video, greys = holds
    frames = frames_of(video)
    assert np.abs(frames[:, 24, 32, 1] - greys).max() <= 3
    assert np.abs(frames[:, :8] - 90).max() <= 3


def test_seeking_gives_the_frames_that_playing_gives(holds):
    video, greys = holds
    with av.open(video) as container:
        stream = container.streams.video[0]
        played = [frame.to_ndarray(format="gray") for frame in container.decode(stream)]
        for wanted in random.Random(0).sample(range(len(greys)), 25):
            container.seek(int(Fraction(wanted, 60) / stream.time_base), stream=stream)
            decoded = container.decode(stream)
            steps, frame = next(s for s in enumerate(decoded) if round(s[1].time * 60) == wanted)
            assert steps < 120
            assert np.array_equal(frame.to_ndarray(format="gray"), played[wanted])


def test_the_file_has_the_form_that_youtube_asks_for(holds):
    video, greys = holds
    with av.open(video) as container:
        picture, sound = container.streams.video[0], container.streams.audio[0]
        assert (picture.profile, picture.cctx.pix_fmt) == ("High", "yuv420p")
        assert (picture.cctx.colorspace, picture.cctx.color_primaries, picture.cctx.color_trc) == (
            1,
            1,
            1,
        )
        assert (sound.profile, sound.cctx.sample_rate, sound.cctx.channels) == ("LC", 48000, 2)
        assert abs(sound.duration * sound.time_base - len(greys) / 60) < 1 / 60
        times = [p.pts * p.time_base for p in container.demux(picture) if p.size]
    assert times == [Fraction(frame, 60) for frame in range(len(greys))]
    head = video.read_bytes().partition(b"mdat")[0]
    assert b"moov" in head
    assert b"edts" not in head


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_sound_and_chapters_keep_time_over_200_odd_beats(tmp_path, fps):
    beep = tone(tmp_path / "beep.wav", 0.03, 1200)
    rng = random.Random(fps)
    scenes = [[rng.randint(fps // 6, fps // 3) for _ in range(10)] for _ in range(20)]
    parts = [
        part_of(
            f"scene {number}",
            fps,
            [flat((255 * (beat % 2),) * 3, frames) for beat, frames in enumerate(beats)],
            [Clip(beep, start / fps, 0) for start in accumulate(beats[:-1], initial=0)],
        )
        for number, beats in enumerate(scenes)
    ]
    write(tmp_path / "out.mp4", parts, fps)

    with av.open(tmp_path / "out.mp4") as container:
        marks = [
            (c["metadata"]["title"], c["start"] * c["time_base"]) for c in container.chapters()
        ]
        samples = np.concatenate([f.to_ndarray()[0] for f in container.decode(audio=0)])
    with av.open(tmp_path / "out.mp4") as container:
        lit = [(f.time, f.to_ndarray(format="gray")[0, 0] > 128) for f in container.decode(video=0)]
    seen = [0, *(time for (_, was), (time, now) in pairwise(lit) if was != now)]
    loud = np.flatnonzero(np.abs(samples) > 0.05)
    heard = loud[np.diff(loud, prepend=-48000) > 2400] / 48000
    assert len(seen) == len(heard) == 200
    assert np.abs(heard - 0.01 - seen).max() < 1 / fps
    assert [title for title, _ in marks] == [part.title for part in parts]
    assert [start for _, start in marks] == pytest.approx(seen[::10], abs=0.002)


def test_the_sound_has_no_hole_wherever_parts_join(tmp_path):
    beep = tone(tmp_path / "beep.wav", 0.3, 1200)
    parts = [
        part_of("", 60, [flat((0, 0, 0), frames)], [Clip(beep, 0, 0)])._replace(
            alone=tmp_path / f"{frames}.mp4"
        )
        for frames in range(10, 42)  # 32 frames are a whole number of packets
    ]
    write(tmp_path / "out.mp4", parts, 60)
    lengths = {part.alone: part.frames for part in parts}
    for video, frames in (*lengths.items(), (tmp_path / "out.mp4", sum(lengths.values()))):
        with av.open(video) as container:
            times = [p.pts * p.time_base * 48000 for p in container.demux(audio=0) if p.size]
        assert times == list(range(0, 1024 * len(times), 1024))
        assert abs(1024 * len(times) - 800 * frames) <= 512


def test_a_clip_is_heard_whole_and_clips_that_overlap_are_mixed(tmp_path):
    low, high = tone(tmp_path / "low.wav", 1, 400), tone(tmp_path / "high.wav", 0.4, 1500)
    packet = 1024 / 48000
    clips = [Clip(high, 10 * packet, 0), Clip(low, 47 * packet, 0), Clip(high, 1.3, -6)]
    write(tmp_path / "out.mp4", [part_of("", 15, [flat((0, 0, 0), 45)], clips)], 15)
    heard = samples_of(tmp_path / "out.mp4")
    meant = np.zeros_like(heard)
    for path, start, gain in clips:
        samples = np.frombuffer(path.read_bytes()[44:], "<i2") / 2**15 * 10 ** (gain / 20)
        meant[round(start * 48000) :][: len(samples)] += samples
    assert np.abs(heard - meant).max() < 0.08
    assert np.std(heard - meant) < np.std(meant) / 30
