"""The synthetic voice: one cached clip for each sentence, with the time of each word in it."""

import json
from functools import cache, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nnlecture.cache import Entry, digest_of, key_of
from nnlecture.errors import print_notes
from nnlecture.lesson import Lesson
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.words import Words
from nnlecture.timeline import Beat, Sentence
from nnlecture.voice import sound
from nnlecture.voice.models import Model, find_model
from nnlecture.voice.narrator import estimate, in_turn, unvoiced
from nnlecture.voice.pronunciation import respelt

if TYPE_CHECKING:
    from nnlecture.voice.speakers import Speaker

_WORD_STARTS = "words.json"


class SyntheticNarrator:
    """Speaks with a Piper or a Kokoro voice, which is loaded only for a sentence not yet cached.

    >>> narrator = SyntheticNarrator.of(Lesson.load())
    >>> (sentence,) = narrator.speak("loss.square", [Words.of("Square the gap.")])
    >>> len(sentence.word_starts)
    3
    """

    def __init__(self, name: str, speed: float, script: Catalogue) -> None:
        self.model = find_model(name)
        self.speed = speed * (float(script("voice.kokoro-speed")) if self.model.style else 1)
        self.script = script
        self.language = script.locale.replace("_", "-").partition("-")[0]

    @classmethod
    def of(cls, lesson: Lesson) -> SyntheticNarrator:
        return cls(lesson.settings.voice.name, lesson.settings.voice.speed, lesson.script)

    @property
    def memory(self) -> int:
        """The bytes that a process needs to speak."""
        return (1300 if self.model.style else 400) * 10**6

    def prepare(self) -> None:
        """Downloads what is missing."""
        self.model.fetch()
        if self.model.accent and self.model.accent.partition("-")[0] != self.language:
            remark = f'voice.name is a voice for "{self.model.accent}"'
            print_notes([f'{remark}, and the lecture\'s language is "{self.language}".'])

    def fingerprint(self) -> str:
        """Covers all but the words that a clip depends on."""
        files = [file.identity for file in self.model.files]
        return key_of(files, self.model.accent, self.language, self.speed, _code_versions())

    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        return in_turn(map(self._sentence, sentences))

    def unspoken(self, sentences: list[Words]) -> list[Words]:
        """The distinct sentences that are not in the cache yet."""
        entries = {self._entry(words): words for words in filter(_has_speech, sentences)}
        return [words for entry, words in entries.items() if not entry.is_whole()]

    @property
    def speaker(self) -> Speaker:
        return _speaker(self.model, self.language, tuple(f.identity for f in self.model.files))

    def _entry(self, words: Words) -> Entry:
        return Entry.of("speech", key_of(respelt(words.spoken, self.script), self.fingerprint()))

    def _sentence(self, words: Words) -> Sentence:
        if not _has_speech(words):
            return unvoiced(words, estimate(words.spoken, self.script))
        folder = self._entry(words).get(partial(self._synthesise, words))
        sentence = unvoiced(words, sound.seconds_of(folder / sound.CLIP))
        sentence.audio = folder / sound.CLIP
        sentence.word_starts = json.loads((folder / _WORD_STARTS).read_bytes())
        return sentence

    def _synthesise(self, sentence: Words, folder: Path) -> None:
        words = respelt(sentence.spoken, self.script)
        phonemes = self.speaker.phonemes(" ".join(words)) or [" "]
        speech = self.speaker.say(phonemes, self.speed)
        samples = sound.resampled(speech.samples, speech.rate)
        clip = sound.trimmed(samples)
        sound.write_clip(sound.levelled(clip) if clip.size else samples, folder)
        firsts = first_phonemes([self.speaker.phonemes(word) for word in words], phonemes)
        starts = speech.starts[firsts] - sound.speech_in(samples).start / sound.RATE
        starts = np.clip(starts, 0, len(clip) / sound.RATE).round(3)
        (folder / _WORD_STARTS).write_text(json.dumps(starts.tolist()))


@lru_cache(1)
def _speaker(model: Model, language: str, _identities: tuple[str, ...]) -> Speaker:
    from nnlecture.voice.speakers import speaker_of

    return speaker_of(model, language)


def free_voice() -> None:
    """Gives back the memory of the voice that this process has loaded."""
    _speaker.cache_clear()


def first_phonemes(words: list[list[str]], sentence: list[str]) -> list[int]:
    """Where each word starts in its sentence, which runs some together and says some otherwise."""
    alone = [phoneme for word in words for phoneme in (*word, " ")]
    starts = np.cumsum([0, *(len(word) + 1 for word in words[:-1])])
    before = _in_common(alone, sentence)
    after = _in_common(alone[::-1], sentence[::-1])[::-1, ::-1]
    places = (before + after)[starts].argmax(axis=1)  # where a cut in both loses the least
    return [min(int(place), len(sentence) - 1) for place in places]


def _in_common(first: list[str], second: list[str]) -> NDArray[np.int32]:
    """At [i, j], the length of the longest common subsequence of first[:i] and second[:j]."""
    table, others = np.zeros((len(first) + 1, len(second) + 1), np.int32), np.array(second)
    for above, row, item in zip(table, table[1:], first, strict=False):
        matched = above[:-1] + (others == item)
        longest = np.maximum(above[1:], matched)
        row[1:] = np.maximum.accumulate(longest)
    return table


def _has_speech(words: Words) -> bool:
    return any(character.isalnum() for character in words.spoken)


@cache
def _code_versions() -> list[str]:
    sources = [Path(__file__), Path(__file__).with_name("speakers.py")]
    libraries = [version("piper-tts"), version("onnxruntime")]
    return [*map(digest_of, sources), *libraries, *sound.code_version()]
