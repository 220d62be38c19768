"""Makes speech, synthetic or recorded, into clips: mono WAV files, trimmed and equally loud."""

import gc
import math
import wave
from fractions import Fraction
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import cast

import av
import av.filter
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from nnlecture.cache import digest_of

Samples = NDArray[np.float32]

CLIP = "clip.wav"
RATE = 48_000
SLICE = 0.01  # seconds; speech is told from silence one slice at a time
_LOUDNESS = -17.7  # LUFS; played on two channels, a clip measures 3 dB more
_CEILING = 0.75  # leaves room for the peaks that AAC encoding adds
_ABOVE_NOISE = 8  # dB
_FULL_SCALE = 2**15 - 1


@cache
def code_version() -> list[str]:
    """For cache keys: what decides the clip that given speech becomes."""
    return [digest_of(Path(__file__)), av.__version__]


def decode(path: Path, longest: float = math.inf) -> Samples:
    """The file's sound, up to a little past `longest` seconds."""
    to_clip_format = av.AudioResampler("flt", "mono", RATE)
    frames = []
    # FFmpeg would spend ten times as long on guessing at our own clips as on reading them.
    options = {"probesize": "32"} if path.name == CLIP else {}
    with av.open(str(path), options=options) as container:
        for frame in takewhile(lambda f: (f.time or 0) < longest + 1, container.decode(audio=0)):
            frames += to_clip_format.resample(frame)
    return _joined(frames + to_clip_format.resample(None))


def resampled(samples: Samples, rate: int) -> Samples:
    return _joined(_filtered(samples, "aresample", str(RATE), rate))


def speaking(samples: Samples) -> NDArray[np.bool_]:
    """For each slice, whether it stands out from the silence, or from the noise of the room."""
    size = round(SLICE * RATE)
    slices = np.pad(samples, (0, size - len(samples) % size)).reshape(-1, size)
    level: Samples = 20 * np.log10(slices.std(axis=1) + 1e-9)
    audible = level[level > -90]  # editors and encoders pad with digital silence
    noise, loud = np.percentile(audible, [5, 98]) if audible.size else (0, 0)
    if loud < noise + _ABOVE_NOISE:
        return np.zeros(len(level), bool)
    # A clip with no silence in it overstates the noise, and a spotless one understates it.
    return level > float(np.clip(noise + _ABOVE_NOISE, loud - 42, loud - 15))


def speech_in(samples: Samples) -> slice[int, int, None]:
    """Leaves out the silence at either end, and the click of a button that stands apart in it."""
    sounding = speaking(samples)
    sustained = np.flatnonzero(sliding_window_view(np.pad(sounding, 4), 9).all(axis=1))
    if sustained.size == 0:
        return slice(0, 0)
    slices = np.flatnonzero(sounding)
    reach = 0.3 / SLICE  # far enough to keep the burst of a last "t"
    slices = slices[(slices > sustained[0] - reach) & (slices < sustained[-1] + reach)]
    edges = max(int(slices[0]) - 1, 0), int(slices[-1]) + 2
    start, end = (round(edge * SLICE * RATE) for edge in edges)
    return slice(start, end)


def trimmed(samples: Samples) -> Samples:
    """Only the speech, faded in and out."""
    speech = samples[speech_in(samples)]
    if speech.size == 0:
        return speech
    speech = speech - samples.mean()
    fade = np.linspace(0, 1, round(SLICE * RATE), dtype=np.float32)
    speech[: len(fade)] *= fade
    speech[-len(fade) :] *= fade[::-1]
    return speech


def levelled(samples: Samples) -> Samples:
    for _ in range(2):  # the second pass makes up for what the limiter took in the first
        louder = samples * np.float32(10 ** ((_LOUDNESS - _loudness(samples)) / 20))
        samples = _joined(_filtered(louder, "alimiter", f"limit={_CEILING}:level=0:latency=1"))
    return samples


def write_clip(samples: Samples, folder: Path) -> None:
    with wave.open(str(folder / CLIP), "wb") as clip:
        clip.setparams((1, 2, RATE, 0, "NONE", ""))
        clip.writeframes(np.round(samples.clip(-1, 1) * _FULL_SCALE).astype(np.int16).tobytes())


def seconds_of(clip: Path) -> float:
    with wave.open(str(clip)) as file:
        return float(file.getnframes() / RATE)


def _loudness(samples: Samples) -> float:
    # The meter needs 0.4 s, which one word may not last.
    enough = np.resize(samples, max(len(samples), RATE))
    readings = [frame.metadata for frame in _filtered(enough, "ebur128", "metadata=1")]
    return [float(reading["lavfi.r128.I"]) for reading in readings if reading][-1]


def _filtered(samples: Samples, name: str, options: str, rate: int = RATE) -> list[av.AudioFrame]:
    """Runs the samples through one of FFmpeg's filters."""
    # A graph is a reference cycle that holds megabytes, so free the last one while it is young.
    gc.collect(generation=1)
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(
            sample_rate=rate, format="flt", layout="mono", time_base=Fraction(1, rate)
        ),
        graph.add(name, options),
        graph.add("abuffersink"),
    ).configure()
    source = av.AudioFrame.from_ndarray(samples[np.newaxis], "flt", "mono")
    source.sample_rate, source.pts = rate, 0
    graph.push(source)
    graph.push(None)
    frames = []
    while True:
        try:
            frames.append(cast(av.AudioFrame, graph.pull()))
        except av.EOFError:
            return frames


def _joined(frames: list[av.AudioFrame]) -> Samples:
    pieces = [frame.to_ndarray()[0] for frame in frames]
    return np.concatenate(pieces or [[]]).astype(np.float32)
