"""The synthetic voice: Piper, one cached clip per sentence."""

import json
from functools import cache, cached_property, partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nnlecture.cache import Entry, digest_of, key_of
from nnlecture.errors import InputError
from nnlecture.script.words import Words
from nnlecture.timeline import Sentence
from nnlecture.voice import sound
from nnlecture.voice.models import find_model
from nnlecture.voice.narrator import estimate, in_turn
from nnlecture.voice.pronunciation import respelt

if TYPE_CHECKING:
    from piper import PiperVoice

_SLOWING = 1.11  # brings the default voice down to about 168 words a minute


class SyntheticNarrator:
    def __init__(self, name: str, speed: float = 1.0) -> None:
        self.model = find_model(name)
        self.speed = speed

    def speak(self, beat_id: str, sentences: list[Words]) -> list[Sentence]:
        return in_turn(self._clip(words) for words in sentences)

    def fingerprint(self) -> str:
        """Covers all but the words that a clip depends on."""
        return key_of(self.model.digests, self.speed, _code_versions())

    def phonemes(self, text: str) -> list[str]:
        sounds = [phoneme for part in self._piper.phonemize(text) for phoneme in (*part, " ")]
        # The voices stumble on this glide between vowels: "diagonal" comes out as "diphagonal".
        return [phoneme for phoneme in sounds[:-1] if phoneme != "ʲ"]

    def _clip(self, words: Words) -> tuple[Words, float, Path | None]:
        if not any(character.isalpha() for character in words.spoken):
            return words, estimate(words.spoken), None
        text = respelt(words.spoken)
        entry = Entry.of("speech", key_of(text, self.fingerprint()))
        clip = entry.get(partial(self._synthesise, text)) / sound.CLIP
        return words, sound.seconds_of(clip), clip

    def _synthesise(self, text: str, folder: Path) -> None:
        from piper import SynthesisConfig

        config = self._piper.config
        # Without Piper's two kinds of noise, the same words always give the same samples.
        settings = SynthesisConfig(
            length_scale=config.length_scale * _SLOWING / self.speed, noise_scale=0, noise_w_scale=0
        )
        ids = self._piper.phonemes_to_ids(self.phonemes(text))
        samples = np.asarray(self._piper.phoneme_ids_to_audio(ids, settings))
        speech = sound.resampled(samples, config.sample_rate)
        sound.write_clip(sound.levelled(sound.trimmed(speech)), folder)

    @cached_property
    def _piper(self) -> PiperVoice:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the scenes already run side by side
        # Optimising the graph triples the time to load it, and speech comes no faster.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        try:
            return PiperVoice(
                onnxruntime.InferenceSession(self.model.network, options),
                PiperConfig.from_dict(json.loads(self.model.config.read_bytes())),
            )
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise InputError(
                f"voice.name: {self.model.network} or its .json is damaged, or is not a Piper "
                "voice. Delete both and download them again."
            ) from error


@cache
def _code_versions() -> list[str]:
    libraries = [version("piper-tts"), version("onnxruntime")]
    return [digest_of(Path(__file__)), *libraries, *sound.code_version()]
