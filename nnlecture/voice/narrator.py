"""Narrators give a beat's sentences their times and, if they have a voice, their sound."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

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
        return in_turn((words, estimate(words.spoken) / self.speed, None) for words in sentences)


def estimate(spoken: str) -> float:
    """Seconds that the default voice takes over a sentence."""
    return _SECONDS_PER_CHARACTER * len(spoken)


def in_turn(clips: Iterable[tuple[Words, float, Path | None]]) -> list[Sentence]:
    """Lays out sentences, given with their seconds and their sound, with a pause after each."""
    sentences = []
    offset = 0.0
    for words, seconds, audio in clips:
        sentences.append(
            Sentence(
                text=words.text, spoken=words.spoken, offset=offset, seconds=seconds, audio=audio
            )
        )
        offset += seconds + PAUSE
    return sentences
