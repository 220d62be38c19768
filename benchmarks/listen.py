"""Has two models judge the narration: Whisper transcribes it, and Distill-MOS rates its sound.

It needs packages that the project does not; docs/voices.md has the commands.
"""

import argparse
import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path

import distillmos
import jiwer
import numpy as np
import torch
from faster_whisper import WhisperModel, decode_audio
from huggingface_hub import hf_hub_download

from nnlecture.lesson import Lesson
from nnlecture.preview.rehearsal import rehearse
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.spelling import spell_out
from nnlecture.script.words import Words
from nnlecture.timeline import Sentence
from nnlecture.voice import PAUSE, narrator_for
from nnlecture.voice.narrator import estimate

WHISPER_RATE = 16_000
WINDOW = 29  # seconds; Whisper takes 30 at a time, at the same cost however few are filled
# Whisper's own table from British to American spelling, which no listener can tell apart.
AMERICAN = json.loads(Path(hf_hub_download("openai/whisper-small", "normalizer.json")).read_bytes())


def narration(lesson: Lesson, sample: int | None) -> list[Sentence]:
    beats = [beat for scene in rehearse(lesson) for beat in scene.beats]
    script = [Words(line.text, line.spoken) for beat in beats for line in beat.sentences]
    places = np.linspace(0, len(script) - 1, min(sample or len(script), len(script)), dtype=int)
    return narrator_for(lesson, voiced=True).speak("listen", [script[place] for place in places])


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
    pause = np.zeros(round(PAUSE * WHISPER_RATE), np.float32)
    audio = np.concatenate([np.append(decode_audio(str(s.audio)), pause) for s in window])
    segments, _ = whisper.transcribe(
        audio, language=script.locale[:2], beam_size=1, temperature=0, without_timestamps=True
    )
    return " ".join(segment.text for segment in segments)


def plain(text: str, script: Catalogue) -> str:
    """Lower-case words with numbers spelt out. Homophones still count as errors."""
    words = re.findall("[^ .,;:?!-]+", spell_out(text, {}, script).lower())
    spellings = AMERICAN if script.locale.startswith("en") else {}
    return " ".join(spellings.get(word, word) for word in words)


def rating(sentences: list[Sentence]) -> float:
    """The mean score, from 1 to 5, that Distill-MOS predicts listeners would give a sentence."""
    model = distillmos.ConvTransformerSQAModel().eval()
    clips = (torch.from_numpy(decode_audio(str(sentence.audio))) for sentence in sentences)
    with torch.no_grad():
        return float(np.mean([model(clip[None]).item() for clip in clips]))


def listen(whisper: WhisperModel, sentences: list[Sentence], script: Catalogue) -> None:
    said, heard = [], []
    for window in windows(sentences):
        said.append(plain(" ".join(sentence.spoken for sentence in window), script))
        heard.append(plain(transcribe(whisper, window, script), script))
        print_errors(said[-1], heard[-1])
    words = sum(len(text.split()) for text in said)
    seconds = sum(sentence.seconds for sentence in sentences)
    estimated = sum(estimate(sentence.spoken) for sentence in sentences)
    print(f"\nWord error rate: {jiwer.wer(said, heard):.2%} of {words} words")
    print(f"Distill-MOS: {rating(sentences):.2f}, over {len(sentences)} sentences")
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
    logging.disable(logging.INFO)  # Manim turns on every library's log
    lesson = Lesson.load(arguments.lesson, arguments.set)
    sentences = [sentence for sentence in narration(lesson, arguments.sample) if sentence.audio]
    whisper = WhisperModel(arguments.whisper, compute_type="int8", cpu_threads=1)
    listen(whisper, sentences, lesson.script)


if __name__ == "__main__":
    main()
