"""Piper and Kokoro: two models that turn text into phonemes, and phonemes into sound."""

import atexit
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from piper_tts import PiperConfig, PiperVoice, SynthesisConfig, phonemize_espeak
from piper_tts.patch_voice_with_alignment import add_alignment_output

from nnlecture.errors import InputError
from nnlecture.voice.models import File, Model
from nnlecture.voice.sound import Samples

_LONGEST_ESPEAK_PATH = 159  # bytes; on macOS, espeak cuts a longer one short and exits


@dataclass(frozen=True)
class Speech:
    samples: Samples
    rate: int
    starts: NDArray[np.float64]  # of each phoneme, in seconds


class Speaker(Protocol):
    def phonemes(self, text: str) -> list[str]: ...

    def say(self, phonemes: list[str], speed: float) -> Speech: ...


def speaker_of(model: Model, language: str) -> Speaker:
    return Kokoro(model, model.style, language) if model.style else Piper(model)


class Piper:
    """A voice that is a model of its own, and speaks one language."""

    _PACE = 1 / 1.11  # brings the default voice down to about 168 words a minute

    def __init__(self, model: Model) -> None:
        config = _read(model.config, "Piper", lambda path: PiperConfig.from_dict(_json(path)))
        session = _read(model.network, "Piper", _session)
        self._voice = PiperVoice(session, config, espeak_data())

    def phonemes(self, text: str) -> list[str]:
        sounds = _joined(self._voice.phonemize(text))
        known = self._voice.config.phoneme_id_map
        # English voices stumble on this glide between vowels: "diagonal" becomes "diphagonal".
        glide = "ʲ" if self._voice.config.espeak_voice.startswith("en") else None
        return [sound for sound in sounds if sound in known and sound != glide]

    def say(self, phonemes: list[str], speed: float) -> Speech:
        voice, rate = self._voice, self._voice.config.sample_rate
        # Without Piper's two kinds of noise, the same words always give the same samples.
        slowing = voice.config.length_scale / (self._PACE * speed)
        settings = SynthesisConfig(length_scale=slowing, noise_scale=0, noise_w_scale=0)
        ids = voice.phonemes_to_ids(phonemes)
        samples, lengths = voice.phoneme_ids_to_audio(ids, settings, include_alignments=True)
        if lengths is None:  # a model that is built in another way
            lengths = np.full(len(ids), len(samples) / len(ids))
        # A phoneme has several ids, and they come after those that open the sentence.
        firsts = [len(voice.phonemes_to_ids(phonemes[:n])) - 1 for n in range(len(phonemes))]
        return Speech(samples, rate, np.r_[0, np.cumsum(lengths)][firsts] / rate)


class Kokoro:
    """One model for many voices and languages. It sounds more natural, at ten times the cost."""

    _RATE = 24_000
    _LENGTHS = "/encoder/Clip_output_0"  # the node that holds each phoneme's length
    _EARLY = 0.06  # seconds by which a phoneme sounds before those lengths place it
    _MOST_PHONEMES = 510
    _STYLE_SIZE = 256
    # It has one symbol for each of these, where espeak writes two.
    _SYMBOLS = (
        *(("aɪ", "I"), ("aʊ", "W"), ("eɪ", "A"), ("oʊ", "O"), ("əʊ", "Q"), ("ɔɪ", "Y")),
        *(("dʒ", "ʤ"), ("tʃ", "ʧ"), ("c\u0327", "ç")),
    )
    _ENGLISH = (("ʲ", ""), ("r", "ɹ"), ("ɚɹ", "əɹ"), ("ɚ", "əɹ"), ("ʔn\u0329", "tᵊn"))
    _AMERICAN = (("ɜːɹ", "ɜɹ"), ("ɜː", "ɜɹ"), ("ː", ""), ("ɾ", "T"))

    def __init__(self, model: Model, style: File, language: str) -> None:
        shape = self._MOST_PHONEMES, 1, self._STYLE_SIZE  # a style for each length of sentence
        self._styles = _read(style, "Kokoro", lambda path: np.fromfile(path, "<f4").reshape(shape))
        self._ids = _read(model.config, "Kokoro", lambda path: _json(path)["model"]["vocab"])
        self._session = _read(model.network, "Kokoro", lambda path: _session(path, self._LENGTHS))
        self._espeak = phonemize_espeak.EspeakPhonemizer(espeak_data())
        is_own = model.accent and model.accent.partition("-")[0] == language
        self._accent = model.accent if model.accent and is_own else language
        self._symbols: list[tuple[str, str]] = [*self._SYMBOLS]
        self._symbols += self._ENGLISH if language == "en" else []
        self._symbols += self._AMERICAN if self._accent == "en-us" else []

    def phonemes(self, text: str) -> list[str]:
        try:
            sounds = "".join(_joined(self._espeak.phonemize(self._accent, text)))
        except RuntimeError:
            raise InputError(
                f'voice.name: Kokoro cannot speak the language "{self._accent}". Name a Piper '
                "voice that does, record the lines, or add --no-voice."
            ) from None
        for written, symbol in self._symbols:
            sounds = sounds.replace(written, symbol)
        return [sound for sound in sounds if sound in self._ids]

    def say(self, phonemes: list[str], speed: float) -> Speech:
        pieces, starts, elapsed = [], [], 0
        for breath in self._breaths("".join(phonemes)):
            inputs = {
                "input_ids": np.array([[0, *(self._ids[sound] for sound in breath), 0]], np.int64),
                "style": self._styles[len(breath) - 1],
                "speed": np.array([speed], np.float32),
            }
            samples, lengths = (output.ravel() for output in self._session.run(None, inputs))
            ends = np.cumsum(lengths, dtype=float) * len(samples) / float(lengths.sum())
            pieces.append(samples)
            starts.append(elapsed + ends[:-2])
            elapsed += len(samples)
        seconds = np.concatenate(starts) / self._RATE - self._EARLY
        return Speech(np.concatenate(pieces), self._RATE, seconds)

    def _breaths(self, sounds: str) -> Iterator[str]:
        """Parts that the model can take. They end at a clause, or failing that at a word."""
        most = self._MOST_PHONEMES - 2
        for found in re.finditer(f".{{1,{most}}}(?:$|[,;:.] )|.{{1,{most}}} |.{{{most}}}", sounds):
            yield found[0]


@cache
def espeak_data() -> Path:
    """The folder of espeak's dictionaries, by a path that is short enough for it."""
    folder = phonemize_espeak.ESPEAK_DATA_DIR
    if len(os.fsencode(folder)) <= _LONGEST_ESPEAK_PATH or os.name != "posix":
        return folder
    link = Path(_scratch().name, "espeak")
    link.symlink_to(folder)
    return link


@cache
def _scratch() -> TemporaryDirectory[str]:
    """A folder that lasts as long as the process."""
    scratch = TemporaryDirectory()
    atexit.register(scratch.cleanup)
    return scratch


def _session(network: Path, lengths: str | None = None) -> onnxruntime.InferenceSession:
    """The model, with the length of each phoneme as a second output."""
    graph = onnx.load(network)
    if lengths:
        add_alignment_output(graph, lengths)
    else:
        with suppress(ValueError):  # some Piper voices have it already
            add_alignment_output(graph)
    content = graph.SerializeToString()
    del graph
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # sentences are spoken side by side
    # Optimising the graph triples the time to load it, and speech comes no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(content, options)


def _read[T](file: File, kind: str, reader: Callable[[Path], T]) -> T:
    path = file.fetch()
    try:
        return reader(path)
    except MemoryError:
        raise
    except Exception as error:  # onnxruntime's errors have no base class of their own
        raise InputError(
            f"voice.name: {path.name} is damaged, or is not part of a {kind} voice. {file.mend}"
        ) from error


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _joined(sentences: list[list[str]]) -> list[str]:
    return [phoneme for sentence in sentences for phoneme in (*sentence, " ")][:-1]
