"""Captions: each sentence cut where a reader would pause, and timed so that it can be read."""

import math
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate, pairwise

import srt

from nnlecture.publish.plain import without_markup
from nnlecture.script.catalogue import Catalogue
from nnlecture.timeline import Sentence, Timeline

LINE_LENGTH = 42
# The norms are 7 s and 20 characters a second. These leave room for rounding to milliseconds.
LONGEST_SECONDS = 6.99
READING_SPEED = 19.9
LINGER_SECONDS = 0.5
LARGEST_LAG = 0.6  # how long a caption may wait for the last one to be read

_SIGNS = "=+−×·/"

Awkwardness = Callable[[str, str], float]


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    lines: list[str]


def cues_of(timeline: Timeline, script: Catalogue) -> list[Cue]:
    awkwardness = _awkwardness_in(script)
    sentences = [
        ((scene.start + beat.start) / timeline.fps + sentence.offset, sentence)
        for scene in timeline.scenes
        for beat in scene.beats
        for sentence in beat.sentences
        if sentence.text.strip()
    ]
    finish = math.floor(timeline.frames / timeline.fps * 1000 - 1) / 1000
    following = [start for start, _ in sentences[1:]] + [finish]
    cues: list[Cue] = []
    for (start, sentence), next_start in zip(sentences, following, strict=False):
        begin = max(start, cues[-1].end) if cues else start
        latest = min(next_start + LARGEST_LAG, finish)
        spoken = list(_as_spoken(sentence, start, awkwardness))
        cues += _readable(spoken, begin, next_start, latest)
    return cues


def as_srt(cues: list[Cue]) -> str:
    subtitles = [
        srt.Subtitle(
            number,
            timedelta(seconds=round(cue.start, 3)),
            timedelta(seconds=round(cue.end, 3)),
            without_markup("\n".join(cue.lines)),
        )
        for number, cue in enumerate(cues, 1)
    ]
    return str(srt.compose(subtitles))


def _readable(spoken: list[Cue], begin: float, next_start: float, latest: float) -> list[Cue]:
    """A sentence's cues, moved from their speech only as far as reading them takes."""
    needs = [len(" ".join(cue.lines)) / READING_SPEED + 0.002 for cue in spoken]
    # Speech too fast to read is still followed: captions that fall ever further behind are worse.
    haste = min(1.0, (latest - begin) / sum(needs))
    needs = [need * haste for need in needs]
    deadline = max(next_start, begin + sum(needs))
    ends = [*(cue.end for cue in spoken[:-1]), spoken[-1].end + LINGER_SECONDS]
    cues = []
    for n, cue in enumerate(spoken):
        end = min(max(ends[n], begin + needs[n]), deadline - sum(needs[n + 1 :]))
        cues.append(Cue(begin, min(end, begin + LONGEST_SECONDS), cue.lines))
        begin = end
    return cues


def _as_spoken(sentence: Sentence, start: float, awkwardness: Awkwardness) -> Iterator[Cue]:
    words = [part for word in sentence.text.split() for part in textwrap.wrap(word, LINE_LENGTH)]
    times = [start + seconds for seconds in _word_times(words, sentence)]
    for first, last in pairwise(_cuts(words, times, awkwardness)):
        yield Cue(times[first], times[last], _layouts(words[first:last], awkwardness)[0][1])


def _word_times(words: list[str], sentence: Sentence) -> list[float]:
    """Seconds into a sentence at which each written word starts, then its end."""
    shares = _shares(_spoken_lengths(words, sentence.spoken))
    if not sentence.word_starts:
        return [share * sentence.seconds for share in shares]
    said = _shares([len(word) + 1 for word in sentence.spoken.split()])
    times = [*sentence.word_starts, sentence.seconds]
    return [times[min(range(len(said)), key=lambda n: abs(said[n] - share))] for share in shares]


def _shares(lengths: list[float]) -> list[float]:
    return [length / sum(lengths) for length in accumulate(lengths, initial=0.0)]


def _spoken_lengths(words: list[str], spoken: str) -> list[float]:
    """Characters of speech for each word: "0.42" is short to read and long to say."""
    said_as_written = set(spoken.lower().split())
    spelt_out = [0 if word.lower() in said_as_written else len(word) for word in words]
    extra = max(0, len(spoken) - len(" ".join(words))) / max(1, sum(spelt_out))
    return [len(word) + 1 + extra * share for word, share in zip(words, spelt_out, strict=True)]


def _cuts(words: list[str], times: list[float], awkwardness: Awkwardness) -> list[int]:
    """The word at which each cue starts, then the end: the least awkward of all that fit."""
    best: list[tuple[float, list[int]]] = [(0, [0])]
    for last in range(1, len(words) + 1):
        cut = 3 + 2 * awkwardness(words[last - 1], words[last]) if last < len(words) else 0
        choices = []
        for first in reversed(range(last)):
            layouts = _layouts(words[first:last], awkwardness)
            too_slow = times[last] - times[first] > LONGEST_SECONDS and last - first > 1
            if too_slow or not layouts:
                break
            stub = max(0, 24 - len(" ".join(words[first:last]))) / 3
            cost, cuts = best[first]
            choices.append((cost + cut + stub + layouts[0][0], [*cuts, last]))
        best.append(min(choices))
    return best[-1][1]


def _layouts(words: list[str], awkwardness: Awkwardness) -> list[tuple[float, list[str]]]:
    """The ways to set words on one or two lines, each with its awkwardness, the best first."""
    if len(line := " ".join(words)) <= LINE_LENGTH:
        return [(0, [line])]
    layouts = []
    for at in range(1, len(words)):
        upper, lower = " ".join(words[:at]), " ".join(words[at:])
        if max(len(upper), len(lower)) <= LINE_LENGTH:
            imbalance = abs(len(upper) - len(lower)) / 12
            layouts.append((awkwardness(words[at - 1], words[at]) + imbalance, [upper, lower]))
    return sorted(layouts)


def _awkwardness_in(script: Catalogue) -> Awkwardness:
    """How much a break between two words would trip the reader."""
    clause = set(script("line-breaks.opens-clause").split())
    phrase = set(script("line-breaks.opens-phrase").split())
    leaning = {*script("line-breaks.leans-forward").split(), *_SIGNS, *clause, *phrase}

    def between(before: str, after: str) -> float:
        if before[-1] in ";:.?!—।":
            return 0
        if before[-1] == ",":
            return 0.5
        if before.lower() in leaning:
            return 6
        return 1.5 if after in clause else 2.5 if after in phrase else 4

    return between
