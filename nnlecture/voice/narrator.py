"""Narrators give a beat's sentences their times and, if they have a voice, their sound."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from nnlecture.script.words import Words
from nnlecture.timeline import Sentence

PAUSE = 0.7  # seconds between sentences
_SECONDS_PER_CHARACTER = 0.0666  # benchmarks/listen.py compares this with the real voice


class Narrator(Protocol):
    def speak(self, beat_id: str, sentences: list[Words]) -> list[Sentence]: ...


class SilentNarrator:
    """Paces the lecture as the default voice would, with no sound and no download."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed

    def speak(self, beat_id: str, sentences: list[Words]) -> list[Sentence]:
        return in_turn(unvoiced(words, estimate(words.spoken) / self.speed) for words in sentences)


def estimate(spoken: str) -> float:
    """Seconds that the default voice takes over a sentence."""
    return _SECONDS_PER_CHARACTER * len(spoken)


def unvoiced(words: Words, seconds: float) -> Sentence:
    return Sentence(text=words.text, spoken=words.spoken, offset=0, seconds=seconds)


def in_turn(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Lays sentences end to end, with a pause after each."""
    laid = []
    offset = 0.0
    for sentence in sentences:
        laid.append(sentence.model_copy(update={"offset": offset}))
        offset += sentence.seconds + PAUSE
    return laid


def letters(sentences: Sequence[Words | Sentence]) -> int:
    """How much there is to say."""
    return sum(_letters(sentence.spoken) for sentence in sentences)


def time_at(sentences: Sequence[Sentence], share: float) -> float:
    """Seconds into a beat at which this share of its letters has been said.

    Between two words, that is when the second starts. Where the voice gives no times for its
    words, a sentence's letters are taken to come at an even pace.
    """
    said, counts, times = 0, [], []
    for sentence in sentences:
        parts = sentence.spoken.split() if sentence.word_starts else [sentence.spoken]
        for part, start in zip(parts, sentence.word_starts or [0], strict=True):
            counts.append(float(said))
            times.append(sentence.offset + start)
            said += _letters(part)
        counts.append(max(said - 0.5, counts[-1]))
        times.append(sentence.offset + sentence.seconds)
    return float(np.interp(share * said, counts, times)) if sentences else 0


def _letters(spoken: str) -> int:
    return sum(character.isalnum() for character in spoken)
