"""The lecturer's own voice: a folder with one recording per line."""

from functools import partial
from pathlib import Path

import av
import numpy as np

from nnlecture.cache import Entry, digest_of, key_of
from nnlecture.errors import InputError
from nnlecture.script.words import Words
from nnlecture.timeline import Sentence
from nnlecture.voice import sound
from nnlecture.voice.lines import Line, recording_name, scene_of
from nnlecture.voice.narrator import Narrator, estimate

SUFFIXES = (".wav", ".mp3", ".m4a")
_LONGEST = 300  # seconds, for one line
_SHORTEST_PAUSE = 0.15  # seconds; any shorter gap lies inside a word or between two


class Recordings:
    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise InputError(
                f"voice.recordings: there is no folder {folder}. "
                "Make it, and record the lines that `nnlecture script` lists."
            )
        self.folder = folder
        self.files = sorted(
            path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()
        )

    def find(self, beat_id: str, text: str) -> Path | None:
        # Some recorders add their own suffix to the name that is typed in: name.wav.m4a.
        start = f"{recording_name(beat_id, text)}.".lower()
        takes = [path for path in self.files if path.name.lower().startswith(start)]
        if len(takes) > 1:
            names = " and ".join(take.name for take in takes)
            raise InputError(f"{self.folder}: {names} are the same line. Keep one of them.")
        return takes[0] if takes else None

    def missing(self, lines: list[Line]) -> list[Line]:
        return [line for line in lines if line.text and not self.find(line.id, line.text)]

    def faults(self, lines: list[Line]) -> list[str]:
        """What is wrong with the recordings that there are. The rest go into the cache."""
        faults = []
        for line in lines:
            try:
                if recording := self.find(line.id, line.text):
                    clip_of(recording)
            except InputError as error:
                faults.append(str(error))
        return faults

    def to_do(self, missing: list[Line]) -> str:
        """The lines to record, each under its file name."""
        entries = []
        for line in missing:
            is_stale = any(path.name.rpartition("-")[0] == line.id for path in self.files)
            remark = "  (the recording there has other words or numbers)" if is_stale else ""
            entries.append(f"  {line.recording}{remark}\n    {line.text}")
        return "\n".join(dict.fromkeys(entries))

    def fingerprint(self, slug: str) -> str:
        in_scene = (path for path in self.files if scene_of(path.name.lower()) == slug)
        return key_of({path.name: digest_of(path) for path in in_scene})


class RecordedNarrator:
    def __init__(self, recordings: Recordings, stand_in: Narrator | None) -> None:
        self.recordings = recordings
        self.stand_in = stand_in

    def speak(self, beat_id: str, sentences: list[Words]) -> list[Sentence]:
        if not sentences:
            return []
        text = " ".join(words.text for words in sentences)
        if recording := self.recordings.find(beat_id, text):
            clip = clip_of(recording)
            spans = sentence_spans(sound.decode(clip), [estimate(w.spoken) for w in sentences])
            return [
                Sentence(
                    text=words.text,
                    spoken=words.spoken,
                    offset=start,
                    seconds=end - start,
                    audio=clip if start == 0 else None,
                )
                for words, (start, end) in zip(sentences, spans, strict=True)
            ]
        if self.stand_in is None:
            raise InputError(
                f"{self.recordings.folder} has no {recording_name(beat_id, text)}.wav. "
                "`nnlecture script --missing` lists the lines to record."
            )
        return self.stand_in.speak(beat_id, sentences)


def clip_of(recording: Path) -> Path:
    entry = Entry.of("speech", key_of(digest_of(recording), sound.code_version()))
    return entry.get(partial(_make_clip, recording)) / sound.CLIP


def _make_clip(recording: Path, folder: Path) -> None:
    try:
        samples = sound.decode(recording, longest=_LONGEST)
    except av.FFmpegError, IndexError:  # the latter from a file with no sound track
        raise InputError(
            f"{recording} can't be read as sound. Save it again as WAV, MP3 or M4A."
        ) from None
    if len(samples) > _LONGEST * sound.RATE:
        raise InputError(f"{recording} lasts over {_LONGEST} s. Put only its own line in it.")
    speech = sound.trimmed(samples)
    if speech.size == 0:
        raise InputError(f"{recording} is silent. Check the microphone, and record it again.")
    sound.write_clip(sound.levelled(speech), folder)


def sentence_spans(speech: sound.Samples, estimates: list[float]) -> list[tuple[float, float]]:
    """When each sentence starts and ends, so that the captions follow the lecturer.

    A sentence ends at a long pause near to where its share of the remaining speech runs out.
    """
    sounding = sound.speaking(speech)
    spoken_by = np.cumsum(sounding) * sound.SLICE  # seconds of speech so far, pauses left out
    edges = np.flatnonzero(np.diff(np.r_[True, sounding, True])).reshape(-1, 2)
    pauses = [(a, b) for a, b in edges if (b - a) * sound.SLICE >= _SHORTEST_PAUSE]
    spans = []
    start = 0
    for index, expected in enumerate(estimates[:-1]):
        share = (spoken_by[-1] - spoken_by[start]) * expected / sum(estimates[index:])
        due = spoken_by[start] + share
        fits = {
            (a, b): (b - a) * sound.SLICE - abs(spoken_by[a] - due) / 2
            for a, b in pauses
            if abs(spoken_by[a] - due) < share / 2 and b < len(sounding)
        }
        no_pause = max(int(np.searchsorted(spoken_by, due)), min(start + 1, len(sounding) - 1))
        end, next_start = max(fits, key=fits.__getitem__, default=(no_pause, no_pause))
        spans.append((start * sound.SLICE, end * sound.SLICE))
        start = next_start
    return [*spans, (start * sound.SLICE, len(speech) / sound.RATE)]
