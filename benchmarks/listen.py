"""Has two models judge the narration: Whisper transcribes it, and Distill-MOS rates its sound.

It needs packages that the project does not; docs/voices.md has the commands.
"""

import argparse
import itertools
import json
import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import distillmos
import jiwer
import numpy as np
import torch
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from scipy.signal import resample_poly

from nnlecture.lesson import Lesson
from nnlecture.preview.rehearsal import rehearse
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.spelling import spell_out
from nnlecture.script.words import Words
from nnlecture.timeline import Sentence
from nnlecture.voice import PAUSE, narrator_for, sound

logging.disable(logging.INFO)  # Manim turns on every library's log

WHISPER_RATE = 16_000
PASSAGE = 12  # sentences
WINDOW = 29  # seconds; Whisper takes 30 at a time, at the same cost however few are filled
# Whisper's own table from British to American spelling, which no listener can tell apart.
AMERICAN = json.loads(Path(hf_hub_download("openai/whisper-small", "normalizer.json")).read_bytes())


def narration(lesson: Lesson, sample: int | None) -> list[Sentence]:
    beats = [beat for scene in rehearse(lesson) for beat in scene.beats]
    script = [Words(line.text, line.spoken) for beat in beats for line in beat.sentences]
    places = np.linspace(0, len(script) - 1, min(sample or len(script), len(script)), dtype=int)
    return narrator_for(lesson, voiced=True).speak("listen", [script[place] for place in places])


def samples_of(sentence: Sentence) -> sound.Samples:
    return resample_poly(sound.decode(sentence.audio), WHISPER_RATE, sound.RATE)


def with_pauses(sentences: Iterable[Sentence]) -> sound.Samples:
    pause = np.zeros(round(PAUSE * WHISPER_RATE), np.float32)
    return np.concatenate([np.append(samples_of(sentence), pause) for sentence in sentences])


def windows(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    window: list[Sentence] = []
    for sentence in sentences:
        if window and sentence.offset + sentence.seconds - window[0].offset > WINDOW:
            yield window
            window = []
        window.append(sentence)
    yield window


def transcribe(whisper: WhisperModel, window: list[Sentence], script: Catalogue) -> str:
    """With no prompt, so that Whisper has no hint of the subject."""
    audio = with_pauses(window)
    segments, _ = whisper.transcribe(
        audio, language=script.locale[:2], beam_size=1, temperature=0, without_timestamps=True
    )
    return " ".join(segment.text for segment in segments)


def plain(text: str, script: Catalogue) -> str:
    """Lower-case words with numbers spelt out. Homophones still count as errors."""
    words = re.findall("[^ .,;:?!-]+", spell_out(text, {}, script).lower())
    spellings = AMERICAN if script.locale.startswith("en") else {}
    return " ".join(spellings.get(word, word) for word in words)


def ratings(sentences: list[Sentence]) -> tuple[float, float]:
    """The score from 1 to 5 that Distill-MOS predicts: for passages, and for lone sentences.

    It pads a clip to nearly 8 seconds with silence, and a short sentence scores lower for that.
    """
    model = distillmos.ConvTransformerSQAModel().eval()

    def mean(clips: Iterable[sound.Samples]) -> float:
        with torch.no_grad():
            return float(np.mean([model(torch.from_numpy(clip)[None]).item() for clip in clips]))

    passages = itertools.batched(sentences, PASSAGE, strict=False)
    return mean(map(with_pauses, passages)), mean(map(samples_of, sentences))


def listen(whisper: WhisperModel, sentences: list[Sentence], script: Catalogue) -> None:
    said, heard = [], []
    for window in windows(sentences):
        said.append(plain(" ".join(sentence.spoken for sentence in window), script))
        heard.append(plain(transcribe(whisper, window, script), script))
        print_errors(said[-1], heard[-1])
    words = sum(len(text.split()) for text in said)
    seconds = sum(sentence.seconds for sentence in sentences)
    estimated = sum(len(s.spoken) for s in sentences) * float(script("voice.seconds-per-character"))
    print(f"\nWord error rate: {jiwer.wer(said, heard):.2%} of {words} words")
    print("Distill-MOS: {:.2f} in passages, {:.2f} for lone sentences".format(*ratings(sentences)))
    print(f"Pace within sentences: {60 * words / seconds:.0f} words a minute")
    print(f"Speech: {seconds:.0f} s, which --no-voice estimates at {estimated:.0f} s")


def print_errors(said: str, heard: str) -> None:
    words = said.split()
    for chunk in jiwer.process_words(said, heard).alignments[0]:
        if chunk.type != "equal":
            start, end = chunk.ref_start_idx, chunk.ref_end_idx
            misheard = heard.split()[chunk.hyp_start_idx : chunk.hyp_end_idx]
            before, after = words[max(start - 4, 0) : start], words[end : end + 3]
            print(*before, "[", *words[start:end], "->", *misheard, "]", *after, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whisper", help="a folder with whisper-small, converted for CTranslate2")
    parser.add_argument("lesson", nargs="?", help="left out: the default lesson")
    parser.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    parser.add_argument("--sample", type=int, metavar="N", help="only N evenly spaced sentences")
    arguments = parser.parse_args()
    lesson = Lesson.load(arguments.lesson, arguments.set)
    sentences = [sentence for sentence in narration(lesson, arguments.sample) if sentence.audio]
    whisper = WhisperModel(arguments.whisper, compute_type="int8", cpu_threads=1)
    listen(whisper, sentences, lesson.script)


if __name__ == "__main__":
    main()
