"""When the voice reaches a place in a beat's words."""

from collections.abc import Sequence

import numpy as np

from nnlecture.script.words import Words
from nnlecture.timeline import Sentence


def letters_in(sentences: Sequence[Words | Sentence]) -> int:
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
