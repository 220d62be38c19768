"""Recordings as sound: trimmed, levelled, and parted into sentences at the lecturer's pauses."""

from functools import partial
from pathlib import Path

import av
import numpy as np

from nnlecture.cache import Entry, digest_of, key_of
from nnlecture.errors import InputError
from nnlecture.script.words import Words
from nnlecture.timeline import Sentence
from nnlecture.voice import sound
from nnlecture.voice.narrator import unvoiced

_LONGEST = 300  # seconds, for one line
_SHORTEST_PAUSE = 0.15  # seconds; any shorter gap lies inside a word or between two


def heard_in(recording: Path, sentences: list[Words]) -> list[Sentence]:
    clip = clip_of(recording)
    spans = sentence_spans(sound.decode(clip), [len(words.spoken) for words in sentences])
    heard: list[Sentence] = []
    for words, (start, end) in zip(sentences, spans, strict=True):
        place = {"offset": start, "audio": None if heard else clip}
        heard.append(unvoiced(words, end - start).model_copy(update=place))
    return heard


def clip_of(recording: Path) -> Path:
    entry = Entry.of("speech", key_of(digest_of(recording), sound.code_version()))
    return entry.get(partial(_make_clip, recording)) / sound.CLIP


def _make_clip(recording: Path, folder: Path) -> None:
    sound.write_clip(sound.levelled(sound.trimmed(samples_of(recording, str(recording)))), folder)


def samples_of(recording: Path, name: str) -> sound.Samples:
    """Its sound, if that can be one line of speech. `name` is for the error."""
    try:
        samples = sound.decode(recording, longest=_LONGEST)
    except av.FFmpegError, IndexError:  # the latter from a file with no sound track
        raise InputError(
            f"{name} can't be read as sound. Save it again as WAV, MP3 or M4A."
        ) from None
    if len(samples) > _LONGEST * sound.RATE:
        raise InputError(f"{name} lasts over {_LONGEST} s. Put only its own line in it.")
    if sound.trimmed(samples).size == 0:
        raise InputError(
            f"{name} is silent, or holds no speech. Check the microphone, and try again."
        )
    return samples


def sentence_spans(speech: sound.Samples, estimates: list[int]) -> list[tuple[float, float]]:
    """When each sentence starts and ends, so that the captions follow the lecturer.

    A sentence ends at a long pause near to where its share of the remaining speech runs out.
    """
    sounding = sound.speaking(speech)
    spoken_by = np.cumsum(sounding) * sound.SLICE  # seconds of speech so far, pauses left out
    edges = np.flatnonzero(np.diff(np.r_[True, sounding, True])).reshape(-1, 2)
    pauses = [(int(a), int(b)) for a, b in edges if (b - a) * sound.SLICE >= _SHORTEST_PAUSE]
    spans = []
    start = 0
    for index, expected in enumerate(estimates[:-1]):
        share = (spoken_by[-1] - spoken_by[start]) * expected / sum(estimates[index:])
        due = spoken_by[start] + share
        fits = {
            (a, b): (b - a) * sound.SLICE - abs(spoken_by[a] - due) / 2
            for a, b in pauses
            if abs(spoken_by[a] - due) < share / 2 and b < len(sounding)
        }
        no_pause = max(int(np.searchsorted(spoken_by, due)), min(start + 1, len(sounding) - 1))
        end, next_start = max(fits, key=fits.__getitem__, default=(no_pause, no_pause))
        spans.append((start * sound.SLICE, end * sound.SLICE))
        start = next_start
    return [*spans, (start * sound.SLICE, len(speech) / sound.RATE)]
