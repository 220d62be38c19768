"""Narrators give a beat's sentences their times and, if they have a voice, their sound."""

from collections.abc import Iterable
from typing import Protocol

from nnlecture.script.catalogue import Catalogue
from nnlecture.script.words import Words
from nnlecture.timeline import Beat, Sentence

PAUSE = 0.7  # seconds between sentences


class Narrator(Protocol):
    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        """`beat` has the cases and the values that led to these sentences."""


class SilentNarrator:
    """Paces the lecture as the default voice would, with no sound and no download."""

    def __init__(self, speed: float, script: Catalogue) -> None:
        self.script = script
        self.speed = speed

    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        return in_turn(
            unvoiced(words, estimate(words.spoken, self.script) / self.speed) for words in sentences
        )


def estimate(spoken: str, script: Catalogue) -> float:
    """Seconds that the default voice takes over a sentence."""
    return float(script("voice.seconds-per-character")) * len(spoken)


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
