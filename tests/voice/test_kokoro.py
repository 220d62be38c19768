"""Kokoro's files in a folder, with a tiny model of the same shape that hums for each phoneme."""

import json

import numpy as np
import onnx
import pytest
from scipy.io import wavfile

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.words import Words
from nnlecture.voice.synthetic import SyntheticNarrator

PHONEMES = "$ ,.AIOTabdefhijklmnopstuvwzɑɔəɛɜɡɪɹʊʌðθˈˌːʧβɾx"
# Each phoneme lasts 2 frames over the speed. All but the padding and the space are a tone.
MODEL = """
<ir_version: 10, opset_import: ["": 18]>
kokoro (int64[1, N] input_ids, float[1, 256] style, float[1] speed) => (float[1, S] waveform) {
    ids = Cast<to = 1>(input_ids)
    one = Constant<value_float = 1.0>()
    two = Constant<value_float = 2.0>()
    zero = Constant<value_float = 0.0>()
    last = Constant<value_ints = [-1]>()
    row = Constant<value_ints = [1, -1]>()
    frames = Div(two, speed)
    shape = Shape(ids)
    lengths = Expand(frames, shape)
    frame = Constant<value_float = 600.0>()
    count = Mul(frames, frame)
    limit = Squeeze(count)
    ticks = Range(zero, limit, one)
    tone = Sin(ticks)
    sounding = Greater(ids, one)
    hiss = Constant<value_float = 0.001>()
    gate = Where(sounding, one, hiss)
    column = Unsqueeze(gate, last)
    tones = Mul(column, tone)
    waveform = Reshape(tones, row)
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kokoro")
    model = onnx.parser.parse_model(MODEL)
    (expand,) = (node for node in model.graph.node if node.op_type == "Expand")
    expand.output[0] = "/encoder/Clip_output_0"
    onnx.save(model, folder / "model.onnx")
    vocabulary = {symbol: index for index, symbol in enumerate(PHONEMES)}
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    for name in ("af_heart", "bf_emma"):
        np.zeros((510, 256), "<f4").tofile(folder / f"{name}.bin")
    return folder


def narrator(folder, name="af_heart", speed=1):
    return SyntheticNarrator(str(folder / f"{name}.bin"), speed, Lesson.load().script)


def test_every_word_of_a_sentence_too_long_for_the_model_is_said_and_timed(folder):
    (sentence,) = narrator(folder).speak("", [Words.of("red, blue fish " * 50)])
    rate, samples = wavfile.read(sentence.audio)
    loud = np.flatnonzero(abs(samples) > 500) / rate
    onsets = loud[np.diff(loud, prepend=-1) > 0.03]
    # The real model sounds 0.06 s ahead of its own lengths, and this one does not.
    np.testing.assert_allclose(sentence.word_starts, np.maximum(onsets - 0.06, 0), atol=0.015)


def test_a_voice_keeps_its_own_accent(folder):
    american, british = (narrator(folder, name).speaker for name in ("af_heart", "bf_emma"))
    assert "".join(american.phonemes("later")) == "lˈATəɹ"
    assert "".join(british.phonemes("later")) == "lˈAtə"


def test_only_sentences_that_are_new_to_this_voice_and_speed_are_left_to_speak(folder):
    said, new = Words.of("It is said."), Words.of("It is new.")
    narrator(folder).speak("", [said])
    assert narrator(folder).unspoken([said, new, new, Words.of("?")]) == [new]
    assert narrator(folder, speed=1.2).unspoken([said]) == [said]
    assert narrator(folder, "bf_emma").unspoken([said]) == [said]


def test_a_file_that_is_not_a_voice_is_refused_by_name(folder):
    (folder / "mine.bin").write_bytes(b"short")
    with pytest.raises(InputError, match=r"mine\.bin is damaged, or is not part of a Kokoro voice"):
        narrator(folder, "mine").speak("", [Words.of("Hello.")])
