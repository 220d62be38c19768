"""The real voice, and recordings made from it, measured without the code under test."""

import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from scipy import signal
from scipy.io import wavfile

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.catalogue import built_in
from nnlecture.script.template import fill
from nnlecture.voice import PAUSE, narrator_for
from nnlecture.voice.cues import letters_in, time_at
from nnlecture.voice.lines import Line
from nnlecture.voice.pronunciation import respelt
from nnlecture.voice.recordings import Recordings
from nnlecture.voice.synthetic import SyntheticNarrator
from nnlecture.voice.takes import recording_name

ENGLISH = built_in("en")
RATE = 48_000
TEXT = (
    "Each input is multiplied by its weight, and the neuron adds up the results. Good. "
    "We square the gap between the answer and the prediction, and get a loss of 0.34."
)
SENTENCES = fill(TEXT, {}, {}, ENGLISH)
# ITU-R BS.1770's two weighting filters, at 48 kHz.
K_WEIGHTING = [
    [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585],
    [1, -2, 1, 1, -1.99004745483398, 0.99007225036621],
]


def stereo_lufs(mono):
    squares = signal.sosfilt(K_WEIGHTING, mono) ** 2
    blocks = 2 * np.array([squares[i : i + 19_200].mean() for i in range(0, len(mono), 4_800)])
    blocks = blocks[blocks > 1e-7]
    return -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())


def samples_of(clip):
    rate, samples = wavfile.read(clip)
    assert (rate, samples.ndim) == (RATE, 1)
    return samples / 2**15


def silence(seconds):
    return np.zeros(round(seconds * RATE))


def save(path, mono, rate=44_100, layout="stereo"):
    codec = {".wav": "pcm_s24le", ".mp3": "mp3", ".m4a": "aac", ".webm": "libopus"}[
        path.suffix.lower()
    ]
    frame = av.AudioFrame.from_ndarray(mono[None].astype(np.float32), "flt", "mono")
    frame.sample_rate = RATE
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout=layout)
        if codec == "mp3":  # at 128 kb/s and 44.1 kHz, PyAV's encoder fails as it is flushed
            stream.codec_context.bit_rate = 64_000
        file.mux([*stream.encode(frame), *stream.encode(None)])


@pytest.fixture(scope="module")
def lesson():
    return Lesson.load()


@pytest.fixture(scope="module")
def narrator(lesson):
    return narrator_for(lesson, voiced=True)


@pytest.fixture(scope="module")
def spoken(narrator):
    return narrator.speak("loss.square", SENTENCES)


@pytest.fixture(scope="module")
def track(spoken):
    return np.concatenate([np.append(samples_of(s.audio), silence(PAUSE)) for s in spoken])


def test_sentences_last_as_long_as_their_clips_and_have_no_silent_ends(spoken):
    start = 0
    for sentence in spoken:
        samples = samples_of(sentence.audio)
        assert (sentence.offset, sentence.seconds) == pytest.approx((start, len(samples) / RATE))
        sounding = np.flatnonzero(abs(samples) > 0.005) / RATE
        assert sounding[0] < 0.1 and sounding[-1] > sentence.seconds - 0.1
        start += sentence.seconds + PAUSE


def test_speech_is_as_loud_as_youtube_wants_after_encoding(track, tmp_path):
    save(tmp_path / "track.m4a", track, RATE, "mono")
    with av.open(str(tmp_path / "track.m4a")) as file:
        heard = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    assert -16 <= stereo_lufs(heard) <= -14
    assert 20 * np.log10(abs(signal.resample_poly(heard, 4, 1)).max()) < -1


def test_the_estimate_is_near_to_the_real_pace(lesson, spoken):
    estimated = narrator_for(lesson, voiced=False).speak("loss.square", SENTENCES)
    assert [sentence.audio for sentence in estimated] == [None] * 3
    assert sum(s.seconds for s in estimated) == pytest.approx(sum(s.seconds for s in spoken), 0.1)


def test_a_higher_speed_shortens_the_speech(lesson, spoken):
    quick = narrator_for(lesson.changed(["voice.speed=1.5"]), voiced=True)
    assert quick.speak("loss.square", SENTENCES[:1])[0].seconds < 0.8 * spoken[0].seconds


def test_a_damaged_clip_is_spoken_again_to_the_same_bytes(lesson, spoken):
    clip = spoken[1].audio
    whole = clip.read_bytes()
    clip.write_bytes(whole[:1000])
    assert narrator_for(lesson, voiced=True).speak("loss.square", SENTENCES) == spoken
    assert clip.read_bytes() == whole


def test_cached_sentences_do_not_load_piper_or_manim(lesson, spoken):
    code = """
import sys
from nnlecture.lesson import Lesson
from nnlecture.script.words import Words
from nnlecture.voice.synthetic import SyntheticNarrator
SyntheticNarrator.of(Lesson.load()).speak("other.beat", [Words.of("Good.")])
sys.exit("piper_tts" in sys.modules or "manim" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_sentence_with_nothing_to_say_has_no_clip(narrator):
    assert narrator.speak("loss.square", fill("☃?", {}, {"☃": ""}, ENGLISH))[0].audio is None


def test_a_file_that_is_not_a_voice_is_refused(lesson, tmp_path):
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(InputError, match="not part of a Piper voice"):
        SyntheticNarrator(str(tmp_path / "mine.onnx"), 1, lesson.script).speak(
            "loss.square", SENTENCES
        )


@pytest.mark.parametrize(
    ("written", "phonemes"),
    [
        ("ReLU, tanh", "ɹɛluː, tan eɪtʃ"),
        ("diagonal", "daɪaɡənəl"),
        ("iq", "aɪkjuː"),
        ("epochs", "iːpɒks"),
        ("so A 2 is", "səʊ eɪ tuː ɪz"),
        ("A is small", "eɪ ɪz smɔːl"),
        ("A bias", "ɐ baɪəs"),
        ("ξ", "zaɪ"),
    ],
)
def test_terms_get_the_right_phonemes(narrator, written, phonemes):
    (sentence,) = fill(written, {}, {}, ENGLISH)
    heard = narrator.speaker.phonemes(" ".join(respelt(sentence.spoken, narrator.script)))
    assert "".join(sound for sound in heard if sound not in "ˈˌ") == phonemes


def test_a_cue_falls_where_its_word_is_heard_to_start(narrator):
    text = "Of the 2,048 rows in the table, take one, keep it."
    sentences = narrator.speak("loss.square", fill(f"Good. {text}", {}, {}, ENGLISH))
    loud = np.flatnonzero(abs(samples_of(sentences[1].audio)) > 0.02) / RATE
    gaps = np.diff(loud)
    onsets = sentences[1].offset + np.sort(loud[1:][np.argsort(gaps)[-2:]])  # after each comma
    before = [fill(f"Good. {text.partition(cue)[0]}", {}, {}, ENGLISH) for cue in ("take", "keep")]
    cues = [time_at(sentences, letters_in(words) / letters_in(sentences)) for words in before]
    assert cues == pytest.approx(onsets, abs=0.1)


def test_espeak_is_given_a_path_that_fits_its_buffer_on_macos(tmp_path):
    code = """
import pathlib, sys
from piper_tts import phonemize_espeak as espeak
from nnlecture.voice.speakers import espeak_data
deep = pathlib.Path(sys.argv[1])
deep.symlink_to(espeak.ESPEAK_DATA_DIR)
espeak.ESPEAK_DATA_DIR = deep
print(espeak_data(), *espeak.EspeakPhonemizer(espeak_data()).phonemize("en", "yes")[0], sep="|")"""
    command = [sys.executable, "-c", code, tmp_path / ("é" * 80)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    path, *phonemes = done.stdout.strip().split("|")
    assert (done.stderr, "".join(phonemes)) == ("", "jˈɛs")
    assert len(path.encode()) < 160
    assert not Path(path).parent.exists()


def heard_from(folder):
    lesson = Lesson.load(None, [f"voice.recordings='{folder}'"])
    return narrator_for(lesson, voiced=True).speak("loss.square", SENTENCES)


@pytest.mark.parametrize(("suffix", "gain"), [(".WAV", 0.03), (".mp3", 1.2), (".wav.m4a", 0.2)])
def test_a_recording_is_trimmed_levelled_and_captioned_by_its_pauses(
    spoken, tmp_path, suffix, gain
):
    first, second, third = (samples_of(sentence.audio) for sentence in spoken)
    click = np.tile([0.5] * 20 + [-0.5] * 20, 10)
    parts = [click, silence(1.5), first, silence(1.4), second, silence(0.5), third, silence(2)]
    take = np.concatenate([*parts, click])
    room = np.random.default_rng(0).normal(0.01, 0.002, len(take))
    save(tmp_path / (recording_name("loss.square", TEXT) + suffix), gain * (take + room))

    sentences = heard_from(tmp_path)

    ends = np.cumsum([len(part) / RATE for part in parts[2:-1]])
    assert [s.offset for s in sentences] == pytest.approx([0, ends[1], ends[3]], abs=0.15)
    assert [s.offset + s.seconds for s in sentences] == pytest.approx(ends[::2], abs=0.2)
    assert [s.audio is not None for s in sentences] == [True, False, False]
    samples = samples_of(sentences[0].audio)
    assert -16 <= stereo_lufs(samples) <= -14
    assert abs(samples).max() < 0.8


def test_sentences_that_are_run_together_still_follow_one_another(tmp_path):
    hum = 0.1 * np.sin(np.arange(3 * RATE) / 20) * np.linspace(0.1, 1, 3 * RATE) ** 2
    save(tmp_path / f"{recording_name('loss.square', TEXT)}.wav", hum)
    first, second, third = heard_from(tmp_path)
    assert 0 == first.offset < second.offset < third.offset < 3
    assert second.seconds < first.seconds


@pytest.mark.parametrize(
    ("write", "fault"),
    [
        (lambda path: path.write_text("not sound"), "can't be read as sound"),
        (lambda path: path.write_bytes(b""), "can't be read as sound"),
        (lambda path: save(path, silence(1)), "is silent"),
        (lambda path: save(path, np.random.default_rng(0).normal(0, 0.003, RATE)), "is silent"),
        (lambda path: wavfile.write(path, 1000, np.zeros(400_000, np.int16)), "lasts over 300 s"),
    ],
)
def test_a_file_without_one_line_of_speech_is_refused(tmp_path, write, fault):
    write(tmp_path / f"{recording_name('loss.square', TEXT)}.wav")
    with pytest.raises(InputError, match=fault):
        heard_from(tmp_path)


def test_a_take_from_a_browser_is_saved_as_wav(track, tmp_path):
    save(tmp_path / "take.webm", track, RATE)
    recordings = Recordings(Lesson.load(None, [f"voice.recordings='{tmp_path}'"]))
    line = Line("loss.square", TEXT, TEXT, {}, ["say"])
    path = recordings.save(line, (tmp_path / "take.webm").read_bytes())
    assert len(samples_of(path)) == pytest.approx(len(track), abs=0.05 * RATE)
    assert [sentence.text for sentence in heard_from(tmp_path)] == [s.text for s in SENTENCES]
