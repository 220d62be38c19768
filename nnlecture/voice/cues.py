"""When the voice reaches a place in a beat's words."""

from collections.abc import Sequence

import numpy as np

from nnlecture.script.words import Words
from nnlecture.timeline import Sentence


def letters_in(sentences: Sequence[Words | Sentence]) -> int:
    return sum(letter.isalpha() for sentence in sentences for letter in sentence.spoken)


def time_at(sentences: Sequence[Sentence], share: float) -> float:
    """Seconds into the beat at which this share of its letters has been said."""
    if not sentences:
        return 0
    lengths = np.array([letters_in([sentence]) for sentence in sentences])
    reached = np.cumsum(lengths)
    letters = np.stack([reached - lengths, reached - 0.5], axis=1).ravel()
    times = [time for s in sentences for time in (s.offset, s.offset + s.seconds)]
    return float(np.interp(share * reached[-1], letters, times))
